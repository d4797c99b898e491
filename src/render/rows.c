#include "render/rows.h"

#include "render/swatches.h"
#include "store/sample.h"

#include <string.h>

/* Of 256. A bucket is this strong however little of it was busy, so a lone short zone is still seen. */
#define LEAST_OPACITY 150
#define EDGE_OPACITY 70

/* A zone wide enough to have more drawn on it than its colour. */
typedef struct {
  int left;
  int right;
  guint32 site;
  gboolean is_unfinished;
} Box;

struct _ZoeRows {
  const ZoeStyle *style;
  ZoeSwatches *swatches;

  /* The same for every row of a repaint. */
  const ZoeCapture *capture;
  ZoeViewport view;
  const ZoeColor *colors;
  const ZoeColor *backdrop;
  int *edges; /* the first column of each bucket, and then the end of the last */

  ZoeRowSample sample;
  ZoeColor *strip;
  GArray *boxes;
};

ZoeRows *
zoe_rows_new (const ZoeStyle *style)
{
  ZoeRows *rows = g_new0 (ZoeRows, 1);
  rows->style = style;
  rows->swatches = zoe_swatches_new (style);
  rows->sample.wide = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  rows->boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  return rows;
}

void
zoe_rows_free (ZoeRows *rows)
{
  zoe_swatches_free (rows->swatches);
  g_array_unref (rows->sample.wide);
  g_array_unref (rows->boxes);
  g_free (rows->sample.buckets);
  g_free (rows->edges);
  g_free (rows->strip);
  g_free (rows);
}

void
zoe_rows_begin (ZoeRows *rows, const ZoeScene *scene, const ZoeColor *backdrop)
{
  rows->capture = scene->capture;
  rows->view = zoe_scene_get_viewport (scene);
  rows->colors = zoe_swatches_get_colors (rows->swatches, scene->capture);
  rows->backdrop = backdrop;
  rows->strip = g_renew (ZoeColor, rows->strip, rows->view.left + rows->view.width);

  ZoeRowSample *sample = &rows->sample;
  sample->shift = zoe_viewport_bucket_shift (&rows->view);
  sample->first_bucket = scene->span.start >> sample->shift;
  sample->n_buckets = (scene->span.end >> sample->shift) - sample->first_bucket + 1;
  sample->buckets = g_renew (ZoeBucket, sample->buckets, sample->n_buckets);

  /* What happens at the very end of the view goes in the last column. */
  int last = rows->view.left + rows->view.width - 1;
  rows->edges = g_renew (int, rows->edges, sample->n_buckets + 1);
  for (guint i = 0; i < sample->n_buckets; i++) {
    gint64 start = (sample->first_bucket + i) * ((gint64) 1 << sample->shift);
    int column = zoe_viewport_column (&rows->view, start);
    rows->edges[i] = MIN (column, last);
  }
  rows->edges[sample->n_buckets] = last + 1;
}

static void
reduce_buckets (ZoeRows *rows)
{
  const ZoeBucket *buckets = rows->sample.buckets;
  const ZoeColor *colors = rows->colors, background = rows->style->palette.background;
  const int *edges = rows->edges;
  ZoeColor *strip = rows->strip;

  for (guint i = 0, n = rows->sample.n_buckets; i < n; i++) {
    if (buckets[i].longest < 0)
      continue;
    guint opacity =
        LEAST_OPACITY + MIN (buckets[i].busy, ZOE_BUCKET_FULL) * (256 - LEAST_OPACITY) / ZOE_BUCKET_FULL;
    ZoeColor color = zoe_color_mix (background, colors[buckets[i].site], opacity);
    strip[edges[i]] = color;
    strip[edges[i] + (edges[i + 1] - edges[i] > 1)] = color;
  }
}

/* Four at a time, which compilers turn into vector stores even when they will not vectorise a loop. */
static void
fill_run (ZoeColor *strip, int left, int right, ZoeColor color)
{
  const ZoeColor four[] = { color, color, color, color };
  for (; left + 4 <= right; left += 4)
    memcpy (strip + left, four, sizeof four);
  for (; left < right; left++)
    strip[left] = color;
}

