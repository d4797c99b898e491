#include "collector/encoding/replay-private.h"

#include "collector/encoding/chunks.h"
#include "collector/encoding/discard.h"
#include "collector/sites.h"

#define CLOCK_SLACK_NS 1000 /* how far a measured time may lag a given one and still be in order */

bool
zoe_replay_start (void (*on_chunk) (void))
{
  return zoe_chunks_start (on_chunk);
}

void
zoe_replay_init (ZoeReplay *replay, ZoeSlot *slot)
{
  *replay = (ZoeReplay){ .slot = slot, .time = -ZOE_MAX_TIME, .given_time = -ZOE_MAX_TIME };
}

static void
empty (ZoeReplay *replay, void (*empty_array) (ZoeArray *array))
{
  empty_array (&replay->stacked);
  empty_array (&replay->loose);
  empty_array (&replay->held);
  empty_array (&replay->held_details);
  empty_array (&replay->staged);
  *replay = (ZoeReplay){ 0 };
}

void
zoe_replay_clear (ZoeReplay *replay)
{
  for (ZoeOpenExtras *extras; (extras = replay->extras) != NULL; zoe_extras_free (extras))
    replay->extras = extras->next;
  empty (replay, zoe_array_clear);
}

void
zoe_replay_discard (ZoeReplay *replay)
{
  zoe_discard (replay->extras);
  empty (replay, zoe_array_discard);
}

static void
begin_zone (ZoeReplay *replay, uint32_t site, int64_t time, bool in_order)
{
  ZoeArray *stack = in_order && replay->loose.count == 0 ? &replay->stacked : &replay->loose;

  if (replay->too_deep > 0 || stack->count == ZOE_MAX_DEPTH ||
      !zoe_array_reserve (stack, 1, sizeof (ZoeOpenZone))) {
    replay->too_deep++;
    zoe_arena_count_dropped_zone ();
    return;
  }
  if (stack == &replay->stacked) {
    zoe_replay_make_room (replay, 0, 0);
    zoe_pack_begin (replay->packer, &replay->packer->cursor, site, time);
    replay->time = time;
  }
  zoe_array_append (stack, &(ZoeOpenZone){ time, site }, 1, sizeof (ZoeOpenZone));
}

static void
put_end (ZoeReplay *replay, ZoeOpenZone zone, int64_t time, bool in_order, uint8_t flags, ZoeBytes details)
{
  if (replay->loose.count > 0) {
    replay->loose.count--;
    zoe_replay_add_loose_zone (replay, zone, time, flags, details);
    return;
  }

  zoe_replay_make_room (replay, 0, zoe_bytes_size (details));
  replay->stacked.count--;
  if (!in_order) {
    zoe_packer_add_flagged_end (replay->packer, replay->time, ZOE_END_MOVED, ZOE_NO_DETAILS);
    zoe_replay_add_loose_zone (replay, zone, time, flags, details);
    return;
  }
  replay->time = time;
  if (flags == 0 && details.at == details.end)
    zoe_pack_end (&replay->packer->cursor, time);
  else
    zoe_packer_add_flagged_end (replay->packer, time, flags, details);
}

void
zoe_replay_note_child (ZoeReplay *replay, uint32_t level, int64_t length)
{
  ZoeOpenExtras *parent = level > replay->fiber.floor ? zoe_extras_find (&replay->extras, level) : NULL;

  if (parent != NULL && __builtin_add_overflow (parent->children_time, length, &parent->children_time))
    parent->children_time = INT64_MAX;
}

/* Keeps the self times that the last piece of a fiber's zone gives for the others. */
static void
note_piece (ZoeReplay *replay, uint32_t level, ZoeOpenExtras *suspended, int64_t length)
{
  zoe_replay_note_child (replay, level - 1, length);
  if (suspended != NULL && length <= INT64_MAX - suspended->earlier_time) {
    suspended->was_suspended = true;
    suspended->earlier_time += length;
    suspended->earlier_self += length > suspended->children_time ? length - suspended->children_time : 0;
    suspended->children_time = 0;
  }
}

