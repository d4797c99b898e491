#pragma once

#include "ui/pages/slots.h"
#include "ui/pages/table.h"

#define ZOE_UNSORTED (-1)

struct _ZoeSheetTable {
  AdwBin parent_instance;

  const ZoeSheetKind *kind;
  GtkColumnView *view;
  GtkAdjustment *scroll;
  GtkSingleSelection *selection;
  ZoeSlots *slots;
  GHashTable *cells;  /* the list items that are bound */
  GPtrArray *columns; /* all of the kind's, though only those that are shown are in the view */
  GSimpleActionGroup *actions;
  GMenu *menu;

  ZoeSheet *newest;
  GCancellable *sorting;
  int sort_column;
  gboolean is_reversed;

  ZoeSheet *sheet;
  guint *order;         /* NULL for the sheet's own */
  GArray *listed;       /* of guint: the rows whose ancestors are all expanded */
  GHashTable *expanded; /* an id → whether it is, where the user has said */
  guint64 selected_id;  /* it outlasts a row that is gone for a while */
  gboolean has_selection;
  guint selected;
  guint selected_position; /* among the listed */
  gboolean is_listing;
  gboolean owes_reveal; /* of the selected row */
  guint settling;       /* these two are tick callbacks */
  guint indenting;
};

/* table.c */
void zoe_sheet_table_sort (ZoeSheetTable *self);

/* table-rows.c */
void zoe_sheet_table_list_rows (ZoeSheetTable *self);
void zoe_sheet_table_reveal_selected (ZoeSheetTable *self);
gboolean zoe_sheet_table_is_expanded (ZoeSheetTable *self, guint row);
void zoe_sheet_table_set_expanded (ZoeSheetTable *self, guint row, gboolean expanded);
guint zoe_sheet_table_get_listed (ZoeSheetTable *self, guint position); /* or ZOE_NO_ROW */

/* table-cells.c */
GtkListItemFactory *zoe_sheet_table_new_factory (ZoeSheetTable *self, guint column);
void zoe_sheet_table_refresh (ZoeSheetTable *self); /* the cells in sight */

/* table-input.c */
void zoe_sheet_table_accept_input (ZoeSheetTable *self);

/* table-columns.c */
void zoe_sheet_table_add_columns (ZoeSheetTable *self);
