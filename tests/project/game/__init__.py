"""A game's own projects, which take Zoetrope in each of the ways that the manual shows."""

import shutil
from pathlib import Path

from harness import assert_equal, record, run

ZONES = {"Update": 1, "Draw": 1}


def copy_sources() -> None:
    for name in "game.c", "tracy.c":
        shutil.copy(Path(__file__).parent / name, name)


def build_with_cmake(snippet: str, more: str, *options: str) -> None:
    copy_sources()
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(game C)\nadd_executable(game game.c)\n"
        + snippet
        + "target_link_libraries(game PRIVATE zoetrope::gl zoetrope::cuda zoetrope::gpu)\n"
        "add_executable(tracy tracy.c)\ntarget_link_libraries(tracy zoetrope::tracy)\n"
        "add_dependencies(tracy zoetrope::malloc)\n"
        'file(GENERATE OUTPUT preload CONTENT "$<TARGET_FILE:zoetrope::malloc>")\n' + more
    )
    run("cmake", "-G", "Ninja", "-B", "out", "-DCMAKE_C_FLAGS=-Wall -Werror", *options)
    run("cmake", "--build", "out")
    preload = Path("out/preload").read_text()

    assert Path(preload).is_file()
    assert_equal(record("out/game"), ZONES)
    assert_equal(record("out/tracy", env={"LD_PRELOAD": preload}), {"Update": 1})
