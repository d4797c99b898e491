#include "ui/pages/flame.h"

#include "ui/pages/drawing.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_LEVELS 1000
#define NARROWEST_LABEL 24

typedef struct {
  guint row;
  graphene_rect_t area;
} Box;

struct _ZoeFlame {
  GtkWidget parent_instance;

  ZoeSheetTable *table; /* a sibling */
  GtkAdjustment *scroll;
  guint64 zoomed_id;
  gboolean is_zoomed;
};

G_DEFINE_FINAL_TYPE (ZoeFlame, zoe_flame, GTK_TYPE_WIDGET)

static guint
find_zoomed (ZoeFlame *self, const ZoeSheet *sheet)
{
  return self->is_zoomed ? zoe_sheet_find_id (sheet, self->zoomed_id) : ZOE_NO_ROW;
}

/* Those that are in sight. Of the ones thinner than a pixel, one stands for each column, without its
 * children. The zoomed row and its ancestors have the whole width. */
static GArray *
lay_out (ZoeFlame *self, const ZoeSheet *sheet)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  if (!sheet)
    return boxes;

  const ZoeSheetLink *links = sheet->links;
  guint zoomed = find_zoomed (self, sheet);
  double width = gtk_widget_get_width (GTK_WIDGET (self)), height = zoe_row_height (GTK_WIDGET (self));
  double top = gtk_adjustment_get_value (self->scroll);
  double bottom = top + gtk_adjustment_get_page_size (self->scroll), whole = 0;
  g_autofree double *lefts = g_new0 (double, MOST_LEVELS + 1);

  for (guint i = 0; i < sheet->n_rows; i = links[i].after)
    whole += links[i].weight;
  whole = zoomed != ZOE_NO_ROW ? links[zoomed].weight : whole;

  for (guint i = 0; i < sheet->n_rows && whole > 0;) {
    gboolean is_above = i <= zoomed && zoomed < links[i].after;
    gboolean is_inside = zoomed == ZOE_NO_ROW || (zoomed < i && i < links[zoomed].after);
    guint depth = MIN (links[i].depth, MOST_LEVELS);
    double size = is_above ? width : is_inside ? width * links[i].weight / whole : 0;
    double left = lefts[depth], y = depth * height;

    lefts[depth] += size;

    double pixels = round (left + size) - round (left);
    gboolean is_shown = pixels > 0 && y <= bottom && depth < MOST_LEVELS;

    if (is_shown && y + height >= top)
      g_array_append_vals (boxes, &(Box){ i, GRAPHENE_RECT_INIT (round (left), y, pixels, height) }, 1);
    if (is_shown && size >= 1)
      lefts[depth + 1] = left;
    i = is_shown && size >= 1 ? i + 1 : links[i].after;
  }
  return boxes;
}

static void
draw_box (GtkWidget *widget, GtkSnapshot *snapshot, const ZoeSheet *sheet, const Box *box,
          const ZoePalette *palette)
{
  gconstpointer row = zoe_sheet_get_row (sheet, box->row);
  ZoeColor color = sheet->kind->tint (sheet, row, palette);
  graphene_rect_t inside = box->area;

  inside.size = GRAPHENE_SIZE_INIT (MAX (inside.size.width - 1, 1), inside.size.height - 1);
  if (box->area.size.width > 1)
    zoe_draw_box (snapshot, box->area, palette->edge);
  zoe_draw_box (snapshot, inside, color);
  if (inside.size.width >= NARROWEST_LABEL) {
    g_autofree char *label = sheet->kind->label (sheet, row);
    zoe_draw_text (widget, snapshot, inside, label, PANGO_ALIGN_LEFT, zoe_color_choose_ink (color));
  }
}

static void
zoe_flame_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ZoeFlame *self = ZOE_FLAME (widget);
  const ZoeSheet *sheet = zoe_sheet_table_get_sheet (self->table);
  g_autoptr (GArray) boxes = lay_out (self, sheet);
  ZoePalette palette;

  zoe_palette_init (&palette, zoe_theme_get ());
  for (guint i = 0; i < boxes->len; i++) {
    const Box *box = &g_array_index (boxes, Box, i);
    draw_box (widget, snapshot, sheet, box, &palette);
    if (box->row == zoe_sheet_table_get_selected (self->table))
      zoe_draw_outline (snapshot, box->area, palette.text);
  }
}

