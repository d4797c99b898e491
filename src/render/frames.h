/* What the frame bars, the ruler and the tracks all need to know about frames. */
#pragma once

#include "report/frame-times.h"
#include "store/capture.h"

static inline gint64
zoe_budget_or_default (gint64 budget)
{
  return budget > 0 ? budget : ZOE_DEFAULT_BUDGET;
}

/* `end` is excluded. */
typedef struct {
  gsize first;
  gsize end;
} ZoeFrameRange;

/* A program that waits for the display jitters around its budget, and those frames are not slow. */
static inline gboolean
zoe_frame_time_is_slow (guint64 ns, gint64 budget)
{
  return ns > (guint64) zoe_budget_or_default (budget) / 10 * 11;
}

/* On the CPU or on the GPU. */
gboolean zoe_frame_is_slow (const ZoeCapture *capture, gsize frame, gint64 budget);

/* The frames that overlap the span. */
ZoeFrameRange zoe_frames_in_span (const ZoeCapture *capture, ZoeSpan span);

gboolean zoe_frame_at_time (const ZoeCapture *capture, gint64 time, gsize *frame);
guint64 zoe_frame_measure (const ZoeCapture *capture, gsize frame);
