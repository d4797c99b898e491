#include "mock-cuda.h"

#include <glib.h>
#include <time.h>

enum {
  INVALID_CONTEXT = 201,
  NOT_READY = 600,
  CAPTURE_INVALIDATED = 901,
  CAPTURE_IMPLICIT = 906,
};

enum {
  MODE_RELAXED = 2,
  RESOLUTION_NS = 32,
};

struct CUctx_st {
  int device;
};

struct CUstream_st {
  gboolean is_blocking;
  int64_t busy_until;
};

struct CUevent_st {
  gboolean is_captured;
  int64_t time; /* 0 until it is recorded */
};

MockCuda mock_cuda;

static struct CUctx_st primary;
static struct CUstream_st legacy;
static CUstream capturing; /* in the global mode, which is the strictest */
static gboolean is_capture_spoilt;

static __thread CUcontext contexts[4];
static __thread guint top;
static __thread int thread_mode;

static int64_t
get_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return mock_cuda.now != NULL ? *mock_cuda.now : (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

/* For a call that a capture on any thread forbids. */
static void
act_unsafely (void)
{
  is_capture_spoilt |= capturing != NULL && thread_mode != MODE_RELAXED;
}

static gboolean
joins_capture (CUstream stream)
{
  return stream == NULL && capturing != NULL && capturing->is_blocking;
}

/* Returns when the work ends. */
static int64_t
enqueue (CUstream handle, int64_t length)
{
  CUstream stream = handle != NULL ? handle : &legacy;

  g_assert_true (handle != NULL || contexts[top] != NULL);
  is_capture_spoilt |= joins_capture (handle);
  if (stream == capturing)
    return 0;
  if (mock_cuda.is_jammed && !stream->is_blocking && handle != NULL)
    return G_MAXINT64;
  return stream->busy_until = MAX (stream->busy_until, get_time () + MOCK_CUDA_LATENCY) + length;
}

int
cuInit (unsigned flags)
{
  return 0;
}

int
cuDevicePrimaryCtxRetain (CUcontext *context, int device)
{
  *context = &primary;
  return 0;
}

int
cuCtxSetCurrent (CUcontext context)
{
  contexts[top] = context;
  return 0;
}

int
cuCtxPushCurrent_v2 (CUcontext context)
{
  g_assert_true (context == &primary && top + 1 < G_N_ELEMENTS (contexts));
  contexts[++top] = context;
  return 0;
}

int
cuCtxPopCurrent_v2 (CUcontext *context)
{
  g_assert_cmpuint (top, >, 0);
  *context = contexts[top--];
  return 0;
}

int
cuThreadExchangeStreamCaptureMode (int *mode)
{
  int previous = thread_mode;

  g_assert_true (*mode >= 0 && *mode <= MODE_RELAXED);
  thread_mode = *mode;
  *mode = previous;
  return 0;
}

int
cuStreamCreate (CUstream *stream, unsigned flags)
{
  g_assert_true (contexts[top] != NULL && flags <= 1);
  *stream = g_new0 (struct CUstream_st, 1);
  (*stream)->is_blocking = flags == 0;
  mock_cuda.objects++;
  return 0;
}

int
cuStreamDestroy_v2 (CUstream stream)
{
  g_assert_nonnull (stream);
  g_free (stream);
  mock_cuda.objects--;
  return 0;
}

int
cuStreamGetCtx (CUstream stream, CUcontext *context)
{
  *context = stream != NULL ? &primary : contexts[top];
  return *context != NULL ? 0 : INVALID_CONTEXT;
}

int
cuStreamSynchronize (CUstream stream)
{
  int64_t end = enqueue (stream, 0);

  act_unsafely ();
  if (mock_cuda.now != NULL)
    *mock_cuda.now = MAX (*mock_cuda.now, end);
  while (get_time () < end)
    g_usleep (100);
  return mock_cuda.error;
}

int
cuStreamBeginCapture_v2 (CUstream stream, int mode)
{
  g_assert_true (stream != NULL && capturing == NULL && mode == 0);
  capturing = stream;
  is_capture_spoilt = FALSE;
  return 0;
}

int
cuStreamEndCapture (CUstream stream, void **graph)
{
  g_assert_true (stream == capturing);
  *graph = capturing = NULL;
  return is_capture_spoilt ? CAPTURE_INVALIDATED : 0;
}

int
cuStreamIsCapturing (CUstream stream, int *status)
{
  if (joins_capture (stream))
    return CAPTURE_IMPLICIT;
  *status = stream != NULL && stream == capturing ? 1 + is_capture_spoilt : 0;
  return mock_cuda.error;
}

int
cuEventCreate (CUevent *event, unsigned flags)
{
  g_assert_true (contexts[top] != NULL && flags == 0);
  *event = g_new0 (struct CUevent_st, 1);
  mock_cuda.objects++;
  return 0;
}

int
cuEventDestroy_v2 (CUevent event)
{
  g_assert_nonnull (event);
  g_free (event);
  mock_cuda.objects--;
  return 0;
}

int
cuEventRecord (CUevent event, CUstream stream)
{
  event->is_captured = stream != NULL && stream == capturing;
  event->time = enqueue (stream, 0);
  return mock_cuda.error;
}

static int
get_state (CUevent event)
{
  g_assert_false (event->is_captured);
  g_assert_cmpint (event->time, !=, 0);
  act_unsafely ();
  return mock_cuda.error != 0 ? mock_cuda.error : event->time > get_time () ? NOT_READY : 0;
}

int
cuEventQuery (CUevent event)
{
  if (mock_cuda.now != NULL)
    *mock_cuda.now += MOCK_CUDA_POLL;
  return get_state (event);
}

static int64_t
read_device_clock (CUevent event)
{
  return (event->time + (int64_t) ((double) event->time * mock_cuda.drift)) / RESOLUTION_NS * RESOLUTION_NS;
}

int
cuEventElapsedTime (float *ms, CUevent start, CUevent end)
{
  if (get_state (start) != 0 || get_state (end) != 0)
    return mock_cuda.error != 0 ? mock_cuda.error : NOT_READY;
  g_assert_cmpint (start->time, <=, end->time);
  *ms = (float) ((double) (read_device_clock (end) - read_device_clock (start)) / 1e6);
  return 0;
}

int
cuMemAlloc_v2 (unsigned long long *memory, size_t size)
{
  act_unsafely ();
  *memory = 1;
  return mock_cuda.error;
}

int
cuMemsetD32Async (unsigned long long memory, unsigned value, size_t count, CUstream stream)
{
  enqueue (stream, (int64_t) count);
  return mock_cuda.error;
}
