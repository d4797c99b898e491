/* Maps a device's ticks to the CPU's time axis. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* One moment on both clocks. */
typedef struct {
  uint64_t ticks;
  int64_t ns;
  int64_t uncertainty;
} ZoeClockReading;

typedef struct {
  /* False if there is no reading. If it sets only the ticks, the call itself is timed. It may be NULL. */
  bool (*read) (void *device, ZoeClockReading *reading);
  unsigned bits; /* after which ticks wrap */
  double ns_per_tick;
} ZoeGpuCounter;

typedef struct {
  ZoeGpuCounter counter;
  void *device;
  ZoeClockReading anchor; /* with no uncertainty until there has been a reading */
  double rate;            /* nanoseconds a tick, with the drift seen so far */
  double inverse_rate;
  int64_t due; /* when to calibrate again */
} ZoeDeviceClock;

/* zoe_now() as of the kernel's last tick, so up to 10 ms early, at a fraction of the cost. */
int64_t zoe_rough_now (void);

void zoe_device_clock_init (ZoeDeviceClock *clock, const ZoeGpuCounter *counter, void *device);

/* False, with the anchor as it was, if the device gave no reading. */
bool zoe_device_clock_calibrate (ZoeDeviceClock *clock);

/* Negative if `to` is before `from`. */
static inline int64_t
zoe_device_clock_ticks_between (const ZoeDeviceClock *clock, uint64_t from, uint64_t to)
{
  unsigned unused_bits = 64 - clock->counter.bits;
  return (int64_t) ((to - from) << unused_bits) >> unused_bits;
}

/* Ticks since the anchor, given roughly when they were read. Only differences pass through a double. */
static inline double
zoe_device_clock_since_anchor (const ZoeDeviceClock *clock, uint64_t ticks, int64_t near)
{
  if (clock->counter.bits == 64)
    return (double) (int64_t) (ticks - clock->anchor.ticks);

  int64_t expected = (int64_t) ((double) (near - clock->anchor.ns) * clock->inverse_rate);
  return (double) expected +
         (double) zoe_device_clock_ticks_between (clock, clock->anchor.ticks + (uint64_t) expected, ticks);
}

/* A counter that wraps gives many answers. This is the one nearest to `near`. */
static inline int64_t
zoe_device_clock_convert (const ZoeDeviceClock *clock, uint64_t ticks, int64_t near)
{
  const double limit = 0x1p60; /* a wild stamp must not overflow before it can be judged */
  double elapsed = zoe_device_clock_since_anchor (clock, ticks, near) * clock->rate;

  return clock->anchor.ns + (int64_t) (__builtin_fabs (elapsed) < limit ? elapsed : limit);
}
