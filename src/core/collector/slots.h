/* Where writers and the service thread meet: slots, their buffers, and the signals between the two sides. */
#pragma once

#include "collector/writer.h"

#include <pthread.h>

/* For writers. A slot is used by one thread at a time. */

/* Numbers tracks from 1. It needs no arena. */
uint32_t zoe_slots_new_track (void);

/* NULL past the limit, or once recording has ended. */
ZoeSlot *zoe_slot_open (ZoeChunkKind kind, uint32_t track, uint32_t system_id);
void zoe_slot_retire (ZoeSlot *slot);

/* It waits if there is none free, and then sets `stall_start`, from 0, to the word of when it began to. It
 * fails once recording has ended. */
bool zoe_slot_next_buffer (ZoeSlot *slot, uint64_t *stall_start);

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

/* As zoe_switches_rest(), and sees that each thread hears of it. */
void zoe_slots_rest (void);

/* Ends recording and wakes everyone. */
void zoe_slots_stop (void);
bool zoe_slots_are_stopped (void);

/* After fork(), where there is no service thread and the lock may be held. */
void zoe_slots_abandon (void);

/* Later in that child, to record afresh. */
void zoe_slots_reset (void);

/* For moving the arena. */
pthread_mutex_t *zoe_slots_get_lock (void);
