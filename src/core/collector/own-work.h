/* Marks the rest of a scope as the collector's own work on one of the program's threads, so that what it
 * allocates is not charged to the program's zone. */
#pragma once

#include "collector/platform.h"

/* Volatile, since a compiler takes it that malloc() reads no variable of ours. */
extern ZOE_THREAD_LOCAL volatile bool zoe_is_own_work;

static inline bool
zoe_own_work_begin (void)
{
  bool was_own = zoe_is_own_work;

  zoe_is_own_work = true;
  return was_own;
}

static inline void
zoe_own_work_end (const bool *was_own)
{
  zoe_is_own_work = *was_own;
}

#define ZOE_OWN_WORK()                                                                                       \
  const bool zoe_was_own_work __attribute__ ((cleanup (zoe_own_work_end), unused)) = zoe_own_work_begin ()
