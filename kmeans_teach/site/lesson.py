"""A notebook as a page to read, in which each prediction hides what comes after it."""

import re
from dataclasses import dataclass, field

from bs4 import Tag
from markupsafe import Markup
from nbformat import NotebookNode

from .execution import tags
from .exercises import blanks, runs_in_page
from .listings import code
from .markup import Converter, is_prediction, render, slug


def _only_imports(source: str) -> bool:
    return all(line.startswith(("import ", "from ")) for line in source.splitlines() if line)


@dataclass
class Stretch:
    """What can be read without making another prediction."""

    prediction: Markup = field(default_factory=Markup)  # the question that hides it
    key: str = ""
    blocks: list[Markup] = field(default_factory=list)


class Lesson:
    def __init__(self, cells: list[NotebookNode], converter: Converter, links: dict) -> None:
        self.converter, self.links = converter, links
        self.stretches = [Stretch()]
        self.exercises: list[str] = []  # the code of those that run in the page
        self.section = "top"
        self.has_title = False
        self.keys: set[str] = {"show-all", "hide-all"}  # the page's own ids
        for cell in cells:
            if cell.cell_type == "markdown":
                self._add_prose(cell)
            elif cell.cell_type == "code" and cell.source.strip():
                self.stretches[-1].blocks.append(self._code(cell))

    def _key(self, name: str) -> str:
        """An id for the page. Saved work is filed under it, so it must outlast edits elsewhere."""
        key, number = name, 1
        while key in self.keys:
            number += 1
            key = f"{name}-{number}"
        self.keys.add(key)
        return key

    def _add_prose(self, cell: NotebookNode) -> None:
        blocks = self.converter.prose(cell.source, cell.get("attachments"))
        if "solution" in tags(cell):
            solution = render("folded", title="Solution", blocks=map(Markup, blocks))
            self.stretches[-1].blocks.append(solution)
            return
        for block in blocks:
            if is_prediction(block):
                key = self._key(f"{self.section}-prediction")
                self.stretches.append(Stretch(Markup(block.decode_contents()), key))
            else:
                self._note_heading(block)
                self.stretches[-1].blocks.append(Markup(block))

    def _note_heading(self, block: Tag) -> None:
        if re.fullmatch(r"h\d", block.name):
            self.section = block["id"] = self._key(slug(block.get_text()))
            self.has_title |= block.name == "h1"

    def _code(self, cell: NotebookNode) -> Markup:
        if "solution" in tags(cell):
            source = re.sub(r"\A# Solution.*\n", "", cell.source)
            blocks = [code(source), *self.converter.outputs(cell)]
            return render("folded", title="Solution", blocks=blocks)
        if "exercise" in tags(cell):
            return self._exercise(cell)
        if _only_imports(cell.source) and not cell.outputs:
            return render("folded", title="Imports", blocks=[code(cell.source)])
        source = code(cell.source)
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            source = render("folded", title="Code", blocks=[source])
        outputs = [] if "notebook-only" in tags(cell) else self.converter.outputs(cell)
        return Markup("\n").join([source, *outputs])

    def _exercise(self, cell: NotebookNode) -> Markup:
        if "notebook-only" in tags(cell) or not runs_in_page(cell.source, self.exercises):
            return render("elsewhere", code=code(cell.source), **self.links)
        self.exercises.append(cell.source)
        boxes, source = blanks(cell.source)
        key = self._key(f"{self.section}-answer")
        return render("exercise", key=key, boxes=boxes, source=source, code=code(source))
