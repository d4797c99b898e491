#include "gpu/tracker.h"

#include "collector/queue.h"
#include "gpu/placer.h"

#include <stdlib.h>
#include <string.h>

#define MOST_OPEN 256

struct ZoeGpuTracker {
  char *name;
  ZoeGpuBackend backend;
  void *device;
  ZoeQueue *queue; /* NULL until a zone records */
  ZoePlacer placer;
  ZoeRecord loss; /* gathers lost zones until the next collection */

  ZoeGpuZone *open[MOST_OPEN];
  uint32_t depth;
  uint64_t skipped[MOST_OPEN + 1]; /* open zones that do not record, by how many that do lie outside them */
  uint64_t lost_depth;             /* a zone that there was no room for, and those open inside it */
  ZoeGpuRing ring;
};

ZoeGpuTracker *
zoe_gpu_tracker_new (const char *name, const ZoeGpuBackend *backend, void *device)
{
  ZoeGpuTracker *tracker = calloc (1, sizeof *tracker);
  if (tracker == NULL || (tracker->name = strdup (name)) == NULL) {
    free (tracker);
    return NULL;
  }
  tracker->backend = *backend;
  tracker->device = device;
  zoe_device_clock_init (&tracker->placer.clock, &tracker->backend, device);
  return tracker;
}

static void
send_loss (ZoeGpuTracker *tracker)
{
  if (tracker->loss.value > 0)
    zoe_queue_put (tracker->queue, &tracker->loss);
  tracker->loss.value = 0;
}

static void
lose (ZoeGpuTracker *tracker, int64_t issued)
{
  if (tracker->loss.value == 0)
    tracker->loss = (ZoeRecord){ .kind = ZOE_RECORD_GPU_LOST, .time = issued };
  tracker->loss.length = issued - tracker->loss.time;
  tracker->loss.value++;
}

/* Sent at once, since the frames between two losses may be sound. */
static void
lose_oldest (ZoeGpuTracker *tracker, uint32_t count)
{
  send_loss (tracker);
  for (uint32_t i = 0; i < count; i++)
    lose (tracker, zoe_gpu_ring_at (&tracker->ring, i)->issued[ZOE_GPU_BEGIN]);
  send_loss (tracker);
  tracker->ring.oldest += count;
}

void
zoe_gpu_tracker_free (ZoeGpuTracker *tracker)
{
  if (tracker->queue != NULL) {
    lose_oldest (tracker, zoe_gpu_ring_count (&tracker->ring));
    zoe_queue_close (tracker->queue);
  }
  free (tracker->name);
  free (tracker);
}

bool
zoe_gpu_tracker_has_started (const ZoeGpuTracker *tracker)
{
  return tracker->queue != NULL;
}

static void
write_stamp (ZoeGpuTracker *tracker, ZoeGpuZone *zone, int side)
{
  zone->issued[side] = zoe_now ();
  tracker->backend.write_stamp (tracker->device, zoe_gpu_ring_stamp (&tracker->ring, zone, side));
}

void
zoe_gpu_tracker_begin (ZoeGpuTracker *tracker, uint32_t site)
{
  uint32_t waiting = zoe_gpu_ring_count (&tracker->ring);

  if (site != 0 && tracker->queue == NULL && (tracker->queue = zoe_queue_open (tracker->name)) != NULL)
    zoe_placer_calibrate_if_due (&tracker->placer);

  if (site == 0 || tracker->queue == NULL) {
    ++*(tracker->lost_depth > 0 ? &tracker->lost_depth : &tracker->skipped[tracker->depth]);
  } else if (tracker->lost_depth > 0 || tracker->depth == MOST_OPEN || waiting == ZOE_GPU_RING_SIZE) {
    tracker->lost_depth++;
    lose (tracker, zoe_now ());
  } else {
    ZoeGpuZone *zone = zoe_gpu_ring_at (&tracker->ring, waiting);

    *zone = (ZoeGpuZone){ .site = site, .depth = tracker->depth, .is_open = true };
    tracker->ring.next++;
    tracker->open[tracker->depth++] = zone;
    write_stamp (tracker, zone, ZOE_GPU_BEGIN);
  }
}

void
zoe_gpu_tracker_end (ZoeGpuTracker *tracker)
{
  if (tracker->lost_depth > 0) {
    tracker->lost_depth--;
  } else if (tracker->skipped[tracker->depth] > 0) {
    tracker->skipped[tracker->depth]--;
  } else if (tracker->depth > 0) {
    ZoeGpuZone *zone = tracker->open[--tracker->depth];

    write_stamp (tracker, zone, ZOE_GPU_END);
    zone->is_open = false;
    zone->descendants = (tracker->ring.next - 1 - (zone - tracker->ring.zones)) % ZOE_GPU_RING_SIZE;
  } else if (tracker->queue != NULL) {
    zoe_queue_put (tracker->queue, &(ZoeRecord){ .kind = ZOE_RECORD_STRAY_END });
  }
}

