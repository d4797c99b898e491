/* How the Profiler panel makes its report, and says what that covers. */
#pragma once

#include "report/frame-report.h"
#include "ui/query.h"

typedef struct {
  guint cpu_depth;
  guint gpu_depth;
  ZoeReportOptions options;
} ZoeReportRecipe;

/* From the settings. `filter` may be empty. */
ZoeReportRecipe *zoe_report_recipe_new (const char *filter);
void zoe_report_recipe_free (gpointer recipe);

/* Gives a ZoeFrameReport, for a question whose options are a recipe. */
gpointer zoe_report_recipe_follow (const ZoeQuestion *question, GCancellable *cancellable, GError **error);

char *zoe_report_describe_coverage (const ZoeQuestion *question, const ZoeFrameReport *report);
char *zoe_report_describe_rates (const ZoeFrameReport *report);
char *zoe_describe_mean (const ZoeQuestion *question, gulong frames);
