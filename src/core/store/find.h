/* Finds single zones, for tooltips and for moving a selection. These do no I/O: a zone that is out of
 * memory is asked for and not found, and the store emits "changed" when it is back. */
#pragma once

#include "store/track.h"

typedef struct {
  ZoeZone zone;
  ZoeRowKey row;
  guint64 item; /* its place among all the zones of its row, since times can be equal */
} ZoeFound;

typedef enum {
  ZOE_RELATIVE_PARENT,
  ZOE_RELATIVE_FIRST_CHILD,
  ZOE_RELATIVE_PREVIOUS, /* these two go along the row, so past the last sibling comes a cousin */
  ZOE_RELATIVE_NEXT,
} ZoeRelative;

/* The longest zone that touches the span, both ends included. */
gboolean zoe_track_find_longest (const ZoeTrack *track, ZoeRowKey row, ZoeSpan span, ZoeFound *found);

/* `from` may come from an earlier snapshot of the track. */
gboolean zoe_track_find_relative (const ZoeTrack *track, const ZoeFound *from, ZoeRelative relative,
                                  ZoeFound *found);

/* A copy of the zone's details, or NULL if it has none. */
GBytes *zoe_track_dup_details (const ZoeTrack *track, const ZoeFound *found);

/* Between these two, the calls that do no I/O read back what they need instead, on this thread alone. The
 * second reports the first read that failed. */
void zoe_blocking_begin (void);
gboolean zoe_blocking_end (GError **error);
