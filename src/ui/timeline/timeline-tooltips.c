#include "ui/timeline/describe.h"
#include "ui/timeline/timeline-private.h"

static char *
describe_point (ZoeTimeline *self, int x, int y)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  const ZoeBand *band = zoe_scene_find_band (&scene, y);
  ZoePick pick;
  gsize frame;

  if (y >= scene.height)
    return NULL;
  if (x < scene.style->gutter_width)
    return band ? zoe_summarize_band (scene.capture, band) : NULL;
  if (zoe_painter_pick_frame (self->painter, &scene, x, y, &frame))
    return zoe_summarize_frame (scene.capture, frame, scene.budget);
  return zoe_scene_pick (&scene, x, y, &pick) ? zoe_summarize_pick (scene.capture, &pick) : NULL;
}

static gboolean
on_query_tooltip (ZoeTimeline *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  if (by_keyboard || self->drag.kind != ZOE_DRAG_NONE)
    return FALSE;

  g_autofree char *text = describe_point (self, (int) (x * self->scale), (int) (y * self->scale));
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

void
zoe_timeline_init_tooltips (ZoeTimeline *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}
