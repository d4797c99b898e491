/* The Profiler page: the frame-averaged report, as a tree for the GPU and one for the CPU. */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

#define ZOE_TYPE_REPORT_PANEL (zoe_report_panel_get_type ())
G_DECLARE_FINAL_TYPE (ZoeReportPanel, zoe_report_panel, ZOE, REPORT_PANEL, AdwBin)

GtkWidget *zoe_report_panel_new (ZoeView *view);
