"""Code and printed text as HTML whose long lines wrap beneath themselves, to fit a phone."""

import re
from html import escape

from markupsafe import Markup
from nbconvert.filters import strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

IN_COLUMNS = re.compile(r"\S {3,}\S|\S  \S.*  \S")


def code(source: str) -> Markup:
    source = source.strip("\n")
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    coloured = re.sub(r"(?<=[(\[])</span>", "</span><wbr>", coloured)  # it may break at a bracket
    lines = map(_wrapping, source.split("\n"), coloured.split("\n"))
    return Markup(f'<pre class="code"><code>{"".join(lines)}</code></pre>')


def printed(text: str) -> Markup:
    """The rows of a table do not wrap, but keep their shape and scroll."""
    lines = [
        f"{escape(line)}\n" if IN_COLUMNS.search(line) else _wrapping(line, escape(line))
        for line in strip_ansi(text).rstrip().split("\n")
    ]
    return Markup(f'<pre class="printed" tabindex="0">{"".join(lines)}</pre>')


def _wrapping(line: str, html: str) -> str:
    indent = len(line) - len(line.lstrip())
    return f'<span class="line" style="--indent: {indent}ch">{html}\n</span>'
