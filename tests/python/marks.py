"""Scenarios for test-marks.c: zones that the program marks itself, and the other events."""

import contextlib
import logging
import os
import pathlib
import sys
import threading
import time

import zoetrope
from common import Callback, Pause, call_in_zone, call_on_new_thread, check, run_out
from zoetrope import zone


def nesting():
    with zone("Outer"):
        for name in ("A", "B", "A"):
            with zone(name):
                pass
        with check.assertRaises(KeyError), zone("Raises"):
            raise KeyError


def shared_zone():
    shared = zone("Shared")
    with shared, contextlib.ExitStack() as stack:
        stack.enter_context(shared)
        worker = threading.Thread(target=shared(os.getpid), name="Worker")
        worker.start()
        worker.join()


def with_c_zones():
    with zone("Python"):
        call_in_zone(Callback(zone("Back")(lambda: None)))


def interleaved_tasks():
    async def task(name):
        with zone(name):
            await Pause()

    first, second = task("First"), task("Second")
    first.send(None)
    second.send(None)
    run_out(first)
    with zone("Between"):
        run_out(second)


def odd_names():
    for name in ("größe", "bad\udc80", "cut\0here"):
        with zone(name):
            pass


@zone
def decorated():
    pass


def locations():
    with zone("Block"):
        decorated()
    print(locations.__code__.co_firstlineno + 1, decorated.__wrapped__.__code__.co_firstlineno, sep="\n")


def events():
    before = time.monotonic_ns()
    assert before <= zoetrope.now() <= time.monotonic_ns()
    for _ in range(4):
        zoetrope.frame()
    zoetrope.marker("Loaded")
    zoetrope.counter_set("Bodies", 3)
    zoetrope.counter_add("Bodies", -0.5)


@zone("Mix", category="Audio")
def mix():
    zoetrope.arguments(voices=8)


def details():
    zoetrope.set_info("scene", "Cave")
    zoetrope.counter_set_unit("Heap", "bytes")
    zoetrope.async_begin("Load", -1)
    with zone("Kinds"):
        zoetrope.arguments(b=True, i=-2, u=2**63, huge=2**64, d=0.5, t="é", other=[1])
        zoetrope.set_category_enabled("Audio", False)
        assert not zoetrope.get_category_enabled("Audio")
        mix()
    for category in "Audio", "Logic", None:
        with zone("Step", category=category):
            pass
    zoetrope.set_category_enabled("*", True)
    zoetrope.start_tracing()
    mix()
    zoetrope.stop_tracing()
    zoetrope.message("Plain")
    zoetrope.message("Low", level=logging.WARNING)
    zoetrope.async_end("Load", -1)


def thread_names():
    def renamed():
        zoetrope.set_thread_name("Chosen")
        decorated()

    for worker in threading.Thread(target=decorated, name="Loader"), threading.Thread(target=renamed):
        worker.start()
        worker.join()

    def foreign():
        threading.current_thread()
        decorated()

    assert call_on_new_thread(Callback(foreign)) == 0


def bad_arguments():
    for function, *arguments in (
        (zone, 5),
        (zone, b"Bytes"),
        (zone("Name"), "not a function"),
        (zoetrope.Zone,),
        (zoetrope.Zone.__enter__,),
        (zoetrope.Zone.__exit__, "not a zone"),
        (zoetrope.marker, None),
        (zoetrope.counter_set, "Bodies", "many"),
        (zoetrope.counter_add, 1, 1),
        (zone,),
        (zoetrope.arguments, 1),
        (zoetrope.message, "Text", "loud"),
        (zoetrope.async_begin, "Load", 1.5),
        (zoetrope.set_info, "key", 1),
        (zoetrope.set_thread_name, 1),
        (zoetrope.listen, 1.5),
        (zoetrope.output, None),
    ):
        check.assertRaises(TypeError, function, *arguments)
    check.assertRaises(TypeError, zone, "Name", category=1)
    check.assertRaises(TypeError, zone, "Name", kind="Audio")
    with zone("Open"):
        zone("Never entered").__exit__(None, None, None)
        decorated()


def late_output():
    folder = pathlib.Path(input())
    check.assertRaises(OSError, zoetrope.output, folder / "missing" / "late.zoe")
    assert not zoetrope.is_recording()
    with zone("Before"):
        zoetrope.output(folder / "late.zoe")
        decorated()
    assert zoetrope.is_recording()
    zoetrope.flush()
    os._exit(0)


def listening():
    check.assertRaises(OSError, zoetrope.listen, "127.0.0.1:no-port")
    print(zoetrope.listen(0, token="fixed-token"), flush=True)
    sys.stdin.read()


def many_names():
    before = sys.getallocatedblocks()
    for i in range(20000):
        with zone(f"Item {i}"):
            pass
    check.assertLess(sys.getallocatedblocks() - before, 1000)
