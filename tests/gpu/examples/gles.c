/* OpenGL ES, off screen. Desktop OpenGL differs only in how the context is made.
 *
 *   cc gles.c $(pkg-config --cflags --libs zoetrope-gl) */
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <zoetrope-gl.h>

static void
draw (ZoeGl *gpu)
{
  ZOE_GL_ZONE (gpu, "Work");
  glClear (GL_COLOR_BUFFER_BIT);
}

int
main (void)
{
  const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };
  EGLDisplay display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);

  if (!eglInitialize (display, NULL, NULL) ||
      !eglMakeCurrent (display, NULL, NULL, eglCreateContext (display, NULL, NULL, version)))
    return 1;

  ZoeGl *gpu = zoe_gl_new ("GPU");
  zoe_frame ();
  for (int frame = 0; frame < 100; frame++) {
    draw (gpu);
    glFlush (); /* in place of the swap */
    zoe_gl_collect (gpu);
    zoe_frame ();
  }
  glFinish ();
  zoe_gl_free (gpu);
  return 0;
}
