"""What the scenarios share."""

import ctypes
import os
import unittest

check = unittest.TestCase()
native = ctypes.CDLL(os.environ["TEST_NATIVE"])
call_in_zone, call_on_new_thread = native.call_in_zone, native.call_on_new_thread
Callback = ctypes.CFUNCTYPE(None)


class Pause:
    """Suspends a coroutine once, with no event loop to add calls of its own."""

    __await__ = staticmethod((None,).__iter__)


def run_out(coroutine):
    """Step a coroutine to its end, and return its result."""
    try:
        while True:
            coroutine.send(None)
    except StopIteration as stop:
        return stop.value
