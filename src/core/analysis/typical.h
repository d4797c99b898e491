/* Which frames can be judged, and which are typical of a frame's surroundings. */
#pragma once

#include "store/capture.h"

/* All its zones are there: it is settled, touches no gap, and had them switched on. */
gboolean zoe_frame_is_whole (const ZoeCapture *capture, gsize frame);

/* Of gsize: the middle half, by length, of the nearest whole frames. It may be empty. */
GArray *zoe_list_typical_frames (const ZoeCapture *capture, gsize frame);

static inline gint64
zoe_frame_length (const ZoeFrame *frame)
{
  return frame->end - frame->start;
}
