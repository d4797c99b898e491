/* Tracy's OpenGL macros, recorded by Zoetrope. As in Tracy, each thread has one context. */
#pragma once

#include "Tracy.hpp"

#ifdef TRACY_ENABLE
#include <zoetrope-gl.h>

namespace tracy
{

/* Visible, so that every library of a process finds the same one. */
__attribute__ ((visibility ("default"))) inline ZoeGl *&
zoe_current_gl ()
{
  static thread_local ZoeGl *gl;
  return gl;
}

inline void
zoe_name_gl (const char *name, size_t size)
{
  ZoeTracyText copy;
  zoe_gl_set_name (zoe_current_gl (), zoe_tracy_terminate (&copy, name, size));
}

class GpuCtxScope
{
public:
  GpuCtxScope (ZoeSite &site, bool is_active)
      : gl_ (zoe_gl_scope_begin (is_active ? zoe_current_gl () : nullptr, &site))
  {
  }
  GpuCtxScope (const char *name, bool is_active) : gl_ (is_active ? zoe_current_gl () : nullptr)
  {
    zoe_gl_begin (gl_, name);
  }
  GpuCtxScope (const GpuCtxScope &) = delete;
  GpuCtxScope &operator= (const GpuCtxScope &) = delete;
  ~GpuCtxScope ()
  {
    zoe_gl_scope_end (&gl_);
  }

private:
  ZoeGl *gl_;
};

} // namespace tracy
#endif

#define TracyGpuContext ZOE_IF_TRACY_ (tracy::zoe_current_gl () = zoe_gl_new ("OpenGL");)
#define TracyGpuContextName(name, size) ZOE_IF_TRACY_ (tracy::zoe_name_gl (name, size);)
#define TracyGpuCollect ZOE_IF_TRACY_ (zoe_gl_collect (tracy::zoe_current_gl ());)

#define TracyGpuNamedZoneC(variable, name, color, active)                                                    \
  ZOE_IF_TRACY_ (ZOE_TRACY_SITE_ (variable, name, color); tracy::GpuCtxScope variable (                      \
                     TracyConcat (zoe_site_of_, variable), static_cast<bool> (active));)
#define TracyGpuNamedZone(variable, name, active) TracyGpuNamedZoneC (variable, name, 0, active)
#define TracyGpuZoneC(name, color) TracyGpuZoneCS (name, color, 0)
#define TracyGpuZone(name) TracyGpuZoneC (name, 0)
#define TracyGpuZoneTransient(variable, name, active)                                                        \
  ZOE_IF_TRACY_ (tracy::GpuCtxScope variable (name, static_cast<bool> (active));)

#define TracyGpuNamedZoneCS(variable, name, color, depth, active)                                            \
  TracyGpuNamedZoneC (variable, name, color, ((void) (depth), active))
#define TracyGpuNamedZoneS(variable, name, depth, active)                                                    \
  TracyGpuNamedZoneCS (variable, name, 0, depth, active)
#define TracyGpuZoneCS(name, color, depth)                                                                   \
  SuppressVarShadowWarning (TracyGpuNamedZoneCS (___tracy_gpu_zone, name, color, depth, true))
#define TracyGpuZoneS(name, depth) TracyGpuZoneCS (name, 0, depth)
#define TracyGpuZoneTransientS(variable, name, depth, active)                                                \
  TracyGpuZoneTransient (variable, name, ((void) (depth), active))
