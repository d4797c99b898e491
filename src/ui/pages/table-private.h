/* A GtkColumnView makes widgets for 200 rows however few are in sight, which takes many frames. So a table
 * has its own, with the same CSS nodes, and the theme styles them alike:
 *
 *   columnview ┬ header ─ button ─ box
 *              ╰ listview ─ row ─ cell */
#pragma once

#include "ui/holder.h"
#include "ui/pages/listing.h"
#include "ui/pages/table.h"
#include "ui/pages/text-cell.h"

#define ZOE_UNSORTED (-1)

typedef struct {
  GtkWidget *title; /* NULL while the column is hidden */
  int chosen_width; /* 0 unless the user has set it */
  int width;
} ZoeTableColumn;

struct _ZoeSheetTable {
  AdwBin parent_instance;

  const ZoeSheetKind *kind;
  GtkWidget *view;
  GtkWidget *header;
  GtkWidget *body; /* has the rows that are in sight and the cursor's, in order */
  GtkAdjustment *scroll;
  GtkAdjustment *sideways;
  double offset; /* sideways, from the side that text starts at */
  int width;     /* of all the columns */
  int row_height;
  gboolean has_stale_rows;
  gboolean is_adjusting; /* so it is not the user who scrolls */
  guint catching_up;     /* a tick callback */

  ZoeTableColumn *columns; /* one for each of the kind's */
  ZoeTableColumn *resized; /* by a drag, or NULL */
  int width_before;        /* that drag */
  GSimpleActionGroup *actions;
  GMenu *menu;
  GMenu *choices; /* of columns */

  ZoeSheet *newest;
  GCancellable *sorting;
  int sort_column;
  gboolean is_reversed;

  ZoeSheet *sheet;
  guint *order;   /* NULL for the sheet's own */
  GArray *listed; /* of guint: the rows whose ancestors are all expanded */
  ZoeExpansion *expansion;
  guint64 selected_id; /* it outlasts a row that is gone for a while */
  gboolean has_selection;
  guint selected;
  guint selected_position; /* these two are among the listed */
  guint cursor;            /* the row that takes the focus */
  gboolean owes_reveal;    /* of the cursor's row */
};

/* table.c */
void zoe_sheet_table_sort (ZoeSheetTable *self);
ZoeSheetTable *zoe_sheet_table_of (GtkWidget *part);

/* As the user's own choice. ZOE_NO_ROW selects none. */
void zoe_sheet_table_choose_listed (ZoeSheetTable *self, guint position);

/* table-rows.c */
void zoe_sheet_table_show_listed (ZoeSheetTable *self);
void zoe_sheet_table_reveal_selected (ZoeSheetTable *self);
void zoe_sheet_table_move_cursor (ZoeSheetTable *self, guint position);
gboolean zoe_sheet_table_is_expanded (ZoeSheetTable *self, guint row);
void zoe_sheet_table_set_expanded (ZoeSheetTable *self, guint row, gboolean expanded);
guint zoe_sheet_table_get_listed (ZoeSheetTable *self, guint position); /* or ZOE_NO_ROW */

/* table-strips.c. A strip is the header or a row: it has a child for each column that is shown. */
GtkWidget *zoe_sheet_table_new_strip (const char *css_name);
GtkWidget *zoe_sheet_table_new_body (void);
void zoe_sheet_table_place_strip (ZoeSheetTable *self, GtkWidget *strip, int top, int height);
gboolean zoe_sheet_table_is_mirrored (ZoeSheetTable *self); /* for text from right to left */

/* table-view.c */
void zoe_sheet_table_add_view (ZoeSheetTable *self);
void zoe_sheet_table_lay_out_again (ZoeSheetTable *self);

/* table-cells.c. The first fills only the rows that come into sight, and the second all of them. */
void zoe_sheet_table_place_rows (ZoeSheetTable *self);
void zoe_sheet_table_refresh (ZoeSheetTable *self);
void zoe_sheet_table_remake_rows (ZoeSheetTable *self);
gboolean zoe_sheet_table_lacks_rows (ZoeSheetTable *self);
guint zoe_sheet_table_get_position (GtkWidget *row);
gboolean zoe_sheet_table_focus_cursor (ZoeSheetTable *self);

/* table-input.c */
void zoe_sheet_table_accept_input (ZoeSheetTable *self);

/* table-header.c */
void zoe_sheet_table_accept_header_input (ZoeSheetTable *self);
GtkWidget *zoe_sheet_table_new_title (const ZoeSheetColumn *spec);
void zoe_sheet_table_show_order (ZoeSheetTable *self);
void zoe_sheet_table_share_width (ZoeSheetTable *self, int width);

/* table-columns.c */
void zoe_sheet_table_add_columns (ZoeSheetTable *self);
