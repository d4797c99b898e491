"""Copies a compilation database for clang-tidy, which analyses a file once for each of its entries.

The tests compile the collector several times over. Entries that give a file the same macros and language see
the same code, so one of them is enough.
"""

import json
import shlex
import sys

kept: dict[tuple[str, frozenset[str]], object] = {}
for entry in json.load(sys.stdin):
    words = shlex.split(entry["command"])
    choices = frozenset(word for word in words if word.startswith(("-D", "-U", "-std=", "-fsanitize=")))
    kept.setdefault((entry["file"], choices), entry)
json.dump(list(kept.values()), sys.stdout)
