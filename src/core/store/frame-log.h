/* Turns frame marks into frames, and knows which of them have all their zones. */
#pragma once

#include "store/capture.h"
#include "store/shared-array.h"

typedef struct {
  ZoeSharedArray frames;
  gsize settled;
  gsize count_at_progress;
  gboolean has_mark;
  guint64 mark_number;
  gint64 mark_time;
  guint64 backward_marks; /* ignored, for being before the mark before them */
} ZoeFrameLog;

#define ZOE_FRAME_LOG_INIT ((ZoeFrameLog){ .frames = ZOE_SHARED_ARRAY (ZoeFrame) })

/* `frame` is the one that the mark ends, but for its start and its number. */
void zoe_frame_log_add_mark (ZoeFrameLog *log, guint64 number, ZoeFrame frame);

/* The collector has been through every thread again, and has sent all that happened before `time`. */
void zoe_frame_log_add_progress (ZoeFrameLog *log, gint64 time);

/* Drops the settled frames that end by then, and returns how many. */
gsize zoe_frame_log_forget (ZoeFrameLog *log, gint64 before);
