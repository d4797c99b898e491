#include "gpu/tracker.h"

#include "collector/queue.h"
#include "gpu/device-clock.h"

#include <stdlib.h>
#include <string.h>

#define CAPACITY (ZOE_GPU_STAMPS / 2)
#define MOST_OPEN 256
#define DISTRUST_NS 1000000 /* a correction past this means that the calibration is wrong */

typedef struct {
  uint32_t site;
  uint32_t depth;
  uint32_t descendants; /* they follow it in the ring */
  bool is_open;
  int64_t issued;
  uint64_t ticks[2];
  int64_t start; /* once converted */
  int64_t end;
} Zone;

struct ZoeGpuTracker {
  char *name;
  ZoeGpuBackend backend;
  void *device;
  ZoeQueue *queue; /* NULL until a zone records */
  ZoeDeviceClock clock;

  Zone zones[CAPACITY]; /* a ring in the order of begins, where zone n owns stamps 2n and 2n + 1 */
  uint64_t oldest;
  uint64_t next;
  uint64_t open[MOST_OPEN];
  uint32_t depth;
  uint64_t skipped_depth; /* open zones that do not record, above the others */
  uint64_t outer_skipped; /* and those beneath them, begun before recording started */

  uint64_t previous_ticks; /* the end of the last root that was sent */
  int64_t previous_end;
  ZoeRecord loss; /* gathers lost zones until the next collection */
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
  zoe_device_clock_init (&tracker->clock, &tracker->backend, device);
  return tracker;
}

static Zone *
zone_at (ZoeGpuTracker *tracker, uint64_t number)
{
  return &tracker->zones[number % CAPACITY];
}

