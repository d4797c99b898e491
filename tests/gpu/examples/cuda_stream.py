"""A CUDA stream from Python. With PyTorch, the handle is `torch.cuda.current_stream().cuda_stream`."""

import ctypes

import zoetrope
import zoetrope.cuda

WORDS = 1 << 18

driver = ctypes.CDLL("libcuda.so.1")
context, memory = ctypes.c_void_p(), ctypes.c_ulonglong()
driver.cuInit(0)
driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
driver.cuCtxSetCurrent(context)
driver.cuMemAlloc_v2(ctypes.byref(memory), ctypes.c_size_t(4 * WORDS))

gpu = zoetrope.cuda.Stream(0, "GPU")  # the default stream
zoetrope.frame()
for frame in range(100):
    with gpu.zone("Work"):
        driver.cuMemsetD32Async(memory, frame, ctypes.c_size_t(WORDS), None)
    gpu.collect()
    zoetrope.frame()
driver.cuStreamSynchronize(None)