static void
reduce_wide_zones (ZoeRows *rows)
{
  const ZoeStyle *style = rows->style;
  const ZoeViewport view = rows->view;
  g_array_set_size (rows->boxes, 0);

  for (guint i = 0; i < rows->sample.wide->len; i++) {
    const ZoeZone *zone = &g_array_index (rows->sample.wide, ZoeZone, i);
    if (zone->end <= view.span.start || zone->start >= view.span.end)
      continue;

    int left = zoe_viewport_column (&view, zone->start), right = zoe_viewport_column (&view, zone->end);
    left = MIN (left, view.left + view.width - 1);
    right = MAX (right, left + 1);
    ZoeColor color = rows->colors[zone->site];
    fill_run (rows->strip, left, right, color);

    /* A pale edge parts it from a neighbour of the same name. */
    if (right - left >= style->padding && zone->end < view.span.end)
      fill_run (rows->strip, right - style->hairline, right,
                zoe_color_mix (style->palette.background, color, EDGE_OPACITY));

    Box box = { left, right, zone->site, (zone->flags & ZOE_ZONE_UNFINISHED) != 0 };
    if (box.is_unfinished || right - left > style->row_height)
      g_array_append_val (rows->boxes, box);
  }
}

static void
decorate_boxes (ZoeRows *rows, const ZoeCanvas *canvas, int top, int bottom)
{
  const ZoeStyle *style = rows->style;
  for (guint i = 0; i < rows->boxes->len; i++) {
    const Box *box = &g_array_index (rows->boxes, Box, i);
    if (box->is_unfinished)
      zoe_canvas_hatch (canvas, (ZoeBox){ box->left, top, box->right, bottom }, 2 * style->hairline,
                        style->palette.zone_text);
    zoe_swatches_draw_label (rows->swatches, canvas, &rows->capture->sites[box->site],
                             box->left + style->padding, top + style->text_offset,
                             box->right - box->left - 2 * style->padding);
  }
}

/* From right to left, so that each marker knows how much room its name has. */
static void
paint_markers (ZoeRows *rows, const ZoeCanvas *whole, int top, int bottom)
{
  const ZoeStyle *style = rows->style;
  int size = 2 * style->padding, end = rows->view.left + rows->view.width, next = end + size;
  ZoeCanvas canvas = zoe_canvas_clip (whole, (ZoeBox){ rows->view.left, top, end, bottom });

  for (guint i = rows->sample.n_buckets; i-- > 0;) {
    if (rows->sample.buckets[i].longest < 0)
      continue;

    int x = rows->edges[i], room = next - x - 2 * size;
    zoe_canvas_fill (&canvas, (ZoeBox){ x, top, x + style->hairline, bottom }, style->palette.marker);
    if (next - x > style->hairline)
      zoe_canvas_pointer (&canvas, x, top, size, style->palette.marker);
    if (room > style->row_height)
      zoe_typeface_draw (style->typeface, &canvas, x + size, top + style->text_offset, room,
                         rows->capture->sites[rows->sample.buckets[i].site].name, style->palette.text);
    next = x;
  }
}

void
zoe_rows_paint (ZoeRows *rows, const ZoeCanvas *canvas, const ZoeTrack *track, ZoeRowKey key, int top)
{
  int width = rows->view.left + rows->view.width;
  ZoeBox box = { 0, top, width, top + rows->style->row_height - rows->style->hairline };
  zoe_track_sample_row (track, key, &rows->sample);

  if (key.lane == ZOE_LANE_MARKERS) {
    zoe_canvas_repeat (canvas, box, rows->backdrop);
    paint_markers (rows, canvas, top, box.bottom);
  } else {
    memcpy (rows->strip, rows->backdrop, width * sizeof (ZoeColor));
    reduce_buckets (rows);
    reduce_wide_zones (rows);
    zoe_canvas_repeat (canvas, box, rows->strip);
    decorate_boxes (rows, canvas, top, box.bottom);
  }
  zoe_canvas_repeat (canvas, (ZoeBox){ 0, box.bottom, width, top + rows->style->row_height }, rows->backdrop);
}
