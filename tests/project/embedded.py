"""The collector inside someone else's build, on a machine where pkg-config knows neither GLib nor GTK."""

import json
import re
import shutil
import sys
import zipfile
from pathlib import Path

import game
from harness import BUILD, ROOT, assert_equal, case, find_snippet, hide_modules, main, record, run

sys.path.append(str(ROOT / "packaging"))
from c_text import rename_private_names  # noqa: E402

PAGE = "docs/installing.md"


def copy_project(to: str) -> Path:
    """As it is now, whether or not that is committed."""
    return Path(shutil.copytree(ROOT, to, ignore=shutil.ignore_patterns(".git", *list_builds())))


def list_builds() -> list[str]:
    return [path.parent.name for path in ROOT.glob("*/build.ninja")]


def without_glib() -> dict[str, Path]:
    return hide_modules("glib|gio|gobject|gtk|adwaita|pango|zstd")


def list_exports(*libraries: Path) -> set[str]:
    return set(re.findall(r"^(\w+) \w ", run("nm", "-D", "--defined-only", "-P", *libraries), re.M))


def list_our_exports() -> set[str]:
    return list_exports(BUILD / "src/core/collector/libzoetrope.so", *BUILD.glob("src/core/gpu/*.so"))


@case
def meson_subproject(folder: Path) -> None:
    copy_project("subprojects/zoetrope")
    game.copy_sources()
    Path("static.c").write_text('#include <zoetrope.h>\nint main (void) { ZOE_ZONE ("Update"); }\n')
    back_ends = "vulkan", "gl", "cuda", "gpu"
    uses = [f"dependency('zoetrope-{name}', fallback: 'zoetrope')" for name in back_ends]
    Path("meson.build").write_text(
        "project('game', 'c', default_options: ['c_std=c11', 'werror=true', 'debug=false'])\n"
        + find_snippet(PAGE, "fallback").replace(uses[0], f"[{', '.join(uses)}]")
        + "executable('tracy', 'tracy.c', dependencies: dependency('zoetrope-tracy'))\n"
        "executable('static', 'static.c', dependencies: dependency('zoetrope', static: true))\n"
    )
    run("meson", "setup", "out", env=without_glib())
    run("ninja", "-C", "out")

    assert_equal(record("out/game"), game.ZONES)
    assert_equal(record("out/tracy"), {"Update": 1})
    assert_equal(record("out/static"), {"Update": 1})


@case
def cmake_fetch_content(folder: Path) -> None:
    origin = copy_project("origin").absolute()
    git = "git", "-C", str(origin), "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    for step in ["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]:
        run(*git, *step, env={"GIT_CONFIG_GLOBAL": "/dev/null"})
    game.build_with_cmake(
        find_snippet(PAGE, "FetchContent_Declare"),
        "",
        f"-DZOETROPE_URL={origin.as_uri()}",
        "-DZOETROPE_COMMIT=main",
        f"-DPKG_CONFIG_EXECUTABLE={without_glib()['PKG_CONFIG']}",
    )
    built = [path for path in Path("out").rglob("libzoetrope*.so") if "malloc" not in path.name]
    assert_equal(list_exports(*built), list_our_exports())


@case
def two_files(folder: Path) -> None:
    run(ROOT / "packaging/amalgamate.py", "vendor")
    game.copy_sources()
    options = "-Wall -Wextra -Wshadow -Werror -Ivendor -DZOE_WITH_GL -DZOE_WITH_VULKAN".split()
    run("cc", *options, "-std=gnu11", "-fPIC", "-c", "vendor/zoetrope.c")
    run("cc", "-shared", "zoetrope.o", "-o", "libone.so", "-lepoxy", "-Wl,--no-undefined")
    run("c++", *options, "-std=c++11", "-x", "c++", "game.c", "-x", "none", "zoetrope.o", "-lepoxy")
    run("cc", *options, "-DZOE_DISABLE", "game.c", "vendor/zoetrope.c", "-o", "disabled")

    assert_equal(record("./a.out"), game.ZONES)
    assert_equal(list_exports(Path("libone.so")), list_our_exports())
    assert "zoe_begin" not in run("nm", "disabled")


@case
def files_that_share_private_names_are_kept_apart(folder: Path) -> None:
    text = """
        typedef enum { IDLE, BUSY = N } State;
        typedef struct { State state; int count; int (*step) (void); } Job;
        typedef int (*Step) (void);
        static const char *const names[] = { "count", "" }, *other;
        static _Thread_local int count __attribute__ ((unused)) = N;
        static struct { int count; } totals;
        static int (*hook) (void);
        __attribute__ ((noinline)) static int step (void) { return count + totals.count; }
        int getN (void) {
          Job job = { .state = BUSY, .count = names[IDLE][0] == 'c' && !other, .step = step };
          Step next = hook = (&job)->step;
          return next () + job.state + job.count;
        }
    """
    joined = "".join(rename_private_names(text.replace("N", n), f"file{n}_") for n in "12")
    Path("joined.c").write_text(joined + "int main (void) { return get1 () != 3 || get2 () != 5; }\n")
    run("cc", "-Wall", "-Werror", "joined.c")
    run("./a.out")


@case
def the_command_line_is_configured_without_gtk(folder: Path) -> None:
    run("meson", "setup", "out", ROOT, "-Dcli=enabled", env=hide_modules("gtk|adwaita"))
    targets = {target["name"] for target in json.loads(run("meson", "introspect", "--targets", "out"))}
    assert "zoetrope-cli" in targets and "ui" not in targets


@case
def wheel(folder: Path) -> None:
    quick = "--config-settings=setup-args=-Doptimization=0"
    pip = sys.executable, "-m", "pip", "--isolated", "wheel", "--no-index", "--no-build-isolation"
    run(*pip, "--no-deps", quick, copy_project("source").absolute(), env=without_glib())
    shutil.rmtree("source")
    zipfile.ZipFile(next(folder.glob("zoetrope-*.whl"))).extractall("site")

    # Native code that is loaded later must record into the same capture.
    Path("native.c").write_text('#include <zoetrope.h>\nvoid work (void) { ZOE_ZONE ("Native"); }\n')
    collector = "src/core/collector"
    run("cc", "-shared", "-fPIC", f"-I{ROOT / collector}", "native.c", f"-L{BUILD / collector}", "-lzoetrope")
    script = "import ctypes, zoetrope.cuda\nwith zoetrope.zone('Python'): ctypes.CDLL('./a.out').work()"
    assert_equal(record(sys.executable, "-c", script, env={"PYTHONPATH": "site"}), {"Python": 1, "Native": 1})


main()
