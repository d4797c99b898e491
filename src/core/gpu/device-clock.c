#include "gpu/device-clock.h"

#include "collector/zoetrope.h"

#define TRIES 3
#define PERIOD_NS 1000000000
#define LONGEST_PERIOD_NS 30000000000
#define COST_SHARE 2000  /* calibration takes at most one part in this many of the thread's time */
#define MOST_DRIFT 0.001 /* more than this is a reset or a bad reading */

void
zoe_device_clock_init (ZoeDeviceClock *clock, const ZoeGpuBackend *backend, void *device)
{
  *clock = (ZoeDeviceClock){ .backend = backend, .device = device, .rate = backend->ns_per_tick };
}

int64_t
zoe_device_clock_ticks_between (const ZoeDeviceClock *clock, uint64_t from, uint64_t to)
{
  unsigned unused_bits = 64 - clock->backend->bits;
  return (int64_t) ((to - from) << unused_bits) >> unused_bits;
}

/* Ticks since the anchor, given roughly when they were read. Only differences pass through a double. */
static double
ticks_since_anchor (const ZoeDeviceClock *clock, uint64_t ticks, int64_t near)
{
  int64_t expected = (int64_t) ((double) (near - clock->ns) / clock->rate);
  return (double) expected +
         (double) zoe_device_clock_ticks_between (clock, clock->ticks + (uint64_t) expected, ticks);
}

int64_t
zoe_device_clock_convert (const ZoeDeviceClock *clock, uint64_t ticks, int64_t near)
{
  const double limit = 0x1p60; /* a wild stamp must not overflow before it can be judged */
  double elapsed = ticks_since_anchor (clock, ticks, near) * clock->rate;

  return clock->ns + (int64_t) (elapsed > limit ? limit : elapsed < -limit ? -limit : elapsed);
}

void
zoe_device_clock_calibrate (ZoeDeviceClock *clock)
{
  int64_t began = zoe_now (), before = began, width = INT64_MAX, ns = 0;
  uint64_t ticks = 0;

  for (int i = 0; i < TRIES; i++) {
    uint64_t reading = clock->backend->read_clock (clock->device);
    int64_t after = zoe_now ();

    if (after - before < width) {
      width = after - before;
      ns = before + width / 2;
      ticks = reading;
    }
    before = after;
  }

  /* Two anchors give the drift, if they are far enough apart for their own error not to swamp it. */
  if (clock->due != 0 &&
      (double) (width + 2 * clock->uncertainty) < (double) (ns - clock->ns) * MOST_DRIFT / 20) {
    double rate = (double) (ns - clock->ns) / ticks_since_anchor (clock, ticks, ns);
    if (__builtin_fabs (rate / clock->backend->ns_per_tick - 1) < MOST_DRIFT)
      clock->rate = rate;
  }

  /* Some drivers drain their queue to read the clock, so ask those less often. */
  int64_t period = (before - began) * COST_SHARE;
  clock->due = before + (period < PERIOD_NS           ? PERIOD_NS
                         : period > LONGEST_PERIOD_NS ? LONGEST_PERIOD_NS
                                                      : period);
  clock->ticks = ticks;
  clock->ns = ns;
  clock->uncertainty = width / 2 + 1;
}
