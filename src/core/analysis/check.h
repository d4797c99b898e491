/* Holds a capture to its budgets. */
#pragma once

#include "analysis/budgets.h"
#include "analysis/verdicts.h"
#include "report/scope.h"

typedef struct {
  const ZoeBudget *budget;
  gint64 measured; /* at its percentile */
  gboolean is_broken;
  guint64 frames;
  guint64 frames_over;
  guint64 worst_frame; /* its number */
  gint64 worst;
  char *cause; /* of that frame, where the budget is broken */
} ZoeFinding;

typedef struct {
  ZoeFinding *findings; /* one for each budget */
  guint n_findings;
  guint n_broken;
  GStrv notices;
  GArray *budgets;
} ZoeCheck;

/* Fails if a budget cannot be judged: nothing has its name, or too much of the capture is missing. */
ZoeCheck *zoe_check_new (ZoeCapture *capture, const ZoeScope *scope, GArray *budgets,
                         GCancellable *cancellable, GError **error);
void zoe_check_free (ZoeCheck *check);

/* As "Physics: time at p95". */
char *zoe_budget_describe (const ZoeBudget *budget);

/* A time or a count, as the budget's is. */
char *zoe_budget_format (const ZoeBudget *budget, gint64 value);

char *zoe_check_print (const ZoeCheck *check, ZoeVerdictStyle style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCheck, zoe_check_free)
