#include "gpu/tracker.h"

#include <stdlib.h>
#include <string.h>

#define RING_SIZE (ZOE_GPU_STAMPS / 2)

struct ZoeGpuTracker {
  ZoeGpuTrack track;
  ZoeGpuBackend backend;
  void *device;
  ZoeGpuLoss loss; /* gathers the zones that there was no room for, until the next collection */

  bool is_end_rough; /* the time at which an end is issued need only be known to a few milliseconds */
  uint32_t depth;
  uint64_t lost_depth; /* such a zone, and those open inside it */
  ZoeGpuZone *open[ZOE_GPU_MOST_OPEN];
  uint64_t
      skipped[ZOE_GPU_MOST_OPEN + 1]; /* open zones that do not record, by how many that do are outside */

  /* These count zones, and wrap. Those from `spare` to `oldest` are done with, and hand on their stamps. */
  uint32_t spare;
  uint32_t oldest;
  uint32_t next;
  ZoeGpuZone ring[RING_SIZE];
};

ZoeGpuTracker *
zoe_gpu_tracker_new (const char *name, const ZoeGpuBackend *backend, void *device)
{
  ZoeGpuTracker *tracker = calloc (1, sizeof *tracker);

  if (tracker == NULL || !zoe_gpu_track_init (&tracker->track, name, &backend->counter, device)) {
    free (tracker);
    return NULL;
  }
  tracker->backend = *backend;
  tracker->device = device;
  return tracker;
}

static ZoeGpuZone *
zone_at (ZoeGpuTracker *tracker, uint32_t position)
{
  return &tracker->ring[position % RING_SIZE];
}

static ZoeGpuTree
tree_at (ZoeGpuTracker *tracker, uint32_t position)
{
  return zoe_gpu_tree (tracker->ring, position, RING_SIZE - 1);
}

static void
lose_oldest (ZoeGpuTracker *tracker, uint32_t count)
{
  zoe_gpu_track_lose (&tracker->track, &(ZoeGpuTree){ tracker->ring, tracker->oldest, count, RING_SIZE - 1 });
  tracker->oldest += count;
}

void
zoe_gpu_tracker_free (ZoeGpuTracker *tracker)
{
  if (zoe_gpu_tracker_has_started (tracker)) {
    zoe_gpu_track_send_loss (&tracker->track, &tracker->loss);
    lose_oldest (tracker, tracker->next - tracker->oldest);
  }
  zoe_gpu_track_clear (&tracker->track);
  free (tracker);
}

ZoeGpuTrack *
zoe_gpu_tracker_get_track (ZoeGpuTracker *tracker)
{
  return &tracker->track;
}

bool
zoe_gpu_tracker_has_started (const ZoeGpuTracker *tracker)
{
  return tracker->track.queue != NULL;
}

bool
zoe_gpu_tracker_is_idle (const ZoeGpuTracker *tracker)
{
  return tracker->oldest == tracker->next;
}

static bool
is_disjoint (const ZoeGpuTracker *tracker)
{
  return tracker->backend.is_disjoint != NULL && tracker->backend.is_disjoint (tracker->device);
}

/* What spoilt timing before the first zone is of no concern. */
static __attribute__ ((noinline)) bool
start (ZoeGpuTracker *tracker)
{
  is_disjoint (tracker);
  return zoe_gpu_track_open (&tracker->track);
}

/* Few stamps keep the driver's objects few, and in the cache. But where results come in any order, one that
 * was given up on may yet come, so its number rests for as long as it can. */
static bool
reuses_stamps (const ZoeGpuTracker *tracker)
{
  return tracker->backend.is_unordered ? tracker->next - tracker->spare == RING_SIZE
                                       : tracker->spare != tracker->oldest;
}

void
zoe_gpu_tracker_begin (ZoeGpuTracker *tracker, uint32_t site)
{
  if (site == 0 || (!zoe_gpu_tracker_has_started (tracker) && !start (tracker))) {
    ++*(tracker->lost_depth > 0 ? &tracker->lost_depth : &tracker->skipped[tracker->depth]);
    return;
  }

  int64_t now = zoe_now ();
  bool reuses = reuses_stamps (tracker);
  uint16_t stamp = reuses ? zone_at (tracker, tracker->spare)->stamps[ZOE_GPU_BEGIN]
                          : (uint16_t) (2 * (tracker->next - tracker->spare));
  if (tracker->lost_depth > 0 || tracker->depth == ZOE_GPU_MOST_OPEN ||
      tracker->next - tracker->oldest == RING_SIZE ||
      !tracker->backend.write_stamp (tracker->device, stamp)) {
    tracker->lost_depth++;
    zoe_gpu_loss_add (&tracker->loss, zoe_gpu_track_get_charge (&tracker->track, now));
    return;
  }

  ZoeGpuZone *zone = zone_at (tracker, tracker->next++);
  tracker->spare += reuses;
  zoe_gpu_zone_open (zone, site, tracker->depth, stamp, 2);
  zoe_gpu_track_issue (&tracker->track, zone, now);
  tracker->open[tracker->depth++] = zone;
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
    int64_t now = tracker->is_end_rough ? zoe_rough_now () : zoe_now ();

    if (now > zone->issued[ZOE_GPU_END])
      zone->issued[ZOE_GPU_END] = now;
    zone->is_spoilt |= !tracker->backend.write_stamp (tracker->device, zone->stamps[ZOE_GPU_END]);
    zone->is_open = false;
    zone->descendants = (tracker->next - 1 - (uint32_t) (zone - tracker->ring)) % RING_SIZE;
  } else if (zoe_gpu_tracker_has_started (tracker)) {
    zoe_queue_put (tracker->track.queue, &(ZoeRecord){ .kind = ZOE_RECORD_STRAY_END });
  }
}

