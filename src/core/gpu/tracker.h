/* Turns pairs of device timestamps into zones on a GPU track. It knows no graphics API, and never waits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zone has two stamps, and all of a frame's are read a few frames late. */
#define ZOE_GPU_STAMPS 16384

/* How long a zone may stay open, and how long its result may then take. */
#define ZOE_GPU_PATIENCE_NS 10000000000

/* What an API provides. Stamps are numbered from 0, and reused once read or given up on. */
typedef struct {
  void (*write_stamp) (void *device, uint32_t stamp);
  bool (*read_stamp) (void *device, uint32_t stamp, uint64_t *ticks); /* false if it is not ready */
  uint64_t (*read_clock) (void *device);
  unsigned bits; /* after which ticks wrap */
  double ns_per_tick;
} ZoeGpuBackend;

typedef struct ZoeGpuTracker ZoeGpuTracker;

/* NULL when memory runs out. A tracker is used by one thread at a time. */
ZoeGpuTracker *zoe_gpu_tracker_new (const char *name, const ZoeGpuBackend *backend, void *device);

/* Zones whose results have not been collected are counted as lost. */
void zoe_gpu_tracker_free (ZoeGpuTracker *tracker);

/* Site 0 opens a zone that does not record. */
void zoe_gpu_tracker_begin (ZoeGpuTracker *tracker, uint32_t site);
void zoe_gpu_tracker_end (ZoeGpuTracker *tracker);

bool zoe_gpu_tracker_has_started (const ZoeGpuTracker *tracker);

/* Sends the zones whose results are ready, and gives up on those that have held up the rest for too long. */
void zoe_gpu_tracker_collect (ZoeGpuTracker *tracker);
