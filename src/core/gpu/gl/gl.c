/* The OpenGL calls behind the query tracker. It never calls glGetError(), which belongs to the program. */
#include "gpu/gl/zoetrope-gl.h"

#include "collector/queue.h"
#include "gpu/tracker.h"

#include <dlfcn.h>
#include <epoxy/gl.h>
#include <stdlib.h>

/* Some drivers claim 64 bits and wrap at 36. The tracker unwraps by the CPU's time, so needs no more. */
#define TRUSTED_BITS 36
#define QUERY_BATCH 256

struct ZoeGl {
  ZoeGpuTracker *tracker;
  bool has_query_buffers;
  uint32_t query_count;
  GLuint queries[ZOE_GPU_STAMPS];
};

static void
write_stamp (void *device, uint32_t stamp)
{
  ZoeGl *gl = device;

  for (; gl->query_count <= stamp; gl->query_count += QUERY_BATCH)
    glGenQueries (QUERY_BATCH, gl->queries + gl->query_count);
  glQueryCounter (gl->queries[stamp], GL_TIMESTAMP);
}

static bool
read_stamp (void *device, uint32_t stamp, uint64_t *ticks)
{
  const ZoeGl *gl = device;
  GLint available = 0;
  GLuint64 result = 0;

  glGetQueryObjectiv (gl->queries[stamp], GL_QUERY_RESULT_AVAILABLE, &available);
  if (available)
    glGetQueryObjectui64v (gl->queries[stamp], GL_QUERY_RESULT, &result);
  *ticks = result;
  return available;
}

static uint64_t
read_clock (void *device)
{
  GLint64 now = 0;

  (void) device;
  glGetInteger64v (GL_TIMESTAMP, &now);
  return (uint64_t) now;
}

/* libepoxy aborts without one of these, as on a machine that has only OpenGL ES. */
static bool
has_gl_library (void)
{
  return dlopen ("libOpenGL.so.0", RTLD_LAZY) != NULL || dlopen ("libGL.so.1", RTLD_LAZY) != NULL;
}

static bool
has_timer_queries (void)
{
  int version = has_gl_library () ? epoxy_gl_version () : 0;
  return version != 0 && epoxy_is_desktop_gl () &&
         (version >= 33 || epoxy_has_gl_extension ("GL_ARB_timer_query"));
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
  GLint bits = 0;

  if (has_timer_queries ())
    glGetQueryiv (GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);

  ZoeGl *gl = bits > 0 ? calloc (1, sizeof *gl) : NULL;
  if (gl == NULL)
    return NULL;

  ZoeGpuBackend backend = { write_stamp, read_stamp, read_clock,
                            bits < TRUSTED_BITS ? (unsigned) bits : TRUSTED_BITS, 1 };
  gl->has_query_buffers = has_query_buffers ();
  gl->tracker = zoe_gpu_tracker_new (name != NULL ? name : "GPU", &backend, gl);
  if (gl->tracker == NULL) {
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
  glDeleteQueries ((GLsizei) gl->query_count, gl->queries);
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
    zoe_gpu_tracker_begin (
        gl->tracker, __atomic_load_n (&zoe_recording_gpu, __ATOMIC_ACQUIRE) ? zoe_queue_site (name) : 0);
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
