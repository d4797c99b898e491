"""Mark the zones and frames of a Python program for the Zoetrope profiler.

    @zoetrope.zone
    def update():
        with zoetrope.zone("Physics"):
            step_bodies()

Run with ZOETROPE_LISTEN=7420 or ZOETROPE_OUTPUT=run.zoe. To give every call a zone, use start_tracing(), or
`python -m zoetrope SCRIPT`.
"""

import atexit

from ._native import (
    Zone,
    arguments,
    async_begin,
    async_end,
    counter_add,
    counter_set,
    counter_set_unit,
    flush,
    frame,
    get_category_enabled,
    is_recording,
    is_tracing,
    listen,
    marker,
    message,
    now,
    output,
    set_category_enabled,
    set_info,
    set_thread_name,
    start_tracing,
    stop_tracing,
    zone,
)

__all__ = [
    "Zone",
    "arguments",
    "async_begin",
    "async_end",
    "counter_add",
    "counter_set",
    "counter_set_unit",
    "flush",
    "frame",
    "get_category_enabled",
    "is_recording",
    "is_tracing",
    "listen",
    "marker",
    "message",
    "now",
    "output",
    "set_category_enabled",
    "set_info",
    "set_thread_name",
    "start_tracing",
    "stop_tracing",
    "zone",
]

# After a KeyboardInterrupt, Python ends by a signal, so the collector gets no turn of its own at exit.
atexit.register(flush)
atexit.register(stop_tracing)
