"""Which rows under the header are data, and what their columns are called."""

import math
import re

import numpy as np

from ...words import count, listing
from .cells import is_word
from .grid import CellGrid
from .layout import Layout, filled, has_numbers, left_out

_TOTAL = re.compile(r"(?i)(grand |sub-? ?)?(totals?|totale|sum|summe|gesamt)( ?\(.*\)| général)?:?")
_AVERAGE = re.compile(r"(?i)(average|mean|median):?")
_CREDIT = re.compile(r"(?i)(sources?|notes?|quelle|fuente|fonte) ?:|©|```")


def data_rows(grid: CellGrid, used: np.ndarray, layout: Layout) -> np.ndarray:
    """The rows between the header and any totals or footnotes."""
    cells, notes, rows = grid.cells, grid.notes, used[used >= layout.skip]
    if len(rows) == 0:
        raise ValueError(
            "The file has column names but no rows under them. "
            "If its one row is data, pass header=None."
        )
    if (end := _footer(cells, rows, layout.numeric)) < len(rows):
        notes.append(left_out(len(rows) - end, "below the table", cells[rows[end]].tolist()))
    rows = rows[:end]
    # In a complete table, a row of bare separators is spacing. Among gaps, it may be a record.
    blank = np.setdiff1d(np.arange(rows[0], rows[-1]), rows, assume_unique=True)
    if len(blank := blank[grid.lengths[blank] > 1]):
        empty = (cells == "")[rows]
        if (empty.any(axis=0) & ~empty.all(axis=0)).any():
            where = listing(blank + 1)
            notes.append(f"Kept {count(len(blank), 'row')} with no values (row {where}).")
            return np.union1d(rows, blank)
    return rows


def _footer(cells: np.ndarray, rows: np.ndarray, numeric: list[int]) -> int:
    """Where among the rows the totals and footnotes start."""
    end, runs_on = len(rows), False
    for i in range(len(rows) - 1, max(len(rows) - 51, 0), -1):
        row = cells[rows[i]].tolist()
        j, label = next((j, cell) for j, cell in enumerate(row) if cell)
        if _TOTAL.fullmatch(label) or _AVERAGE.fullmatch(label):
            labels = [cell for cell in cells[:, j][rows] if cell]  # [rows, j] fails in NumPy 2.1.
            # "Average" may be a rating, but then the column repeats its words.
            rating = _AVERAGE.fullmatch(label) and len(set(labels)) < len(labels)
            if j in numeric or (labels.count(label) == 1 and not rating):
                end = i
                continue
        if _CREDIT.match(label):
            end = i
        elif not numeric or has_numbers(row, numeric) or filled(row) > max(1, len(numeric) / 2):
            break  # A footnote fills few cells, so this may be data.
        else:
            set_apart = rows[i] - rows[i - 1] > 1 or label.startswith(("*", "#"))
            is_prose = j in numeric and is_word(label) and " " in label and not label[0].isdigit()
            if set_apart or is_prose or runs_on:
                end = i
            runs_on = is_prose and j > 0  # A footnote may be split over several rows and cells.
    return end


def headings_of(
    grid: CellGrid, body: np.ndarray, rows: np.ndarray, header: int | None
) -> list[str]:
    """The header as written, if there is one. Refuses longer rows, and points out shorter ones."""
    headings = [] if header is None else grid.written[header, : grid.lengths[header]].tolist()
    lengths, present, notes = grid.lengths[rows], body != "", grid.notes
    # R writes no name over its column of row names.
    over = headings and (lengths == len(headings) + 1).all() and present[:, len(headings)].all()
    if over and len(set(body[:, 0].tolist())) == len(body):
        headings = ["", *headings]
        notes.append("The header is one name short, so column 1 was left unnamed.")
    width = len(headings) if headings else np.bincount(lengths).argmax()
    if len(long := rows[present[:, width:].any(axis=1)]):
        raise ValueError(
            f"Row {long[0] + 1} has more cells than the table has columns. If a value contains "
            f"{grid.origin.separator!r}, put it in quotation marks. If that is not what separates "
            'the cells, pass separator=, such as separator=";", or separator=" " for any white '
            "space."
        )
    if headings:
        width = max(j + 1 for j, name in enumerate(headings) if name.strip())
    if len(short := rows[(lengths < width) & present.any(axis=1)]):
        notes.append(
            f"Found {count(len(short), 'row')} with too few cells, starting at row "
            f"{short[0] + 1}. The cells at the end were read as missing."
        )
    return headings


def name_columns(body: np.ndarray, rows: np.ndarray, headings: list[str], notes: list[str]) -> dict:
    """A distinct name for each column, and its place. Spare separators leave empty ones to skip."""
    given = [" ".join(heading.split()) for heading in headings or [""] * body.shape[1]]
    names: dict[str, int] = {}
    for j, heading in enumerate(given):
        present = rows if heading else rows[body[:, j] != ""]
        if len(present) == 0:
            continue
        name = stem = heading or (f"Unnamed: {j}" if headings else f"column_{len(names) + 1}")
        copies = 0
        while name in names or (copies and name in given):
            copies += 1
            name = f"{stem}.{copies}"
        if copies:
            notes.append(f"The name {stem!r} is repeated, so column {j + 1} is called {name!r}.")
        if headings and len(present) < len(rows) / 2:
            notes.append(
                f"Column {j + 1} has no name and few values. "
                f"Check that row {present[0] + 1} has not moved sideways."
            )
        names[name] = j
    return names


def without_sums(columns: list[np.ndarray], rows: np.ndarray, notes: list[str]) -> slice:
    """The rows to keep: not a first or last one that is the sum of the others."""
    numbers = [column for column in columns if column.dtype.kind in "if"]
    for end, others in ((-1, slice(-1)), (0, slice(1, None))):
        summed = [column for column in numbers if not np.isnan(column[end])]
        # In fewer cells than this, the sums could agree by chance: 1, 2, 3, 6.
        enough = len(rows) > 4 and len(rows) * len(summed) >= 10
        is_origin = not any(column[end] for column in summed)  # the sum of any centred points
        if enough and not is_origin and all(_is_sum(c[end], c[others]) for c in summed):
            notes.append(f"Left out row {rows[end]}, which is the sum of the others.")
            return others
    for column in [column for column in columns if column.dtype == object][:2]:
        labels = {"Total", "TOTAL", "total", "Subtotal", "Grand Total"}
        if len(totals := rows[[cell in labels for cell in column]]):
            notes.append(
                f"Kept {count(len(totals), 'row')} labelled as a total (row {listing(totals)}). "
                "A total is not a point: remove any before clustering."
            )
    return slice(None)


def _is_sum(value: float, others: np.ndarray) -> bool:
    with np.errstate(invalid="ignore"):  # Infinities are for kmeans to complain about.
        agrees = math.isclose(value, np.nansum(others, dtype=float), rel_tol=1e-4)
    # Two 1s among 0s agree by chance.
    return agrees and math.isfinite(value) and int(np.count_nonzero(others)) > 1
