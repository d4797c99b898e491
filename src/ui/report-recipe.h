/* How the Profiler panel makes its report, and says what that covers. */
#pragma once

#include "ui/query.h"
#include "ui/report-sheet.h"

/* What earlier reports of a running program have summed, shared by the recipes for one capture. */
typedef struct _ZoeSharedMemo ZoeSharedMemo;

ZoeSharedMemo *zoe_shared_memo_new (void);
void zoe_shared_memo_unref (ZoeSharedMemo *memo);

/* The sheets keep the report alive. */
typedef struct {
  const ZoeFrameReport *report;
  ZoeSheet *cpu;
  ZoeSheet *gpu; /* NULL if the capture has no GPU zones */
} ZoePanelReport;

ZoePanelReport *zoe_panel_report_ref (ZoePanelReport *profile);
void zoe_panel_report_unref (gpointer profile);

typedef struct _ZoeReportRecipe ZoeReportRecipe;

/* From the settings. `filter` may be empty, and `shown` NULL. */
ZoeReportRecipe *zoe_report_recipe_new (const char *filter, ZoeSharedMemo *memo, ZoePanelReport *shown);
void zoe_report_recipe_free (gpointer data);

/* Gives a ZoePanelReport, for a question whose options are a recipe. */
gpointer zoe_report_recipe_follow (const ZoeQuestion *question, GCancellable *cancellable, GError **error);

char *zoe_report_describe_coverage (const ZoeQuestion *question, const ZoeFrameReport *report);
char *zoe_report_describe_rates (const ZoeFrameReport *report);
