"""Scenarios for test-tracing.c. Each began before tracing did, so it has no zone itself."""

import cProfile
import os
import sys
import threading
import warnings

from common import Callback, Pause, call_in_zone, call_on_new_thread, check, run_out
from zoetrope import is_tracing, start_tracing, stop_tracing, zone


def leaf():
    pass


def branch(*actions):
    for action in actions:
        action()


def fail():
    raise KeyError


class Table:
    def __getitem__(self, key):
        return len(key)


def calls():
    table = Table()
    for _ in range(100):  # until the interpreter has specialised the subscript
        table["warm"]
    leaf()
    start_tracing()
    assert is_tracing()
    branch(leaf, leaf)
    table["key"]
    try:
        branch(fail, leaf)
    except KeyError:
        stop_tracing()
    assert not is_tracing()
    leaf()
    assert not is_hooked()


def is_hooked():
    if sys.version_info >= (3, 12):
        return sys.monitoring.get_events(3) != 0

    # A hook makes a frame object for every call, even one that nothing else looks at.
    def nest(depth):
        return nest(depth - 1) if depth else sys.getallocatedblocks()

    return nest(200) - nest(0) > 100


def switching():
    branch(leaf, start_tracing, start_tracing, leaf)
    branch(leaf, stop_tracing, stop_tracing, branch, leaf)
    leaf()
    assert not is_hooked()
    start_tracing()
    branch(stop_tracing, lambda: branch(start_tracing, leaf), leaf, stop_tracing)


def count():
    with zone("Held"):
        yield
    try:
        yield leaf()
    finally:
        leaf()


async def wait():
    await Pause()
    leaf()


def suspensions():
    steps = count()
    start_tracing()
    next(steps)
    next(steps)
    steps.close()
    run_out(wait())
    stop_tracing()


@zone
def marked():
    with zone("Block"):
        leaf()


@zone("Named")
def named():
    yield


def with_marks():
    start_tracing()
    marked()
    list(named())
    stop_tracing()


def through_c():
    call_in_zone(Callback(leaf))
    call_in_zone(Callback(stop_tracing))
    leaf()


def with_c_zones():
    start_tracing()
    through_c()


def running_thread():
    ready, go = threading.Event(), threading.Lock()
    go.acquire()
    worker = threading.Thread(target=work_when_told, args=(ready, go), name="Early")
    worker.start()
    ready.wait()
    start_tracing()
    go.release()
    worker.join()


def work_when_told(ready, go):
    ready.set()
    go.acquire()
    branch(leaf)
    stop_tracing()


def later_threads():
    start_tracing()
    worker = threading.Thread(target=leaf, name="Late")
    worker.start()
    worker.join()
    assert call_on_new_thread(Callback(leaf)) == 0
    stop_tracing()


def switching_under_load():
    def work():
        for i in range(3000):
            branch(marked, stop_tracing if i % 3 else start_tracing, leaf)

    sys.setswitchinterval(1e-5)
    workers = [threading.Thread(target=work) for _ in range(4)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()


def descend(depth):
    return depth and descend(depth - 1)


def deep_recursion():
    sys.setrecursionlimit(100_010)
    start_tracing()
    descend(99_999)
    stop_tracing()


def freed_code():
    # Some versions of Python keep every identifier for good, so these are made before the count.
    names = [sys.intern(f"made_{i}") for i in range(5000)]
    before = sys.getallocatedblocks()
    start_tracing()
    for i, name in enumerate(names):
        scope = {"zone": zone}
        exec(f"def {name}():\n with zone('Block {i}'): pass", scope)
        scope.pop(name)()
    stop_tracing()
    check.assertLess(sys.getallocatedblocks() - before, 1000)


def other_profiler():
    profiler = cProfile.Profile()
    start_tracing()
    branch(leaf, profiler.enable)
    stop_tracing()
    if sys.version_info < (3, 12):
        check.assertRaisesRegex(RuntimeError, "another profiler", start_tracing)
    leaf()
    profiler.disable()
    start_tracing()
    leaf()
    stop_tracing()
    assert leaf.__code__ in [entry.code for entry in profiler.getstats()]


def fork_and_wait():
    child = os.fork()
    if child == 0:
        marked()
        return sys.exit
    assert os.waitpid(child, 0) == (child, 0)
    print(child)
    return leaf


def forking():
    warnings.simplefilter("ignore", DeprecationWarning)  # the collector's threads count as other threads
    start_tracing()
    fork_and_wait()()
    stop_tracing()
