"""Builds every snippet and runs every command that the README and the manual show, against an installation.

A fragment of PAGE.md follows preludes/PAGE.h or preludes/PAGE.py, which has the names that it uses.
"""

import re
import shutil
import socket
import sys
import tempfile
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from harness import BUILD, ROOT, cases, find_snippet, list_snippets, main, record, run
from installation import display, flags, install

HERE = Path(__file__).parent
SCENE = BUILD / "tests/project/scene"
MOCK_TRACY = BUILD / "tests/tracy/libmock-client.a"
MODULES = [f"zoetrope-{name}" for name in ("core", "gl", "vulkan", "cuda", "gpu", "tracy")] + ["vulkan"]

# Commands get no other programs, so that none reaches another machine or changes this one.
TOOLS = "as bash c++ cat cc cp env grep head ld ls mkdir mv pkg-config rm sed sleep sort tail timeout xdotool"

# Left out: blocks that build the whole project, which test-run.c, embedded.py and release.py stand for, and
# those that measure a GPU's timing, which has no verdict on a busy machine.
NOT_HERE = re.compile(
    r"^\./run|\b(meson|ninja|dpkg-buildpackage|pip|flatpak-builder|gpu-check|check_torch.py) ", re.M
)


def read_prelude(page: Path, suffix: str) -> str:
    path = HERE / "preludes" / (page.stem + suffix)
    return path.read_text() if path.exists() else ""


def build(page: Path, text: str, folder: Path, compiler: str, name: str) -> None:
    install()
    is_program = re.search(r"\bmain \(", text)
    includes = "".join(re.findall(r"^#include.*\n", text, re.M))
    if not is_program and not re.search(r"\)\n\{", text):
        text = f"{includes}void fragment (void);\nvoid fragment (void) {{\n{text.replace(includes, '')}}}\n"
    if not is_program:
        text = f"#include <zoetrope.h>\n{text}int main (void) {{ return 0; }}\n"
    Path(name).write_text(read_prelude(page, ".h") + text)

    run(compiler, "-Wall", "-Werror", "-Wno-unused-variable", name, *flags("--cflags --libs", *MODULES))
    if is_program:
        assert record("./a.out"), "it recorded no zones"


def run_python(page: Path, text: str, folder: Path) -> None:
    install()
    shutil.copy(record_scene(), "run.zoe")
    Path("game.py").write_text(read_prelude(page, ".py") + text)
    run(sys.executable, "game.py", env={"MOCK_CUDA": BUILD / "tests/gpu/libcuda.so.1"})


@cache
def record_scene() -> Path:
    folder = Path(tempfile.mkdtemp())
    run("zoetrope-cli", "record", "-o", folder / "run.zoe", "--", SCENE)
    run("zoetrope-cli", "export", folder / "run.zoe", "-o", folder / "run.json")
    return folder / "run.zoe"


@cache
def gather_tools() -> Path:
    folder = Path(tempfile.mkdtemp())
    for name in [*TOOLS.split(), "zoetrope-demo"]:
        (folder / name).symlink_to(shutil.which(name) or name)
    (folder / "python3").symlink_to(sys.executable)
    for name in "ssh", "with-viewer", "zoetrope", "zoetrope-cli":
        (folder / name).symlink_to(HERE / "stand-in.sh")
    return folder


def lay_out(page: Path, commands: str) -> None:
    """The files that the manual's commands take for granted."""
    for name in "game", "tool", "base/game", "head/game":
        Path(name).parent.mkdir(exist_ok=True)
        shutil.copy(SCENE, name)
    for name in set(re.findall(r"(?<![\w/$.-])\w[\w.-]*\.(?:zoe|json\.gz|json)\b", commands)):
        shutil.copy(record_scene().with_suffix(".zoe" if name.endswith(".zoe") else ".json"), name)

    programs = [text for language, text in list_snippets(page) if language == "c" and "main (" in text]
    Path("example.c").write_text("".join(programs[:1]))
    Path("game.c").write_text(find_snippet("README.md", "int main").replace("1000000", "1000"))
    Path("game.py").write_text(find_snippet("docs/python.md", "@zoetrope.zone").replace("10_000", "10"))
    Path("budgets.ini").write_text(find_snippet("docs/ci.md", "[frame]"))
    shutil.copy(HERE / "game/tracy.c", "game.cpp")
    Path("libTracyClient.a").write_text(f'INPUT("{MOCK_TRACY}" -lglib-2.0)')
    Path("zoetrope").symlink_to(ROOT)


def run_commands(page: Path, text: str, folder: Path) -> None:
    folders = install()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    # The usual port may be someone else's.
    places = {"7420": port, "/usr/local/lib": folders["libdir"], "/opt/tracy/include/tracy": "$MOCK_TRACY"}
    for place, here in places.items():
        text = text.replace(place, str(here))
    lay_out(page, text)
    # A program that waits for its viewer needs one.
    text = re.sub(r"^(.*ZOETROPE_WAIT=.*?)( +#.*)?$", r"with-viewer env \1", text, flags=re.M)

    with ExitStack() as stack:
        env = stack.enter_context(display()) if re.search("^zoetrope( |$)", text, re.M) else {}
        env |= {
            "PATH": str(gather_tools()),
            "INSTALLED": str(folders["bindir"]),
            "SCENE": str(SCENE),
            "PORT": port,
            "LIBRARY_PATH": str(folder),
            "MOCK_TRACY": str(ROOT / "tests/tracy/mock"),
        }
        run("timeout", "300", "bash", "-euxo", "pipefail", "-c", text, env=env)


def add_cases(page: Path) -> None:
    for number, (language, text) in enumerate(list_snippets(page), 1):
        name = f"{page.stem}-{number}-{language}"
        if language == "console":
            language, text = "sh", "".join(re.findall(r"^\$ (.*\n)", text, re.M))

        if language == "c":
            cases[name] = partial(build, page, text, compiler="cc", name="snippet.c")
        elif language in ("cpp", "c++"):
            cases[name] = partial(build, page, text, compiler="c++", name="snippet.cpp")
        elif language == "python":
            cases[name] = partial(run_python, page, text)
        elif language in ("sh", "bash") and not NOT_HERE.search(text):
            cases[name] = partial(run_commands, page, text)


for path in ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")):
    add_cases(path)
assert len(cases) > 40, "the snippets were not found"
main()
