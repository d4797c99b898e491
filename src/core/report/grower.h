/* The worker of a scan that grows a call tree. Its labels are sites, and at the roots indices of tracks. */
#pragma once

#include "report/branches.h"

typedef struct {
  const ZoeCapture *capture;
  const guint32 *roots; /* for each track, the first of its process that is in its group, or itself */
  gboolean by_site;
  guint levels;          /* beneath them it keeps only what totals the zones that just hold their children */
  gint64 shortest_frame; /* no shorter zone spans whole frames */
  const ZoeFrameList *cpu_frames; /* NULL for no series */
  const ZoeFrameList *gpu_frames;
} ZoeGrowth;

typedef struct {
  const ZoeGrowth *growth;
  ZoeBranches branches;
  ZoeSpan *spans; /* for each track, of its zones that count */
  ZoeCellLog *cells;
  GArray *parents;
} ZoeGrower;

/* These three are a ZoeScan's, whose data is a ZoeGrowth. */
gpointer zoe_grower_new (gpointer growth);
gboolean zoe_grower_add (gpointer worker, const ZoeBatch *batch, GError **error);
void zoe_grower_free (gpointer worker);
