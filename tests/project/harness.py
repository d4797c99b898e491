"""What the project's tests in Python share. Each case gets an empty folder, and is reported in TAP."""

import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["G_TEST_BUILDDIR"]).parent
CLI = BUILD / "src/cli/zoetrope-cli"
DEMO = BUILD / "src/demo/zoetrope-demo"

Case = Callable[[Path], None]
cases: dict[str, Case] = {}


class Skip(Exception):
    """The case cannot run on this machine."""


def case(function: Case) -> Case:
    cases[function.__name__.replace("_", "-")] = function
    return function


def extend(env: Mapping[str, str | Path]) -> dict[str, str]:
    return os.environ | {name: str(value) for name, value in env.items()}


def run(*argv: str | Path, env: Mapping[str, str | Path] = {}) -> str:
    """Returns its output. It must succeed."""
    child = subprocess.run(argv, env=extend(env), stdin=subprocess.DEVNULL, capture_output=True, text=True)
    said = child.stdout[-3000:] + child.stderr[-3000:]
    assert child.returncode == 0, f"{argv[0]} returned {child.returncode}:\n{said}"
    return child.stdout


def assert_equal(actual: object, expected: object) -> None:
    assert actual == expected, f"{actual!r} is not {expected!r}"


def hide_modules(pattern: str) -> dict[str, Path]:
    """The environment for a build whose pkg-config lacks the modules that match."""
    wrapper = Path("pkg-config").absolute()
    wrapper.write_text(f'#!/bin/sh\necho "$*" | grep -qE "{pattern}" || exec pkg-config "$@"\nexit 1\n')
    wrapper.chmod(0o700)
    return {"PKG_CONFIG": wrapper}


def list_snippets(page: Path) -> list[tuple[str, str]]:
    """The language and the text of each block of code."""
    found = re.findall(r"^ *```(\S*)\n(.*?)^ *```", page.read_text(), re.M | re.S)
    return [(language, textwrap.dedent(text)) for language, text in found]


def find_snippet(page: str, part: str) -> str:
    (text,) = [text for _, text in list_snippets(ROOT / page) if part in text]
    return text


def record(*argv: str | Path, env: Mapping[str, str | Path] = {}) -> dict[str, int]:
    """Runs a program that is marked with zones, and returns the calls of each name."""
    run(*argv, env={"ZOETROPE_OUTPUT": "recorded.zoe", **env})
    assert json.loads(run(CLI, "info", "--json", "recorded.zoe"))["complete"]
    rows = json.loads(run(CLI, "stats", "--json", "recorded.zoe"))["zones"]
    os.remove("recorded.zoe")
    return {row["name"]: row["calls"] for row in rows}


@contextmanager
def running(*argv: str | Path, env: Mapping[str, str | Path] = {}) -> Iterator[Popen[str]]:
    """Its output and its errors come through one pipe. It is ended afterwards."""
    child = Popen(argv, env=extend(env), stdin=PIPE, stdout=PIPE, stderr=STDOUT, text=True)
    with child:
        try:
            yield child
        finally:
            child.terminate()


def read_line(child: Popen[str]) -> str:
    assert child.stdout is not None
    return child.stdout.readline().strip()


def main() -> None:
    """Runs the cases whose names have any of the arguments, or else all."""
    chosen = [name for name in cases if any(part in name for part in sys.argv[1:] or [""])]
    status = 0
    print(f"1..{len(chosen)}", flush=True)
    with tempfile.TemporaryDirectory(prefix="zoetrope-") as top:
        tempfile.tempdir = top
        for variable in "XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR":
            os.environ[variable] = tempfile.mkdtemp(dir=top)
        for number, name in enumerate(chosen, 1):
            os.chdir(tempfile.mkdtemp(dir=top))
            try:
                cases[name](Path.cwd())
                print(f"ok {number} {name}", flush=True)
            except Skip as reason:
                print(f"ok {number} {name} # SKIP {reason}", flush=True)
            except Exception:
                print(f"{name}: {traceback.format_exc()}", file=sys.stderr)
                print(f"not ok {number} {name}", flush=True)
                status = 1
    sys.exit(status)
