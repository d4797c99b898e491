/* Hands out buffers of 1 to 64 KiB, in powers of two, from the arena. The caller holds the slots' lock. */
#pragma once

#include "collector/arena.h"

#define ZOE_SMALLEST_BUFFER 1024U
#define ZOE_LARGEST_BUFFER 65536U

/* Returns a smaller buffer when there is none of that size, and NULL when there is none at all. */
ZoeBuffer *zoe_pool_take (uint32_t size);
void zoe_pool_give_back (ZoeBuffer *buffer);

/* Takes every buffer back. */
void zoe_pool_reset (void);