/* The root's end is the tree's last stamp, so it is tried first. */
static bool
read_tree (ZoeGpuTracker *tracker, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++) {
    ZoeGpuZone *zone = zoe_gpu_ring_at (&tracker->ring, i);

    for (int side = ZOE_GPU_END; side >= ZOE_GPU_BEGIN; side--)
      if (!tracker->backend.read_stamp (tracker->device, zoe_gpu_ring_stamp (&tracker->ring, zone, side),
                                        &zone->ticks[side]))
        return false;
  }
  return true;
}

static void
send_zone (ZoeGpuTracker *tracker, const ZoeGpuZone *zone)
{
  int64_t start = zone->ns[ZOE_GPU_BEGIN];

  zoe_queue_put (tracker->queue, &(ZoeRecord){ .kind = ZOE_RECORD_ZONE,
                                               .site = zone->site,
                                               .depth = zone->depth,
                                               .time = start,
                                               .length = zone->ns[ZOE_GPU_END] - start,
                                               .value = start - zone->issued[ZOE_GPU_BEGIN] });
}

/* Children go before their parents. */
static void
send_tree (ZoeGpuTracker *tracker, uint32_t count)
{
  const ZoeGpuZone *waiting[MOST_OPEN];
  uint32_t depth = 0;

  for (uint32_t i = 0; i < count; i++) {
    const ZoeGpuZone *zone = zoe_gpu_ring_at (&tracker->ring, i);

    while (depth > zone->depth)
      send_zone (tracker, waiting[--depth]);
    waiting[depth++] = zone;
  }
  while (depth > 0)
    send_zone (tracker, waiting[--depth]);
  tracker->ring.oldest += count;
}

/* Loses the outermost open zone alone, and makes roots of its children. */
static void
abandon_open_root (ZoeGpuTracker *tracker)
{
  lose_oldest (tracker, 1);
  for (uint32_t i = 0; i < zoe_gpu_ring_count (&tracker->ring); i++)
    zoe_gpu_ring_at (&tracker->ring, i)->depth--;
  tracker->skipped[1] += tracker->skipped[0] + 1;
  memmove (tracker->skipped, tracker->skipped + 1, tracker->depth * sizeof *tracker->skipped);
  tracker->skipped[tracker->depth--] = 0;
  memmove (tracker->open, tracker->open + 1, tracker->depth * sizeof *tracker->open);
}

/* Returns false if the oldest zone is still worth waiting for. */
static bool
retire_oldest (ZoeGpuTracker *tracker, int64_t now)
{
  const ZoeGpuZone *root = zoe_gpu_ring_at (&tracker->ring, 0);
  uint32_t count = root->descendants + 1;

  if (root->is_open) {
    if (now - root->issued[ZOE_GPU_BEGIN] < ZOE_GPU_PATIENCE_NS &&
        zoe_gpu_ring_count (&tracker->ring) < ZOE_GPU_RING_SIZE / 2)
      return false;
    abandon_open_root (tracker);
    return true;
  }

  bool is_ready = read_tree (tracker, count);
  if (!is_ready && now - root->issued[ZOE_GPU_END] < ZOE_GPU_PATIENCE_NS)
    return false;
  if (is_ready && zoe_placer_place (&tracker->placer, &tracker->ring, count))
    send_tree (tracker, count);
  else
    lose_oldest (tracker, count);
  return true;
}

void
zoe_gpu_tracker_collect (ZoeGpuTracker *tracker)
{
  ZoeGpuRing *ring = &tracker->ring;

  if (tracker->queue == NULL)
    return;

  int64_t now = zoe_now ();
  zoe_placer_calibrate_if_due (&tracker->placer);
  send_loss (tracker);
  while (zoe_gpu_ring_count (ring) > 0 && retire_oldest (tracker, now))
    continue;

  int64_t error = zoe_placer_get_error (&tracker->placer);
  int64_t settled = zoe_gpu_ring_count (ring) > 0 ? zoe_gpu_ring_at (ring, 0)->issued[ZOE_GPU_BEGIN] : now;
  zoe_queue_put (tracker->queue, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_SETTLED,
                                               .flags = error < 0 ? ZOE_SETTLED_ESTIMATE : 0,
                                               .time = settled,
                                               .value = error < 0 ? 0 : error });
}
