/* The CUDA calls behind the query tracker.
 *
 * Events have no times of their own, only a float of milliseconds between two, which is coarse when they are
 * far apart. So each event is measured from the one before it, and the steps are summed as integers. */
#include "gpu/cuda/zoetrope-cuda.h"

#include "gpu/cuda/driver.h"
#include "gpu/tracker.h"

#include <stdlib.h>

#define FIRST_TICKS ((uint64_t) 1 << 32) /* any value that is not taken for a failure */
#define PROBE_NS 200000                  /* how long an idle stream gets to answer */

struct ZoeCuda {
  ZoeGpuTracker *tracker;
  ZoeCudaDriver driver;
  CUcontext context;
  CUstream stream;

  CUstream idle_stream; /* for the probe, which ties the sum to the CPU's clock */
  CUevent probe;
  CUevent previous; /* the event that the sum has reached, or NULL */
  uint64_t previous_ticks;
  CUevent events[ZOE_GPU_STAMPS]; /* made when they are first needed */
};

/* Makes the stream's context current. It also lets this thread poll during a graph capture, which in the
 * default mode would spoil the capture, whichever thread it is on. `mode` is for leave(). */
static bool
enter (const ZoeCuda *cuda, int *mode)
{
  *mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  if (cuda->driver.exchange_capture_mode (mode) != CUDA_SUCCESS)
    return false;
  if (cuda->driver.push_context (cuda->context) == CUDA_SUCCESS)
    return true;
  cuda->driver.exchange_capture_mode (mode);
  return false;
}

static void
leave (const ZoeCuda *cuda, int mode)
{
  CUcontext popped;

  cuda->driver.pop_context (&popped);
  cuda->driver.exchange_capture_mode (&mode);
}

static __attribute__ ((cold, noinline)) bool
create_event (const ZoeCuda *cuda, CUevent *event)
{
  CUevent made;
  int mode;

  if (enter (cuda, &mode)) {
    if (cuda->driver.create_event (&made, CU_EVENT_DEFAULT) == CUDA_SUCCESS)
      *event = made;
    leave (cuda, mode);
  }
  return *event != NULL;
}

static inline bool
record (const ZoeCuda *cuda, CUevent *event, CUstream stream)
{
  return (*event != NULL || create_event (cuda, event)) &&
         cuda->driver.record_event (*event, stream) == CUDA_SUCCESS;
}

/* An event recorded in a capture is only an edge of the graph, and asking about it would spoil that. */
static bool
write_stamp (void *device, uint32_t stamp)
{
  ZoeCuda *cuda = device;
  int status;

  return cuda->driver.get_capture_status (cuda->stream, &status) == CUDA_SUCCESS &&
         status == CU_STREAM_CAPTURE_STATUS_NONE && record (cuda, &cuda->events[stamp], cuda->stream);
}

/* After an error it is, and reading it fails. */
static bool
is_ready (void *device, uint32_t stamp)
{
  const ZoeCuda *cuda = device;
  return cuda->driver.query_event (cuda->events[stamp]) != CUDA_ERROR_NOT_READY;
}

/* The ticks of a finished event, or 0. */
static inline uint64_t
measure (const ZoeCuda *cuda, CUevent event)
{
  float ms;

  if (cuda->previous == NULL)
    return cuda->driver.query_event (event) == CUDA_SUCCESS ? FIRST_TICKS : 0;
  if (cuda->driver.get_elapsed_time (&ms, cuda->previous, event) != CUDA_SUCCESS || !(ms >= 0 && ms < 1e12F))
    return 0;
  return cuda->previous_ticks + (uint64_t) (int64_t) ((double) ms * 1e6 + 0.5);
}

/* The two trade places, so that the event which the sum has reached is not recorded over. */
static void
advance_to (ZoeCuda *cuda, CUevent *event, uint64_t ticks)
{
  CUevent spare = cuda->previous;

  cuda->previous = *event;
  cuda->previous_ticks = ticks;
  *event = spare;
}

/* After a failure the sum goes on from the failed event, or one bad time would spoil all that follow. */
static uint64_t
read_stamp (void *device, uint32_t stamp)
{
  ZoeCuda *cuda = device;
  uint64_t ticks = measure (cuda, cuda->events[stamp]);

  advance_to (cuda, &cuda->events[stamp], ticks != 0 ? ticks : cuda->previous_ticks + FIRST_TICKS);
  return ticks;
}

