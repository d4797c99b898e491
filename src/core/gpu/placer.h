/* Puts trees of zones on the CPU's time axis. Calibration proposes a time, and cause and effect check it: no
 * stamp is taken before it was asked for, or after its result was seen. */
#pragma once

#include "gpu/device-clock.h"
#include "gpu/ring.h"

typedef struct {
  ZoeDeviceClock clock;
  int64_t correction; /* that cause and effect have forced since the last calibration */
  int64_t estimate;   /* the correction before it, until a tree shows whether that is still needed */

  uint64_t previous_ticks; /* the end of the last root that was placed */
  int64_t previous_end;
} ZoePlacer;

void zoe_placer_calibrate_if_due (ZoePlacer *placer);

/* Fills in `ns` for the oldest `count` zones. Returns false if their stamps cannot be true. */
bool zoe_placer_place (ZoePlacer *placer, ZoeGpuRing *ring, uint32_t count);

/* How far a placed time may be off. Negative while calibration is distrusted, since that is then unknown. */
int64_t zoe_placer_get_error (const ZoePlacer *placer);
