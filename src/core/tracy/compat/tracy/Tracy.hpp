/* Tracy's C++ macros, recorded by Zoetrope. docs/tracy.md says what each does. */
#pragma once

#include "../common/TracyColor.hpp"
#include "../common/TracySystem.hpp"

#ifdef TRACY_ENABLE
#include "../common/zoetrope-compat.hpp"
#endif

/* Scopes nest, and their variables have one name. */
#ifndef TRACY_ENABLE
#define SuppressVarShadowWarning(...)
#else
#define SuppressVarShadowWarning(...)                                                                        \
  _Pragma ("GCC diagnostic push") _Pragma ("GCC diagnostic ignored \"-Wshadow\"") __VA_ARGS__;               \
  _Pragma ("GCC diagnostic pop")
#endif

#define ZoneNamedNC(variable, name, color, active)                                                           \
  ZOE_IF_TRACY_ (ZOE_TRACY_SITE_ (variable, name, color); tracy::ScopedZone variable (                       \
                     TracyConcat (zoe_site_of_, variable), static_cast<bool> (active)))
#define ZoneNamed(variable, active) ZoneNamedNC (variable, nullptr, 0, active)
#define ZoneNamedN(variable, name, active) ZoneNamedNC (variable, name, 0, active)
#define ZoneNamedC(variable, color, active) ZoneNamedNC (variable, nullptr, color, active)

#define ZoneScopedNC(name, color)                                                                            \
  SuppressVarShadowWarning (ZoneNamedNC (___tracy_scoped_zone, name, color, true))
#define ZoneScoped ZoneScopedNC (nullptr, 0)
#define ZoneScopedN(name) ZoneScopedNC (name, 0)
#define ZoneScopedC(color) ZoneScopedNC (nullptr, color)

/* One expression, so that a name in a temporary lasts until it is copied. */
#define ZoneTransientNC(variable, name, color, active)                                                       \
  ZOE_IF_TRACY_ (tracy::ScopedZone variable (ZOE_TRACY_PLACE_ (name, color), static_cast<bool> (active)))
#define ZOE_TRACY_PLACE_(name, color)                                                                        \
  tracy::SourceLocationData                                                                                  \
  {                                                                                                          \
    name, TracyFunction, TracyFile, (uint32_t) (TracyLine), (uint32_t) (color)                               \
  }
#define ZoneTransient(variable, active) ZoneNamed (variable, active)
#define ZoneTransientN(variable, name, active) ZoneTransientNC (variable, name, 0, active)

#define ZoneTextV(variable, text, size) ZOE_IF_TRACY_ (variable.Text (text, size))
#define ZoneTextVF(variable, ...) ZOE_IF_TRACY_ (variable.TextFmt (__VA_ARGS__))
#define ZoneNameV(variable, text, size) ZOE_IF_TRACY_ (variable.Name (text, size))
#define ZoneNameVF(variable, ...) ZOE_IF_TRACY_ (variable.NameFmt (__VA_ARGS__))
#define ZoneColorV(variable, color) ZOE_IF_TRACY_ (variable.Color (color))
#define ZoneValueV(variable, value) ZOE_IF_TRACY_ (variable.Value (value))
#define ZoneIsActiveV(variable) ZOE_TRACY_OR_ (variable.IsActive (), false)
#define ZoneText(text, size) ZoneTextV (___tracy_scoped_zone, text, size)
#define ZoneTextF(...) ZoneTextVF (___tracy_scoped_zone, __VA_ARGS__)
#define ZoneName(text, size) ZoneNameV (___tracy_scoped_zone, text, size)
#define ZoneNameF(...) ZoneNameVF (___tracy_scoped_zone, __VA_ARGS__)
#define ZoneColor(color) ZoneColorV (___tracy_scoped_zone, color)
#define ZoneValue(value) ZoneValueV (___tracy_scoped_zone, value)
#define ZoneIsActive ZoneIsActiveV (___tracy_scoped_zone)

#define FrameMark ZOE_IF_TRACY_ (zoe_frame ())
#define FrameMarkNamed(name) ZOE_IF_TRACY_ (zoe_tracy_frame (name))
#define FrameMarkStart(name) ZOE_IF_TRACY_ (zoe_frame_begin (name))
#define FrameMarkEnd(name) ZOE_IF_TRACY_ (zoe_frame_end (name))
#define FrameImage(image, width, height, offset, flip) ZOE_TRACY_IMAGE_ (image, width, height, offset, flip)

#define LockableBase(type) ZOE_TRACY_OR_ (tracy::Lockable<type>, type)
#define SharedLockableBase(type) ZOE_TRACY_OR_ (tracy::SharedLockable<type>, type)
#define TracyLockableN(type, variable, name) LockableBase (type) variable ZOE_IF_TRACY_ ({ name })
#define TracySharedLockableN(type, variable, name) SharedLockableBase (type) variable ZOE_IF_TRACY_ ({ name })
#define TracyLockable(type, variable) TracyLockableN (type, variable, #variable)
#define TracySharedLockable(type, variable) TracySharedLockableN (type, variable, #variable)
#define LockMark(variable) (void) (variable)
#define LockableName(variable, text, size) ZOE_IF_TRACY_ (variable.CustomName (text, size))

