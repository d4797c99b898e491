"""What `meson install` installs, used as a user would."""

import re
import subprocess
from pathlib import Path

import game
from harness import ROOT, assert_equal, case, find_snippet, main, record, run
from installation import flags, install, show_demo

PROGRAMS = "zoetrope", "zoetrope-cli", "zoetrope-demo"
BACK_ENDS = [f"zoetrope-{name}" for name in ("gl", "vulkan", "cuda", "gpu")]


def list_headers() -> list[Path]:
    return sorted(path for path in install()["includedir"].rglob("*.h*") if path.is_file())


@case
def the_app_opens_a_capture_of_the_demo(folder: Path) -> None:
    show_demo(install()["bindir"])


@case
def the_command_line_needs_no_gtk(folder: Path) -> None:
    assert not re.search("libgtk|libadwaita", run("ldd", install()["bindir"] / "zoetrope-cli"))


@case
def each_header_compiles_alone(folder: Path) -> None:
    headers = list_headers()
    assert len(headers) > 50
    options = flags("--cflags", "zoetrope-core", "zoetrope-tracy") + ["-Wall", "-Werror", "-fsyntax-only"]
    # Those that feed Tracy's client need its own header, and not ours of the same name.
    options = ["-DTRACY_ENABLE", f"-I{ROOT}/tests/tracy/mock", *options]
    for language, chosen in ("c", "*.h"), ("c++", "*.hpp"), ("c++", "zoetrope*.h"):
        sources = []
        for header in (header for header in headers if header.match(chosen)):
            sources.append(Path(f"{header.parent.name}-{header.name}.{language}"))
            sources[-1].write_text(f'#include "{header}"\n')
        run("cc", "-x", language, *options, *sources)


@case
def pkg_config(folder: Path) -> None:
    install()
    game.copy_sources()
    run("cc", "game.c", "-o", "game", *flags("--cflags --libs", *BACK_ENDS))
    run("cc", "tracy.c", "-o", "tracy", *flags("--cflags --libs", "zoetrope-tracy"))

    assert_equal(record("./game"), game.ZONES)
    assert_equal(record("./tracy"), {"Update": 1})
    assert Path(*flags("--variable=malloc_preload", "zoetrope")).is_file()


@case
def cmake_package(folder: Path) -> None:
    prefix = f"-DCMAKE_PREFIX_PATH={install()['prefix']}"
    Path("static.c").write_text(find_snippet("README.md", "int main").replace("600", "2"))
    Path("core.c").write_text("#include <io/session.h>\nint main (void) { return !zoe_session_new (); }\n")
    more = "".join(
        f"add_executable({name} {name}.c)\ntarget_link_libraries({name} zoetrope::{name})\n"
        for name in ("static", "core")
    )
    more += "".join(
        f'find_package(zoetrope {wanted} QUIET)\nif(zoetrope_FOUND)\nmessage(FATAL_ERROR found)\nendif()\n'
        for wanted in ("COMPONENTS metal", "99")
    )
    game.build_with_cmake(find_snippet("docs/installing.md", "find_package"), more, prefix)

    run("out/core")
    assert_equal(record("out/static"), {"Update": 2})
    assert "libzoetrope" not in run("ldd", "out/static")


@case
def python_module(folder: Path) -> None:
    (package,) = install()["prefix"].rglob("zoetrope/py.typed")
    assert {"__main__.py", "_native.pyi", "cuda.py"} <= {path.name for path in package.parent.iterdir()}


@case
def the_manuals_links_lead_to_files(folder: Path) -> None:
    pages = (install()["datadir"] / "doc/zoetrope/docs").glob("*.md")
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())]
    assert len(links) > 50
    assert_equal([f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()], [])


def list_options(*command: str) -> set[str]:
    return set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", run(*command, "--help"), re.M))


def complete(shell: str, line: str) -> set[str]:
    """What the shell offers when Tab is pressed at the end of the line."""
    data, words = install()["datadir"], line.split(" ")
    if shell == "fish":
        script = f'source {data}/fish/vendor_completions.d/{words[0]}.fish; complete -C "{line}"'
        return {offer.split("\t")[0] for offer in run("fish", "--no-config", "-c", script).splitlines()}
    script = (
        f". {data}/bash-completion/completions/{words[0]}; COMP_WORDS=(\"$@\") COMP_CWORD={len(words) - 1};"
        '$(complete -p "$1" | sed "s/.*-F //; s/ .*//") "$1" "${@: -1}"; echo "${COMPREPLY[@]}"'
    )
    return set(run("bash", "-c", script, "bash", *words).split())


@case
def man_pages_and_completions_have_every_option(folder: Path) -> None:
    folders = install()
    commands = set(re.findall(r"^  ([a-z]+) ", run("zoetrope-cli", "--help"), re.M))
    shells = "bash", "fish"
    assert {"record", "export", "tree"} <= commands
    for shell in shells:
        assert_equal(complete(shell, "zoetrope-cli "), commands)
        assert_equal(complete(shell, "zoetrope-cli record -- ./game --"), set())

    for program in PROGRAMS:
        page = folders["mandir"] / f"man1/{program}.1"
        shown = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou", page], capture_output=True)
        assert_equal((shown.returncode, shown.stderr), (0, b""))
        zsh = (folders["datadir"] / f"zsh/site-functions/_{program}").read_text()

        for command in [f"{program} {name}" for name in commands] if "cli" in program else [program]:
            options = list_options(*command.split())
            assert "--help" in options
            assert options <= set(re.findall(r"--[\w-]+", shown.stdout.decode())), command
            assert options <= set(re.findall(r"'\*(--[\w-]+)", zsh)), command
            for shell in shells:
                assert_equal(complete(shell, f"{command} --"), options)


@case
def the_api_reference_has_every_public_name(folder: Path) -> None:
    """The compiler lists the names, since the reference's own reader cannot vouch for itself."""
    headers = [path for path in list_headers() if "tracy" not in str(path.relative_to(install()["prefix"]))]
    Path("all.c").write_text("".join(f'#include "{header}"\n' for header in headers))
    text = run("cc", "-E", "-P", "-dD", "all.c", *flags("--cflags", "zoetrope", "zoetrope-core"))
    # Left out: what ends in an underscore, what is inside a macro or a function, and what GObject declares.
    text = re.sub(r"^(#define \w+).*|^\{$(?s:.*?)^\}$|^.*\b\w+_get_type \(void\);.+", r"\1", text, flags=re.M)
    names = set(re.findall(r"\b(?:zoe_|ZOE_|Zoe)\w*[a-zA-Z0-9]\b", text))
    names = {name for name in names if not re.search(r"autoptr$|Class$", name)}
    names -= set(re.findall(r"inline \w+ \*? ?(ZOE_\w+) \(gpointer", text))
    reference = (install()["datadir"] / "doc/zoetrope/docs/api.md").read_text()
    code = "".join(re.findall(r"^```c\n(.*?)^```", reference, re.M | re.S))

    assert {"zoe_begin", "ZOE_ZONE", "zoe_vulkan_new", "ZoeTreeNode", "zoe_session_load"} <= names
    assert_equal(sorted(names - set(re.findall(r"\w+", code))), [])
    assert "Times the rest of the scope." in reference


main()
