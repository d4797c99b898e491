/* The style, the scene and the texture that it is painted into. */
#include "ui/theme.h"
#include "ui/timeline/timeline-private.h"

#include <math.h>

#define FONT_SCALE 0.85
#define DEFAULT_DPI 96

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
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->laid_out, zoe_capture_unref);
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
  self->style =
      zoe_style_new (font, FONT_SCALE * (dpi > 0 ? dpi / 1024.0 : DEFAULT_DPI), scale, zoe_theme_get ());
  self->painter = zoe_painter_new (self->style);
}

ZoeScene
zoe_timeline_get_scene (ZoeTimeline *self)
{
  const ZoeStudy *study = zoe_view_get_study (self->view);
  gsize frame;

  ensure_style (self);
  zoe_timeline_ensure_layout (self);
  return (ZoeScene){
    .style = self->style,
    .capture = zoe_view_get_capture (self->view),
    .span = zoe_view_get_span (self->view),
    .width = (int) ceil (gtk_widget_get_width (GTK_WIDGET (self)) * self->scale),
    .height =
        (int) ceil (MAX (gtk_widget_get_height (GTK_WIDGET (self)) - self->search_height, 0) * self->scale),
    .scroll = (int) gtk_adjustment_get_value (self->scroll),
    .layout = self->layout,
    .budget = zoe_view_get_budget (self->view),
    .highlight = zoe_search_get_highlight (self->search),
    .chosen_frame = zoe_view_get_frame (self->view, &frame) ? &self->laid_out->frames[frame] : NULL,
    .chosen_flows = study ? study->flows : NULL,
    .hides_flows = !self->shows_flows,
    .colors_by_category = self->colors_by_category,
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

/* These two take the surface. */
static GskRenderNode *
wrap_as_texture (cairo_surface_t *surface, const graphene_rect_t *bounds)
{
  int width = cairo_image_surface_get_width (surface), height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
  return gsk_texture_node_new (texture, bounds);
}

static GskRenderNode *
wrap_as_drawing (cairo_surface_t *surface, const graphene_rect_t *bounds, double scale)
{
  GskRenderNode *node = gsk_cairo_node_new (bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);

  cairo_scale (cr, 1 / scale, 1 / scale);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return node;
}

/* The cairo renderer converts every pixel of a texture whenever it draws any part of it. */
static GskRenderNode *
paint_picture (ZoeTimeline *self, const ZoeScene *scene)
{
  cairo_surface_t *surface = take_surface (self, scene->width, scene->height);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, scene->width / self->scale, scene->height / self->scale);

  zoe_painter_paint (self->painter, scene, surface);
  return GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (GTK_WIDGET (self))))
             ? wrap_as_drawing (surface, &bounds, self->scale)
             : wrap_as_texture (surface, &bounds);
}

void
zoe_timeline_snapshot_picture (ZoeTimeline *self, const ZoeScene *scene, GtkSnapshot *snapshot)
{
  if (!self->picture)
    self->picture = paint_picture (self, scene);
  gtk_snapshot_append_node (snapshot, self->picture);
}

gboolean
zoe_timeline_prepare (ZoeTimeline *self)
{
  ZoeScene scene = zoe_timeline_get_scene (self);

  if (zoe_painter_prepare (self->painter, scene.capture))
    return TRUE;
  if (!self->picture && scene.width > 0 && scene.height > 0)
    self->picture = paint_picture (self, &scene);
  return FALSE;
}

void
zoe_timeline_repaint (ZoeTimeline *self)
{
  self->disturbed_at = g_get_monotonic_time ();
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
zoe_timeline_restyle (ZoeTimeline *self)
{
  drop_style (self);
  zoe_timeline_drop_layout (self);
}
