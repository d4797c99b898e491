"""Renames what a C file keeps to itself. It knows only as much of the syntax as our sources use."""

import re
from collections.abc import Iterator

TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|->|\\\n|\n|[ \t]+|.""",
    re.S,
)


def is_name(token: str) -> bool:
    return token.isidentifier()


def scan(tokens: list[str]) -> Iterator[tuple[int, bool]]:
    """The index of each token that is neither space nor a comment, and whether it is in a directive."""
    in_directive = False
    for index, token in enumerate(tokens):
        if token == "\n":
            in_directive = False
        elif token.strip("\\ \t\n") and not token.startswith(("/*", "//")):
            in_directive = in_directive or token == "#"
            yield index, in_directive


def split_declarations(text: str) -> Iterator[list[str]]:
    """The tokens of each declaration or function at file scope."""
    tokens = TOKEN.findall(text)
    current: list[str] = []
    depth = 0
    is_function = False
    for token in (tokens[index] for index, in_directive in scan(tokens) if not in_directive):
        if token == "{" and depth == 0:
            is_function = current[-1] == ")" and "=" not in current
        current.append(token)
        depth += (token == "{") - (token == "}")
        if depth == 0 and (token == ";" or token == "}" and is_function):
            yield current
            current, is_function = [], False


def without_attributes(tokens: list[str]) -> list[str]:
    kept: list[str] = []
    depth = 0
    for token in tokens:
        if depth > 0 or kept[-1:] in (["__attribute__"], ["_Alignas"], ["__typeof__"]):
            depth += (token == "(") - (token == ")")
            if depth == 0:
                kept.pop()
        else:
            kept.append(token)
    return kept


def list_declarators(tokens: list[str]) -> Iterator[str]:
    depth = 0
    is_named = False
    for before, token, after in zip([""] + tokens, tokens, tokens[1:] + [""]):
        is_pointer_to_function = depth == 1 and before == "*" and after == ")"
        if is_name(token) and not is_named and (is_pointer_to_function or depth == 0 and after in "([=,;"):
            if token not in ("void", "bool", "int") and not token.endswith("_t"):
                is_named = True
                yield token
        depth += (token in "({[") - (token in ")}]")
        is_named = is_named and not (depth == 0 and token == ",")


def list_types_and_constants(tokens: list[str]) -> Iterator[str]:
    """Those that a declaration defines: typedefs and enumerators."""
    if tokens[0] == "typedef":
        yield from list_declarators(tokens)
    in_enum = False
    for before, token, after in zip([""] + tokens, tokens, tokens[1:]):
        if in_enum and before in ("{", ",") and is_name(token):
            yield token
        in_enum = (in_enum or token == "enum" and after == "{") and token != "}"


def rename_private_names(text: str, prefix: str) -> str:
    """Puts the prefix on all that a .c file defines for itself alone, so that files can be joined."""
    objects: set[str] = set()
    others: set[str] = set()
    for declaration in map(without_attributes, split_declarations(text)):
        others.update(list_types_and_constants(declaration))
        if "static" in declaration[:3]:
            objects.update(list_declarators(declaration))
    # `typedef struct Tag Tag` may complete a type that a header declares.
    others = {name for name in others if not name.startswith("Zoe")}

    tokens: list[str] = TOKEN.findall(text)
    braces: list[bool] = []  # for each that is open, whether it holds members
    recent = ["", ""]
    for index, _ in scan(tokens):
        token = tokens[index]
        if token == "{":
            braces.append(not {"struct", "union"}.isdisjoint(recent))
        elif token == "}" and braces:
            braces.pop()
        is_member = recent[-1] in (".", "->") or braces[-1:] == [True]
        if recent[-1] != "#" and (token in others or token in objects and not is_member):
            tokens[index] = prefix + token
        recent = [recent[-1], token]
    return "".join(tokens)
