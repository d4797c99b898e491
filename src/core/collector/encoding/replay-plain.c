/* The loops that take nearly every zone. */
#include "collector/encoding/replay-private.h"

#include "collector/encoding/repeats.h"
#include "wire/site.h"

#define FEWEST_REPEAT_WORDS 8
#define FIBER_LEVELS 64
#define FIBER_DETAIL_ROOM 32

_Static_assert(1 + ZOE_DETAIL_MAX_SIZE <= FIBER_DETAIL_ROOM, "a fiber's detail fits, after its size");

/* `children` is for the zones from level `first` on. The last piece of one that is suspended needs it. */
static void
note_children (ZoeReplay *replay, uint32_t first, const int64_t *children)
{
  for (uint32_t level = first; level <= replay->stacked.count; level++)
    if (children[level - first] > 0)
      zoe_replay_note_child (replay, level, children[level - first]);
}

/* Takes only the ends of zones that it began itself, since the others may have extras. */
__attribute__ ((noinline)) static const uint64_t *
replay_in_fiber (ZoeReplay *replay, const ZoeClockLine line, const uint64_t *word, const uint64_t *end)
{
  ZoePacker *into = replay->packer;
  ZoePackCursor cursor = into->cursor;
  uint32_t first = replay->stacked.count, depth = 0, most = replay->stacked.capacity - first;
  ZoeOpenZone *zones = (ZoeOpenZone *) replay->stacked.items + first;
  int64_t children[FIBER_LEVELS + 1];
  uint8_t detail[FIBER_DETAIL_ROOM] = { 0 }, *details = into->end_details_end;
  size_t size = (size_t) (zoe_detail_put (detail + 1, &(ZoeDetail){ ZOE_DETAIL_FIBER, replay->fiber.name,
                                                                    .natural = replay->fiber.id }) -
                          detail);
  size_t room = (size_t) (into->end_details + sizeof into->end_details - details) / sizeof detail;

  detail[0] = (uint8_t) (size - 1);
  children[0] = 0;
  most = most < FIBER_LEVELS ? most : FIBER_LEVELS;
  for (end = (size_t) (end - word) > room ? word + room : end; word < end; word++) {
    uint64_t offset = zoe_clock_line_offset (&line, *word);
    int64_t time = zoe_clock_line_ns (&line, offset);
    uint32_t site = zoe_tag_of (*word) >> 1;

    if (offset >= line.ticks || time < cursor.time)
      break;
    if (*word & 1) {
      if (depth == 0 || zones[depth - 1].site != site)
        break;
      depth--;
      children[depth] += time - zones[depth].start;
      zoe_pack_flagged_end (&cursor, time, ZOE_HAS_DETAILS);
      memcpy (details, detail, sizeof detail);
      details += size;
    } else {
      if (depth == most || site < ZOE_FIRST_SITE)
        break;
      zones[depth++] = (ZoeOpenZone){ time, site };
      children[depth] = 0;
      zoe_pack_begin (into, &cursor, site, time);
    }
  }

  into->cursor = cursor;
  into->end_details_end = details;
  replay->time = cursor.time;
  replay->stacked.count = first + depth;
  note_children (replay, first, children);
  return word;
}

const uint64_t *
zoe_replay_plain (ZoeReplay *replay, const ZoeClockLine *clock_line, const uint64_t *word,
                  const uint64_t *end)
{
  if (replay->packer == NULL || !replay->measured || replay->stacked.items == NULL ||
      replay->loose.count > 0 || replay->too_deep > 0)
    return word;

  ZoePacker *into = replay->packer;
  ZoePackCursor cursor = into->cursor;
  const ZoeClockLine line = *clock_line;
  ZoeOpenZone *zones = replay->stacked.items, *top = zones + replay->stacked.count;
  const ZoeOpenZone *ceiling = zones + replay->stacked.capacity;
  const ZoeOpenZone *bottom =
      zones + (replay->extras != NULL ? replay->extras->level : 0); /* its end is not plain */

  if ((size_t) (end - word) > zoe_packer_room (into))
    end = word + zoe_packer_room (into);
  if (replay->fiber.id != 0 || replay->fiber.floor > 0)
    return replay_in_fiber (replay, line, word, end);

  for (; word < end; word++) {
    __builtin_prefetch (word + ZOE_PREFETCH_WORDS);
    uint64_t offset = zoe_clock_line_offset (&line, *word);
    int64_t time = zoe_clock_line_ns (&line, offset);
    uint32_t site = (uint32_t) (*word >> 1) & (ZOE_MAX_SITES - 1);

    if (__builtin_expect (offset >= line.ticks || time < cursor.time, 0))
      break;
    if (*word & 1) {
      if (__builtin_expect (top == bottom || top[-1].site != site, 0))
        break;
      top--;
      zoe_pack_end (&cursor, time);
      if (end - word > FEWEST_REPEAT_WORDS && zoe_tag_of (word[FEWEST_REPEAT_WORDS] ^ *word) == 0 &&
          time - top->start < ZOE_CODE_TWO_BYTES && zoe_pack_can_repeat (&cursor, site)) {
        into->cursor = cursor;
        word = zoe_repeats_pack (into, clock_line, site, word + 1, end) - 1;
        cursor = into->cursor;
      }
    } else {
      if (__builtin_expect (top == ceiling || site < ZOE_FIRST_SITE, 0))
        break;
      top->start = time;
      top->site = site;
      top++;
      zoe_pack_begin (into, &cursor, site, time);
    }
  }

  into->cursor = cursor;
  replay->time = cursor.time;
  replay->stacked.count = (uint32_t) (top - (ZoeOpenZone *) replay->stacked.items);
  return word;
}
