#include "collector/encoding/transfer.h"

#include "wire/chunk.h"

bool
zoe_transfer_require (ZoeTransfer *transfer, bool condition)
{
  transfer->failed |= !condition;
  return !transfer->failed;
}

static bool
has_room (ZoeTransfer *transfer, size_t size)
{
  return zoe_transfer_require (transfer, size <= (size_t) (transfer->end - transfer->at));
}

bool
zoe_transfer_bytes (ZoeTransfer *transfer, void *value, size_t size)
{
  if (has_room (transfer, size) && size > 0) {
    memcpy (transfer->is_restoring ? value : transfer->at, transfer->is_restoring ? transfer->at : value,
            size);
    transfer->at += size;
  }
  return !transfer->failed;
}

bool
zoe_transfer_flag (ZoeTransfer *transfer, bool *flag)
{
  uint8_t byte = *flag;

  ZOE_TRANSFER (transfer, byte);
  *flag = byte != 0;
  return !transfer->failed;
}

bool
zoe_transfer_time (ZoeTransfer *transfer, int64_t *time)
{
  int64_t copy = *time;

  if (ZOE_TRANSFER (transfer, copy) && zoe_transfer_require (transfer, zoe_time_in_range (copy)))
    *time = copy;
  return !transfer->failed;
}

bool
zoe_transfer_array (ZoeTransfer *transfer, ZoeArray *array, size_t item_size, size_t most,
                    ZoeSoundFunc is_sound)
{
  uint32_t count = array->count;

  if (!ZOE_TRANSFER (transfer, count) || !has_room (transfer, count * item_size))
    return false;
  if (!transfer->is_restoring)
    return zoe_transfer_bytes (transfer, array->items, count * item_size);

  zoe_transfer_require (transfer, count <= most && zoe_array_reserve (array, count, item_size));
  zoe_transfer_bytes (transfer, array->items, count * item_size);
  while (!transfer->failed && array->count < count)
    array->count += zoe_transfer_require (
        transfer, is_sound == NULL || is_sound ((const char *) array->items + array->count * item_size));
  return !transfer->failed;
}

static void
restore_entry (ZoeTransfer *transfer, ZoeMap *map, ZoeSoundFunc is_sound)
{
  ZoeKey key = { 0 }, *entry = ZOE_TRANSFER (transfer, key) ? zoe_map_ensure (map, key.site, key.id) : NULL;

  if (entry == NULL)
    transfer->failed = true;
  else if (!zoe_transfer_bytes (transfer, entry + 1, map->entry_size - sizeof key) ||
           !zoe_transfer_require (transfer, is_sound == NULL || is_sound (entry)))
    zoe_map_remove (map, entry);
}

bool
zoe_transfer_map (ZoeTransfer *transfer, ZoeMap *map, ZoeSoundFunc is_sound)
{
  uint32_t count = map->count;
  void *entry = NULL;

  for (ZOE_TRANSFER (transfer, count); count > 0 && !transfer->failed; count--) {
    if (transfer->is_restoring)
      restore_entry (transfer, map, is_sound);
    else
      zoe_transfer_bytes (transfer, entry = zoe_map_next (map, entry), map->entry_size);
  }
  return !transfer->failed;
}
