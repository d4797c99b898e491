#include "api.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <zoetrope-gl.h>

#define SIDE 2048

static ZoeGl *gl;
static GLuint queries[API_STAMPS], targets[2];
static ZoeSite site = { .name = "Work" };

/* The first device is the hardware, where there is any. */
static const char *
open_gl (void)
{
  EGLDeviceEXT device;
  EGLint count = 0;
  GLuint framebuffers[2];

  if (!eglQueryDevicesEXT (1, &device, &count) || count == 0)
    return NULL;

  EGLDisplay display = eglGetPlatformDisplayEXT (EGL_PLATFORM_DEVICE_EXT, device, NULL);
  if (!eglInitialize (display, NULL, NULL) || !eglBindAPI (EGL_OPENGL_API) ||
      !eglMakeCurrent (display, NULL, NULL, eglCreateContext (display, NULL, NULL, NULL)) ||
      (gl = zoe_gl_new ("GPU")) == NULL)
    return NULL;

  glGenQueries (API_STAMPS, queries);
  glGenRenderbuffers (2, targets);
  glGenFramebuffers (2, framebuffers);
  for (int i = 0; i < 2; i++) {
    GLenum role = i == 0 ? GL_READ_FRAMEBUFFER : GL_DRAW_FRAMEBUFFER;

    glBindRenderbuffer (GL_RENDERBUFFER, targets[i]);
    glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, SIDE >> i, SIDE >> i);
    glBindFramebuffer (role, framebuffers[i]);
    glFramebufferRenderbuffer (role, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, targets[i]);
  }
  return (const char *) glGetString (GL_RENDERER);
}

static void
close_gl (void)
{
  zoe_gl_free (gl);
}

static void
flush (void)
{
  glFlush ();
}

/* The flushes are for drivers that take all the stamps of a batch at once. */
static void
work (void)
{
  glFlush ();
  glBlitFramebuffer (0, 0, SIDE, SIDE, 0, 0, SIDE / 2, SIDE / 2, GL_COLOR_BUFFER_BIT, GL_LINEAR);
  glFlush ();
}

static void
finish (void)
{
  glFinish ();
}

static void
begin_zone (void)
{
  zoe_gl_scope_begin (gl, &site);
}

static void
end_zone (void)
{
  zoe_gl_end (gl);
}

static void
collect (void)
{
  zoe_gl_collect (gl);
}

static void
write_stamp (guint index)
{
  glQueryCounter (queries[index], GL_TIMESTAMP);
}

/* A program that does not wait has to ask first, but the newest stamp answers for all. */
static void
read_stamps (guint count, double *ns)
{
  GLuint64 first = 0, ticks;
  GLuint is_ready;

  glGetQueryObjectuiv (queries[count - 1], GL_QUERY_RESULT_AVAILABLE, &is_ready);
  for (guint i = 0; i < count; i++) {
    glGetQueryObjectui64v (queries[i], GL_QUERY_RESULT, &ticks);
    first = i == 0 ? ticks : first;
    ns[i] = (double) (gint64) (ticks - first);
  }
}

const Api api_gl = { "gl",   open_gl,    close_gl, flush,   work,        flush,
                     finish, begin_zone, end_zone, collect, write_stamp, read_stamps };
