"""Code and printed text as HTML whose long lines wrap beneath themselves, to fit a phone."""

import re

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

from .templating import snippet

IN_COLUMNS = re.compile(r"\S {3,}\S|\S  \S.*  \S")
TERMINAL_COLOUR = re.compile(r"\x1b\[.*?[@-~]")


def code(source: str, language: str = "python") -> Markup:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    lines: list[list[tuple[str, str]]] = [[]]
    for token, text in lexer.get_tokens(source):
        for number, piece in enumerate(text.split("\n")):
            if number:
                lines.append([])
            if piece:
                lines[-1].append((STANDARD_TYPES.get(token, ""), piece))
    return snippet("code", [_code_line(tokens) for tokens in lines[:-1]])


def _code_line(tokens: list[tuple[str, str]]) -> Markup:
    return snippet("line", snippet("tokens", tokens), _indent("".join(text for _, text in tokens)))


def printed(text: str) -> Markup:
    """The rows of a table do not wrap, but keep their shape and scroll."""
    lines = [
        f"{line}\n" if IN_COLUMNS.search(line) else snippet("line", line, _indent(line))
        for line in TERMINAL_COLOUR.sub("", text).rstrip().split("\n")
    ]
    return snippet("printed", lines)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
