#include "collector/encoder.h"

#include "collector/encoding/checkpoint.h"
#include "collector/encoding/frames.h"
#include "collector/encoding/losses.h"
#include "collector/encoding/words.h"
#include "collector/fence.h"
#include "collector/history.h"

#define QUIET_PROGRESS_NS 250000000
#define MOST_RETRIES (1U << 24) /* in a pass. Thousands of threads that wait in turn could take a minute */

typedef struct {
  ZoeReplay replay;
  uint32_t state; /* these two as they were when the pass began */
  uint32_t cursor;
  bool is_finished; /* its thread has ended, and all that it wrote has been read */
} Reader;

static Reader readers[ZOE_MAX_SLOTS];

/* A flight file keeps them until a checkpoint says that they were read. */
static void
release_buffers (ZoeSlot *slot)
{
  while (slot->first_buffer != slot->read_buffer) {
    uint32_t position = slot->first_buffer;

    slot->first_buffer = ((const ZoeBuffer *) zoe_slot_at (slot, position))->next;
    zoe_slot_release_buffer (slot, position);
  }
}

static void
release (Reader *reader)
{
  ZoeSlot *slot = reader->replay.slot;

  release_buffers (slot);
  if (reader->is_finished) {
    reader->is_finished = false;
    zoe_replay_clear (&reader->replay);
    zoe_slot_free (slot);
  }
}

/* These two return false if they stop at a fiber that has yet to be read on another thread. */

static bool
read_up_to (ZoeReplay *replay, uint32_t position)
{
  ZoeSlot *slot = replay->slot;
  const uint64_t *word = zoe_slot_at (slot, slot->read);

  slot->read += (uint32_t) ((size_t) (zoe_words_read (replay, word, zoe_slot_at (slot, position)) - word) *
                            sizeof *word);
  return slot->read == position;
}

static bool
drain (ZoeReplay *replay, uint32_t cursor)
{
  ZoeSlot *slot = replay->slot;

  for (;;) {
    uint32_t position = slot->read_buffer;
    const ZoeBuffer *buffer = zoe_slot_at (slot, position);

    if (cursor > position && cursor <= position + buffer->size)
      return read_up_to (replay, cursor);
    if (!read_up_to (replay, buffer->used))
      return false;
    slot->read_buffer = buffer->next;
    slot->read = buffer->next + (uint32_t) sizeof *buffer;
    if (!zoe_arena_is_file ())
      release_buffers (slot);
  }
}

static void
finish_slot (Reader *reader, ZoePass pass, bool is_drained)
{
  ZoeReplay *replay = &reader->replay;
  ZoeSlot *slot = replay->slot;
  bool retired = reader->state == ZOE_SLOT_RETIRED && is_drained;

  if (retired || pass == ZOE_PASS_LAST)
    zoe_replay_close_all (replay, retired ? slot->filled_at : zoe_now ());
  zoe_replay_flush (replay, pass == ZOE_PASS_RESTATE);
  reader->is_finished = retired;
}

/* Goes round those that wait for one another's fibers. One that is left waiting entered its fiber after the
 * pass began, or is past the limit, so the next pass is soon enough. */
static void
read_slots (Reader **unread, uint32_t count, ZoePass pass)
{
  uint32_t retries = 0;

  for (bool has_moved = true; has_moved && (retries < MOST_RETRIES || pass == ZOE_PASS_LAST);) {
    uint32_t left = 0;

    has_moved = false;
    for (uint32_t i = 0; i < count; i++) {
      ZoeReplay *replay = &unread[i]->replay;
      uint32_t before = replay->slot->read;
      bool is_drained = drain (replay, unread[i]->cursor);

      has_moved |= is_drained || replay->slot->read != before;
      if (is_drained) {
        finish_slot (unread[i], pass, true);
      } else {
        zoe_replay_put_aside (replay);
        unread[left++] = unread[i];
      }
    }
    count = left;
    retries += left;
  }
  for (uint32_t i = 0; i < count; i++)
    finish_slot (unread[i], pass, false);
}

/* Returns how many slots it looked at. */
static uint32_t
encode_slots (ZoePass pass)
{
  static Reader *unread[ZOE_MAX_SLOTS];
  uint64_t first_word = zoe_clock_fenced_ticks () << ZOE_TAG_BITS;
  uint32_t used = __atomic_load_n (&zoe_arena->slots_used, __ATOMIC_ACQUIRE), count = 0;

  /* Cursors first, so that the anchor is later than every word to be read. */
  for (uint32_t i = 0; i < used; i++) {
    Reader *reader = &readers[i];

    reader->state = __atomic_load_n (&zoe_arena->slots[i].state, __ATOMIC_ACQUIRE);
    reader->cursor = __atomic_load_n (&zoe_arena->slots[i].writer.cursor, __ATOMIC_ACQUIRE);
    if (reader->state != ZOE_SLOT_ACTIVE && reader->state != ZOE_SLOT_RETIRED)
      continue;
    if (reader->replay.slot == NULL)
      zoe_replay_init (&reader->replay, &zoe_arena->slots[i]);
    unread[count++] = reader;
  }
  zoe_clock_add_anchor ();
  zoe_words_start_pass ();

  read_slots (unread, count, pass);
  if (pass == ZOE_PASS_LAST)
    zoe_replay_close_fibers (zoe_now ());
  zoe_crossings_flush (zoe_words_time_of (first_word), pass == ZOE_PASS_LAST);
  zoe_frames_flush ();
  zoe_losses_publish ();
  return used;
}

void
zoe_encoder_pass (ZoePass pass)
{
  static int64_t last_progress;
  int64_t began = zoe_now ();
  uint64_t sequence = zoe_arena->newest.sequence;

  uint32_t used = encode_slots (pass);
  if (pass == ZOE_PASS_LAST || sequence != zoe_arena->newest.sequence ||
      began - last_progress >= QUIET_PROGRESS_NS) {
    ZoeProgressPayload progress = { __atomic_load_n (&zoe_arena->dropped_zones, __ATOMIC_RELAXED) };
    ZoeChunkHeader header = { .kind = pass == ZOE_PASS_LAST ? ZOE_CHUNK_END : ZOE_CHUNK_PROGRESS,
                              .first = began,
                              .last = began };
    zoe_history_add (header, &progress, sizeof progress);
    last_progress = began;
  }

  if (zoe_arena_is_file ())
    zoe_encoder_save_checkpoint ();
  for (uint32_t i = 0; i < used; i++)
    if (readers[i].replay.slot != NULL)
      release (&readers[i]);
}

bool
zoe_encoder_has_open_zones (void)
{
  uint32_t used = __atomic_load_n (&zoe_arena->slots_used, __ATOMIC_ACQUIRE);

  for (uint32_t i = 0; i < used; i++)
    if (zoe_replay_count_open (&readers[i].replay) > 0)
      return true;
  return zoe_replay_has_suspended_zones ();
}

static ZoeReplay *
replay_of (uint32_t index)
{
  return &readers[index].replay;
}

void
zoe_encoder_save_checkpoint (void)
{
  zoe_checkpoint_save (replay_of);
}

bool
zoe_encoder_restore_checkpoint (void)
{
  return zoe_checkpoint_restore (replay_of);
}

void
zoe_encoder_reset (void)
{
  for (uint32_t i = 0; i < zoe_arena->slots_used; i++) {
    zoe_replay_discard (&readers[i].replay);
    readers[i].is_finished = false;
  }
  zoe_extras_reset ();
  zoe_replay_reset_fibers ();
  zoe_crossings_reset ();
  zoe_frames_reset ();
  zoe_losses_reset ();
}
