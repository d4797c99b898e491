"""Scenarios for test-marks.c: @zone on each kind of function."""

import asyncio
import functools
import inspect
import pickle
import types
import weakref

from common import Pause, check, run_out
from zoetrope import zone


@zone
def add(a: int, b: int = 1) -> int:
    """Adds."""
    return a + b


class World:
    @zone
    def step(self, dt):
        return self, dt

    @zone("Class")
    @classmethod
    def make(cls):
        return cls

    @zone("Static")
    @staticmethod
    def double(x):
        return 2 * x

    @property
    @zone("Property")
    def size(self):
        return 7


def functions():
    assert add(1, b=2) == 3
    check.assertRaises(TypeError, add, None)
    assert (add.__name__, add.__doc__) == ("add", "Adds.")
    assert str(inspect.signature(add)) == "(a: int, b: int = 1) -> int"
    assert pickle.loads(pickle.dumps(add)) is add
    assert zone(len)("ab") == 2
    assert zone(functools.partial(max, 1))(2) == 2


def methods():
    world = World()
    assert world.step(dt=2) == (world, 2)
    assert (world.make(), world.double(2), world.size) == (World, 4, 7)


@zone("Step")
def echo():
    try:
        got = yield "first"
        try:
            yield got
        except KeyError:
            yield World()
        return "done"
    finally:
        add(1)


def generators():
    assert inspect.isgeneratorfunction(echo)
    steps = echo()
    assert next(steps) == "first"
    with zone("Between"):
        assert steps.send(5) == 5
    assert weakref.ref(steps.throw(KeyError))() is None
    assert run_out(steps) == "done"

    steps = echo()
    next(steps)
    steps.close()


@zone("Task")
async def task(pause):
    await pause
    return add(1)


def coroutines():
    @zone("Old")
    @types.coroutine
    def old_style():
        yield

    assert inspect.iscoroutinefunction(task)
    first, second = task(Pause()), task(old_style())
    first.send(None)
    second.send(None)
    assert (run_out(first), run_out(second)) == (2, 2)


def cancellation():
    async def cancel():
        waiting = asyncio.create_task(task(asyncio.Future()))
        await asyncio.sleep(0)
        waiting.cancel()
        await waiting

    check.assertRaises(asyncio.CancelledError, asyncio.run, cancel())


def refusals():
    async def stream():
        yield

    with zone("Refused"):
        check.assertRaisesRegex(TypeError, "asynchronous generator", zone, stream)
        check.assertRaisesRegex(TypeError, "class World; decorate its methods", zone("Name"), World)
