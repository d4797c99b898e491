#include "render/format.h"
#include "render/viewport.h"
#include "support.h"

#define YEAR ((gint64) 365 * 86400 * 1000000000) /* past what a double holds to the nanosecond */

static void
test_exact_far_from_zero (void)
{
  ZoeViewport view = { { YEAR + 1, YEAR + 101 }, 30, 1000 };
  for (int ns = 0; ns <= 100; ns++) {
    g_assert_cmpint (zoe_viewport_column (&view, YEAR + 1 + ns), ==, 30 + 10 * ns);
    g_assert_cmpint (zoe_viewport_time (&view, 30 + 10 * ns), ==, YEAR + 1 + ns);
  }
  g_assert_cmpint (zoe_viewport_column (&view, G_MININT64), ==, 30);
  g_assert_cmpint (zoe_viewport_column (&view, G_MAXINT64), ==, 1030);
}

static void
test_buckets_are_one_to_two_pixels (void)
{
  for (gint64 length = 1000; length < YEAR; length += length / 7) {
    ZoeViewport view = { { 0, length }, 0, 1000 };
    gint64 thousand_buckets = (gint64) 1000 << zoe_viewport_bucket_shift (&view);
    g_assert_cmpint (thousand_buckets, >=, length);
    g_assert_cmpint (thousand_buckets, <, 2 * length);
  }
  g_assert_cmpuint (zoe_viewport_bucket_shift (&(ZoeViewport){ { 0, 50 }, 0, 1000 }), ==, 0);
}

static void
test_zoom_keeps_its_anchor (void)
{
  ZoeSpan span = zoe_span_zoom ((ZoeSpan){ YEAR, YEAR + 8000 }, 0.5, 0.25);
  g_assert_true (zoe_span_equal (span, (ZoeSpan){ YEAR + 1000, YEAR + 5000 }));

  span = zoe_span_zoom (span, 1e-9, 0);
  g_assert_true (zoe_span_equal (span, (ZoeSpan){ YEAR + 1000, YEAR + 1000 + ZOE_SHORTEST_VIEW }));
}

static void
test_confine (void)
{
  ZoeSpan bounds = { 1000, 2000 }, widest = { G_MININT64, G_MAXINT64 };
  g_assert_true (
      zoe_span_equal (zoe_span_confine ((ZoeSpan){ 1900, 2300 }, bounds), (ZoeSpan){ 1600, 2000 }));
  g_assert_true (zoe_span_equal (zoe_span_confine ((ZoeSpan){ 0, 400 }, bounds), (ZoeSpan){ 1000, 1400 }));
  g_assert_true (zoe_span_equal (zoe_span_confine (widest, bounds), bounds));
  g_assert_true (
      zoe_span_equal (zoe_span_confine ((ZoeSpan){ 1500, 1500 }, bounds), (ZoeSpan){ 1475, 1525 }));
  g_assert_true (
      zoe_span_equal (zoe_span_confine (bounds, (ZoeSpan){ 0, 0 }), (ZoeSpan){ 0, ZOE_SHORTEST_VIEW }));

  ZoeViewport view = { zoe_span_confine (widest, widest), 0, 1000 };
  g_assert_cmpint (zoe_viewport_column (&view, 0), ==, 500);
}

static void
assert_figure (ZoeFigure figure, const char *expected)
{
  g_assert_cmpstr (figure.text, ==, expected);
}

static void
test_figures (void)
{
  assert_figure (zoe_format_duration (0), "0 ns");
  assert_figure (zoe_format_duration (999), "999 ns");
  assert_figure (zoe_format_duration (1234), "1.23 µs");
  assert_figure (zoe_format_duration (999999), "1.00 ms");
  assert_figure (zoe_format_duration (16666667), "16.7 ms");
  assert_figure (zoe_format_duration (7200000000000), "7200 s");
  assert_figure (zoe_format_seconds (3000000000), "3 s");
  assert_figure (zoe_format_seconds (12034500000), "12.0345 s");
  assert_figure (zoe_format_seconds (86400000000001), "86400.000000001 s");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/viewport/exact-far-from-zero", test_exact_far_from_zero);
  g_test_add_func ("/viewport/buckets-are-one-to-two-pixels", test_buckets_are_one_to_two_pixels);
  g_test_add_func ("/viewport/zoom-keeps-its-anchor", test_zoom_keeps_its_anchor);
  g_test_add_func ("/viewport/confine", test_confine);
  g_test_add_func ("/viewport/figures", test_figures);
  return g_test_run ();
}
