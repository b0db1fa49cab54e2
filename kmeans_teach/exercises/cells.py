"""Which exercise each cell of a notebook is, found by reading the cells and not by running them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

Cell = Mapping[str, Any]
MARKED = re.compile(r"""^[^#\n]*?\bmark\(\s*(?:exercise\s*=\s*)?(["'])(.+?)\1""", re.MULTILINE)
CHECKED = re.compile(r"^[^#\n]*?\bkt\.check\(\s*(\w*)", re.MULTILINE)
HEADING = re.compile(r"^\W*(?:Exercise|Question|Task) +(\w*\d(?:[\w.-]*\w)?)", re.MULTILINE)


def source_of(cell: Cell) -> str:
    return "".join(cell.get("source", ""))  # a file has a list of lines


def has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell.get("metadata", {}).get("tags", [])


def exercise_ids(cells: Sequence[Cell]) -> dict[int, str]:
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
