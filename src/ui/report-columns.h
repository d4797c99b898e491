/* The columns of a tree of ZoeReportItem. */
#pragma once

#include "render/format.h"

#include <gtk/gtk.h>

/* Returns the set of the list items that are bound to a row, and keeps it up to date. */
GHashTable *zoe_report_columns_add (GtkColumnView *view);

/* For one of those, after its item has changed. */
void zoe_report_cell_refresh (GtkListItem *cell);

/* A list keeps 200 rows bound, and laying out new text for them all would take longer than a frame. */
GPtrArray *zoe_list_cells_in_sight (GHashTable *bound, GtkAdjustment *scroll, guint n_rows);

/* An inscription that is cut short to fit, with all its text as a tooltip. */
GtkWidget *zoe_cell_text_new (void);

/* Figures are aligned to the end, and a column has no property that would put its title there too. */
void zoe_align_title_to_end (GtkColumnView *view, guint position);

/* A cell clips on the left, which would leave a wrong number, so a large one gives up its small digits. */
ZoeFigure zoe_format_to_fit (double value, int decimals, int width);
