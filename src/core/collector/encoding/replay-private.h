/* What the parts of a replay share. */
#pragma once

#include "collector/replay.h"

/* Levels count from 1, the outermost. */
static inline ZoeOpenZone
zoe_replay_zone_at (const ZoeReplay *replay, uint32_t level)
{
  const ZoeOpenZone *stacked = replay->stacked.items, *loose = replay->loose.items;
  return level <= replay->stacked.count ? stacked[level - 1] : loose[level - 1 - replay->stacked.count];
}

/* Leaves a chunk under way with room for an event, and for that many records and bytes of details. */
void zoe_replay_make_room (ZoeReplay *replay, size_t records, size_t details);
void zoe_replay_release_held (ZoeReplay *replay);

void zoe_replay_transfer_held (ZoeTransfer *transfer, ZoeReplay *replay);

/* A zone that has just been taken off the stack. */
void zoe_replay_add_loose_zone (ZoeReplay *replay, ZoeOpenZone zone, int64_t end, uint8_t flags,
                                ZoeBytes details);

/* Returns the zone's extras or NULL, for the caller to free or to keep for its next piece. */
ZoeOpenExtras *zoe_replay_end_innermost (ZoeReplay *replay, int64_t time, bool in_order, uint8_t flags);

/* Adds to the time that the children of the zone at that level took, if it is in a fiber. */
void zoe_replay_note_child (ZoeReplay *replay, uint32_t level, int64_t length);

/* Ends the zones above that level as unfinished. */
void zoe_replay_cut_to (ZoeReplay *replay, uint32_t level, int64_t now);

/* The time that an end has if the program never gave one. */
int64_t zoe_replay_time_of_missing_end (const ZoeReplay *replay, int64_t now);
