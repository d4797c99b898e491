#include "render/instants.h"

#define CROWDED_OPACITY 140 /* of 256 */
#define LEVEL_WARNING 3
#define LEVEL_ERROR 4
#define LEVELS_PER_NS 16 /* how the store weighs a message */

typedef struct {
  const ZoeScene *scene;
  ZoeCanvas canvas;
  const ZoeTrack *track;
  ZoeRowKey key;
  int top;
} Row;

/* The text of the first in the span with that site, or NULL. */
static char *
find_message (const Row *row, ZoeSpan span, guint32 site)
{
  ZoeFound found;
  gboolean has_found = zoe_track_find_longest (row->track, row->key, span, &found);

  while (has_found && found.zone.site != site)
    has_found = zoe_track_find_relative (row->track, &found, ZOE_RELATIVE_NEXT, &found) &&
                found.zone.start <= span.end;

  g_autoptr (GBytes) details = has_found ? zoe_track_dup_details (row->track, &found) : NULL;
  return zoe_details_dup_message (zoe_details_from_bytes (details));
}

static ZoeColor
choose_color (const Row *row, guint32 site, gint64 level)
{
  const ZoePalette *palette = &row->scene->style->palette;
  ZoeColor color = row->key.lane == ZOE_LANE_MARKERS ? palette->marker
                   : level >= LEVEL_ERROR            ? palette->error
                   : level == LEVEL_WARNING          ? palette->slow
                                                     : palette->accent;

  return zoe_highlight_dims (row->scene->highlight, site) ? zoe_color_mix (palette->background, color, 70)
                                                          : color;
}

static void
paint_sign (const Row *row, int x, gint64 level, ZoeColor color)
{
  const ZoeStyle *style = row->scene->style;
  double middle = x + style->hairline / 2.0, y = row->top + style->row_height / 2.0, reach = style->padding;

  if (row->key.lane == ZOE_LANE_MARKERS) {
    zoe_canvas_pointer (&row->canvas, x, row->top, 2 * style->padding, color);
  } else if (level >= LEVEL_ERROR) {
    for (int side = -1; side <= 1; side += 2)
      zoe_canvas_line (&row->canvas, (ZoePoint){ middle - reach, y + side * reach },
                       (ZoePoint){ middle + reach, y - side * reach }, 2 * style->hairline, color);
  } else if (level == LEVEL_WARNING) {
    zoe_canvas_pointer (&row->canvas, x, (int) (y + reach), -2 * style->padding, color);
  } else {
    reach = reach * 2 / 3;
    zoe_canvas_line (&row->canvas, (ZoePoint){ middle - reach, y }, (ZoePoint){ middle + reach, y },
                     2 * reach, color);
  }
}

static void
paint_instant (const Row *row, ZoeSpan span, const ZoeBucket *bucket, int x, int next)
{
  const ZoeStyle *style = row->scene->style;
  int size = 2 * style->padding, room = next - x - 2 * size;
  guint32 site = bucket->site;
  int level = (int) (bucket->longest * LEVELS_PER_NS);

  ZoeColor color = choose_color (row, site, level);
  gboolean stands_out = next - x > 2 * size || level >= LEVEL_WARNING;
  zoe_canvas_fill (&row->canvas, (ZoeBox){ x, row->top, x + style->hairline, row->canvas.clip.bottom },
                   stands_out ? color : zoe_color_mix (style->palette.background, color, CROWDED_OPACITY));
  if (stands_out)
    paint_sign (row, x, level, color);
  if (room <= style->row_height)
    return;

  g_autofree char *text = row->key.lane == ZOE_LANE_MESSAGES ? find_message (row, span, site) : NULL;
  zoe_typeface_draw (style->typeface, &row->canvas, x + size, row->top + style->text_offset, room,
                     text ? text : row->scene->capture->sites[site].name,
                     zoe_highlight_dims (row->scene->highlight, site) ? style->palette.dim_text
                                                                      : style->palette.text);
}

/* From right to left, so that each knows how much room its name has. */
void
zoe_instants_paint (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeTrack *track, ZoeRowKey key,
                    const ZoeRowSample *sample, int top)
{
  const ZoeStyle *style = scene->style;
  ZoeViewport view = zoe_scene_get_viewport (scene);
  Row row = { scene,
              zoe_canvas_clip (canvas, (ZoeBox){ view.left, top, scene->width,
                                                 top + style->row_height - style->hairline }),
              track, key, top };
  int next = scene->width + 2 * style->padding;

  for (guint i = sample->n_buckets; i-- > 0;) {
    if (sample->buckets[i].longest < 0)
      continue;

    gint64 length = (gint64) 1 << sample->shift, start = (sample->first_bucket + i) * length;
    int x = zoe_viewport_bucket_column (&view, sample->first_bucket + i, sample->shift);
    paint_instant (&row, (ZoeSpan){ start, start + length - 1 }, &sample->buckets[i], x, next);
    next = x;
  }
}
