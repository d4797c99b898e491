#include "context.h"

#include <dlfcn.h>
#include <zoetrope.h>

/* libepoxy aborts when it needs a library that is not there. */
static bool
has_libraries (void)
{
  return epoxy_has_egl () &&
         (dlopen ("libOpenGL.so.0", RTLD_LAZY) != NULL || dlopen ("libGL.so.1", RTLD_LAZY) != NULL);
}

static bool
open_on (Context *context, EGLenum platform, void *device)
{
  static const EGLint attributes[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE };

  *context = (Context){ .display = eglGetPlatformDisplayEXT (platform, device, NULL) };
  if (context->display == EGL_NO_DISPLAY || !eglInitialize (context->display, NULL, NULL))
    return false;

  if (eglBindAPI (EGL_OPENGL_API))
    context->context = eglCreateContext (context->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  if (context->context != EGL_NO_CONTEXT &&
      eglMakeCurrent (context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context))
    return true;

  context_close (context);
  return false;
}

static bool
open_surfaceless (Context *context)
{
  return epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
         open_on (context, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

/* For drivers without Mesa's surfaceless platform. */
static bool
open_first_device (Context *context)
{
  EGLDeviceEXT device;
  EGLint count = 0;

  return epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
         eglQueryDevicesEXT (1, &device, &count) && count > 0 &&
         open_on (context, EGL_PLATFORM_DEVICE_EXT, device);
}

const char *
context_open (Context *context)
{
  ZOE_ZONE ("Open context");

  if (!has_libraries ())
    return "the EGL and OpenGL libraries are not installed";
  if (!open_surfaceless (context) && !open_first_device (context))
    return "no EGL driver offers OpenGL 3.3 without a display";
  return NULL;
}

void
context_close (Context *context)
{
  if (context->context != EGL_NO_CONTEXT) {
    eglMakeCurrent (context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext (context->display, context->context);
  }
  eglTerminate (context->display);
}
