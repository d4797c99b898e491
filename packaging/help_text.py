"""Reads a program's --help, from which its man page and its completions are made."""

import os
import re
import subprocess
from dataclasses import dataclass, field

OPTION = re.compile(r"  (?:-(\w), )?--([\w-]+)(?:[= ](\S+))? +(.*)")
COMMAND = re.compile(r"  ([a-z][a-z-]*) .*?  (\S.*)")


@dataclass
class Option:
    letter: str | None
    name: str
    value: str | None
    meaning: str


@dataclass
class Help:
    name: str
    usage: str = ""
    description: str = ""
    options: list[Option] = field(default_factory=list)
    commands: list["Help"] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return re.split(r"[.:](?:\s|$)", " ".join(self.description.split()))[0]


def read_help(*argv: str) -> Help:
    environment = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    text = subprocess.check_output([*argv, "--help"], env=environment, encoding="utf-8")
    usage, *paragraphs = text.strip().split("\n\n")
    result = Help(os.path.basename(argv[-1]), " ".join(usage.split()[1:]))

    if " COMMAND " in usage and len(argv) == 1:
        names = dict.fromkeys(command[1] for command in map(COMMAND.match, text.splitlines()) if command)
        result.commands = [read_help(*argv, name) for name in names]
        return result
    for paragraph in paragraphs:
        options = [Option(*option.groups()) for option in map(OPTION.match, paragraph.splitlines()) if option]
        result.options += options
        if not options:
            result.description += paragraph + "\n\n"
    return result
