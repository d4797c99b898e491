/* One section of the report, as a tree with columns. "zone-selected" gives the name in the row that the user
 * selected, or NULL if that is no zone. */
#pragma once

#include "report/frame-report.h"

#include <adwaita.h>

typedef enum {
  ZOE_TREE_LINGER = 1 << 0,  /* see zoe_report_items_merge() */
  ZOE_TREE_REORDER = 1 << 1, /* without it, rows keep their places */
  ZOE_TREE_EXPAND = 1 << 2,  /* at every depth, to bring what was searched for into view */
} ZoeTreeFlags;

#define ZOE_TYPE_REPORT_TREE (zoe_report_tree_get_type ())
G_DECLARE_FINAL_TYPE (ZoeReportTree, zoe_report_tree, ZOE, REPORT_TREE, AdwBin)

/* The section must last until the next call has returned. NULL empties the tree. */
void zoe_report_tree_show (ZoeReportTree *self, const ZoeReportSection *section, ZoeTreeFlags flags);
