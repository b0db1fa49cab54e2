"""Find where the table starts, under its titles. Notes number rows from 1, as Excel does."""

import re
from itertools import takewhile
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np

from ...words import count, shorten
from .cells import UNIT, is_comment, is_number, is_word, mostly_numbers, without_suffixes
from .grid import TOP_ROWS

Texts = list[str]

_YEAR = re.compile(r"((18|19|20)\d\d|2100)(\.0)?")
# What a further header row says of a column of numbers: "kg", "(mm)", a question or a type.
_DESCRIPTION = re.compile(r"(?i).{1,2}|.*[(\[{/°].*|.* .* .*|continuous|numeric|int\w*|float\d*")
_ROLES = {"", "-", "class", "meta", "ignore"}  # and of any column


class Layout(NamedTuple):
    header: int | None  # the row of column names
    skip: int  # how many rows come before the data
    numeric: list[int]  # the columns that hold numbers
    doubted: int | None  # a row that could be either the header or data


def find_layout(cells: np.ndarray, used: Any, header: int | str | None, notes: list[str]) -> Layout:
    """Find the header, which is words above columns of numbers. ``used`` rows are not blank."""
    # The last of the opening comments may be the header, as NumPy writes it.
    comments = list(takewhile(lambda i: is_comment(cells[i, 0]), used))[:-1]
    used = used[len(comments) :][:TOP_ROWS].tolist()
    if not used:
        raise ValueError("The file is empty. Check that it was saved with its data.")
    if isinstance(header, int) and header not in used:
        raise ValueError(
            f"header={header} points to row {header + 1}, which is empty or too far down. "
            f"Give the number of rows above the column names, such as header={used[0]}."
        )
    bare = (without_suffixes(column)[0] for column in cells[: used[-1] + 1].T.tolist())
    top = [list(row) for row in zip(*bare, strict=True)]
    # Titles and footnotes fill few cells. Each row votes once per cell, so they are outvoted.
    usual = median_low(filled(top[i]) for i in used for _ in range(min(filled(top[i]), 3)))
    full = [i for i in used if filled(top[i]) > usual / 2]
    columns = zip(*(top[i] for i in full[1:] or full), strict=True)
    numeric = [j for j, column in enumerate(columns) if mostly_numbers(column)]
    # A survey with one reply has more rows of headings than of numbers.
    numeric = numeric or [j for j, cell in enumerate(top[full[-1]]) if is_number(cell)]

    doubted = None
    if isinstance(header, str):
        header = _find_header(top, used, numeric, usual)
        if header is None:
            doubted = full[0]
            notes.append(
                f"Row {full[0] + 1} looks like data, so the columns were numbered. "
                f"If it holds their names, pass header={full[0]}."
            )
        elif any(map(is_number, top[header])):
            doubted = header
            notes.append(
                f"Row {header + 1} was read as column names, though it holds numbers. "
                "If it is data, pass header=None."
            )
    if header is None:
        first = skip = next(i for i in used if i in full or mostly_numbers(pick(top[i], numeric)))
    else:
        first, skip = header, header + 1
        while skip in used[:-1] and _is_subheader(top[skip], top[skip + 1 :], numeric):
            skip += 1
        if skip > header + 1:
            notes.append(left_out(skip - header - 1, "under the header", top[header + 1]))
    if titles := [top[i] for i in comments + used if i < first]:
        notes.append(left_out(len(titles), "above the table", titles[0]))
    return Layout(header, skip, numeric, doubted)


def _find_header(top: list[Texts], used: list[int], numeric: list[int], usual: int) -> int | None:
    data = [i for i in used if filled(top[i]) > usual / 2 and has_numbers(top[i], numeric)]
    if not data:
        return next(i for i in used if filled(top[i]) >= usual)

    def could_be_header(i: int) -> bool:
        row, above = top[i], [top[j] for j in data if j < i]
        if filled(row) < usual / 2 or (usual > 1 and not any(row[1:])):
            return False  # A title.
        if len(row) > 3 and not is_number(row[0]) and row[1:] == [top[j][0] for j in used if j > i]:
            return True  # A table of distances has the same names across and down.
        if i == data[0]:
            return _numbers_are_names(row, [top[j] for j in data[1:]], numeric)
        # R and pandas write no name over the row numbers, which may be the only numbers.
        over_row_numbers = numeric == [0] and not row[0] and i < data[0]
        if i in data or not (over_row_numbers or any(map(is_word, pick(row, numeric)))):
            return False
        # Details such as "Year, 2024" look like data, but are set apart or narrower.
        apart = i - 1 not in used or all(filled(other) < filled(row) for other in above)
        return not above or (apart and filled(row) >= usual and len(above) < len(data) / 2)

    def merit(i: int) -> tuple[int, int]:
        # Units and group names repeat themselves. Among equals, a blank row above marks the start.
        return len(set(top[i]) - {""}), max(j for j in used if j <= i and j - 1 not in used)

    return max(filter(could_be_header, used[:100]), key=merit, default=None)


def _numbers_are_names(row: Texts, below: list[Texts], numeric: list[int]) -> bool:
    """Whether a row with numbers in it is a header: years, 0, 1, 2, ..., or numbers among words."""
    cells = pick(row, numeric)
    numbers = [cell for cell in cells if is_number(cell)]
    under = [cell for other in below for cell in pick(other, numeric) if cell]
    if all(map(_YEAR.fullmatch, numbers)) and len(set(numbers)) == len(numbers):
        dated = [j for j in numeric if is_number(row[j])]
        under = [cell for other in below for cell in pick(other, dated) if cell]
        return sum(bool(_YEAR.fullmatch(cell)) for cell in under) < len(under) / 2
    if len(numbers) > 1 and numbers == [str(j) for j in range(len(numbers))]:
        return len(numbers) > 3 or not all(cell.isdigit() for cell in under)
    return sum(map(is_word, cells)) >= len(numbers)


def _is_subheader(row: Texts, below: list[Texts], numeric: list[int]) -> bool:
    """Whether a row describes the columns. One that may be data, like "P1, absent", is not."""
    words = {j: row[j] for j in numeric if is_word(row[j]) or UNIT.search(row[j])}
    recurs = any(other[j] == word for j, word in words.items() for other in below[2:])
    if has_numbers(row, numeric) or recurs:
        return False
    unlabelled = filled(row) == filled(pick(row, numeric))
    described = any(map(_DESCRIPTION.fullmatch, words.values()))
    return set(row) <= _ROLES or described or (unlabelled and bool(words))


def pick(row: Texts, columns: list[int]) -> Texts:
    return [row[j] for j in columns]


def has_numbers(row: Texts, numeric: list[int]) -> bool:
    return any(map(is_number, pick(row, numeric)))


def filled(row: Texts) -> int:
    return sum(map(bool, row))


def left_out(rows: int, where: str, first: Texts) -> str:
    lead = ", starting with" if rows > 1 else ":"
    quoted = shorten(", ".join(filter(None, first)), 60)
    return f"Left out {count(rows, 'row')} {where}{lead} {quoted!r}."
