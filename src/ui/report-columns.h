/* The columns of a tree of ZoeReportItem. */
#pragma once

#include "render/format.h"

#include <gtk/gtk.h>

/* Returns the set of the list items that are bound to a row, and keeps it up to date. */
GHashTable *zoe_report_columns_add (GtkColumnView *view);

/* For one of those, after its item has changed. */
void zoe_report_cell_refresh (GtkListItem *cell);

/* A cell clips on the left, which would leave a wrong number, so a large one gives up its small digits. */
ZoeFigure zoe_format_to_fit (double value, int decimals, int width);
