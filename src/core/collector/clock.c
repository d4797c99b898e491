#include "collector/clock.h"

#include "collector/platform.h"

#include <string.h>
#include <time.h>

#define ANCHOR_TRIES 4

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
