#include "collector/events.h"

#include "collector/platform.h"
#include "collector/queue.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/switches.h"
#include "collector/thread.h"

#define KEPT_STARTS 128

static uint64_t marks, unrecorded_marks;
static ZOE_THREAD_LOCAL ZoeThreadUsage usage_at_mark; /* with no CPU time if that was not sampled */

/* When the latest frames began. */
static struct {
  uint64_t marks; /* the frame's index plus 1, written last */
  int64_t time;
} starts[KEPT_STARTS];

static unsigned
how_much_off (ZoeSwitchHistory frame, ZoeSwitch device)
{
  return (frame.off & device) == 0 ? 0 : (frame.on & device) != 0 ? 1 : 2;
}

static void
note_start (uint64_t index, int64_t time)
{
  __atomic_store_n (&starts[index % KEPT_STARTS].time, time, __ATOMIC_RELAXED);
  __atomic_store_n (&starts[index % KEPT_STARTS].marks, index + 1, __ATOMIC_RELEASE);
}

static bool
find_start (uint64_t index, int64_t *time)
{
  if (__atomic_load_n (&starts[index % KEPT_STARTS].marks, __ATOMIC_ACQUIRE) != index + 1)
    return false;
  *time = __atomic_load_n (&starts[index % KEPT_STARTS].time, __ATOMIC_RELAXED);
  return true;
}

int64_t
zoe_queue_frame_time (int64_t index)
{
  int64_t start, end = zoe_now ();

  if (index < 0 || !find_start ((uint64_t) index, &start))
    return 0;
  find_start ((uint64_t) index + 1, &end);
  return end > start ? start + (end - start) / 2 : start;
}

static void
sample_usage (ZoeFrameMark *mark)
{
  ZoeThreadUsage before = usage_at_mark;

  usage_at_mark = zoe_platform_thread_usage ();
  if (before.cpu_time == 0)
    return;
  mark->page_faults = (uint32_t) (usage_at_mark.page_faults - before.page_faults);
  mark->preemptions = (uint32_t) (usage_at_mark.preemptions - before.preemptions);
  mark->cpu_time = usage_at_mark.cpu_time - before.cpu_time;
}

static void
mark_frame (ZoeFrameWords frame)
{
  uint64_t index = __atomic_fetch_add (&marks, 1, __ATOMIC_RELAXED);
  bool is_first = index == zoe_events_count_unrecorded_marks ();

  if (!zoe_switches_are_on (ZOE_SWITCH_SINK)) {
    __atomic_fetch_add (&unrecorded_marks, 1, __ATOMIC_RELAXED);
    return;
  }

  ZoeSwitchHistory history = zoe_switches_take_history ();
  if (!is_first) /* which ends no frame */
    frame.flags = (uint16_t) (how_much_off (history, ZOE_SWITCH_CPU) << ZOE_CHUNK_CPU_OFF_SHIFT |
                              how_much_off (history, ZOE_SWITCH_GPU) << ZOE_CHUNK_GPU_OFF_SHIFT);
  if (frame.is_given)
    usage_at_mark.cpu_time = 0;
  else
    sample_usage (&frame.mark);
  zoe_thread_put (ZOE_TAG_FRAME, &frame, ZOE_WORDS_OF (frame));
  note_start (index, frame.is_given ? frame.mark.time : zoe_now ());
}

void
zoe_frame (void)
{
  mark_frame ((ZoeFrameWords){ 0 });
}

void
zoe_frame_at (int64_t ns)
{
  if (zoe_time_in_range (ns))
    mark_frame ((ZoeFrameWords){ { ns }, .is_given = true });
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
  usage_at_mark.cpu_time = 0;
}
