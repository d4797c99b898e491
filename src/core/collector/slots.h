/* Where writers and the service thread meet: slots, their buffers, and the signals between the two sides. */
#pragma once

#include "collector/arena.h"

/* Tags below those of sites. The low bit means an end, and the comments give the words that follow. */
typedef enum {
  ZOE_TAG_FRAME = ZOE_TAG_COUNTER_ADD + 1, /* its chunk's flags */
  ZOE_TAG_FRAME_AT,                        /* those, time */
  ZOE_TAG_ZONE_AT,                         /* tag, time */
  ZOE_TAG_STALL,                           /* the word of its start */
  ZOE_TAG_RECORD,                          /* a ZoeRecord, timed by this word */
  ZOE_TAG_RECORD_AT,                       /* a ZoeRecord */
  ZOE_TAG_ABANDON,                         /* the tag of an end that never came */
} ZoeTag;

#define ZOE_RECORD_WORDS (sizeof (ZoeRecord) / sizeof (uint64_t))

/* For writers. A slot is used by one thread at a time. */

/* Numbers tracks from 1. It needs no arena. */
uint32_t zoe_slots_new_track (void);

/* NULL past the limit, or once recording has ended. */
ZoeSlot *zoe_slot_open (ZoeChunkKind kind, uint32_t track, uint32_t system_id);
void zoe_slot_retire (ZoeSlot *slot);

/* Writes a word with the tag and the current ticks, then `count` more. It waits if there is no room. */
void zoe_slot_put (ZoeSlot *slot, uint32_t tag, const void *words, size_t count);

/* Returns once the service thread has been through everything written so far. */
void zoe_slots_flush (void);

/* For the service thread. */

typedef enum {
  ZOE_WAKE_DEADLINE,
  ZOE_WAKE_WANTED,
  ZOE_WAKE_STOP,
} ZoeWake;

ZoeWake zoe_slots_await_work (int64_t deadline);
void zoe_slots_finish_pass (void);
void zoe_slot_release_buffer (ZoeSlot *slot, uint32_t position);
void zoe_slot_free (ZoeSlot *slot);

/* Ends recording and wakes everyone. */
void zoe_slots_stop (void);
bool zoe_slots_are_stopped (void);

/* After fork(), where there is no service thread and the lock may be held. */
void zoe_slots_abandon (void);

/* Later in that child, to record afresh. */
void zoe_slots_reset (void);
