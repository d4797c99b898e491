/* Zoetrope: mark the zones and frames of a program.
 *
 * Link with `pkg-config --libs zoetrope`, and run with ZOETROPE_LISTEN=7420 or ZOETROPE_OUTPUT=run.zoe.
 * There is nothing to set up, and any thread may call anything here, though not from a signal handler.
 * -DZOE_DISABLE compiles all of it away. */
#ifndef ZOETROPE_H
#define ZOETROPE_H

#include <stdbool.h>
#include <stdint.h>

#define ZOE_JOIN_(a, b) a##b
#define ZOE_JOIN(a, b) ZOE_JOIN_ (a, b)

/* A name that has been looked up once. It is a plain value, good on any thread for the life of the process.
 */
typedef struct {
  uint32_t tag;
  uint32_t hash;
} ZoeName;

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

#define ZOE_API __attribute__ ((visibility ("default")))

/* Times the rest of the scope. The name is a string literal. Several may share a scope. */
#define ZOE_ZONE(name) ZOE_SCOPE_ ("" name, 0, __COUNTER__)

/* The same, named after the function; in C++, with its class. */
#ifdef __cplusplus
#define ZOE_FUNCTION() ZOE_SCOPE_ (__PRETTY_FUNCTION__, ZOE_SITE_SIGNATURE, __COUNTER__)
#else
#define ZOE_FUNCTION() ZOE_SCOPE_ (__func__, 0, __COUNTER__)
#endif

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
#define ZOE_ZONE_NAMED(name) ZOE_NAMED_SCOPE_ (name, __COUNTER__)
ZOE_API void zoe_begin_named (ZoeName name);
ZOE_API void zoe_end_named (ZoeName name);

/* Ends a frame and starts the next. The first call starts frame 0. */
ZOE_API void zoe_frame (void);

/* The number of the frame under way, or -1 before the first. */
ZOE_API int64_t zoe_get_frame_index (void);

ZOE_API void zoe_set_thread_name (const char *name);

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

/* What follows serves the macros. Programs do not use it directly. */

#define ZOE_TAG_BITS 22      /* of a word: a site, then 1 for an end. The ticks are above it. */
#define ZOE_SITE_SIGNATURE 1 /* the name is a C++ signature, to be cut down */

typedef struct {
  const char *name;
  const char *file;
  uint32_t line;
  uint32_t flags;
  uint32_t tag; /* 0 until first use */
} ZoeSite;

/* Where a thread writes next and where it must stop, in bytes from this struct. */
typedef struct {
  uint32_t cursor;
  uint32_t limit;
} ZoeWriter;

/* Every inline path starts at one of these two, whose names carry the version of all that is inline. So the
 * loader refuses code built with another version's header before any of it runs. */
#define ZOE_HEADER_VERSION "1"
#define ZOE_VERSIONED_(name) name __asm__(#name "_for_header_version_" ZOE_HEADER_VERSION)

ZOE_API extern int ZOE_VERSIONED_ (zoe_recording); /* whether CPU zones record */
ZOE_API extern int ZOE_VERSIONED_ (zoe_recording_gpu);
ZOE_API extern __thread ZoeWriter *zoe_writer __attribute__ ((tls_model ("initial-exec")));
ZOE_API uint32_t zoe_site_register (ZoeSite *site) __attribute__ ((cold));
ZOE_API void zoe_put_slowly (uint32_t tag) __attribute__ ((cold));

#define ZOE_INLINE static inline __attribute__ ((always_inline, unused))

/* The thread's writer is fetched in assembly because a compiler would keep its address across a call, in
 * which a fiber may move to another thread. */
#if defined(__x86_64__) && defined(__LP64__)
#define ZOE_HAS_COUNTER 1

ZOE_INLINE uint64_t
zoe_read_counter (void)
{
  return __builtin_ia32_rdtsc ();
}

ZOE_INLINE ZoeWriter *
zoe_current_writer (void)
{
  ZoeWriter *writer;
  __asm__ volatile("{movq zoe_writer@gottpoff(%%rip), %0|mov %0, qword ptr zoe_writer@gottpoff[rip]}\n\t"
                   "{movq %%fs:(%0), %0|mov %0, qword ptr fs:[%0]}"
                   : "=r"(writer)
                   :
                   : "memory");
  return writer;
}
#elif defined(__aarch64__) && defined(__LP64__)
#define ZOE_HAS_COUNTER 1

