#include "collector/encoding/frames.h"

#include "collector/encoding/array.h"
#include "collector/encoding/losses.h"
#include "collector/encoding/map.h"
#include "collector/events.h"
#include "collector/history.h"

#define BATCH 4096
#define MOST_SETS 1024

typedef struct {
  ZoeFrameMark mark;
  uint64_t number; /* in a named set. The main marks are numbered once they are in order */
  uint32_t set;
  uint16_t order;
  uint16_t flags;
} Mark;

typedef struct {
  ZoeKey key;
  uint64_t finished;
  uint8_t is_in_frame;
} Set;

static Mark marks[BATCH];
static uint16_t mark_count;
static uint64_t main_marks_sent;
static ZoeMap sets = ZOE_MAP (Set, MOST_SETS);

static void
add_mark (Mark mark)
{
  if (mark_count == BATCH)
    zoe_frames_flush ();
  mark.order = mark_count;
  marks[mark_count++] = mark;
}

void
zoe_frames_add_main (ZoeFrameMark mark, uint16_t flags)
{
  add_mark ((Mark){ mark, .flags = flags });
}

void
zoe_frames_take (const ZoeCrossing *crossing)
{
  Set *set = zoe_map_ensure (&sets, crossing->site, 0);

  if (set == NULL) {
    zoe_losses_count (ZOE_LOST_CROSSING);
    return;
  }

  bool ends_frame = set->is_in_frame && crossing->kind != ZOE_CROSSING_FRAME_BEGIN;
  set->is_in_frame = crossing->kind != ZOE_CROSSING_FRAME_END;
  set->finished += ends_frame;
  if (ends_frame || set->is_in_frame)
    add_mark ((Mark){ { crossing->time, crossing->track },
                      set->finished,
                      crossing->site,
                      .flags = ends_frame ? 0 : ZOE_CHUNK_RESTARTS });
}

static void
send_run (const Mark *run, size_t count)
{
  ZoeChunkHeader header = { .kind = ZOE_CHUNK_FRAMES,
                            .flags = run->flags,
                            .track = run->set,
                            .first = run->mark.time,
                            .last = run[count - 1].mark.time };
  uint8_t *payload = zoe_history_reserve ((count + 1) * ZOE_FRAME_MARK_MAX_SIZE);
  uint8_t *out = zoe_put_varint (
      payload, run->set != 0 ? run->number : zoe_events_count_unrecorded_marks () + main_marks_sent);

  for (size_t i = 0; i < count; i++)
    out = zoe_frame_mark_put (out, &run[i].mark, run[i > 0 ? i - 1 : 0].mark.time);
  zoe_history_commit (header, (size_t) (out - payload));
  main_marks_sent += run->set == 0 ? count : 0;
}

static int
compare_marks (const void *a, const void *b)
{
  const Mark *left = a, *right = b;

  if (left->set != right->set)
    return ZOE_COMPARE (left->set, right->set);
  return left->mark.time != right->mark.time ? ZOE_COMPARE (left->mark.time, right->mark.time)
                                             : ZOE_COMPARE (left->order, right->order);
}

void
zoe_frames_flush (void)
{
  /* Any thread may mark a frame. */
  zoe_array_sort (&(ZoeArray){ marks, mark_count }, sizeof *marks, compare_marks);
  for (size_t first = 0, end = 1; first < mark_count; end++) {
    if (end < mark_count && marks[end].set == marks[first].set &&
        marks[end].flags == (marks[first].flags & ~ZOE_CHUNK_RESTARTS))
      continue;
    send_run (marks + first, end - first);
    first = end;
  }
  mark_count = 0;
}

void
zoe_frames_transfer (ZoeTransfer *transfer)
{
  uint64_t unrecorded = zoe_events_count_unrecorded_marks (), next_number = unrecorded + main_marks_sent;

  ZOE_TRANSFER (transfer, next_number);
  main_marks_sent = next_number - unrecorded;
  zoe_transfer_map (transfer, &sets, NULL);
}

void
zoe_frames_reset (void)
{
  mark_count = 0;
  main_marks_sent = 0;
  zoe_map_discard (&sets);
}
