#include "ui/pages/drawing.h"

#include <adwaita.h>

#define PADDING 3

void
zoe_drawing_prepare (GtkWidget *widget, const char *label, GCallback on_pressed, GCallback on_key)
{
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (clicks, "pressed", on_pressed, widget);
  g_signal_connect_swapped (keys, "key-pressed", on_key, widget);
  gtk_widget_add_controller (widget, clicks);
  gtk_widget_add_controller (widget, keys);
  g_object_set (widget, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  gtk_widget_add_css_class (widget, "drawing");
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           widget, G_CONNECT_SWAPPED);
}

int
zoe_row_height (GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "X");
  int height;
  pango_layout_get_pixel_size (layout, NULL, &height);
  return height + PADDING;
}

void
zoe_draw_box (GtkSnapshot *snapshot, graphene_rect_t area, ZoeColor color)
{
  GdkRGBA rgba = zoe_color_to_rgba (color, 1);
  gtk_snapshot_append_color (snapshot, &rgba, &area);
}

void
zoe_draw_outline (GtkSnapshot *snapshot, graphene_rect_t area, ZoeColor color)
{
  GdkRGBA rgba = zoe_color_to_rgba (color, 1);
  gtk_snapshot_append_border (snapshot, &(GskRoundedRect){ area }, (float[]){ 2, 2, 2, 2 },
                              (GdkRGBA[]){ rgba, rgba, rgba, rgba });
}

void
zoe_draw_text (GtkWidget *widget, GtkSnapshot *snapshot, graphene_rect_t area, const char *text,
               PangoAlignment alignment, ZoeColor color)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  GdkRGBA rgba = zoe_color_to_rgba (color, 1);

  pango_layout_set_width (layout, MAX ((int) area.size.width - 2 * PADDING, 1) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment (layout, alignment);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (area.origin.x + PADDING, area.origin.y + 1));
  gtk_snapshot_append_layout (snapshot, layout, &rgba);
  gtk_snapshot_restore (snapshot);
}
