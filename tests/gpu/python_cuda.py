"""What zoetrope.cuda does when things go wrong. It records what an example does, for the same test."""

import contextlib
import ctypes
import unittest

import zoetrope
import zoetrope.cuda

check = unittest.TestCase()

with check.assertRaisesRegex(RuntimeError, "not loaded"):
    zoetrope.cuda.Stream(0)

driver = ctypes.CDLL("libcuda.so.1")
context, stream = ctypes.c_void_p(), ctypes.c_void_p()
driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
driver.cuCtxSetCurrent(context)
driver.cuStreamCreate(ctypes.byref(stream), 0)

with check.assertRaises(TypeError):
    zoetrope.cuda.Stream(stream)
gpu = zoetrope.cuda.Stream(stream.value, "GPU")


@gpu.zone("Work")
def fail():
    raise KeyError


zoetrope.frame()
for frame in range(100):
    gpu.set_frame(frame)
    with check.assertRaises(TypeError), gpu.zone(None):
        pass
    with contextlib.suppress(KeyError):
        fail()
    gpu.collect()
    zoetrope.frame()
driver.cuStreamSynchronize(stream)

gpu.close()
with gpu.zone("After closing"):
    gpu.collect()
