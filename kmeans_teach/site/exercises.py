"""What a page can offer for an exercise cell: boxes to fill in, an editor, or only the notebook.

The build calls ``examine`` before each cell, and ``rehearse`` at the end. What they find is
kept in the cell's metadata.
"""

import json
import re
import subprocess
import sys
from base64 import b64decode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode

from ..exercises.notebook_cells import MARKED, exercise_ids, has_tag, question_above
from ..words import listing, shorten
from .exercise_code import COMMENT, blanks, modules_imported, names_set, names_used, parsed, solved
from .in_page import LIBRARIES, ONLY_NUMPY
from .modules import is_in_the_page
from .output_types import FINDINGS

FOUND = "kmeans_teach_exercise"
IMPORT = "from kmeans_teach.site import exercise_kernel as _exercise_kernel"
# "- **a.** Text", "(a) Text", "a) Text", or a table's row that starts "| **a** |".
OPTION = re.compile(r"^[\s|*_+>(-]*([a-zA-Z])[*_]*(?:[.):]|\s*\|)[*_]*\s+(.*)", re.MULTILINE)
TAGS = ("exercise", "solution", "marking", "remove-cell", "notebook-only")
Cells = list[NotebookNode]


@dataclass(frozen=True)
class Box:
    """With ``choices``, which gives each letter's text, it is radio buttons or tick boxes."""

    name: str
    hint: str
    choices: dict[str, str] = field(default_factory=dict)
    several: bool = False


@dataclass(frozen=True)
class Offer:
    """``reason`` is why it is only for the notebook, if it is. With no boxes, it is an editor."""

    id: str
    reason: str
    boxes: list[Box]
    source: str
    given: bytes  # for in_page.run

    @property
    def needs(self) -> str:
        """The library that the page lacks, if that is the reason."""
        library = re.search(r"needs (\S+)\.$", self.reason)
        return library[1] if library else ""

    @classmethod
    def of(cls, cell: NotebookNode) -> "Offer":
        found = cell.metadata[FOUND]
        boxes, source = blanks(cell.source) if "texts" in found else ([], cell.source)
        choices = (dict(found.get("choices", {})), found.get("several", False))
        given = b"" if found["reason"] else b64decode(found["given"])
        return cls(found["id"], found["reason"], [Box(*b, *choices) for b in boxes], source, given)


def examine(cells: Cells, index: int, execute: Callable[[str], Cells], live: bool) -> str:
    """If this cell is an exercise, try its solution. Returns what went wrong, if anything did.

    ``execute`` runs code in the notebook's kernel. ``live`` is whether its data may be published.
    """
    cell = cells[index]
    if cell.cell_type != "code" or not has_tag(cell, "exercise") or has_tag(cell, "remove-cell"):
        return ""
    later = takewhile(lambda other: not has_tag(other, "exercise"), cells[index + 1 :])
    solutions = [c.source for c in later if has_tag(c, "solution") and c.cell_type == "code"]
    answered = solved(cell.source, solutions[0]) if solutions else None
    question, reason = question_above(cells, index), _obstacle(cell)
    needs = names_used(parsed(cell.source)) | names_used(parsed("\n".join(answered or [])))
    spans = " ".join(re.findall(r"`+([^`]+)`", question))
    plan = {
        "ids": [id for _, id in MARKED.findall(cell.source)],
        "solved": answered,
        "blanks": [name for name, _ in blanks(cell.source)[0]],
        "has_comments": bool(COMMENT.search(cell.source)),
        "shown": sorted(_names_shown(cells[:index])),
        "needs": sorted(needs),
        "mentions": re.findall(r"(?<![\w.'\"])[^\W\d_]\w*", spans),
        "students": sorted(_students_names(cells[:index])),
        "for_page": not reason,
        "live": live,
    }
    outputs = execute(f"{IMPORT}\n_exercise_kernel.examine({plan!r})")
    shown = next(out.data[FINDINGS] for out in outputs if FINDINGS in out.get("data", {}))
    tagged = "It is tagged notebook-only." if has_tag(cell, "notebook-only") else ""
    found = {"reason": reason or tagged} | shown
    found |= {"id": exercise_ids(cells).get(index, ""), "ids": plan["ids"], "solved": answered}
    if "letters" in found:
        found["choices"] = _choices(question, found["letters"], found["right"])
    cell.metadata[FOUND] = found
    return found.get("failure", "")


def is_solved(cell: NotebookNode) -> bool:
    """Whether it is an exercise whose solution ``examine`` has found to be right."""
    return bool(cell.metadata.get(FOUND, {}).get("solved"))


def _obstacle(cell: NotebookNode) -> str:
    statements = parsed(cell.source)
    if not statements and re.search(r"^\s*[^#\s]", cell.source, re.MULTILINE):
        return "It is not plain Python."
    missing = {module for module in modules_imported(statements) if not is_in_the_page(module)}
    names = sorted({LIBRARIES.get(module.partition(".")[0], module) for module in missing})
    return f"It needs {listing(names)}." if names else ""


