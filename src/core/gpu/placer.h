/* Puts trees of zones on the CPU's time axis. Calibration proposes a time, and cause and effect check it: no
 * stamp is taken before it was asked for, or after its result was seen. */
#pragma once

#include "gpu/device-clock.h"
#include "gpu/tree.h"

typedef struct {
  ZoeDeviceClock clock;
  int64_t correction; /* that cause and effect have forced since the last calibration */
  int64_t estimate;   /* the correction before it, until a tree shows whether that is still needed */

  uint64_t previous_ticks; /* the end of the last root that was placed */
  int64_t previous_end;
} ZoePlacer;

void zoe_placer_calibrate (ZoePlacer *placer);

/* Fills in each zone's `ns`, given when the results were seen. Returns false if the stamps cannot be true. */
bool zoe_placer_place (ZoePlacer *placer, const ZoeGpuTree *tree, int64_t seen);

/* How far a placed time may be off. Negative while calibration is missing or distrusted. */
int64_t zoe_placer_get_error (const ZoePlacer *placer);

/* Whether an end may be said to have been issued at zoe_rough_now(). An estimate needs every bound that it
 * can get, and a narrow counter could be unwrapped wrongly. */
bool zoe_placer_accepts_rough_times (const ZoePlacer *placer);
