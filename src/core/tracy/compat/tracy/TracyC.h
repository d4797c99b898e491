/* Tracy's C macros, recorded by Zoetrope. docs/tracy.md says what each does. Those that bring their own
 * semicolon in Tracy do so here, since programs leave theirs out. */
#pragma once

#include "../common/zoetrope-compat.h"

enum TracyPlotFormatEnum {
  TracyPlotFormatNumber,
  TracyPlotFormatMemory,
  TracyPlotFormatPercentage,
  TracyPlotFormatWatt
};

#ifdef TRACY_ENABLE
#include "../common/zoetrope-compat-calls.h"
#else
typedef const void *TracyCZoneCtx;
typedef const void *TracyCLockCtx;
#define TracyCLockCtx(lock)
#endif

#define TracyCZoneNC(zone, name, color, active)                                                              \
  ZOE_IF_TRACY_ (ZOE_TRACY_SITE_ (TracyConcat (zone, __LINE__), name, color);                                \
                 TracyCZoneCtx zone = zoe_tracy_context (                                                    \
                     (active) ? zoe_site_begin (&TracyConcat (zoe_site_of_, TracyConcat (zone, __LINE__)))   \
                              : zoe_site_skip ());)
#define TracyCZone(zone, active) TracyCZoneNC (zone, ZOE_NULL_, 0, active)
#define TracyCZoneN(zone, name, active) TracyCZoneNC (zone, name, 0, active)
#define TracyCZoneC(zone, color, active) TracyCZoneNC (zone, ZOE_NULL_, color, active)
#define TracyCZoneEnd(zone) ZOE_IF_TRACY_ (___tracy_emit_zone_end (zone);)
#define TracyCZoneText(zone, text, size) ZOE_IF_TRACY_ (___tracy_emit_zone_text (zone, text, size);)
#define TracyCZoneName(zone, text, size) ZOE_IF_TRACY_ (___tracy_emit_zone_name (zone, text, size);)
#define TracyCZoneColor(zone, color) ZOE_IF_TRACY_ (___tracy_emit_zone_color (zone, color);)
#define TracyCZoneValue(zone, value) ZOE_IF_TRACY_ (___tracy_emit_zone_value (zone, value);)

#define TracyCFrameMark ZOE_IF_TRACY_ (zoe_frame ();)
#define TracyCFrameMarkNamed(name) ZOE_IF_TRACY_ (___tracy_emit_frame_mark (name);)
#define TracyCFrameMarkStart(name) ZOE_IF_TRACY_ (___tracy_emit_frame_mark_start (name);)
#define TracyCFrameMarkEnd(name) ZOE_IF_TRACY_ (___tracy_emit_frame_mark_end (name);)
#define TracyCFrameImage(image, width, height, offset, flip)                                                 \
  ZOE_IF_TRACY_ (ZOE_TRACY_IMAGE_ (image, width, height, offset, flip);)

#define TracyCPlot(name, value) ZOE_IF_TRACY_ (___tracy_emit_plot (name, value);)
#define TracyCPlotF(name, value) ZOE_IF_TRACY_ (___tracy_emit_plot_float (name, value);)
#define TracyCPlotI(name, value) ZOE_IF_TRACY_ (___tracy_emit_plot_int (name, value);)
#define TracyCPlotConfig(name, format, step, fill, color)                                                    \
  ZOE_IF_TRACY_ (ZOE_TRACY_PLOT_CONFIG_ (name, format, step, fill, color);)
#define TracyCAppInfo(text, size) ZOE_IF_TRACY_ (___tracy_emit_message_appinfo (text, size);)
#define TracyCSetThreadName(name) ___tracy_set_thread_name (name);

#define TracyCMessageC(text, size, color) ZOE_IF_TRACY_ (ZOE_TRACY_MESSAGE_ (text, size, color);)
#define TracyCMessageLC(text, color) ZOE_IF_TRACY_ (ZOE_TRACY_LITERAL_ (text, color);)
#define TracyCMessage(text, size) TracyCMessageC (text, size, 0)
#define TracyCMessageL(text) TracyCMessageLC (text, 0)