static bool
probe (ZoeCuda *cuda, ZoeClockReading *reading)
{
  int64_t before = zoe_now (), after;
  int result;

  if (!record (cuda, &cuda->probe, cuda->idle_stream))
    return false;
  do {
    result = cuda->driver.query_event (cuda->probe);
    after = zoe_now ();
  } while (result == CUDA_ERROR_NOT_READY && after - before < PROBE_NS);

  /* The sum can start from the probe, or move on to it, only if no stamp that is still to be read came first.
   */
  bool is_idle = zoe_gpu_tracker_is_idle (cuda->tracker);
  if (result != CUDA_SUCCESS || (cuda->previous == NULL && !is_idle))
    return false;

  int64_t half = (after - before) / 2;
  *reading = (ZoeClockReading){ measure (cuda, cuda->probe), before + half, half + 1 };
  if (reading->ticks != 0 && is_idle)
    advance_to (cuda, &cuda->probe, reading->ticks);
  return reading->ticks != 0;
}

static bool
read_clock (void *device, ZoeClockReading *reading)
{
  ZoeCuda *cuda = device;
  CUstream made;
  int mode;

  if (!enter (cuda, &mode))
    return false;
  if (cuda->idle_stream == NULL && cuda->driver.create_stream (&made, CU_STREAM_NON_BLOCKING) == CUDA_SUCCESS)
    cuda->idle_stream = made;

  bool has_reading = cuda->idle_stream != NULL && probe (cuda, reading);
  leave (cuda, mode);
  return has_reading;
}

ZoeCuda *
zoe_cuda_new (const char *name, struct CUstream_st *stream)
{
  static const ZoeGpuBackend backend = { .counter = { read_clock, 64, 1 },
                                         .write_stamp = write_stamp,
                                         .is_ready = is_ready,
                                         .read_stamp = read_stamp,
                                         .always_answers = true };
  ZoeCuda *cuda = calloc (1, sizeof *cuda);

  if (cuda == NULL || !zoe_cuda_driver_find (&cuda->driver) ||
      cuda->driver.get_stream_context (stream, &cuda->context) != CUDA_SUCCESS ||
      (cuda->tracker = zoe_gpu_tracker_new (name, &backend, cuda)) == NULL) {
    free (cuda);
    return NULL;
  }
  cuda->stream = stream;
  return cuda;
}

static void
destroy_event (const ZoeCuda *cuda, CUevent event)
{
  if (event != NULL)
    cuda->driver.destroy_event (event);
}

void
zoe_cuda_free (ZoeCuda *cuda)
{
  int mode;

  if (cuda == NULL)
    return;

  zoe_cuda_collect (cuda);
  zoe_gpu_tracker_free (cuda->tracker);
  if (enter (cuda, &mode)) {
    for (int i = 0; i < ZOE_GPU_STAMPS; i++)
      destroy_event (cuda, cuda->events[i]);
    destroy_event (cuda, cuda->previous);
    destroy_event (cuda, cuda->probe);
    if (cuda->idle_stream != NULL)
      cuda->driver.destroy_stream (cuda->idle_stream);
    leave (cuda, mode);
  }
  free (cuda);
}

ZoeCuda *
zoe_cuda_begin_site (ZoeCuda *cuda, ZoeSite *site)
{
  if (cuda == NULL || !zoe_gpu_is_recording ())
    return NULL;
  zoe_gpu_tracker_begin (cuda->tracker, zoe_site_tag (site) >> 1);
  return cuda;
}

void
zoe_cuda_begin (ZoeCuda *cuda, const char *name)
{
  if (cuda != NULL)
    zoe_gpu_tracker_begin (cuda->tracker, zoe_gpu_site_of_text (name));
}

void
zoe_cuda_begin_named (ZoeCuda *cuda, ZoeName name)
{
  if (cuda != NULL)
    zoe_gpu_tracker_begin (cuda->tracker, zoe_gpu_site_of_name (name));
}

void
zoe_cuda_end (ZoeCuda *cuda)
{
  if (cuda != NULL)
    zoe_gpu_tracker_end (cuda->tracker);
}

void
zoe_cuda_collect (ZoeCuda *cuda)
{
  int mode;

  if (cuda != NULL && zoe_gpu_tracker_has_started (cuda->tracker) && enter (cuda, &mode)) {
    zoe_gpu_tracker_collect (cuda->tracker);
    leave (cuda, mode);
  }
}

void
zoe_cuda_set_frame (ZoeCuda *cuda, int64_t index)
{
  if (cuda != NULL)
    zoe_gpu_track_set_frame (zoe_gpu_tracker_get_track (cuda->tracker), index);
}
