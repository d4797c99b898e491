/* The two workloads that peers run too. Whoever includes this defines ZONE() and FRAME(). */
#pragma once

#include "workload.h"

static int lengths[LENGTHS];

static void
run_regular (long zone_count)
{
  for (long done = 0; done < zone_count; done += ZONES_A_FRAME) {
    FRAME ();
    for (int i = 0; i < ZONES_A_FRAME; i++) {
      ZONE ("Regular");
      __asm__ volatile("" : : : "memory");
    }
  }
  FRAME ();
}

static void irregular_zone (Walker *walker, int level);

static void
irregular_body (Walker *walker, int level)
{
  int children = count_children (walker, level);

  walker->zones++;
  if (children == 0)
    for (int64_t until = read_clock (CLOCK_MONOTONIC) + lengths[next_random (walker) % LENGTHS];
         read_clock (CLOCK_MONOTONIC) < until;)
      continue;
  for (int i = 0; i < children; i++)
    irregular_zone (walker, level + 1);
}

/* clang-format off */
#define SITE(n) case 1##n - 1000: { ZONE ("Zone " #n); irregular_body (walker, level); break; }
#define TEN(n) SITE (n##0) SITE (n##1) SITE (n##2) SITE (n##3) SITE (n##4) SITE (n##5) SITE (n##6) SITE (n##7) SITE (n##8) SITE (n##9)
#define HUNDRED(n) TEN (n##0) TEN (n##1) TEN (n##2) TEN (n##3) TEN (n##4) TEN (n##5) TEN (n##6) TEN (n##7) TEN (n##8) TEN (n##9)

static void
irregular_zone (Walker *walker, int level)
{
  switch (next_random (walker) % NAMES) {
    HUNDRED (0) HUNDRED (1) HUNDRED (2) HUNDRED (3)
  }
}
/* clang-format on */

static void
run_irregular (long zone_count)
{
  Walker walker = { 2, 0, 0 };

  draw_lengths (lengths);
  while (walker.zones < zone_count) {
    FRAME ();
    for (long until = walker.zones + ZONES_A_FRAME; walker.zones < until;)
      irregular_zone (&walker, 0);
  }
  FRAME ();
}
