/* Zoetrope: mark the zones and frames of a program.
 *
 * Link with `pkg-config --libs zoetrope`, and run with ZOETROPE_LISTEN=7420 or ZOETROPE_OUTPUT=run.zoe.
 * There is nothing to set up, and any thread may call anything here, though not from a signal handler.
 * -DZOE_DISABLE compiles all of it away. */
#ifndef ZOETROPE_H
#define ZOETROPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ZOE_JOIN_(a, b) a##b
#define ZOE_JOIN(a, b) ZOE_JOIN_ (a, b)

/* A name that has been looked up once. It is a plain value, good on any thread for the life of the process.
 */
typedef struct {
  uint32_t tag;
  uint32_t hash;
} ZoeName;

/* An open zone, to give arguments to. It is to be ended whether or not zoe_zone_records(). 0 is no zone. */
typedef uint32_t ZoeZoneHandle;

/* A name, with the place in the source that uses it. Its texts are copied at its first use. */
typedef struct {
  const char *name; /* NULL for the function's */
  const char *file;
  uint32_t line;
  uint32_t flags;
  uint32_t tag;   /* 0 until first use */
  uint32_t color; /* 0xRRGGBB, or 0 for the viewer to choose */
  const char *function;
  const char *category;
  const int *gate; /* whether it records, once its category has been looked up */
} ZoeSite;

#define ZOE_SITE_SIGNATURE 1 /* the function is a C++ signature, to be cut down */

#ifdef __cplusplus
#define ZOE_THIS_FUNCTION_ __PRETTY_FUNCTION__
#define ZOE_FUNCTION_FLAGS_ ZOE_SITE_SIGNATURE
#define ZOE_NULL_ nullptr
#else
#define ZOE_THIS_FUNCTION_ __func__
#define ZOE_FUNCTION_FLAGS_ 0
#define ZOE_NULL_ NULL
#endif

/* The initialiser of a site. Any of the texts may be NULL. */
#define ZOE_SITE_INIT(name, function, file, line, category, color)                                           \
  {                                                                                                          \
    name, file, line, ZOE_FUNCTION_FLAGS_, 0, color, function, category, ZOE_FIRST_GATE_                     \
  }

#ifndef ZOE_DISABLE

#define ZOE_HEADER_VERSION "1"

/* No call is inlined, even by the linker, since its thread's variables would then be found once for a whole
 * function, in which a fiber may move to another thread. */
#define ZOE_API __attribute__ ((visibility ("default"), noinline))

#include "zoetrope-inline.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Times the rest of the scope. The name is a string literal. Several may share a scope. */
#define ZOE_ZONE(name) ZOE_SCOPE_ ("" name, 0, __COUNTER__)

/* The same, named after the function; in C++, with its class. */
#define ZOE_FUNCTION() ZOE_SCOPE_ (ZOE_NULL_, 0, __COUNTER__)

/* Times one expression, and has its value. */
#define ZOE_TIME(name, ...)                                                                                  \
  __extension__({                                                                                            \
    ZOE_ZONE (name);                                                                                         \
    (__VA_ARGS__);                                                                                           \
  })

/* A zone whose name is known only at run time. The text is copied. */
ZOE_API void zoe_begin (const char *name);

/* Ends the innermost open zone of that name, and marks any inside it as unfinished. NULL ends the
 * innermost zone. */
ZOE_API void zoe_end (const char *name);

/* Copies the text, whether or not anything records yet. Zones named by the result skip the look-up. */
ZOE_API ZoeName zoe_name (const char *name);

/* The same for a string literal, which is looked up only once. */
#define ZOE_NAME(name) ZOE_NAME_ ("" name, __COUNTER__)

/* The text is not terminated, and lasts as long as the process. */
ZOE_API const char *zoe_name_get_text (ZoeName name, size_t *length);

#define ZOE_ZONE_NAMED(name) ZOE_NAMED_SCOPE_ (name, __COUNTER__)
ZOE_API void zoe_begin_named (ZoeName name);
ZOE_API void zoe_end_named (ZoeName name);

/* Ends a frame and starts the next. The first call starts frame 0. */
ZOE_API void zoe_frame (void);

/* The number of the frame under way, or -1 before the first. */
ZOE_API int64_t zoe_get_frame_index (void);

ZOE_API void zoe_set_thread_name (const char *name);

/* Reports give the threads of a group one root. NULL leaves the group. */
ZOE_API void zoe_set_thread_group (const char *group);

/* The name that was set, or else the system's name for this thread, or else "Thread N". It is good until the
 * thread ends or is renamed. */
ZOE_API const char *zoe_get_thread_name (void);

/* That N. It counts from 1, and no other thread has had it. */
ZOE_API uint32_t zoe_get_thread_index (void);

ZOE_API void zoe_marker (const char *name);
ZOE_API void zoe_counter_set (const char *name, double value);
ZOE_API void zoe_counter_add (const char *name, double delta);

/* Nanoseconds on CLOCK_MONOTONIC, the axis of every capture. */
ZOE_API int64_t zoe_now (void);