def questions(cells: Cells) -> list[str]:
    """All that ``examine`` takes from the prose. Any other prose can change without a new run."""
    asked = [question_above(cells, i) for i, cell in enumerate(cells) if has_tag(cell, "exercise")]
    return [*asked, *exercise_ids(cells).values()]


def _names_shown(above: Cells) -> set[str]:
    """What a reader of the page has seen the lesson define."""
    unseen = ("exercise", "solution", "marking", "remove-cell", "remove-input")
    shown = (c for c in above if c.cell_type == "code" and not any(has_tag(c, t) for t in unseen))
    return {name for cell in shown for name in names_set(parsed(cell.source))}


def _students_names(above: Cells) -> set[str]:
    """What the page's earlier exercises define, and the lesson has not defined again since."""
    names: set[str] = set()
    for cell in above:
        if FOUND in cell.metadata and not cell.metadata[FOUND]["reason"]:
            names |= names_set(parsed(cell.source))
        elif cell.cell_type == "code" and not has_tag(cell, "solution"):
            names -= names_set(parsed(cell.source))
    return names


def _choices(question: str, letters: str, right: str) -> dict[str, str]:
    """Each letter on offer, with its text if the question lists it. Empty if they are not known."""
    texts = {
        letter.lower(): re.sub(r"[*`]", "", text).strip(" |").replace(" |", ",")
        for letter, text in OPTION.findall(question)
    }
    listed = "".join(takewhile(texts.__contains__, ascii_lowercase))
    letters = letters or (listed if len(listed) > 1 and set(right) <= set(listed) else "")
    return {letter: texts.get(letter, "") for letter in letters}


def rehearse(cells: Cells) -> None:
    """Work the exercises with only the page's libraries, and keep from it those that fail."""
    offered = [cell for cell in cells if FOUND in cell.metadata and not Offer.of(cell).reason]
    if not offered:
        return
    with TemporaryDirectory() as name:
        folder, exercises = Path(name), []
        for number, cell in enumerate(offered):
            (folder / str(number)).write_bytes(given := Offer.of(cell).given)
            exercises.append([_as_answered(cell), str(number) if given else ""])
        (folder / "exercises.json").write_text(json.dumps(exercises), encoding="utf-8")
        script = Path(__file__).with_name("exercise_rehearsal.py")
        subprocess.run([sys.executable, "-P", script], cwd=folder, check=True)
        shown = json.loads((folder / "shown.json").read_bytes())
    for cell, outputs in zip(offered, shown, strict=True):
        found = cell.metadata[FOUND]
        found["reason"] = _failure(outputs, has_solution=bool(found["solved"]))


def _as_answered(cell: NotebookNode) -> str:
    found = cell.metadata[FOUND]
    if "texts" in found:
        boxes = [f"{name} = _typed({text!r})" for name, text in found["texts"].items()]
        return "\n".join([*boxes, Offer.of(cell).source])
    return "\n".join(found["solved"][::2]) if found["solved"] else cell.source


def _failure(outputs: list[dict[str, Any]], has_solution: bool) -> str:
    text = "\n".join(output.get("text", "") for output in outputs)
    if missing := re.search(ONLY_NUMPY.format("(.+)"), text):
        return f"It needs {missing[1]}."
    if errors := [output["text"] for output in outputs if output["kind"] == "error"]:
        return f"In a web page it stops with {errors[0].splitlines()[-1].rstrip('.')}."
    if has_solution and not any(output.get("right") for output in outputs):
        return f'In a web page its solution gets "{shorten(text, 200)}"'
    return ""


def report(cells: Cells) -> Iterator[str]:
    """What an author should know of each exercise, apart from that it works."""
    seen: set[str] = set()
    for number, cell in enumerate(cells, 1):
        if cell.cell_type == "code" and not any(has_tag(cell, tag) for tag in TAGS):
            if marked := MARKED.search(cell.source):
                advice = f"Tag cell {number} exercise."
                yield f"Exercise {marked[2]} will not work in the page. {advice}"
        elif found := cell.metadata.get(FOUND):
            start = shorten(cell.source.strip().partition("\n")[0])
            name = f"Exercise {found['id']}" if found["id"] else f"The exercise {start}"
            if found["reason"]:
                yield f"{name} will not work in the page. {found['reason']}"
            elif found["publishes"]:
                yield f"{name} publishes {listing(found['publishes'], most=100)}."
            if found["id"] and not found["solved"]:
                yield f"{name} has no solution cell with code in it, so its marking was not tried."
            if len(set(found["ids"])) > 1:
                yield f"{name} shares its cell with others, whose marks the page will not keep."
            if found["id"] in seen - {""}:
                yield f"{name} is in two cells. Give each its own id, for the gradebook."
            seen.add(found["id"])
