/* Maps time to pixels. Times stay 64-bit integers until the origin has been subtracted, so the mapping is
 * exact at any zoom, however far into a capture. */
#pragma once

#include "store/zone.h"

#define ZOE_SHORTEST_VIEW 50 /* nanoseconds */

#define ZOE_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct {
  ZoeSpan span; /* as zoe_span_confine() leaves it */
  int left;     /* the column at which the span starts */
  int width;
} ZoeViewport;

/* A time further than one view's length outside the view counts as being just that far. */
static inline double
zoe_viewport_x (const ZoeViewport *view, gint64 time)
{
  gint64 length = view->span.end - view->span.start;
  gint64 offset = CLAMP (time, view->span.start - length, view->span.end + length) - view->span.start;
  return view->left + (double) offset * ((double) view->width / (double) length);
}

/* The nearest boundary between columns, kept inside the viewport. */
static inline int
zoe_viewport_column (const ZoeViewport *view, gint64 time)
{
  double x = zoe_viewport_x (view, CLAMP (time, view->span.start, view->span.end));
  return (int) (x + 0.5); // NOLINT(bugprone-incorrect-roundings): never negative, and lround() is a call
}

/* What happens at the very end of the view goes in the last column. */
static inline int
zoe_viewport_bucket_column (const ZoeViewport *view, gint64 bucket, guint shift)
{
  int column = zoe_viewport_column (view, bucket * ((gint64) 1 << shift));
  return MIN (column, view->left + view->width - 1);
}

gint64 zoe_viewport_time (const ZoeViewport *view, double x);

/* The power of two that makes a bucket 1 to 2 pixels wide, or 0 where one nanosecond is wider than that. */
guint zoe_viewport_bucket_shift (const ZoeViewport *view);

/* Multiplies the length by `factor`, keeping still the time that lies `anchor` (0 to 1) along the span. */
ZoeSpan zoe_span_zoom (ZoeSpan span, double factor, double anchor);

/* Moves the span by a share of its length. */
ZoeSpan zoe_span_pan (ZoeSpan span, double share);

/* The nearest span that can be shown: inside `bounds`, and at least ZOE_SHORTEST_VIEW long. */
ZoeSpan zoe_span_confine (ZoeSpan span, ZoeSpan bounds);

static inline gboolean
zoe_span_equal (ZoeSpan a, ZoeSpan b)
{
  return a.start == b.start && a.end == b.end;
}
