"""Code and printed text as HTML whose long lines wrap beneath themselves, to fit a phone."""

import re
from itertools import groupby, pairwise

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

from .templating import snippet

IN_COLUMNS = re.compile(r"\S {3,}\S|\S  \S.*  \S")
FULL = 96, 110  # the least and most letters at which our own sentences are broken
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
    """The rows of a table keep their shape, and shrink or scroll. Other lines wrap."""
    blocks, widest = [], 0
    lines = TERMINAL_COLOUR.sub("", text).rstrip().split("\n")
    for in_columns, group in groupby(lines, lambda line: bool(IN_COLUMNS.search(line))):
        rows = list(group)
        if in_columns and len(rows) > 1:
            blocks += [f"{row}\n" for row in rows]
            widest = max(widest, *map(len, rows))
        else:
            blocks += map(_paragraph, _paragraphs(rows))
    return snippet("printed", blocks, widest)


def _paragraphs(lines: list[str]) -> list[list[str]]:
    """Lines that were broken only because they were full are put together, to wrap afresh."""
    found = [lines[:1]]
    for before, line in pairwise(lines):
        word = "".join(line.split()[:1])
        ended = before.endswith((".", ":", ")", "]")) and not _indent(line)
        if word and not ended and len(before) <= FULL[1] and len(f"{before} {word}") > FULL[0]:
            found[-1].append(line)
        else:
            found.append([line])
    return found


def _paragraph(lines: list[str]) -> Markup:
    breaks = (snippet("soft_break", " " * _indent(line)) + line.lstrip() for line in lines[1:])
    return snippet("line", Markup().join([lines[0], *breaks]), _indent(lines[0]))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
