#include "gl-context.h"

void
open_context (EGLenum api)
{
  static const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };
  EGLDisplay display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  GLuint framebuffer, colour;

  g_assert_true (eglInitialize (display, NULL, NULL));
  g_assert_true (eglBindAPI (api));
  EGLContext context = eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  g_assert_true (eglMakeCurrent (display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

  glGenRenderbuffers (1, &colour);
  glBindRenderbuffer (GL_RENDERBUFFER, colour);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, 512, 512);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
}

void
work (void)
{
  glFlush ();
  glClear (GL_COLOR_BUFFER_BIT);
}

void
finish_one_zone (ZoeGl *gl)
{
  zoe_gl_begin (gl, "Clear");
  work ();
  zoe_gl_end (gl);
  glFinish ();
  zoe_gl_collect (gl);
}

void
assert_one_zone (gconstpointer scenario)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, NULL);

  test_assert_outline (capture, "Context", "Clear");
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
}
