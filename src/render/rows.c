#include "render/rows.h"

#include "render/instants.h"
#include "render/swatches.h"
#include "store/sample.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Of 256. A bucket is this strong however little of it was busy, so a lone short zone is still seen. */
#define LEAST_OPACITY 170
#define EDGE_OPACITY 70

/* A zone wide enough to have more drawn on it than its colour. */
typedef struct {
  int left;
  int right;
  guint32 site;
  guint32 flags;
} Box;

struct _ZoeRows {
  const ZoeStyle *style;
  ZoeSwatches *swatches;

  /* The same for every row of a repaint. */
  const ZoeScene *scene;
  ZoeViewport view;
  const ZoeColor *colors;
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
zoe_rows_begin (ZoeRows *rows, const ZoeScene *scene)
{
  rows->scene = scene;
  rows->view = zoe_scene_get_viewport (scene);
  rows->colors = zoe_swatches_get_colors (rows->swatches, scene);
  rows->strip = g_renew (ZoeColor, rows->strip, rows->view.left + rows->view.width);

  ZoeRowSample *sample = &rows->sample;
  sample->shift = zoe_viewport_bucket_shift (&rows->view);
  sample->first_bucket = scene->span.start >> sample->shift;
  sample->n_buckets = (scene->span.end >> sample->shift) - sample->first_bucket + 1;
  sample->buckets = g_renew (ZoeBucket, sample->buckets, sample->n_buckets);

  rows->edges = g_renew (int, rows->edges, sample->n_buckets + 1);
  for (guint i = 0; i < sample->n_buckets; i++)
    rows->edges[i] = zoe_viewport_bucket_column (&rows->view, sample->first_bucket + i, sample->shift);
  rows->edges[sample->n_buckets] = rows->view.left + rows->view.width;
}

static inline ZoeColor
get_color (ZoeRows *rows, guint32 site)
{
  return G_LIKELY (rows->colors[site]) ? rows->colors[site]
                                       : zoe_swatches_choose_color (rows->swatches, rows->scene, site);
}

static void
reduce_buckets (ZoeRows *rows)
{
  const ZoeBucket *buckets = rows->sample.buckets;
  const ZoeColor background = rows->style->palette.background;
  const int *edges = rows->edges;
  ZoeColor *strip = rows->strip;

  for (guint i = 0, n = rows->sample.n_buckets; i < n; i++) {
    if (buckets[i].longest < 0)
      continue;
    guint opacity =
        LEAST_OPACITY + MIN (buckets[i].busy, ZOE_BUCKET_FULL) * (256 - LEAST_OPACITY) / ZOE_BUCKET_FULL;
    ZoeColor color = zoe_color_mix (background, get_color (rows, buckets[i].site), opacity);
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

  for (guint i = 0; i < rows->sample.wide->len; i++) {
    const ZoeZone *zone = &g_array_index (rows->sample.wide, ZoeZone, i);
    if (zone->end <= view.span.start || zone->start >= view.span.end)
      continue;

    int left = zoe_viewport_column (&view, zone->start), right = zoe_viewport_column (&view, zone->end);
    left = MIN (left, view.left + view.width - 1);
    right = MAX (right, left + 1);
    ZoeColor color = get_color (rows, zone->site);
    fill_run (rows->strip, left, right, color);

    /* An edge parts it from a neighbour of the same name. */
    if (right - left >= style->padding && zone->end < view.span.end)
      fill_run (rows->strip, right - style->hairline, right,
                zoe_color_mix (style->palette.edge, color, EDGE_OPACITY));

    Box box = { left, right, zone->site, zone->flags };
    if (box.flags & ZOE_ZONE_UNFINISHED || right - left > style->row_height)
      g_array_append_val (rows->boxes, box);
  }
}

/* A line at the start of each match shows even those that longer zones in their pixels would hide. */
static void
reduce_hits (ZoeRows *rows, const ZoeTrack *track, ZoeRowKey key)
{
  const GArray *hits = rows->scene->highlight->hits;
  ZoeHit first = { track->id, key, rows->view.span.start }, last = { track->id, key, rows->view.span.end };
  int reach = rows->style->hairline, end = rows->view.left + rows->view.width;
  guint low = 0;

  for (guint high = hits->len; low < high;) {
    guint middle = (low + high) / 2;
    if (zoe_hit_compare (&g_array_index (hits, ZoeHit, middle), &first) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  for (; low < hits->len && zoe_hit_compare (&g_array_index (hits, ZoeHit, low), &last) <= 0; low++) {
    int x = zoe_viewport_column (&rows->view, g_array_index (hits, ZoeHit, low).start);
    fill_run (rows->strip, MAX (x - reach, rows->view.left), MIN (x + reach, end),
              rows->style->palette.accent);
  }
}

/* NULL unless the wait says who had the lock. */
static char *
describe_lock_wait (const ZoeRows *rows, const ZoeTrack *track, ZoeRowKey key, const Box *box)
{
  gint64 middle = zoe_viewport_time (&rows->view, (box->left + box->right) / 2.0);
  ZoeFound found;
  ZoeDetail holder;
  if (!zoe_track_find_longest (track, key, (ZoeSpan){ middle, middle }, &found))
    return NULL;

  g_autoptr (GBytes) details = zoe_track_dup_details (track, &found);
  const ZoeBand *band = zoe_details_find (zoe_details_from_bytes (details), ZOE_DETAIL_HOLDER, &holder)
                            ? zoe_layout_find_track (rows->scene->layout, holder.natural)
                            : NULL;
  /* Translators: a lock, and the thread that had it. */
  return band
             ? g_strdup_printf (_ ("%s, held by %s"), rows->scene->capture->sites[box->site].name, band->name)
             : NULL;
}

static void
decorate_box (ZoeRows *rows, const ZoeCanvas *canvas, const ZoeTrack *track, ZoeRowKey key, const Box *box,
              ZoeBox row)
{
  const ZoeStyle *style = rows->style;
  const ZoeScene *scene = rows->scene;
  int x = box->left + style->padding, y = row.top + style->text_offset,
      room = box->right - x - style->padding;

  if (box->flags & ZOE_ZONE_UNFINISHED)
    zoe_canvas_hatch (canvas, (ZoeBox){ box->left, row.top, box->right, row.bottom }, 2 * style->hairline,
                      zoe_swatches_get_ink (rows->swatches, scene, box->site));
  if (box->flags & ZOE_ZONE_SUSPENDED) {
    room -= 2 * style->padding;
    zoe_typeface_draw (style->typeface, canvas, x + room, y, 3 * style->padding, "»",
                       zoe_swatches_get_ink (rows->swatches, scene, box->site));
  }

  g_autofree char *label = scene->capture->sites[box->site].waits == ZOE_WAITS_FOR_LOCK
                               ? describe_lock_wait (rows, track, key, box)
                               : NULL;
  if (label)
    zoe_typeface_draw (style->typeface, canvas, x, y, room, label,
                       zoe_swatches_get_ink (rows->swatches, scene, box->site));
  else
    zoe_swatches_draw_label (rows->swatches, scene, canvas, box->site, x, y, room);
}

void
zoe_rows_paint (ZoeRows *rows, const ZoeCanvas *canvas, const ZoeTrack *track, ZoeRowKey key, int top)
{
  int width = rows->view.left + rows->view.width;
  ZoeBox box = { 0, top, width, top + rows->style->row_height - rows->style->hairline };

  zoe_track_sample_row (track, key, &rows->sample);
  memcpy (rows->strip, canvas->backdrop, width * sizeof (ZoeColor));
  g_array_set_size (rows->boxes, 0);
  if (key.lane < ZOE_LANE_MARKERS) {
    reduce_buckets (rows);
    reduce_wide_zones (rows);
  }
  if (rows->scene->highlight)
    reduce_hits (rows, track, key);
  zoe_canvas_repeat (canvas, box, rows->strip);

  for (guint i = 0; i < rows->boxes->len; i++)
    decorate_box (rows, canvas, track, key, &g_array_index (rows->boxes, Box, i), box);
  if (key.lane >= ZOE_LANE_MARKERS)
    zoe_instants_paint (rows->scene, canvas, track, key, &rows->sample, top);
  zoe_canvas_clear (canvas, (ZoeBox){ 0, box.bottom, width, top + rows->style->row_height });
}
