"""Times the work of CUDA streams."""

import contextlib
import weakref
from collections.abc import Iterator

from . import _cuda

__all__ = ["Stream"]


class Stream:
    """A GPU track for the stream with this handle, such as PyTorch's `stream.cuda_stream`."""

    def __init__(self, handle: int, name: str = "CUDA") -> None:
        self._track: object = _cuda.new(name, handle)
        # At exit, the last results are taken while the driver is still there.
        weakref.finalize(self, self.__dict__.__setitem__, "_track", None)

    @contextlib.contextmanager
    def zone(self, name: str) -> Iterator[None]:
        """Times what a `with` block, or a decorated function, puts on the stream."""
        _cuda.begin(self._track, name)
        try:
            yield
        finally:
            _cuda.end(self._track)

    def collect(self) -> None:
        """Takes the results that are ready. Call it once a frame."""
        _cuda.collect(self._track)

    def set_frame(self, index: int) -> None:
        """Charges the zones that follow to an earlier frame. -1 is the one under way."""
        _cuda.set_frame(self._track, index)

    def close(self) -> None:
        """Collects once more and ends the track. Synchronize the stream first."""
        self._track = None