static uint32_t
stamp_of (uint64_t number, uint32_t side)
{
  return (uint32_t) (number % CAPACITY) * 2 + side;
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
lose_oldest (ZoeGpuTracker *tracker, uint64_t count)
{
  send_loss (tracker);
  for (uint64_t i = 0; i < count; i++)
    lose (tracker, zone_at (tracker, tracker->oldest + i)->issued);
  send_loss (tracker);
}

void
zoe_gpu_tracker_free (ZoeGpuTracker *tracker)
{
  if (tracker->queue != NULL) {
    lose_oldest (tracker, tracker->next - tracker->oldest);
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

void
zoe_gpu_tracker_begin (ZoeGpuTracker *tracker, uint32_t site)
{
  if (site != 0 && tracker->queue == NULL && (tracker->queue = zoe_queue_open (tracker->name)) != NULL)
    zoe_device_clock_calibrate (&tracker->clock);

  if (site == 0 || tracker->queue == NULL) {
    ++*(tracker->depth == 0 && tracker->skipped_depth == 0 ? &tracker->outer_skipped
                                                           : &tracker->skipped_depth);
    return;
  }
  if (tracker->skipped_depth > 0 || tracker->depth == MOST_OPEN ||
      tracker->next - tracker->oldest == CAPACITY) {
    tracker->skipped_depth++;
    lose (tracker, zoe_now ());
    return;
  }

  uint64_t number = tracker->next++;
  *zone_at (tracker, number) =
      (Zone){ .site = site, .depth = tracker->depth, .is_open = true, .issued = zoe_now () };
  tracker->open[tracker->depth++] = number;
  tracker->backend.write_stamp (tracker->device, stamp_of (number, 0));
}

void
zoe_gpu_tracker_end (ZoeGpuTracker *tracker)
{
  if (tracker->skipped_depth > 0) {
    tracker->skipped_depth--;
  } else if (tracker->depth > 0) {
    uint64_t number = tracker->open[--tracker->depth];
    tracker->backend.write_stamp (tracker->device, stamp_of (number, 1));
    zone_at (tracker, number)->is_open = false;
    zone_at (tracker, number)->descendants = (uint32_t) (tracker->next - number - 1);
  } else if (tracker->outer_skipped > 0) {
    tracker->outer_skipped--;
  } else if (tracker->queue != NULL) {
    zoe_queue_put (tracker->queue, &(ZoeRecord){ .kind = ZOE_RECORD_STRAY_END });
  }
}

/* A tree is the oldest zone and its `count` - 1 descendants. Its last stamp is tried first. */
static bool
read_tree (ZoeGpuTracker *tracker, uint32_t count)
{
  for (uint64_t number = tracker->oldest; number < tracker->oldest + count; number++)
    for (uint32_t side = 2; side-- > 0;)
      if (!tracker->backend.read_stamp (tracker->device, stamp_of (number, side),
                                        &zone_at (tracker, number)->ticks[side]))
        return false;
  return true;
}

/* Converts a tree with one mapping, and finds the range of shifts with which no zone starts before it was
 * issued or ends after it was seen. Returns false if the stamps cannot be true. */
static bool
convert_tree (ZoeGpuTracker *tracker, uint32_t count, int64_t *least_shift, int64_t *most_shift)
{
  const ZoeDeviceClock *clock = &tracker->clock;
  const Zone *root = zone_at (tracker, tracker->oldest);

  *least_shift = INT64_MIN;
  for (uint32_t i = 0; i < count; i++) {
    Zone *zone = zone_at (tracker, tracker->oldest + i);
    zone->start = zoe_device_clock_convert (clock, zone->ticks[0], root->issued);
    zone->end = zoe_device_clock_convert (clock, zone->ticks[1], root->issued);
    if (zone->ticks[0] == 0 || zone->ticks[1] == 0 || zone->end < zone->start || zone->start < root->start ||
        zone->end > root->end)
      return false;
    if (zone->issued - zone->start > *least_shift)
      *least_shift = zone->issued - zone->start;
  }
  *most_shift = zoe_now () - root->end;
  if (*least_shift > *most_shift + DISTRUST_NS / 100)
    return false;

  /* A new calibration must not make work overlap that the device ran in order. */
  int64_t after_previous = tracker->previous_end - root->start;
  if (zoe_device_clock_ticks_between (clock, tracker->previous_ticks, root->ticks[0]) >= 0 &&
      after_previous > *least_shift && after_previous <= *most_shift)
    *least_shift = after_previous;
  return true;
}

static bool
is_far_off (int64_t least_shift, int64_t most_shift)
{
  return least_shift > DISTRUST_NS || most_shift < -DISTRUST_NS;
}

static bool
place_tree (ZoeGpuTracker *tracker, uint32_t count, int64_t *shift)
{
  int64_t least, most;

  if (!convert_tree (tracker, count, &least, &most))
    return false;
  if (is_far_off (least, most)) {
    /* The counter may have been reset. If a new reading is no better, the bounds are all there is. */
    zoe_device_clock_calibrate (&tracker->clock);
    if (!convert_tree (tracker, count, &least, &most))
      return false;
  }

  *shift = least > 0 || is_far_off (least, most) ? least : most < 0 ? most : 0;
  tracker->clock.correction += *shift;
  return true;
}

/* Children go before their parents. */
static void
send_tree (ZoeGpuTracker *tracker, uint32_t count, int64_t shift)
{
  const Zone *waiting[MOST_OPEN], *root = zone_at (tracker, tracker->oldest);
  uint32_t depth = 0;

  for (uint32_t i = 0; i <= count; i++) {
    const Zone *next = i < count ? zone_at (tracker, tracker->oldest + i) : NULL;

    while (depth > (next != NULL ? next->depth : 0)) {
      const Zone *zone = waiting[--depth];
      int64_t start = zone->start + shift;
      zoe_queue_put (tracker->queue, &(ZoeRecord){ .kind = ZOE_RECORD_ZONE,
                                                   .site = zone->site,
                                                   .depth = zone->depth,
                                                   .time = start,
                                                   .length = zone->end - zone->start,
                                                   .value = start - zone->issued });
    }
    if (next != NULL)
      waiting[depth++] = next;
  }
  tracker->previous_ticks = root->ticks[1];
  tracker->previous_end = root->end + shift;
}

void
zoe_gpu_tracker_collect (ZoeGpuTracker *tracker)
{
  if (tracker->queue == NULL)
    return;
  if (zoe_now () >= tracker->clock.due)
    zoe_device_clock_calibrate (&tracker->clock);

  send_loss (tracker);
  while (tracker->oldest < tracker->next && !zone_at (tracker, tracker->oldest)->is_open) {
    uint32_t count = zone_at (tracker, tracker->oldest)->descendants + 1;
    int64_t shift;

    if (!read_tree (tracker, count))
      break;
    if (place_tree (tracker, count, &shift))
      send_tree (tracker, count, shift);
    else
      lose_oldest (tracker, count);
    tracker->oldest += count;
  }

  int64_t correction = llabs (tracker->clock.correction);
  bool estimated = correction > DISTRUST_NS;
  zoe_queue_put (
      tracker->queue,
      &(ZoeRecord){
          .kind = ZOE_RECORD_GPU_SETTLED,
          .flags = estimated ? ZOE_SETTLED_ESTIMATE : 0,
          .time = tracker->oldest < tracker->next ? zone_at (tracker, tracker->oldest)->issued : zoe_now (),
          .value = estimated ? 0 : tracker->clock.uncertainty + correction,
      });
}
