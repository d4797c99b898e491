#!/usr/bin/env python3
"""Writes a program's man page, and its completions for bash, zsh and fish, from its own --help."""

import argparse
import re
from pathlib import Path
from shlex import quote

from help_text import Help, Option, read_help


def takes_file(option: Option) -> bool:
    return option.value in ("FILE", "OUT")


def roff(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-").replace("…", "...")
    text = re.sub(r"[^\0-~]", lambda character: f"\\[u{ord(character[0]):04X}]", text)
    return re.sub(r"^(?=[.'])", r"\\&", text.strip(), flags=re.M).replace("\n\n", "\n.PP\n")


def list_options(program: Help) -> str:
    text = ""
    for option in program.options:
        names = (f"-{option.letter}, " if option.letter else "") + f"--{option.name}"
        value = f"=\\fI{roff(option.value)}\\fR" if option.value else ""
        text += f".TP\n\\fB{roff(names)}\\fR{value}\n{roff(option.meaning)}\n"
    return text


def make_man_page(program: Help, summary: str, version: str, manual: str) -> str:
    text = f'.TH {roff(program.name.upper())} 1 "" "Zoetrope {version}"\n'
    text += f".SH NAME\n{roff(program.name)} \\- {roff(summary)}\n.SH SYNOPSIS\n{roff(program.usage)}\n"
    if program.commands:
        text += ".SH COMMANDS\n"
        for command in program.commands:
            text += f".SS {roff(command.usage)}\n{roff(command.description)}\n{list_options(command)}"
    else:
        text += f".SH DESCRIPTION\n{roff(program.description)}\n.SH OPTIONS\n{list_options(program)}"
    return text + f".SH SEE ALSO\n.ad l\nThe manual, in\n.I {roff(manual)}\n"


def make_bash(program: Help) -> str:
    def words(command: Help) -> str:
        return quote(" ".join(f"--{option.name}" for option in command.options))

    if program.commands:
        names = quote(" ".join(command.name for command in program.commands))
        choose = "  case ${COMP_WORDS[1]} in\n"
        choose += "".join(f"  {command.name}) words={words(command)} ;;\n" for command in program.commands)
        choose += f"  esac\n  [[ $COMP_CWORD != 1 ]] || words={names}\n"
    else:
        choose = f"  words={words(program)}\n"
    function = "_" + program.name.replace("-", "_")
    return (
        f"{function}() {{\n  local words=\n"
        f'  [[ " ${{COMP_WORDS[*]:0:COMP_CWORD}} " != *" -- "* ]] || return 0\n'
        f"{choose}"
        "  [[ $2 == -* || $COMP_CWORD == 1 && $words != -* ]] || return 0\n"
        '  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")\n'
        f"}}\ncomplete -o default -F {function} {program.name}\n"
    )


def make_zsh(program: Help) -> str:
    def arguments(command: Help) -> str:
        specifications = []
        for option in command.options:
            meaning = re.sub(r"([][:\\])", r"\\\1", option.meaning)
            value = f":value:{'_files' if takes_file(option) else ' '}" if option.value else ""
            specifications.append(f"*--{option.name}{'=' if value else ''}[{meaning}]{value}")
            if option.letter:
                specifications.append(f"-{option.letter}[{meaning}]{value}")
        return " ".join(["_arguments -S", *map(quote, specifications), "'*:file:_files'"])

    if not program.commands:
        return f"#compdef {program.name}\n{arguments(program)}\n"
    names = " ".join(quote(f"{command.name}:{command.summary}") for command in program.commands)
    cases = "".join(f"{command.name}) {arguments(command)} ;;\n" for command in program.commands)
    return (
        f"#compdef {program.name}\nlocal -a names=({names})\n"
        "if (( CURRENT == 2 )); then\n  _describe command names\n  return\nfi\n"
        f"shift words\n(( CURRENT-- ))\ncase $words[1] in\n{cases}esac\n"
    )


def make_fish(program: Help) -> str:
    lines = []
    for command in program.commands or [program]:
        start = f"complete -c {program.name}"
        if command is not program:
            lines.append(f"{start} -f -n __fish_use_subcommand -a {command.name} -d {quote(command.summary)}")
            start += f" -n 'test (commandline -opc)[2] = {command.name} 2>/dev/null'"
        for option in command.options:
            letter = f" -s {option.letter}" if option.letter else ""
            value = (" -r" if takes_file(option) else " -x") if option.value else ""
            lines.append(f"{start}{letter} -l {option.name}{value} -d {quote(option.meaning)}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "program", "summary", "version", "manual":
        parser.add_argument(name)
    parser.add_argument("outputs", type=Path, nargs=4, help="the man page, then bash's, zsh's and fish's")
    given = parser.parse_args()

    program = read_help(given.program)
    page = make_man_page(program, given.summary, given.version, given.manual)
    for path, text in zip(given.outputs, [page, make_bash(program), make_zsh(program), make_fish(program)]):
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
