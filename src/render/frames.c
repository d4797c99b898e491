#include "render/frames.h"

#include "render/format.h"

ZoeFrameRange
zoe_frames_in_span (const ZoeCapture *capture, ZoeSpan span)
{
  ZoeFrameRange range = { zoe_capture_find_frame (capture, span.start),
                          zoe_capture_find_frame (capture, span.end) };
  if (range.end < capture->n_frames && capture->frames[range.end].start < span.end)
    range.end++;
  return range;
}

gboolean
zoe_frame_at_time (const ZoeCapture *capture, gint64 time, gsize *frame)
{
  *frame = zoe_capture_find_frame (capture, time);
  return *frame < capture->n_frames && capture->frames[*frame].start <= time;
}

guint64
zoe_frame_measure (const ZoeCapture *capture, gsize frame)
{
  return zoe_time_between (capture->frames[frame].start, capture->frames[frame].end);
}

gboolean
zoe_frame_is_slow (const ZoeCapture *capture, gsize frame, gint64 budget)
{
  gint64 gpu = zoe_capture_get_gpu_time (capture, frame);
  return zoe_frame_time_is_slow (MAX (zoe_frame_measure (capture, frame), (guint64) MAX (gpu, 0)), budget);
}