#define TracyCAlloc(pointer, size) ZOE_TRACY_ALLOC_ (pointer, size, 0)
#define TracyCAllocN(pointer, size, pool) ZOE_TRACY_ALLOC_ (pointer, size, pool)
#define TracyCFree(pointer) ZOE_TRACY_FREE_ (pointer, 0)
#define TracyCFreeN(pointer, pool) ZOE_TRACY_FREE_ (pointer, pool)
#define TracyCMemoryDiscard(pool) ZOE_IF_TRACY_ ((void) (pool);)
#define TracyCSecureAlloc TracyCAlloc
#define TracyCSecureAllocN TracyCAllocN
#define TracyCSecureFree TracyCFree
#define TracyCSecureFreeN TracyCFreeN
#define TracyCSecureMemoryDiscard TracyCMemoryDiscard

#define TracyCLockAnnounce(lock) ZOE_IF_TRACY_ (lock = zoe_tracy_lock_new (#lock);)
#define TracyCLockTerminate(lock) ZOE_IF_TRACY_ (___tracy_terminate_lockable_ctx (lock);)
#define TracyCLockBeforeLock(lock) ZOE_IF_TRACY_ (___tracy_before_lock_lockable_ctx (lock);)
#define TracyCLockAfterLock(lock) ZOE_IF_TRACY_ (___tracy_after_lock_lockable_ctx (lock);)
#define TracyCLockAfterUnlock(lock) ZOE_IF_TRACY_ (___tracy_after_unlock_lockable_ctx (lock);)
#define TracyCLockAfterTryLock(lock, acquired)                                                               \
  ZOE_IF_TRACY_ (___tracy_after_try_lock_lockable_ctx (lock, acquired);)
#define TracyCLockMark(lock) ZOE_IF_TRACY_ ((void) (lock);)
#define TracyCLockCustomName(lock, name, size)                                                               \
  ZOE_IF_TRACY_ (___tracy_custom_name_lockable_ctx (lock, name, size);)

#define TracyCFiberEnter(name) ZOE_IF_TRACY_ (___tracy_fiber_enter (name);)
#define TracyCFiberLeave ZOE_IF_TRACY_ (___tracy_fiber_leave ();)

#define TracyCIsConnected ZOE_TRACY_OR_ (___tracy_connected (), 0)
#define TracyCIsStarted ZOE_TRACY_OR_ (1, 0)
#define TracyCBeginSamplingProfiling() 0
#define TracyCEndSamplingProfiling() ZOE_TRACY_DROP_ (0)

/* The forms that take the depth of a call stack, which is not recorded. */
#define TracyCZoneNCS(zone, name, color, depth, active)                                                      \
  TracyCZoneNC (zone, name, color, ((void) (depth), active))
#define TracyCZoneS(zone, depth, active) TracyCZoneNCS (zone, ZOE_NULL_, 0, depth, active)
#define TracyCZoneNS(zone, name, depth, active) TracyCZoneNCS (zone, name, 0, depth, active)
#define TracyCZoneCS(zone, color, depth, active) TracyCZoneNCS (zone, ZOE_NULL_, color, depth, active)
#define TracyCMessageS TracyCMessageC
#define TracyCMessageLS TracyCMessageLC
#define TracyCMessageCS(text, size, color, depth) TracyCMessageC (text, size, ((void) (color), depth))
#define TracyCMessageLCS(text, color, depth) TracyCMessageLC (text, ((void) (color), depth))
#define TracyCAllocS TracyCAllocN
#define TracyCFreeS TracyCFreeN
#define TracyCAllocNS(pointer, size, depth, pool) TracyCAllocN (pointer, size, ((void) (depth), pool))
#define TracyCFreeNS(pointer, depth, pool) TracyCFreeN (pointer, ((void) (depth), pool))
#define TracyCMemoryDiscardS(pool, depth) ZOE_TRACY_WITH_ (depth, (void) (pool))
#define TracyCSecureAllocS TracyCAllocS
#define TracyCSecureFreeS TracyCFreeS
#define TracyCSecureAllocNS TracyCAllocNS
#define TracyCSecureFreeNS TracyCFreeNS
#define TracyCSecureMemoryDiscardS TracyCMemoryDiscardS

/* Programs call this one even without TRACY_ENABLE. */
static inline void
___tracy_set_thread_name (const char *name)
{
  (void) name;
  ZOE_IF_TRACY_ (zoe_set_thread_name (name));
}
