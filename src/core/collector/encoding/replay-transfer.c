/* A replay's part of a checkpoint. */
#include "collector/encoding/replay-private.h"

static bool
has_sound_site (const void *zone)
{
  return ((const ZoeOpenZone *) zone)->site < ZOE_MAX_SITES;
}

static void
transfer_extras (ZoeTransfer *transfer, ZoeReplay *replay)
{
  uint32_t highest = zoe_replay_count_open (replay);

  for (ZoeOpenExtras **link = &replay->extras;; link = &(*link)->next) {
    uint32_t level = *link != NULL ? (*link)->level : 0;

    if (!ZOE_TRANSFER (transfer, level) || level == 0 || !zoe_transfer_require (transfer, level <= highest) ||
        (*link = zoe_extras_transfer (transfer, *link)) == NULL)
      return;
    (*link)->level = level;
    highest = level - 1;
  }
}

bool
zoe_replay_transfer (ZoeTransfer *transfer, ZoeReplay *replay)
{
  zoe_transfer_time (transfer, &replay->time);
  zoe_transfer_time (transfer, &replay->given_time);
  zoe_transfer_flag (transfer, &replay->measured);
  zoe_transfer_flag (transfer, &replay->is_in_tree);
  zoe_transfer_flag (transfer, &replay->has_lost_staged);
  ZOE_TRANSFER (transfer, replay->too_deep);
  ZOE_TRANSFER (transfer, replay->fiber);
  zoe_transfer_array (transfer, &replay->stacked, sizeof (ZoeOpenZone), ZOE_MAX_DEPTH, has_sound_site);
  zoe_transfer_array (transfer, &replay->loose, sizeof (ZoeOpenZone), ZOE_MAX_DEPTH, has_sound_site);
  zoe_transfer_array (transfer, &replay->staged, 1, ZOE_MOST_STAGED, NULL);
  zoe_replay_transfer_held (transfer, replay);
  transfer_extras (transfer, replay);

  if (!zoe_transfer_require (transfer, replay->fiber.floor <= zoe_replay_count_open (replay)) &&
      transfer->is_restoring) {
    ZoeSlot *slot = replay->slot;

    zoe_replay_clear (replay);
    zoe_replay_init (replay, slot);
  }
  return !transfer->failed;
}
