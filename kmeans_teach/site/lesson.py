"""A notebook as a page to read, in which each prediction hides what comes after it."""

import pickle
import re
from base64 import b64decode
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from bs4 import Tag
from markupsafe import Markup
from nbformat import NotebookNode

from ..exercises.notebook_cells import as_one_line, question_above
from .exercises import Offer
from .listings import code
from .markup import Converter, is_prediction, slug
from .notebooks import tags
from .outline import Item, digest, exercise_name, subject
from .output_types import ACTIVITY
from .templating import render


def _only_imports(source: str) -> bool:
    return all(line.startswith(("import ", "from ")) for line in source.splitlines() if line)


def _unused(name: str, taken: set[str]) -> str:
    key, number = name, 1
    while key in taken:
        number += 1
        key = f"{name}-{number}"
    return key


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
        self.items: list[Item] = []
        self.activities: Counter[str] = Counter()  # how many of each kind
        self.section = "top"
        self.has_title = False
        self.keys: set[str] = {"show-all", "hide-all"}  # the page's own ids
        for place, cell in enumerate(cells):
            if cell.cell_type == "markdown":
                self._add_prose(cell)
            elif "exercise" in tags(cell) and "solution" not in tags(cell) and cell.source.strip():
                self.stretches[-1].blocks.append(self._exercise(cell, question_above(cells, place)))
            elif cell.cell_type == "code" and (cell.source.strip() or cell.outputs):
                self.stretches[-1].blocks.append(self._code(cell))

    def outline(self, name: str, title: str, address: str) -> dict[str, Any]:
        """What every page is told about this lesson. ``name`` is its notebook's stem."""
        items = [{k: v for k, v in asdict(item).items() if v} for item in self.items]
        return {"name": name, "title": title, "address": address, "items": items}

    def _key(self, name: str) -> str:
        """An id for the page. Version 1 of the browser's storage filed work under these."""
        key = _unused(name, self.keys)
        self.keys.add(key)
        return key

    def _add_item(self, kind: str, name: str, element: str, **more: str) -> None:
        name = _unused(name, {item.id for item in self.items})
        self.items.append(Item(kind, name, element, **more))

    def _add_prose(self, cell: NotebookNode) -> None:
        blocks = self.converter.prose(cell.source, cell.get("attachments"))
        # Saved work is found by its heading or its prediction, so those are never folded.
        is_plain = not any(is_prediction(it) or re.fullmatch(r"h\d", it.name) for it in blocks)
        is_collapsed = cell.metadata.get("jupyter", {}).get("source_hidden")
        if "solution" in tags(cell) or (is_collapsed and is_plain):
            title = "Solution" if "solution" in tags(cell) else "More"
            folded = render("folded", title=title, blocks=map(Markup, blocks))
            self.stretches[-1].blocks.append(folded)
            return
        for block in blocks:
            if is_prediction(block):
                key = self._key(f"{self.section}-prediction")
                self.stretches.append(Stretch(Markup(block.decode_contents()), key))
                name = f"prediction-{digest(block.get_text())}"
                self._add_item("prediction", name, key, cell=cell.get("id", ""))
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
            blocks = [code(source), *self._outputs(cell)]
            return render("folded", title="Solution", blocks=blocks)
        if _only_imports(cell.source) and not cell.outputs:
            return render("folded", title="Imports", blocks=[code(cell.source)])
        source = code(cell.source) if cell.source else Markup()
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            source = render("folded", title="Code", blocks=[source])
        outputs = [] if "notebook-only" in tags(cell) else self._outputs(cell)
        return Markup("\n").join([source, *outputs])

    def _outputs(self, cell: NotebookNode) -> list[Markup]:
        for output in cell.outputs:
            if captured := output.get("data", {}).get(ACTIVITY):
                self._note_activity(pickle.loads(b64decode(captured["pickle"])))
        return self.converter.outputs(cell, panels=True)

    def _note_activity(self, activity: Any) -> None:
        kind = activity.kind
        self.activities[kind] += 1
        if kind != "player":  # which holds nothing of the student's
            name = f"{kind}-{subject(activity)}".rstrip("-")
            self._add_item(kind, name, f"{kind}-{self.activities[kind]}")

    def _exercise(self, cell: NotebookNode, question: str) -> Markup:
        offer = Offer.of(cell)
        if offer.reason:
            return render("elsewhere", code=code(cell.source), needs=offer.needs, **self.links)
        key = self._key(f"{self.section}-answer")
        # A marked exercise with a new id is a new exercise, even in the old one's cell.
        marked = {"number": offer.id, "asks": as_one_line(question, offer.id)}
        known_by = marked if offer.id else {"cell": cell.get("id", "")}
        self._add_item("exercise", exercise_name(cell.source, offer.id), key, **known_by)
        given = self.converter.given(offer.given)
        return render("exercise", key=key, offer=offer, given=given, code=code(offer.source))
