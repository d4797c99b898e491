/* Pairs the begins and ends of one track and packs them into chunks. Only the service thread uses it.
 *
 * Zones whose times run in order are stacked, which is the compact form. One that does not, because the
 * program gave its times, is loose: it goes out whole as a record, along with the zones inside it. */
#pragma once

#include "collector/clock.h"

#define ZOE_MATCH_REACH 1024 /* open zones searched for a name, so that stray ends cost a bounded time */

typedef struct {
  ZoeOpenZone *zones;
  uint32_t depth;
  uint32_t capacity;
} ZoeZoneStack;

typedef struct {
  ZoeSlot *slot;
  int64_t time;       /* of the last stacked event */
  int64_t given_time; /* of the last stacked event whose time the program gave */
  bool measured;      /* whether any zone was timed by the collector */
  bool packing;
  uint32_t sent_name;
  uint64_t too_deep; /* open zones past the limit, which are dropped */
  ZoeZoneStack stacked;
  ZoeZoneStack loose; /* above the stacked ones */
  ZoeRecord *held;    /* loose zones that have ended, kept until their root does so that a tree stays whole */
  uint32_t held_count;
  uint32_t held_capacity;
} ZoeReplay;

/* `on_chunk` runs after each chunk is added to the history. */
bool zoe_replay_start (void (*on_chunk) (void));

void zoe_replay_init (ZoeReplay *replay, ZoeSlot *slot);
void zoe_replay_clear (ZoeReplay *replay);

/* Takes plain begins and ends for as long as they come, and returns the first word that it leaves. */
const uint64_t *zoe_replay_plain (ZoeReplay *replay, const ZoeClockLine *line, const uint64_t *word,
                                  const uint64_t *end);

/* A begin or an end, by its tag. */
void zoe_replay_measured (ZoeReplay *replay, uint32_t tag, int64_t time);
void zoe_replay_given (ZoeReplay *replay, uint32_t tag, int64_t time, int64_t called_at);

/* Ends the innermost zone of that site, if one is open, as unfinished. */
void zoe_replay_abandon (ZoeReplay *replay, uint32_t site, int64_t now);

void zoe_replay_record (ZoeReplay *replay, const ZoeRecord *record);
void zoe_replay_close_all (ZoeReplay *replay, int64_t now);

/* Ends the chunk, if there is one. With `restate`, a track with open zones makes one anyway. */
void zoe_replay_flush (ZoeReplay *replay, bool restate);
