/* A libcuda.so.1 with one device. It follows the driver's rules for contexts and graph capture, rounds times
 * as the driver does, and ends the program at a call that could only be a fault. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

#define MOCK_CUDA_LATENCY 5000 /* nanoseconds from a call until an idle stream acts on it */
#define MOCK_CUDA_POLL 1000    /* that a poll takes, in simulated time */

typedef struct {
  int64_t *now;  /* simulated time, or NULL for the real one */
  double drift;  /* how much faster the device's clock runs */
  int is_jammed; /* non-blocking streams finish nothing */
  int error;     /* that a kernel caused: every call returns it from then on */
  int objects;   /* how many events and streams exist */
} MockCuda;

extern MockCuda mock_cuda;

int cuInit (unsigned flags);
int cuDevicePrimaryCtxRetain (CUcontext *context, int device);
int cuCtxSetCurrent (CUcontext context);
int cuCtxPushCurrent_v2 (CUcontext context);
int cuCtxPopCurrent_v2 (CUcontext *context);
int cuThreadExchangeStreamCaptureMode (int *mode);

int cuStreamCreate (CUstream *stream, unsigned flags);
int cuStreamDestroy_v2 (CUstream stream);
int cuStreamGetCtx (CUstream stream, CUcontext *context);
int cuStreamSynchronize (CUstream stream);
int cuStreamBeginCapture_v2 (CUstream stream, int mode);
int cuStreamEndCapture (CUstream stream, void **graph);
int cuStreamIsCapturing (CUstream stream, int *status);

int cuEventCreate (CUevent *event, unsigned flags);
int cuEventDestroy_v2 (CUevent event);
int cuEventRecord (CUevent event, CUstream stream);
int cuEventQuery (CUevent event);
int cuEventElapsedTime (float *ms, CUevent start, CUevent end);

/* Setting takes a nanosecond a word. */
int cuMemAlloc_v2 (unsigned long long *memory, size_t size);
int cuMemsetD32Async (unsigned long long memory, unsigned value, size_t count, CUstream stream);
