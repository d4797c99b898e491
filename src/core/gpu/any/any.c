/* The query tracker, with the program itself as the back end. */
#include "gpu/any/zoetrope-gpu.h"

#include "gpu/tracker.h"
#include "wire/chunk.h"

#include <stdlib.h>

_Static_assert(ZOE_GPU_STAMP_COUNT == ZOE_GPU_STAMPS, "the program is given the tracker's numbers");

struct ZoeGpu {
  ZoeGpuTracker *tracker;
  int written;             /* the stamp that the call under way asked for, or -1 */
  ZoeClockReading reading; /* with no uncertainty once it has been taken */
  bool is_disjoint;
  bool is_ready[ZOE_GPU_STAMPS];
  uint64_t ticks[ZOE_GPU_STAMPS];
};

static bool
write_stamp (void *device, uint32_t stamp)
{
  ZoeGpu *gpu = device;

  gpu->written = (int) stamp;
  gpu->is_ready[stamp] = false;
  return true;
}

static bool
is_ready (void *device, uint32_t stamp)
{
  return ((const ZoeGpu *) device)->is_ready[stamp];
}

static uint64_t
read_stamp (void *device, uint32_t stamp)
{
  return ((const ZoeGpu *) device)->ticks[stamp];
}

static bool
take_disjoint (void *device)
{
  ZoeGpu *gpu = device;
  bool is_disjoint = gpu->is_disjoint;

  gpu->is_disjoint = false;
  return is_disjoint;
}

static bool
take_reading (void *device, ZoeClockReading *reading)
{
  ZoeGpu *gpu = device;

  *reading = gpu->reading;
  gpu->reading.uncertainty = 0;
  return reading->uncertainty != 0;
}

ZoeGpu *
zoe_gpu_new (const char *name, unsigned bits, double ns_per_tick)
{
  const ZoeGpuBackend backend = { .counter = { take_reading, bits, ns_per_tick },
                                  .write_stamp = write_stamp,
                                  .is_ready = is_ready,
                                  .read_stamp = read_stamp,
                                  .is_disjoint = take_disjoint,
                                  .is_unordered = true };
  bool is_counter = bits >= 16 && bits <= 64 && ns_per_tick >= 1e-3 && ns_per_tick <= 1e9;
  ZoeGpu *gpu = is_counter ? calloc (1, sizeof *gpu) : NULL;

  if (gpu == NULL || (gpu->tracker = zoe_gpu_tracker_new (name, &backend, gpu)) == NULL) {
    free (gpu);
    return NULL;
  }
  return gpu;
}

void
zoe_gpu_free (ZoeGpu *gpu)
{
  if (gpu == NULL)
    return;

  zoe_gpu_collect (gpu);
  zoe_gpu_tracker_free (gpu->tracker);
  free (gpu);
}

static int
begin (ZoeGpu *gpu, uint32_t site)
{
  gpu->written = -1;
  zoe_gpu_tracker_begin (gpu->tracker, site);
  return gpu->written;
}

int
zoe_gpu_begin (ZoeGpu *gpu, const char *name)
{
  return gpu != NULL ? begin (gpu, zoe_gpu_site_of_text (name)) : -1;
}

int
zoe_gpu_begin_named (ZoeGpu *gpu, ZoeName name)
{
  return gpu != NULL ? begin (gpu, zoe_gpu_site_of_name (name)) : -1;
}

int
zoe_gpu_end (ZoeGpu *gpu)
{
  if (gpu == NULL)
    return -1;

  gpu->written = -1;
  zoe_gpu_tracker_end (gpu->tracker);
  return gpu->written;
}

void
zoe_gpu_set_stamp (ZoeGpu *gpu, int stamp, uint64_t ticks)
{
  if (gpu != NULL && stamp >= 0 && stamp < ZOE_GPU_STAMPS) {
    gpu->ticks[stamp] = ticks;
    gpu->is_ready[stamp] = true;
  }
}

/* The tracker takes the newest when it next wants one. */
void
zoe_gpu_calibrate (ZoeGpu *gpu, uint64_t ticks, int64_t ns, int64_t error_ns)
{
  if (gpu == NULL || ns < 0 || !zoe_time_in_range (ns) || error_ns < 0 || !zoe_time_in_range (error_ns))
    return;

  gpu->reading = (ZoeClockReading){ ticks, ns, error_ns > 0 ? error_ns : 1 };
  if (zoe_gpu_tracker_get_track (gpu->tracker)->placer.clock.anchor.uncertainty == 0)
    zoe_placer_calibrate (&zoe_gpu_tracker_get_track (gpu->tracker)->placer);
}

void
zoe_gpu_report_disjoint (ZoeGpu *gpu)
{
  if (gpu != NULL) {
    gpu->is_disjoint = true;
    gpu->reading.uncertainty = 0;
  }
}

void
zoe_gpu_collect (ZoeGpu *gpu)
{
  if (gpu != NULL)
    zoe_gpu_tracker_collect (gpu->tracker);
}

void
zoe_gpu_set_frame (ZoeGpu *gpu, int64_t index)
{
  if (gpu != NULL)
    zoe_gpu_track_set_frame (zoe_gpu_tracker_get_track (gpu->tracker), index);
}
