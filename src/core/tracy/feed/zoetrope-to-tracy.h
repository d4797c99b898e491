/* With -DZOE_TRACY, <zoetrope.h> ends with this, and its calls also feed Tracy's client, whether or not
 * Zoetrope records. Each wrapper here is defined before the macro that puts it in the call's place. */
#pragma once

#include "zoetrope-tracy-state.h"

#define ZOE_FEED_LONGEST_ 4096 /* Tracy's limit is higher, but past it its client aborts */

/* A text, or "" for NULL, as the two arguments that Tracy takes. */
#define ZOE_FEED_TEXT_(text) (text) != ZOE_NULL_ ? (text) : "", zoe_feed_measure (text)

ZOE_FEED_ size_t
zoe_feed_measure (const char *text)
{
  size_t length = text != ZOE_NULL_ ? strlen (text) : 0;
  return length < ZOE_FEED_LONGEST_ ? length : ZOE_FEED_LONGEST_;
}

/* Scopes. */

ZOE_INLINE void
zoe_feed_scope_end (const char *guard)
{
  zoe_feed_pop ((uintptr_t) guard);
}

#define ZOE_FEED_PLACE_(place, name, color)                                                                  \
  static const struct ___tracy_source_location_data place = { name, __func__, __FILE__, __LINE__, color }
#define ZOE_FEED_GUARD_(guard, place, name, length)                                                          \
  const char guard __attribute__ ((cleanup (zoe_feed_scope_end), unused, aligned (2))) =                     \
      (zoe_feed_push ((uintptr_t) &guard, place, name, length), '\0')
#define ZOE_FEED_SCOPE_(name, color, n)                                                                      \
  ZOE_FEED_PLACE_ (ZOE_JOIN (zoe_feed_place_, n), name, color);                                              \
  ZOE_FEED_GUARD_ (ZOE_JOIN (zoe_feed_, n), &ZOE_JOIN (zoe_feed_place_, n), ZOE_NULL_, 0)

#undef ZOE_ZONE
#undef ZOE_FUNCTION
#undef ZOE_ZONE_COLORED
#undef ZOE_ZONE_PRECISE
#undef ZOE_ZONE_NAMED
#undef ZOE_SCOPE
#undef ZOE_SCOPE_WITH_
#undef ZOE_WAIT
#undef ZOE_WAIT_FOR_FLOW

/* Tracy's zone is the outer one, so its cost stays out of ours. */
#define ZOE_BOTH_(name, color, ours)                                                                         \
  ZOE_FEED_SCOPE_ (name, color, __COUNTER__);                                                                \
  ours
#define ZOE_ZONE(name) ZOE_ZONE_COLORED (name, 0)
#define ZOE_FUNCTION() ZOE_BOTH_ (ZOE_NULL_, 0, ZOE_SCOPE_ (ZOE_NULL_, 0, __COUNTER__))
#define ZOE_ZONE_COLORED(name, color) ZOE_BOTH_ ("" name, color, ZOE_SCOPE_ ("" name, color, __COUNTER__))
#define ZOE_ZONE_PRECISE(name) ZOE_BOTH_ ("" name, 0, ZOE_PRECISE_SCOPE_ ("" name, __COUNTER__))
#define ZOE_WAIT(kind, name) ZOE_BOTH_ ("" name, 0, ZOE_WAIT_SCOPE_ (kind, "" name, 0, __COUNTER__))
#define ZOE_WAIT_FOR_FLOW(name, id)                                                                          \
  ZOE_BOTH_ ("" name, 0, ZOE_WAIT_SCOPE_ (ZOE_FOR_FLOW_, "" name, id, __COUNTER__))
#define ZOE_SCOPE(scope, category, name, color)                                                              \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_of_, scope), name, 0, category, color, ZOE_FIRST_GATE_);                     \
  ZOE_BOTH_ (name, color, ZOE_GUARD_ (scope) = zoe_site_begin (&ZOE_JOIN (zoe_site_of_, scope)))
#define ZOE_SCOPE_WITH_(name, n, ...)                                                                        \
  ZOE_BOTH_ (name, 0, ZOE_SCOPE_ (name, 0, n));                                                              \
  ZOE_SCOPE_ARGS (ZOE_JOIN (zoe_scope_, n), __VA_ARGS__)
