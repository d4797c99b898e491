#include "store/wait-log.h"

#include "store/shared-array.h"
#include "store/spans.h"

#define MOST_WAITING (1U << 22) /* past this, as in a program with no frames, all are forgotten */

struct _ZoeWaitLog {
  GHashTable *threads; /* of arrays of ZoeSpan, by key */
  guint waiting;
  ZoeSharedArray times;
};

ZoeWaitLog *
zoe_wait_log_new (void)
{
  ZoeWaitLog *log = g_new (ZoeWaitLog, 1);

  *log = (ZoeWaitLog){ g_hash_table_new_full (zoe_track_key_hash, g_int64_equal, g_free,
                                              (GDestroyNotify) g_array_unref),
                       0, ZOE_SHARED_ARRAY (gint64) };
  return log;
}

void
zoe_wait_log_free (ZoeWaitLog *log)
{
  g_hash_table_unref (log->threads);
  zoe_shared_array_clear (&log->times);
  g_free (log);
}

void
zoe_wait_log_add (ZoeWaitLog *log, guint64 thread, ZoeSpan wait)
{
  if (++log->waiting > MOST_WAITING) {
    g_hash_table_remove_all (log->threads);
    log->waiting = 1;
  }

  GArray *waits = g_hash_table_lookup (log->threads, &thread);
  if (waits == NULL) {
    waits = g_array_new (FALSE, FALSE, sizeof (ZoeSpan));
    g_hash_table_insert (log->threads, g_memdup2 (&thread, sizeof thread), waits);
  }
  g_array_append_val (waits, wait);
}

static guint
first_to_end_after (const GArray *waits, gint64 time)
{
  return (guint) zoe_spans_find (waits->data, waits->len, sizeof (ZoeSpan), time);
}

static gint64
time_waited (const GArray *waits, const ZoeFrame *frame)
{
  gint64 time = 0;

  for (guint i = first_to_end_after (waits, frame->start); i < waits->len; i++) {
    ZoeSpan wait = g_array_index (waits, ZoeSpan, i);
    if (wait.start >= frame->end)
      break;
    time += MIN (wait.end, frame->end) - MAX (wait.start, frame->start);
  }
  return time;
}

void
zoe_wait_log_time_frames (ZoeWaitLog *log, const ZoeFrame *frames, gsize count)
{
  GHashTableIter iter;
  gpointer value;

  if (log->times.count >= count)
    return;

  for (g_hash_table_iter_init (&iter, log->threads); g_hash_table_iter_next (&iter, NULL, &value);)
    zoe_spans_unite (value);
  for (const ZoeFrame *frame = frames + log->times.count; frame < frames + count; frame++) {
    const GArray *waits = g_hash_table_lookup (log->threads, &frame->thread);
    zoe_shared_array_append (&log->times, &(gint64){ waits != NULL ? time_waited (waits, frame) : 0 });
  }

  log->waiting = 0;
  for (g_hash_table_iter_init (&iter, log->threads); g_hash_table_iter_next (&iter, NULL, &value);) {
    GArray *waits = g_array_remove_range (value, 0, first_to_end_after (value, frames[count - 1].end));

    log->waiting += waits->len;
    if (waits->len == 0)
      g_hash_table_iter_remove (&iter);
  }
}

void
zoe_wait_log_forget (ZoeWaitLog *log, gsize count)
{
  zoe_shared_array_drop_first (&log->times, MIN (count, log->times.count));
}

void
zoe_wait_log_share (const ZoeWaitLog *log, ZoeCapture *capture)
{
  capture->wait_times = zoe_shared_array_share (&log->times, &capture->n_wait_times, capture->owners);
}
