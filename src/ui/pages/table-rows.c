/* Which of a sheet's rows a table lists, and which of them its cursor is on. */
#include "ui/pages/table-private.h"

gboolean
zoe_sheet_table_is_expanded (ZoeSheetTable *self, guint row)
{
  const ZoeSheetLink *link = &self->sheet->links[row];
  gpointer choice;
  return g_hash_table_lookup_extended (self->expanded, &link->id, NULL, &choice)
             ? choice != NULL
             : link->depth < self->sheet->open_depth;
}

guint
zoe_sheet_table_get_listed (ZoeSheetTable *self, guint position)
{
  return position < self->listed->len ? g_array_index (self->listed, guint, position) : ZOE_NO_ROW;
}

void
zoe_sheet_table_list_rows (ZoeSheetTable *self)
{
  gboolean follows = self->cursor == self->selected_position || self->selected_position == ZOE_NO_ROW;
  guint count = 0;

  self->selected_position = ZOE_NO_ROW;
  g_array_set_size (self->listed, self->sheet ? self->sheet->n_rows : 0);
  for (guint i = 0; self->sheet && i < self->sheet->n_rows;) {
    guint row = self->order ? self->order[i] : i, size = self->sheet->links[row].after - row;

    if (row == self->selected)
      self->selected_position = count;
    g_array_index (self->listed, guint, count++) = row;
    i += size == 1 || zoe_sheet_table_is_expanded (self, row) ? 1 : size;
  }
  g_array_set_size (self->listed, count);

  self->cursor = follows && self->selected_position != ZOE_NO_ROW ? self->selected_position
                                                                  : MIN (self->cursor, MAX (count, 1) - 1);
  if (gtk_adjustment_get_value (self->scroll) >= (double) count * self->row_height)
    gtk_adjustment_set_value (self->scroll, 0);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_RELATION_ROW_COUNT, (int) count,
                                  -1);
  zoe_sheet_table_refresh (self);
}

void
zoe_sheet_table_move_cursor (ZoeSheetTable *self, guint position)
{
  self->cursor = position;
  self->owes_reveal = TRUE;
  zoe_sheet_table_lay_out_again (self);
}

static void
remember_expanded (ZoeSheetTable *self, guint row, gboolean expanded)
{
  g_hash_table_insert (self->expanded, g_memdup2 (&self->sheet->links[row].id, sizeof (guint64)),
                       GINT_TO_POINTER (expanded));
}

void
zoe_sheet_table_set_expanded (ZoeSheetTable *self, guint row, gboolean expanded)
{
  remember_expanded (self, row, expanded);
  zoe_sheet_table_list_rows (self);
}

void
zoe_sheet_table_reveal_selected (ZoeSheetTable *self)
{
  for (guint row = self->selected; row != ZOE_NO_ROW && (row = self->sheet->links[row].parent) != ZOE_NO_ROW;)
    remember_expanded (self, row, TRUE);
  zoe_sheet_table_list_rows (self);
  if (self->selected != ZOE_NO_ROW)
    zoe_sheet_table_move_cursor (self, self->selected_position);
}
