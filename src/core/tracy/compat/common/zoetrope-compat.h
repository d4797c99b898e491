/* What our stand-ins for Tracy's headers share. Each macro is defined once, by way of these two, since
 * without TRACY_ENABLE its arguments must vanish: they may name things that do not exist then. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef ZOE_TRACY
#error "ZOE_TRACY feeds Tracy's own client, so it needs Tracy's headers and not those of zoetrope-tracy"
#endif

#ifndef TracyFunction
#ifdef __cplusplus
#define TracyFunction __PRETTY_FUNCTION__
#else
#define TracyFunction __func__
#endif
#endif
#ifndef TracyFile
#define TracyFile __FILE__
#endif
#ifndef TracyLine
#define TracyLine __LINE__
#endif
#ifndef TRACY_CALLSTACK
#define TRACY_CALLSTACK 0
#endif
#define TracyConcat(a, b) TracyConcatIndirect (a, b)
#define TracyConcatIndirect(a, b) a##b

#ifndef TRACY_ENABLE

#define ZOE_IF_TRACY_(...)
#define ZOE_TRACY_OR_(value, otherwise) otherwise

#else

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zoetrope.h>

#define ZOE_IF_TRACY_(...) __VA_ARGS__
#define ZOE_TRACY_OR_(value, otherwise) value

#define ZOE_TRACY_SITE_(variable, name, color)                                                               \
  static ZoeSite TracyConcat (zoe_site_of_, variable) =                                                      \
      ZOE_SITE_INIT (name, TracyFunction, TracyFile, (uint32_t) (TracyLine), ZOE_NULL_, (uint32_t) (color))

/* Tracy's texts have a size and need no terminator. */
typedef struct {
  char text[1024];
} ZoeTracyText;

static inline const char *
zoe_tracy_terminate (ZoeTracyText *copy, const char *text, size_t size)
{
  if (text == ZOE_NULL_)
    return text;
  size = size < sizeof copy->text ? size : sizeof copy->text - 1;
  memcpy (copy->text, text, size);
  copy->text[size] = '\0';
  return copy->text;
}

/* A place that is known only at run time. */
typedef struct {
  ZoeSite site;
  ZoeTracyText name, function, file;
} ZoeTracyPlace;

static inline const ZoeSite *
zoe_tracy_place (ZoeTracyPlace *place, uint32_t line, const char *file, size_t file_size,
                 const char *function, size_t function_size, const char *name, size_t name_size,
                 uint32_t color)
{
  const ZoeSite site =
      ZOE_SITE_INIT (zoe_tracy_terminate (&place->name, name_size > 0 ? name : ZOE_NULL_, name_size),
                     zoe_tracy_terminate (&place->function, function, function_size),
                     zoe_tracy_terminate (&place->file, file, file_size), line, ZOE_NULL_, color);

  place->site = site;
  return &place->site;
}

static inline void
zoe_tracy_zone_text (ZoeZoneHandle zone, const char *text, size_t size)
{
  if (zoe_zone_records (zone))
    zoe_argument_text_sized (zone, ZOE_NAME ("text"), text, size);
}

static inline void
zoe_tracy_zone_name (ZoeZoneHandle zone, const char *text, size_t size)
{
  if (zoe_zone_records (zone))
    zoe_argument_text_sized (zone, ZOE_NAME ("name"), text, size);
}

static inline void
zoe_tracy_zone_value (ZoeZoneHandle zone, uint64_t value)
{
  if (zoe_zone_records (zone))
    zoe_argument_uint (zone, ZOE_NAME ("value"), value);
}

static inline void
zoe_tracy_frame (const char *set)
{
  if (set != ZOE_NULL_)
    zoe_frame_in (set);
  else
    zoe_frame ();
}

/* Formats are numbered as Tracy's: a number, memory, a percentage, watts. */
static inline void
zoe_tracy_plot_format (const char *name, int format)
{
  zoe_counter_set_unit (name, format == 1 ? "bytes" : format == 2 ? "%" : format == 3 ? "W" : "");
}

/* Tracy keeps every one, so each is its own key. */
static inline void
zoe_tracy_app_info (const char *text, size_t size)
{
  ZoeTracyText copy;
  char key[32];

  if (zoe_tracy_terminate (&copy, text, size) == ZOE_NULL_)
    return;
  (void) snprintf (key, sizeof key, "app info %08x", (unsigned) zoe_name (copy.text).hash);
  zoe_set_info (key, copy.text);
}

/* The lock starts afresh under that name, which is returned for its owner to free. */
static inline char *
zoe_tracy_rename_lock (ZoeLock *lock, const char *name, size_t size)
{
  char *copy = (char *) calloc (1, size + 1);

  if (copy != ZOE_NULL_) {
    lock->name = (const char *) memcpy (copy, name, size);
    lock->tag = 0;
  }
  return copy;
}

#endif /* TRACY_ENABLE */

/* Tracy evaluates what we have no use for, and its arguments count as used. */
#define ZOE_TRACY_DROP_(value) ZOE_IF_TRACY_ ((void) (value))
#define ZOE_TRACY_WITH_(dropped, call) ZOE_IF_TRACY_ (((void) (dropped), call))
#define ZOE_TRACY_ALLOC_(pointer, size, dropped)                                                             \
  ZOE_TRACY_WITH_ (((void) (pointer), dropped), zoe_allocated (size))
#define ZOE_TRACY_FREE_(pointer, dropped)                                                                    \
  ZOE_TRACY_WITH_ (dropped, (pointer) != ZOE_NULL_ ? zoe_freed (0) : (void) 0)
#define ZOE_TRACY_MESSAGE_(text, size, dropped)                                                              \
  ZOE_TRACY_WITH_ (dropped, zoe_message_sized (ZOE_LOG_INFO, text, size))
#define ZOE_TRACY_LITERAL_(text, dropped) ZOE_TRACY_WITH_ (dropped, zoe_message (ZOE_LOG_INFO, text))
#define ZOE_TRACY_PLOT_CONFIG_(name, format, step, fill, color)                                              \
  ZOE_TRACY_WITH_ (((void) (step), (void) (fill), color), zoe_tracy_plot_format (name, (int) (format)))
#define ZOE_TRACY_IMAGE_(image, width, height, offset, flip)                                                 \
  ZOE_TRACY_DROP_ (((void) (image), (void) (width), (void) (height), (void) (offset), flip))
