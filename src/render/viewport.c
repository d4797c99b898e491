#include "render/viewport.h"

#include <math.h>

/* A program may report any time at all. Views stay within 36 years of zero, where sums cannot overflow. */
#define FURTHEST ((gint64) 1 << 60)

static gint64
scale_length (ZoeSpan span, double factor)
{
  double length = (double) (span.end - span.start) * factor;
  return llround (CLAMP (length, -2.0 * FURTHEST, 2.0 * FURTHEST));
}

static ZoeSpan
bring_near (ZoeSpan span)
{
  return (ZoeSpan){ CLAMP (span.start, -FURTHEST, FURTHEST), CLAMP (span.end, -FURTHEST, FURTHEST) };
}

gint64
zoe_viewport_time (const ZoeViewport *view, double x)
{
  return view->span.start + scale_length (view->span, (x - view->left) / view->width);
}

guint
zoe_viewport_bucket_shift (const ZoeViewport *view)
{
  guint64 most_per_pixel = (guint64) (view->span.end - view->span.start - 1) / (guint64) view->width;
  return most_per_pixel ? g_bit_storage (most_per_pixel) : 0;
}

ZoeSpan
zoe_span_zoom (ZoeSpan span, double factor, double anchor)
{
  ZoeSpan zoomed = { 0, MAX (scale_length (span, factor), ZOE_SHORTEST_VIEW) };
  gint64 start = span.start + scale_length (span, anchor) - scale_length (zoomed, anchor);
  return (ZoeSpan){ start, start + zoomed.end };
}

ZoeSpan
zoe_span_pan (ZoeSpan span, double share)
{
  gint64 step = scale_length (span, share);
  return (ZoeSpan){ span.start + step, span.end + step };
}

ZoeSpan
zoe_span_confine (ZoeSpan span, ZoeSpan bounds)
{
  span = bring_near (span);
  bounds = bring_near (bounds);

  gint64 wanted = span.end - span.start;
  gint64 length = MAX (MIN (wanted, bounds.end - bounds.start), ZOE_SHORTEST_VIEW);
  gint64 start = span.start + (wanted - length) / 2;
  start = MAX (MIN (start, bounds.end - length), bounds.start);
  return (ZoeSpan){ start, start + length };
}
