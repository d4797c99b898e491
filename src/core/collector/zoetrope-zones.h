/* Part of <zoetrope.h>: zones with a category, a colour, arguments or allocations. */
#include "zoetrope.h"

#ifndef ZOETROPE_ZONES_H
#define ZOETROPE_ZONES_H

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* As ZOE_ZONE and ZOE_FUNCTION, in a category that can be switched off. Both texts are string literals. */
#define ZOE_ZONE_IN(category, name) ZOE_SCOPE (ZOE_JOIN (zoe_scope_, __COUNTER__), "" category, "" name, 0)
#define ZOE_FUNCTION_IN(category) ZOE_SCOPE (ZOE_JOIN (zoe_scope_, __COUNTER__), "" category, ZOE_NULL_, 0)

/* The colour is a constant, 0xRRGGBB. */
#define ZOE_ZONE_COLORED(name, color) ZOE_SCOPE_ ("" name, color, __COUNTER__)

/* The general form, which declares `scope` as a ZoeZoneHandle. A NULL category is none, and a NULL name is
 * the function's. */
#define ZOE_SCOPE(scope, category, name, color)                                                              \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_of_, scope), name, 0, category, color, ZOE_FIRST_GATE_);                     \
  ZOE_GUARD_ (scope) = zoe_site_begin (&ZOE_JOIN (zoe_site_of_, scope))

/* Also counts its ticks, read between fences so that no neighbouring instruction strays in or out. */
#define ZOE_ZONE_PRECISE(name) ZOE_PRECISE_SCOPE_ ("" name, __COUNTER__)

/* As zoe_begin(). zoe_end() ends it. */
ZOE_API ZoeZoneHandle zoe_begin_in (const char *category, const char *name);

/* A category starts on, and may be switched before its first use. "*" stands for all, and for those to come.
 */
ZOE_API void zoe_set_category_enabled (const char *category, bool enabled);
ZOE_API bool zoe_get_category_enabled (const char *category);

/* Arguments, each one of the five below with a string literal as its key. They are evaluated only if the zone
 * records. ZOE_ARGS gives them to the innermost zone. */
#define ZOE_ZONE_WITH(name, ...) ZOE_SCOPE_WITH_ ("" name, __COUNTER__, __VA_ARGS__)
#define ZOE_ARGS(...) ZOE_SCOPE_ARGS (zoe_innermost (), __VA_ARGS__)
#define ZOE_SCOPE_ARGS(scope, ...)                                                                           \
  do {                                                                                                       \
    const ZoeZoneHandle zoe_target_ = (scope);                                                               \
    if (zoe_zone_records (zoe_target_))                                                                      \
      __VA_ARGS__;                                                                                           \
  } while (0)

#define ZOE_BOOL(key, value) zoe_argument_bool (zoe_target_, ZOE_NAME (key), value)
#define ZOE_INT(key, value) zoe_argument_int (zoe_target_, ZOE_NAME (key), value)
#define ZOE_UINT(key, value) zoe_argument_uint (zoe_target_, ZOE_NAME (key), value)
#define ZOE_DOUBLE(key, value) zoe_argument_double (zoe_target_, ZOE_NAME (key), value)
#define ZOE_TEXT(key, value) zoe_argument_text (zoe_target_, ZOE_NAME (key), value)

/* For a custom allocator. They are charged to the thread's innermost zone that records. */
ZOE_API void zoe_allocated (size_t bytes);
ZOE_API void zoe_freed (size_t bytes);

/* The rest is for wrappers and bindings. */

ZOE_API bool zoe_site_open_gate (ZoeSite *site) __attribute__ ((cold));

/* For a site that lasts, made with ZOE_SITE_INIT. */
ZOE_INLINE ZoeZoneHandle
zoe_site_begin (ZoeSite *site)
{
  const int *gate = __atomic_load_n (&site->gate, __ATOMIC_ACQUIRE);

  if (__atomic_load_n (gate, __ATOMIC_ACQUIRE) <= 0 ||
      (__builtin_expect (gate == ZOE_FIRST_GATE_, 0) && !zoe_site_open_gate (site)))
    return zoe_site_skip ();

  uint32_t tag = __atomic_load_n (&site->tag, __ATOMIC_RELAXED);
  zoe_put (tag);
  return tag | 1;
}

/* For one that does not. It is looked up each time. */
ZOE_API ZoeZoneHandle zoe_site_begin_once (const ZoeSite *site);

ZOE_INLINE void
zoe_site_end (ZoeZoneHandle scope)
{
  zoe_scope_end (&scope);
}

/* Stands for the innermost zone, in a call that gives an argument. */
ZOE_INLINE ZoeZoneHandle
zoe_innermost (void)
{
  return zoe_zones_record () && zoe_may_be_in_zone () ? ZOE_TAG_END_INNERMOST : 0;
}

ZOE_INLINE void
zoe_put_argument (uint32_t tag, ZoeZoneHandle scope, ZoeName key, uint64_t value)
{
  uint64_t sites = (uint64_t) (scope >> 1) << (ZOE_TAG_BITS - 1) | key.tag >> 1;

  if (zoe_zone_records (scope))
    zoe_put_words (sites << ZOE_TAG_BITS | tag, false, value, 0, 2);
}

