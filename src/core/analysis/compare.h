/* What changed between two sets of captures. docs/ci.md has the method. */
#pragma once

#include "analysis/profile.h"
#include "analysis/verdicts.h"

typedef struct {
  double of_zone; /* a regression is at least these shares of the zone's old time and of the old frame's */
  double of_frame;
} ZoeThresholds;

#define ZOE_DEFAULT_THRESHOLDS ((ZoeThresholds){ 0.05, 0.001 })

typedef enum {
  ZOE_CHANGE_NONE, /* too small or too uncertain to call */
  ZOE_CHANGE_SLOWER,
  ZOE_CHANGE_FASTER,
  ZOE_CHANGE_APPEARED,
  ZOE_CHANGE_WENT,
} ZoeChangeKind;

/* Times are nanoseconds a frame. */
typedef struct {
  const char *name;
  guint path;
  guint depth; /* 0 for a thread, a pool or a queue, and for a measure of the whole frame */
  ZoeBasis basis;
  double before;
  double after;
  double low; /* the interval of the change. Either end holds for all rows together 19 times in 20 */
  double high;
  double calls_before;
  double calls_after;
  ZoeChangeKind kind;
  gboolean is_wait;
  gboolean is_regression;
} ZoeComparisonRow;

typedef struct {
  ZoeComparisonRow measures[ZOE_N_MEASURES]; /* with no name, unless both sides have it */
  ZoeComparisonRow *rows;                    /* parents first, each followed by its subtree */
  guint n_rows;
  guint n_regressions;
  GStrv notices;
  ZoePaths *paths;
} ZoeComparison;

/* Takes one capture at a time, and keeps little of it. */
typedef struct _ZoeComparer ZoeComparer;

ZoeComparer *zoe_comparer_new (void);
void zoe_comparer_free (ZoeComparer *comparer);
gboolean zoe_comparer_add (ZoeComparer *comparer, gboolean is_new, const ZoeCapture *capture,
                           const ZoeScope *scope, GCancellable *cancellable, GError **error);

/* The same, for a caller that keeps a capture's sums between comparisons. */
void zoe_comparer_add_profile (ZoeComparer *comparer, gboolean is_new, ZoeRunProfile *profile);

/* Once, when each side has a capture. It fails if there are too few frames and captures to judge by. */
ZoeComparison *zoe_comparer_finish (ZoeComparer *comparer, ZoeThresholds thresholds, GError **error);
void zoe_comparison_free (ZoeComparison *comparison);

/* As "Main: Update > Physics". */
char *zoe_comparison_name_row (const ZoeComparison *comparison, const ZoeComparisonRow *row);

/* Text and Markdown leave out the paths that did not change, unless `all`. */
char *zoe_comparison_print (const ZoeComparison *comparison, ZoeVerdictStyle style, gboolean all);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeComparer, zoe_comparer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeComparison, zoe_comparison_free)
