#include "store/gpu-log.h"

#include "store/shared-array.h"
#include "store/spans.h"

#define MOST_WAITING (1U << 22) /* past this, as in a program with no frames, waiting work counts as lost */

typedef struct {
  ZoeSpan life;
  gint64 settled;
} Queue;

typedef struct {
  gint64 issued;
  ZoeSpan ran;
} Work;

struct _ZoeGpuLog {
  GArray *queues;
  GArray *waiting; /* of Work */
  GArray *losses;  /* of ZoeSpan, both ends included */
  ZoeSharedArray times;
  gint64 worst_alignment;
  gboolean is_estimated;
};

ZoeGpuLog *
zoe_gpu_log_new (void)
{
  ZoeGpuLog *log = g_new0 (ZoeGpuLog, 1);

  log->queues = g_array_new (FALSE, FALSE, sizeof (Queue));
  log->waiting = g_array_new (FALSE, FALSE, sizeof (Work));
  log->losses = g_array_new (FALSE, FALSE, sizeof (ZoeSpan));
  log->times = ZOE_SHARED_ARRAY (gint64);
  return log;
}

void
zoe_gpu_log_free (ZoeGpuLog *log)
{
  g_array_unref (log->queues);
  g_array_unref (log->waiting);
  g_array_unref (log->losses);
  zoe_shared_array_clear (&log->times);
  g_free (log);
}

static Queue *
queue_at (const ZoeGpuLog *log, guint index)
{
  return &g_array_index (log->queues, Queue, index);
}

guint
zoe_gpu_log_add_queue (ZoeGpuLog *log)
{
  Queue queue = { { G_MININT64, G_MAXINT64 }, G_MININT64 };

  g_array_append_val (log->queues, queue);
  return log->queues->len - 1;
}

void
zoe_gpu_log_open_queue (ZoeGpuLog *log, guint queue, gint64 time)
{
  queue_at (log, queue)->life.start = queue_at (log, queue)->settled = time;
}

void
zoe_gpu_log_close_queue (ZoeGpuLog *log, guint queue, gint64 time)
{
  queue_at (log, queue)->life.end = time;
  queue_at (log, queue)->settled = G_MAXINT64;
}

void
zoe_gpu_log_settle_queue (ZoeGpuLog *log, guint queue, gint64 time, gint64 alignment)
{
  queue_at (log, queue)->settled = time;
  log->worst_alignment = MAX (log->worst_alignment, alignment);
  log->is_estimated |= alignment < 0;
}

void
zoe_gpu_log_add_loss (ZoeGpuLog *log, ZoeSpan issued)
{
  g_array_append_val (log->losses, issued);
}

void
zoe_gpu_log_add_work (ZoeGpuLog *log, gint64 issued, ZoeSpan ran)
{
  Work work = { issued, ran };

  if (log->waiting->len == MOST_WAITING) {
    ZoeSpan lost = ZOE_SPAN_EMPTY;
    for (guint i = 0; i < log->waiting->len; i++)
      zoe_span_cover (&lost, g_array_index (log->waiting, Work, i).issued,
                      g_array_index (log->waiting, Work, i).issued);
    zoe_gpu_log_add_loss (log, lost);
    g_array_set_size (log->waiting, 0);
  }
  g_array_append_val (log->waiting, work);
}

static gint64
settled_until (const ZoeGpuLog *log)
{
  gint64 time = G_MAXINT64;
  for (guint i = 0; i < log->queues->len; i++)
    time = MIN (time, queue_at (log, i)->settled);
  return time;
}

void
zoe_gpu_log_add_gap (ZoeGpuLog *log, gint64 time)
{
  if (settled_until (log) <= time)
    zoe_gpu_log_add_loss (log, (ZoeSpan){ MAX (settled_until (log), G_MININT64 / 2 + 1), time });
}

static gboolean
had_queue (const ZoeGpuLog *log, const ZoeFrame *frame)
{
  for (guint i = 0; i < log->queues->len; i++)
    if (queue_at (log, i)->life.start < frame->end && queue_at (log, i)->life.end >= frame->start)
      return TRUE;
  return FALSE;
}

void
zoe_gpu_log_time_frames (ZoeGpuLog *log, const ZoeFrame *frames, gsize count)
{
  gint64 settled = settled_until (log);
  if (log->times.count >= count || frames[log->times.count].end > settled)
    return;

  g_autoptr (GArray) ran = g_array_new (FALSE, FALSE, sizeof (ZoeSpan));
  const Work *work = (const Work *) log->waiting->data;
  const ZoeSpan *losses = (const ZoeSpan *) log->losses->data;
  guint next_work = 0, next_loss = 0;

  g_array_sort (log->waiting, zoe_compare_starts);
  zoe_spans_unite (log->losses);
  for (const ZoeFrame *frame = frames + log->times.count; frame < frames + count && frame->end <= settled;
       frame++) {
    g_array_set_size (ran, 0);
    for (; next_work < log->waiting->len && work[next_work].issued < frame->end; next_work++)
      if (work[next_work].issued >= frame->start)
        g_array_append_val (ran, work[next_work].ran);
    while (next_loss < log->losses->len && losses[next_loss].end < frame->start)
      next_loss++;

    gint64 time = zoe_spans_unite (ran);
    if (next_loss < log->losses->len && losses[next_loss].start < frame->end)
      time = ZOE_GPU_INCOMPLETE;
    else if (!had_queue (log, frame))
      time = ZOE_GPU_ABSENT;
    zoe_shared_array_append (&log->times, &time);
  }
  g_array_remove_range (log->waiting, 0, next_work);
  g_array_remove_range (log->losses, 0, next_loss);
}

void
zoe_gpu_log_forget (ZoeGpuLog *log, gsize count)
{
  zoe_shared_array_drop_first (&log->times, MIN (count, log->times.count));
}

void
zoe_gpu_log_share (const ZoeGpuLog *log, ZoeCapture *capture)
{
  capture->gpu_times = zoe_shared_array_share (&log->times, &capture->n_gpu_times, capture->owners);
  capture->gpu_alignment = log->is_estimated ? -1 : log->worst_alignment;
}
