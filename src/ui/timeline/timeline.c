#include "ui/timeline/describe.h"
#include "ui/timeline/timeline-private.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#define FONT_SCALE 0.85
#define DEFAULT_DPI 96

G_DEFINE_FINAL_TYPE (ZoeTimeline, zoe_timeline, GTK_TYPE_WIDGET)

/* Since GTK 4.12 a surface has a fractional scale. Reading it by name works on older ones too. */
static double
find_scale (GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = native ? gtk_native_get_surface (native) : NULL;
  double scale = gtk_widget_get_scale_factor (widget);
  if (surface && g_object_class_find_property (G_OBJECT_GET_CLASS (surface), "scale"))
    g_object_get (surface, "scale", &scale, NULL);
  return scale;
}

static void
drop_style (ZoeTimeline *self)
{
  g_clear_object (&self->picture);
  g_clear_pointer (&self->painter, zoe_painter_free);
  g_clear_pointer (&self->style, zoe_style_free);
}

static void
ensure_style (ZoeTimeline *self)
{
  double scale = find_scale (GTK_WIDGET (self));
  if (self->style && scale == self->scale)
    return;

  g_autofree char *font_name = NULL;
  int dpi;
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-font-name", &font_name, "gtk-xft-dpi", &dpi,
                NULL);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (font_name);

  drop_style (self);
  self->scale = scale;
  self->style = zoe_style_new (font, FONT_SCALE * (dpi > 0 ? dpi / 1024.0 : DEFAULT_DPI), scale,
                               adw_style_manager_get_dark (adw_style_manager_get_default ()));
  self->painter = zoe_painter_new (self->style);
}

ZoeScene
zoe_timeline_get_scene (ZoeTimeline *self)
{
  ensure_style (self);
  return (ZoeScene){
    .style = self->style,
    .capture = zoe_view_get_capture (self->view),
    .span = zoe_view_get_span (self->view),
    .width = (int) ceil (gtk_widget_get_width (GTK_WIDGET (self)) * self->scale),
    .height = (int) ceil (gtk_widget_get_height (GTK_WIDGET (self)) * self->scale),
    .scroll = (int) gtk_adjustment_get_value (self->scroll),
  };
}

/* A texture holds a reference to its surface, so one with no other reference is free to paint on. */
static cairo_surface_t *
take_surface (ZoeTimeline *self, int width, int height)
{
  cairo_surface_t *surface = self->surfaces[0];
  if (!surface || cairo_surface_get_reference_count (surface) > 1 ||
      cairo_image_surface_get_width (surface) != width ||
      cairo_image_surface_get_height (surface) != height) {
    cairo_surface_destroy (surface);
    surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  }
  self->surfaces[0] = self->surfaces[1];
  self->surfaces[1] = surface;
  return cairo_surface_reference (surface);
}

static GdkTexture *
paint_picture (ZoeTimeline *self, const ZoeScene *scene)
{
  cairo_surface_t *surface = take_surface (self, scene->width, scene->height);
  gsize stride = cairo_image_surface_get_stride (surface);
  zoe_painter_paint (self->painter, scene, surface);

  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * scene->height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (scene->width, scene->height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
zoe_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  ZoeScene scene = zoe_timeline_get_scene (self);
  if (scene.width <= 0 || scene.height <= 0)
    return;
  if (!self->picture)
    self->picture = paint_picture (self, &scene);

  float scale = (float) self->scale;
  gtk_snapshot_append_texture (
      snapshot, self->picture,
      &GRAPHENE_RECT_INIT (0, 0, (float) scene.width / scale, (float) scene.height / scale));
  zoe_timeline_snapshot_overlay (self, &scene, snapshot);
  gtk_widget_snapshot_child (widget, self->scrollbar, snapshot);
}

static void
zoe_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  ZoeTimeline *self = ZOE_TIMELINE (widget);
  ZoeScene scene = zoe_timeline_get_scene (self);
  int page = MAX (scene.height - scene.style->tracks_top, 1), total = zoe_scene_measure_tracks (&scene);
  gtk_adjustment_configure (self->scroll, scene.scroll, 0, MAX (total, page), scene.style->row_height,
                            page - scene.style->row_height, page);
  g_clear_object (&self->picture);

  int top = (int) (scene.style->tracks_top / self->scale), bar_width, least_height;
  gtk_widget_measure (self->scrollbar, GTK_ORIENTATION_HORIZONTAL, -1, &bar_width, NULL, NULL, NULL);
  gtk_widget_measure (self->scrollbar, GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL, NULL);
  gtk_widget_set_child_visible (self->scrollbar, total > page);
  gtk_widget_size_allocate (
      self->scrollbar,
      &(GtkAllocation){ width - bar_width, top, bar_width, MAX (height - top, least_height) }, -1);
}

static void
repaint (ZoeTimeline *self)
{
  g_clear_object (&self->picture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* New data can add rows, which the scrollbar learns of when the widget is allocated. */
static void
on_view_changed (ZoeTimeline *self)
{
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  repaint (self);
}

static void
restyle (ZoeTimeline *self)
{
  drop_style (self);
  on_view_changed (self);
}

static void
on_view_reset (ZoeTimeline *self)
{
  self->drag.kind = ZOE_DRAG_NONE;
  gtk_adjustment_set_value (self->scroll, 0);
  restyle (self);
}

static void
on_selection_changed (ZoeTimeline *self)
{
  const ZoePick *pick = zoe_view_get_selection (self->view);
  g_autofree char *summary = pick ? zoe_summarize_zone (zoe_view_get_capture (self->view), pick) : NULL;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  summary ? summary : "", -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
zoe_timeline_set_view (ZoeTimeline *self, ZoeView *view)
{
  self->view = g_object_ref (view);
  g_signal_connect_object (view, "reset", G_CALLBACK (on_view_reset), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "changed", G_CALLBACK (on_view_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "range-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}

static void
zoe_timeline_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (zoe_timeline_parent_class)->system_setting_changed (widget, setting);
  restyle (ZOE_TIMELINE (widget));
}

static void
zoe_timeline_dispose (GObject *object)
{
  ZoeTimeline *self = ZOE_TIMELINE (object);
  drop_style (self);
  g_clear_pointer (&self->surfaces[0], cairo_surface_destroy);
  g_clear_pointer (&self->surfaces[1], cairo_surface_destroy);
  g_clear_pointer (&self->scrollbar, gtk_widget_unparent);
  g_clear_object (&self->view);
  G_OBJECT_CLASS (zoe_timeline_parent_class)->dispose (object);
}

static void
zoe_timeline_class_init (ZoeTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_timeline_dispose;
  widget_class->snapshot = zoe_timeline_snapshot;
  widget_class->size_allocate = zoe_timeline_size_allocate;
  widget_class->system_setting_changed = zoe_timeline_system_setting_changed;
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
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

  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (repaint), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (restyle), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (restyle), self,
                           G_CONNECT_SWAPPED);
  zoe_timeline_init_pointer (self);
  zoe_timeline_init_keys (self);
}
