#!/usr/bin/env python3
"""Writes the API reference, in Markdown, from the comments of the headers that a build folder installs."""

import argparse
import json
import re
from pathlib import Path

# Each in turn takes out what a caller does not need to see.
TRIMS = [
    (r"^#else /\* ZOE_DISABLE \*/$.*?^#endif /\* ZOE_DISABLE \*/$", ""),
    (r'^#ifdef __cplusplus\n(extern "C" \{|\})\n#endif\n', ""),
    (r" *\\\n *", " "),
    (r"\n\{\n.*?\n\}$", ";"),  # bodies of functions
    (r"^#define (\w+_|ZOETROPE_\w+_H|ZOETROPE_H)\b[^\n]*\n", ""),
    (r"^(#define \w+\([^)]*\))[^\n]*", r"\1"),
    (r"^#(?!define)[^\n]*\n?", ""),
    (r"^(ZOE_API|ZOE_INLINE|static inline) ", ""),
    (r"^([\w *]+)\n(?=\w+ \()", r"\1 "),  # a result type on a line of its own
]
LEADING_COMMENT = re.compile(r"^/\*((?:(?!\*/).)*)\*/$\n?", re.M | re.S)


def to_prose(comment: str) -> str:
    """Indented lines are examples. In the rest, only what is between backticks stays markup."""
    lines = [re.sub(r"^ ?\*? ?", "", line).rstrip() for line in comment.split("\n")]
    for index, line in enumerate(lines):
        if line.startswith("  "):
            lines[index] = "  " + line
        else:
            lines[index] = re.sub(r"[<*](?=[^`]*(`[^`]*`[^`]*)*$)", r"\\\g<0>", line)
    return "\n".join(lines).strip("\n")


def describe_header(text: str) -> str:
    for pattern, replacement in TRIMS:
        text = re.sub(pattern, replacement, text, flags=re.M | re.S)

    # Code and the comments at the margin take turns.
    parts = []
    for index, piece in enumerate(LEADING_COMMENT.split(text)):
        if index % 2 == 1:
            parts.append(to_prose(piece))
        elif piece.strip():
            code = re.sub(r"\n{3,}", "\n\n", piece.strip("\n"))
            parts.append(f"```c\n{code}\n```")
    return "\n\n".join(parts)


def list_headers(build: Path) -> dict[str, Path]:
    """By the names under which programs include them. Those that stand in for Tracy's have Tracy's API."""
    installed = json.loads((build / "meson-info/intro-installed.json").read_text(encoding="utf-8"))
    headers = {}
    for source in map(Path, installed):
        if source.suffix == ".h" and source.parent.name != "feed":
            is_core = not source.name.startswith("zoetrope")
            headers[source.as_posix().rpartition("/core/")[2] if is_core else source.name] = source
    return dict(sorted(headers.items(), key=lambda item: ("/" in item[0], item[0] != "zoetrope.h", item[0])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "build", "output", "depfile":
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    headers = list_headers(given.build)

    text = "# API reference\n\nHeaders that have a folder in their name are `libzoetrope-core`'s.\n\n"
    text += "".join(f"- [`{name}`](#{re.sub(r'[./]', '', name)})\n" for name in headers)
    for name, path in headers.items():
        text += f"\n## {name}\n\n{describe_header(path.read_text(encoding='utf-8'))}\n"
    given.output.write_text(text, encoding="utf-8")
    sources = " ".join(str(path).replace(" ", "\\ ") for path in headers.values())
    given.depfile.write_text(f"{given.output}: {sources}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
