/* Joins the ends of flows into arrows. */
#pragma once

#include "io/import/staging.h"

typedef struct {
  gint64 left;
  gint64 arrived;
  guint64 id;
  guint32 place;
  guint32 details; /* in the trace's own stash, with keys of the target's process */
  guint32 source;  /* these two are threads */
  guint32 target;
} ZoeArrow;

/* `phase` is s, t or f. */
void zoe_stage_flow (ZoeStaging *trace, const ZoeRawEvent *event, char phase, const ZoeStagedThread *thread,
                     ZoePlace *place, gint64 time);

/* For a slice with `flow_in` or `flow_out`. */
void zoe_stage_bound_flow (ZoeStaging *trace, const ZoeRawEvent *event, const ZoeStagedThread *thread,
                           const ZoeSlice *slice);

/* Once slices are nested. Makes each process's arrows, in order of arrival. */
void zoe_settle_flows (ZoeStaging *trace);
