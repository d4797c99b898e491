/* One row of statistics for each name, from one pass that builds no tree. Unfinished zones are left out. */
#pragma once

#include "report/scope.h"
#include "report/series.h"
#include "report/style.h"

#define ZOE_STATS_EXACT_CALLS 1024 /* percentiles of more calls than this are within 0.8% */
#define ZOE_STATS_OUTLIERS 8

typedef enum {
  ZOE_STATS_BY_TOTAL, /* all but the name put the largest first */
  ZOE_STATS_BY_SELF,
  ZOE_STATS_BY_CALLS,
  ZOE_STATS_BY_MEAN,
  ZOE_STATS_BY_MIN,
  ZOE_STATS_BY_MAX,
  ZOE_STATS_BY_MEDIAN,
  ZOE_STATS_BY_P95,
  ZOE_STATS_BY_P99,
  ZOE_STATS_BY_NAME,
} ZoeStatsOrder;

/* All zeros, or NULL, is the default. */
typedef struct {
  ZoeStatsOrder order;
  gboolean per_frame;   /* sorts and prints the spread over frames, and not calls. It implies the next */
  gboolean with_series; /* fills in `series`, `per_frame` and the lists of frames */
  const char *split;    /* an argument's name: a row for each of its values */
} ZoeStatsOptions;

typedef struct {
  gint64 length; /* the middle of a bucket 1.6% wide, or exact in a row of few calls */
  guint64 calls;
} ZoeStatsBucket;

typedef struct {
  gint64 length; /* on a fiber, of all its pieces */
  ZoeSpan span;
  guint track; /* its id */
} ZoeOutlier;

typedef struct {
  guint64 id; /* the same in every report and capture for one name, kind and value */
  const char *name;
  const char *value; /* of the argument that splits rows, or NULL */
  guint32 name_id;
  ZoeTrackKind kind; /* a name that is on a thread and on a GPU has a row for each */
  gboolean is_noisy; /* its mean is within 20 steps of the clock */
  guint64 calls;
  gint64 total; /* a recursive name counts only its outermost activation */
  gint64 self;
  ZoeSpread per_call;
  ZoeSpread per_frame; /* of its total in each frame, those where it did not run included */
  ZoeSeries series;
  const ZoeStatsBucket *histogram; /* shortest first, and none empty. Regroup them to draw */
  guint n_buckets;
  guint n_outliers;
  ZoeOutlier outliers[ZOE_STATS_OUTLIERS]; /* its longest calls, longest first */
} ZoeStatsRow;

typedef struct {
  ZoeStatsRow *rows;
  gsize n_rows;
  ZoeFrameList cpu_frames;
  ZoeFrameList gpu_frames;
  gboolean per_frame;
  char *split;
  GStrv notices;
  ZoeCapture *capture;
  GPtrArray *blocks; /* owns what the rows point to */
} ZoeStats;

ZoeStats *zoe_stats_new (ZoeCapture *capture, const ZoeScope *scope, const ZoeStatsOptions *options,
                         GCancellable *cancellable, GError **error);
void zoe_stats_free (ZoeStats *stats);

/* Those that a row's series covers. */
const ZoeFrameList *zoe_stats_get_frames (const ZoeStats *stats, const ZoeStatsRow *row);

typedef struct {
  guint64 calls;
  gint64 total;
  gint64 self;
} ZoeStatsSums;

/* The row's own, or with `per_frame` the part of them that is in its frames. */
ZoeStatsSums zoe_stats_get_sums (const ZoeStats *stats, const ZoeStatsRow *row);

char *zoe_stats_print (const ZoeStats *stats, ZoeReportStyle style);

/* Only the totals, shortest first. The text is in OpenUSD's layout. */
char *zoe_stats_print_totals (const ZoeStats *stats, ZoeReportStyle style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeStats, zoe_stats_free)
