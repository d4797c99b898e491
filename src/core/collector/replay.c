#include "collector/replay.h"

#include "collector/history.h"
#include "collector/sites.h"
#include "collector/slots.h"

#include <stdlib.h>
#include <string.h>

#define TAG_MASK ((1U << ZOE_TAG_BITS) - 1)
#define PREFETCH_WORDS 128 /* they are in another core's cache */
#define FEWEST_REPEAT_WORDS 8
#define MOST_HELD (ZOE_PACK_RECORDS / 2)
#define CLOCK_SLACK_NS 1000 /* how far a measured time may lag a given one and still be in order */

static ZoePacker *packer;
static void (*chunk_added) (void);

bool
zoe_replay_start (void (*on_chunk) (void))
{
  chunk_added = on_chunk;
  if (packer == NULL)
    packer = malloc (sizeof *packer);
  return packer != NULL;
}

void
zoe_replay_init (ZoeReplay *replay, ZoeSlot *slot)
{
  *replay = (ZoeReplay){ .slot = slot, .time = -ZOE_MAX_TIME, .given_time = -ZOE_MAX_TIME };
}

void
zoe_replay_clear (ZoeReplay *replay)
{
  free (replay->stacked.zones);
  free (replay->loose.zones);
  free (replay->held);
  *replay = (ZoeReplay){ 0 };
}

static void
finish_chunk (ZoeReplay *replay)
{
  ZoeSlot *slot = replay->slot;
  size_t size = zoe_packer_finish (packer);

  packer->header.kind = (uint8_t) slot->kind;
  packer->header.track = slot->track;
  packer->header.flags |= replay->measured ? ZOE_CHUNK_MEASURED : 0;
  packer->prefix.name = replay->sent_name = __atomic_load_n (&slot->name, __ATOMIC_ACQUIRE);
  packer->prefix.system_id = slot->system_id;
  zoe_packer_write (packer, zoe_history_reserve (size));
  zoe_history_commit (packer->header, size);
  replay->packing = false;
  chunk_added ();
}

/* Leaves a chunk under way with room for an event and for that many records. */
static void
make_room (ZoeReplay *replay, size_t records)
{
  if (replay->packing && !zoe_packer_has_room (packer, records, 0))
    finish_chunk (replay);
  if (!replay->packing)
    zoe_packer_start (packer, replay->time, replay->stacked.zones, replay->stacked.depth);
  replay->packing = true;
}

/* Rotating leaves the ticks alone if the tag is the expected one, and gives a huge number if it is not. */
static inline uint64_t
offset_if_tagged (uint64_t word, uint64_t first_word_and_tag)
{
  uint64_t difference = word - first_word_and_tag;
  return difference >> ZOE_TAG_BITS | difference << (64 - ZOE_TAG_BITS);
}

/* A short zone in a tight loop is what loads this thread most, so its repeats get a loop with no stack and
 * no escapes. The packer's last event is the end of one such zone. */
__attribute__ ((noinline)) static const uint64_t *
replay_repeats (const ZoeClockLine *clock_line, uint32_t site, const uint64_t *words, const uint64_t *end)
{
  const ZoeClockLine line = *clock_line;
  const uint64_t begin_base = line.first_word + 2 * (uint64_t) site;
  uint8_t *begins = packer->cursor.begin, *ends = packer->cursor.end;
  uint64_t time = (uint64_t) (packer->cursor.time - line.first_ns);
  size_t count = 0;

  for (size_t most = (size_t) (end - words) / 2; count < most; count++) {
    uint64_t began = offset_if_tagged (words[2 * count], begin_base);
    uint64_t ended = offset_if_tagged (words[2 * count + 1], begin_base + 1);

    __builtin_prefetch (words + 2 * count + PREFETCH_WORDS);
    if (began >= line.ticks || ended >= line.ticks)
      break;
    began = (uint64_t) (zoe_clock_line_ns (&line, began) - line.first_ns);
    ended = (uint64_t) (zoe_clock_line_ns (&line, ended) - line.first_ns);
    if (((began - time) | (ended - began)) >= ZOE_CODE_TWO_BYTES)
      break;
    begins[count] = (uint8_t) (began - time);
    ends[count] = (uint8_t) (ended - began);
    time = ended;
  }
  zoe_packer_add_repeats (packer, site, count, line.first_ns + (int64_t) time);
  return words + 2 * count;
}

