#pragma once

#include <stddef.h>
#include <stdint.h>

/* The low half of XXH64 with seed 0, which is also what a zstd frame uses. */
uint32_t zoe_checksum (const void *data, size_t size);
