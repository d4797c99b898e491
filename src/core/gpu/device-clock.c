#include "gpu/device-clock.h"

#include "collector/zoetrope.h"

#include <time.h>

#define TRIES 3
#define PERIOD_NS 1000000000
#define LONGEST_PERIOD_NS 30000000000
#define COST_SHARE 2000  /* calibration takes at most one part in this many of the thread's time */
#define MOST_DRIFT 0.001 /* more than this is a reset or a bad reading */

int64_t
zoe_rough_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC_COARSE, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

static void
set_rate (ZoeDeviceClock *clock, double rate)
{
  clock->rate = rate;
  clock->inverse_rate = 1 / rate;
}

void
zoe_device_clock_init (ZoeDeviceClock *clock, const ZoeGpuCounter *counter, void *device)
{
  *clock = (ZoeDeviceClock){ .counter = *counter, .device = device };
  set_rate (clock, counter->ns_per_tick);
}

/* It has no uncertainty if there was none. */
static ZoeClockReading
take_tightest_reading (const ZoeDeviceClock *clock)
{
  ZoeClockReading best = { 0 };

  for (int i = 0; i < TRIES && clock->counter.read != NULL; i++) {
    ZoeClockReading reading = { 0 };
    int64_t before = zoe_now ();

    if (!clock->counter.read (clock->device, &reading))
      break;
    if (reading.uncertainty == 0) {
      int64_t half = (zoe_now () - before) / 2;
      reading = (ZoeClockReading){ reading.ticks, before + half, half + 1 };
    }
    if (best.uncertainty == 0 || reading.uncertainty < best.uncertainty)
      best = reading;
  }
  return best;
}

/* Two anchors give the drift, if they are far enough apart for their own error not to swamp it. */
static void
learn_drift (ZoeDeviceClock *clock, ZoeClockReading reading)
{
  double apart = (double) (reading.ns - clock->anchor.ns);

  if (clock->anchor.uncertainty == 0 ||
      (double) (reading.uncertainty + clock->anchor.uncertainty) >= apart * MOST_DRIFT / 40)
    return;

  double rate = apart / zoe_device_clock_since_anchor (clock, reading.ticks, reading.ns);
  if (__builtin_fabs (rate / clock->counter.ns_per_tick - 1) < MOST_DRIFT)
    set_rate (clock, rate);
}

bool
zoe_device_clock_calibrate (ZoeDeviceClock *clock)
{
  int64_t began = zoe_now ();
  ZoeClockReading reading = take_tightest_reading (clock);

  /* Some drivers drain their queue to read the clock, so ask those less often. */
  int64_t ended = zoe_now (), period = (ended - began) * COST_SHARE;
  clock->due = ended + (period < PERIOD_NS           ? PERIOD_NS
                        : period > LONGEST_PERIOD_NS ? LONGEST_PERIOD_NS
                                                     : period);
  if (reading.uncertainty == 0)
    return false;
  learn_drift (clock, reading);
  clock->anchor = reading;
  return true;
}