const uint64_t *
zoe_replay_plain (ZoeReplay *replay, const ZoeClockLine *clock_line, const uint64_t *word,
                  const uint64_t *end)
{
  if (!replay->packing || !replay->measured || replay->stacked.zones == NULL || replay->loose.depth > 0 ||
      replay->too_deep > 0)
    return word;

  ZoePacker *into = packer;
  ZoePackCursor cursor = into->cursor;
  const ZoeClockLine line = *clock_line;
  ZoeOpenZone *bottom = replay->stacked.zones, *top = bottom + replay->stacked.depth;
  const ZoeOpenZone *ceiling = bottom + replay->stacked.capacity;

  if ((size_t) (end - word) > zoe_packer_room (into))
    end = word + zoe_packer_room (into);

  for (; word < end; word++) {
    __builtin_prefetch (word + PREFETCH_WORDS);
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
      if (end - word > FEWEST_REPEAT_WORDS && ((word[FEWEST_REPEAT_WORDS] ^ *word) & TAG_MASK) == 0 &&
          time - top->start < ZOE_CODE_TWO_BYTES && zoe_pack_can_repeat (&cursor, site)) {
        into->cursor = cursor;
        word = replay_repeats (clock_line, site, word + 1, end) - 1;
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
  replay->stacked.depth = (uint32_t) (top - bottom);
  return word;
}

static bool
reserve (void *array, uint32_t count, uint32_t *capacity, size_t item_size)
{
  if (count < *capacity)
    return true;

  uint32_t larger = *capacity > 0 ? *capacity * 2 : 16;
  void *moved = realloc (*(void **) array, larger * item_size);
  if (moved != NULL) {
    *(void **) array = moved;
    *capacity = larger;
  }
  return moved != NULL;
}

static void
release_held (ZoeReplay *replay)
{
  make_room (replay, replay->held_count);
  for (uint32_t i = 0; i < replay->held_count; i++)
    zoe_packer_add_record (packer, &replay->held[i], ZOE_NO_DETAILS);
  replay->held_count = 0;
}

void
zoe_replay_record (ZoeReplay *replay, const ZoeRecord *record)
{
  if (record->kind != ZOE_RECORD_ZONE) {
    make_room (replay, 1);
    if (zoe_time_in_range (record->time))
      zoe_packer_add_record (packer, record, ZOE_NO_DETAILS);
    return;
  }

  if (reserve (&replay->held, replay->held_count, &replay->held_capacity, sizeof *record))
    replay->held[replay->held_count++] = *record;
  else
    zoe_arena_count_dropped_zone ();
  if (record->depth == 0 || replay->held_count == MOST_HELD)
    release_held (replay);
}

static void
add_loose_zone (ZoeReplay *replay, ZoeOpenZone zone, int64_t end, uint8_t flags)
{
  if (!zoe_time_in_range (zone.start) || !zoe_time_in_range (end)) {
    zoe_arena_count_dropped_zone ();
    if (replay->loose.depth == 0 && replay->held_count > 0)
      release_held (replay); /* or the next root would take its children */
    return;
  }

  /* An end before the begin gives no length to trust. */
  zoe_replay_record (replay, &(ZoeRecord){
                                 .kind = ZOE_RECORD_ZONE,
                                 .flags = end < zone.start ? ZOE_END_UNFINISHED : flags,
                                 .site = zone.site,
                                 .depth = replay->loose.depth,
                                 .time = zone.start,
                                 .length = end < zone.start ? 0 : end - zone.start,
                             });
}

static void
begin_zone (ZoeReplay *replay, uint32_t site, int64_t time, bool in_order)
{
  ZoeZoneStack *stack = in_order && replay->loose.depth == 0 ? &replay->stacked : &replay->loose;

  if (replay->too_deep > 0 || stack->depth == ZOE_MAX_DEPTH ||
      !reserve (&stack->zones, stack->depth, &stack->capacity, sizeof (ZoeOpenZone))) {
    replay->too_deep++;
    zoe_arena_count_dropped_zone ();
    return;
  }
  if (stack == &replay->stacked) {
    make_room (replay, 0);
    zoe_pack_begin (packer, &packer->cursor, site, time);
    replay->time = time;
  }
  stack->zones[stack->depth++] = (ZoeOpenZone){ time, site };
}

static void
end_innermost (ZoeReplay *replay, int64_t time, bool in_order, uint8_t flags)
{
  if (replay->loose.depth > 0) {
    add_loose_zone (replay, replay->loose.zones[--replay->loose.depth], time, flags);
    return;
  }

  make_room (replay, 0);
  ZoeOpenZone zone = replay->stacked.zones[--replay->stacked.depth];
  if (in_order)
    replay->time = time;
  if (in_order && flags == 0)
    zoe_pack_end (&packer->cursor, time);
  else
    zoe_packer_add_flagged_end (packer, replay->time, in_order ? flags : ZOE_END_MOVED, ZOE_NO_DETAILS);
  if (!in_order)
    add_loose_zone (replay, zone, time, flags);
}

/* How many zones an end closes: 0 if it matches none. A scope's end matches only its own site, so a
 * namesake left open inside it cannot take it. */
static uint32_t
zones_closed_by (const ZoeReplay *replay, uint32_t site)
{
  uint32_t loose = replay->loose.depth, open = loose + replay->stacked.depth;

  if (site == 0)
    return open > 0;
  for (uint32_t count = 1; count <= open && count <= ZOE_MATCH_REACH; count++) {
    uint32_t candidate =
        count <= loose ? replay->loose.zones[loose - count].site : replay->stacked.zones[open - count].site;
    if (candidate == site || zoe_sites_name_of (candidate) == site)
      return count;
  }
  return 0;
}

static void
begin_or_end (ZoeReplay *replay, uint32_t tag, int64_t time, bool in_order)
{
  if ((tag & 1) == 0) {
    begin_zone (replay, tag >> 1, time, in_order);
  } else if (replay->too_deep > 0) {
    replay->too_deep--;
  } else {
    uint32_t count = zones_closed_by (replay, tag >> 1);
    bool is_parents = replay->loose.depth + replay->stacked.depth == 0 && replay->slot->has_forked;

    if (count == 0 && !is_parents)
      zoe_replay_record (replay, &(ZoeRecord){ .kind = ZOE_RECORD_STRAY_END, .site = tag >> 1 });
    for (; count > 0; count--)
      end_innermost (replay, time, in_order, count > 1 ? ZOE_END_UNFINISHED : 0);
  }
}

void
zoe_replay_measured (ZoeReplay *replay, uint32_t tag, int64_t time)
{
  /* One core's counter may be a little behind another's. */
  bool in_order = time + CLOCK_SLACK_NS >= replay->given_time;

  replay->measured = true;
  begin_or_end (replay, tag, in_order && time < replay->time ? replay->time : time, in_order);
}

void
zoe_replay_given (ZoeReplay *replay, uint32_t tag, int64_t time, int64_t called_at)
{
  /* Stacking a time from the future would put every measured zone until then out of order. */
  bool future = replay->measured && time > called_at + CLOCK_SLACK_NS;
  int64_t before = replay->time;

  begin_or_end (replay, tag, time, time >= replay->time && time <= ZOE_MAX_TIME && !future);
  if (replay->time != before)
    replay->given_time = replay->time;
}

static int64_t
time_of_missing_end (const ZoeReplay *replay, int64_t now)
{
  return replay->measured && now > replay->time ? now : replay->time;
}

void
zoe_replay_abandon (ZoeReplay *replay, uint32_t site, int64_t now)
{
  if (replay->too_deep > 0) {
    replay->too_deep--;
    return;
  }
  for (uint32_t count = zones_closed_by (replay, site); count > 0; count--)
    end_innermost (replay, time_of_missing_end (replay, now), true, ZOE_END_UNFINISHED);
}

void
zoe_replay_close_all (ZoeReplay *replay, int64_t now)
{
  int64_t time = time_of_missing_end (replay, now);

  while (replay->loose.depth + replay->stacked.depth > 0)
    end_innermost (replay, time, true, ZOE_END_UNFINISHED);
  if (replay->held_count > 0)
    release_held (replay);
}

void
zoe_replay_flush (ZoeReplay *replay, bool restate)
{
  ZoeSlot *slot = replay->slot;

  if ((restate && replay->stacked.depth > 0) ||
      __atomic_load_n (&slot->name, __ATOMIC_RELAXED) != replay->sent_name)
    make_room (replay, 0);
  if (!replay->packing)
    return;

  finish_chunk (replay);
  slot->depth = replay->stacked.depth;
  for (uint32_t i = 0; i < slot->depth && i < ZOE_SLOT_OPEN_ZONES; i++)
    slot->open[i] = replay->stacked.zones[i];
}
