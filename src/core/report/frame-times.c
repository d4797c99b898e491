#include "report/frame-times.h"

#include "report/frame-choice.h"
#include "report/notices.h"

static gboolean
fills (gint64 time, gint64 length)
{
  return time > 0 && time >= length - length / 10;
}

/* The GPU comes first, since a thread that waits for it inside a driver looks busy. */
ZoeBound
zoe_frame_get_bound (const ZoeCapture *capture, gsize frame)
{
  gint64 length = capture->frames[frame].end - capture->frames[frame].start;
  gint64 gpu = zoe_capture_get_gpu_time (capture, frame);

  if (gpu == ZOE_GPU_PENDING || gpu == ZOE_GPU_INCOMPLETE)
    return ZOE_BOUND_UNKNOWN;
  if (fills (gpu, length))
    return ZOE_BOUND_GPU;
  if (gpu != ZOE_GPU_ABSENT && capture->frames[frame].gpu_off != ZOE_OFF_NEVER)
    return ZOE_BOUND_UNKNOWN;
  return fills (zoe_capture_get_busy_time (capture, frame), length) ? ZOE_BOUND_CPU : ZOE_BOUND_NEITHER;
}

const char *
zoe_bound_get_name (ZoeBound bound)
{
  static const char *const names[ZOE_N_BOUNDS] = { "cpu", "gpu", "neither", "unknown" };
  return names[bound];
}

static ZoeTiming
time_frames (gint64 *times, gsize count, gint64 budget)
{
  ZoeTiming timing = { zoe_spread_of (times, count, 0) };
  gsize slowest = (count + 99) / 100;

  for (gsize i = 0; i < count; i++) {
    timing.over_budget += times[i] > budget;
    timing.slowest_percent += i >= count - slowest ? (double) times[i] : 0;
  }
  timing.slowest_percent /= (double) MAX (slowest, 1);
  return timing;
}

ZoeFrameTimes *
zoe_frame_times_new (ZoeCapture *capture, const ZoeScope *scope, gint64 budget)
{
  ZoeFrameTimes *times = g_new0 (ZoeFrameTimes, 1);
  g_autoptr (GPtrArray) notices = zoe_notices_new (capture);
  gsize count = zoe_frames_within (capture, zoe_scope_or_all (scope)->range, &times->first);
  g_autofree gint64 *whole = g_new (gint64, count), *busy = g_new (gint64, count),
                    *gpu = g_new (gint64, count);
  gsize n_busy = 0, n_gpu = 0, waited = 0;

  times->capture = zoe_capture_ref (capture);
  times->budget = budget;
  times->count = count;
  for (gsize i = 0; i < count; i++) {
    gsize index = times->first + i;
    const ZoeFrame *frame = &capture->frames[index];
    gint64 gpu_time = zoe_capture_get_gpu_time (capture, index),
           busy_time = zoe_capture_get_busy_time (capture, index);

    whole[i] = frame->end - frame->start;
    waited += busy_time < whole[i];
    if (frame->cpu_off == ZOE_OFF_NEVER && !zoe_capture_touches_gap (capture, frame->start, frame->end))
      busy[n_busy++] = busy_time;
    if (gpu_time >= 0 && frame->gpu_off == ZOE_OFF_NEVER)
      gpu[n_gpu++] = gpu_time;
    times->bound[zoe_frame_get_bound (capture, index)]++;
  }
  times->whole = time_frames (whole, count, budget);
  times->busy = time_frames (busy, n_busy, budget);
  times->gpu = time_frames (gpu, n_gpu, budget);

  zoe_notices_add_count (notices, "Frames left out of busy times because their waits were lost or off",
                         count - n_busy);
  zoe_notices_add_count (notices, "Frames left out of GPU times for being pending, incomplete or off",
                         capture->n_queues > 0 ? count - n_gpu : 0);
  if (count == 0)
    g_ptr_array_add (notices, g_strdup (capture->n_frames == 0 ? "The capture has no frames."
                                                               : "The range holds no whole frame."));
  else if (waited == 0)
    g_ptr_array_add (
        notices,
        g_strdup ("No zone is marked as a wait, so a frame that waits for the display looks CPU-bound."));
  times->notices = zoe_notices_finish (notices);
  return times;
}

void
zoe_frame_times_free (ZoeFrameTimes *times)
{
  g_strfreev (times->notices);
  zoe_capture_unref (times->capture);
  g_free (times);
}