#define TracyPlot(name, value) ZOE_IF_TRACY_ (zoe_counter_set (name, static_cast<double> (value)))
#define TracyPlotConfig(name, format, step, fill, color)                                                     \
  ZOE_TRACY_PLOT_CONFIG_ (name, format, step, fill, color)
#define TracyAppInfo(text, size) ZOE_IF_TRACY_ (zoe_tracy_app_info (text, size))
#define TracySetProgramName(name) ZOE_IF_TRACY_ (zoe_set_label (name);)

#define TracyMessage(text, size) ZOE_TRACY_MESSAGE_ (text, size, 0)
#define TracyMessageC(text, size, color) ZOE_TRACY_MESSAGE_ (text, size, color)
#define TracyMessageL(text) ZOE_TRACY_LITERAL_ (text, 0)
#define TracyMessageLC(text, color) ZOE_TRACY_LITERAL_ (text, color)

#define TracyAlloc(pointer, size) ZOE_TRACY_ALLOC_ (pointer, size, 0)
#define TracyAllocN(pointer, size, pool) ZOE_TRACY_ALLOC_ (pointer, size, pool)
#define TracyFree(pointer) ZOE_TRACY_FREE_ (pointer, 0)
#define TracyFreeN(pointer, pool) ZOE_TRACY_FREE_ (pointer, pool)
#define TracyMemoryDiscard(pool) ZOE_TRACY_DROP_ (pool)
#define TracySecureAlloc TracyAlloc
#define TracySecureAllocN TracyAllocN
#define TracySecureFree TracyFree
#define TracySecureFreeN TracyFreeN
#define TracySecureMemoryDiscard TracyMemoryDiscard

#define TracyFiberEnter(name) ZOE_IF_TRACY_ (zoe_fiber_enter (zoe_fiber_named (name)))
#define TracyFiberEnterHint(name, hint) ZOE_TRACY_WITH_ (hint, TracyFiberEnter (name))
#define TracyFiberLeave ZOE_IF_TRACY_ (zoe_fiber_leave ())

#define TracyNoop ZOE_TRACY_DROP_ (0)
#define TracyIsConnected ZOE_TRACY_OR_ (zoe_is_recording (), false)
#define TracyIsStarted ZOE_TRACY_OR_ (true, false)
#define TracySourceCallbackRegister(callback, data) ZOE_TRACY_WITH_ (callback, (void) (data))
#define TracyParameterRegister(callback, data) ZOE_TRACY_WITH_ (callback, (void) (data))
#define TracyParameterSetup(index, name, is_bool, value)                                                     \
  ZOE_TRACY_DROP_ (((void) (index), (void) (name), (void) (is_bool), value))

/* The forms that take the depth of a call stack, which is not recorded. */
#define ZoneNamedS(variable, depth, active) ZoneNamed (variable, ((void) (depth), active))
#define ZoneNamedNS(variable, name, depth, active) ZoneNamedN (variable, name, ((void) (depth), active))
#define ZoneNamedCS(variable, color, depth, active) ZoneNamedC (variable, color, ((void) (depth), active))
#define ZoneNamedNCS(variable, name, color, depth, active)                                                   \
  ZoneNamedNC (variable, name, color, ((void) (depth), active))
#define ZoneTransientS(variable, depth, active) ZoneTransient (variable, ((void) (depth), active))
#define ZoneTransientNS(variable, name, depth, active)                                                       \
  ZoneTransientN (variable, name, ((void) (depth), active))
#define ZoneScopedNCS(name, color, depth)                                                                    \
  SuppressVarShadowWarning (ZoneNamedNCS (___tracy_scoped_zone, name, color, depth, true))
#define ZoneScopedS(depth) ZoneScopedNCS (nullptr, 0, depth)
#define ZoneScopedNS(name, depth) ZoneScopedNCS (name, 0, depth)
#define ZoneScopedCS(color, depth) ZoneScopedNCS (nullptr, color, depth)
#define TracyMessageS TracyMessageC
#define TracyMessageLS TracyMessageLC
#define TracyMessageCS(text, size, color, depth) TracyMessageC (text, size, ((void) (color), depth))
#define TracyMessageLCS(text, color, depth) TracyMessageLC (text, ((void) (color), depth))
#define TracyAllocS TracyAllocN
#define TracyFreeS TracyFreeN
#define TracyAllocNS(pointer, size, depth, pool) TracyAllocN (pointer, size, ((void) (depth), pool))
#define TracyFreeNS(pointer, depth, pool) TracyFreeN (pointer, ((void) (depth), pool))
#define TracyMemoryDiscardS(pool, depth) TracyMemoryDiscard (((void) (depth), pool))
#define TracySecureAllocS TracyAllocS
#define TracySecureFreeS TracyFreeS
#define TracySecureAllocNS TracyAllocNS
#define TracySecureFreeNS TracyFreeNS
#define TracySecureMemoryDiscardS TracyMemoryDiscardS
