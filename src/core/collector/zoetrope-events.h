/* Part of <zoetrope.h>: messages, counters, frame sets, and what crosses from one thread to another. */
#include "zoetrope.h"

#ifndef ZOETROPE_EVENTS_H
#define ZOETROPE_EVENTS_H

typedef enum {
  ZOE_LOG_TRACE,
  ZOE_LOG_DEBUG,
  ZOE_LOG_INFO,
  ZOE_LOG_WARNING,
  ZOE_LOG_ERROR,
  ZOE_LOG_FATAL
} ZoeLogLevel;

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* A line of the program's log. The text is copied. */
ZOE_API void zoe_message (ZoeLogLevel level, const char *text);
ZOE_API void zoe_message_sized (ZoeLogLevel level, const char *text, size_t length);
ZOE_API void zoe_message_format (ZoeLogLevel level, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

/* Such as "bytes" or "%". It may be given at any time. */
ZOE_API void zoe_counter_set_unit (const char *name, const char *unit);

/* As zoe_frame(), for a set of frames beside the main one. */
ZOE_API void zoe_frame_in (const char *set);

/* For a set whose frames have gaps between them. */
ZOE_API void zoe_frame_begin (const char *set);
ZOE_API void zoe_frame_end (const char *set);

/* A span that may end on another thread. The id tells apart those of one name that are open together. */
ZOE_API void zoe_async_begin (const char *name, uint64_t id);
ZOE_API void zoe_async_end (const char *name, uint64_t id);

/* Each end draws an arrow from the flow's begin. A step does too, and later arrows then leave from there. */
ZOE_API void zoe_flow_begin (const char *name, uint64_t id);
ZOE_API void zoe_flow_step (uint64_t id);
ZOE_API void zoe_flow_end (uint64_t id);

/* These three skip the look-up of the name. */

ZOE_INLINE bool
zoe_events_record (void)
{
  return zoe_zones_record () || zoe_is_recording ();
}

ZOE_INLINE void
zoe_marker_named (ZoeName name)
{
  if (zoe_events_record ())
    zoe_put_words (ZOE_TAG_MARKER, true, name.tag, 0, 2);
}

ZOE_INLINE void
zoe_counter_set_named (ZoeName name, double value)
{
  if (zoe_events_record ())
    zoe_put_words (ZOE_TAG_COUNTER_SET, true, name.tag, zoe_bits_of (value), 3);
}

ZOE_INLINE void
zoe_counter_add_named (ZoeName name, double delta)
{
  if (zoe_events_record ())
    zoe_put_words (ZOE_TAG_COUNTER_ADD, true, name.tag, zoe_bits_of (delta), 3);
}

#ifdef __cplusplus
}
#endif

#else

#define zoe_message ZOE_IGNORE_2_
#define zoe_message_sized ZOE_IGNORE_3_
#define zoe_message_format(level, ...) ZOE_IGNORE_2_ (level, __builtin_printf (__VA_ARGS__))
#define zoe_counter_set_unit ZOE_IGNORE_2_
#define zoe_frame_in ZOE_IGNORE_
#define zoe_frame_begin ZOE_IGNORE_
#define zoe_frame_end ZOE_IGNORE_
#define zoe_async_begin ZOE_IGNORE_2_
#define zoe_async_end ZOE_IGNORE_2_
#define zoe_flow_begin ZOE_IGNORE_2_
#define zoe_flow_step ZOE_IGNORE_
#define zoe_flow_end ZOE_IGNORE_
#define zoe_marker_named ZOE_IGNORE_
#define zoe_counter_set_named ZOE_IGNORE_2_
#define zoe_counter_add_named ZOE_IGNORE_2_

#endif /* ZOE_DISABLE */
#endif /* ZOETROPE_EVENTS_H */
