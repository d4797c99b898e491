/* A capture's slow frames, grouped by their first cause. */
#pragma once

#include "analysis/explain.h"

typedef struct {
  const ZoeCause *cause; /* in the group's slowest frame */
  guint64 slowest;       /* that frame's number */
  guint64 *frames;       /* their numbers, in order */
  guint n_frames;
  gint64 excess;           /* of them all */
  guint64 every_frames;    /* 0 unless they recur after a regular number of frames */
  gint64 every_time;       /* likewise, of nanoseconds */
  ZoeExplanation *example; /* owns the cause */
} ZoeHitchGroup;

typedef struct {
  ZoeHitchGroup *groups; /* the most excess first */
  guint n_groups;
  guint64 n_hitches;   /* frames that took half as long again as those around them */
  guint64 n_explained; /* the slowest of those, which are the ones in groups */
} ZoeHitches;

ZoeHitches *zoe_hitches_new (const ZoeCapture *capture, ZoeSpan range, GCancellable *cancellable,
                             GError **error);
void zoe_hitches_free (ZoeHitches *hitches);

/* As "every 120 frames (2.00 s)", or NULL if it is not regular. */
char *zoe_hitch_group_describe_rhythm (const ZoeHitchGroup *group);

/* As text or JSON. The text leaves out small causes, unless `all`. */
char *zoe_explanation_print (const ZoeExplanation *explanation, const ZoeHitches *hitches,
                             ZoeReportStyle style, gboolean all);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeHitches, zoe_hitches_free)
