#include "collector/encoder.h"

#include "collector/events.h"
#include "collector/history.h"
#include "collector/replay.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "wire/frames.h"

#include <stdlib.h>
#include <string.h>

#define QUIET_PROGRESS_NS 250000000
#define FRAME_BATCH 4096

typedef struct {
  ZoeReplay replay;
  uint32_t state; /* these two as they were when the pass began */
  uint32_t cursor;
} Reader;

static Reader readers[ZOE_MAX_SLOTS];
static ZoeClockLine line;
static ZoeFrameMark frame_marks[FRAME_BATCH];
static size_t frame_mark_count;
static uint16_t frame_flags;
static uint64_t marks_sent;

static int
compare_times (const void *a, const void *b)
{
  int64_t left = *(const int64_t *) a, right = *(const int64_t *) b;
  return (left > right) - (left < right);
}

static void
flush_frames (void)
{
  if (frame_mark_count == 0)
    return;

  /* Any thread may mark a frame. */
  qsort (frame_marks, frame_mark_count, sizeof *frame_marks, compare_times);
  ZoeChunkHeader header = { .kind = ZOE_CHUNK_FRAMES,
                            .flags = frame_flags,
                            .first = frame_marks[0].time,
                            .last = frame_marks[frame_mark_count - 1].time };
  uint8_t *payload = zoe_history_reserve ((frame_mark_count + 1) * ZOE_FRAME_MARK_MAX_SIZE);
  uint8_t *out = zoe_put_varint (payload, zoe_events_count_unrecorded_marks () + marks_sent);
  for (size_t i = 0; i < frame_mark_count; i++)
    out = zoe_frame_mark_put (out, &frame_marks[i], frame_marks[i > 0 ? i - 1 : 0].time);
  zoe_history_commit (header, (size_t) (out - payload));
  marks_sent += frame_mark_count;
  frame_mark_count = 0;
}

static void
add_frame_mark (const ZoeReplay *replay, int64_t time, uint16_t flags)
{
  if (frame_mark_count == FRAME_BATCH || flags != frame_flags)
    flush_frames ();
  frame_flags = flags;
  frame_marks[frame_mark_count++] = (ZoeFrameMark){ time, replay->slot->track };
}

static int64_t
time_of (uint64_t word)
{
  uint64_t offset = zoe_clock_line_offset (&line, word);
  return offset < line.ticks ? zoe_clock_line_ns (&line, offset) : zoe_clock_convert (word, &line);
}

/* Returns how many words the event took. */
static size_t
read_event (ZoeReplay *replay, const uint64_t *words)
{
  uint32_t tag = (uint32_t) words[0] & ((1U << ZOE_TAG_BITS) - 1);
  int64_t time = time_of (words[0]);
  ZoeRecord record;

  switch (tag) {
  case ZOE_TAG_FRAME:
    add_frame_mark (replay, time, (uint16_t) words[1]);
    return 2;
  case ZOE_TAG_FRAME_AT:
    add_frame_mark (replay, (int64_t) words[2], (uint16_t) words[1]);
    return 3;
  case ZOE_TAG_ZONE_AT:
    zoe_replay_given (replay, (uint32_t) words[1], (int64_t) words[2], time);
    return 3;
  case ZOE_TAG_ABANDON:
    zoe_replay_abandon (replay, (uint32_t) words[1] >> 1, time);
    return 2;
  case ZOE_TAG_STALL:
    /* A thread that gives all its own times may not be on our clock at all. */
    if (replay->measured) {
      zoe_replay_measured (replay, ZOE_SITE_STALL << 1, time_of (words[1]));
      zoe_replay_measured (replay, ZOE_SITE_STALL << 1 | 1, time);
    }
    return 2;
  case ZOE_TAG_RECORD:
  case ZOE_TAG_RECORD_AT:
    memcpy (&record, words + 1, sizeof record);
    if (tag == ZOE_TAG_RECORD)
      record.time = time;
    zoe_replay_record (replay, &record);
    return 1 + ZOE_RECORD_WORDS;
  default:
    zoe_replay_measured (replay, tag, time);
    return 1;
  }
}

static void
read_up_to (ZoeReplay *replay, uint32_t position)
{
  ZoeSlot *slot = replay->slot;
  const uint64_t *word = zoe_slot_at (slot, slot->read), *end = zoe_slot_at (slot, position);

  while ((word = zoe_replay_plain (replay, &line, word, end)) < end)
    word += read_event (replay, word);
  slot->read = position;
}

static void
drain (ZoeReplay *replay, uint32_t cursor)
{
  ZoeSlot *slot = replay->slot;

  for (;;) {
    uint32_t position = slot->read_buffer;
    const ZoeBuffer *buffer = zoe_slot_at (slot, position);

    if (cursor > position && cursor <= position + buffer->size)
      break;
    read_up_to (replay, buffer->used);
    slot->read_buffer = buffer->next;
    slot->read = buffer->next + (uint32_t) sizeof *buffer;
    zoe_slot_release_buffer (slot, position);
  }
  read_up_to (replay, cursor);
}

static void
encode_slot (Reader *reader, ZoeSlot *slot, ZoePass pass)
{
  ZoeReplay *replay = &reader->replay;
  bool retired = reader->state == ZOE_SLOT_RETIRED;

  if (replay->slot == NULL)
    zoe_replay_init (replay, slot);
  drain (replay, reader->cursor);
  if (retired || pass == ZOE_PASS_LAST)
    zoe_replay_close_all (replay, retired ? slot->filled_at : zoe_now ());
  zoe_replay_flush (replay, pass == ZOE_PASS_RESTATE);
  if (retired) {
    zoe_replay_clear (replay);
    zoe_slot_free (slot);
  }
}

void
zoe_encoder_pass (ZoePass pass)
{
  static int64_t last_progress;
  int64_t began = zoe_now ();
  uint64_t sequence = zoe_arena->newest.sequence;
  uint32_t count = __atomic_load_n (&zoe_arena->slots_used, __ATOMIC_ACQUIRE);

  /* Cursors first, so that the anchor is later than every word to be read. */
  for (uint32_t i = 0; i < count; i++) {
    readers[i].state = __atomic_load_n (&zoe_arena->slots[i].state, __ATOMIC_ACQUIRE);
    readers[i].cursor = __atomic_load_n (&zoe_arena->slots[i].writer.cursor, __ATOMIC_ACQUIRE);
  }
  zoe_clock_add_anchor ();
  line = (ZoeClockLine){ 0 };

  for (uint32_t i = 0; i < count; i++)
    if (readers[i].state == ZOE_SLOT_ACTIVE || readers[i].state == ZOE_SLOT_RETIRED)
      encode_slot (&readers[i], &zoe_arena->slots[i], pass);
  flush_frames ();

  if (pass == ZOE_PASS_LAST || sequence != zoe_arena->newest.sequence ||
      began - last_progress >= QUIET_PROGRESS_NS) {
    ZoeProgressPayload progress = { __atomic_load_n (&zoe_arena->dropped_zones, __ATOMIC_RELAXED) };
    ZoeChunkHeader header = { .kind = pass == ZOE_PASS_LAST ? ZOE_CHUNK_END : ZOE_CHUNK_PROGRESS,
                              .first = began,
                              .last = began };
    zoe_history_add (header, &progress, sizeof progress);
    last_progress = began;
  }
}

/* Nothing is freed, since the fork may have caught the parent's service thread in the middle of realloc(). */
void
zoe_encoder_reset (void)
{
  memset (readers, 0, zoe_arena->slots_used * sizeof *readers);
  frame_mark_count = 0;
  marks_sent = 0;
}
