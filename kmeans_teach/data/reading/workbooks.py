"""Choose a sheet of an Excel workbook, and get its cells."""

import io
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ...words import listing
from ..limits import check_file
from ..table import Origin
from .cells import is_number
from .grid import TEXT, TOP_ROWS, Ambiguous, CellGrid


def read_sheet(raw: bytes, wanted: str | int | None) -> CellGrid:
    """The cells of the sheet that is wanted, or else of the one with the numbers."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        names = shown if wanted is None else [_named(book.sheet_names, wanted)]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    except CalamineError as error:
        raise ValueError(
            "This file cannot be opened as an Excel workbook. If it is a zip file, unpack it; "
            "if it has a password or is damaged, save it again as CSV UTF-8."
        ) from error
    name = _choose(sheets)
    check_file(sheets[name].height - TOP_ROWS, sheets[name].width)
    others = listing(repr(other) for other in sheets if other != name and sheets[other].height)
    notes = [f"Read the sheet {name!r} and left out {others}."] if others else []
    rows = sheets[name].to_python(skip_empty_area=False) or [[""]]
    cells = np.array([list(map(_as_text, row)) for row in rows], TEXT)
    stored = np.array([[type(cell) in (int, float) for cell in row] for row in rows])
    lengths = np.full(len(cells), cells.shape[1])
    return CellGrid(cells, np.strings.strip(cells), lengths, stored, Origin(sheet=name), notes)


def sheet_names(raw: bytes) -> list[str]:
    """Empty if the file cannot be opened."""
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(raw)).sheet_names
    except CalamineError:
        return []


def _named(names: list[str], wanted: str | int) -> str:
    if isinstance(wanted, str) and wanted in names:
        return wanted
    if isinstance(wanted, int) and 0 <= wanted < len(names):
        return names[wanted]
    choices = listing(map(repr, names), most=30, last="or")
    raise ValueError(f"The workbook has no sheet {wanted!r}. Choose {choices}.")


def _choose(sheets: dict[str, CalamineSheet]) -> str:
    """The sheet with the numbers. A page of notes has few, and they are lost among its words."""
    cells = {
        name: [str(c) for row in sheet.to_python(nrows=TOP_ROWS) for c in row[:100] if c != ""]
        for name, sheet in sheets.items()
    }
    numbers = {name: sum(map(is_number, cells[name])) for name in sheets}
    best = max(sheets, key=lambda name: (numbers[name], len(cells[name])))
    tables = [
        name
        for name in sheets
        if numbers[name] >= max(3, min(numbers[best] / 4, len(cells[name]) / 3))
    ]
    if len(tables) > 1:
        raise Ambiguous(
            f"The sheets {listing(map(repr, tables), most=30)} each hold a table of numbers. "
            f"Choose one, such as sheet={best!r}.",
            question="Which sheet holds your table?",
            keyword="sheet",
            choices={name: name for name in tables},
        )
    return best


def _as_text(cell: Any) -> str:
    """A workbook holds 45 as 45.0, and a date as a time at midnight."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0").removesuffix(" 00:00:00")
