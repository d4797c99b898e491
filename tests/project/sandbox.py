"""The Flatpak manifest, and finding programs across the namespaces that a sandbox makes."""

import configparser
import json
import os
import re
import subprocess
from pathlib import Path

from harness import CLI, DEMO, ROOT, Skip, assert_equal, case, main, read_line, run, running

(MANIFEST,) = ROOT.glob("flatpak/*.json")
UNSHARE = "unshare --user --map-root-user --pid --mount --kill-child".split()

# As Flatpak does: a runtime folder of its own, in which only ours is shared.
ENTER = """
    mkdir -p "$XDG_RUNTIME_DIR/zoetrope" -m 700 && inside=$(mktemp -d) &&
    mount -t tmpfs -o mode=700 none "$inside" &&
    mkdir "$inside/zoetrope" && mount --bind "$XDG_RUNTIME_DIR/zoetrope" "$inside/zoetrope" &&
    XDG_RUNTIME_DIR=$inside exec "$@"
"""
SANDBOX = [*UNSHARE, "sh", "-c", ENTER, "sh"]


def need_namespaces() -> None:
    probe = subprocess.run([*SANDBOX, "true"], capture_output=True, text=True)
    if probe.returncode != 0:
        raise Skip(f"this system makes no such namespaces: {' '.join(probe.stderr.split())}")


def read_port(demo: subprocess.Popen[str]) -> str:
    line = read_line(demo)
    assert "listening on" in line, line
    return line.rpartition(":")[2]


def assert_found(port: str, viewer: list[str]) -> None:
    """With only a port, the token has to come from the program's file."""
    run(*viewer, CLI, "record", "--connect", port, "--frames", "2", "-o", "run.zoe")
    assert json.loads(run(CLI, "info", "--json", "run.zoe"))["frames"] >= 2


@case
def a_sandboxed_viewer_finds_a_program_outside(folder: Path) -> None:
    need_namespaces()
    with running(DEMO, "--cpu-only", env={"ZOETROPE_LISTEN": "0"}) as demo:
        assert_found(read_port(demo), SANDBOX)


@case
def sandboxed_programs_of_one_pid_are_told_apart(folder: Path) -> None:
    need_namespaces()
    files = Path(os.environ["XDG_RUNTIME_DIR"], "zoetrope")
    with running(*SANDBOX, DEMO, "--cpu-only", env={"ZOETROPE_LISTEN": "0"}) as first:
        with running(*SANDBOX, DEMO, "--cpu-only", env={"ZOETROPE_LISTEN": "0"}) as second:
            try:
                ports = read_port(first), read_port(second)
                assert_found(ports[0], [])
                assert_found(ports[1], SANDBOX)
                pids = [re.findall(r"^pid=(.*)", path.read_text(), re.M) for path in files.glob("*.program")]
                assert_equal(pids, [["1"], ["1"]])
            finally:
                # While it waits for its child, unshare blocks the gentler signals.
                first.kill()
                second.kill()


@case
def the_manifest_fits_the_project(folder: Path) -> None:
    manifest = json.loads(MANIFEST.read_text())
    (module,) = manifest["modules"]
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(ROOT / f"data/{manifest['id']}.desktop.in")

    assert_equal(manifest["id"], MANIFEST.stem)
    assert_equal(manifest["command"], desktop["Desktop Entry"]["Exec"].split()[0])
    assert "--filesystem=xdg-run/zoetrope:create" in manifest["finish-args"]

    run("meson", "setup", "out", MANIFEST.parent / module["sources"][0]["path"], *module["config-opts"])
    installed = json.loads(run("meson", "introspect", "--installed", "out")).values()
    names = {os.path.basename(path) for path in installed}
    assert {manifest["command"], "zoetrope-demo", f"{manifest['id']}.metainfo.xml"} <= names
    # Flatpak exports only what is named after the app.
    for path in installed:
        if re.search("/(applications|icons|mime|metainfo)/", path):
            assert os.path.basename(path).startswith(manifest["id"]), path


main()
