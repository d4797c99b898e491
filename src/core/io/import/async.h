/* Async slices: those of one id are paired and nested as a thread's are, and then grouped by their root's
 * name. */
#pragma once

#include "io/import/staging.h"

/* A slice or an instant, ready for a composer. */
typedef struct {
  gint64 start;
  gint64 end;
  gint64 tree_start;
  guint64 id;
  guint32 place : ZOE_PLACE_BITS;
  guint32 kind : 4;
  guint32 details; /* in the trace's own stash */
  guint32 depth;
  guint32 process;
  guint32 root;   /* the place that names its track */
  guint32 group;  /* the number of that name */
  guint32 source; /* these two are threads */
  guint32 target;
} ZoeAsyncItem;

/* `is_old` is for the phases S, T, p and F. */
void zoe_stage_async (ZoeStaging *trace, const ZoeRawEvent *event, gboolean is_old,
                      const ZoeStagedThread *thread, const ZoeSlice *slice);

/* Makes the trace's async items, by process and group, with children before their parent. */
void zoe_settle_async (ZoeStaging *trace);
