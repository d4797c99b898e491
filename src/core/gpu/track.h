/* A GPU track in the capture. Every back end sends its zones, and its losses, through one. */
#pragma once

#include "collector/queue.h"
#include "gpu/placer.h"

/* Zones that will not be sent, and the times that they are charged to. */
typedef struct {
  int64_t count;
  int64_t first;
  int64_t last;
} ZoeGpuLoss;

typedef struct {
  char *name;
  ZoeQueue *queue; /* NULL until it is opened */
  int64_t opened;
  int64_t frame; /* atomic: a time in the frame that the program named, or 0 */
  ZoePlacer placer;
} ZoeGpuTrack;

static inline bool
zoe_gpu_is_recording (void)
{
  return __atomic_load_n (&zoe_recording_gpu, __ATOMIC_ACQUIRE);
}

void zoe_gpu_loss_add (ZoeGpuLoss *loss, int64_t charged);

/* False when memory runs out. A NULL name is "GPU". */
bool zoe_gpu_track_init (ZoeGpuTrack *track, const char *name, const ZoeGpuCounter *counter, void *device);
void zoe_gpu_track_clear (ZoeGpuTrack *track);

/* It has no effect once the track is open. */
void zoe_gpu_track_set_name (ZoeGpuTrack *track, const char *name);

/* Any thread may call these three at any time. The rest are for one thread at a time. */

void zoe_gpu_track_set_frame (ZoeGpuTrack *track, int64_t index);

/* What a zone that is issued now is charged to. No later zone is charged to less. */
static inline int64_t
zoe_gpu_track_get_charge (const ZoeGpuTrack *track, int64_t now)
{
  int64_t frame = __atomic_load_n (&track->frame, __ATOMIC_RELAXED);
  return frame != 0 ? frame : now;
}

/* Notes that this thread is issuing the zone. */
static inline void
zoe_gpu_track_issue (const ZoeGpuTrack *track, ZoeGpuZone *zone, int64_t now)
{
  zone->thread = zoe_queue_source ();
  zone->issued[ZOE_GPU_BEGIN] = zone->issued[ZOE_GPU_END] = now;
  zone->charged = zoe_gpu_track_get_charge (track, now);
}

/* Needs recording to be on. The calls below it need it to have returned true. */
bool zoe_gpu_track_open (ZoeGpuTrack *track);

void zoe_gpu_track_calibrate_if_due (ZoeGpuTrack *track, int64_t now);

/* The trees have their ticks, which were ready by `seen`. One is lost if they cannot be true. */
void zoe_gpu_track_send (ZoeGpuTrack *track, ZoeGpuTree run, int64_t seen);
void zoe_gpu_track_lose (ZoeGpuTrack *track, const ZoeGpuTree *tree);

/* Empties `loss`. */
void zoe_gpu_track_send_loss (ZoeGpuTrack *track, ZoeGpuLoss *loss);

/* Every zone that is charged to an earlier time has been sent or lost. */
void zoe_gpu_track_settle (ZoeGpuTrack *track, int64_t time);