#define ZOE_ZONE_NAMED(name) ZOE_FEED_NAMED_ (name, ZOE_JOIN (zoe_feed_name_, __COUNTER__))
#define ZOE_FEED_NAMED_(name, variable)                                                                      \
  const ZoeName variable = (name);                                                                           \
  const ZoeFeedText ZOE_JOIN (variable, _text) = zoe_feed_text_of (variable);                                \
  ZOE_FEED_GUARD_ (ZOE_JOIN (variable, _guard), ZOE_NULL_, ZOE_JOIN (variable, _text).bytes,                 \
                   ZOE_JOIN (variable, _text).length);                                                       \
  ZOE_NAMED_SCOPE_ (variable, __COUNTER__)

typedef struct {
  const char *bytes;
  size_t length;
} ZoeFeedText;

ZOE_FEED_ ZoeFeedText
zoe_feed_text_of (ZoeName name)
{
  ZoeFeedText text = { ZOE_NULL_, 0 };

  text.bytes = zoe_name_get_text (name, &text.length);
  return text;
}

/* Arguments become lines of the zone's text. */

#define ZOE_FEED_ARGUMENT_(kind, type, format, shown)                                                        \
  ZOE_FEED_ void zoe_feed_##kind (ZoeZoneHandle zone, ZoeName key, const char *label, type value)            \
  {                                                                                                          \
    zoe_argument_##kind (zone, key, value);                                                                  \
    zoe_feed_zone_text ("%s: " format, label, shown);                                                        \
  }
/* clang-format off */
ZOE_FEED_ARGUMENT_ (int, int64_t, "%lld", (long long) value)
ZOE_FEED_ARGUMENT_ (uint, uint64_t, "%llu", (unsigned long long) value)
ZOE_FEED_ARGUMENT_ (double, double, "%.15g", value)
ZOE_FEED_ARGUMENT_ (text, const char *, "%s", value != ZOE_NULL_ ? value : "")
/* clang-format on */

ZOE_FEED_ void
zoe_feed_flag (ZoeZoneHandle zone, ZoeName key, const char *label, bool value)
{
  zoe_argument_bool (zone, key, value);
  zoe_feed_zone_text ("%s: %s", label, value ? "true" : "false");
}

#undef ZOE_SCOPE_ARGS
#undef ZOE_BOOL
#undef ZOE_INT
#undef ZOE_UINT
#undef ZOE_DOUBLE
#undef ZOE_TEXT

#define ZOE_SCOPE_ARGS(scope, ...)                                                                           \
  do {                                                                                                       \
    const ZoeZoneHandle zoe_target_ = (scope);                                                               \
    __VA_ARGS__;                                                                                             \
  } while (0)
#define ZOE_BOOL(key, value) zoe_feed_flag (zoe_target_, ZOE_NAME (key), key, value)
#define ZOE_INT(key, value) zoe_feed_int (zoe_target_, ZOE_NAME (key), key, value)
#define ZOE_UINT(key, value) zoe_feed_uint (zoe_target_, ZOE_NAME (key), key, value)
#define ZOE_DOUBLE(key, value) zoe_feed_double (zoe_target_, ZOE_NAME (key), key, value)
#define ZOE_TEXT(key, value) zoe_feed_text (zoe_target_, ZOE_NAME (key), key, value)

/* Calls. Each of these feeds Tracy and returns its argument, for our own call to take. */

typedef enum {
  ZOE_FEED_BEGIN,
  ZOE_FEED_END,
  ZOE_FEED_MESSAGE
} ZoeFeedAction;

ZOE_FEED_ void
zoe_feed_act (ZoeFeedAction action, const char *text, size_t length)
{
  if (action == ZOE_FEED_BEGIN)
    zoe_feed_push (zoe_feed_hash (text, length), ZOE_NULL_, text, length);
  else if (action == ZOE_FEED_END)
    zoe_feed_pop (zoe_feed_hash (text, length));
  else
    ___tracy_emit_message (text, length < ZOE_FEED_LONGEST_ ? length : ZOE_FEED_LONGEST_, 0);
}

ZOE_FEED_ const char *
zoe_feed (ZoeFeedAction action, const char *text)
{
  if (action == ZOE_FEED_END && text == ZOE_NULL_)
    zoe_feed_pop (0);
  else
    zoe_feed_act (action, ZOE_FEED_TEXT_ (text));
  return text;
}

ZOE_FEED_ ZoeName
zoe_feed_named (ZoeFeedAction action, ZoeName name)
{
  ZoeFeedText text = zoe_feed_text_of (name);

  zoe_feed_act (action, text.bytes, text.length);
  return name;
}

ZOE_FEED_ const char *
zoe_feed_frame (void (*mark) (const char *), const char *set)
{
  const ZoeFeedName *name = zoe_feed_intern (ZOE_FEED_TEXT_ (set));

  if (name != ZOE_NULL_)
    mark (name->text);
  return set;
}

