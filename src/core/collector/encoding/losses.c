#include "collector/encoding/losses.h"

#include "collector/control/facts.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const descriptions[ZOE_N_LOSSES] = {
  [ZOE_LOST_DETAIL] = "Arguments and counter deltas left off their zones for being past a limit",
  [ZOE_LOST_CROSSING] = "Counter samples, flows and named frames dropped for being past a limit",
  [ZOE_LOST_FLOW_END] = "Flow ends whose begin was not recorded, or was too long before",
  [ZOE_LOST_ASYNC_END] = "Ends that matched no open async span",
  [ZOE_LOST_FIBER_ENTRY] = "Entries ignored because the fiber was running on another thread",
};

static uint64_t counts[ZOE_N_LOSSES], published[ZOE_N_LOSSES];

void
zoe_losses_count (ZoeLoss loss)
{
  __atomic_fetch_add (&counts[loss], 1, __ATOMIC_RELAXED);
}

void
zoe_losses_publish (void)
{
  for (int loss = 0; loss < ZOE_N_LOSSES; loss++) {
    uint64_t count = __atomic_load_n (&counts[loss], __ATOMIC_RELAXED);
    char notice[128];

    if (count == published[loss])
      continue;
    (void) snprintf (notice, sizeof notice, "%s: %" PRIu64 ".", descriptions[loss], count);
    zoe_facts_set (ZOE_FACT_NOTICE, descriptions[loss], count > 0 ? notice : NULL);
    published[loss] = count;
  }
}

void
zoe_losses_transfer (ZoeTransfer *transfer)
{
  if (ZOE_TRANSFER (transfer, published) && transfer->is_restoring)
    memcpy (counts, published, sizeof counts);
}

void
zoe_losses_reset (void)
{
  for (int loss = 0; loss < ZOE_N_LOSSES; loss++)
    __atomic_store_n (&counts[loss], 0, __ATOMIC_RELAXED);
  zoe_losses_publish ();
}
