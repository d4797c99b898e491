/* The widgets of the rows that are in sight. A row that leaves gives its widgets to one that comes. */
#include "ui/pages/share-bar.h"
#include "ui/pages/table-private.h"

#define INDENT 14
#define MOST_INDENTS 12 /* deeper rows show their depth as a number, so that their names stay in sight */

guint
zoe_sheet_table_get_position (GtkWidget *row)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (row), "position"));
}

static void
show_branch (ZoeSheetTable *self, GtkWidget *strip, guint row, const char *name)
{
  ZoeTextCell *cell = ZOE_TEXT_CELL (gtk_widget_get_first_child (strip));
  guint depth = self->sheet->links[row].depth;
  gboolean is_parent = zoe_sheet_has_children (self->sheet, row);
  gboolean is_expanded = is_parent && zoe_sheet_table_is_expanded (self, row);
  const char *icon = !is_parent ? NULL : is_expanded ? "pan-down-symbolic" : "pan-end-symbolic";
  g_autofree char *numbered = depth > MOST_INDENTS ? g_strdup_printf ("%u · %s", depth, name) : NULL;

  zoe_text_cell_set_text (cell, numbered ? numbered : name);
  zoe_text_cell_set_icon (cell, icon, (int) MIN (depth, MOST_INDENTS) * INDENT);
  gtk_accessible_update_state (GTK_ACCESSIBLE (strip), GTK_ACCESSIBLE_STATE_EXPANDED,
                               is_parent ? is_expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (strip), GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) depth + 1, -1);
}

static void
fill_row (ZoeSheetTable *self, GtkWidget *strip, guint position)
{
  guint row = zoe_sheet_table_get_listed (self, position);
  GtkWidget *cell = gtk_widget_get_first_child (strip);
  g_autoptr (GString) spoken = g_string_new (NULL);

  for (guint i = 0; i < self->kind->n_columns; i++) {
    if (!self->columns[i].title)
      continue;

    g_autofree char *text = ZOE_IS_TEXT_CELL (cell) ? zoe_sheet_dup_text (self->sheet, row, i) : NULL;
    if (!text)
      zoe_share_bar_set_fraction (ZOE_SHARE_BAR (adw_bin_get_child (ADW_BIN (cell))),
                                  zoe_sheet_get_figure (self->sheet, row, i) / 100);
    else if (i == 0 && self->kind->depth.type != ZOE_FIELD_NONE)
      show_branch (self, strip, row, text);
    else
      zoe_text_cell_set_text (ZOE_TEXT_CELL (cell), text);
    if (text && *text)
      g_string_append (g_string_append (spoken, spoken->len > 0 ? ", " : ""), text);
    cell = gtk_widget_get_next_sibling (cell);
  }

  g_object_set_data (G_OBJECT (strip), "position", GUINT_TO_POINTER (position));
  if (row == self->selected)
    gtk_widget_set_state_flags (strip, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (strip, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (strip), GTK_ACCESSIBLE_STATE_SELECTED, row == self->selected,
                               -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (strip), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken->str, -1);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (strip), GTK_ACCESSIBLE_RELATION_ROW_INDEX,
                                  (int) position + 1, -1);
}

static GtkWidget *
make_cell (ZoeSheetTable *self, ZoeUnit unit)
{
  if (unit != ZOE_UNIT_BAR)
    return zoe_text_cell_new (self->view, unit != ZOE_UNIT_TEXT);
  return g_object_new (ADW_TYPE_BIN, "css-name", "cell", "accessible-role", GTK_ACCESSIBLE_ROLE_GRID_CELL,
                       "child", g_object_new (ZOE_TYPE_SHARE_BAR, "valign", GTK_ALIGN_CENTER, NULL), NULL);
}

