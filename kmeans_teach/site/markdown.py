"""Markdown as Jupyter reads it, and HTML with nothing in it that runs or that is hidden."""

import re
from html import escape
from itertools import groupby

import mistune
import nh3
from bs4 import BeautifulSoup, PageElement, Tag

from .listings import code
from .templating import snippet

# As in Jupyter, formulas are taken out first, so that Markdown leaves their * and _ and \\ alone.
FORMULA = re.compile(
    r"""(?P<fence>`{3,}|~{3,}) .*? (?:(?P=fence)|\Z)
    | (?P<ticks>`+) (?:(?!\n\s*\n).)+? (?P=ticks)
    | <!-- .*? -->
    | (?P<dollar>\\\\?\$)
    | \$\$ (?P<displayed>(?:(?!\n\s*\n).)+?) \$\$
    | \\\\\[ (?P<bracketed>(?:(?!\n\s*\n).)+?) \\\\\]
    | (?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\} .*? \\end\{(?P=name)\})
    | (?P<reference>\\(?:eq)?ref\{[^}]*\})
    | \$ (?P<inline>(?:\\.|(?!\n\s*\n)[^$\\])+?) \$
    | \\\\\( (?P<parenthesised>(?:(?!\n\s*\n).)+?) \\\\\)""",
    re.DOTALL | re.VERBOSE,
)
DISPLAYED = ("displayed", "bracketed", "environment")
STAND_IN = re.compile("\ue000(\\d+)\ue001")  # characters that no text uses

MEDIA = {"iframe", "video", "audio", "source"}  # markup.py publishes their files, or links to them
TAGS = nh3.ALLOWED_TAGS | MEDIA | {"font", "big", "tfoot", "section", "input"}
ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"class", "id", "style", "title", "lang", "dir", "align", "width", "hidden", "role"},
    "a": {"href", "name"},
    "details": {"open"},
    "font": {"color", "size", "face"},
    "input": {"checked"},
    **{tag: {"src"} for tag in MEDIA},
}
BLOCKS = {
    *("p", "div", "pre", "blockquote", "ul", "ol", "dl", "hr", "figure", "details", "center"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "aside", "header", "footer", "nav"),
}
HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# Where text that a reader does not see can start, and where it can end.
UNSEEN = [
    (r"<!--", r"-->|\Z"),
    (r"(?m)^ {0,3}\[[^\]\n]*\]:", r"\n\s*\n|\n|\Z"),  # such as [//]: # (a comment)
    (r"(?i)<(?:script|style|template)\b", r"(?i)</(?:script|style|template)\s*>|\Z"),
    (r"(?i)<\w+\s[^>]*(?:hidden|none)", r"</\w+\s*>|>"),
]
GAPS = ("", "\n", "<!-- -->", "<!-- -->\n\n")  # something may have to keep two lists apart


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, source: str, info: str | None = None) -> str:
        return str(code(source, (info or "text").split()[0]))


def from_markdown(source: str) -> BeautifulSoup:
    """Each formula is marked, for ``maths.py`` to typeset."""
    formulas: list[re.Match] = []

    def take_out(found: re.Match) -> str:
        if found.lastgroup in (None, "fence", "ticks"):
            return found[0]
        formulas.append(found)
        return f"\ue000{len(formulas) - 1}\ue001"

    plugins = ["strikethrough", "table", "url", "task_lists"]
    renderer = _Renderer(escape=False, allow_harmful_protocols=True)  # nh3 sees to those
    html = mistune.create_markdown(renderer=renderer, plugins=plugins)(
        FORMULA.sub(take_out, source)
    )
    return from_html(_put_back(str(html), formulas))


def _put_back(html: str, formulas: list[re.Match]) -> str:
    """In code, or inside a tag, what looked like a formula is only text."""

    def as_text(found: re.Match) -> str:
        return escape(formulas[int(found[1])][0])

    def as_formula(found: re.Match) -> str:
        formula = formulas[int(found[1])]
        kind = str(formula.lastgroup)
        if kind == "dollar":
            return "$"
        tex, line = formula[kind], formula.string[: formula.start()].rpartition("\n")[2]
        if line.lstrip().startswith(">"):  # each line of a quotation starts so
            tex = re.sub(r"(?<=\n) *(?:> ?)+", "", tex)
        return snippet("formula", tex, kind in DISPLAYED)

    html = re.sub("%EE%80%80(\\d+)%EE%80%81", "\ue000\\1\ue001", html)  # in an address
    pieces = re.split(r"(<pre\b.*?</pre>|<code\b.*?</code>|<[^>]*>)", html, flags=re.DOTALL)
    return "".join(
        STAND_IN.sub(as_text if number % 2 else as_formula, piece)
        for number, piece in enumerate(pieces)
    )


def from_html(html: str) -> BeautifulSoup:
    cleaned = nh3.clean(
        html,
        tags=TAGS,
        clean_content_tags={"script", "style", "template", "title", "noscript", "svg"},
        attributes=ATTRIBUTES,
        set_tag_attribute_values={"input": {"type": "checkbox", "disabled": ""}},
        url_schemes={"http", "https", "mailto", "attachment", "data"},
        link_rel=None,
    )
    soup = BeautifulSoup(cleaned, "html.parser")
    for hidden in [*soup.find_all(hidden=True), *soup.find_all(style=HIDING)]:
        hidden.extract()
    return soup


def paragraphs(soup: BeautifulSoup) -> list[Tag]:
    """Its blocks. Loose words and pictures go in a paragraph, where they keep their own size."""
    blocks: list[Tag] = []
    for is_block, children in groupby(list(soup.children), _is_block):
        if is_block:
            blocks += [child for child in children if isinstance(child, Tag)]
        elif "".join(map(str, loose := list(children))).strip():
            blocks.append(soup.new_tag("p"))
            blocks[-1].extend(loose)
    return blocks


def _is_block(element: PageElement) -> bool:
    return isinstance(element, Tag) and element.name in BLOCKS


def left_out(source: str) -> list[str]:
    """What the Markdown has that Jupyter may show, and that a page does not."""
    diagrams = ["a Mermaid diagram, except as its source"] * ("```mermaid" in source)
    outside_code = re.sub(r"(?s)(`+).*?\1", "", source)
    names = re.findall(r"<(script|style|svg|form|object|embed|canvas|math)\b", outside_code)
    return [*diagrams, *(f"a <{name}> element" for name in names)]


def without_unseen(source: str) -> str:
    """The Markdown without its comments, or anything else whose loss leaves it looking the same.

    Examples
    --------
    >>> without_unseen("Write `<!-- this -->`.<!-- Not this. -->")
    'Write `<!-- this -->`.'
    """

    def look(markdown: str) -> str:
        return "".join(str(from_markdown(markdown)).replace("<p></p>", "").split())

    for opening, closing in UNSEEN:
        for start in reversed([found.start() for found in re.finditer(opening, source)]):
            before = look(source)
            for end in re.compile(closing).finditer(source, start):
                shorter = [source[:start] + gap + source[end.end() :] for gap in GAPS]
                if same := [markdown for markdown in shorter if look(markdown) == before]:
                    source = same[0]
                    break
    return source
