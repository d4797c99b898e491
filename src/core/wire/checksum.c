/* Written out here because the collector may link nothing but libc. */
#include "wire/checksum.h"

#include <string.h>

static const uint64_t P1 = 0x9E3779B185EBCA87, P2 = 0xC2B2AE3D27D4EB4F, P3 = 0x165667B19E3779F9,
                      P4 = 0x85EBCA77C2B2AE63, P5 = 0x27D4EB2F165667C5;

static inline uint64_t
rotate (uint64_t value, unsigned bits)
{
  return value << bits | value >> (64 - bits);
}

static inline uint64_t
load (const uint8_t *from, size_t size)
{
  uint64_t value = 0;
  memcpy (&value, from, size);
  return value;
}

static inline uint64_t
absorb (uint64_t lane, uint64_t input)
{
  return rotate (lane + input * P2, 31) * P1;
}

static uint64_t
hash_stripes (const uint8_t *at, size_t count)
{
  uint64_t a = P1 + P2, b = P2, c = 0, d = 0 - P1;
  for (; count > 0; count--, at += 32) {
    a = absorb (a, load (at, 8));
    b = absorb (b, load (at + 8, 8));
    c = absorb (c, load (at + 16, 8));
    d = absorb (d, load (at + 24, 8));
  }

  uint64_t hash = rotate (a, 1) + rotate (b, 7) + rotate (c, 12) + rotate (d, 18);
  const uint64_t lanes[] = { a, b, c, d };
  for (size_t i = 0; i < 4; i++)
    hash = (hash ^ absorb (0, lanes[i])) * P1 + P4;
  return hash;
}

uint32_t
zoe_checksum (const void *data, size_t size)
{
  const uint8_t *bytes = data;
  uint64_t hash = (size >= 32 ? hash_stripes (bytes, size / 32) : P5) + size;
  size_t at = size / 32 * 32;

  for (; size - at >= 8; at += 8)
    hash = rotate (hash ^ absorb (0, load (bytes + at, 8)), 27) * P1 + P4;
  for (; size - at >= 4; at += 4)
    hash = rotate (hash ^ load (bytes + at, 4) * P1, 23) * P2 + P3;
  for (; at < size; at++)
    hash = rotate (hash ^ bytes[at] * P5, 11) * P1;

  hash = (hash ^ hash >> 33) * P2;
  hash = (hash ^ hash >> 29) * P3;
  return (uint32_t) (hash ^ hash >> 32);
}
