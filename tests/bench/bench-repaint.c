#include "bench-repaint.h"

#include "bench-process.h"
#include "bench.h"

#include "render/painter.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define WIDTH 1920
#define HEIGHT 1080
#define WARM_UPS 50 /* these touch the surface's pages and lay out the names, which happens once */
#define RUNS 1000
#define CLOSEST_ZOOM 1000.0 /* nanoseconds across the screen */

static double
now_ms (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
compare_times (const void *a, const void *b)
{
  double left = *(const double *) a, right = *(const double *) b;
  return (left > right) - (left < right);
}

static double
percentile (double *times, int percent)
{
  qsort (times + WARM_UPS, RUNS, sizeof *times, compare_times);
  return times[WARM_UPS + RUNS * percent / 100];
}

/* Every power of ten of zoom is as likely as any other. */
static ZoeSpan
choose_span (GRand *random, ZoeSpan all)
{
  double whole = MAX ((double) (all.end - all.start), CLOSEST_ZOOM);
  double length = CLOSEST_ZOOM * pow (whole / CLOSEST_ZOOM, g_rand_double (random));
  gint64 start = all.start + (gint64) (g_rand_double (random) * (whole - length));
  return zoe_span_confine ((ZoeSpan){ start, start + (gint64) length }, all);
}

/* The usual font, enlarged if that is what it takes for the capture's rows to reach the bottom. */
static ZoeStyle *
make_style_to_fill_screen (const ZoeCapture *capture)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell 9");
  for (int dpi = 96;; dpi += 4) {
    g_autoptr (ZoeStyle) style = zoe_style_new (font, dpi, 1, 0);
    g_autoptr (ZoeLayout) layout = zoe_layout_new (capture, style, NULL);
    if (style->tracks_top + layout->height >= HEIGHT)
      return g_steal_pointer (&style);
  }
}

double
bench_repaint_p99_ms (ZoeCapture *capture)
{
  g_autoptr (ZoeStyle) style = make_style_to_fill_screen (capture);
  g_autoptr (ZoeLayout) layout = zoe_layout_new (capture, style, NULL);
  g_autoptr (ZoePainter) painter = zoe_painter_new (style);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);

  double times[WARM_UPS + RUNS];
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++) {
    ZoeScene scene = { style, capture, choose_span (random, capture->span), WIDTH, HEIGHT, .layout = layout };
    double start = now_ms ();
    zoe_painter_paint (painter, &scene, surface);
    times[i] = now_ms () - start;
  }

  cairo_surface_destroy (surface);
  return percentile (times, 99);
}

double
bench_plain_paint_ms (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  cairo_set_source_rgb (cr, 0.2, 0.4, 0.6);

  double times[WARM_UPS + RUNS];
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++) {
    double start = now_ms ();
    cairo_paint (cr);
    cairo_surface_flush (surface);
    times[i] = now_ms () - start;
  }

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return percentile (times, 50);
}

static double
repaint_ms (long zones)
{
  bench_record ("given", zones, bench_path ("large.zoe"));
  g_autoptr (ZoeCapture) capture = bench_open_whole (bench_path ("large.zoe"), zones);
  return bench_repaint_p99_ms (capture);
}

void
bench_repaint (void)
{
  double small = repaint_ms (1000000), large = repaint_ms (100000000);

  bench_print ("Repainting 100 million zones, p99", large, "ms", bench_plain_paint_ms (), "cairo_paint", 20);
  bench_print ("The same, against 1 million", large, "ms", small, "1 million", 2);
}
