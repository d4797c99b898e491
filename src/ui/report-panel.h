/* The frame-averaged report of the selected range, or else of the latest frames while live, or else of
 * everything. It is worked out on a thread, and only while the panel is on screen. */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

#define ZOE_TYPE_REPORT_PANEL (zoe_report_panel_get_type ())
G_DECLARE_FINAL_TYPE (ZoeReportPanel, zoe_report_panel, ZOE, REPORT_PANEL, AdwBin)

/* Call it once, before the widget is shown. */
void zoe_report_panel_set_view (ZoeReportPanel *self, ZoeView *view);
