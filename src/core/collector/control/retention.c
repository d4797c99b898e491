#include "collector/control/retention.h"

#include "collector/history.h"
#include "wire/frames.h"

static uint32_t frames_wanted;
static bool is_clear_requested;

void
zoe_set_history_frames (uint32_t frames)
{
  __atomic_store_n (&frames_wanted, frames, __ATOMIC_RELAXED);
}

uint32_t
zoe_get_history_frames (void)
{
  return __atomic_load_n (&frames_wanted, __ATOMIC_RELAXED);
}

void
zoe_retention_request_clear (void)
{
  __atomic_store_n (&is_clear_requested, true, __ATOMIC_RELEASE);
}

bool
zoe_retention_take_request (void)
{
  return __atomic_exchange_n (&is_clear_requested, false, __ATOMIC_ACQUIRE);
}

void
zoe_retention_clear (void)
{
  zoe_arena->cleared = zoe_arena->newest;
}

typedef struct {
  ZoeHistoryStart place;
  uint64_t frame_marks; /* before it */
  bool is_after_pass;
} Cursor;

static Cursor
at_oldest (void)
{
  return (Cursor){ { zoe_arena->oldest, zoe_arena->evicted_until } };
}

static bool
step (Cursor *cursor)
{
  ZoeChunkHeader header;

  if (cursor->place.mark.sequence == zoe_arena->newest.sequence)
    return false;

  const uint8_t *chunk = zoe_history_next (&cursor->place.mark, &header);
  if (header.kind == ZOE_CHUNK_FRAMES && header.track == 0)
    cursor->frame_marks += zoe_frames_count_marks (zoe_bytes (chunk + sizeof header, header.size));
  cursor->is_after_pass = header.kind == ZOE_CHUNK_PROGRESS;
  if (cursor->is_after_pass)
    memcpy (&cursor->place.dropped_zones,
            chunk + sizeof header + offsetof (ZoeProgressPayload, dropped_zones), sizeof (uint64_t));
  zoe_history_note_latest (&cursor->place.until, &header);
  return true;
}

static Cursor
at_newest (void)
{
  Cursor cursor = at_oldest ();

  while (step (&cursor))
    continue;
  return cursor;
}

ZoeHistoryStart
zoe_retention_find_end (void)
{
  return at_newest ().place;
}

/* A frame's zones come no earlier than the pass that has its first mark, so the cut is between passes. */
ZoeHistoryStart
zoe_retention_find_frames (uint64_t wanted)
{
  uint64_t cleared = zoe_arena->cleared.sequence;
  uint64_t marks = wanted > 0 ? at_newest ().frame_marks : 0;
  ZoeHistoryStart start = { zoe_arena->cleared, zoe_arena->evicted_until };
  Cursor cursor = at_oldest ();

  while (cursor.place.mark.sequence < cleared && step (&cursor))
    start = cursor.place;
  while (marks > wanted && step (&cursor) && cursor.frame_marks < marks - wanted)
    if (cursor.is_after_pass)
      start = cursor.place;
  return start;
}

ZoeHistoryStart
zoe_retention_find_start (void)
{
  return zoe_retention_find_frames (zoe_get_history_frames ());
}
