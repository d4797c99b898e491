#include "ui/pages/text-cell.h"

#define ICON 16
#define ICON_ROOM (ICON + 4)

struct _ZoeTextCell {
  GtkWidget parent_instance;

  PangoLayout *layout;
  int whole_width; /* of the text; 0 until it is laid out */
  gboolean is_figure;
  gboolean is_title;
  const char *icon;
  int indent;
  int icon_room;
};

G_DEFINE_FINAL_TYPE (ZoeTextCell, zoe_text_cell, GTK_TYPE_WIDGET)

static gboolean
is_mirrored (ZoeTextCell *self)
{
  return (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL) != self->is_figure;
}

/* The left edge of something that lies so far from the side that the cell is aligned to. */
static int
find_left (ZoeTextCell *self, int distance, int width)
{
  return is_mirrored (self) ? gtk_widget_get_width (GTK_WIDGET (self)) - distance - width : distance;
}

static int
measure_text (ZoeTextCell *self)
{
  if (self->whole_width == 0) {
    pango_layout_set_width (self->layout, -1);
    pango_layout_get_pixel_size (self->layout, &self->whole_width, NULL);
  }
  return self->whole_width;
}

static int
find_text_room (ZoeTextCell *self)
{
  return gtk_widget_get_width (GTK_WIDGET (self)) - self->indent - self->icon_room;
}

GtkIconPaintable *
zoe_text_cell_load_icon (GtkWidget *widget, const char *name)
{
  return gtk_icon_theme_lookup_icon (gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), name,
                                     NULL, ICON, gtk_widget_get_scale_factor (widget),
                                     gtk_widget_get_direction (widget), GTK_ICON_LOOKUP_PRELOAD);
}

static void
draw_icon (ZoeTextCell *self, GtkSnapshot *snapshot, int distance, const GdkRGBA *color)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (GtkIconPaintable) icon = zoe_text_cell_load_icon (widget, self->icon);
  int top = (gtk_widget_get_height (widget) - ICON) / 2;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (find_left (self, distance, ICON), top));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON, ICON, color, 1);
  gtk_snapshot_restore (snapshot);
}

static void
zoe_text_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ZoeTextCell *self = ZOE_TEXT_CELL (widget);
  int room = find_text_room (self);
  PangoRectangle text;
  GdkRGBA color;

  if (room <= 0)
    return;

  int cut = measure_text (self) > room ? room * PANGO_SCALE : -1;
  pango_layout_set_width (self->layout, cut);
  pango_layout_get_pixel_extents (self->layout, NULL, &text);
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  if (self->icon)
    draw_icon (self, snapshot, self->is_title ? text.width + ICON_ROOM - ICON : self->indent, &color);

  int left = find_left (self, self->is_title ? 0 : self->indent + self->icon_room, text.width) - text.x;
  int top = (gtk_widget_get_height (widget) - text.height) / 2;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (left, top));
  gtk_snapshot_append_layout (snapshot, self->layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
zoe_text_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *least, int *natural,
                       int *least_baseline, int *natural_baseline)
{
  ZoeTextCell *self = ZOE_TEXT_CELL (widget);
  if (self->is_title && orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural = measure_text (self) + self->icon_room;
}

static gboolean
zoe_text_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  ZoeTextCell *self = ZOE_TEXT_CELL (widget);
  gtk_tooltip_set_text (tooltip, zoe_text_cell_get_text (self));
  return measure_text (self) > find_text_room (self);
}

static void
forget_layout (ZoeTextCell *self)
{
  self->whole_width = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
zoe_text_cell_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (zoe_text_cell_parent_class)->css_changed (widget, change);
  forget_layout (ZOE_TEXT_CELL (widget));
}

void
zoe_text_cell_set_text (ZoeTextCell *self, const char *text)
{
  if (!g_str_equal (text, zoe_text_cell_get_text (self))) {
    pango_layout_set_text (self->layout, text, -1);
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    forget_layout (self);
  }
}

const char *
zoe_text_cell_get_text (ZoeTextCell *self)
{
  return pango_layout_get_text (self->layout);
}

void
zoe_text_cell_set_icon (ZoeTextCell *self, const char *name, int indent)
{
  if (name != self->icon || indent != self->indent)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->icon = name;
  self->indent = indent;
  self->icon_room = ICON_ROOM;
}

gboolean
zoe_text_cell_has_icon_at (ZoeTextCell *self, double x)
{
  int left = find_left (self, self->indent + ICON - ICON_ROOM, 2 * ICON_ROOM - ICON);
  return self->icon && x >= left && x < left + 2 * ICON_ROOM - ICON;
}

static void
make_layout (ZoeTextCell *self, GtkWidget *font_owner)
{
  self->layout = gtk_widget_create_pango_layout (font_owner, NULL);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (self->layout, TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
zoe_text_cell_new (GtkWidget *table, gboolean is_figure)
{
  ZoeTextCell *self = g_object_new (ZOE_TYPE_TEXT_CELL, "css-name", "cell", "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_GRID_CELL, NULL);

  self->is_figure = is_figure;
  make_layout (self, table);
  if (is_figure) {
    g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
    pango_layout_set_attributes (self->layout, attributes);
  }
  return GTK_WIDGET (self);
}

GtkWidget *
zoe_text_cell_new_title (const char *title, gboolean is_figure)
{
  ZoeTextCell *self = g_object_new (ZOE_TYPE_TEXT_CELL, "css-name", "box", "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_LABEL, NULL);

  self->is_figure = is_figure;
  self->is_title = TRUE;
  make_layout (self, GTK_WIDGET (self));
  zoe_text_cell_set_text (self, title);
  zoe_text_cell_set_icon (self, NULL, 0);
  return GTK_WIDGET (self);
}

static void
zoe_text_cell_finalize (GObject *object)
{
  g_object_unref (ZOE_TEXT_CELL (object)->layout);
  G_OBJECT_CLASS (zoe_text_cell_parent_class)->finalize (object);
}

static void
zoe_text_cell_class_init (ZoeTextCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = zoe_text_cell_finalize;
  widget_class->snapshot = zoe_text_cell_snapshot;
  widget_class->measure = zoe_text_cell_measure;
  widget_class->query_tooltip = zoe_text_cell_query_tooltip;
  widget_class->css_changed = zoe_text_cell_css_changed;
}

static void
zoe_text_cell_init (ZoeTextCell *self)
{
}
