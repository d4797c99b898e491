/* Maps a device's ticks to the CPU's time axis. */
#pragma once

#include "gpu/tracker.h"

typedef struct {
  const ZoeGpuBackend *backend;
  void *device;
  uint64_t ticks; /* the anchor */
  int64_t ns;
  double rate; /* nanoseconds a tick, with the drift seen so far */
  int64_t uncertainty;
  int64_t due; /* when to calibrate again */
} ZoeDeviceClock;

void zoe_device_clock_init (ZoeDeviceClock *clock, const ZoeGpuBackend *backend, void *device);
void zoe_device_clock_calibrate (ZoeDeviceClock *clock);

/* A counter that wraps gives many answers. This is the one nearest to `near`. */
int64_t zoe_device_clock_convert (const ZoeDeviceClock *clock, uint64_t ticks, int64_t near);

/* Negative if `to` is before `from`. */
int64_t zoe_device_clock_ticks_between (const ZoeDeviceClock *clock, uint64_t from, uint64_t to);
