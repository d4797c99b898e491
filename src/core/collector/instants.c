/* Markers, messages, counters, and the other calls that make one event. */
#include "collector/control/facts.h"
#include "collector/details.h"
#include "collector/fence.h"
#include "collector/own-work.h"
#include "collector/sites.h"
#include "collector/switches.h"
#include "collector/thread.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define SHORT_MESSAGE 512 /* a fiber's stack may be small */

static ZoeName
find_name (const char *name)
{
  return (ZoeName){ zoe_sites_intern (name) << 1 };
}

void
zoe_marker (const char *name)
{
  if (zoe_events_record ())
    zoe_marker_named (find_name (name));
}

static void
put_marker_at (const char *name, int64_t ns)
{
  ZoeRecord record = { .kind = ZOE_RECORD_MARKER, .site = zoe_sites_intern (name), .time = ns };
  zoe_thread_put (ZOE_TAG_RECORD_AT, &record, ZOE_WORDS_OF (record));
}

void
zoe_marker_at (const char *name, int64_t ns)
{
  if (zoe_events_record ())
    put_marker_at (name, ns);
}

int64_t
zoe_marker_timed (const char *name)
{
  if (!zoe_events_record ())
    return 0;

  int64_t ns = zoe_now ();
  put_marker_at (name, ns);
  return ns;
}

void
zoe_counter_set (const char *name, double value)
{
  if (zoe_events_record ())
    zoe_counter_set_named (find_name (name), value);
}

void
zoe_counter_add (const char *name, double delta)
{
  if (zoe_events_record ())
    zoe_counter_add_named (find_name (name), delta);
}

void
zoe_counter_set_unit (const char *name, const char *unit)
{
  zoe_facts_set (ZOE_FACT_UNIT, zoe_text (name).bytes, unit);
}

void
zoe_message_sized (ZoeLogLevel level, const char *text, size_t length)
{
  static const char *const names[] = { "Trace", "Debug", "Info", "Warning", "Error", "Fatal" };

  if (!zoe_events_record ())
    return;

  int known = (int) level < ZOE_LOG_TRACE   ? ZOE_LOG_TRACE
              : (int) level > ZOE_LOG_FATAL ? ZOE_LOG_FATAL
                                            : (int) level;
  ZoeRecord record = { .kind = ZOE_RECORD_MESSAGE, .site = zoe_sites_intern (names[known]), .value = known };
  zoe_details_put_one (zoe_thread_take_slot (), 0,
                       zoe_details_make_text (ZOE_DETAIL_MESSAGE, 0, text, length));
  zoe_thread_put (ZOE_TAG_RECORD, &record, ZOE_WORDS_OF (record));
}

void
zoe_message (ZoeLogLevel level, const char *text)
{
  zoe_message_sized (level, text, SIZE_MAX);
}

void
zoe_message_format (ZoeLogLevel level, const char *format, ...)
{
  if (!zoe_events_record ())
    return;

  ZOE_OWN_WORK ();
  char start[SHORT_MESSAGE], *whole = NULL;
  int saved_errno = errno;
  va_list arguments, again;

  va_start (arguments, format);
  va_copy (again, arguments);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it is started just above */
  int length = vsnprintf (start, sizeof start, format, arguments);
  if (length >= SHORT_MESSAGE && vasprintf (&whole, format, again) < 0)
    whole = NULL;
  va_end (again);
  va_end (arguments);

  zoe_message (level, whole != NULL ? whole : length >= 0 ? start : format);
  free (whole);
  errno = saved_errno;
}

/* The fence keeps its time after the load that saw its cause. */
static void
put_crossing (ZoeCrossingKind kind, uint32_t site, uint64_t id)
{
  zoe_fence ();
  zoe_put_words (ZOE_TAG_CROSSING, true, (uint64_t) kind << 32 | site, id, 3);
}

static void
put_frame (ZoeCrossingKind kind, const char *set)
{
  if (zoe_switches_are_on (ZOE_SWITCH_SINK))
    put_crossing (kind, zoe_sites_intern (set), 0);
}

void
zoe_frame_in (const char *set)
{
  put_frame (ZOE_CROSSING_FRAME, set);
}

void
zoe_frame_begin (const char *set)
{
  put_frame (ZOE_CROSSING_FRAME_BEGIN, set);
}

void
zoe_frame_end (const char *set)
{
  put_frame (ZOE_CROSSING_FRAME_END, set);
}

void
zoe_async_begin (const char *name, uint64_t id)
{
  if (zoe_events_record ())
    put_crossing (ZOE_CROSSING_ASYNC_BEGIN, zoe_sites_intern (name), id);
}

/* Like a zone, a span that began while recording was on is recorded to its end. */
void
zoe_async_end (const char *name, uint64_t id)
{
  if (zoe_switches_are_on (ZOE_SWITCH_SINK))
    put_crossing (zoe_events_record () ? ZOE_CROSSING_ASYNC_END : ZOE_CROSSING_ASYNC_END_WHILE_OFF,
                  zoe_sites_intern (name), id);
}

void
zoe_flow_begin (const char *name, uint64_t id)
{
  if (zoe_events_record ())
    put_crossing (ZOE_CROSSING_FLOW_BEGIN, zoe_sites_intern (name), id);
}

void
zoe_flow_step (uint64_t id)
{
  if (zoe_events_record ())
    put_crossing (ZOE_CROSSING_FLOW_STEP, 0, id);
}

void
zoe_flow_end (uint64_t id)
{
  if (zoe_events_record ())
    put_crossing (ZOE_CROSSING_FLOW_END, 0, id);
}
