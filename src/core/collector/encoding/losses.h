/* Counts what is dropped other than zones, and says so in the capture's notices. */
#pragma once

#include "collector/encoding/transfer.h"

typedef enum {
  ZOE_LOST_DETAIL,
  ZOE_LOST_CROSSING,
  ZOE_LOST_FLOW_END,
  ZOE_LOST_ASYNC_END,
  ZOE_LOST_FIBER_ENTRY,
  ZOE_N_LOSSES,
} ZoeLoss;

/* From any thread. */
void zoe_losses_count (ZoeLoss loss);

/* These are for the service thread. */
void zoe_losses_publish (void);
void zoe_losses_transfer (ZoeTransfer *transfer);
void zoe_losses_reset (void);
