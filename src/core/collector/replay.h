/* Pairs the begins and ends of one track and packs them into chunks. Only the service thread uses it.
 *
 * Zones whose times run in order are stacked, which is the compact form. One that does not, because the
 * program gave its times, is loose: it goes out whole as a record, along with the zones inside it. */
#pragma once

#include "collector/clock.h"
#include "collector/encoding/extras.h"
#include "collector/slots.h"

#define ZOE_MOST_STAGED (ZOE_MAX_DETAILS / 2)
#define ZOE_MATCH_REACH 1024 /* open zones searched for a name, so that stray ends cost a bounded time */

/* The fiber that a thread is running. Its zones lie above the thread's own, which its ends cannot reach. */
typedef struct {
  uint64_t id; /* 0 for none */
  uint32_t name;
  uint32_t floor; /* these two are the thread's, from when it entered */
  uint64_t too_deep;
} ZoeReplayFiber;

typedef struct {
  ZoeSlot *slot;
  ZoePacker *packer;  /* while a chunk is under way */
  int64_t time;       /* of the last stacked event */
  int64_t given_time; /* of the last stacked event whose time the program gave */
  bool measured;      /* whether any zone was timed by the collector */
  bool is_referred_to;
  bool is_in_tree; /* the last zone record was not a root */
  bool has_lost_staged;
  uint32_t sent_name;
  uint64_t too_deep; /* open zones past the limit, which are dropped */
  ZoeArray stacked;  /* these two are of ZoeOpenZone */
  ZoeArray loose;    /* above the stacked ones */
  ZoeOpenExtras *extras;
  ZoeReplayFiber fiber;
  ZoeArray held; /* loose zones that have ended, kept until their root does so that a tree stays whole */
  ZoeArray held_details;
  ZoeArray staged; /* details whose zone or record has yet to be named */
} ZoeReplay;

static inline uint32_t
zoe_replay_count_open (const ZoeReplay *replay)
{
  return replay->stacked.count + replay->loose.count;
}

/* `on_chunk` runs after each chunk is added to the history. */
bool zoe_replay_start (void (*on_chunk) (void));

void zoe_replay_init (ZoeReplay *replay, ZoeSlot *slot);
void zoe_replay_clear (ZoeReplay *replay);

/* Empties it through zoe_discard(). */
void zoe_replay_discard (ZoeReplay *replay);

/* Between passes. Where restoring fails, the replay is left as a new one. */
bool zoe_replay_transfer (ZoeTransfer *transfer, ZoeReplay *replay);

/* Takes plain begins and ends for as long as they come, and returns the first word that it leaves. */
const uint64_t *zoe_replay_plain (ZoeReplay *replay, const ZoeClockLine *line, const uint64_t *word,
                                  const uint64_t *end);

/* A begin or an end, by its tag. */
void zoe_replay_measured (ZoeReplay *replay, uint32_t tag, int64_t time);
void zoe_replay_given (ZoeReplay *replay, uint32_t tag, int64_t time, int64_t called_at);

/* Ends the innermost zone of that site, if one is open, as unfinished. */
void zoe_replay_abandon (ZoeReplay *replay, uint32_t site, int64_t now);

/* The level of the innermost zone of that site, or of any for 0. Levels count from 1, and 0 is no zone. */
uint32_t zoe_replay_find_level (const ZoeReplay *replay, uint32_t site);

/* The same for an argument. A hidden zone takes only those that name it. */
uint32_t zoe_replay_find_target (const ZoeReplay *replay, uint32_t site);

/* A zone that does not record has begun, or ended, in the innermost one that does. */
void zoe_replay_hide (ZoeReplay *replay, bool begins);

/* The extras of the zone that the thread's work is charged to, or NULL. */
ZoeOpenExtras *zoe_replay_find_charged (ZoeReplay *replay);

/* These two do nothing and return false until the fiber's earlier runs have been read. */
bool zoe_replay_enter_fiber (ZoeReplay *replay, ZoeFiberRun run, int64_t time);
bool zoe_replay_free_fiber (ZoeReplay *replay, ZoeFiberRun run, int64_t time);
void zoe_replay_leave_fiber (ZoeReplay *replay, int64_t time);

bool zoe_replay_has_suspended_zones (void);

/* At the very end: ends the zones of fibers that are still suspended, on the tracks that they last ran on. */
void zoe_replay_close_fibers (int64_t now);
void zoe_replay_transfer_fibers (ZoeTransfer *transfer);
void zoe_replay_reset_fibers (void);

void zoe_replay_record (ZoeReplay *replay, const ZoeRecord *record, ZoeBytes details);

/* Sees that the capture has this track, which something on another refers to. */
void zoe_replay_introduce (ZoeReplay *replay);

/* Before another track is read in the middle of this one. */
void zoe_replay_put_aside (ZoeReplay *replay);

void zoe_replay_close_all (ZoeReplay *replay, int64_t now);

/* Ends the chunk, if there is one. With `restate`, a track that has open zones or is referred to makes one
 * anyway. */
void zoe_replay_flush (ZoeReplay *replay, bool restate);
