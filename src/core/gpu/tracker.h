/* Follows the zones of one stream of commands until their timestamps are in. It knows no graphics API, and
 * never waits. */
#pragma once

#include "gpu/track.h"

/* A zone has two stamps, and all of a frame's are read a few frames late. */
#define ZOE_GPU_STAMPS 16384

/* What an API provides. Stamps are numbered from 0, and reused once read or given up on. */
typedef struct {
  ZoeGpuCounter counter;
  bool (*write_stamp) (void *device, uint32_t stamp); /* false if it cannot be written now */
  bool (*is_ready) (void *device, uint32_t stamp);
  uint64_t (*read_stamp) (void *device,
                          uint32_t stamp); /* once each, in the order of issue; 0 is a failure */
  bool (*is_disjoint) (void *device); /* whether timing was spoilt since it was last asked. It may be NULL */
  bool is_unordered;                  /* a stamp that is ready says nothing of earlier ones */
  bool always_answers;                /* so no result is given up on */
} ZoeGpuBackend;

typedef struct ZoeGpuTracker ZoeGpuTracker;

/* NULL when memory runs out. A tracker is used by one thread at a time. */
ZoeGpuTracker *zoe_gpu_tracker_new (const char *name, const ZoeGpuBackend *backend, void *device);

/* Zones whose results have not been collected are counted as lost. */
void zoe_gpu_tracker_free (ZoeGpuTracker *tracker);

ZoeGpuTrack *zoe_gpu_tracker_get_track (ZoeGpuTracker *tracker);

/* Site 0 opens a zone that does not record. */
void zoe_gpu_tracker_begin (ZoeGpuTracker *tracker, uint32_t site);
void zoe_gpu_tracker_end (ZoeGpuTracker *tracker);

/* The site for zoe_gpu_tracker_begin(), as recording stands. */
static inline uint32_t
zoe_gpu_site_of_text (const char *name)
{
  return zoe_gpu_is_recording () ? zoe_queue_site (name) : 0;
}

static inline uint32_t
zoe_gpu_site_of_name (ZoeName name)
{
  return zoe_gpu_is_recording () ? name.tag >> 1 : 0;
}

bool zoe_gpu_tracker_has_started (const ZoeGpuTracker *tracker);
bool zoe_gpu_tracker_is_idle (const ZoeGpuTracker *tracker);

/* Sends the zones whose results are ready, and gives up on those that have held up the rest for too long. */
void zoe_gpu_tracker_collect (ZoeGpuTracker *tracker);
