/* The call tree: a root for each track or group, under which zones of one name and one parent are merged. */
#pragma once

#include "report/scope.h"
#include "report/series.h"
#include "report/style.h"

#define ZOE_TREE_NO_PARENT G_MAXUINT32
#define ZOE_TREE_MOST_CALLERS 64 /* how far up an inverted tree goes */

/* All zeros, or NULL, is the default. */
typedef struct {
  /* These three decide how zones are merged. */
  gboolean by_site;     /* turns "group by function" off, so that call sites of one name stay apart */
  gboolean with_series; /* fills in `series` and the lists of frames, unless it is folded or inverted */
  guint levels;         /* of zones beneath a root; 0 for all */

  gboolean fold_recursion;
  gboolean inverted; /* a root for each name that the scope lets through, and beneath it who calls it, longest
                        first */
  gboolean subtract_overhead;
  gboolean by_time; /* siblings longest first, and not in the order in which they first ran */
  double min_ms;    /* hides a row with a smaller total, and its subtree */
} ZoeTreeOptions;

typedef enum {
  ZOE_NODE_IS_TRACK = 1 << 0, /* or a group. It has one call, from its first begin to its last end */
  ZOE_NODE_IS_REENTERED = 1 << 1,
  ZOE_NODE_IS_MARKER = 1 << 2, /* where folding went back up. It has no figures */
  ZOE_NODE_IS_NOISY = 1 << 3,  /* its mean is within 20 steps of the clock */
} ZoeTreeNodeFlags;

typedef struct {
  guint64 allocations;
  guint64 allocated_bytes;
  guint64 frees;
  guint64 freed_bytes;
  double overhead; /* nanoseconds: the measured cost of a zone, times the calls */
} ZoeCosts;

/* Of precise zones. They are constant-rate ticks, and not cycles. */
typedef struct {
  guint64 calls;
  guint64 total;
  guint64 self; /* less those of the nearest precise zones beneath */
  guint64 max;
} ZoeTicks;

static inline double
zoe_ticks_get_mean (const ZoeTicks *ticks)
{
  return ticks->calls > 0 ? (double) ticks->total / (double) ticks->calls : 0;
}

typedef struct {
  const char *counter;
  double own;
  double inclusive;
} ZoeDelta;

typedef struct {
  guint64 id; /* of its path: the same in every report, and in every capture */
  const char *name;
  const char *file; /* these two only with `by_site` */
  guint32 line;
  guint32 name_id;   /* in the capture that first had it. For a track, its id */
  ZoeTrackKind kind; /* of its track */
  guint flags;

  guint32 parent; /* these three are indices into the tree's nodes */
  guint32 after; /* past its subtree. Its first child is the next node, and a child's sibling is `after` it */
  guint32 depth;
  guint32 n_children;

  guint64 calls; /* 0 for a zone that only holds its children */
  gint64 total;
  gint64 self;
  gint64 min; /* these three are for one call */
  gint64 max;
  double mean;
  double mean_self;
  double percent_of_parent;
  double percent; /* of the roots of its kind of track */
  ZoeCosts own;
  ZoeCosts inclusive;
  ZoeTicks ticks;
  const ZoeDelta *deltas; /* by the counter's name */
  guint n_deltas;
  ZoeSeries series;
} ZoeTreeNode;

/* It owns its names, and keeps no capture alive. */
typedef struct {
  ZoeTreeNode *nodes; /* parents first, as they are printed: so these are also its flattened rows */
  guint32 n_nodes;
  ZoeFrameList cpu_frames;
  ZoeFrameList gpu_frames;
  GStrv notices;
  GPtrArray *owners; /* of GBytes. The first has the names */
} ZoeTree;

/* With more than a million paths it stops at a depth that fits, and has a notice. */
ZoeTree *zoe_tree_new (const ZoeCapture *capture, const ZoeScope *scope, const ZoeTreeOptions *options,
                       GCancellable *cancellable, GError **error);
void zoe_tree_free (ZoeTree *tree);

/* A sum of captures, or of ranges of a live one. Adding costs what the range holds. Ranges that follow one
 * another add up to their whole. It has no lock. */
typedef struct _ZoeAggregate ZoeAggregate;

ZoeAggregate *zoe_aggregate_new (const ZoeTreeOptions *options);
void zoe_aggregate_free (ZoeAggregate *aggregate);

/* Past a million paths it fails with G_IO_ERROR_NO_SPACE, and may have added a part. */
gboolean zoe_aggregate_add (ZoeAggregate *aggregate, const ZoeCapture *capture, const ZoeScope *scope,
                            GCancellable *cancellable, GError **error);

/* Time that was added twice, for a zone that was open at the end of one capture and ended in a later one. */
typedef struct {
  guint32 site;
  gint64 held; /* its children's, which stood in for its total */
  gint64 self;
} ZoeExcess;

/* After that later one was added with no scope. `path` starts at the root of capture->tracks[track], whose
 * own excess is `span`. */
void zoe_aggregate_take_back (ZoeAggregate *aggregate, const ZoeCapture *capture, gsize track, gint64 span,
                              const ZoeExcess *path, guint depth);

/* The sum so far. Of the scope it uses only `name`. */
ZoeTree *zoe_aggregate_view (const ZoeAggregate *aggregate, const ZoeScope *scope,
                             const ZoeTreeOptions *options);

/* Columns to add to OpenUSD's. JSON and CSV have them all. */
typedef enum {
  ZOE_COLUMN_MEAN = 1 << 0,
  ZOE_COLUMN_MIN = 1 << 1,
  ZOE_COLUMN_MAX = 1 << 2,
  ZOE_COLUMN_MEAN_SELF = 1 << 3,
  ZOE_COLUMN_SHARE = 1 << 4,
  ZOE_COLUMN_ALLOCATIONS = 1 << 5,
  ZOE_COLUMN_COUNTERS = 1 << 6,
  ZOE_COLUMN_TICKS = 1 << 7,
  ZOE_COLUMN_OVERHEAD = 1 << 8,
} ZoeTreeColumns;

/* Sums are divided by `iterations`, which is at least 1. */
char *zoe_tree_print (const ZoeTree *tree, ZoeReportStyle style, guint iterations, ZoeTreeColumns columns);

/* A line for each path with self time, as "Main;Update;Cull 2000", in nanoseconds, for flame graphs. A zone
 * at depth 1,000 takes the time of all beneath it. */
char *zoe_tree_print_stacks (const ZoeTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeTree, zoe_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeAggregate, zoe_aggregate_free)
