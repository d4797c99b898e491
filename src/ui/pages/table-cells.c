/* A table's cells, and the clicks and keys that they take. */
#include "ui/pages/table-private.h"
#include "ui/report-columns.h"

#define INDENT 14
#define MOST_INDENTS 12 /* deeper rows show their depth as a number, so that their names stay in sight */

static guint
get_column (gpointer object)
{
  return GPOINTER_TO_UINT (g_object_get_data (object, "column"));
}

static void
show_branch (ZoeSheetTable *self, GtkWidget *branch, guint row, const char *name)
{
  GtkWidget *arrow = gtk_widget_get_first_child (branch);
  guint depth = self->sheet->links[row].depth;
  gboolean is_parent = zoe_sheet_has_children (self->sheet, row);
  gboolean is_expanded = is_parent && zoe_sheet_table_is_expanded (self, row);
  const char *icon = !is_parent ? NULL : is_expanded ? "pan-down-symbolic" : "pan-end-symbolic";
  g_autofree char *numbered = depth > MOST_INDENTS ? g_strdup_printf ("%u · %s", depth, name) : NULL;

  if (gtk_widget_get_margin_start (arrow) != (int) MIN (depth, MOST_INDENTS) * INDENT)
    gtk_widget_set_margin_start (arrow, (int) MIN (depth, MOST_INDENTS) * INDENT);
  if (g_strcmp0 (icon, gtk_image_get_icon_name (GTK_IMAGE (arrow))) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (arrow), icon);
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (branch)), numbered ? numbered : name);
  gtk_accessible_update_state (GTK_ACCESSIBLE (branch), GTK_ACCESSIBLE_STATE_EXPANDED,
                               is_parent ? is_expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (branch), GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) depth + 1,
                                  -1);
}

static void
refresh_cell (ZoeSheetTable *self, GtkListItem *cell)
{
  guint row = zoe_sheet_table_get_listed (self, gtk_list_item_get_position (cell));
  if (row == ZOE_NO_ROW)
    return; /* it is being removed */

  GtkWidget *child = gtk_list_item_get_child (cell);
  g_autofree char *text = zoe_sheet_dup_text (self->sheet, row, get_column (cell));
  if (GTK_IS_INSCRIPTION (child))
    gtk_inscription_set_text (GTK_INSCRIPTION (child), text);
  else
    show_branch (self, child, row, text);
}

void
zoe_sheet_table_refresh (ZoeSheetTable *self)
{
  g_autoptr (GPtrArray) cells = zoe_list_cells_in_sight (self->cells, self->scroll, self->listed->len);
  for (guint i = 0; i < cells->len; i++)
    refresh_cell (self, cells->pdata[i]);
}

/* These change their layout, which they must not do when they scroll into sight during an allocation. */
void
zoe_sheet_table_refresh_branches (ZoeSheetTable *self)
{
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->cells);
  for (gpointer cell; g_hash_table_iter_next (&iter, &cell, NULL);)
    if (GTK_IS_BOX (gtk_list_item_get_child (cell)))
      refresh_cell (self, cell);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *cell, ZoeSheetTable *self)
{
  guint column = get_column (factory);
  GtkWidget *child = zoe_cell_text_new ();

  if (self->kind->columns[column].unit != ZOE_UNIT_TEXT) {
    gtk_inscription_set_xalign (GTK_INSCRIPTION (child), 1);
    gtk_widget_add_css_class (child, "numeric");
  } else if (column == 0 && self->kind->depth.type != ZOE_FIELD_NONE) {
    GtkWidget *branch = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append (GTK_BOX (branch),
                    g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append (GTK_BOX (branch), child);
    child = branch;
  }
  g_object_set_data (G_OBJECT (cell), "column", GUINT_TO_POINTER (column));
  g_object_set_data (G_OBJECT (child), "cell", cell);
  gtk_list_item_set_child (cell, child);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *cell, ZoeSheetTable *self)
{
  g_hash_table_add (self->cells, cell);
  refresh_cell (self, cell);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *cell, ZoeSheetTable *self)
{
  g_hash_table_remove (self->cells, cell);
}

GtkListItemFactory *
zoe_sheet_table_new_factory (ZoeSheetTable *self, guint column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (column));
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, 0);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, 0);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, 0);
  return factory;
}

/* For a cell's child, something inside that, or the cell's own widget. */
static guint
find_row_of (ZoeSheetTable *self, GtkWidget *widget)
{
  GtkWidget *near[] = { widget, gtk_widget_get_parent (widget), gtk_widget_get_first_child (widget) };

  for (gsize i = 0; i < G_N_ELEMENTS (near); i++) {
    GtkListItem *cell = near[i] ? g_object_get_data (G_OBJECT (near[i]), "cell") : NULL;
    if (cell)
      return zoe_sheet_table_get_listed (self, gtk_list_item_get_position (cell));
  }
  return ZOE_NO_ROW;
}

static void
toggle (ZoeSheetTable *self, guint row)
{
  zoe_sheet_table_set_expanded (self, row, !zoe_sheet_table_is_expanded (self, row));
}

static void
on_pressed (GtkGesture *gesture, int count, double x, double y, ZoeSheetTable *self)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self->view), x, y, GTK_PICK_DEFAULT);
  guint row = widget ? find_row_of (self, widget) : ZOE_NO_ROW;

  if (row != ZOE_NO_ROW && GTK_IS_IMAGE (widget) && zoe_sheet_has_children (self->sheet, row)) {
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    toggle (self, row);
  } else if (row != ZOE_NO_ROW && row == self->selected && count == 1) {
    g_signal_emit_by_name (self, "chosen");
  }
}

static void
on_activate (ZoeSheetTable *self, guint position)
{
  guint row = zoe_sheet_table_get_listed (self, position);

  if (row != self->selected)
    zoe_sheet_table_choose (self, row);
  if (zoe_sheet_has_children (self->sheet, row))
    toggle (self, row);
  else
    g_signal_emit_by_name (self, "activated");
}

/* On a row with no children, the arrows scroll as usual. */
static gboolean
on_key (ZoeSheetTable *self, guint key, guint code, GdkModifierType state)
{
  gboolean opens = key == GDK_KEY_Right || key == GDK_KEY_plus || key == GDK_KEY_KP_Add;
  gboolean closes = key == GDK_KEY_Left || key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract;

  if (!(opens || closes) || state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || self->selected == ZOE_NO_ROW ||
      !zoe_sheet_has_children (self->sheet, self->selected))
    return GDK_EVENT_PROPAGATE;
  zoe_sheet_table_set_expanded (self, self->selected, opens);
  return GDK_EVENT_STOP;
}

void
zoe_sheet_table_accept_input (ZoeSheetTable *self)
{
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect (clicks, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self->view), clicks);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);
}
