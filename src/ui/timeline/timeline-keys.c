/* The timeline's actions, and their keys. */
#include "ui/timeline/timeline-private.h"

#include <math.h>

#define ZOOM_PER_KEY 1.25
#define PAN_PER_KEY 0.1

static void
zoom (GtkWidget *widget, const char *action, GVariant *steps)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  zoe_timeline_zoom_at_pointer (self, zoe_view_get_span (self->view),
                                pow (ZOOM_PER_KEY, -g_variant_get_int32 (steps)));
}

static void
pan (GtkWidget *widget, const char *action, GVariant *steps)
{
  ZoeView *view = ZOE_TIMELINE (widget)->view;
  zoe_view_move (view, zoe_span_pan (zoe_view_get_span (view), PAN_PER_KEY * g_variant_get_int32 (steps)));
}

static void
scroll (GtkWidget *widget, const char *action, GVariant *pages)
{
  GtkAdjustment *adjustment = ZOE_TIMELINE (widget)->scroll;
  double distance = gtk_adjustment_get_page_increment (adjustment) * g_variant_get_int32 (pages);
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + distance);
}

static void
fit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeView *view = ZOE_TIMELINE (widget)->view;
  const ZoePick *pick = zoe_view_get_selection (view);
  if (pick && pick->found.row.lane != ZOE_LANE_MARKERS)
    zoe_view_fit (view, (ZoeSpan){ pick->found.zone.start, pick->found.zone.end });
  else if (zoe_view_get_range (view))
    zoe_view_fit (view, *zoe_view_get_range (view));
}

static void
show_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeView *view = ZOE_TIMELINE (widget)->view;
  zoe_view_jump (view, zoe_view_get_capture (view)->span);
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_view_go_back (ZOE_TIMELINE (widget)->view);
}

static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  if (zoe_timeline_cancel_drag (self))
    return;
  if (zoe_view_get_selection (self->view))
    zoe_view_set_selection (self->view, NULL);
  else if (zoe_view_get_range (self->view))
    zoe_view_set_range (self->view, NULL);
}

/* Gives the keyboard somewhere to start: the longest outermost zone of the first track in sight. */
static gboolean
select_something (ZoeTimeline *self)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  for (ZoeTrackBand band = { 0 }; zoe_scene_next_track (&scene, &band) && band.top < scene.height;) {
    ZoePick pick = { band.track->id };
    if (band.top >= scene.style->tracks_top &&
        zoe_track_find_longest (band.track, zoe_track_band_get_key (&band, 0), scene.span, &pick.found)) {
      zoe_view_set_selection (self->view, &pick);
      return TRUE;
    }
  }
  return FALSE;
}

static void
select_relative (GtkWidget *widget, const char *action, GVariant *relative)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  gboolean has_moved = zoe_view_get_selection (self->view)
                           ? zoe_view_select_relative (self->view, g_variant_get_int32 (relative))
                           : select_something (self);

  ZoeScene scene = zoe_timeline_get_scene (self);
  ZoeBox box;
  if (has_moved && zoe_scene_locate (&scene, zoe_view_get_selection (self->view), &box)) {
    int shift = scene.scroll - scene.style->tracks_top, margin = scene.style->padding;
    gtk_adjustment_clamp_page (self->scroll, box.top + shift - margin, box.bottom + shift + margin);
  }
}

void
zoe_timeline_class_init_keys (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "timeline.zoom", "i", zoom);
  gtk_widget_class_install_action (widget_class, "timeline.pan", "i", pan);
  gtk_widget_class_install_action (widget_class, "timeline.scroll", "i", scroll);
  gtk_widget_class_install_action (widget_class, "timeline.select", "i", select_relative);
  gtk_widget_class_install_action (widget_class, "timeline.fit", NULL, fit);
  gtk_widget_class_install_action (widget_class, "timeline.show-all", NULL, show_all);
  gtk_widget_class_install_action (widget_class, "timeline.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "timeline.cancel", NULL, cancel);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, 0, "timeline.select", "i",
                                       ZOE_RELATIVE_PARENT);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, 0, "timeline.select", "i",
                                       ZOE_RELATIVE_FIRST_CHILD);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "timeline.select", "i",
                                       ZOE_RELATIVE_PREVIOUS);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "timeline.select", "i",
                                       ZOE_RELATIVE_NEXT);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Up, 0, "timeline.scroll", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Down, 0, "timeline.scroll", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_space, 0, "win.pause", NULL);
}

/* These work wherever the focus is, unless the widget that has it wants the key. */
void
zoe_timeline_init_keys (ZoeTimeline *self)
{
  static const struct {
    const char *keys;
    const char *action;
    int steps;
  } shortcuts[] = {
    { "w|<Control>plus|<Control>equal", "timeline.zoom", 1 },
    { "s|<Control>minus", "timeline.zoom", -1 },
    { "a", "timeline.pan", -1 },
    { "d", "timeline.pan", 1 },
    { "f", "timeline.fit" },
    { "<Control>0|<Control>KP_0", "timeline.show-all" },
    { "<Alt>Left", "timeline.back" },
    { "Escape|<Shift>Escape", "timeline.cancel" },
  };

  GtkEventController *controller = gtk_shortcut_controller_new ();
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (controller), GTK_SHORTCUT_SCOPE_GLOBAL);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++) {
    GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i].keys),
                                              gtk_named_action_new (shortcuts[i].action));
    if (shortcuts[i].steps)
      gtk_shortcut_set_arguments (shortcut, g_variant_new_int32 (shortcuts[i].steps));
    gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
  }
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}
