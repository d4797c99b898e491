"""The build folder, installed under a temporary root."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from harness import BUILD, assert_equal, read_line, run, running


@cache
def install() -> dict[str, Path]:
    """Returns its folders, by meson's names for them. From then on, children find what is there first."""
    root = tempfile.mkdtemp()
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", root)
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    named = {option["name"]: option["value"] for option in options if option["section"] == "directory"}
    folders = {name: Path(root + os.path.join(named["prefix"], value)) for name, value in named.items()}
    libraries = folders["libdir"]

    # They name the real prefix. A sysroot would move the system's own modules as well.
    for module in libraries.glob("pkgconfig/*.pc"):
        module.write_text(re.sub("^prefix=", "prefix=" + root, module.read_text()))
    # Under a DESTDIR, that is left to whoever unpacks it.
    run("glib-compile-schemas", "--strict", folders["datadir"] / "glib-2.0/schemas")

    os.environ |= {
        "PATH": f"{folders['bindir']}:{os.environ['PATH']}",
        "LD_LIBRARY_PATH": str(libraries),
        "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
        "GI_TYPELIB_PATH": str(libraries / "girepository-1.0"),
        "PYTHONPATH": ":".join(str(path.parents[1]) for path in Path(root).rglob("zoetrope/py.typed")),
        "XDG_DATA_DIRS": f"{folders['datadir']}:/usr/share",
    }
    return folders


def flags(what: str, *modules: str) -> list[str]:
    return run("pkg-config", *what.split(), *modules).split()


@contextmanager
def display() -> Iterator[dict[str, str]]:
    """The environment for an app that is to show its window on a new X server."""
    with running("sh", "-c", "exec Xvfb -displayfd 1 -nolisten tcp -noreset 2>/dev/null") as server:
        yield {
            "DISPLAY": ":" + read_line(server),
            "GDK_BACKEND": "x11",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }


def record_demo(programs: Path, env: dict[str, str] = {}) -> None:
    cli, demo = programs / "zoetrope-cli", programs / "zoetrope-demo"
    run(cli, "record", "-o", "flock.zoe", "--allocations", "--", demo, "--frames=3", env=env)
    assert_equal(json.loads(run(cli, "info", "--json", "flock.zoe", env=env))["frames"], 3)


def show_demo(programs: Path, env: dict[str, str] = {}) -> None:
    """Records it, and waits for the app to show a window that is named after the capture."""
    record_demo(programs, env)
    with display() as screen, running(programs / "zoetrope", "flock.zoe", env=env | screen) as app:
        run("timeout", "120", "xdotool", "search", "--sync", "--onlyvisible", "--name", "flock", env=screen)
        assert_equal(app.poll(), None)
