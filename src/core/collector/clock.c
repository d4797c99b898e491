#include "collector/clock.h"

#include "collector/platform.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ANCHOR_TRIES 4
#define LONGEST_FAST_LINE ((int64_t) 1 << 31) /* beyond it, offset times scale could overflow */
#define UNWRAP_ANCHORS 3

bool zoe_clock_uses_counter;

static enum {
  BEST,
  COUNTER,
  SYSTEM
} choice;

int64_t
zoe_now (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

uint64_t
zoe_clock_ticks (void)
{
#ifdef ZOE_HAS_COUNTER
  if (zoe_clock_uses_counter)
    return zoe_read_counter ();
#endif
  return (uint64_t) zoe_now ();
}

bool
zoe_clock_choose (const char *name)
{
  if (strcasecmp (name, "counter") != 0 && strcasecmp (name, "system") != 0)
    return false;
  choice = strcasecmp (name, "counter") == 0 ? COUNTER : SYSTEM;
  return true;
}

void
zoe_clock_start (void)
{
#ifdef ZOE_HAS_COUNTER
  zoe_clock_uses_counter = choice == BEST ? zoe_platform_counter_is_trusted () : choice == COUNTER;
#endif
  zoe_clock_add_anchor ();
}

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
  zoe_arena->anchor_count = count + 1;
}

void
zoe_clock_add_anchor (void)
{
  uint64_t best_ticks = 0, best_width = UINT64_MAX;
  int64_t best_ns = 0;

  /* Pairing the clock with the later tick errs early, so a zoe_now() after a zone is never before it. */
  for (int i = 0; i < ANCHOR_TRIES; i++) {
    uint64_t before = zoe_clock_ticks ();
    int64_t ns = zoe_now ();
    uint64_t after = zoe_clock_uses_counter ? zoe_clock_ticks () : (uint64_t) ns;

    if (after - before <= best_width) {
      best_width = after - before;
      best_ticks = after;
      best_ns = ns;
    }
  }
  zoe_clock_add_anchor_at (best_ticks, best_ns);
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
