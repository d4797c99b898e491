"""Builds the last commit in each way that the manual gives, and runs what that installs."""

import os
import shutil
import sys
import tarfile
from pathlib import Path

from harness import ROOT, case, find_snippet, hide_modules, main, run
from installation import record_demo, show_demo

PAGE = "docs/installing.md"

# The cases get a cache folder of their own, but may share the user's compiled objects.
os.environ.setdefault("CCACHE_DIR", os.path.expanduser("~/.cache/ccache"))
os.environ["CCACHE_NOHASHDIR"] = "1"


def clone(to: str) -> None:
    run("git", "clone", "--quiet", ROOT, to)


def install_from(source: Path, env: dict[str, Path] = {}) -> Path:
    """Returns the folder of programs. The source and its build are gone by then."""
    prefix = Path("prefix").absolute()
    commands = find_snippet(PAGE, "meson install").replace("sudo ", "")
    # As in `./run test`, so that ccache has the objects already.
    commands = commands.replace("/usr/local", f"{prefix} -Dwerror=true")
    run("sh", "-ec", f"cd {source}\n{commands}", env=env)
    shutil.rmtree(source)
    return prefix / "bin"


@case
def from_an_archive(folder: Path) -> None:
    clone("clone")
    run("meson", "setup", "clone/build", "clone", "-Dauto_features=disabled")
    run("meson", "dist", "-C", "clone/build", "--no-tests")
    with tarfile.open(next(folder.glob("clone/build/meson-dist/*.tar.xz"))) as archive:
        archive.extractall()
    shutil.rmtree("clone")
    (source,) = folder.glob("zoetrope-*")
    show_demo(install_from(source))


@case
def from_a_clone(folder: Path) -> None:
    clone("clone")
    show_demo(install_from(folder / "clone"))


@case
def without_gtk(folder: Path) -> None:
    clone("clone")
    programs = install_from(folder / "clone", hide_modules("gtk|adwaita"))
    assert not (programs / "zoetrope").exists()
    record_demo(programs)


@case
def debian_packages(folder: Path) -> None:
    clone("clone")
    command = find_snippet(PAGE, "dpkg-buildpackage").splitlines()[-1]
    run("sh", "-ec", f"cd clone\n{command}", env={"DEB_BUILD_OPTIONS": "noopt noautodbgsym"})
    shutil.rmtree("clone")
    for package in folder.glob("*.deb"):
        run("dpkg", "--extract", package, "root")

    usr = folder / "root/usr"
    (library,) = usr.glob("lib/*/libzoetrope.so.0")
    env = {"LD_LIBRARY_PATH": str(library.parent), "XDG_DATA_DIRS": f"{usr}/share:/usr/share"}
    run("glib-compile-schemas", usr / "share/glib-2.0/schemas")
    show_demo(usr / "bin", env)
    run(sys.executable, "-c", "import zoetrope", env=env | {"PYTHONPATH": f"{usr}/lib/python3/dist-packages"})


main()