static GtkWidget *
make_row (ZoeSheetTable *self)
{
  GtkWidget *strip = zoe_sheet_table_new_strip ("row");

  gtk_widget_set_focusable (strip, TRUE);
  gtk_widget_add_css_class (strip, "activatable");
  for (guint i = 0; i < self->kind->n_columns; i++)
    if (self->columns[i].title)
      gtk_widget_set_parent (make_cell (self, self->kind->columns[i].unit), strip);
  return strip;
}

static GtkWidget *
find_row (ZoeSheetTable *self, guint position)
{
  GtkWidget *row = gtk_widget_get_first_child (self->body);
  while (row && zoe_sheet_table_get_position (row) != position)
    row = gtk_widget_get_next_sibling (row);
  return row;
}

gboolean
zoe_sheet_table_focus_cursor (ZoeSheetTable *self)
{
  GtkWidget *row = find_row (self, self->cursor);
  return row && (gtk_widget_is_focus (row) || gtk_widget_grab_focus (row));
}

gboolean
zoe_sheet_table_lacks_rows (ZoeSheetTable *self)
{
  double top = gtk_adjustment_get_value (self->scroll),
         bottom = top + gtk_adjustment_get_page_size (self->scroll);
  guint end = MIN ((guint) (bottom / self->row_height) + 1, self->listed->len);

  for (guint position = (guint) (top / self->row_height); position < end; position++)
    if (!find_row (self, position))
      return TRUE;
  return FALSE;
}

/* They are as many however the table is scrolled, so that scrolling makes no widgets. */
static GArray *
list_wanted (ZoeSheetTable *self)
{
  GArray *wanted = g_array_new (FALSE, FALSE, sizeof (guint));
  guint all = self->listed->len;
  guint count = MIN ((guint) (gtk_adjustment_get_page_size (self->scroll) / self->row_height) + 2, all);
  guint first = MIN ((guint) (gtk_adjustment_get_value (self->scroll) / self->row_height), all - count);

  if (self->cursor < first)
    g_array_append_val (wanted, self->cursor);
  for (guint position = first; position < first + count; position++)
    g_array_append_val (wanted, position);
  if (self->cursor >= first + count && self->cursor < all)
    g_array_append_val (wanted, self->cursor);
  return wanted;
}

void
zoe_sheet_table_place_rows (ZoeSheetTable *self)
{
  g_autoptr (GArray) wanted = list_wanted (self);
  const guint *positions = (const guint *) wanted->data;
  g_autofree GtkWidget **kept = g_new0 (GtkWidget *, wanted->len);
  g_autoptr (GPtrArray) spare = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);
  GtkWidget *row = gtk_widget_get_first_child (self->body), *previous = NULL;

  for (guint i = 0; row; row = gtk_widget_get_next_sibling (row)) {
    while (i < wanted->len && positions[i] < zoe_sheet_table_get_position (row))
      i++;
    if (i < wanted->len && positions[i] == zoe_sheet_table_get_position (row))
      kept[i] = row;
    else
      g_ptr_array_add (spare, row);
  }

  for (guint i = 0; i < wanted->len; i++, previous = row) {
    row = kept[i]          ? kept[i]
          : spare->len > 0 ? g_ptr_array_steal_index (spare, spare->len - 1)
                           : make_row (self);
    if (!kept[i] || self->has_stale_rows)
      fill_row (self, row, positions[i]);
    if (!kept[i])
      gtk_widget_insert_after (row, self->body, previous);
  }
  self->has_stale_rows = FALSE;
  if (gtk_widget_get_focus_child (self->body))
    zoe_sheet_table_focus_cursor (self);
}

void
zoe_sheet_table_refresh (ZoeSheetTable *self)
{
  self->has_stale_rows = TRUE;
  zoe_sheet_table_lay_out_again (self);
}

void
zoe_sheet_table_remake_rows (ZoeSheetTable *self)
{
  gboolean had_focus = gtk_widget_get_focus_child (self->body) != NULL;

  zoe_widget_drop_children (self->body);
  zoe_sheet_table_refresh (self);
  if (had_focus)
    zoe_sheet_table_focus_cursor (self);
}
