/* Shows sheets of one kind, as a table that can be sorted and whose columns can be hidden. From one sheet to
 * the next it keeps its selection, its scroll position and what is expanded.
 *
 * Signals:
 *   "changed"    it has another sheet, or another row is selected
 *   "chosen"     the user selected a row, or clicked the selected one, or selected none
 *   "activated"  by Enter or a double click, on a row with no children */
#pragma once

#include "ui/pages/sheet.h"

#include <adwaita.h>

#define ZOE_TYPE_SHEET_TABLE (zoe_sheet_table_get_type ())
G_DECLARE_FINAL_TYPE (ZoeSheetTable, zoe_sheet_table, ZOE, SHEET_TABLE, AdwBin)

ZoeSheetTable *zoe_sheet_table_new (const ZoeSheetKind *kind, const char *label);

/* A sheet that needs sorting takes its place once a thread has done that. NULL empties the table. */
void zoe_sheet_table_show (ZoeSheetTable *self, ZoeSheet *sheet);
ZoeSheet *zoe_sheet_table_get_sheet (ZoeSheetTable *self);

/* A row of that sheet, or ZOE_NO_ROW; and its struct, or NULL. */
guint zoe_sheet_table_get_selected (ZoeSheetTable *self);
gconstpointer zoe_sheet_table_get_selected_row (ZoeSheetTable *self);

/* Both also expand its ancestors and scroll to it. The second is for the user's own choice. */
void zoe_sheet_table_select (ZoeSheetTable *self, guint row);
void zoe_sheet_table_choose (ZoeSheetTable *self, guint row);

/* Its menu sorts the table and chooses the columns. */
GtkWidget *zoe_sheet_table_new_menu_button (ZoeSheetTable *self);
