/* A replay's chunks, and the records in them. */
#include "collector/encoding/replay-private.h"

#include "collector/encoding/chunks.h"

#define MOST_HELD (ZOE_PACK_RECORDS / 2)
#define MOST_HELD_DETAILS (ZOE_MAX_DETAILS / 2) /* with one more zone's, they still fit a chunk */

typedef struct {
  ZoeRecord record;
  uint32_t details_size;
} Held;

static void
finish_chunk (ZoeReplay *replay)
{
  ZoeSlot *slot = replay->slot;

  replay->packer->header.flags |=
      (replay->measured ? ZOE_CHUNK_MEASURED : 0) | (replay->is_in_tree ? ZOE_CHUNK_CONTINUES : 0);
  replay->sent_name = __atomic_load_n (&slot->name, __ATOMIC_ACQUIRE);
  zoe_chunks_close (replay->packer,
                    (ZoeTrackLabel){ slot->kind, slot->track, replay->sent_name, slot->system_id });
  replay->packer = NULL;
}

void
zoe_replay_make_room (ZoeReplay *replay, size_t records, size_t details)
{
  if (replay->packer != NULL && !zoe_packer_has_room (replay->packer, records, details))
    finish_chunk (replay);
  if (replay->packer == NULL)
    replay->packer = zoe_chunks_open (replay->time, replay->stacked.items, replay->stacked.count);
}

void
zoe_replay_introduce (ZoeReplay *replay)
{
  if (!replay->is_referred_to)
    zoe_replay_make_room (replay, 0, 0);
  replay->is_referred_to = true;
}

void
zoe_replay_release_held (ZoeReplay *replay)
{
  const Held *held = replay->held.items;
  ZoeBytes details = zoe_array_bytes (&replay->held_details);

  if (replay->held.count == 0)
    return;

  zoe_replay_make_room (replay, replay->held.count, replay->held_details.count);
  for (uint32_t i = 0; i < replay->held.count; i++)
    zoe_packer_add_record (replay->packer, &held[i].record, zoe_get_run (&details, held[i].details_size));
  replay->is_in_tree = held[replay->held.count - 1].record.depth > 0;
  replay->held.count = replay->held_details.count = 0;
}

void
zoe_replay_record (ZoeReplay *replay, const ZoeRecord *record, ZoeBytes details)
{
  size_t size = zoe_bytes_size (details);

  if (record->kind != ZOE_RECORD_ZONE) {
    zoe_replay_make_room (replay, 1, size);
    if (zoe_time_in_range (record->time))
      zoe_packer_add_record (replay->packer, record, details);
    return;
  }

  if (zoe_array_reserve (&replay->held, 1, sizeof (Held)) &&
      zoe_array_append (&replay->held_details, details.at, size, 1))
    zoe_array_append (&replay->held, &(Held){ *record, (uint32_t) size }, 1, sizeof (Held));
  else
    zoe_arena_count_dropped_zone ();
  if (record->depth == 0 || replay->held.count == MOST_HELD ||
      replay->held_details.count >= MOST_HELD_DETAILS)
    zoe_replay_release_held (replay);
}

void
zoe_replay_add_loose_zone (ZoeReplay *replay, ZoeOpenZone zone, int64_t end, uint8_t flags, ZoeBytes details)
{
  if (!zoe_time_in_range (zone.start) || !zoe_time_in_range (end)) {
    zoe_arena_count_dropped_zone ();
    if (replay->loose.count == 0)
      zoe_replay_release_held (replay); /* or the next root would take its children */
    return;
  }

  /* An end before the begin gives no length to trust. */
  ZoeRecord record = { .kind = ZOE_RECORD_ZONE,
                       .flags = end < zone.start && flags == 0 ? ZOE_END_UNFINISHED : flags,
                       .site = zone.site,
                       .depth = replay->loose.count,
                       .time = zone.start,
                       .length = end < zone.start ? 0 : end - zone.start };
  zoe_replay_record (replay, &record, details);
}

void
zoe_replay_put_aside (ZoeReplay *replay)
{
  if (replay->packer != NULL && !zoe_chunks_find_spare ())
    zoe_replay_flush (replay, false);
}

void
zoe_replay_flush (ZoeReplay *replay, bool restate)
{
  ZoeSlot *slot = replay->slot;

  if ((restate && (replay->stacked.count > 0 || replay->is_referred_to)) ||
      __atomic_load_n (&slot->name, __ATOMIC_RELAXED) != replay->sent_name)
    zoe_replay_make_room (replay, 0, 0);
  if (replay->packer != NULL)
    finish_chunk (replay);
}

void
zoe_replay_transfer_held (ZoeTransfer *transfer, ZoeReplay *replay)
{
  zoe_transfer_array (transfer, &replay->held, sizeof (Held), MOST_HELD - 1, NULL);
  zoe_transfer_array (transfer, &replay->held_details, 1, MOST_HELD_DETAILS - 1, NULL);
}
