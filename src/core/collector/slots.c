#include "collector/slots.h"

#include "collector/clock.h"
#include "collector/control/flight.h"
#include "collector/hold.h"
#include "collector/pool.h"
#include "collector/switches.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define WAKE_BYTES (1U << 20) /* of full buffers, worth a pass ahead of the timer */
#define BUSY_NS 20000000      /* a buffer filled faster than this is followed by a larger one */
#define WAKE_RETIRED_SLOTS 256
#define SIGNAL_DELAY_NS 20000000 /* the longest that a waiting thread holds its signals back */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t work_wanted = PTHREAD_COND_INITIALIZER, pass_finished = PTHREAD_COND_INITIALIZER;
static bool pass_wanted, stopped;
static uint64_t passes_started, passes_finished;
static uint32_t unread_bytes, active_slots, retired_slots, last_track;

static bool
is_stopped (void)
{
  return __atomic_load_n (&stopped, __ATOMIC_RELAXED);
}

static struct timespec
timespec_of (int64_t ns)
{
  return (struct timespec){ ns / 1000000000, ns % 1000000000 };
}

static void
want_pass_locked (void)
{
  if (!pass_wanted)
    pthread_cond_signal (&work_wanted);
  pass_wanted = true;
}

static void
await_pass_locked (ZoeHold *hold, uint64_t pass)
{
  int cancel_state;

  /* A thread cancelled here would keep the lock. */
  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  want_pass_locked ();
  while (passes_finished < pass && !is_stopped ()) {
    struct timespec until = timespec_of (zoe_now () + SIGNAL_DELAY_NS);
    pthread_cond_clockwait (&pass_finished, &lock, CLOCK_MONOTONIC, &until);
    zoe_release (hold);
    *hold = zoe_hold (&lock);

    /* A child that skipped the fork handlers has no service thread to wait for. */
    if (passes_finished < pass && zoe_arena->pid != (uint32_t) getpid ())
      zoe_slots_abandon ();
  }
  pthread_setcancelstate (cancel_state, NULL);
}

static ZoeBuffer *
take_buffer_locked (ZoeSlot *slot, uint32_t size)
{
  /* Leave every writer enough for a few buffers. */
  while (size > ZOE_SMALLEST_BUFFER && (size_t) size * 4 * active_slots > ZOE_POOL_SIZE)
    size /= 2;

  ZoeBuffer *buffer = zoe_pool_take (size);
  for (int i = 0; i < 2 && buffer == NULL; i++) {
    if (!slot->spares[i].header.busy) {
      buffer = &slot->spares[i].header;
      *buffer = (ZoeBuffer){ .size = sizeof slot->spares[i], .busy = true };
    }
  }
  return buffer;
}

static uint32_t
position_of (const ZoeSlot *slot, const ZoeBuffer *buffer)
{
  return (uint32_t) ((const char *) buffer - (const char *) slot);
}

static void
write_into (ZoeSlot *slot, const ZoeBuffer *buffer)
{
  slot->buffer = position_of (slot, buffer);
  zoe_slot_set_limit (slot);
  __atomic_store_n (&slot->writer.cursor, slot->buffer + (uint32_t) sizeof *buffer, __ATOMIC_RELEASE);
}

static ZoeSlot *
find_free_slot_locked (ZoeHold *hold)
{
  while (active_slots + retired_slots == ZOE_MAX_SLOTS && retired_slots > 0 && !is_stopped ())
    await_pass_locked (hold, passes_finished + 1);
  if (active_slots + retired_slots == ZOE_MAX_SLOTS || is_stopped ())
    return NULL;

  uint32_t index = active_slots + retired_slots == zoe_arena->slots_used ? zoe_arena->slots_used : 0;
  while (zoe_arena->slots[index].state != ZOE_SLOT_FREE)
    index++;
  if (index == zoe_arena->slots_used)
    __atomic_store_n (&zoe_arena->slots_used, index + 1, __ATOMIC_RELEASE);
  return &zoe_arena->slots[index];
}

uint32_t
zoe_slots_new_track (void)
{
  return __atomic_add_fetch (&last_track, 1, __ATOMIC_RELAXED);
}

ZoeSlot *
zoe_slot_open (ZoeChunkKind kind, uint32_t track, uint32_t system_id)
{
  if (is_stopped ())
    return NULL;

  zoe_flight_leave_parent ();

  ZoeHold hold = zoe_hold (&lock);
  ZoeSlot *slot = find_free_slot_locked (&hold);
  if (slot != NULL) {
    active_slots++;
    slot->kind = kind;
    slot->track = track;
    slot->system_id = system_id;
    slot->name = slot->has_forked = 0;
    slot->filled_at = zoe_now ();
    write_into (slot, take_buffer_locked (slot, ZOE_SMALLEST_BUFFER));
    slot->first_buffer = slot->read_buffer = slot->buffer;
    slot->read = slot->writer.cursor;
    __atomic_store_n (&slot->state, ZOE_SLOT_ACTIVE, __ATOMIC_RELEASE);
  }
  zoe_release (&hold);
  return slot;
}

void
zoe_slot_retire (ZoeSlot *slot)
{
  if (is_stopped ())
    return;

  ZoeHold hold = zoe_hold (&lock);
  slot->filled_at = zoe_now ();
  __atomic_store_n (&slot->state, ZOE_SLOT_RETIRED, __ATOMIC_RELEASE);
  active_slots--;
  if (++retired_slots >= WAKE_RETIRED_SLOTS)
    want_pass_locked ();
  zoe_release (&hold);
}

