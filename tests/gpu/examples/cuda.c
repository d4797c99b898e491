/* A CUDA stream. With the toolkit, <cuda.h> takes the place of the declarations, and a cudaStream_t works
 * too.
 *
 *   cc cuda.c $(pkg-config --cflags --libs zoetrope-cuda) -l:libcuda.so.1 */
#include <stddef.h>
#include <zoetrope-cuda.h>

typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;

int cuInit (unsigned flags);
int cuDevicePrimaryCtxRetain (CUcontext *context, int device);
int cuCtxSetCurrent (CUcontext context);
int cuMemAlloc_v2 (unsigned long long *memory, size_t size);
int cuMemsetD32Async (unsigned long long memory, unsigned value, size_t count, CUstream stream);
int cuStreamSynchronize (CUstream stream);

#define WORDS ((size_t) 1 << 18)

int
main (void)
{
  CUcontext context;
  CUstream stream = NULL; /* the default one */
  unsigned long long memory;

  if (cuInit (0) || cuDevicePrimaryCtxRetain (&context, 0) || cuCtxSetCurrent (context) ||
      cuMemAlloc_v2 (&memory, 4 * WORDS))
    return 1;

  ZoeCuda *gpu = zoe_cuda_new ("GPU", stream);
  zoe_frame ();
  for (unsigned frame = 0; frame < 100; frame++) {
    {
      ZOE_CUDA_ZONE (gpu, "Work");
      cuMemsetD32Async (memory, frame, WORDS, stream);
    }
    zoe_cuda_collect (gpu);
    zoe_frame ();
  }
  cuStreamSynchronize (stream);
  zoe_cuda_free (gpu);
  return 0;
}
