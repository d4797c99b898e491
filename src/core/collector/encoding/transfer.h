/* Copies the encoder's state to a checkpoint or back. Each part describes its state once, for both
 * directions. What comes back is from a file, so the part then checks whatever it relies on. */
#pragma once

#include "collector/encoding/array.h"
#include "collector/encoding/map.h"

typedef struct {
  uint8_t *at;
  uint8_t *end;
  bool is_restoring;
  bool failed; /* it ran out of room, or a check failed. Nothing more is copied */
} ZoeTransfer;

/* These return whether all is well so far. */

bool zoe_transfer_bytes (ZoeTransfer *transfer, void *value, size_t size);
#define ZOE_TRANSFER(transfer, value) zoe_transfer_bytes (transfer, &(value), sizeof (value))

bool zoe_transfer_flag (ZoeTransfer *transfer, bool *flag);
bool zoe_transfer_time (ZoeTransfer *transfer, int64_t *time);
bool zoe_transfer_require (ZoeTransfer *transfer, bool condition);

/* These two restore into an empty one. `is_sound` may be NULL, and an item that it refuses is not kept. */
typedef bool (*ZoeSoundFunc) (const void *item);
bool zoe_transfer_array (ZoeTransfer *transfer, ZoeArray *array, size_t item_size, size_t most,
                         ZoeSoundFunc is_sound);
bool zoe_transfer_map (ZoeTransfer *transfer, ZoeMap *map, ZoeSoundFunc is_sound);
