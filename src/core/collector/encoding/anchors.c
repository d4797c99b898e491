/* The half of clock.h that reads no clock. */
#include "collector/clock.h"

#include <stdlib.h>

#define LONGEST_FAST_LINE ((int64_t) 1 << 31) /* beyond it, offset times scale could overflow */
#define UNWRAP_ANCHORS 3

static ZoeAnchor *
anchor (uint64_t number)
{
  return &zoe_arena->anchors[number % ZOE_ANCHORS];
}

static bool
rate_explains (double rate, int64_t ticks, int64_t ns)
{
  return __builtin_fabs ((double) ticks * rate - (double) ns) <= (double) ns / 100 + 20000;
}

void
zoe_clock_add_anchor_at (uint64_t ticks, int64_t ns)
{
  static double good_rate, previous_rate;
  uint64_t count = zoe_arena->anchor_count;
  ZoeAnchor next = { ticks, ns, 1, false };

  if (count == 0) {
    good_rate = 0;
  } else {
    int64_t elapsed_ticks = (int64_t) (ticks - anchor (count - 1)->ticks);
    int64_t elapsed_ns = ns - anchor (count - 1)->ns;
    double rate = elapsed_ticks > 0 ? (double) elapsed_ns / (double) elapsed_ticks : 0;

    /* A rate seen twice in a row is the new truth, as after a virtual machine moves. */
    next.jumped =
        elapsed_ticks <= 0 || !(good_rate == 0 || rate_explains (good_rate, elapsed_ticks, elapsed_ns) ||
                                rate_explains (previous_rate, elapsed_ticks, elapsed_ns));
    next.rate = next.jumped ? good_rate : rate;
    if (!next.jumped && elapsed_ns >= 1000000)
      good_rate = rate;
    previous_rate = rate;
  }
  *anchor (count) = next;
  __atomic_store_n (&zoe_arena->anchor_count, count + 1, __ATOMIC_RELEASE);
}

static int64_t
ticks_after (const ZoeAnchor *from, uint64_t word)
{
  return (int64_t) (word - (from->ticks << ZOE_TAG_BITS)) >> ZOE_TAG_BITS;
}

int64_t
zoe_clock_convert (uint64_t word, ZoeClockLine *line)
{
  uint64_t count = zoe_arena->anchor_count, oldest = count > ZOE_ANCHORS ? count - ZOE_ANCHORS : 0;

  /* A debugger can stop the process for longer than a word can count, and sleep can reset the counter.
   * Either way the word was written shortly before or after, so it is near one of the last anchors. */
  uint64_t near = count - 1;
  for (uint64_t back = 2; back <= UNWRAP_ANCHORS && back <= count; back++)
    if (llabs (ticks_after (anchor (count - back), word)) < llabs (ticks_after (anchor (near), word)))
      near = count - back;
  while (near > oldest && !anchor (near)->jumped && ticks_after (anchor (near), word) < 0 &&
         anchor (near)->ticks - anchor (near - 1)->ticks <= (uint64_t) -ticks_after (anchor (near), word))
    near--;

  int64_t distance = ticks_after (anchor (near), word);
  uint64_t closing = distance < 0 ? near : near + 1;
  *line = (ZoeClockLine){ 0 };
  if (closing == oldest || closing == count)
    return anchor (near)->ns;

  const ZoeAnchor *from = anchor (closing - 1), *to = anchor (closing);
  if (!to->jumped && to->ns - from->ns < LONGEST_FAST_LINE) {
    uint64_t ticks = to->ticks - from->ticks;
    *line = (ZoeClockLine){ from->ticks << ZOE_TAG_BITS, ticks,
                            ((uint64_t) (to->ns - from->ns) << 32) / ticks, from->ns };
    return zoe_clock_line_ns (line, zoe_clock_line_offset (line, word));
  }

  int64_t ns = anchor (near)->ns + (int64_t) ((double) distance * to->rate);
  return ns < from->ns ? from->ns : ns > to->ns ? to->ns : ns;
}
