/* A row of the report, as a list shows it. An item outlives the report that it was made from and is updated
 * in place, so a list keeps its selection, its scroll position and what is expanded. */
#pragma once

#include "report/frame-report.h"

#define ZOE_TYPE_REPORT_ITEM (zoe_report_item_get_type ())
G_DECLARE_FINAL_TYPE (ZoeReportItem, zoe_report_item, ZOE, REPORT_ITEM, GObject)

/* Makes `items` show `rows`, which must last until the next merge. Items keep their order, and new ones go
 * last. With `linger`, one whose row has gone shows zeros for a while, since it may well come back. */
void zoe_report_items_merge (GListStore *items, const ZoeReportRow *rows, guint n_rows, gboolean linger);

/* Makes zoe_report_item_compare() follow the order of the rows that were last merged, at every level.
 * Returns whether that changed anything. */
gboolean zoe_report_items_rank (GListModel *items, const ZoeReportRow *rows);
int zoe_report_item_compare (gconstpointer a, gconstpointer b, gpointer unused);

/* Fit to show. */
const char *zoe_report_item_get_name (ZoeReportItem *self);

/* All zeros while it lingers. It lasts until the next merge. */
const ZoeReportRow *zoe_report_item_get_row (ZoeReportItem *self);

/* NULL for a leaf. They are made when first asked for. */
GListModel *zoe_report_item_get_children (ZoeReportItem *self);

/* TRUE the first time that it is called on an item with children. */
gboolean zoe_report_item_take_first_sight (ZoeReportItem *self);
