#include "render/painter.h"

#include "render/arrows.h"
#include "render/bands.h"
#include "render/frame-bars.h"
#include "render/frames.h"
#include "render/ruler.h"

#include <glib/gi18n-lib.h>

#define FRAMES_A_STEP 250000

struct _ZoePainter {
  ZoeFrameBars *bars;
  ZoeRows *rows;
  ZoeColor *backdrop; /* one line of what is behind the tracks */
  GArray *gaps;       /* of ZoeBox: those in view, merged where they touch on screen */
};

ZoePainter *
zoe_painter_new (const ZoeStyle *style)
{
  ZoePainter *painter = g_new0 (ZoePainter, 1);
  painter->bars = zoe_frame_bars_new ();
  painter->rows = zoe_rows_new (style);
  painter->gaps = g_array_new (FALSE, FALSE, sizeof (ZoeBox));
  return painter;
}

void
zoe_painter_free (ZoePainter *painter)
{
  zoe_frame_bars_free (painter->bars);
  zoe_rows_free (painter->rows);
  g_array_unref (painter->gaps);
  g_free (painter->backdrop);
  g_free (painter);
}

/* Asks once for each column, so that the number of gaps does not matter. */
static void
find_gaps (ZoePainter *painter, const ZoeScene *scene)
{
  g_array_set_size (painter->gaps, 0);
  if (!zoe_capture_touches_gap (scene->capture, scene->span.start, scene->span.end))
    return;

  ZoeViewport view = zoe_scene_get_viewport (scene);
  for (int x = view.left; x < scene->width; x++) {
    ZoeBox gap = { x, scene->style->tracks_top, x, scene->height };
    while (x < scene->width && zoe_capture_touches_gap (scene->capture, zoe_viewport_time (&view, x),
                                                        zoe_viewport_time (&view, x + 1)))
      gap.right = ++x;
    if (gap.right > gap.left)
      g_array_append_val (painter->gaps, gap);
  }
}

static void
make_backdrop (ZoePainter *painter, const ZoeScene *scene)
{
  const ZoeStyle *style = scene->style;
  ZoeViewport view = zoe_scene_get_viewport (scene);
  int width = view.left + view.width;
  painter->backdrop = g_renew (ZoeColor, painter->backdrop, width);

  ZoeCanvas line = { painter->backdrop, width, { 0, 0, width, 1 } };
  zoe_canvas_fill (&line, line.clip, style->palette.background);
  zoe_canvas_fill (&line, (ZoeBox){ 0, 0, view.left, 1 }, style->palette.line);
  zoe_canvas_fill (&line, (ZoeBox){ 0, 0, view.left - style->hairline, 1 }, style->palette.panel);
  zoe_ruler_mark_frames (scene, painter->backdrop);
  for (guint i = 0; i < painter->gaps->len; i++) {
    const ZoeBox *gap = &g_array_index (painter->gaps, ZoeBox, i);
    zoe_canvas_fill (&line, (ZoeBox){ gap->left, 0, gap->right, 1 },
                     zoe_color_mix (style->palette.background, style->palette.slow, 40));
  }
}

/* Those between two lines, which all scroll or all hold still. */
static void
paint_bands (ZoePainter *painter, const ZoeScene *scene, const ZoeCanvas *whole, int top, int bottom,
             GCancellable *cancellable)
{
  ZoeBox rest = { 0, top, scene->width, bottom };
  ZoeCanvas canvas = zoe_canvas_clip (whole, rest);
  const ZoeBand *band = zoe_scene_find_band (scene, top),
                *end = scene->layout->bands + scene->layout->n_bands;

  for (; band && band < end && rest.top < bottom; band++) {
    zoe_band_paint (scene, &canvas, painter->rows, band, cancellable);
    rest.top = zoe_scene_get_band_box (scene, band).bottom;
  }
  zoe_canvas_clear (&canvas, rest);
}

static void
paint_tracks (ZoePainter *painter, const ZoeScene *scene, const ZoeCanvas *whole, GCancellable *cancellable)
{
  const ZoeStyle *style = scene->style;
  ZoeCanvas canvas = zoe_canvas_clip (whole, (ZoeBox){ 0, style->tracks_top, scene->width, scene->height });
  int split = zoe_scene_get_scrolling_top (scene);

  find_gaps (painter, scene);
  make_backdrop (painter, scene);
  if (canvas.vector) {
    /* Or the paper shows in the seams between boxes. */
    zoe_canvas_fill (&canvas, canvas.clip, style->palette.background);
    zoe_canvas_repeat (&canvas, canvas.clip, painter->backdrop);
  }
  canvas.backdrop = painter->backdrop;

  zoe_rows_begin (painter->rows, scene);
  paint_bands (painter, scene, &canvas, style->tracks_top, split, cancellable);
  paint_bands (painter, scene, &canvas, split, scene->height, cancellable);
  if (split > style->tracks_top)
    zoe_canvas_fill (&canvas, (ZoeBox){ 0, split - style->hairline, scene->width, split },
                     style->palette.dim_text);
  zoe_arrows_paint (scene, &canvas);

  for (guint i = 0; i < painter->gaps->len; i++) {
    ZoeBox gap = g_array_index (painter->gaps, ZoeBox, i);
    zoe_canvas_hatch (&canvas, gap, 2 * style->hairline, style->palette.slow);
    if (gap.right - gap.left > 4 * style->row_height)
      zoe_typeface_draw (style->typeface, &canvas, gap.left + style->padding, gap.bottom - style->row_height,
                         gap.right - gap.left - 2 * style->padding, _ ("Zones were lost here"),
                         style->palette.text);
  }
}

void
zoe_painter_paint_canvas (ZoePainter *painter, const ZoeScene *scene, const ZoeCanvas *canvas,
                          GCancellable *cancellable)
{
  zoe_frame_bars_paint (painter->bars, scene, canvas);
  zoe_ruler_paint (scene, canvas);
  paint_tracks (painter, scene, canvas, cancellable);
}

gboolean
zoe_painter_prepare (ZoePainter *painter, const ZoeCapture *capture)
{
  return zoe_frame_bars_read (painter->bars, capture, FRAMES_A_STEP);
}

void
zoe_painter_paint (ZoePainter *painter, const ZoeScene *scene, cairo_surface_t *surface)
{
  cairo_surface_flush (surface);
  ZoeCanvas canvas = zoe_canvas_for_surface (surface);
  zoe_painter_paint_canvas (painter, scene, &canvas, NULL);
  cairo_surface_mark_dirty (surface);
}

gboolean
zoe_painter_pick_frame (const ZoePainter *painter, const ZoeScene *scene, int x, int y, gsize *frame)
{
  ZoeViewport view = zoe_scene_get_viewport (scene);
  if (y < scene->style->ruler_top)
    return zoe_frame_bars_pick (painter->bars, scene, x, frame);
  return y < scene->style->tracks_top && x >= view.left &&
         zoe_frame_at_time (scene->capture, zoe_viewport_time (&view, x), frame);
}
