/* Takes a lock on one of the program's threads, with its signals held back. Many programs call exit() from
 * a handler, which would otherwise wait for a lock that its own thread holds. */
#pragma once

#include <pthread.h>
#include <signal.h>

typedef struct {
  pthread_mutex_t *lock;
  sigset_t previous_mask;
} ZoeHold;

static inline ZoeHold
zoe_hold (pthread_mutex_t *lock)
{
  ZoeHold hold = { lock };
  sigset_t all;

  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &hold.previous_mask);
  pthread_mutex_lock (lock);
  return hold;
}

static inline void
zoe_release (const ZoeHold *hold)
{
  pthread_mutex_unlock (hold->lock);
  pthread_sigmask (SIG_SETMASK, &hold->previous_mask, NULL);
}