/* The same events at a time that you give. It is kept exactly, and may be past or future. */
ZOE_API void zoe_begin_at (const char *name, int64_t ns);
ZOE_API void zoe_end_at (const char *name, int64_t ns);
ZOE_API void zoe_marker_at (const char *name, int64_t ns);
ZOE_API void zoe_frame_at (int64_t ns);

/* A whole zone, reported afterwards. */
ZOE_API void zoe_zone_at (const char *name, int64_t start_ns, int64_t end_ns);

/* These return the time that the event has in the capture, or 0 if it is not recorded. */
ZOE_API int64_t zoe_begin_timed (const char *name);
ZOE_API int64_t zoe_end_timed (const char *name);
ZOE_API int64_t zoe_marker_timed (const char *name);

#ifdef __cplusplus
}
#endif

#else /* ZOE_DISABLE */

#include <time.h>

/* Arguments still count as used, but are not evaluated. */
#define ZOE_IGNORE_(value) ((void) (0 ? ((void) (value), 0) : 0))
#define ZOE_IGNORE_2_(a, b) (ZOE_IGNORE_ (a), ZOE_IGNORE_ (b))
#define ZOE_IGNORE_3_(a, b, c) (ZOE_IGNORE_2_ (a, b), ZOE_IGNORE_ (c))

/* A call with a result. As a statement, it draws no warning that the result is unused. */
#define ZOE_RESULT_(type, value, ignored)                                                                    \
  __extension__({                                                                                            \
    ignored;                                                                                                 \
    (type) (value);                                                                                          \
  })

#define ZOE_ZONE(name) ZOE_IGNORE_ ("" name)
#define ZOE_FUNCTION() ((void) 0)
#define ZOE_TIME(name, ...) (ZOE_IGNORE_ ("" name), (__VA_ARGS__))
#define ZOE_ZONE_NAMED(name) ZOE_IGNORE_ (name)
#define zoe_begin_named(name) ZOE_IGNORE_ (name)
#define zoe_end_named(name) ZOE_IGNORE_ (name)
#define zoe_begin(name) ZOE_IGNORE_ (name)
#define zoe_end(name) ZOE_IGNORE_ (name)
#define zoe_frame() ((void) 0)
#define zoe_set_thread_name(name) ZOE_IGNORE_ (name)
#define zoe_set_thread_group(group) ZOE_IGNORE_ (group)
#define zoe_marker(name) ZOE_IGNORE_ (name)
#define zoe_counter_set(name, value) ZOE_IGNORE_2_ (name, value)
#define zoe_counter_add(name, delta) ZOE_IGNORE_2_ (name, delta)
#define zoe_begin_at(name, ns) ZOE_IGNORE_2_ (name, ns)
#define zoe_end_at(name, ns) ZOE_IGNORE_2_ (name, ns)
#define zoe_marker_at(name, ns) ZOE_IGNORE_2_ (name, ns)
#define zoe_frame_at(ns) ZOE_IGNORE_ (ns)
#define zoe_zone_at(name, start_ns, end_ns) ZOE_IGNORE_3_ (name, start_ns, end_ns)
#define zoe_begin_timed(name) ZOE_RESULT_ (int64_t, 0, ZOE_IGNORE_ (name))
#define zoe_end_timed(name) ZOE_RESULT_ (int64_t, 0, ZOE_IGNORE_ (name))
#define zoe_marker_timed(name) ZOE_RESULT_ (int64_t, 0, ZOE_IGNORE_ (name))
#define zoe_get_frame_index() ((int64_t) -1)
#define zoe_get_thread_name() ((const char *) "")
#define zoe_get_thread_index() ((uint32_t) 0)

#ifdef __cplusplus
#define zoe_name(name) (ZOE_IGNORE_ (name), ZoeName ())
#else
#define zoe_name(name) (ZOE_IGNORE_ (name), (ZoeName){ 0, 0 })
#endif
#define ZOE_NAME(name) zoe_name ("" name)
#define zoe_name_get_text(name, length) (ZOE_IGNORE_ (name), *(length) = 0, (const char *) "")
#define ZOE_FIRST_GATE_ ZOE_NULL_

/* Programs time their own work with this, so it still runs. Strict C11 hides clock_gettime(). */
#ifndef CLOCK_MONOTONIC
extern int clock_gettime (int clock, struct timespec *now);
#endif

static inline __attribute__ ((always_inline, unused)) int64_t
zoe_now (void)
{
  struct timespec now;
  clock_gettime (1 /* CLOCK_MONOTONIC */, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif /* ZOE_DISABLE */

#include "zoetrope-control.h"
#include "zoetrope-events.h"
#include "zoetrope-graph.h"
#include "zoetrope-waits.h"
#include "zoetrope-zones.h"

#if defined(ZOE_TRACY) && !defined(ZOE_DISABLE)
#include <zoetrope-to-tracy.h>
#endif

#endif /* ZOETROPE_H */