ZOE_INLINE void
zoe_argument_bool (ZoeZoneHandle scope, ZoeName key, bool value)
{
  zoe_put_argument (ZOE_TAG_BOOL, scope, key, value);
}

ZOE_INLINE void
zoe_argument_int (ZoeZoneHandle scope, ZoeName key, int64_t value)
{
  zoe_put_argument (ZOE_TAG_INT, scope, key, (uint64_t) value);
}

ZOE_INLINE void
zoe_argument_uint (ZoeZoneHandle scope, ZoeName key, uint64_t value)
{
  zoe_put_argument (ZOE_TAG_UINT, scope, key, value);
}

ZOE_INLINE void
zoe_argument_double (ZoeZoneHandle scope, ZoeName key, double value)
{
  zoe_put_argument (ZOE_TAG_DOUBLE, scope, key, zoe_bits_of (value));
}

/* The text is copied. */
ZOE_API void zoe_argument_text (ZoeZoneHandle scope, ZoeName key, const char *text);
ZOE_API void zoe_argument_text_sized (ZoeZoneHandle scope, ZoeName key, const char *text, size_t length);

typedef struct {
  uint64_t start;
  ZoeZoneHandle scope;
} ZoePreciseScope;

ZOE_API ZoePreciseScope zoe_precise_begin (ZoeSite *site);
ZOE_API void zoe_precise_end (const ZoePreciseScope *precise);

#define ZOE_PRECISE_SCOPE_(name, n)                                                                          \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_, n), name, 0, ZOE_NULL_, 0, ZOE_NULL_);                                     \
  const ZoePreciseScope ZOE_JOIN (zoe_scope_, n) __attribute__ ((cleanup (zoe_precise_end), unused)) =       \
      zoe_precise_begin (&ZOE_JOIN (zoe_site_, n))

#define ZOE_SCOPE_WITH_(name, n, ...)                                                                        \
  ZOE_SCOPE_ (name, 0, n);                                                                                   \
  ZOE_SCOPE_ARGS (ZOE_JOIN (zoe_scope_, n), __VA_ARGS__)

#ifdef __cplusplus
}
#endif

#else

#define ZOE_ZONE_IN(category, name) ZOE_IGNORE_2_ ("" category, "" name)
#define ZOE_FUNCTION_IN(category) ZOE_IGNORE_ ("" category)
#define ZOE_ZONE_COLORED(name, color) ZOE_IGNORE_2_ ("" name, color)
#define ZOE_SCOPE(scope, category, name, color) const ZoeZoneHandle scope __attribute__ ((unused)) = 0
#define ZOE_ZONE_PRECISE(name) ZOE_IGNORE_ ("" name)
#define zoe_begin_in(category, name) ZOE_RESULT_ (ZoeZoneHandle, 0, ZOE_IGNORE_2_ (category, name))
#define zoe_set_category_enabled(category, enabled) ZOE_IGNORE_2_ (category, enabled)
#define zoe_get_category_enabled(category) (ZOE_IGNORE_ (category), false)
#define ZOE_ZONE_WITH(name, ...) (ZOE_IGNORE_ ("" name), __VA_ARGS__)
#define ZOE_ARGS(...) (__VA_ARGS__)
#define ZOE_SCOPE_ARGS(scope, ...) (ZOE_IGNORE_ (scope), __VA_ARGS__)
#define ZOE_BOOL(key, value) ((void) ZOE_RESULT_ (int, 0, ZOE_IGNORE_2_ ("" key, value)))
#define ZOE_INT ZOE_BOOL
#define ZOE_UINT ZOE_BOOL
#define ZOE_DOUBLE ZOE_BOOL
#define ZOE_TEXT ZOE_BOOL
#define zoe_allocated(bytes) ZOE_IGNORE_ (bytes)
#define zoe_freed(bytes) ZOE_IGNORE_ (bytes)
#define zoe_site_begin(site) ZOE_RESULT_ (ZoeZoneHandle, 0, ZOE_IGNORE_ (site))
#define zoe_site_begin_once zoe_site_begin
#define zoe_site_skip() ZOE_RESULT_ (ZoeZoneHandle, 0, (void) 0)
#define zoe_site_end(scope) ZOE_IGNORE_ (scope)
#define zoe_zones_record() false
#define zoe_zone_records(zone) (ZOE_IGNORE_ (zone), false)
#define zoe_innermost() ((ZoeZoneHandle) 0)
#define zoe_argument_bool ZOE_IGNORE_3_
#define zoe_argument_int ZOE_IGNORE_3_
#define zoe_argument_uint ZOE_IGNORE_3_
#define zoe_argument_double ZOE_IGNORE_3_
#define zoe_argument_text ZOE_IGNORE_3_
#define zoe_argument_text_sized(scope, key, text, length)                                                    \
  (ZOE_IGNORE_2_ (scope, key), ZOE_IGNORE_2_ (text, length))

#endif /* ZOE_DISABLE */
#endif /* ZOETROPE_ZONES_H */
