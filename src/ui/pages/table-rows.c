/* Which of a sheet's rows a table lists, and how its list comes to have that many. */
#include "ui/pages/table-private.h"

/* A list makes widgets for about this many rows, however few are in sight. Making or destroying them
 * all would take several frames, so it gains and loses them a few at a time. */
#define ROWS_WITH_WIDGETS 210
#define CELLS_A_FRAME 36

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

static guint
count_slots (ZoeSheetTable *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->slots));
}

static void
set_slots (ZoeSheetTable *self, guint count)
{
  self->is_listing = TRUE;
  zoe_slots_set_count (self->slots, count);
  gtk_single_selection_set_selected (
      self->selection, self->selected_position < count ? self->selected_position : GTK_INVALID_LIST_POSITION);
  self->is_listing = FALSE;
}

static guint
find_first_in_sight (ZoeSheetTable *self)
{
  return (guint) (gtk_adjustment_get_value (self->scroll) * count_slots (self) /
                  MAX (gtk_adjustment_get_upper (self->scroll), 1));
}

/* Slots beyond those that have widgets come and go for nothing. */
static void
approach_count (ZoeSheetTable *self)
{
  guint step = MAX (CELLS_A_FRAME / g_list_model_get_n_items (gtk_column_view_get_columns (self->view)), 1);
  guint most = count_slots (self) + step;
  guint least = MIN (count_slots (self), find_first_in_sight (self) + ROWS_WITH_WIDGETS);

  set_slots (self, CLAMP (self->listed->len, least - MIN (step, least),
                          most < ROWS_WITH_WIDGETS ? most : G_MAXUINT));
}

static gboolean
settle (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  ZoeSheetTable *self = ZOE_SHEET_TABLE (widget);

  if (count_slots (self) != self->listed->len) {
    approach_count (self);
    return G_SOURCE_CONTINUE;
  }

  /* A list cannot scroll to a row before it has a size. */
  if (self->owes_reveal && gtk_widget_get_mapped (widget) && gtk_adjustment_get_page_size (self->scroll) == 0)
    return G_SOURCE_CONTINUE;
  if (self->owes_reveal && self->selected_position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (self->view)), "list.scroll-to-item",
                                "u", self->selected_position);
  self->owes_reveal = FALSE;
  self->settling = 0;
  return G_SOURCE_REMOVE;
}

void
zoe_sheet_table_list_rows (ZoeSheetTable *self)
{
  guint count = 0;

  self->selected_position = GTK_INVALID_LIST_POSITION;
  g_array_set_size (self->listed, self->sheet ? self->sheet->n_rows : 0);
  for (guint i = 0; self->sheet && i < self->sheet->n_rows;) {
    guint row = self->order ? self->order[i] : i, size = self->sheet->links[row].after - row;

    if (row == self->selected)
      self->selected_position = count;
    g_array_index (self->listed, guint, count++) = row;
    i += size == 1 || zoe_sheet_table_is_expanded (self, row) ? 1 : size;
  }
  g_array_set_size (self->listed, count);

  if (find_first_in_sight (self) >= count)
    gtk_adjustment_set_value (self->scroll, 0);

  approach_count (self);
  if (!self->settling && (count_slots (self) != count || self->owes_reveal))
    self->settling = gtk_widget_add_tick_callback (GTK_WIDGET (self), settle, NULL, NULL);
  zoe_sheet_table_refresh (self);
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
  self->owes_reveal = TRUE;
  zoe_sheet_table_list_rows (self);
}
