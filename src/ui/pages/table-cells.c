/* A table's cells. */
#include "ui/pages/share-bar.h"
#include "ui/pages/table-private.h"

#define FIRST_ROWS 8 /* taken to be in sight while the list has no height yet */
#define INDENT 14
#define MOST_INDENTS 12 /* deeper rows show their depth as a number, so that their names stay in sight */

static guint
get_column (gpointer object)
{
  return GPOINTER_TO_UINT (g_object_get_data (object, "column"));
}

static void
show_branch (ZoeSheetTable *self, GtkWidget *branch, guint row)
{
  GtkWidget *arrow = gtk_widget_get_first_child (branch);
  guint depth = self->sheet->links[row].depth;
  gboolean is_parent = zoe_sheet_has_children (self->sheet, row);
  gboolean is_expanded = is_parent && zoe_sheet_table_is_expanded (self, row);
  const char *icon = !is_parent ? NULL : is_expanded ? "pan-down-symbolic" : "pan-end-symbolic";

  if (gtk_widget_get_margin_start (arrow) != (int) MIN (depth, MOST_INDENTS) * INDENT)
    gtk_widget_set_margin_start (arrow, (int) MIN (depth, MOST_INDENTS) * INDENT);
  if (g_strcmp0 (icon, gtk_image_get_icon_name (GTK_IMAGE (arrow))) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (arrow), icon);

  gtk_accessible_update_state (GTK_ACCESSIBLE (branch), GTK_ACCESSIBLE_STATE_EXPANDED,
                               is_parent ? is_expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (branch), GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) depth + 1,
                                  -1);
}

static void
refresh_cell (ZoeSheetTable *self, GtkListItem *cell)
{
  guint row = zoe_sheet_table_get_listed (self, gtk_list_item_get_position (cell));
  GtkWidget *child = gtk_list_item_get_child (cell);

  /* Its row has gone, and it is soon to follow. */
  gtk_widget_set_opacity (child, row != ZOE_NO_ROW);
  if (row == ZOE_NO_ROW)
    return;

  if (ZOE_IS_SHARE_BAR (child)) {
    zoe_share_bar_set_fraction (ZOE_SHARE_BAR (child),
                                zoe_sheet_get_figure (self->sheet, row, get_column (cell)) / 100);
    return;
  }

  g_autofree char *text = zoe_sheet_dup_text (self->sheet, row, get_column (cell));
  guint depth = GTK_IS_BOX (child) ? self->sheet->links[row].depth : 0;
  g_autofree char *numbered = depth > MOST_INDENTS ? g_strdup_printf ("%u · %s", depth, text) : NULL;

  gtk_inscription_set_text (GTK_INSCRIPTION (GTK_IS_BOX (child) ? gtk_widget_get_last_child (child) : child),
                            numbered ? numbered : text);
}

/* Laying out new text for all the rows that are bound would take longer than a frame. */
static gboolean
is_in_sight (ZoeSheetTable *self, GtkListItem *cell)
{
  double rows_per_pixel = g_list_model_get_n_items (G_LIST_MODEL (self->slots)) /
                          MAX (gtk_adjustment_get_upper (self->scroll), 1);
  double place = gtk_list_item_get_position (cell) - gtk_adjustment_get_value (self->scroll) * rows_per_pixel;

  return place >= -2 &&
         place <= MAX (gtk_adjustment_get_page_size (self->scroll) * rows_per_pixel + 1, FIRST_ROWS);
}

static gboolean
refresh_branches (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  ZoeSheetTable *self = ZOE_SHEET_TABLE (widget);
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->cells);
  for (gpointer cell; g_hash_table_iter_next (&iter, &cell, NULL);) {
    guint row = zoe_sheet_table_get_listed (self, gtk_list_item_get_position (cell));
    if (row != ZOE_NO_ROW && GTK_IS_BOX (gtk_list_item_get_child (cell)) && is_in_sight (self, cell))
      show_branch (self, gtk_list_item_get_child (cell), row);
  }
  self->indenting = 0;
  return G_SOURCE_REMOVE;
}

void
zoe_sheet_table_refresh (ZoeSheetTable *self)
{
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->cells);
  for (gpointer cell; g_hash_table_iter_next (&iter, &cell, NULL);)
    if (is_in_sight (self, cell))
      refresh_cell (self, cell);

  /* Branches change their layout, which they must not do when they come into sight during an allocation. */
  if (!self->indenting && self->kind->depth.type != ZOE_FIELD_NONE)
    self->indenting = gtk_widget_add_tick_callback (GTK_WIDGET (self), refresh_branches, NULL, NULL);
}

static gboolean
tell_whole_text (GtkInscription *text, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_inscription_get_text (text));
  return TRUE;
}

static GtkWidget *
make_cell (const ZoeSheetKind *kind, guint column)
{
  if (kind->columns[column].unit == ZOE_UNIT_BAR)
    return g_object_new (ZOE_TYPE_SHARE_BAR, "valign", GTK_ALIGN_CENTER, NULL);

  /* Its size is from the style sheet, since asking each cell's font for it is slow. */
  GtkWidget *text =
      g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", 0, "min-lines", 0, "hexpand", TRUE, "has-tooltip",
                    TRUE, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  g_signal_connect (text, "query-tooltip", G_CALLBACK (tell_whole_text), NULL);
  if (kind->columns[column].unit != ZOE_UNIT_TEXT) {
    gtk_inscription_set_xalign (GTK_INSCRIPTION (text), 1);
    gtk_widget_add_css_class (text, "numeric");
  } else if (column == 0 && kind->depth.type != ZOE_FIELD_NONE) {
    GtkWidget *branch = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append (GTK_BOX (branch),
                    g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append (GTK_BOX (branch), text);
    return branch;
  }
  return text;
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *cell, ZoeSheetTable *self)
{
  GtkWidget *child = make_cell (self->kind, get_column (factory));

  g_object_set_data (G_OBJECT (cell), "column", GUINT_TO_POINTER (get_column (factory)));
  g_object_set_data (G_OBJECT (child), "cell", cell);
  gtk_list_item_set_child (cell, child);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *cell, ZoeSheetTable *self)
{
  g_hash_table_add (self->cells, cell);
  guint row = zoe_sheet_table_get_listed (self, gtk_list_item_get_position (cell));

  if (row == ZOE_NO_ROW || !is_in_sight (self, cell))
    return;
  refresh_cell (self, cell);
  if (GTK_IS_BOX (gtk_list_item_get_child (cell)))
    show_branch (self, gtk_list_item_get_child (cell), row);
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
