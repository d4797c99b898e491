#include "collector/pool.h"

#include <string.h>

#define PAGES (ZOE_POOL_SIZE / ZOE_LARGEST_BUFFER)

/* A bit for each KiB in use. Always taking the lowest that is free keeps the pool small and in cache. */
static uint64_t taken[PAGES];

static uint64_t
bits_for (uint32_t size)
{
  return UINT64_MAX >> (64 - size / ZOE_SMALLEST_BUFFER);
}

ZoeBuffer *
zoe_pool_take (uint32_t size)
{
  for (; size >= ZOE_SMALLEST_BUFFER; size /= 2) {
    for (size_t page = 0; page < PAGES; page++) {
      for (size_t unit = 0; unit < 64 && taken[page] != UINT64_MAX; unit += size / ZOE_SMALLEST_BUFFER) {
        if ((taken[page] & bits_for (size) << unit) == 0) {
          ZoeBuffer *buffer = (void *) (zoe_arena->pool + (page * 64 + unit) * ZOE_SMALLEST_BUFFER);
          taken[page] |= bits_for (size) << unit;
          *buffer = (ZoeBuffer){ .size = size };
          return buffer;
        }
      }
    }
  }
  return NULL;
}

void
zoe_pool_give_back (ZoeBuffer *buffer)
{
  size_t unit = (size_t) ((uint8_t *) buffer - zoe_arena->pool) / ZOE_SMALLEST_BUFFER;
  taken[unit / 64] &= ~(bits_for (buffer->size) << unit % 64);
}

void
zoe_pool_reset (void)
{
  memset (taken, 0, sizeof taken);
}
