#include "render/painter.h"

#include "render/frame-bars.h"
#include "render/frames.h"
#include "render/rows.h"
#include "render/ruler.h"

#include <glib/gi18n-lib.h>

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

static void
paint_track (ZoePainter *painter, const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeTrackBand *band)
{
  const ZoeStyle *style = scene->style;
  int rows_top = zoe_scene_get_row_top (scene, band, 0);
  int rows_bottom = zoe_scene_get_row_top (scene, band, band->n_rows);
  int line = band->bottom - style->hairline;

  zoe_canvas_repeat (canvas, (ZoeBox){ 0, band->top, scene->width, rows_top }, painter->backdrop);
  for (guint row = MAX (style->tracks_top - rows_top, 0) / style->row_height; row < band->n_rows; row++) {
    int top = zoe_scene_get_row_top (scene, band, row);
    if (top >= scene->height)
      break;
    zoe_rows_paint (painter->rows, canvas, band->track, zoe_track_band_get_key (band, row), top);
  }
  zoe_canvas_repeat (canvas, (ZoeBox){ 0, rows_bottom, scene->width, line }, painter->backdrop);
  zoe_canvas_fill (canvas, (ZoeBox){ 0, line, scene->width, band->bottom }, style->palette.line);

  /* The name stays in sight for as long as any of its track does. */
  int name_top = CLAMP (style->tracks_top + style->padding, rows_top, rows_bottom - style->row_height);
  zoe_typeface_draw (style->typeface, canvas, 2 * style->padding, name_top + style->text_offset,
                     style->gutter_width - 3 * style->padding, band->track->name, style->palette.text);
}

static void
paint_tracks (ZoePainter *painter, const ZoeScene *scene, const ZoeCanvas *whole)
{
  const ZoeStyle *style = scene->style;
  ZoeBox rest = { 0, style->tracks_top, scene->width, scene->height };
  ZoeCanvas canvas = zoe_canvas_clip (whole, rest);
  find_gaps (painter, scene);
  make_backdrop (painter, scene);
  zoe_rows_begin (painter->rows, scene, painter->backdrop);

  for (ZoeTrackBand band = { 0 }; zoe_scene_next_track (scene, &band) && band.top < scene->height;) {
    if (band.bottom > style->tracks_top)
      paint_track (painter, scene, &canvas, &band);
    rest.top = band.bottom;
  }
  zoe_canvas_repeat (&canvas, rest, painter->backdrop);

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
zoe_painter_paint (ZoePainter *painter, const ZoeScene *scene, cairo_surface_t *surface)
{
  cairo_surface_flush (surface);
  ZoeCanvas canvas = zoe_canvas_for_surface (surface);
  zoe_frame_bars_paint (painter->bars, scene, &canvas);
  zoe_ruler_paint (scene, &canvas);
  paint_tracks (painter, scene, &canvas);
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
