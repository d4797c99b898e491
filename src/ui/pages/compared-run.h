/* One of the runs on the Compare page. It keeps its latest sums, so that a swap, a filter, or a change to
 * another run does not add up its zones again. Any thread may use it. */
#pragma once

#include "analysis/profile.h"
#include "io/session.h"

/* All that a run's sums rest on. */
typedef struct {
  ZoeCapture *capture;
  char *frame_marker; /* that the capture has yet to be framed by, or NULL */
  ZoeSpan range;
  guint64 skipped; /* frames */
} ZoeRunExtent;

typedef struct {
  char *name; /* these two are NULL for the window's own capture */
  ZoeSession *session;
  gboolean is_beside; /* on the side of that capture */

  GMutex lock; /* for these two */
  ZoeRunExtent extent;
  ZoeRunProfile *profile;
} ZoeComparedRun;

/* The run has an empty session to load `path` into, unless that is NULL. */
ZoeComparedRun *zoe_compared_run_new (const char *path, gboolean is_beside);
ZoeComparedRun *zoe_compared_run_ref (ZoeComparedRun *run);
void zoe_compared_run_unref (ZoeComparedRun *run);

/* It blocks, unless the extent is as it last was. */
ZoeRunProfile *zoe_compared_run_sum_up (ZoeComparedRun *run, const ZoeRunExtent *extent,
                                        GCancellable *cancellable, GError **error);
