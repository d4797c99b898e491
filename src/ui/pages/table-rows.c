/* Which of a sheet's rows a table lists, and which of them its cursor is on. */
#include "ui/pages/table-private.h"

gboolean
zoe_sheet_table_is_expanded (ZoeSheetTable *self, guint row)
{
  return zoe_expansion_get (self->expansion, self->sheet, row);
}

guint
zoe_sheet_table_get_listed (ZoeSheetTable *self, guint position)
{
  return position < self->listed->len ? g_array_index (self->listed, guint, position) : ZOE_NO_ROW;
}

static guint
find_place (gconstpointer rows, guint count, guint row)
{
  for (guint i = 0; i < count && row != ZOE_NO_ROW; i++)
    if (((const guint *) rows)[i] == row)
      return i;
  return ZOE_NO_ROW;
}

void
zoe_sheet_table_show_listed (ZoeSheetTable *self)
{
  gboolean follows = self->cursor == self->selected_position || self->selected_position == ZOE_NO_ROW;
  guint count = self->listed->len;

  self->selected_position = find_place (self->listed->data, count, self->selected);
  self->cursor = follows && self->selected_position != ZOE_NO_ROW ? self->selected_position
                                                                  : MIN (self->cursor, MAX (count, 1) - 1);
  self->has_stale_rows = TRUE;
  if (gtk_adjustment_get_value (self->scroll) >= (double) count * self->row_height)
    gtk_adjustment_set_value (self->scroll, 0);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_RELATION_ROW_COUNT, (int) count,
                                  -1);
  zoe_sheet_table_lay_out_again (self);
}

void
zoe_sheet_table_move_cursor (ZoeSheetTable *self, guint position)
{
  self->cursor = position;
  self->owes_reveal = TRUE;
  zoe_sheet_table_lay_out_again (self);
}

/* For a row that is itself listed. */
static void
list_again_beneath (ZoeSheetTable *self, guint row)
{
  guint after = self->sheet->links[row].after;
  guint place = self->order ? find_place (self->order, self->sheet->n_rows, row) : row;
  guint first = find_place (self->listed->data, self->listed->len, row), end = first;
  g_autoptr (GArray) rows =
      zoe_expansion_list (self->expansion, self->sheet, self->order, place, place + after - row);

  while (zoe_sheet_table_get_listed (self, end) >= row && zoe_sheet_table_get_listed (self, end) < after)
    end++;
  g_array_remove_range (self->listed, first, end - first);
  g_array_insert_vals (self->listed, first, rows->data, rows->len);
}

void
zoe_sheet_table_set_expanded (ZoeSheetTable *self, guint row, gboolean expanded)
{
  zoe_expansion_set (self->expansion, self->sheet, row, expanded);
  list_again_beneath (self, row);
  zoe_sheet_table_show_listed (self);
}

void
zoe_sheet_table_reveal_selected (ZoeSheetTable *self)
{
  guint outermost = ZOE_NO_ROW; /* of those that were collapsed */

  for (guint row = self->selected;
       row != ZOE_NO_ROW && (row = self->sheet->links[row].parent) != ZOE_NO_ROW;) {
    outermost = zoe_sheet_table_is_expanded (self, row) ? outermost : row;
    zoe_expansion_set (self->expansion, self->sheet, row, TRUE);
  }
  if (outermost != ZOE_NO_ROW)
    list_again_beneath (self, outermost);
  zoe_sheet_table_show_listed (self);
  if (self->selected != ZOE_NO_ROW)
    zoe_sheet_table_move_cursor (self, self->selected_position);
}
