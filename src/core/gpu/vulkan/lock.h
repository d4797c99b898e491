/* A lock for a few instructions that are taken at every zone and seldom contended. It costs half a mutex. */
#pragma once

#include <sched.h>
#include <stdbool.h>

typedef struct {
  bool is_held;
} ZoeSpinLock;

static inline void
zoe_spin_lock (ZoeSpinLock *lock)
{
  while (__builtin_expect (__atomic_exchange_n (&lock->is_held, true, __ATOMIC_ACQUIRE), 0))
    sched_yield ();
}

static inline void
zoe_spin_unlock (ZoeSpinLock *lock)
{
  __atomic_store_n (&lock->is_held, false, __ATOMIC_RELEASE);
}
