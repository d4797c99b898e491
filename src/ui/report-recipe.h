/* How the Profiler panel makes its report, and says what that covers. */
#pragma once

#include "report/frame-report.h"
#include "ui/query.h"

/* What earlier reports of a running program have summed, shared by the recipes for one capture. */
typedef struct _ZoeSharedMemo ZoeSharedMemo;

ZoeSharedMemo *zoe_shared_memo_new (void);
void zoe_shared_memo_unref (ZoeSharedMemo *memo);

typedef struct {
  guint cpu_depth;
  guint gpu_depth;
  ZoeReportOptions options;
  ZoeSharedMemo *memo;
} ZoeReportRecipe;

/* From the settings. `filter` may be empty. */
ZoeReportRecipe *zoe_report_recipe_new (const char *filter, ZoeSharedMemo *memo);
void zoe_report_recipe_free (gpointer recipe);

/* Gives a ZoeFrameReport, for a question whose options are a recipe. */
gpointer zoe_report_recipe_follow (const ZoeQuestion *question, GCancellable *cancellable, GError **error);

char *zoe_report_describe_coverage (const ZoeQuestion *question, const ZoeFrameReport *report);
char *zoe_report_describe_rates (const ZoeFrameReport *report);
char *zoe_describe_mean (const ZoeQuestion *question, gulong frames);
