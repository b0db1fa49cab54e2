"""The course's glossary, which is a page of the site and the last cell of a download."""

import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..data.bundled import bundled

FILE, PAGE = "glossary.md", "glossary-of-terms.html"
LINK = re.compile(r"\[(?P<words>[^\[\]]+)\]\(glossary\.md#(?P<anchor>[^)]+)\)")


def source() -> str:
    """The wheel that a site carries has no lessons, and so has no glossary."""
    file = bundled("notebooks") / FILE
    return file.read_text(encoding="utf-8") if file.is_file() else ""


def meanings() -> dict[str, str]:
    """Each term, and its paragraph."""
    return dict(re.findall(r"^## (.+)\n\n(.+)", source(), re.MULTILINE))


def anchor(term: str) -> str:
    """What Jupyter calls the term's heading."""
    return term.replace(" ", "-")


def meanings_beside(folder: Path) -> dict[str, str]:
    """Our meanings, by anchor, for a notebook in this folder. Its author's own glossary is left
    to be published like any other file."""
    file = folder / FILE
    if file.is_file() and file.read_text(encoding="utf-8", errors="replace") != source():
        return {}
    return {anchor(term): meaning for term, meaning in meanings().items()}


def with_glossary(cells: list[NotebookNode], folder: Path) -> list[NotebookNode]:
    """For a notebook with no file beside it: no links, but a last cell that explains its terms."""
    known, used = meanings_beside(folder), set()

    def unlinked(link: re.Match) -> str:
        if link["anchor"] not in known:
            return link[0]
        used.add(link["anchor"])
        return link["words"]

    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(unlinked, cell.source)
    entries = [f"- **{term}.** {text}" for term, text in meanings().items() if anchor(term) in used]
    return [*cells, new_markdown_cell("\n".join(["## Glossary\n", *entries]))] if used else cells
