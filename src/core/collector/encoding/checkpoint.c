#include "collector/encoding/checkpoint.h"

#include "collector/encoding/frames.h"
#include "collector/encoding/losses.h"

/* These come first and always fit, since a slot that is not listed is read from its start. */
typedef struct {
  uint32_t index;
  uint32_t track; /* tells whether another thread has taken the slot since */
  uint32_t read_buffer;
  uint32_t read;
} Place;

static Place places[ZOE_MAX_SLOTS];

static uint32_t
transfer_head (ZoeTransfer *transfer, uint32_t count)
{
  ZOE_TRANSFER (transfer, count);
  zoe_transfer_require (transfer, count <= ZOE_MAX_SLOTS);
  if (!zoe_transfer_bytes (transfer, places, count * sizeof *places))
    return 0;
  zoe_frames_transfer (transfer);
  zoe_losses_transfer (transfer);
  return count;
}

static void
transfer_rest (ZoeTransfer *transfer)
{
  zoe_replay_transfer_fibers (transfer);
  zoe_crossings_transfer (transfer);
}

void
zoe_checkpoint_save (ZoeReplayFunc replay_of)
{
  uint64_t number = zoe_arena->checkpoint_count + 1;
  ZoeCheckpoint *checkpoint = &zoe_arena->checkpoints[number % 2];
  ZoeTransfer transfer = { checkpoint->state, checkpoint->state + sizeof checkpoint->state };
  uint32_t used = __atomic_load_n (&zoe_arena->slots_used, __ATOMIC_ACQUIRE), count = 0;

  for (uint32_t i = 0; i < used; i++) {
    const ZoeSlot *slot = replay_of (i)->slot;
    if (slot != NULL)
      places[count++] = (Place){ i, slot->track, slot->read_buffer, slot->read };
  }
  transfer_head (&transfer, count);
  for (uint32_t i = 0; i < count; i++)
    zoe_replay_transfer (&transfer, replay_of (places[i].index));
  transfer_rest (&transfer);

  checkpoint->newest = zoe_arena->newest;
  checkpoint->size = (uint64_t) (transfer.at - checkpoint->state);
  __atomic_store_n (&zoe_arena->checkpoint_count, number, __ATOMIC_RELEASE);
  ZOE_ORDER_STORES ();
}

static void
restore_slot (ZoeTransfer *transfer, const Place *place, ZoeReplayFunc replay_of)
{
  ZoeSlot *slot = &zoe_arena->slots[place->index % ZOE_MAX_SLOTS];
  ZoeReplay replay;

  zoe_replay_init (&replay, slot);
  bool is_whole = zoe_replay_transfer (transfer, &replay);
  bool is_same = place->index < zoe_arena->slots_used && slot->track == place->track &&
                 zoe_slot_is_in_use (slot) && replay_of (place->index)->slot == NULL;

  if (is_same && is_whole) {
    *replay_of (place->index) = replay;
    slot->read_buffer = place->read_buffer;
    slot->read = place->read;
    return;
  }
  zoe_replay_clear (&replay);
  if (is_same)
    slot->state = ZOE_SLOT_FREE;
}

bool
zoe_checkpoint_restore (ZoeReplayFunc replay_of)
{
  ZoeCheckpoint *checkpoint = &zoe_arena->checkpoints[zoe_arena->checkpoint_count % 2];
  size_t size = checkpoint->size <= sizeof checkpoint->state ? checkpoint->size : 0;
  ZoeTransfer transfer = { checkpoint->state, checkpoint->state + size, .is_restoring = true };
  uint32_t count = transfer_head (&transfer, 0);

  for (ZoeSlot *slot = zoe_arena->slots; slot < zoe_arena->slots + zoe_arena->slots_used; slot++) {
    slot->read_buffer = slot->first_buffer;
    slot->read = slot->first_buffer + (uint32_t) sizeof (ZoeBuffer);
    if (transfer.failed)
      slot->state = ZOE_SLOT_FREE;
  }
  for (uint32_t i = 0; i < count; i++)
    restore_slot (&transfer, &places[i], replay_of);
  transfer_rest (&transfer);
  return !transfer.failed;
}
