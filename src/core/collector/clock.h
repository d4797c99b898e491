/* One continuous, monotonic map from ticks to CLOCK_MONOTONIC, as straight lines between anchors. A word
 * keeps only the low 42 bits of its ticks, which the nearest anchor completes. */
#pragma once

#include "collector/arena.h"

/* The line between two anchors, in the form that converts a word fastest. */
typedef struct {
  uint64_t first_word;
  uint64_t ticks; /* how many it covers */
  uint64_t scale; /* nanoseconds a tick, times 2^32 */
  int64_t first_ns;
} ZoeClockLine;

extern bool zoe_clock_uses_counter;

/* "counter" or "system", before the start. */
bool zoe_clock_choose (const char *name);
void zoe_clock_start (void);
uint64_t zoe_clock_ticks (void);

/* The rest belongs to the service thread. It adds an anchor after seeing words and before converting them. */
void zoe_clock_add_anchor (void);
void zoe_clock_add_anchor_at (uint64_t ticks, int64_t ns);

/* Also sets `line` to the one that covers the word, or to an empty one. */
int64_t zoe_clock_convert (uint64_t word, ZoeClockLine *line);

static inline uint64_t
zoe_clock_line_offset (const ZoeClockLine *line, uint64_t word)
{
  return (word - line->first_word) >> ZOE_TAG_BITS;
}

static inline int64_t
zoe_clock_line_ns (const ZoeClockLine *line, uint64_t offset)
{
  return line->first_ns + (int64_t) (offset * line->scale >> 32);
}
