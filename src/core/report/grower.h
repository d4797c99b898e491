/* The worker of a scan that grows a call tree. Its labels are sites, and at the roots indices of tracks. */
#pragma once

#include "report/branches.h"

typedef struct {
  const ZoeCapture *capture;
  const guint32 *roots;  /* for each track, the first of its process that is in its group, or itself */
  const guint32 *labels; /* for each site: itself, or its name */
  guint levels;          /* beneath them it keeps only what totals the zones that just hold their children */
  gint64 shortest_frame; /* no shorter zone spans whole frames */
  const ZoeFrameList *cpu_frames; /* NULL for no series */
  const ZoeFrameList *gpu_frames;
  gint64 latest_held; /* no zone that starts later held anything in an earlier range */
} ZoeGrowth;

/* A zone that goes on past the range, or with nothing held, one that may have gone on past an earlier. */
typedef struct {
  guint32 branch;
  guint track;
  gint64 start;
  gint64 held;
  gint64 parent_start;
} ZoeHolder;

typedef struct {
  const ZoeGrowth *growth;
  ZoeBranches branches;
  ZoeSpan *spans; /* for each track, of its zones that count */
  ZoeCellLog *cells;
  GArray *steps;
  GArray *holders;
} ZoeGrower;

/* These four are a ZoeScan's, whose data is a ZoeGrowth. */
gpointer zoe_grower_new (gpointer growth);
gboolean zoe_grower_add (gpointer worker, const ZoeBatch *batch, GError **error);
gboolean zoe_grower_try_add_raw (gpointer worker, const ZoeBatch *batch);
void zoe_grower_free (gpointer worker);
