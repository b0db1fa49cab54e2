"""A notebook as slides, by the slide types that Jupyter lets an author give its cells."""

from dataclasses import dataclass, field

from markupsafe import Markup
from nbformat import NotebookNode

from .listings import code
from .markup import PICTURES, Converter, is_prediction
from .notebooks import tags
from .output_types import ACTIVITY


@dataclass
class Screen:
    """One slide. The first group of blocks shows at once. Each of the others waits for a click."""

    groups: list[list[Markup]] = field(default_factory=lambda: [[]])
    notes: list[Markup] = field(default_factory=list)


def slide_type(cell: NotebookNode) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type", "-")


def has_slides(cells: list[NotebookNode]) -> bool:
    return any(slide_type(cell) in ("slide", "subslide") for cell in cells)


def slides(cells: list[NotebookNode], converter: Converter) -> list[Screen]:
    deck = [Screen()]
    asked = False  # whether a prediction is waiting for its answer
    for cell in cells:
        kind = slide_type(cell)
        if kind == "skip":
            continue
        if kind in ("slide", "subslide"):
            deck.append(Screen())
            asked = False
        slide, blocks = deck[-1], _blocks(cell, converter)
        if kind == "notes":
            slide.notes += [html for html, _ in blocks]
            continue
        waits = kind == "fragment" or "solution" in tags(cell)
        for html, predicts in blocks:
            # An activity opens on its first step, which the room must see in order to predict.
            if waits or (asked and not predicts and not _shows(cell, ACTIVITY)):
                slide.groups.append([])
                waits = False
            slide.groups[-1].append(html)
            asked = predicts
    return [slide for slide in deck if any(slide.groups) or slide.notes]


def _blocks(cell: NotebookNode, converter: Converter) -> list[tuple[Markup, bool]]:
    """Each piece of HTML, and whether it asks for a prediction."""
    if cell.cell_type == "markdown":
        prose = converter.prose(cell.source, cell.get("attachments"))
        return [(Markup(block), is_prediction(block)) for block in prose]
    blocks = [] if "notebook-only" in tags(cell) else converter.outputs(cell)
    has_picture = blocks and _shows(cell, ACTIVITY, "text/html", *PICTURES)
    if cell.source.strip() and ("show-code" in tags(cell) or not has_picture):
        blocks.insert(0, code(cell.source))
    return [(html, False) for html in blocks]


def _shows(cell: NotebookNode, *kinds: str) -> bool:
    outputs = cell.get("outputs", [])
    return any(kind in output.get("data", {}) for output in outputs for kind in kinds)
