/* One section of the frame-averaged report, as a sheet. */
#pragma once

#include "report/frame-report.h"
#include "ui/pages/sheet.h"

typedef enum {
  /* A row that has gone shows zeros for a while, since it may well come back. */
  ZOE_ROWS_LINGER = 1 << 0,
  /* Without it, rows keep their places, and new ones go last. */
  ZOE_ROWS_REORDER = 1 << 1,
} ZoeRowsFlags;

extern const ZoeSheetKind zoe_report_sheet_kind;

/* The section must outlast it. `older` is the sheet that it updates, or NULL. */
ZoeSheet *zoe_report_sheet_new (ZoeCapture *capture, const ZoeReportSection *section, const ZoeSheet *older,
                                ZoeRowsFlags flags);