ZoeOpenExtras *
zoe_replay_end_innermost (ZoeReplay *replay, int64_t time, bool in_order, uint8_t flags)
{
  uint32_t level = zoe_replay_count_open (replay);
  ZoeOpenZone zone = zoe_replay_zone_at (replay, level);
  ZoeOpenExtras *extras = replay->extras != NULL && replay->extras->level == level ? replay->extras : NULL;
  bool is_in_fiber = replay->fiber.id != 0 && level > replay->fiber.floor,
       is_last = flags != ZOE_END_SUSPENDED;

  if (extras == NULL && !is_in_fiber) {
    put_end (replay, zone, time, in_order, flags, ZOE_NO_DETAILS);
    return NULL;
  }

  ZoeDetail fiber = { ZOE_DETAIL_FIBER, replay->fiber.name, .natural = replay->fiber.id };
  int64_t length =
      zoe_time_in_range (zone.start) && zoe_time_in_range (time) && time > zone.start ? time - zone.start : 0;

  put_end (replay, zone, time, in_order, flags,
           zoe_extras_pack (is_last ? extras : NULL, is_in_fiber ? &fiber : NULL));
  if (extras != NULL)
    replay->extras = extras->next;
  if (extras != NULL && extras->waits)
    zoe_replay_record (replay,
                       &(ZoeRecord){ .kind = ZOE_RECORD_WAITED, .time = zone.start, .length = length },
                       ZOE_NO_DETAILS);
  if (is_in_fiber)
    note_piece (replay, level, is_last ? NULL : extras, length);
  return extras;
}

/* A scope's end matches only its own site, so a namesake left open inside it cannot take it. */
uint32_t
zoe_replay_find_level (const ZoeReplay *replay, uint32_t site)
{
  uint32_t open = replay->too_deep == 0 ? zoe_replay_count_open (replay) : 0;

  for (uint32_t level = open; level > replay->fiber.floor && open - level < ZOE_MATCH_REACH; level--) {
    uint32_t candidate = zoe_replay_zone_at (replay, level).site;
    if (site == 0 || candidate == site || zoe_sites_name_of (candidate) == site)
      return level;
  }
  return 0;
}

static bool
is_hidden (const ZoeReplay *replay, uint32_t innermost)
{
  return replay->extras != NULL && replay->extras->level == innermost && replay->extras->hiders > 0;
}

uint32_t
zoe_replay_find_target (const ZoeReplay *replay, uint32_t site)
{
  uint32_t level = zoe_replay_find_level (replay, site);
  return site == 0 && is_hidden (replay, level) ? 0 : level;
}

void
zoe_replay_hide (ZoeReplay *replay, bool begins)
{
  uint32_t level = zoe_replay_find_level (replay, 0);
  ZoeOpenExtras *extras;

  if (!begins && is_hidden (replay, level))
    replay->extras->hiders--;
  else if (begins && level > 0 && (extras = zoe_extras_find (&replay->extras, level)) != NULL)
    extras->hiders++;
}

ZoeOpenExtras *
zoe_replay_find_charged (ZoeReplay *replay)
{
  uint32_t level = zoe_replay_count_open (replay);
  return level > 0 ? zoe_extras_find (&replay->extras, level) : NULL;
}

static bool
ends_dropped_zone (ZoeReplay *replay)
{
  bool is_dropped = replay->too_deep > replay->fiber.too_deep;

  replay->too_deep -= is_dropped;
  return is_dropped;
}

static void
begin_or_end (ZoeReplay *replay, uint32_t tag, int64_t time, bool in_order)
{
  if ((tag & 1) == 0) {
    begin_zone (replay, tag >> 1, time, in_order);
  } else if (!ends_dropped_zone (replay)) {
    uint32_t level = zoe_replay_find_level (replay, tag >> 1), open = zoe_replay_count_open (replay);
    bool is_parents = open == replay->fiber.floor && replay->slot->has_forked;

    if (level == 0 && !is_parents)
      zoe_replay_record (replay, &(ZoeRecord){ .kind = ZOE_RECORD_STRAY_END, .site = tag >> 1 },
                         ZOE_NO_DETAILS);
    for (; level > 0 && open >= level; open--)
      zoe_extras_free (
          zoe_replay_end_innermost (replay, time, in_order, open > level ? ZOE_END_UNFINISHED : 0));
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

int64_t
zoe_replay_time_of_missing_end (const ZoeReplay *replay, int64_t now)
{
  return replay->measured && now > replay->time ? now : replay->time;
}

void
zoe_replay_cut_to (ZoeReplay *replay, uint32_t level, int64_t now)
{
  int64_t time = zoe_replay_time_of_missing_end (replay, now);

  while (zoe_replay_count_open (replay) > level)
    zoe_extras_free (zoe_replay_end_innermost (replay, time, true, ZOE_END_UNFINISHED));
}

void
zoe_replay_abandon (ZoeReplay *replay, uint32_t site, int64_t now)
{
  uint32_t level = ends_dropped_zone (replay) ? 0 : zoe_replay_find_level (replay, site);

  if (level > 0)
    zoe_replay_cut_to (replay, level - 1, now);
}

void
zoe_replay_close_all (ZoeReplay *replay, int64_t now)
{
  zoe_replay_cut_to (replay, 0, now);
  zoe_replay_release_held (replay);
}
