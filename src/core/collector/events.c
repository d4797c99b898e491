#include "collector/events.h"

#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/switches.h"
#include "collector/thread.h"

#include <string.h>

static uint64_t marks, unrecorded_marks;

static void
put_record (ZoeTag tag, ZoeRecordKind kind, const char *name, int64_t ns, double value)
{
  ZoeRecord record = { .kind = (uint8_t) kind, .site = zoe_sites_intern (name), .time = ns };

  memcpy (&record.value, &value, sizeof value);
  zoe_thread_put (tag, &record, ZOE_RECORD_WORDS);
}

void
zoe_marker (const char *name)
{
  if (zoe_is_recording ())
    put_record (ZOE_TAG_RECORD, ZOE_RECORD_MARKER, name, 0, 0);
}

void
zoe_marker_at (const char *name, int64_t ns)
{
  if (zoe_is_recording ())
    put_record (ZOE_TAG_RECORD_AT, ZOE_RECORD_MARKER, name, ns, 0);
}

int64_t
zoe_marker_timed (const char *name)
{
  if (!zoe_is_recording ())
    return 0;

  int64_t ns = zoe_now ();
  put_record (ZOE_TAG_RECORD_AT, ZOE_RECORD_MARKER, name, ns, 0);
  return ns;
}

void
zoe_counter_set (const char *name, double value)
{
  if (zoe_is_recording ())
    put_record (ZOE_TAG_RECORD, ZOE_RECORD_COUNTER_SET, name, 0, value);
}

void
zoe_counter_add (const char *name, double delta)
{
  if (zoe_is_recording ())
    put_record (ZOE_TAG_RECORD, ZOE_RECORD_COUNTER_ADD, name, 0, delta);
}

static unsigned
how_much_off (ZoeSwitchHistory frame, ZoeSwitch device)
{
  return (frame.off & device) == 0 ? 0 : (frame.on & device) != 0 ? 1 : 2;
}

/* `given` may be NULL. */
static void
mark_frame (const int64_t *given)
{
  bool is_first = __atomic_fetch_add (&marks, 1, __ATOMIC_RELAXED) == zoe_events_count_unrecorded_marks ();

  if (!zoe_switches_are_on (ZOE_SWITCH_SINK)) {
    __atomic_fetch_add (&unrecorded_marks, 1, __ATOMIC_RELAXED);
    return;
  }

  ZoeSwitchHistory frame = zoe_switches_take_history ();
  uint64_t flags = how_much_off (frame, ZOE_SWITCH_CPU) << ZOE_CHUNK_CPU_OFF_SHIFT |
                   how_much_off (frame, ZOE_SWITCH_GPU) << ZOE_CHUNK_GPU_OFF_SHIFT;
  if (is_first)
    flags = 0; /* it ends no frame */

  if (given != NULL)
    zoe_thread_put (ZOE_TAG_FRAME_AT, (uint64_t[]){ flags, (uint64_t) *given }, 2);
  else
    zoe_thread_put (ZOE_TAG_FRAME, &flags, 1);
}

void
zoe_frame (void)
{
  mark_frame (NULL);
}

void
zoe_frame_at (int64_t ns)
{
  if (zoe_time_in_range (ns))
    mark_frame (&ns);
}

int64_t
zoe_get_frame_index (void)
{
  return (int64_t) __atomic_load_n (&marks, __ATOMIC_RELAXED) - 1;
}

uint64_t
zoe_events_count_unrecorded_marks (void)
{
  return __atomic_load_n (&unrecorded_marks, __ATOMIC_RELAXED);
}

void
zoe_events_leave_parent (void)
{
  unrecorded_marks = marks;
}
