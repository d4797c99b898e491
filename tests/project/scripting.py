"""libzoetrope-core through GObject Introspection."""

import gc
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gi
from harness import CLI, DEMO, assert_equal, case, find_snippet, main, run

gi.require_version("Zoetrope", "1.0")
from gi.repository import GLib, Zoetrope  # noqa: E402


def write_trace() -> str:
    """Twelve ticks of 100 µs, but for the eighth, in which Cull takes 300 µs longer."""
    events: list[dict[str, Any]] = [
        {"ph": "M", "name": "process_name", "args": {"name": "game"}},
        {"ph": "M", "name": "thread_name", "args": {"name": "Main"}},
    ]
    time = 0
    for tick in range(12):
        extra = 300 if tick == 7 else 0
        events.append({"ph": "X", "name": "Tick", "ts": time, "dur": 100 + extra})
        events.append({"ph": "X", "name": "Cull <é>", "ts": time + 10, "dur": 20 + extra})
        events[-1]["args"] = {"n": tick}
        time += 100 + extra
    events.append({"ph": "B", "name": "Quit", "ts": time})
    Path("trace.json").write_text(json.dumps([{"pid": 1, "tid": 1} | event for event in events]))
    return "trace.json"


def record_demo() -> str:
    run(CLI, "record", "-o", "run.zoe", "--", DEMO, "--frames=12")
    return "run.zoe"


def list_zones(track: Any) -> list[Any]:
    return list(iter(track.walk().next, None))


def assert_fails(call: Callable[[], object], cause: str) -> None:
    try:
        call()
    except GLib.Error as error:
        assert cause in error.message, error.message
    else:
        raise AssertionError(f"there was no error about {cause}")


@case
def zones_outlive_their_capture(folder: Path) -> None:
    (track,) = Zoetrope.Capture.open(write_trace()).list_tracks()
    assert_equal((track.name, track.process, track.kind, track.n_zones), ("Main", "game", "cpu", 25))
    zones = list_zones(track)
    del track
    gc.collect()

    assert_equal(
        [(zone.name, zone.start, zone.end, zone.depth, zone.dup_argument("n")) for zone in zones[2:4]],
        [("Tick", 100_000, 200_000, 0, None), ("Cull <é>", 110_000, 130_000, 1, "1")],
    )
    assert_equal([zone.name for zone in zones if not zone.finished], ["Quit"])


@case
def frames_and_their_explanation(folder: Path) -> None:
    plain = Zoetrope.Capture.open(write_trace())
    capture = plain.reframe("Tick")
    frames = capture.list_frames()
    assert_equal(plain.list_frames(), [])
    assert_equal([frame.end - frame.start for frame in frames], [100_000] * 7 + [400_000] + [100_000] * 4)

    for chosen in None, frames[7]:
        explanation = json.loads(capture.explain(chosen).to_json())
        assert_equal(explanation["frame"], 7)
        assert_equal([(c["name"], c["extra_ns"]) for c in explanation["causes"]], [("Cull <é>", 300_000)])

    within = Zoetrope.Options(start=frames[1].start, end=frames[3].end)
    assert_equal([row["calls"] for row in json.loads(capture.stats(within).to_json())["zones"]], [3, 3])


@case
def walks_every_zone_of_a_recording(folder: Path) -> None:
    capture = Zoetrope.Capture.open(record_demo())
    info = json.loads(run(CLI, "info", "--json", "run.zoe"))
    zones = [zone for track in capture.list_tracks() for zone in list_zones(track)]

    assert capture.is_complete()
    assert_equal(len(capture.list_frames()), info["frames"])
    assert_equal(len(zones), info["zones"] + info["async_zones"])
    assert any(zone.file and zone.file.endswith("flock.c") and zone.line > 0 for zone in zones)


@case
def reports_match_the_commands(folder: Path) -> None:
    capture = Zoetrope.Capture.open(record_demo())
    reports: list[tuple[str, dict[str, Any], str]] = [
        ("report", {}, "report"),
        ("report", {"depth": 1, "by_time": True, "min_ms": 0.01}, "report --depth 1 --by-time --min-ms 0.01"),
        ("tree", {}, "tree"),
        ("tree", {"depth": 0, "groups": ["All=*"]}, "tree --depth 0 --group All=*"),
        ("tree", {"inverted": True, "name": "e"}, "tree --inverted --name e"),
        ("stats", {"tracks": ["Main"], "per_frame": True}, "stats --track Main --per-frame"),
        ("frame_times", {"budget": 2_000_000}, "frames --budget-ms 2"),
    ]
    for method, options, command in reports:
        report = getattr(capture, method)(Zoetrope.Options(**options) if options else None)
        assert_equal(report.to_text(), run(CLI, *command.split(), "run.zoe"))
        assert_equal(report.to_json(), run(CLI, *command.split(), "--json", "run.zoe"))


@case
def errors_name_their_cause(folder: Path) -> None:
    capture = Zoetrope.Capture.open(write_trace())

    assert_fails(lambda: Zoetrope.Capture.open("absent.zoe"), "absent.zoe")
    assert_fails(lambda: capture.reframe("Tock"), "Tock")
    assert_fails(lambda: capture.tree(Zoetrope.Options(tracks=["Audio"])), "Audio")
    assert_fails(lambda: capture.stats(Zoetrope.Options(start=5, end=5)), "range")
    assert_fails(lambda: capture.explain(None), "frame")


@case
def a_cut_capture_says_so(folder: Path) -> None:
    Path("cut.zoe").write_bytes(Path(record_demo()).read_bytes()[:-100])
    capture = Zoetrope.Capture.open("cut.zoe")

    assert not capture.is_complete()
    assert capture.get_notices()


@case
def the_manuals_example(folder: Path) -> None:
    record_demo()
    example = find_snippet("docs/scripting.md", "import gi")
    assert re.match(r"Frame \d+ took .*\nMain ", run(sys.executable, "-c", example))


main()
