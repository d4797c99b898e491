/* Part of <zoetrope.h>: the hot path, which serves the macros. Programs do not use it directly. */
#include "zoetrope.h"

#if !defined(ZOETROPE_INLINE_H) && !defined(ZOE_DISABLE)
#define ZOETROPE_INLINE_H

#ifdef __cplusplus
extern "C" {
#endif

#define ZOE_TAG_BITS 22 /* of a word: a site, then 1 for an end. The ticks are above it. */

/* The events that are written inline, with the words that follow them. The collector has more. */
enum {
  ZOE_TAG_END_INNERMOST = 1,
  ZOE_TAG_MARKER,      /* its name's tag */
  ZOE_TAG_COUNTER_SET, /* its name's tag, and a double */
  ZOE_TAG_COUNTER_ADD,
  ZOE_TAG_BOOL = 24, /* an argument's value. In place of ticks, the first word has its key and its zone */
  ZOE_TAG_INT,
  ZOE_TAG_UINT,
  ZOE_TAG_DOUBLE
};

/* Where a thread writes next and where it must stop, in bytes from this struct. */
typedef struct {
  uint32_t cursor;
  uint32_t limit;
} ZoeWriter;

/* Every inline path starts at one of these two, whose names carry the version of all that is inline. So the
 * loader refuses code built with another version's header before any of it runs. */
#define ZOE_VARIABLE_ __attribute__ ((visibility ("default"))) extern
#define ZOE_VERSIONED_(name) name __asm__(#name "_for_header_version_" ZOE_HEADER_VERSION)

/* Each is 1 while its zones record. The first, for CPU zones, is below 0 while they do not but one that did
 * may still be open. */
ZOE_VARIABLE_ int ZOE_VERSIONED_ (zoe_recording);
ZOE_VARIABLE_ int ZOE_VERSIONED_ (zoe_recording_gpu);
ZOE_VARIABLE_ __thread ZoeWriter *zoe_writer __attribute__ ((tls_model ("initial-exec")));
ZOE_API uint32_t zoe_site_register (ZoeSite *site) __attribute__ ((cold));
ZOE_API uint64_t zoe_name_register (uint64_t *cache, const char *name) __attribute__ ((cold));
ZOE_API void zoe_hide_open_zone (void) __attribute__ ((cold));
ZOE_API void zoe_show_open_zone (void) __attribute__ ((cold));
ZOE_API void zoe_put_slowly (uint32_t tag) __attribute__ ((cold));
ZOE_API void zoe_put_words_slowly (uint64_t head, uint64_t second, uint64_t third, uint32_t count)
    __attribute__ ((cold));

#define ZOE_INLINE static inline __attribute__ ((always_inline, unused))

ZOE_INLINE bool
zoe_zones_record (void)
{
  return __atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE) > 0;
}

ZOE_INLINE bool
zoe_zone_records (ZoeZoneHandle zone)
{
  return (zone & 1) != 0;
}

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
#else
#define zoe_current_writer() zoe_writer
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

/* An event of two or three words. */
ZOE_INLINE void
zoe_put_words (uint64_t head, bool is_timed, uint64_t second, uint64_t third, uint32_t count)
{
#ifdef ZOE_HAS_COUNTER
  ZoeWriter *writer = zoe_current_writer ();
  uint32_t cursor = __atomic_load_n (&writer->cursor, __ATOMIC_RELAXED);

  if (__builtin_expect (cursor + 8 * count <= writer->limit, 1)) {
    uint64_t *words = (uint64_t *) (void *) ((char *) writer + cursor);

    words[0] = is_timed ? zoe_read_counter () << ZOE_TAG_BITS | head : head;
    words[1] = second;
    if (count > 2)
      words[2] = third;
    __atomic_store_n (&writer->cursor, cursor + 8 * count, __ATOMIC_RELEASE);
    return;
  }
#endif
  (void) is_timed;
  zoe_put_words_slowly (head, second, third, count);
}

