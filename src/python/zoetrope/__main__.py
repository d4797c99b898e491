"""Runs a script as plain Python would, with every call traced.

This imports little, since each module that is loaded here hides one of that name beside the script.
"""

import builtins
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType, TracebackType

from . import _native

USAGE = """\
Usage: python -m zoetrope [-o FILE] [--listen [HOST:]PORT] SCRIPT [ARG...]

Runs a script, with a zone for every Python call on every thread.

  -o, --output FILE      Record to a file, as ZOETROPE_OUTPUT does
  --listen [HOST:]PORT   Accept viewers, as ZOETROPE_LISTEN does"""

SINKS: dict[str, Callable[[str], object]] = {
    "-o": _native.output,
    "--output": _native.output,
    "--listen": _native.listen,
}


class UsageError(Exception):
    pass


def split_options(arguments: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Return our options with their values, and the script's own command line."""
    options = []
    rest = list(arguments)
    while rest and rest[0].startswith("-"):
        option, has_value, value = rest.pop(0).partition("=")
        if option == "--":
            break
        if option in ("-h", "--help"):
            print(USAGE)
            sys.exit(0)
        if option not in SINKS:
            raise UsageError(f"unknown option {option}")
        if not has_value and not rest:
            raise UsageError(f"{option} needs a value")
        options.append((option, value if has_value else rest.pop(0)))
    if not rest:
        raise UsageError("no script was given")
    return options, rest


def find_application(path: str) -> ModuleSpec | None:
    """Find __main__ in a folder or a zip archive. Return None for a plain file."""
    for make_finder in sys.path_hooks:
        try:
            spec = make_finder(path).find_spec("__main__")
        except ImportError:
            continue
        if spec is None:
            raise FileNotFoundError(f"can't find '__main__' module in {path!r}")
        return spec
    return None


def load(script: str) -> tuple[CodeType, ModuleType]:
    """Compile the script, and set up sys.path and a __main__ for it."""
    path = os.path.join(os.getcwd(), script)
    module = ModuleType("__main__")
    names = vars(module)
    names.update(__builtins__=builtins, __cached__=None)
    if sys.version_info < (3, 14):
        names["__annotations__"] = {}
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder, which -m added

    if spec := find_application(path):
        sys.path.insert(0, path)
        names.update(__file__=spec.origin, __cached__=spec.cached, __loader__=spec.loader)
        names.update(__package__=spec.parent, __spec__=spec)
        return names["__loader__"].get_code("__main__"), module

    if not sys.flags.safe_path:
        sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    loader = SourceFileLoader("__main__", path)
    names.update(__file__=path, __loader__=loader)
    return compile(loader.get_data(path), path, "exec", dont_inherit=True), module


@_native.hide
def trim_next_report(start: TracebackType | None) -> None:
    """Leave our frames out of the report. The interpreter must get the exception, to pick the exit status."""
    script_hook = sys.excepthook

    @_native.hide
    def report(kind: type[BaseException], error: BaseException, whole: TracebackType | None) -> None:
        sys.excepthook = script_hook
        script_hook(kind, error.with_traceback(start), start)

    sys.excepthook = report


def main() -> None:
    try:
        options, sys.argv[:] = split_options(sys.argv[1:])
        code, module = load(sys.argv[0])
        for option, value in options:
            SINKS[option](value)
    except (UsageError, OSError) as error:
        advice = f"\n{USAGE}" if isinstance(error, UsageError) else ""
        print(f"zoetrope: {error}{advice}", file=sys.stderr)
        sys.exit(2)
    except SyntaxError:
        trim_next_report(None)
        raise

    if not _native.is_recording():
        print("zoetrope: not recording; pass -o FILE or --listen PORT", file=sys.stderr)
    sys.modules["__main__"] = module

    # Tracing outlasts the script, for the sake of its other threads and its exit handlers.
    _native.start_tracing()
    try:
        exec(code, vars(module))
    except SystemExit:
        raise
    except BaseException as error:
        trim_next_report(error.__traceback__ and error.__traceback__.tb_next)
        raise


if __name__ == "__main__":
    main()
