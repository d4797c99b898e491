/* Variable-length integers, and a reader that cannot leave its buffer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ZOE_VARINT_MAX ((size_t) 10)

static inline uint8_t *
zoe_put_varint (uint8_t *out, uint64_t value)
{
  for (; value >= 0x80; value >>= 7)
    *out++ = (uint8_t) (value | 0x80);
  *out++ = (uint8_t) value;
  return out;
}

/* Differences wrap, so any two times have one. */
static inline uint64_t
zoe_zigzag (int64_t value, int64_t base)
{
  uint64_t difference = (uint64_t) value - (uint64_t) base;
  return (difference << 1) ^ (0 - (difference >> 63));
}

static inline int64_t
zoe_unzigzag (uint64_t coded, int64_t base)
{
  return (int64_t) ((uint64_t) base + ((coded >> 1) ^ (0 - (coded & 1))));
}

/* Reads past the end give zeros and set `failed`, so a caller checks once, afterwards. */
typedef struct {
  const uint8_t *at;
  const uint8_t *end;
  bool failed;
} ZoeBytes;

static inline ZoeBytes
zoe_bytes (const void *data, size_t size)
{
  return (ZoeBytes){ data, (const uint8_t *) data + size, false };
}

static inline bool
zoe_bytes_remain (const ZoeBytes *bytes)
{
  return bytes->at < bytes->end && !bytes->failed;
}

static inline uint8_t
zoe_get_byte (ZoeBytes *bytes)
{
  if (bytes->at < bytes->end)
    return *bytes->at++;
  bytes->failed = true;
  return 0;
}

static inline uint64_t
zoe_get_varint (ZoeBytes *bytes)
{
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    uint8_t byte = zoe_get_byte (bytes);
    value |= (uint64_t) (byte & 0x7f) << shift;
    if (byte < 0x80)
      return value;
  }
  bytes->failed = true;
  return 0;
}

/* The same, where lengths are hard to predict. One of up to eight bytes is read as a word, with no branch on
 * its length. */
static inline __attribute__ ((always_inline)) uint64_t
zoe_get_mixed_varint (ZoeBytes *bytes)
{
  uint64_t word = UINT64_MAX;

  if (bytes->end - bytes->at >= (ptrdiff_t) sizeof word)
    memcpy (&word, bytes->at, sizeof word);

  uint64_t lasts = ~word & 0x8080808080808080;
  if (__builtin_expect (lasts == 0, 0))
    return zoe_get_varint (bytes);
  bytes->at += __builtin_ctzll (lasts) / 8 + 1;
  word &= lasts ^ (lasts - 1);
  word = (word & 0x007f007f007f007f) | (word & 0x7f007f007f007f00) >> 1;
  word = (word & 0x00003fff00003fff) | (word & 0x3fff00003fff0000) >> 2;
  return (word & 0x0fffffff) | (word >> 32) << 28;
}

static inline size_t
zoe_bytes_size (ZoeBytes bytes)
{
  return (size_t) (bytes.end - bytes.at);
}

static inline ZoeBytes
zoe_get_run (ZoeBytes *bytes, uint64_t size)
{
  ZoeBytes run = { bytes->at, bytes->at, false };

  if (size > zoe_bytes_size (*bytes))
    bytes->failed = true;
  else if (size > 0)
    run.end = bytes->at += size;
  return run;
}

/* A run of bytes that follows its size. */
static inline ZoeBytes
zoe_get_sized (ZoeBytes *bytes)
{
  return zoe_get_run (bytes, zoe_get_varint (bytes));
}

static inline uint8_t *
zoe_put_sized (uint8_t *out, ZoeBytes run)
{
  size_t size = zoe_bytes_size (run);

  out = zoe_put_varint (out, size);
  return size > 0 ? (uint8_t *) memcpy (out, run.at, size) + size : out;
}
