/* For the selected row of the statistics, or else the first: a histogram of its calls, its time in each
 * frame, and its longest calls. */
#pragma once

#include "ui/pages/table.h"
#include "ui/timeline/view.h"

GtkWidget *zoe_spread_pane_new (ZoeSheetTable *statistics, ZoeView *view);
