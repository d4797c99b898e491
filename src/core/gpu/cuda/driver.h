/* The part of CUDA's driver API that timing needs, found in the copy that the program has loaded. */
#pragma once

#include <stdbool.h>

typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

enum {
  CUDA_SUCCESS = 0,
  CUDA_ERROR_NOT_READY = 600,
  CU_EVENT_DEFAULT = 0,
  CU_STREAM_NON_BLOCKING = 1,
  CU_STREAM_CAPTURE_STATUS_NONE = 0,
  CU_STREAM_CAPTURE_MODE_RELAXED = 2,
};

/* Each returns a CUresult. */
typedef struct {
  int (*push_context) (CUcontext context);
  int (*pop_context) (CUcontext *context);
  int (*exchange_capture_mode) (int *mode);
  int (*create_stream) (CUstream *stream, unsigned flags);
  int (*destroy_stream) (CUstream stream);
  int (*get_stream_context) (CUstream stream, CUcontext *context);
  int (*get_capture_status) (CUstream stream, int *status);
  int (*create_event) (CUevent *event, unsigned flags);
  int (*destroy_event) (CUevent event);
  int (*record_event) (CUevent event, CUstream stream);
  int (*query_event) (CUevent event);
  int (*get_elapsed_time) (float *ms, CUevent start, CUevent end);
} ZoeCudaDriver;

/* False if the program has not loaded the driver, or it is older than 10.1. */
bool zoe_cuda_driver_find (ZoeCudaDriver *driver);
