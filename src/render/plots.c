#include "render/plots.h"

#include "render/format.h"
#include "store/plot.h"
#include "store/text.h"

#define AREA_OPACITY 90 /* of 256 */

/* What a counter's line covers in some columns, as lines of the picture. */
typedef struct {
  int left;
  int right;
  int highest;
  int lowest;
} Step;

typedef struct {
  const ZoeScene *scene;
  ZoeCanvas canvas;
  ZoeBox box;
  ZoeExtent range;
  ZoeColor line;
  ZoeColor area;
  Step pending; /* like neighbours are drawn as one */
} Plotter;

static char *
format_number (double value, gboolean exact)
{
  if (exact || (value == trunc (value) && fabs (value) < 1e9))
    return g_strdup_printf ("%.15g", value);
  return g_strdup_printf (fabs (value) >= 1000 && fabs (value) < 1e9 ? "%.0f" : "%.4g", value);
}

char *
zoe_format_counter (const ZoeCapture *capture, const ZoeTrack *track, const char *name, double value,
                    gboolean exact)
{
  const char *unit = zoe_capture_find_fact (capture, track->process, ZOE_FACT_UNIT, name);
  g_autofree char *number = format_number (value, exact);
  if (!unit)
    return g_steal_pointer (&number);

  gboolean can_scale = !exact && value >= 0 && value < 0x1p63;
  if (can_scale && (g_str_equal (unit, "bytes") || g_str_equal (unit, "B")))
    return g_format_size ((guint64) value);
  if (can_scale && g_str_equal (unit, "ns"))
    return g_strdup (zoe_format_duration ((guint64) value).text);

  g_autofree char *shown = zoe_printable (unit);
  return g_strconcat (number, " ", shown, NULL);
}

/* Halved first, since the difference of two doubles can overflow. */
static int
find_line (const Plotter *plotter, double value)
{
  double spread = plotter->range.most / 2 - plotter->range.least / 2;
  double share = spread > 0 ? (value / 2 - plotter->range.least / 2) / spread : 0.5;
  int lowest = plotter->box.bottom - 3 * plotter->scene->style->hairline;
  return lowest - (int) lround (share * (lowest - plotter->box.top));
}

static void
flush_step (const Plotter *plotter)
{
  const Step *step = &plotter->pending;
  int below = step->lowest + plotter->scene->style->hairline;

  zoe_canvas_fill (&plotter->canvas, (ZoeBox){ step->left, step->highest, step->right, below },
                   plotter->line);
  zoe_canvas_fill (&plotter->canvas, (ZoeBox){ step->left, below, step->right, plotter->box.bottom },
                   plotter->area);
}

static void
add_step (Plotter *plotter, int left, int right, const ZoeExtent *extent)
{
  if (left >= right || extent->least > extent->most)
    return;

  Step step = { left, right, find_line (plotter, extent->most), find_line (plotter, extent->least) };
  Step *pending = &plotter->pending;
  if (pending->right == left && pending->highest == step.highest && pending->lowest == step.lowest) {
    pending->right = right;
    return;
  }
  flush_step (plotter);
  *pending = step;
}

/* A bucket's first column joins the value before it to its samples, and the rest hold its last. */
static void
paint_steps (Plotter *plotter, const ZoePlot *plot)
{
  ZoeViewport view = zoe_scene_get_viewport (plotter->scene);
  double held = plot->before.last;
  int left = view.left;

  for (guint i = 0; i <= plot->n_buckets; i++) {
    if (i < plot->n_buckets && plot->buckets[i].count == 0)
      continue;

    ZoeExtent extent = ZOE_EXTENT_EMPTY;
    int x = i < plot->n_buckets ? zoe_viewport_bucket_column (&view, plot->first_bucket + i, plot->shift)
                                : plotter->box.right;
    zoe_extent_add (&extent, held);
    add_step (plotter, left, x, &extent);
    if (i == plot->n_buckets)
      break;

    zoe_extent_join (&extent, &plot->buckets[i]);
    left = x + plotter->scene->style->hairline;
    add_step (plotter, x, left, &extent);
    held = extent.last;
  }
  flush_step (plotter);
}

static void
paint_value (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeBand *band, guint row, int x,
             double value)
{
  const ZoeStyle *style = scene->style;
  g_autofree char *text = zoe_format_counter (scene->capture, band->track, band->name, value, FALSE);
  int top = zoe_scene_get_row_top (scene, band, row) + style->text_offset;
  int room = style->gutter_width - style->name_left - style->padding;

  /* The plot's line would run through it. */
  if (x >= style->gutter_width)
    zoe_canvas_fill (canvas,
                     (ZoeBox){ x - style->hairline, top,
                               x + MIN (zoe_typeface_measure (style->typeface, text), room) + style->hairline,
                               top + zoe_typeface_get_height (style->typeface) },
                     style->palette.background);
  zoe_typeface_draw (style->typeface, canvas, x, top, room, text, style->palette.dim_text);
}

void
zoe_plot_paint (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeBand *band)
{
  const ZoeStyle *style = scene->style;
  ZoeViewport view = zoe_scene_get_viewport (scene);
  ZoePlot plot = { .shift = zoe_viewport_bucket_shift (&view) };
  plot.first_bucket = view.span.start >> plot.shift;
  plot.n_buckets = (view.span.end >> plot.shift) - plot.first_bucket + 1;

  g_autofree ZoeExtent *buckets = plot.buckets = g_new (ZoeExtent, plot.n_buckets);
  zoe_track_plot_counter (band->track, band->index, &plot);

  ZoeBox box = { view.left, zoe_scene_get_row_top (scene, band, 0), scene->width,
                 zoe_scene_get_row_top (scene, band, band->n_rows) };
  ZoeColor color = zoe_palette_zone_color (&style->palette, band->name);
  Plotter plotter = { scene,
                      zoe_canvas_clip (canvas, box),
                      box,
                      ZOE_EXTENT_EMPTY,
                      zoe_color_mix (color, style->palette.text, 110),
                      zoe_color_mix (style->palette.background, color, AREA_OPACITY) };

  if (plot.before.count > 0)
    zoe_extent_add (&plotter.range, plot.before.last);
  for (guint i = 0; i < plot.n_buckets; i++)
    zoe_extent_join (&plotter.range, &buckets[i]);
  paint_steps (&plotter, &plot);

  if (band->n_rows == 1 || plotter.range.count == 0)
    return;
  paint_value (scene, canvas, band, 1, style->name_left, plotter.range.last);
  if (plotter.range.least < plotter.range.most) {
    paint_value (scene, canvas, band, 0, view.left + style->padding, plotter.range.most);
    paint_value (scene, canvas, band, 1, view.left + style->padding, plotter.range.least);
  }
}
