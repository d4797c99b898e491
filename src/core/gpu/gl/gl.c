/* The OpenGL calls behind the query tracker. It never calls glGetError(), which belongs to the program. */
#include "gpu/gl/zoetrope-gl.h"

#include "gpu/tracker.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdlib.h>

/* Some drivers claim 64 bits and wrap at 36. The tracker unwraps by the CPU's time, so needs no more. */
#define TRUSTED_BITS 36
#define QUERY_BATCH 256

/* OpenGL ES has the same calls under other names. */
#define CALL(gl, function, ...) ((gl)->is_es ? function##EXT (__VA_ARGS__) : function (__VA_ARGS__))

struct ZoeGl {
  ZoeGpuTracker *tracker;
  bool is_es;
  bool has_query_buffers;
  bool is_disjoint;             /* since the tracker last asked */
  bool is_disjoint_for_program; /* since the program did */
  uint32_t query_count;
  GLuint queries[ZOE_GPU_STAMPS];
};

static __attribute__ ((cold, noinline)) void
add_queries (ZoeGl *gl)
{
  CALL (gl, glGenQueries, QUERY_BATCH, gl->queries + gl->query_count);
  gl->query_count += QUERY_BATCH;
}

/* New stamps come in the order of their numbers. */
static bool
write_stamp (void *device, uint32_t stamp)
{
  ZoeGl *gl = device;

  if (stamp >= gl->query_count)
    add_queries (gl);
  CALL (gl, glQueryCounter, gl->queries[stamp], GL_TIMESTAMP);
  return true;
}

static bool
is_ready (void *device, uint32_t stamp)
{
  const ZoeGl *gl = device;
  GLuint available = 0;

  CALL (gl, glGetQueryObjectuiv, gl->queries[stamp], GL_QUERY_RESULT_AVAILABLE, &available);
  return available;
}

static uint64_t
read_stamp (void *device, uint32_t stamp)
{
  const ZoeGl *gl = device;
  GLuint64 result = 0;

  CALL (gl, glGetQueryObjectui64v, gl->queries[stamp], GL_QUERY_RESULT, &result);
  return result;
}

static bool
read_clock (void *device, ZoeClockReading *reading)
{
  GLint64 now = 0;

  glGetInteger64v (GL_TIMESTAMP, &now);
  reading->ticks = (uint64_t) now;
  return now != 0;
}

/* Reading the driver's flag clears it, so it is kept for both of its readers. */
static bool
take_disjoint (ZoeGl *gl, bool *kept)
{
  GLint flag = 0;

  if (gl->is_es)
    glGetIntegerv (GL_GPU_DISJOINT_EXT, &flag);
  if (flag != 0)
    gl->is_disjoint = gl->is_disjoint_for_program = true;

  bool is_disjoint = *kept;
  *kept = false;
  return is_disjoint;
}

static bool
is_disjoint (void *device)
{
  ZoeGl *gl = device;
  return take_disjoint (gl, &gl->is_disjoint);
}

/* libepoxy aborts if it has to look for a library that is not there. */
static bool
has_library (void)
{
  if (dlopen ("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD) != NULL && eglGetCurrentContext () != EGL_NO_CONTEXT &&
      eglQueryAPI () == EGL_OPENGL_ES_API)
    return dlopen ("libGLESv2.so.2", RTLD_LAZY) != NULL;
  return dlopen ("libOpenGL.so.0", RTLD_LAZY) != NULL || dlopen ("libGL.so.1", RTLD_LAZY) != NULL;
}

static bool
has_timer_queries (void)
{
  int version = has_library () ? epoxy_gl_version () : 0;

  if (version == 0)
    return false;
  if (!epoxy_is_desktop_gl ())
    return epoxy_has_gl_extension ("GL_EXT_disjoint_timer_query");
  return version >= 33 || epoxy_has_gl_extension ("GL_ARB_timer_query");
}

static bool
has_query_buffers (void)
{
  return epoxy_gl_version () >= 44 || epoxy_has_gl_extension ("GL_ARB_query_buffer_object") ||
         epoxy_has_gl_extension ("GL_AMD_query_buffer_object");
}

ZoeGl *
zoe_gl_new (const char *name)
{
  ZoeGl *gl = has_timer_queries () ? calloc (1, sizeof *gl) : NULL;
  GLint bits = 0;

  if (gl == NULL)
    return NULL;
  gl->is_es = !epoxy_is_desktop_gl ();
  gl->has_query_buffers = !gl->is_es && has_query_buffers ();
  CALL (gl, glGetQueryiv, GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);

  bool has_clock = !gl->is_es || epoxy_gl_version () >= 30;
  const ZoeGpuBackend backend = {
    .counter = { has_clock ? read_clock : NULL, bits < TRUSTED_BITS ? (unsigned) bits : TRUSTED_BITS, 1 },
    .write_stamp = write_stamp,
    .is_ready = is_ready,
    .read_stamp = read_stamp,
    .is_disjoint = is_disjoint,
  };
  if (bits <= 0 || (gl->tracker = zoe_gpu_tracker_new (name, &backend, gl)) == NULL) {
    free (gl);
    return NULL;
  }
  return gl;
}

void
zoe_gl_free (ZoeGl *gl)
{
  if (gl == NULL)
    return;

  zoe_gl_collect (gl);
  zoe_gpu_tracker_free (gl->tracker);
  CALL (gl, glDeleteQueries, (GLsizei) gl->query_count, gl->queries);
  free (gl);
}

void
zoe_gl_begin_site (ZoeGl *gl, ZoeSite *site)
{
  zoe_gpu_tracker_begin (gl->tracker, zoe_site_tag (site) >> 1);
}

void
zoe_gl_begin (ZoeGl *gl, const char *name)
{
  if (gl != NULL)
    zoe_gpu_tracker_begin (gl->tracker, zoe_gpu_site_of_text (name));
}

void
zoe_gl_begin_named (ZoeGl *gl, ZoeName name)
{
  if (gl != NULL)
    zoe_gpu_tracker_begin (gl->tracker, zoe_gpu_site_of_name (name));
}

void
zoe_gl_end (ZoeGl *gl)
{
  if (gl != NULL)
    zoe_gpu_tracker_end (gl->tracker);
}

void
zoe_gl_collect (ZoeGl *gl)
{
  GLint query_buffer = 0;

  if (gl == NULL || !zoe_gpu_tracker_has_started (gl->tracker))
    return;

  /* With a query buffer bound, GL would take our result pointers as offsets into it. */
  if (gl->has_query_buffers)
    glGetIntegerv (GL_QUERY_BUFFER_BINDING, &query_buffer);
  if (query_buffer != 0)
    glBindBuffer (GL_QUERY_BUFFER, 0);
  zoe_gpu_tracker_collect (gl->tracker);
  if (query_buffer != 0)
    glBindBuffer (GL_QUERY_BUFFER, (GLuint) query_buffer);
}

void
zoe_gl_set_name (ZoeGl *gl, const char *name)
{
  if (gl != NULL)
    zoe_gpu_track_set_name (zoe_gpu_tracker_get_track (gl->tracker), name);
}

void
zoe_gl_set_frame (ZoeGl *gl, int64_t index)
{
  if (gl != NULL)
    zoe_gpu_track_set_frame (zoe_gpu_tracker_get_track (gl->tracker), index);
}

bool
zoe_gl_take_disjoint (ZoeGl *gl)
{
  return gl != NULL && take_disjoint (gl, &gl->is_disjoint_for_program);
}

void
zoe_gl_report_disjoint (ZoeGl *gl)
{
  if (gl != NULL)
    gl->is_disjoint = true;
}
