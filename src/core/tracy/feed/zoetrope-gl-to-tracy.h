/* With -DZOE_TRACY, <zoetrope-gl.h> ends with this. Tracy gets timer queries of its own, since ours are made
 * only while Zoetrope records. */
#pragma once

#include <zoetrope-gl.h>
#include <zoetrope-to-tracy.h>

#define ZOE_FEED_CONTEXTS 32
#define ZOE_FEED_FIRST_CONTEXT 224 /* Tracy numbers its own from 0, and all must fit in a byte */
#define ZOE_FEED_QUERIES 16384

#ifdef __cplusplus
extern "C" {
#endif

/* libepoxy's entry points under names of ours, because its header cannot be mixed with another loader's. */
#define ZOE_FEED_GL_(name, ...)                                                                              \
  __attribute__ ((visibility ("default"))) extern void (*zoe_feed_##name) (__VA_ARGS__) __asm__(             \
      "epoxy_" #name)
ZOE_FEED_GL_ (glGenQueries, int, unsigned *);
ZOE_FEED_GL_ (glDeleteQueries, int, const unsigned *);
ZOE_FEED_GL_ (glQueryCounter, unsigned, unsigned);
ZOE_FEED_GL_ (glGetQueryObjectui64v, unsigned, unsigned, uint64_t *);
ZOE_FEED_GL_ (glGetInteger64v, unsigned, int64_t *);
ZOE_FEED_GL_ (glBindBuffer, unsigned, unsigned);
__attribute__ ((visibility ("default"))) int zoe_feed_gl_version (void) __asm__("epoxy_gl_version");

enum {
  ZOE_FEED_GL_RESULT = 0x8866,
  ZOE_FEED_GL_AVAILABLE = 0x8867,
  ZOE_FEED_GL_TIMESTAMP = 0x8e28,
  ZOE_FEED_GL_QUERY_BUFFER = 0x9192,
  ZOE_FEED_GL_QUERY_BUFFER_BINDING = 0x9193
};

typedef struct {
  ZoeGl *gl;
  unsigned *queries; /* a ring, in which each is made when it is first needed */
  uint32_t written;
  uint32_t read;
  uint32_t open;
  uint32_t left_out; /* open zones for which the ring had no room */
} ZoeFeedContext;

ZOE_FEED_SHARED_ ZoeFeedContext zoe_feed_contexts[ZOE_FEED_CONTEXTS];
ZOE_FEED_SHARED_ uint32_t zoe_feed_context_count;

ZOE_FEED_ ZoeFeedContext *
zoe_feed_find_context (const ZoeGl *gl)
{
  for (int i = 0; gl != ZOE_NULL_ && i < ZOE_FEED_CONTEXTS; i++)
    if (__atomic_load_n (&zoe_feed_contexts[i].gl, __ATOMIC_RELAXED) == gl)
      return &zoe_feed_contexts[i];
  return ZOE_NULL_;
}

#define ZOE_FEED_ID_(context) (uint8_t) (ZOE_FEED_FIRST_CONTEXT + ((context) -zoe_feed_contexts))

ZOE_FEED_ ZoeGl *
zoe_feed_gl_new (const char *name)
{
  ZoeGl *gl = zoe_gl_new (name);
  uint32_t index =
      gl != ZOE_NULL_ ? __atomic_fetch_add (&zoe_feed_context_count, 1, __ATOMIC_RELAXED) : ZOE_FEED_CONTEXTS;

  if (index >= ZOE_FEED_CONTEXTS)
    return gl;

  ZoeFeedContext *context = &zoe_feed_contexts[index];
  struct ___tracy_gpu_new_context_data made = { 0, 1, ZOE_FEED_ID_ (context), 0, 1 /* OpenGL */ };
  struct ___tracy_gpu_context_name_data named = { made.context, name, (uint16_t) zoe_feed_measure (name) };
  if ((context->queries = (unsigned *) calloc (ZOE_FEED_QUERIES, sizeof (unsigned))) == ZOE_NULL_)
    return gl;
  zoe_feed_glGetInteger64v (ZOE_FEED_GL_TIMESTAMP, &made.gpuTime);
  ___tracy_emit_gpu_new_context_serial (made);
  if (named.len > 0)
    ___tracy_emit_gpu_context_name_serial (named);
  __atomic_store_n (&context->gl, gl, __ATOMIC_RELAXED);
  return gl;
}

ZOE_FEED_ uint16_t
zoe_feed_stamp (ZoeFeedContext *context)
{
  uint16_t index = (uint16_t) (context->written++ % ZOE_FEED_QUERIES);

  if (context->queries[index] == 0)
    zoe_feed_glGenQueries (1, &context->queries[index]);
  zoe_feed_glQueryCounter (context->queries[index], ZOE_FEED_GL_TIMESTAMP);
  return index;
}

/* At `place`, or else of that name. */
ZOE_FEED_ ZoeGl *
zoe_feed_gl_push (ZoeGl *gl, const struct ___tracy_source_location_data *place, const char *name,
                  size_t length)
{
  ZoeFeedContext *context = zoe_feed_find_context (gl);

  if (context == ZOE_NULL_)
    return gl;
  if (context->left_out > 0 || context->written - context->read + context->open + 2 > ZOE_FEED_QUERIES) {
    context->left_out++;
    return gl;
  }

  struct ___tracy_gpu_zone_begin_data begin = { (uintptr_t) place, zoe_feed_stamp (context),
                                                ZOE_FEED_ID_ (context) };
  context->open++;
  if (place != ZOE_NULL_) {
    ___tracy_emit_gpu_zone_begin_serial (begin);
  } else {
    begin.srcloc = ___tracy_alloc_srcloc_name (0, "", 0, "", 0, name, length, 0);
    ___tracy_emit_gpu_zone_begin_alloc_serial (begin);
  }
  return gl;
}

ZOE_FEED_ ZoeGl *
zoe_feed_gl_pop (ZoeGl *gl)
{
  ZoeFeedContext *context = zoe_feed_find_context (gl);

  if (context != ZOE_NULL_ && context->left_out > 0) {
    context->left_out--;
  } else if (context != ZOE_NULL_ && context->open > 0) {
    struct ___tracy_gpu_zone_end_data end = { zoe_feed_stamp (context), ZOE_FEED_ID_ (context) };

    context->open--;
    ___tracy_emit_gpu_zone_end_serial (end);
  }
  return gl;
}

ZOE_FEED_ ZoeGl *
zoe_feed_gl_collect (ZoeGl *gl)
{
  ZoeFeedContext *context = zoe_feed_find_context (gl);
  int64_t buffer = 0;

  if (context == ZOE_NULL_)
    return gl;
  if (zoe_feed_gl_version () >= 44)
    zoe_feed_glGetInteger64v (ZOE_FEED_GL_QUERY_BUFFER_BINDING, &buffer);
  if (buffer != 0)
    zoe_feed_glBindBuffer (ZOE_FEED_GL_QUERY_BUFFER, 0);
  for (; context->read != context->written; context->read++) {
    struct ___tracy_gpu_time_data time = { 0, (uint16_t) (context->read % ZOE_FEED_QUERIES),
                                           ZOE_FEED_ID_ (context) };
    uint64_t result = 0;

    zoe_feed_glGetQueryObjectui64v (context->queries[time.queryId], ZOE_FEED_GL_AVAILABLE, &result);
    if (result == 0)
      break;
    zoe_feed_glGetQueryObjectui64v (context->queries[time.queryId], ZOE_FEED_GL_RESULT, &result);
    time.gpuTime = (int64_t) result;
    ___tracy_emit_gpu_time_serial (time);
  }
  if (buffer != 0)
    zoe_feed_glBindBuffer (ZOE_FEED_GL_QUERY_BUFFER, (unsigned) buffer);
  return gl;
}

ZOE_FEED_ void
zoe_feed_gl_free (ZoeGl *gl)
{
  ZoeFeedContext *context = zoe_feed_find_context (zoe_feed_gl_collect (gl));

  if (context != ZOE_NULL_) {
    __atomic_store_n (&context->gl, ZOE_NULL_, __ATOMIC_RELAXED);
    zoe_feed_glDeleteQueries (ZOE_FEED_QUERIES, context->queries);
    free (context->queries);
  }
  zoe_gl_free (gl);
}

ZOE_FEED_ void
zoe_feed_gl_begin (ZoeGl *gl, const char *name)
{
  zoe_gl_begin (zoe_feed_gl_push (gl, ZOE_NULL_, ZOE_FEED_TEXT_ (name)), name);
}

ZOE_FEED_ void
zoe_feed_gl_begin_named (ZoeGl *gl, ZoeName name)
{
  ZoeFeedText text = zoe_feed_text_of (name);
  zoe_gl_begin_named (zoe_feed_gl_push (gl, ZOE_NULL_, text.bytes, text.length), name);
}

ZOE_INLINE void
zoe_feed_gl_scope_end (ZoeGl *const *gl)
{
  zoe_feed_gl_pop (*gl);
}

#ifdef __cplusplus
}
#endif

#undef ZOE_GL_ZONE
#define ZOE_GL_ZONE(gl, name) ZOE_FEED_GL_SCOPE_ (gl, "" name, ZOE_JOIN (zoe_feed_gl_, __COUNTER__))
#define ZOE_FEED_GL_SCOPE_(gl, name, guard)                                                                  \
  ZOE_FEED_PLACE_ (ZOE_JOIN (guard, _place), name, 0);                                                       \
  ZoeGl *const guard __attribute__ ((cleanup (zoe_feed_gl_scope_end))) =                                     \
      zoe_feed_gl_push (gl, &ZOE_JOIN (guard, _place), ZOE_NULL_, 0);                                        \
  ZOE_GL_SCOPE_ (guard, name, __COUNTER__)
#define zoe_gl_new zoe_feed_gl_new
#define zoe_gl_free zoe_feed_gl_free
#define zoe_gl_begin zoe_feed_gl_begin
#define zoe_gl_begin_named zoe_feed_gl_begin_named
#define zoe_gl_end(gl) zoe_gl_end (zoe_feed_gl_pop (gl))
#define zoe_gl_collect(gl) zoe_gl_collect (zoe_feed_gl_collect (gl))
