#include "../mock-cuda.h"
#include "api.h"

#include <dlfcn.h>
#include <zoetrope-cuda.h>

#define WORDS ((size_t) 1 << 24)

/* The mock's declarations give the types. The functions are those of whichever driver the loader finds. */
#define FIND(name) ((__typeof__ (name) *) dlsym (driver, #name))
#define CALL(name, ...) (FIND (name) (__VA_ARGS__) == 0)

static void *driver;
static __typeof__ (cuEventRecord) *record_event;
static __typeof__ (cuEventQuery) *query_event;
static __typeof__ (cuEventElapsedTime) *get_elapsed_time;

static ZoeCuda *cuda;
static CUstream stream;
static CUevent events[API_STAMPS];
static unsigned long long memory;
static ZoeSite site = { .name = "Work" };

static const char *
open_cuda (void)
{
  CUcontext context;

  if ((driver = dlopen ("libcuda.so.1", RTLD_NOW)) == NULL || !CALL (cuInit, 0) ||
      !CALL (cuDevicePrimaryCtxRetain, &context, 0) || !CALL (cuCtxSetCurrent, context) ||
      !CALL (cuStreamCreate, &stream, 0) || !CALL (cuMemAlloc_v2, &memory, 4 * WORDS) ||
      (cuda = zoe_cuda_new ("GPU", stream)) == NULL)
    return NULL;
  for (int i = 0; i < API_STAMPS; i++)
    if (!CALL (cuEventCreate, &events[i], 0))
      return NULL;
  record_event = FIND (cuEventRecord);
  query_event = FIND (cuEventQuery);
  get_elapsed_time = FIND (cuEventElapsedTime);
  return dlsym (driver, "mock_cuda") != NULL ? "the mock driver" : "device 0";
}

static void
close_cuda (void)
{
  zoe_cuda_free (cuda);
}

/* Work on a stream is submitted as it is issued. */
static void
do_nothing (void)
{
}

static void
work (void)
{
  g_assert_true (CALL (cuMemsetD32Async, memory, 1, WORDS, stream));
}

static void
synchronize (void)
{
  g_assert_true (CALL (cuStreamSynchronize, stream));
}

static void
begin_zone (void)
{
  zoe_cuda_begin_site (cuda, &site);
}

static void
end_zone (void)
{
  zoe_cuda_end (cuda);
}

static void
collect (void)
{
  zoe_cuda_collect (cuda);
}

static void
write_stamp (guint index)
{
  record_event (events[index], stream);
}

static void
read_stamps (guint count, double *ns)
{
  query_event (events[count - 1]);
  for (guint i = 0; i < count; i++) {
    float ms = 0;

    get_elapsed_time (&ms, events[0], events[i]);
    ns[i] = ms * 1e6;
  }
}

const Api api_cuda = { "cuda",      open_cuda,  close_cuda, do_nothing, work,        do_nothing,
                       synchronize, begin_zone, end_zone,   collect,    write_stamp, read_stamps };
