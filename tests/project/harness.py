"""What the project's tests in Python share. Each case gets an empty folder, and is reported in TAP."""

import os
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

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


def run(*argv: str | Path, env: Mapping[str, str | Path] = {}, cwd: Path | None = None) -> str:
    """Returns its output. It must succeed."""
    added = {name: str(value) for name, value in env.items()}
    child = subprocess.run(
        argv, env=os.environ | added, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert child.returncode == 0, f"{argv} returned {child.returncode}:\n{child.stdout}{child.stderr}"
    return child.stdout


def assert_equal(actual: object, expected: object) -> None:
    assert actual == expected, f"{actual!r} is not {expected!r}"


def main() -> None:
    """Runs the cases whose names have any of the arguments, or else all."""
    chosen = [name for name in cases if any(part in name for part in sys.argv[1:] or [""])]
    print(f"1..{len(chosen)}", flush=True)
    with tempfile.TemporaryDirectory(prefix="zoetrope-") as top:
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
