/* The counter may otherwise be read before earlier instructions finish, or after later ones start. */
#pragma once

#include "collector/clock.h"

static inline void
zoe_fence (void)
{
#if defined(__x86_64__)
  __asm__ volatile("lfence" : : : "memory");
#elif defined(__aarch64__)
  __asm__ volatile("isb" : : : "memory");
#endif
}

static inline uint64_t
zoe_clock_fenced_ticks (void)
{
  zoe_fence ();
  uint64_t ticks = zoe_clock_ticks ();
  zoe_fence ();
  return ticks;
}
