/* Arrows from a time on one track to a time on another. Each end is in the innermost zone at that time. */
#pragma once

#include "store/capture.h"

typedef struct {
  ZoeSpan span;   /* from when it left until it arrived */
  guint64 source; /* these two are the keys of tracks */
  guint64 target;
  guint64 id;
  guint32 site;
} ZoeFlow;

/* From an instant on ZOE_LANE_FLOWS. */
ZoeFlow zoe_flow_read (const ZoeZone *arrival, ZoeBytes details);

/* Appends those that touch the span, to an array of ZoeFlow, until it has `most`. It does no I/O: flows that
 * are out of memory are asked for, as in find.h. */
void zoe_capture_peek_flows (const ZoeCapture *capture, ZoeSpan span, guint most, GArray *flows);

/* All that touch the span, reading them from disk if need be. */
gboolean zoe_capture_list_flows (const ZoeCapture *capture, ZoeSpan span, GArray *flows, GError **error);
