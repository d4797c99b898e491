/* The inside of the one aggregate tree, of which every other tree is a view. */
#pragma once

#include "report/memo.h"
#include "report/seam.h"

/* What tells a node from its siblings, in any capture. */
typedef struct {
  guint64 hash;
  const char *name;
  const char *file;
  guint32 line;
  guint32 twin; /* 0 for a zone, 1 for a group, and from 2 for the tracks of one name */
  ZoeTrackKind kind;
  guint32 name_id; /* as in ZoeTreeNode */
} ZoeLabel;

struct _ZoeAggregate {
  ZoeTreeOptions options;
  ZoeBranches branches; /* a root's total is the time that its tracks span */
  GArray *ranks;        /* of guint32: the branches, in the order in which they first ran */
  ZoeLabel *labels;
  gsize labels_capacity;
  ZoeChildIndex known_labels; /* by the halves of their hashes */
  GStringChunk *texts;
  GBytes *texts_owner;
  GPtrArray *notices;
  double noise;
  ZoeSeam seam;

  /* These are of the last capture added. */
  ZoeFrameList cpu_frames;
  ZoeFrameList gpu_frames;
  const ZoeSeries *series; /* for each branch, or NULL */
  GPtrArray *series_owners;
};

/* `spans` and `kinds` are as in ZoeScan. With `spans` it keeps what is needed to total the zones that span
 * frames longer than `shortest_frame`. */
typedef struct {
  const GArray *spans;
  guint kinds;
  gint64 shortest_frame;
  ZoeMemo *memo; /* or NULL. With one, the totals of roots are not kept */
} ZoeFrameLimits;

gboolean zoe_aggregate_add_within (ZoeAggregate *aggregate, const ZoeCapture *capture, const ZoeScope *scope,
                                   const ZoeFrameLimits *limits, GCancellable *cancellable, GError **error);

/* Returns its index. Its texts are copied. */
guint32 zoe_aggregate_intern_label (ZoeAggregate *aggregate, ZoeLabel label);

/* An aggregate of one capture. If there are too many paths it has fewer `levels`, which are set in the
 * options. `limits` may be NULL. */
ZoeAggregate *zoe_aggregate_new_that_fits (const ZoeCapture *capture, const ZoeScope *scope,
                                           ZoeTreeOptions *options, const ZoeFrameLimits *limits,
                                           GCancellable *cancellable, GError **error);

static inline const ZoeLabel *
zoe_aggregate_get_label (const ZoeAggregate *aggregate, guint64 index)
{
  return &aggregate->labels[index];
}