bool
zoe_slot_next_buffer (ZoeSlot *slot, uint64_t *stall_start)
{
  if (is_stopped ())
    return false;

  zoe_flight_leave_parent ();

  ZoeBuffer *full = zoe_slot_at (slot, slot->buffer), *next;
  int64_t now = zoe_now ();
  uint32_t size = full->size < ZOE_SMALLEST_BUFFER ? ZOE_SMALLEST_BUFFER : full->size;

  if (now - slot->filled_at < BUSY_NS && size < ZOE_LARGEST_BUFFER)
    size *= 2;
  slot->filled_at = now;

  ZoeHold hold = zoe_hold (&lock);
  while ((next = take_buffer_locked (slot, size)) == NULL && !is_stopped ()) {
    if (*stall_start == 0)
      *stall_start = zoe_clock_ticks () << ZOE_TAG_BITS | 1;
    await_pass_locked (&hold, passes_finished + 1);
  }
  unread_bytes += full->size;
  if (unread_bytes >= WAKE_BYTES)
    want_pass_locked ();
  if (next != NULL) {
    full->used = slot->writer.cursor;
    full->next = position_of (slot, next);
    write_into (slot, next);
  }
  zoe_release (&hold);
  return next != NULL;
}

void
zoe_slots_flush (void)
{
  ZoeHold hold = zoe_hold (&lock);
  await_pass_locked (&hold, passes_started + 1);
  zoe_release (&hold);
}

ZoeWake
zoe_slots_await_work (int64_t deadline)
{
  struct timespec until = timespec_of (deadline);

  pthread_mutex_lock (&lock);
  while (!pass_wanted && !is_stopped () &&
         pthread_cond_clockwait (&work_wanted, &lock, CLOCK_MONOTONIC, &until) != ETIMEDOUT)
    continue;
  ZoeWake reason = is_stopped () ? ZOE_WAKE_STOP : pass_wanted ? ZOE_WAKE_WANTED : ZOE_WAKE_DEADLINE;
  if (pass_wanted)
    unread_bytes = 0;
  pass_wanted = false;
  passes_started++;
  pthread_mutex_unlock (&lock);
  return reason;
}

void
zoe_slots_finish_pass (void)
{
  pthread_mutex_lock (&lock);
  passes_finished = passes_started;
  pthread_cond_broadcast (&pass_finished);
  pthread_mutex_unlock (&lock);
}

void
zoe_slot_release_buffer (ZoeSlot *slot, uint32_t position)
{
  ZoeBuffer *buffer = zoe_slot_at (slot, position);

  pthread_mutex_lock (&lock);
  if (position < sizeof *slot)
    buffer->busy = false;
  else
    zoe_pool_give_back (buffer);
  pthread_mutex_unlock (&lock);
}

void
zoe_slot_free (ZoeSlot *slot)
{
  zoe_slot_release_buffer (slot, slot->buffer);
  pthread_mutex_lock (&lock);
  __atomic_store_n (&slot->state, ZOE_SLOT_FREE, __ATOMIC_RELAXED);
  retired_slots--;
  pthread_mutex_unlock (&lock);
}

void
zoe_slots_rest (void)
{
  pthread_mutex_lock (&lock);
  for (ZoeSlot *slot = zoe_arena->slots; slot < zoe_arena->slots + zoe_arena->slots_used; slot++)
    if (slot->kind == ZOE_CHUNK_THREAD)
      zoe_slot_drop_limit (slot);
  pthread_mutex_unlock (&lock);
  zoe_switches_rest ();
}

bool
zoe_slots_are_stopped (void)
{
  return is_stopped ();
}

void
zoe_slots_abandon (void)
{
  __atomic_store_n (&stopped, true, __ATOMIC_RELAXED);
}

void
zoe_slots_reset (void)
{
  lock = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
  work_wanted = pass_finished = (pthread_cond_t) PTHREAD_COND_INITIALIZER;
  pass_wanted = false;
  passes_finished = passes_started;
  unread_bytes = active_slots = retired_slots = 0;
  zoe_pool_reset ();

  for (ZoeSlot *slot = zoe_arena->slots; slot < zoe_arena->slots + zoe_arena->slots_used; slot++) {
    bool is_held =
        slot->kind == ZOE_CHUNK_QUEUE && (slot->state == ZOE_SLOT_ACTIVE || slot->state == ZOE_SLOT_PARENTS);

    slot->state = is_held ? ZOE_SLOT_PARENTS : ZOE_SLOT_FREE;
    slot->spares[0].header.busy = slot->spares[1].header.busy = false;
    active_slots += is_held;
  }
  __atomic_store_n (&stopped, false, __ATOMIC_RELAXED);
}

void
zoe_slots_stop (void)
{
  ZoeHold hold = zoe_hold (&lock);
  zoe_switches_set (ZOE_SWITCH_SINK, false);
  zoe_slots_abandon ();
  pthread_cond_signal (&work_wanted);
  pthread_cond_broadcast (&pass_finished);
  zoe_release (&hold);
}

pthread_mutex_t *
zoe_slots_get_lock (void)
{
  return &lock;
}
