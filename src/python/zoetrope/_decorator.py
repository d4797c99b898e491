"""What `@zone` makes of a function. The extension imports this on first use."""

import functools
import inspect
import types
from collections.abc import Callable, Coroutine, Generator
from typing import Any

from ._native import Zone, function_zone, hide

Function = Callable[..., Any]
Steps = Generator[Any, Any, Any]


@hide
@types.coroutine
def time_steps(zone: Zone, steps: Steps | Coroutine[Any, Any, Any]) -> Steps:
    """Like `yield from steps`, with the zone open only while they run, so that other work is not in it."""
    resume: Function = steps.send
    passed: list[Any] = [None]  # popped as it is handed on, so that this frame keeps no value alive
    while True:
        try:
            with zone:
                passed.append(resume(passed.pop()))
        except StopIteration as stop:
            return stop.value
        try:
            passed.append((yield passed.pop()))
            resume = steps.send
        except BaseException as error:
            passed.append(error)
            resume = steps.throw


def wrap(function: Function, zone: Zone) -> Function:
    """Return a function of the same kind, since callers choose how to run one by its kind."""

    def call(*args: Any, **kwargs: Any) -> Any:
        with zone:
            return function(*args, **kwargs)

    def generator(*args: Any, **kwargs: Any) -> Steps:
        return (yield from time_steps(zone, function(*args, **kwargs)))

    async def coroutine(*args: Any, **kwargs: Any) -> Any:
        return await time_steps(zone, function(*args, **kwargs))

    if inspect.iscoroutinefunction(function):
        return coroutine
    if not inspect.isgeneratorfunction(function):
        return call
    is_awaitable = inspect.isfunction(function) and function.__code__.co_flags & inspect.CO_ITERABLE_COROUTINE
    return types.coroutine(generator) if is_awaitable else generator


def decorate(function: object, name: str | None, category: bytes | None) -> Any:
    if isinstance(function, (staticmethod, classmethod)):
        return type(function)(decorate(function.__func__, name, category))
    if isinstance(function, type):
        raise TypeError(f"zone() cannot time the class {function.__qualname__}; decorate its methods")
    if not callable(function):
        raise TypeError(f"zone() takes a name or a function, not {type(function).__name__}")
    if inspect.isasyncgenfunction(function):
        # An event loop closes every asynchronous generator that it has seen, and would race a wrapper to it.
        raise TypeError("zone() cannot time an asynchronous generator; use `with zone(name)` inside it")

    if name is None:
        name = str(getattr(function, "__qualname__", type(function).__qualname__))
    zone = function_zone(name, getattr(inspect.unwrap(function), "__code__", None), category)
    return functools.update_wrapper(hide(wrap(function, zone)), function)
