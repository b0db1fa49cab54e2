"""Which exercise each cell of a notebook is, found by reading the cells and not by running them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from ..words import shorten

NotebookCell = Mapping[str, Any]
LONGEST_QUESTION = 400  # characters
MARKED = re.compile(r"""^[^#\n]*?\bmark\(\s*(?:exercise\s*=\s*)?(["'])(.+?)\1""", re.MULTILINE)
CHECKED = re.compile(r"^[^#\n]*?\bkt\.check\(\s*(\w*)", re.MULTILINE)
HEADING = re.compile(r"^\W*(?:Exercise|Question|Task) +(\w*\d(?:[\w.-]*\w)?)", re.MULTILINE)


def source_of(cell: NotebookCell) -> str:
    return "".join(cell.get("source", ""))  # a file has a list of lines


def has_tag(cell: NotebookCell, tag: str) -> bool:
    return not {tag, tag.replace("-", "_")}.isdisjoint(cell.get("metadata", {}).get("tags", []))


def question_above(cells: Sequence[NotebookCell], place: int) -> str:
    """The Markdown that a student sees after the exercise before, from its last heading on."""
    since = takewhile(lambda cell: not has_tag(cell, "exercise"), reversed(cells[:place]))
    prose = [
        source_of(cell)
        for cell in since
        if cell.get("cell_type") == "markdown"
        if not any(has_tag(cell, tag) for tag in ("solution", "remove-cell", "remove-input"))
    ]
    seen = re.sub(r"(?s)<!--.*?(-->|$)", "", "\n\n".join(reversed(prose)))
    return re.split(r"(?m)^(?=#+ )", seen)[-1]


@lru_cache(1000)  # a class hands in the same questions many times
def as_one_line(question: str, id: str) -> str:
    """For the instructor's page, which has the exercise's number already.

    >>> as_one_line("## Task 2.1: Distance\\nHow far is **A** from `B`?\\n\\n- a) 2 * 3", "2.1")
    'Distance. How far is A from B? a) 2 * 3'
    """
    words = re.sub(r"\A#+ .*\w(?=\n)", r"\g<0>.", question)
    words = re.sub(r"(?m)^(#+|[>-]) |\*\*|`", "", words)
    words = re.sub(rf"\A((Exercise|Question|Task) +)?{re.escape(id)}[:.]?\s", "", words)
    return shorten(" ".join(words.split()), LONGEST_QUESTION)


def is_the_instructors(cell: NotebookCell) -> bool:
    """Run All runs these too, and a mark that they get is not the student's."""
    return has_tag(cell, "solution") or has_tag(cell, "marking")


def exercise_ids(cells: Sequence[NotebookCell]) -> dict[int, str]:
    """The id of each marked exercise, by the position of its cell.

    ``kt.check`` is given no id, so it takes the number in the heading above it, or else the name
    of the function that it checks.
    """
    ids, heading = {}, ""
    for place, cell in enumerate(cells):
        source = source_of(cell)
        if cell.get("cell_type") == "markdown":
            heading = [heading, *HEADING.findall(source)][-1]
        elif has_tag(cell, "exercise"):
            if marked := MARKED.search(source):
                ids[place], heading = marked[2], ""
            elif checked := CHECKED.search(source):
                ids[place], heading = heading or checked[1], ""
    return ids
