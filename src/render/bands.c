#include "render/bands.h"

#include "render/plots.h"
#include "render/ruler.h"

#include <glib/gi18n-lib.h>

char *
zoe_band_dup_title (const ZoeCapture *capture, const ZoeBand *band)
{
  if (band->kind == ZOE_BAND_PROCESS && capture->processes[band->index].pid != 0)
    /* Translators: a process's name and its id. */
    return g_strdup_printf (_ ("%s · process %u"), band->name, capture->processes[band->index].pid);
  if (band->kind != ZOE_BAND_TRACK)
    return g_strdup (band->name);
  if (band->track->flags & ZOE_TRACK_SAMPLED)
    return g_strdup_printf (_ ("%s (sampled)"), band->name);
  return g_strdup (band->track->kind == ZOE_TRACK_SHARED ? _ ("Whole process") : band->name);
}

static const char *
find_subtitle (const ZoeCapture *capture, const ZoeTrack *track)
{
  if (track->group)
    return capture->sites[track->group].name;
  return track->kind == ZOE_TRACK_ASYNC ? _ ("Async") : NULL;
}

static void
paint_expander (const ZoeStyle *style, const ZoeCanvas *canvas, int top, gboolean is_collapsed)
{
  double x = style->name_left / 2.0 + style->hairline, y = top + style->row_height / 2.0,
         reach = style->padding * 0.9;

  for (int side = -1; side <= 1; side += 2)
    zoe_canvas_line (canvas, is_collapsed ? (ZoePoint){ x + reach / 2, y } : (ZoePoint){ x, y + reach / 2 },
                     is_collapsed ? (ZoePoint){ x - reach / 2, y + side * reach }
                                  : (ZoePoint){ x + side * reach, y - reach / 2 },
                     1.3 * style->hairline, style->palette.dim_text);
}

/* A track's name stays in sight for as long as any of it does. */
static void
paint_name (const ZoeScene *scene, const ZoeCanvas *canvas, const ZoeBand *band, ZoeBox box)
{
  const ZoeStyle *style = scene->style;
  g_autofree char *title = zoe_band_dup_title (scene->capture, band);
  int first = zoe_scene_get_row_top (scene, band, 0),
      last = zoe_scene_get_row_top (scene, band, band->n_rows - 1);
  int top = band->kind == ZOE_BAND_TRACK ? CLAMP (canvas->clip.top + style->padding, first, last) : first;
  int room = (band->kind == ZOE_BAND_PROCESS ? scene->width : style->gutter_width) - style->name_left -
             style->padding;
  const char *subtitle = band->kind == ZOE_BAND_TRACK ? find_subtitle (scene->capture, band->track) : NULL;

  zoe_typeface_draw (style->typeface, canvas, style->name_left, top + style->text_offset, room, title,
                     style->palette.text);
  if (subtitle && top + style->row_height <= last)
    zoe_typeface_draw (style->typeface, canvas, style->name_left,
                       top + style->row_height + style->text_offset, room, subtitle, style->palette.dim_text);
  if (band->can_collapse)
    paint_expander (style, canvas, top, (band->placement.flags & ZOE_BAND_COLLAPSED) != 0);
  if (band->placement.flags & ZOE_BAND_PINNED)
    zoe_canvas_fill (canvas, (ZoeBox){ 0, box.top, 3 * style->hairline, box.bottom }, style->palette.accent);
}

static void
paint_notes (const ZoeScene *scene, const ZoeCanvas *canvas, int top)
{
  const ZoeStyle *style = scene->style;
  ZoeViewport view = zoe_scene_get_viewport (scene);

  for (guint i = 0; i < scene->layout->notes->len; i++) {
    const ZoeNote *note = &g_array_index (scene->layout->notes, ZoeNote, i);
    if (note->span.end < view.span.start || note->span.start > view.span.end)
      continue;

    int left = MIN (zoe_viewport_column (&view, note->span.start), scene->width - style->padding);
    ZoeBox box = { left, top, MAX (zoe_viewport_column (&view, note->span.end), left + style->padding),
                   top + style->row_height - style->hairline };
    zoe_canvas_fill (canvas, box, style->palette.dim_text);
    zoe_canvas_fill (canvas,
                     (ZoeBox){ box.left + style->hairline, box.top, box.right - style->hairline, box.bottom },
                     style->palette.note);
    zoe_typeface_draw (style->typeface, canvas, left + style->padding, top + style->text_offset,
                       box.right - left - 2 * style->padding, note->text, style->palette.text);
  }
}

static void
paint_rows (const ZoeScene *scene, const ZoeCanvas *canvas, ZoeRows *rows, const ZoeBand *band,
            GCancellable *cancellable)
{
  int height = scene->style->row_height, first = zoe_scene_get_row_top (scene, band, 0);
  guint row = MAX (canvas->clip.top - first, 0) / height;
  if (row >= band->n_rows)
    return;

  const ZoeLane *lane = band->track->lanes;
  ZoeRowKey key = zoe_band_get_key (band, row);
  for (int top = first + (int) row * height; row < band->n_rows && top < canvas->clip.bottom;
       row++, top += height) {
    if (g_cancellable_is_cancelled (cancellable))
      return;
    while (lane->lane < key.lane || key.depth >= lane->depths || lane->lane == ZOE_LANE_FLOWS)
      if (lane++->lane >= key.lane)
        key = (ZoeRowKey){ lane->lane, 0 };
    zoe_rows_paint (rows, canvas, band->track, key, top);
    key.depth++;
  }
}

void
zoe_band_paint (const ZoeScene *scene, const ZoeCanvas *canvas, ZoeRows *rows, const ZoeBand *band,
                GCancellable *cancellable)
{
  const ZoeStyle *style = scene->style;
  ZoeBox box = zoe_scene_get_band_box (scene, band);
  int top = zoe_scene_get_row_top (scene, band, 0),
      bottom = zoe_scene_get_row_top (scene, band, band->n_rows);

  /* Rows write all of their own pixels, and this is the bulk of a repaint. */
  zoe_canvas_clear (canvas, (ZoeBox){ 0, box.top, box.right, top });
  zoe_canvas_clear (canvas, (ZoeBox){ 0, band->kind == ZOE_BAND_TRACK ? bottom : top, box.right,
                                      box.bottom - style->hairline });

  if (band->kind == ZOE_BAND_TRACK)
    paint_rows (scene, canvas, rows, band, cancellable);
  else if (band->kind == ZOE_BAND_COUNTER)
    zoe_plot_paint (scene, canvas, band);
  else if (band->kind == ZOE_BAND_FRAME_SET)
    zoe_ruler_paint_set (scene, canvas, &scene->capture->frame_sets[band->index], top);
  else if (band->kind == ZOE_BAND_NOTES)
    paint_notes (scene, canvas, top);
  else
    zoe_canvas_fill (canvas, box, zoe_color_mix (style->palette.panel, style->palette.dim_text, 30));

  paint_name (scene, canvas, band, box);
  zoe_canvas_fill (canvas, (ZoeBox){ 0, box.bottom - style->hairline, box.right, box.bottom },
                   style->palette.line);
}
