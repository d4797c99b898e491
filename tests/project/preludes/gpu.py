import ctypes
import os
import sys
from types import SimpleNamespace

driver = ctypes.CDLL(os.environ["MOCK_CUDA"])
context, stream = ctypes.c_void_p(), ctypes.c_void_p()
driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
driver.cuCtxSetCurrent(context)
driver.cuStreamCreate(ctypes.byref(stream), 0)

# As much of PyTorch as the example uses.
cuda = SimpleNamespace(
    current_stream=lambda: SimpleNamespace(cuda_stream=stream.value),
    synchronize=lambda: driver.cuStreamSynchronize(stream),
)
sys.modules["torch"] = SimpleNamespace(cuda=cuda)  # type: ignore[assignment]
batches = range(3)
model = abs
