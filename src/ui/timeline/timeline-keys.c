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
  if (pick && pick->found.zone.start < pick->found.zone.end)
    zoe_view_fit (view, zoe_pick_get_span (pick));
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
  if (zoe_timeline_cancel_drag (self) || zoe_search_close (self->search))
    return;
  if (zoe_view_get_selection (self->view))
    zoe_view_set_selection (self->view, NULL);
  else if (zoe_view_get_highlight (self->view))
    zoe_view_set_highlight (self->view, NULL);
  else if (zoe_view_get_range (self->view))
    zoe_view_set_range (self->view, NULL);
  else
    zoe_view_clear_frame (self->view);
}

static void
search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_search_open (ZOE_TIMELINE (widget)->search);
}

static void
step_match (GtkWidget *widget, const char *action, GVariant *direction)
{
  zoe_search_step (ZOE_TIMELINE (widget)->search, g_variant_get_int32 (direction));
}

void
zoe_timeline_class_init_keys (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "timeline.zoom", "i", zoom);
  gtk_widget_class_install_action (widget_class, "timeline.pan", "i", pan);
  gtk_widget_class_install_action (widget_class, "timeline.scroll", "i", scroll);
  gtk_widget_class_install_action (widget_class, "timeline.step-match", "i", step_match);
  gtk_widget_class_install_action (widget_class, "timeline.search", NULL, search);
  gtk_widget_class_install_action (widget_class, "timeline.fit", NULL, fit);
  gtk_widget_class_install_action (widget_class, "timeline.show-all", NULL, show_all);
  gtk_widget_class_install_action (widget_class, "timeline.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "timeline.cancel", NULL, cancel);
}

#define NO_ARGUMENT G_MININT

typedef struct {
  const char *keys;
  const char *action;
  int argument;
} Shortcut;

static void
add_shortcuts (ZoeTimeline *self, GtkShortcutScope scope, const Shortcut *shortcuts, gsize count)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (controller), scope);
  for (gsize i = 0; i < count; i++) {
    GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i].keys),
                                              gtk_named_action_new (shortcuts[i].action));
    if (shortcuts[i].argument != NO_ARGUMENT)
      gtk_shortcut_set_arguments (shortcut, g_variant_new_int32 (shortcuts[i].argument));
    gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
  }
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

void
zoe_timeline_init_keys (ZoeTimeline *self)
{
  static const Shortcut when_focused[] = {
    { "Up", "timeline.select", ZOE_RELATIVE_PARENT },
    { "Down", "timeline.select", ZOE_RELATIVE_FIRST_CHILD },
    { "Left", "timeline.select", ZOE_RELATIVE_PREVIOUS },
    { "Right", "timeline.select", ZOE_RELATIVE_NEXT },
    { "<Shift>Up", "timeline.step-row", -1 },
    { "<Shift>Down", "timeline.step-row", 1 },
    { "<Control>Up", "timeline.step-track", -1 },
    { "<Control>Down", "timeline.step-track", 1 },
    { "<Alt>Up", "timeline.move-track", -1 },
    { "<Alt>Down", "timeline.move-track", 1 },
    { "Page_Up", "timeline.scroll", -1 },
    { "Page_Down", "timeline.scroll", 1 },
    { "c", "timeline.toggle-track", ZOE_BAND_COLLAPSED },
    { "p", "timeline.toggle-track", ZOE_BAND_PINNED },
    { "h", "timeline.toggle-track", ZOE_BAND_HIDDEN },
    { "<Shift>h", "timeline.show-hidden", NO_ARGUMENT },
    { "r", "timeline.select-range", NO_ARGUMENT },
    { "m", "timeline.highlight", NO_ARGUMENT },
    { "n", "timeline.note", NO_ARGUMENT },
    { "e", "timeline.open-source", NO_ARGUMENT },
    { "Menu|<Shift>F10", "timeline.menu", NO_ARGUMENT },
    { "space", "win.pause", NO_ARGUMENT },
  };

  /* These work wherever the focus is, unless the widget that has it wants the key. */
  static const Shortcut anywhere[] = {
    { "w|<Control>plus|<Control>equal", "timeline.zoom", 1 },
    { "s|<Control>minus", "timeline.zoom", -1 },
    { "a", "timeline.pan", -1 },
    { "d", "timeline.pan", 1 },
    { "f", "timeline.fit", NO_ARGUMENT },
    { "comma", "timeline.step-frame", -1 },
    { "period", "timeline.step-frame", 1 },
    { "bracketleft", "timeline.step-slow-frame", -1 },
    { "bracketright", "timeline.step-slow-frame", 1 },
    { "<Control>f", "timeline.search", NO_ARGUMENT },
    { "<Control>g", "timeline.step-match", 1 },
    { "<Control><Shift>g", "timeline.step-match", -1 },
    { "<Control>0|<Control>KP_0", "timeline.show-all", NO_ARGUMENT },
    { "<Alt>Left", "timeline.back", NO_ARGUMENT },
    { "Escape|<Shift>Escape", "timeline.cancel", NO_ARGUMENT },
  };

  add_shortcuts (self, GTK_SHORTCUT_SCOPE_LOCAL, when_focused, G_N_ELEMENTS (when_focused));
  add_shortcuts (self, GTK_SHORTCUT_SCOPE_GLOBAL, anywhere, G_N_ELEMENTS (anywhere));
}
