#include "store/frame-log.h"

#include "store/spans.h"

void
zoe_frame_log_add_mark (ZoeFrameLog *log, guint64 number, ZoeFrame frame)
{
  gint64 time = frame.end;
  if (log->has_mark && time < log->mark_time) {
    log->backward_marks++;
    time = log->mark_time;
  } else if (log->has_mark && number == log->mark_number + 1) {
    frame.start = log->mark_time;
    frame.number = log->mark_number;
    zoe_shared_array_append (&log->frames, &frame);
  }
  log->has_mark = TRUE;
  log->mark_number = number;
  log->mark_time = time;
}

void
zoe_frame_log_add_progress (ZoeFrameLog *log, gint64 time)
{
  const ZoeFrame *frames = log->frames.items;

  /* A frame whose times the program gave may lie in the future. A whole pass after its mark is enough. */
  log->settled = MAX (log->settled, log->count_at_progress);
  while (log->settled < log->frames.count && frames[log->settled].end <= time)
    log->settled++;
  log->count_at_progress = log->frames.count;
}

gsize
zoe_frame_log_forget (ZoeFrameLog *log, gint64 before)
{
  gsize count = zoe_spans_find (log->frames.items, log->settled, sizeof (ZoeFrame), before);

  zoe_shared_array_drop_first (&log->frames, count);
  log->settled -= count;
  log->count_at_progress -= count;
  return count;
}
