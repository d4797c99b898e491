/* The raw sums of a call tree. Each worker of a scan fills one, and an aggregate adds them to its own. All
 * are integers, so that the order of adding changes nothing. */
#pragma once

#include "report/cells.h"
#include "report/child-index.h"
#include "report/tree.h"

/* A capture can have nearly as many paths as zones. Past this, adding fails with G_IO_ERROR_NO_SPACE. */
#define ZOE_MOST_PATHS 1000000

typedef struct {
  __int128 fixed; /* with 64 bits after the point */
  double rest;    /* what is too large for that, or not finite */
} ZoeExactSum;

/* What few zones have. */
typedef struct {
  ZoeCosts costs;     /* but for the overhead */
  ZoeTicks ticks;     /* but for the self */
  GHashTable *deltas; /* from a counter's name, by address, to a ZoeExactSum. It may be NULL */
} ZoeExtras;

typedef struct {
  gint64 total; /* of the zones that count */
  gint64 self;
  guint64 calls;
  gint64 min;
  gint64 max;
  gint64 first_start; /* these two put siblings in order */
  guint64 first_order;
  gint64 call_start; /* of the only call, if there is just one */
  gint64 held;       /* by the zones that do not count */
  guint64 overhead_ps;
  guint32 parent; /* always an earlier one, or ZOE_TREE_NO_PARENT */
  guint32 label;
  ZoeLatestCell latest_cell;
  ZoeExtras *extras;
} ZoeBranch;

typedef struct {
  ZoeChildIndex paths;
  ZoeBranch *all;
  gsize capacity;
  guint32 count;
} ZoeBranches;

void zoe_branches_init (ZoeBranches *branches);
void zoe_branches_clear (ZoeBranches *branches);
void zoe_branches_append (ZoeBranches *branches, guint32 parent, guint32 label);
gboolean zoe_branches_check_size (const ZoeBranches *branches, GError **error);

#define zoe_branch_at(branches, index) (&(branches)->all[(index)])

static inline guint32
zoe_branches_get (ZoeBranches *branches, guint32 parent, guint32 label)
{
  guint32 index = zoe_child_index_get (&branches->paths, parent, label);

  if (G_UNLIKELY (index == branches->count))
    zoe_branches_append (branches, parent, label);
  return index;
}

static inline void
zoe_branch_note_start (ZoeBranch *branch, gint64 start, guint64 order)
{
  if (start < branch->first_start || (start == branch->first_start && order < branch->first_order)) {
    branch->first_start = start;
    branch->first_order = order;
  }
}

/* All but the order and the overhead. The names of counters are copied into `texts`. */
void zoe_branch_merge (ZoeBranch *branch, const ZoeBranch *other, GStringChunk *texts);
void zoe_branch_add_details (ZoeBranch *branch, const ZoeCapture *capture, ZoeBytes details);

double zoe_exact_sum_get (const ZoeExactSum *sum);
void zoe_costs_add (ZoeCosts *costs, const ZoeCosts *other);
void zoe_ticks_add (ZoeTicks *ticks, const ZoeTicks *other);

/* The zone holds a frame and more, as one around main() does. */
gboolean zoe_spans_whole_frames (const ZoeCapture *capture, ZoeSpan zone);
