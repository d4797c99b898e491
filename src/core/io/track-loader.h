/* Gathers one track's chunks into segments.
 *
 * Chunks wait until there are enough for a full segment. To show them sooner they become small segments,
 * which are decoded again into larger ones as they pile up, so there are never many. */
#pragma once

#include "io/run.h"

typedef struct _ZoeTrackLoader ZoeTrackLoader;

ZoeTrackLoader *zoe_track_loader_new (const ZoeTrackContext *context);
void zoe_track_loader_free (ZoeTrackLoader *loader);

/* `items` is how many zones and instants it has. */
void zoe_track_loader_add (ZoeTrackLoader *loader, const ZoeTrackPiece *piece, guint items,
                           gboolean has_loose_zones);

/* Has one segment made of all that waits. With `gap`, the next chunk does not follow on from the last. */
void zoe_track_loader_seal (ZoeTrackLoader *loader, gboolean gap);

/* Makes segments of what is new. Returns whether zones are open after them. */
gboolean zoe_track_loader_catch_up (ZoeTrackLoader *loader);

/* The track so far, in which open zones are unfinished and end at `now`. */
ZoeTrack *zoe_track_loader_snapshot (ZoeTrackLoader *loader, const ZoeTrack *description, gint64 now);

/* Drops the oldest segments while they are wholly before a time. `latest` is that of the track's last event.
 * Returns whether nothing is left. */
gboolean zoe_track_loader_forget (ZoeTrackLoader *loader, gint64 before, gint64 latest);

/* How many chunks were left out for making no sense. */
guint zoe_track_loader_count_damage (const ZoeTrackLoader *loader);
