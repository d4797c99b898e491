#include "gpu/cuda/driver.h"

#include <dlfcn.h>
#include <stddef.h>

bool
zoe_cuda_driver_find (ZoeCudaDriver *driver)
{
  void *library = dlopen ("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);

#define FIND(field, name) ((driver->field = (__typeof__ (driver->field)) dlsym (library, name)) != NULL)
  return library != NULL && FIND (push_context, "cuCtxPushCurrent_v2") &&
         FIND (pop_context, "cuCtxPopCurrent_v2") &&
         FIND (exchange_capture_mode, "cuThreadExchangeStreamCaptureMode") &&
         FIND (create_stream, "cuStreamCreate") && FIND (destroy_stream, "cuStreamDestroy_v2") &&
         FIND (get_stream_context, "cuStreamGetCtx") && FIND (get_capture_status, "cuStreamIsCapturing") &&
         FIND (create_event, "cuEventCreate") && FIND (destroy_event, "cuEventDestroy_v2") &&
         FIND (record_event, "cuEventRecord") && FIND (query_event, "cuEventQuery") &&
         (FIND (get_elapsed_time, "cuEventElapsedTime_v2") || FIND (get_elapsed_time, "cuEventElapsedTime"));
#undef FIND
}
