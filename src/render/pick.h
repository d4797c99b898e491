/* One thing on the timeline that can be pointed at. */
#pragma once

#include "store/find.h"
#include "store/flows.h"

typedef enum {
  ZOE_PICK_EVENT, /* a zone, or an instant on one of a track's lanes */
  ZOE_PICK_FLOW,
  ZOE_PICK_SET_FRAME,
  ZOE_PICK_NOTE,
  ZOE_PICK_GAP,
} ZoePickKind;

/* Whatever its kind, `found.zone` has its times. */
typedef struct {
  guint track;    /* its id, which holds from one snapshot to the next; or the index of a frame set */
  ZoeFound found; /* for a set's frame, `item` is its index */
  ZoePickKind kind;
  ZoeFlow flow;
} ZoePick;

ZoePick zoe_pick_for_span (ZoePickKind kind, ZoeSpan span);
ZoePick zoe_pick_for_set_frame (const ZoeCapture *capture, guint set, gsize frame);
ZoePick zoe_pick_for_flow (const ZoeFlow *flow);

/* NULL if it is not an event, or if this snapshot has no such track. */
const ZoeTrack *zoe_pick_get_track (const ZoePick *pick, const ZoeCapture *capture);

static inline ZoeSpan
zoe_pick_get_span (const ZoePick *pick)
{
  return (ZoeSpan){ pick->found.zone.start, pick->found.zone.end };
}

static inline gboolean
zoe_pick_is_zone (const ZoePick *pick)
{
  return pick->kind == ZOE_PICK_EVENT && pick->found.row.lane < ZOE_LANE_MARKERS;
}

/* As zoe_track_find_longest(), but a summary says where to look, so it reads a hundredth of the zones. */
gboolean zoe_track_find_prominent (const ZoeTrack *track, ZoeRowKey row, ZoeSpan span, ZoeFound *found);

/* The deepest zone that runs at that time. It does no I/O. */
gboolean zoe_track_find_innermost (const ZoeTrack *track, gint64 time, ZoeFound *found);

/* The sample of a counter that holds at that time. */
gboolean zoe_track_find_sample (const ZoeTrack *track, guint32 lane, gint64 time, ZoeFound *found);

/* For what zoe_track_dup_details() gives, which may be NULL. */
ZoeBytes zoe_details_from_bytes (GBytes *details);

/* The text of a message, or NULL. */
char *zoe_details_dup_message (ZoeBytes details);