ZOE_INLINE uint64_t
zoe_bits_of (double value)
{
  uint64_t bits;
  __builtin_memcpy (&bits, &value, sizeof bits);
  return bits;
}

ZOE_INLINE ZoeName
zoe_cached_name (uint64_t *cache, const char *text)
{
  uint64_t both = __atomic_load_n (cache, __ATOMIC_ACQUIRE);
  if (__builtin_expect (both == 0, 0))
    both = zoe_name_register (cache, text);

  ZoeName name = { (uint32_t) both, (uint32_t) (both >> 32) };
  return name;
}

ZOE_INLINE uint32_t
zoe_site_tag (ZoeSite *site)
{
  uint32_t tag = __atomic_load_n (&site->tag, __ATOMIC_ACQUIRE);
  return __builtin_expect (tag != 0, 1) ? tag : zoe_site_register (site);
}

/* False for a thread that has recorded nothing, and for one whose innermost zone has just been hidden. */
ZOE_INLINE bool
zoe_may_be_in_zone (void)
{
  return __atomic_load_n (&zoe_current_writer ()->cursor, __ATOMIC_RELAXED) != 0;
}

#define ZOE_HIDING_ZONE 2U

/* Begins a zone that does not record. It hides the zone outside it, which would take its arguments. */
ZOE_INLINE ZoeZoneHandle
zoe_scope_skip (int gate)
{
  if (__builtin_expect (gate == 0, 1) || !zoe_may_be_in_zone ())
    return 0;

  zoe_hide_open_zone ();
  return ZOE_HIDING_ZONE;
}

ZOE_INLINE ZoeZoneHandle
zoe_site_skip (void)
{
  return zoe_scope_skip (__atomic_load_n (&zoe_recording, __ATOMIC_RELAXED));
}

/* The handle of a zone that records is the tag of its end. */
ZOE_INLINE ZoeZoneHandle
zoe_scope_begin (ZoeSite *site)
{
  int gate = __atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE);
  if (gate <= 0)
    return zoe_scope_skip (gate);

  uint32_t tag = zoe_site_tag (site);
  zoe_put (tag);
  return tag | 1;
}

ZOE_INLINE uint32_t
zoe_named_scope_begin (ZoeName name)
{
  int gate = __atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE);
  if (gate <= 0 || name.tag == 0)
    return zoe_scope_skip (gate);

  zoe_put (name.tag);
  return name.tag | 1;
}

ZOE_INLINE void
zoe_scope_end (const uint32_t *tag)
{
  if (zoe_zone_records (*tag))
    zoe_put (*tag);
  else if (*tag != 0)
    zoe_show_open_zone ();
}

#define ZOE_FIRST_GATE_ (&zoe_recording)

/* Declares a site for this line. Only one with a category needs a gate. */
#define ZOE_SITE_(site, name, flags, category, color, gate)                                                  \
  static ZoeSite site = { name, __FILE__, __LINE__,           ZOE_FUNCTION_FLAGS_ | (flags),                 \
                          0,    color,    ZOE_THIS_FUNCTION_, category,                                      \
                          gate }

#define ZOE_GUARD_(scope) const ZoeZoneHandle scope __attribute__ ((cleanup (zoe_scope_end), unused))

#define ZOE_SCOPE_(name, color, n)                                                                           \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_, n), name, 0, ZOE_NULL_, color, ZOE_NULL_);                                 \
  ZOE_GUARD_ (ZOE_JOIN (zoe_scope_, n)) = zoe_scope_begin (&ZOE_JOIN (zoe_site_, n))

#define ZOE_NAMED_SCOPE_(name, n) ZOE_GUARD_ (ZOE_JOIN (zoe_scope_, n)) = zoe_named_scope_begin (name)

#define ZOE_NAME_(name, n)                                                                                   \
  __extension__({                                                                                            \
    static uint64_t ZOE_JOIN (zoe_name_, n);                                                                 \
    zoe_cached_name (&ZOE_JOIN (zoe_name_, n), name);                                                        \
  })

#ifdef __cplusplus
}
#endif

#endif /* ZOETROPE_INLINE_H */
