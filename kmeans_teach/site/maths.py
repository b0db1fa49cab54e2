"""Formulas, typeset by MathJax when the site is built, so that a page loads nothing for them."""

import json
import re
from html import unescape
from pathlib import Path

from markupsafe import Markup

from ..files import draft_folder
from ..words import shorten
from .templating import snippet
from .third_party import MATHJAX, cache, call, fingerprint, forget_oldest, node_program

SCRIPT = Path(__file__).with_name("typeset.cjs")
MATHJAX_FILES = """
    node-main.js core.js startup.js adaptors/liteDOM.js input/tex-full.js output/svg.js
    output/svg/fonts/tex.js a11y/assistive-mml.js
"""
MARKED = re.compile(r'<span class="maths( displayed)?"[^>]*>([^<]*)</span>')


def typeset(page: str) -> tuple[str, list[str]]:
    """The page with its marked formulas drawn, and a description of any that could not be."""
    formulas = [(found[2], bool(found[1])) for found in MARKED.finditer(page)]
    if not formulas:
        return page, []
    drawings, problems = iter(_drawings(formulas)), []

    def drawn(found: re.Match) -> str:
        drawing, tex, displayed = next(drawings), unescape(found[2]), bool(found[1])
        error = re.search(r'data-mjx-error="([^"]*)"', drawing)
        if error or "<mjx-container" not in drawing:
            reason = unescape(error[1]) if error else "A brace is not closed"
            problems.append(f"the formula {shorten(tex, 60)}. {reason}.")
            return snippet("formula", snippet("tex", tex), displayed)
        if "???" in drawing:
            problems.append(f"the number for {shorten(tex, 60)}. No equation has that label.")
        return snippet("formula", Markup(drawing), displayed)

    return MARKED.sub(drawn, page), problems


def _drawings(formulas: list[tuple[str, bool]]) -> list[str]:
    asked = json.dumps(formulas).encode()
    name = fingerprint({MATHJAX.sha256: asked, "script": SCRIPT.read_bytes()})
    kept = cache() / "formulas" / f"{name}.json"
    if not kept.is_file():
        mathjax = MATHJAX.unpacked(*(f"es5/{file}" for file in MATHJAX_FILES.split()))
        kept.parent.mkdir(exist_ok=True)
        with draft_folder(kept.parent) as work:
            (work / "asked").write_bytes(asked)
            command = [node_program("node"), str(SCRIPT), str(mathjax), "asked", "drawn"]
            call(command, work, "typeset the formulas")
            (work / "drawn").replace(kept)
        forget_oldest(kept.parent)
    return json.loads(kept.read_bytes())