ZOE_FEED_ const char *
zoe_feed_thread_name (const char *name)
{
  if (name != ZOE_NULL_)
    ___tracy_set_thread_name (name);
  return name;
}

/* These make our call too. */

ZOE_FEED_ void
zoe_feed_counter (const char *name, double value, bool is_delta)
{
  (is_delta ? zoe_counter_add : zoe_counter_set) (name, value);
  zoe_feed_plot (ZOE_FEED_TEXT_ (name), value, is_delta);
}

ZOE_FEED_ void
zoe_feed_counter_named (ZoeName name, double value, bool is_delta)
{
  ZoeFeedText text = zoe_feed_text_of (name);

  if (is_delta)
    zoe_counter_add_named (name, value);
  else
    zoe_counter_set_named (name, value);
  zoe_feed_plot (text.bytes, text.length, value, is_delta);
}

ZOE_FEED_ void
zoe_feed_message_sized (ZoeLogLevel level, const char *text, size_t length)
{
  zoe_message_sized (level, text, length);
  if (text != ZOE_NULL_)
    zoe_feed_act (ZOE_FEED_MESSAGE, text, length);
}

__attribute__ ((format (printf, 2, 3))) ZOE_FEED_ void
zoe_feed_message_format (ZoeLogLevel level, const char *format, ...)
{
  char text[ZOE_FEED_LONGEST_ + 1];
  va_list arguments;

  va_start (arguments, format);
  if (vsnprintf (text, sizeof text, format, arguments) >= 0)
    zoe_feed_message_sized (level, text, strlen (text));
  va_end (arguments);
}

#define zoe_begin(name) zoe_begin (zoe_feed (ZOE_FEED_BEGIN, name))
#define zoe_begin_timed(name) zoe_begin_timed (zoe_feed (ZOE_FEED_BEGIN, name))
#define zoe_begin_in(category, name) zoe_begin_in (category, zoe_feed (ZOE_FEED_BEGIN, name))
#define zoe_begin_wait(kind, name) zoe_begin_wait (kind, zoe_feed (ZOE_FEED_BEGIN, name))
#define zoe_begin_named(name) zoe_begin_named (zoe_feed_named (ZOE_FEED_BEGIN, name))
#define zoe_end(name) zoe_end (zoe_feed (ZOE_FEED_END, name))
#define zoe_end_timed(name) zoe_end_timed (zoe_feed (ZOE_FEED_END, name))
#define zoe_end_named(name) zoe_end_named (zoe_feed_named (ZOE_FEED_END, name))
#define zoe_marker(name) zoe_marker (zoe_feed (ZOE_FEED_MESSAGE, name))
#define zoe_marker_timed(name) zoe_marker_timed (zoe_feed (ZOE_FEED_MESSAGE, name))
#define zoe_marker_named(name) zoe_marker_named (zoe_feed_named (ZOE_FEED_MESSAGE, name))
#define zoe_message(level, text) zoe_message (level, zoe_feed (ZOE_FEED_MESSAGE, text))
#define zoe_message_sized zoe_feed_message_sized
#define zoe_message_format zoe_feed_message_format
#define zoe_counter_set(name, value) zoe_feed_counter (name, value, false)
#define zoe_counter_add(name, delta) zoe_feed_counter (name, delta, true)
#define zoe_counter_set_named(name, value) zoe_feed_counter_named (name, value, false)
#define zoe_counter_add_named(name, delta) zoe_feed_counter_named (name, delta, true)
#define zoe_frame() (___tracy_emit_frame_mark (ZOE_NULL_), zoe_frame ())
#define zoe_frame_in(set) zoe_frame_in (zoe_feed_frame (___tracy_emit_frame_mark, set))
#define zoe_frame_begin(set) zoe_frame_begin (zoe_feed_frame (___tracy_emit_frame_mark_start, set))
#define zoe_frame_end(set) zoe_frame_end (zoe_feed_frame (___tracy_emit_frame_mark_end, set))
#define zoe_set_thread_name(name) zoe_set_thread_name (zoe_feed_thread_name (name))
#define zoe_fiber_enter(fiber) zoe_fiber_enter (zoe_feed_switch_fiber (fiber))
#define zoe_fiber_leave() (zoe_feed_switch_fiber (ZOE_NULL_), zoe_fiber_leave ())
#define zoe_fiber_free(fiber) zoe_fiber_free (zoe_feed_free_fiber (fiber))
