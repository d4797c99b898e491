#include "gpu/track.h"

#include "gpu/window.h"

#include <stdlib.h>
#include <string.h>

void
zoe_gpu_loss_add (ZoeGpuLoss *loss, int64_t charged)
{
  if (loss->count == 0 || charged < loss->first)
    loss->first = charged;
  if (loss->count == 0 || charged > loss->last)
    loss->last = charged;
  loss->count++;
}

bool
zoe_gpu_track_init (ZoeGpuTrack *track, const char *name, const ZoeGpuCounter *counter, void *device)
{
  *track = (ZoeGpuTrack){ .name = strdup (name != NULL ? name : "GPU") };
  zoe_device_clock_init (&track->placer.clock, counter, device);
  return track->name != NULL;
}

void
zoe_gpu_track_clear (ZoeGpuTrack *track)
{
  if (track->queue != NULL)
    zoe_queue_close (track->queue);
  free (track->name);
}

void
zoe_gpu_track_set_name (ZoeGpuTrack *track, const char *name)
{
  char *copy = name != NULL ? strdup (name) : NULL;

  if (copy != NULL) {
    free (track->name);
    track->name = copy;
  }
}

void
zoe_gpu_track_set_frame (ZoeGpuTrack *track, int64_t index)
{
  __atomic_store_n (&track->frame, index < 0 ? 0 : zoe_queue_frame_time (index), __ATOMIC_RELAXED);
}

/* A zone may belong to a frame from before the track was opened, which must then count as having had it. */
static void
reach_back (ZoeGpuTrack *track, int64_t charged)
{
  if (charged < track->opened) {
    track->opened = charged;
    zoe_queue_put (track->queue, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_OPENED, .time = charged });
  }
}

bool
zoe_gpu_track_open (ZoeGpuTrack *track)
{
  if (track->queue == NULL && (track->queue = zoe_queue_open (track->name)) != NULL) {
    track->opened = zoe_now ();
    reach_back (track, zoe_gpu_track_get_charge (track, track->opened));
    zoe_placer_calibrate (&track->placer);
  }
  return track->queue != NULL;
}

void
zoe_gpu_track_calibrate_if_due (ZoeGpuTrack *track, int64_t now)
{
  if (now >= track->placer.clock.due)
    zoe_placer_calibrate (&track->placer);
}

typedef struct {
  ZoeQueue *queue;
  ZoeWriter *writer;
} Output;

/* At its end, so that children go before their parents. */
static inline __attribute__ ((always_inline)) void
send_zone (void *data, ZoeGpuZone *zone, int side)
{
  const Output *output = data;

  if (side == ZOE_GPU_END)
    zoe_queue_put_zone (output->queue, output->writer,
                        (ZoeQueueZone){ (uint64_t) zone->depth << ZOE_TAG_BITS | ZOE_TAG_GPU_ZONE, zone->site,
                                        zone->thread, zone->charged, zone->issued[ZOE_GPU_BEGIN],
                                        zone->ns[ZOE_GPU_BEGIN], zone->ns[ZOE_GPU_END] });
}

static __attribute__ ((noinline)) bool
place_or_lose (ZoeGpuTrack *track, ZoeGpuTree tree, int64_t seen)
{
  bool is_placed = zoe_placer_place (&track->placer, &tree, seen);

  if (!is_placed)
    zoe_gpu_track_lose (track, &tree);
  return is_placed;
}

void
zoe_gpu_track_send (ZoeGpuTrack *track, ZoeGpuTree run, int64_t seen)
{
  if (run.count == 0)
    return;

  const int64_t from = zoe_gpu_tree_at (&run, 0)->issued[ZOE_GPU_BEGIN];
  ZoeGpuWindow window = zoe_placer_open_window (&track->placer, from, seen);
  Output output = { track->queue, zoe_queue_get_writer (track->queue) };

  for (uint32_t first = run.first, end = first + run.count; first != end;) {
    const ZoeGpuTree tree = zoe_gpu_tree (run.zones, first, run.mask);

    first += tree.count;
    reach_back (track, zoe_gpu_tree_at (&tree, 0)->charged);
    if (__builtin_expect (!zoe_gpu_window_place (&window, &track->placer, &tree), 0)) {
      bool is_placed = place_or_lose (track, tree, seen);

      window = zoe_placer_open_window (&track->placer, from, seen);
      if (!is_placed)
        continue;
    }
    zoe_gpu_tree_walk (&tree, send_zone, &output);
  }
}

/* Sent at once, since the frames between two losses may be sound. */
void
zoe_gpu_track_lose (ZoeGpuTrack *track, const ZoeGpuTree *tree)
{
  ZoeGpuLoss loss = { 0 };

  for (uint32_t i = 0; i < tree->count; i++)
    zoe_gpu_loss_add (&loss, zoe_gpu_tree_at (tree, i)->charged);
  zoe_gpu_track_send_loss (track, &loss);
}

void
zoe_gpu_track_send_loss (ZoeGpuTrack *track, ZoeGpuLoss *loss)
{
  if (loss->count > 0)
    zoe_queue_put (track->queue, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_LOST,
                                               .time = loss->first,
                                               .length = loss->last - loss->first,
                                               .value = loss->count });
  loss->count = 0;
}

void
zoe_gpu_track_settle (ZoeGpuTrack *track, int64_t time)
{
  int64_t error = zoe_placer_get_error (&track->placer);

  zoe_queue_put (track->queue, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_SETTLED,
                                             .flags = error < 0 ? ZOE_SETTLED_ESTIMATE : 0,
                                             .time = time,
                                             .value = error < 0 ? 0 : error });
}