static bool
is_ready (const ZoeGpuTracker *tracker, ZoeGpuTree tree)
{
  const ZoeGpuZone *root = zoe_gpu_tree_at (&tree, 0);

  if (root->is_spoilt)
    return true;
  if (!tracker->backend.is_unordered)
    return tracker->backend.is_ready (tracker->device, root->stamps[ZOE_GPU_END]);

  for (uint32_t i = 0; i < 2 * tree.count; i++)
    if (!tracker->backend.is_ready (tracker->device, zoe_gpu_tree_at (&tree, i / 2)->stamps[i % 2]))
      return false;
  return true;
}

static inline void
read_stamp (void *data, ZoeGpuZone *zone, int side)
{
  const ZoeGpuTracker *tracker = data;

  if (!zone->is_spoilt)
    zone->ticks[side] = tracker->backend.read_stamp (tracker->device, zone->stamps[side]);
}

/* Where results come in order, one that is ready answers for every tree that had ended before its zone began.
 * Returns the position of the furthest such zone that it finds. */
static uint32_t
look_ahead (ZoeGpuTracker *tracker)
{
  uint32_t position = tracker->oldest;

  for (uint32_t stride = tracker->backend.is_unordered ? 0 : RING_SIZE / 2; stride > 1; stride /= 2) {
    const ZoeGpuZone *zone = zone_at (tracker, position + stride);

    if (stride < tracker->next - position && !zone->is_spoilt &&
        tracker->backend.is_ready (tracker->device, zone->stamps[ZOE_GPU_BEGIN]))
      position += stride;
  }
  return position;
}

/* Returns the position of the first zone that it did not read. A spoilt root is not waited for, so nothing
 * inside it may be read. */
static uint32_t
read_ready_trees (ZoeGpuTracker *tracker)
{
  uint32_t position = tracker->oldest, answered = look_ahead (tracker);

  for (const uint32_t end = tracker->next; position != end;) {
    const ZoeGpuTree tree = tree_at (tracker, position);
    const ZoeGpuZone *root = zone_at (tracker, position);

    if (root->is_open || ((int32_t) (answered - position - tree.count) < 0 && !is_ready (tracker, tree)))
      break;
    position += tree.count;
    if (!root->is_spoilt)
      zoe_gpu_tree_walk (&tree, read_stamp, tracker);
  }
  return position;
}

/* A disjoint event spoils what was read before it is asked about, and all that is still in flight. */
static void
send_ready_trees (ZoeGpuTracker *tracker)
{
  uint32_t end = read_ready_trees (tracker);
  int64_t seen = zoe_now ();

  if (is_disjoint (tracker)) {
    for (uint32_t position = tracker->oldest; position != tracker->next; position++)
      zone_at (tracker, position)->is_spoilt = true;
    zoe_placer_calibrate (&tracker->track.placer);
  }
  zoe_gpu_track_calibrate_if_due (&tracker->track, seen);
  zoe_gpu_track_send (&tracker->track,
                      (ZoeGpuTree){ tracker->ring, tracker->oldest, end - tracker->oldest, RING_SIZE - 1 },
                      seen);
  tracker->oldest = end;
}

/* Loses the outermost open zone alone, and makes roots of its children. */
static void
abandon_open_root (ZoeGpuTracker *tracker)
{
  lose_oldest (tracker, 1);
  for (uint32_t position = tracker->oldest; position != tracker->next; position++)
    zone_at (tracker, position)->depth--;
  tracker->skipped[1] += tracker->skipped[0] + 1;
  memmove (tracker->skipped, tracker->skipped + 1, tracker->depth * sizeof *tracker->skipped);
  tracker->skipped[tracker->depth--] = 0;
  memmove (tracker->open, tracker->open + 1, tracker->depth * sizeof *tracker->open);
}

/* Returns false if there is no zone, or the oldest is still worth waiting for. */
static bool
give_up_on_oldest (ZoeGpuTracker *tracker, int64_t now)
{
  const ZoeGpuZone *root = zone_at (tracker, tracker->oldest);
  bool is_overdue = now - root->issued[ZOE_GPU_END] >= ZOE_GPU_PATIENCE_NS;

  if (zoe_gpu_tracker_is_idle (tracker))
    return false;
  if (root->is_open && (is_overdue || tracker->next - tracker->oldest >= RING_SIZE / 2))
    abandon_open_root (tracker);
  else if (!root->is_open && is_overdue && !tracker->backend.always_answers)
    lose_oldest (tracker, root->descendants + 1);
  else
    return false;
  return true;
}

void
zoe_gpu_tracker_collect (ZoeGpuTracker *tracker)
{
  if (!zoe_gpu_tracker_has_started (tracker))
    return;

  int64_t now = zoe_now ();
  zoe_gpu_track_send_loss (&tracker->track, &tracker->loss);
  do
    send_ready_trees (tracker);
  while (give_up_on_oldest (tracker, now));

  int64_t settled = zoe_gpu_track_get_charge (&tracker->track, now);
  if (!zoe_gpu_tracker_is_idle (tracker) && zone_at (tracker, tracker->oldest)->charged < settled)
    settled = zone_at (tracker, tracker->oldest)->charged;
  zoe_gpu_track_settle (&tracker->track, settled);
  tracker->is_end_rough = zoe_placer_accepts_rough_times (&tracker->track.placer);
}
