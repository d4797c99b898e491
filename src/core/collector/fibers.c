#include "collector/fibers.h"

#include "collector/decisions.h"
#include "collector/encoding/losses.h"
#include "collector/own-work.h"
#include "collector/sites.h"
#include "collector/thread.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

/* All of it but `is_running` belongs to the thread that set that. */
struct ZoeFiber {
  bool is_running;
  bool is_shared; /* by its name, and so never freed */
  uint32_t forks; /* of the process whose runs are counted */
  ZoeFiber *shared_before;
  ZoeFiberRun next_run;
  ZoeDecisions decisions; /* the thread's, while it runs */
  ZoeName shallow[ZOE_SHALLOW_DECISIONS];
};

static ZOE_THREAD_LOCAL ZoeFiber *current;
static ZOE_THREAD_LOCAL bool is_entry_recorded;
static uint64_t last_id;
static uint32_t forks;
static ZoeFiber **by_name;    /* by site; only the pages in use take memory */
static ZoeFiber *last_shared; /* a list, since a leak checker does not look in that mapping */

ZoeFiber *
zoe_fiber_new (const char *name)
{
  ZOE_OWN_WORK ();
  int saved_errno = errno;
  ZoeFiber *fiber = malloc (sizeof *fiber);

  if (fiber != NULL)
    *fiber = (ZoeFiber){ .next_run = { __atomic_add_fetch (&last_id, 1, __ATOMIC_RELAXED), 0,
                                       zoe_sites_intern_early (name) },
                         .decisions = { fiber->shallow, 0, ZOE_SHALLOW_DECISIONS } };
  errno = saved_errno;
  return fiber;
}

/* Two threads in one fiber would leave the service thread waiting for a run that has no end. */
static bool
claim (ZoeFiber *fiber)
{
  if (__atomic_exchange_n (&fiber->is_running, true, __ATOMIC_ACQUIRE))
    return false;
  if (fiber->forks != forks)
    fiber->next_run.number = 0;
  fiber->forks = forks;
  return true;
}

void
zoe_fiber_free (ZoeFiber *fiber)
{
  ZOE_OWN_WORK ();

  if (fiber == current)
    zoe_fiber_leave ();
  if (fiber == NULL || fiber->is_shared || !claim (fiber))
    return;

  if (fiber->next_run.number > 0)
    zoe_thread_put (ZOE_TAG_FREE_FIBER, &fiber->next_run, ZOE_WORDS_OF (fiber->next_run));
  zoe_decisions_clear (&fiber->decisions);
  free (fiber);
}

static void
map_names (void)
{
  int saved_errno = errno;
  void *mapping = mmap (NULL, ZOE_MAX_SITES * sizeof *by_name, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

  by_name = mapping != MAP_FAILED ? mapping : NULL;
  errno = saved_errno;
}

ZoeFiber *
zoe_fiber_named (const char *name)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  ZOE_OWN_WORK ();

  pthread_once (&once, map_names);
  if (by_name == NULL)
    return NULL;

  ZoeFiber **place = &by_name[zoe_sites_intern_early (name)];
  ZoeFiber *known = __atomic_load_n (place, __ATOMIC_ACQUIRE), *fresh;
  if (known != NULL || (fresh = zoe_fiber_new (name)) == NULL)
    return known;

  fresh->is_shared = true;
  if (__atomic_compare_exchange_n (place, &known, fresh, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    fresh->shared_before = __atomic_exchange_n (&last_shared, fresh, __ATOMIC_RELAXED);
    return fresh;
  }
  free (fresh);
  return known;
}

void
zoe_fibers_record_entry (void)
{
  if (current == NULL || is_entry_recorded)
    return;

  is_entry_recorded = true; /* first, since taking a slot calls this again */
  is_entry_recorded =
      zoe_thread_put (ZOE_TAG_ENTER_FIBER, &current->next_run, ZOE_WORDS_OF (current->next_run));
}

/* It is recorded whatever the switches say, since zones that began earlier may be open in it. */
void
zoe_fiber_enter (ZoeFiber *fiber)
{
  if (fiber == current)
    return;

  zoe_fiber_leave ();
  if (fiber == NULL)
    return;
  if (!claim (fiber)) {
    zoe_losses_count (ZOE_LOST_FIBER_ENTRY);
    return;
  }

  current = fiber;
  zoe_decisions_swap (&fiber->decisions);
  if (fiber->next_run.number > 0 || zoe_thread_peek_slot () != NULL)
    zoe_fibers_record_entry ();
}

void
zoe_fiber_leave (void)
{
  ZoeFiber *fiber = current;

  if (fiber == NULL)
    return;

  if (is_entry_recorded) {
    zoe_thread_put (ZOE_TAG_LEAVE_FIBER, NULL, 0);
    fiber->next_run.number++;
  }
  zoe_decisions_swap (&fiber->decisions);
  current = NULL;
  is_entry_recorded = false;
  __atomic_store_n (&fiber->is_running, false, __ATOMIC_RELEASE);
}

void
zoe_fibers_leave_parent (void)
{
  forks++;
  is_entry_recorded = false;
  if (current != NULL) {
    current->next_run.number = 0;
    current->forks = forks;
  }
}