static guint
find_row_at (ZoeFlame *self, double x, double y)
{
  g_autoptr (GArray) boxes = lay_out (self, zoe_sheet_table_get_sheet (self->table));
  for (guint i = boxes->len; i-- > 0;)
    if (graphene_rect_contains_point (&g_array_index (boxes, Box, i).area, &GRAPHENE_POINT_INIT (x, y)))
      return g_array_index (boxes, Box, i).row;
  return ZOE_NO_ROW;
}

static char *
describe (ZoeFlame *self, guint row)
{
  const ZoeSheet *sheet = zoe_sheet_table_get_sheet (self->table);
  return row != ZOE_NO_ROW ? sheet->kind->label (sheet, zoe_sheet_get_row (sheet, row)) : NULL;
}

static gboolean
zoe_flame_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = describe (ZOE_FLAME (widget), find_row_at (ZOE_FLAME (widget), x, y));
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* Zooming to the zoomed row, or to none, shows everything. */
static void
zoom (ZoeFlame *self, guint row)
{
  const ZoeSheet *sheet = zoe_sheet_table_get_sheet (self->table);
  self->is_zoomed = row != ZOE_NO_ROW && row != find_zoomed (self, sheet);
  self->zoomed_id = self->is_zoomed ? sheet->links[row].id : 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_pressed (ZoeFlame *self, int count, double x, double y)
{
  guint row = find_row_at (self, x, y);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (count == 2)
    zoom (self, row);
  else
    zoe_sheet_table_choose (self->table, row);
}

static guint
find_neighbour (const ZoeSheet *sheet, guint row, guint key)
{
  const ZoeSheetLink *links = sheet->links;
  guint other = key == GDK_KEY_Up     ? links[row].parent
                : key == GDK_KEY_Left ? row - 1
                : key == GDK_KEY_Down ? row + 1
                                      : links[row].after;

  while (key == GDK_KEY_Left && other < sheet->n_rows && links[other].depth > links[row].depth)
    other = links[other].parent;
  gboolean is_kin =
      other < sheet->n_rows &&
      (key == GDK_KEY_Up || links[other].parent == (key == GDK_KEY_Down ? row : links[row].parent));
  return is_kin ? other : row;
}

static gboolean
on_key (ZoeFlame *self, guint key, guint code, GdkModifierType state)
{
  const ZoeSheet *sheet = zoe_sheet_table_get_sheet (self->table);
  guint row = zoe_sheet_table_get_selected (self->table);

  if (!sheet || sheet->n_rows == 0 || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || (key == GDK_KEY_Escape && self->is_zoomed)) {
    zoom (self, key == GDK_KEY_Escape ? ZOE_NO_ROW : row);
  } else if (key >= GDK_KEY_Left && key <= GDK_KEY_Down) {
    double height = zoe_row_height (GTK_WIDGET (self));
    row = row != ZOE_NO_ROW ? find_neighbour (sheet, row, key) : 0;
    zoe_sheet_table_choose (self->table, row);
    gtk_adjustment_clamp_page (self->scroll, sheet->links[row].depth * height,
                               (sheet->links[row].depth + 1) * height);
  } else {
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

/* A selection that the zoom would hide ends the zoom. */
static void
on_table_changed (ZoeFlame *self)
{
  const ZoeSheet *sheet = zoe_sheet_table_get_sheet (self->table);
  guint row = zoe_sheet_table_get_selected (self->table);
  guint zoomed = row != ZOE_NO_ROW ? find_zoomed (self, sheet) : ZOE_NO_ROW;
  g_autofree char *text = describe (self, row);

  if (zoomed != ZOE_NO_ROW && (row >= sheet->links[zoomed].after || zoomed >= sheet->links[row].after))
    self->is_zoomed = FALSE;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text ? text : "", -1);
  gtk_widget_set_size_request (
      GTK_WIDGET (self), 200,
      sheet ? (int) MIN (sheet->n_levels, MOST_LEVELS) * zoe_row_height (GTK_WIDGET (self)) : 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GtkWidget *
zoe_flame_new (ZoeSheetTable *table)
{
  ZoeFlame *self = g_object_new (ZOE_TYPE_FLAME, NULL);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);

  self->table = table;
  self->scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  zoe_drawing_prepare (GTK_WIDGET (self), _ ("Flame Graph"), G_CALLBACK (on_pressed), G_CALLBACK (on_key));
  g_signal_connect_object (table, "changed", G_CALLBACK (on_table_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scroll, "notify", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return scroller;
}

static void
zoe_flame_class_init (ZoeFlameClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->snapshot = zoe_flame_snapshot;
  widget_class->query_tooltip = zoe_flame_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
zoe_flame_init (ZoeFlame *self)
{
}
