#include "ui/holder.h"
#include "ui/timeline/timeline-private.h"

#include <glib/gi18n.h>

#define SETTLING_US (3L * G_USEC_PER_SEC)

G_DEFINE_FINAL_TYPE (ZoeTimeline, zoe_timeline, GTK_TYPE_WIDGET)

enum {
  PROP_SHOWS_FLOWS = 1,
  PROP_COLORS_BY_CATEGORY,
};

static void
zoe_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  ZoeScene scene = zoe_timeline_get_scene (self);

  if (scene.width > 0 && scene.height > 0) {
    zoe_timeline_snapshot_picture (self, &scene, snapshot);
    zoe_timeline_snapshot_overlay (self, &scene, snapshot);
  }
  GTK_WIDGET_CLASS (zoe_timeline_parent_class)->snapshot (widget, snapshot);
}

void
zoe_timeline_configure_scroll (ZoeTimeline *self)
{
  ZoeScene scene = zoe_timeline_get_scene (self);
  int top = zoe_scene_get_scrolling_top (&scene), page = MAX (scene.height - top, 1);
  int total = scene.layout->height - (top - scene.style->tracks_top);

  gtk_adjustment_configure (self->scroll, scene.scroll, 0, MAX (total, page), scene.style->row_height,
                            MAX (page - scene.style->row_height, 1), page);
  gtk_widget_set_child_visible (self->scrollbar, total > page);
}

static void
zoe_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  self->search_height = zoe_widget_measure_least (self->search, GTK_ORIENTATION_VERTICAL);
  zoe_timeline_configure_scroll (self);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (widget);

  ZoeScene scene = zoe_timeline_get_scene (self);
  int top = (int) (zoe_scene_get_scrolling_top (&scene) / self->scale), bottom = height - self->search_height;
  int gutter = (int) (scene.style->gutter_width / self->scale);

  zoe_widget_place (self->scrollbar,
                    width - zoe_widget_measure_least (self->scrollbar, GTK_ORIENTATION_HORIZONTAL), top, 0,
                    bottom - top);
  zoe_widget_place (self->search, 0, bottom, width, 0);
  zoe_widget_place (self->menu_button,
                    gutter - zoe_widget_measure_least (self->menu_button, GTK_ORIENTATION_HORIZONTAL) - 3,
                    (int) (scene.style->ruler_top / self->scale) -
                        zoe_widget_measure_least (self->menu_button, GTK_ORIENTATION_VERTICAL) - 3,
                    0, 0);
  if (self->menu)
    gtk_popover_present (GTK_POPOVER (self->menu));
  if (self->note_editor)
    gtk_popover_present (GTK_POPOVER (self->note_editor));
}

/* While a live view is paused, new data lies beyond it. Zones that are late, or on their way back into
 * memory, get a while to arrive, and then the picture rests until something draws it. */
static void
on_view_changed (ZoeTimeline *self)
{
  ZoeSpan span = zoe_view_get_span (self->view);
  gboolean is_held = zoe_view_is_live (self->view) && !zoe_view_is_following (self->view) &&
                     zoe_span_equal (span, self->last_span);

  self->last_span = span;
  if (!is_held)
    zoe_timeline_repaint (self);

  /* This repaints, and tells the scrollbar of new rows. */
  if (g_get_monotonic_time () - self->disturbed_at < SETTLING_US)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
on_view_reset (ZoeTimeline *self)
{
  self->drag.kind = ZOE_DRAG_NONE;
  g_clear_pointer (&self->arrangement, g_hash_table_unref);
  g_clear_pointer (&self->program, g_free);
  zoe_timeline_set_band (self, NULL);
  gtk_adjustment_set_value (self->scroll, 0);
  zoe_timeline_restyle (self);
}

void
zoe_timeline_set_view (ZoeTimeline *self, ZoeView *view)
{
  static const struct {
    const char *signal;
    void (*handle) (ZoeTimeline *self);
  } handlers[] = {
    { "reset", on_view_reset },
    { "changed", on_view_changed },
    { "selection-changed", zoe_timeline_follow_selection },
    { "frame-changed", zoe_timeline_follow_frame },
    { "reframed", zoe_timeline_restyle },
    { "studied", zoe_timeline_repaint },
    { "notify::budget-ms", zoe_timeline_repaint },
  };

  self->view = g_object_ref (view);
  zoe_search_set_view (self->search, view);
  for (gsize i = 0; i < G_N_ELEMENTS (handlers); i++)
    g_signal_connect_swapped (view, handlers[i].signal, G_CALLBACK (handlers[i].handle), self);
  g_signal_connect_swapped (view, "range-changed", G_CALLBACK (gtk_widget_queue_draw), self);
}

static gboolean *
find_switch (GObject *object, guint id)
{
  ZoeTimeline *self = ZOE_TIMELINE (object);
  return id == PROP_SHOWS_FLOWS ? &self->shows_flows : &self->colors_by_category;
}

static void
zoe_timeline_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, *find_switch (object, id));
}

