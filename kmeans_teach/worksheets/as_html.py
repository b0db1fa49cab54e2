"""Questions as HTML: a page that a screen reader can read, and the text of a bank's question."""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from ..web.templating import templates_in
from ..words import text_table
from .diagrams import as_svg
from .question import Blank, Diagram, SheetQuestion, filled

CALCULATOR_DIGITS = 10


def _inert(text: Any) -> Markup:
    """Moodle reads {…} as a blank, and Canvas reads […] as one, even in the name of a point."""
    return Markup(str(escape(text)).replace("{", "&#123;").replace("[", "&#91;"))


def _embedded(diagram: Diagram) -> str:
    return f"data:image/svg+xml;base64,{b64encode(as_svg(diagram)).decode()}"


TEMPLATES = templates_in(
    Path(__file__).with_name("templates"), filled=filled, inert=_inert, embedded=_embedded
)


def web_page(questions: dict[str, SheetQuestion], worked: bool) -> str:
    """The sheets, or their keys, by their headings."""
    return TEMPLATES.get_template("page.html").render(questions=questions, worked=worked)


def bank_text(question: SheetQuestion, box: Callable[[Blank], str], picture: str) -> str:
    """``box`` writes a blank as that system does, and ``picture`` is the diagram's address."""
    numbers = (
        abs(blank.answer) for blank in question.blanks() if not isinstance(blank.answer, str)
    )
    if max(1, *numbers) * 10**question.decimals > 10**CALCULATOR_DIGITS:
        raise ValueError(
            "A bank would ask for more digits than a calculator shows. Change the units of the "
            "table, so that its values are nearer to 1."
        )
    template = TEMPLATES.get_template("bank_question.html")
    return template.render(question=question, box=box, picture=picture)


def bank_feedback(question: SheetQuestion) -> str:
    """The key. Its tables are plain text, since Canvas keeps feedback to 5 kB."""
    tables = [text_table([list(map(filled, row)) for row in p.table]) for p in question.parts]
    parts = zip(question.parts, tables, strict=True)
    return TEMPLATES.get_template("bank_feedback.html").render(parts=parts)
