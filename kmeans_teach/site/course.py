"""Which notebooks a site is made of: the course's own lessons, by number, and anyone else's."""

from __future__ import annotations

import os
import re
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING

from ..data.bundled import bundled

if TYPE_CHECKING:
    from nbformat import NotebookNode

# By name, so that a notebook that someone has saved beside them is not published with them.
COURSE = (
    "01_watch_it_run",
    "02_the_arithmetic",
    "03_bad_starts",
    "04_unscaled_data",
    "05_choosing_k",
    "06_reading_clusters",
    "07_where_it_fails",
    "08_case_studies",
    "09_beyond_the_plane",
    "10_your_own_data",
    "11_customer_segments",
    "12_variations",
    "13_hierarchies",
    "14_density",
    "lecture",
)
LINKING_SENTENCE = re.compile(
    r"(?P<before>(?:\.md#|[^.\n])*?)"  # which may have a link to the glossary
    r"\[[^\]\n]*\]\((?P<name>[\w-]+)\.ipynb\)(?:\.\w|[^.\n])*\.?"
)


def course() -> dict[str, Path]:
    """Each lesson, under what the command calls it: "1", "2" and so on, or "lecture"."""
    folder = bundled("notebooks")
    return {name.split("_")[0].lstrip("0"): folder / f"{name}.ipynb" for name in COURSE}


def find(notebook: str | int | os.PathLike) -> tuple[Path, bool]:
    """Its path, and whether it was asked for as one of the course's."""
    name, lessons = str(notebook), course()
    if name.lstrip("0") in lessons:
        return lessons[name.lstrip("0")], True
    if name.isdecimal():
        last = max(int(number) for number in lessons if number.isdecimal())
        raise ValueError(f"There is no lesson {name}. The lessons are numbered from 1 to {last}.")
    return Path(name).expanduser().resolve(), False


def follow_order(
    cells: list[NotebookNode], names: list[str], following: str | None, is_stock: bool
) -> list[NotebookNode]:
    """The cells without any "Next:" that does not point to the following page.

    A stock lesson also loses any sentence that points to a lesson that is not among ``names``.
    """

    def kept(sentence: re.Match) -> str:
        if sentence["before"].strip() == "Next:":
            return sentence[0] if sentence["name"] == following else ""
        return "" if is_stock and sentence["name"] not in names else sentence[0]

    cells = deepcopy(cells)
    for cell in cells:
        if cell.cell_type == "markdown" and ".ipynb" in cell.source:
            cell.source = LINKING_SENTENCE.sub(kept, cell.source)
    return cells