static void
zoe_timeline_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  *find_switch (object, id) = g_value_get_boolean (value);
  zoe_timeline_repaint (ZOE_TIMELINE (object));
}

static void
install_switch (ZoeTimelineClass *klass, guint id, const char *name, gboolean is_on)
{
  g_autofree char *action = g_strconcat ("timeline.", name, NULL);
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), id,
      g_param_spec_boolean (name, NULL, NULL, is_on, G_PARAM_READWRITE | G_PARAM_CONSTRUCT));
  gtk_widget_class_install_property_action (GTK_WIDGET_CLASS (klass), action, name);
}

static void
zoe_timeline_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (zoe_timeline_parent_class)->system_setting_changed (widget, setting);
  zoe_timeline_restyle (ZOE_TIMELINE (widget));
}

static void
zoe_timeline_dispose (GObject *object)
{
  ZoeTimeline *self = ZOE_TIMELINE (object);
  if (self->view)
    g_signal_handlers_disconnect_by_data (self->view, self);
  zoe_timeline_restyle (self);
  g_clear_pointer (&self->arrangement, g_hash_table_unref);
  g_clear_pointer (&self->program, g_free);
  g_clear_pointer (&self->surfaces[0], cairo_surface_destroy);
  g_clear_pointer (&self->surfaces[1], cairo_surface_destroy);
  zoe_widget_drop_children (GTK_WIDGET (self));
  g_clear_object (&self->view);
  G_OBJECT_CLASS (zoe_timeline_parent_class)->dispose (object);
}

static void
zoe_timeline_class_init (ZoeTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_timeline_dispose;
  G_OBJECT_CLASS (klass)->get_property = zoe_timeline_get_property;
  G_OBJECT_CLASS (klass)->set_property = zoe_timeline_set_property;
  widget_class->snapshot = zoe_timeline_snapshot;
  widget_class->size_allocate = zoe_timeline_size_allocate;
  widget_class->system_setting_changed = zoe_timeline_system_setting_changed;
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  install_switch (klass, PROP_SHOWS_FLOWS, "shows-flows", TRUE);
  install_switch (klass, PROP_COLORS_BY_CATEGORY, "colors-by-category", FALSE);
  zoe_timeline_class_init_bands (widget_class);
  zoe_timeline_class_init_selection (widget_class);
  zoe_timeline_class_init_menu (widget_class);
  zoe_timeline_class_init_keys (widget_class);
}

static void
zoe_timeline_init (ZoeTimeline *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Timeline"), -1);

  self->scroll = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  self->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->scroll);
  gtk_widget_set_parent (self->scrollbar, widget);
  self->menu_button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "view-more-symbolic", "action-name", "timeline.menu",
                    "has-frame", FALSE, "can-focus", FALSE, "tooltip-text", _ ("Timeline Menu"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->menu_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Timeline Menu"), -1);
  gtk_widget_set_parent (self->menu_button, widget);
  self->search = g_object_new (ZOE_TYPE_SEARCH, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->search), widget);

  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (zoe_timeline_repaint), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (zoe_timeline_restyle), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (zoe_timeline_restyle), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (zoe_timeline_restyle), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (zoe_timeline_repaint), self);
  zoe_timeline_init_tooltips (self);
  zoe_timeline_init_pointer (self);
  zoe_timeline_init_keys (self);
}