ZOE_INLINE uint64_t
zoe_read_counter (void)
{
  uint64_t ticks;
  __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
}

ZOE_INLINE ZoeWriter *
zoe_current_writer (void)
{
  ZoeWriter *writer;
  uint64_t thread;
  __asm__ volatile("adrp %0, :gottprel:zoe_writer\n\t"
                   "ldr %0, [%0, #:gottprel_lo12:zoe_writer]\n\t"
                   "mrs %1, tpidr_el0\n\t"
                   "ldr %0, [%1, %0]"
                   : "=r"(writer), "=r"(thread)
                   :
                   : "memory");
  return writer;
}
#endif

/* Where the counter cannot be trusted there is never room, so every event reads the system's clock. */
ZOE_INLINE void
zoe_put (uint32_t tag)
{
#ifdef ZOE_HAS_COUNTER
  ZoeWriter *writer = zoe_current_writer ();
  uint32_t cursor = __atomic_load_n (&writer->cursor, __ATOMIC_RELAXED);

  if (__builtin_expect (cursor < writer->limit, 1)) {
    *(uint64_t *) (void *) ((char *) writer + cursor) = zoe_read_counter () << ZOE_TAG_BITS | tag;
    __atomic_store_n (&writer->cursor, cursor + 8, __ATOMIC_RELEASE);
    return;
  }
#endif
  zoe_put_slowly (tag);
}

ZOE_INLINE uint32_t
zoe_site_tag (ZoeSite *site)
{
  uint32_t tag = __atomic_load_n (&site->tag, __ATOMIC_ACQUIRE);
  return __builtin_expect (tag != 0, 1) ? tag : zoe_site_register (site);
}

/* Returns the tag of the matching end, or 0 if the zone does not record. */
ZOE_INLINE uint32_t
zoe_scope_begin (ZoeSite *site)
{
  if (!__atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE))
    return 0;

  uint32_t tag = zoe_site_tag (site);
  zoe_put (tag);
  return tag | 1;
}

ZOE_INLINE uint32_t
zoe_named_scope_begin (ZoeName name)
{
  if (!__atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE) || name.tag == 0)
    return 0;

  zoe_put (name.tag);
  return name.tag | 1;
}

ZOE_INLINE void
zoe_scope_end (const uint32_t *tag)
{
  if (*tag != 0)
    zoe_put (*tag);
}

#define ZOE_SCOPE_(name, flags, n)                                                                           \
  static ZoeSite ZOE_JOIN (zoe_site_, n) = { name, __FILE__, __LINE__, flags, 0 };                           \
  const uint32_t ZOE_JOIN (zoe_scope_, n) __attribute__ ((cleanup (zoe_scope_end), unused)) =                \
      zoe_scope_begin (&ZOE_JOIN (zoe_site_, n))

#define ZOE_NAMED_SCOPE_(name, n)                                                                            \
  const uint32_t ZOE_JOIN (zoe_scope_, n) __attribute__ ((cleanup (zoe_scope_end), unused)) =                \
      zoe_named_scope_begin (name)

#ifdef __cplusplus
}
#endif

#else /* ZOE_DISABLE */

#include <time.h>

/* Arguments still count as used, but are not evaluated. */
#define ZOE_IGNORE_(value) ((void) (0 ? ((void) (value), 0) : 0))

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
#define zoe_marker(name) ZOE_IGNORE_ (name)
#define zoe_counter_set(name, value) (ZOE_IGNORE_ (name), ZOE_IGNORE_ (value))
#define zoe_counter_add(name, delta) (ZOE_IGNORE_ (name), ZOE_IGNORE_ (delta))
#define zoe_begin_at(name, ns) (ZOE_IGNORE_ (name), ZOE_IGNORE_ (ns))
#define zoe_end_at(name, ns) (ZOE_IGNORE_ (name), ZOE_IGNORE_ (ns))
#define zoe_marker_at(name, ns) (ZOE_IGNORE_ (name), ZOE_IGNORE_ (ns))
#define zoe_frame_at(ns) ZOE_IGNORE_ (ns)
#define zoe_zone_at(name, start_ns, end_ns) (ZOE_IGNORE_ (name), ZOE_IGNORE_ (start_ns), ZOE_IGNORE_ (end_ns))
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

#endif /* ZOETROPE_H */
