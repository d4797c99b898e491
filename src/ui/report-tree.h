/* One section of the report, as a tree with columns. */
#pragma once

#include "report/frame-report.h"

#include <adwaita.h>

#define ZOE_TYPE_REPORT_TREE (zoe_report_tree_get_type ())
G_DECLARE_FINAL_TYPE (ZoeReportTree, zoe_report_tree, ZOE, REPORT_TREE, AdwBin)

/* The section must last until the next call has returned. NULL empties the tree. For `linger`, see
 * zoe_report_items_merge(). */
void zoe_report_tree_show (ZoeReportTree *self, const ZoeReportSection *section, gboolean linger);
