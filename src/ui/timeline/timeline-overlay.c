/* Hover, selection and ranges are render nodes over the picture, so moving the pointer repaints nothing. */
#include "render/format.h"
#include "ui/theme.h"
#include "ui/timeline/timeline-private.h"

static graphene_rect_t
to_rect (const ZoeTimeline *self, ZoeBox box)
{
  float scale = (float) self->scale;
  return GRAPHENE_RECT_INIT ((float) box.left / scale, (float) box.top / scale,
                             (float) (box.right - box.left) / scale, (float) (box.bottom - box.top) / scale);
}

static void
append_box (const ZoeTimeline *self, GtkSnapshot *snapshot, ZoeBox box, GdkRGBA color)
{
  graphene_rect_t rect = to_rect (self, box);
  gtk_snapshot_append_color (snapshot, &color, &rect);
}

static void
push_clip (const ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot, int top)
{
  int left = scene->style->gutter_width;
  graphene_rect_t rect =
      to_rect (self, (ZoeBox){ left, top, MAX (scene->width, left), MAX (scene->height, top) });
  gtk_snapshot_push_clip (snapshot, &rect);
}

static int
find_highest_shown (const ZoeScene *scene, const ZoeBand *band)
{
  return zoe_scene_holds_still (scene, band) ? scene->style->tracks_top : zoe_scene_get_scrolling_top (scene);
}

/* A tint on its name, and while it is dragged a line where it would go. */
static void
mark_current_band (const ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot)
{
  const ZoeStyle *style = scene->style;
  ZoeBox box = zoe_scene_get_band_box (scene, self->band);
  box = (ZoeBox){ 0, MAX (box.top, find_highest_shown (scene, self->band)), style->gutter_width,
                  MIN (box.bottom, scene->height) };
  if (box.top < box.bottom)
    append_box (self, snapshot, box, zoe_color_to_rgba (style->palette.accent, 0.12F));

  const ZoeBand *to =
      self->drag.kind == ZOE_DRAG_BAND ? zoe_scene_find_band (scene, (int) self->pointer.y) : NULL;
  if (to && to != self->band && zoe_bands_are_siblings (self->band, to)) {
    box = zoe_scene_get_band_box (scene, to);
    int y = to < self->band ? box.top : box.bottom;
    append_box (self, snapshot, (ZoeBox){ 0, y - style->hairline, scene->width, y + style->hairline },
                zoe_color_to_rgba (style->palette.accent, 1));
  }
}

static void
outline_zone (const ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot, const ZoePick *pick,
              float thickness, float alpha)
{
  ZoeBox box;
  if (!zoe_scene_locate (scene, pick, &box))
    return;

  const ZoeBand *band = zoe_layout_find_pick (scene->layout, pick);
  push_clip (self, scene, snapshot, band ? find_highest_shown (scene, band) : scene->style->tracks_top);
  graphene_rect_t rect = to_rect (self, box);
  graphene_rect_inset (&rect, -thickness, -1);
  GskRoundedRect outline;
  gsk_rounded_rect_init_from_rect (&outline, &rect, 2);
  GdkRGBA color = zoe_color_to_rgba (scene->style->palette.text, alpha);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ thickness, thickness, thickness, thickness },
                              (GdkRGBA[]){ color, color, color, color });
  gtk_snapshot_pop (snapshot);
}

/* A pill on the ruler, centred on the band as far as the edges allow. */
static void
append_length (ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot, ZoeBox band, guint64 length,
               ZoeColor color)
{
  const ZoeStyle *style = scene->style;
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (self), zoe_format_duration (length).text);
  int width, height;
  pango_layout_get_pixel_size (layout, &width, &height);

  int reach = (int) (width * self->scale / 2) + 2 * style->padding;
  int middle = CLAMP ((band.left + band.right) / 2, style->gutter_width + reach, scene->width - reach);
  graphene_rect_t rect = to_rect (self, (ZoeBox){ middle - reach, style->ruler_top + 2 * style->padding,
                                                  middle + reach, style->tracks_top - 2 * style->padding });
  GskRoundedRect pill;
  gsk_rounded_rect_init_from_rect (&pill, &rect, rect.size.height / 2);
  GdkRGBA fill = zoe_color_to_rgba (color, 1), ink = zoe_color_to_rgba (style->palette.background, 1);

  gtk_snapshot_push_rounded_clip (snapshot, &pill);
  gtk_snapshot_append_color (snapshot, &fill, &rect);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (roundf (rect.origin.x + (rect.size.width - (float) width) / 2),
                                      roundf (rect.origin.y + (rect.size.height - (float) height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
}

static void
append_band (ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot, ZoeSpan span, ZoeColor color)
{
  if (span.end < scene->span.start || span.start > scene->span.end)
    return;

  ZoeViewport view = zoe_scene_get_viewport (scene);
  int edge = scene->style->hairline;
  ZoeBox band = { zoe_viewport_column (&view, span.start), scene->style->ruler_top,
                  zoe_viewport_column (&view, span.end), scene->height };

  append_box (self, snapshot, band, zoe_color_to_rgba (color, 0.15F));
  if (span.start >= scene->span.start)
    append_box (self, snapshot, (ZoeBox){ band.left, band.top, band.left + edge, band.bottom },
                zoe_color_to_rgba (color, 1));
  if (span.end <= scene->span.end)
    append_box (self, snapshot, (ZoeBox){ band.right - edge, band.top, band.right, band.bottom },
                zoe_color_to_rgba (color, 1));
  append_length (self, scene, snapshot, band, zoe_time_between (span.start, span.end), color);
}

void
zoe_timeline_snapshot_overlay (ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot)
{
  const ZoePalette *palette = &scene->style->palette;
  const ZoePick *selection = zoe_view_get_selection (self->view);
  const ZoeSpan *range =
      self->drag.kind == ZOE_DRAG_RANGE ? &self->drag.band : zoe_view_get_range (self->view);
  ZoePick hovered;

  if (self->band)
    mark_current_band (self, scene, snapshot);
  if (self->has_pointer && self->pointer.y < (float) scene->height && self->drag.kind == ZOE_DRAG_NONE &&
      !zoe_view_is_following (self->view) &&
      zoe_scene_pick (scene, (int) self->pointer.x, (int) self->pointer.y, &hovered))
    outline_zone (self, scene, snapshot, &hovered, 1, 0.6F);
  if (selection)
    outline_zone (self, scene, snapshot, selection, 2, 1);

  push_clip (self, scene, snapshot, scene->style->ruler_top);
  if (range)
    append_band (self, scene, snapshot, *range, palette->accent);
  if (self->drag.kind == ZOE_DRAG_ZOOM)
    append_band (self, scene, snapshot, self->drag.band, palette->text);
  gtk_snapshot_pop (snapshot);
}
