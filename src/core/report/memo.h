/* What scans of a live capture have already summed. Segments never change, so a worker that has read a run of
 * them can stand in for reading them again. It has no lock. */
#pragma once

#include "report/frame-report.h"

typedef struct _ZoeMemo ZoeMemo;

ZoeMemo *zoe_memo_new (void);
void zoe_memo_free (ZoeMemo *memo);

/* As zoe_frame_report_new(). Given later snapshots of one capture, it reads only the segments that are new or
 * at an end of the range. */
ZoeFrameReport *zoe_frame_report_new_live (ZoeCapture *capture, const ZoeReportOptions *options,
                                           ZoeMemo *memo, GCancellable *cancellable, GError **error);

/* The rest is for scans. */

#define ZOE_MEMO_RUN 16

typedef struct {
  ZoeSegment *segments[ZOE_MEMO_RUN];
  guint count;
  guint64 key; /* all else that the worker's sums rest on */
  gpointer worker;
  GDestroyNotify free_worker;
  gboolean is_used;
} ZoeMemoRun;

/* The run that starts with that segment, or NULL. */
ZoeMemoRun *zoe_memo_find (ZoeMemo *memo, const ZoeSegment *first);

/* It takes over the worker, and replaces any run with the same start. */
ZoeMemoRun *zoe_memo_add (ZoeMemo *memo, const ZoeMemoRun *run);

/* Forgets the runs that were not used since the last time. */
void zoe_memo_sweep (ZoeMemo *memo);
