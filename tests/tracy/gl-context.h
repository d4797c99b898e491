#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdbool.h>

/* Makes a context current, on Mesa with no display. */
static inline bool
open_gl_context (void)
{
  EGLDisplay display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);

  return eglInitialize (display, NULL, NULL) && eglBindAPI (EGL_OPENGL_API) &&
         eglMakeCurrent (display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                         eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL));
}
