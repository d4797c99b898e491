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
zoe_frame_length (const ZoeCapture *capture, gsize frame)
{
  return zoe_time_between (capture->frames[frame].start, capture->frames[frame].end);
}
