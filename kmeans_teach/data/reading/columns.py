"""Turn a whole column of cells into numbers, or leave it as text, and say what was assumed."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...words import listing, shorten
from ..measurements import is_identifier, may_be_identifier
from .cells import MISSING_WORDS, are_codes, is_missing, mostly_numbers, readings, without_suffixes
from .grid import Ambiguous

LONG = 1e14  # From 15 digits up, a float shows or holds only some of them.
_WHOLE = re.compile(r"-?\d+(\.0)?")


def sample_of(cells: Any) -> Any:
    """Up to 1,000 cells or rows, from the top to the bottom."""
    return cells[:: len(cells) // 1000 + 1]


@dataclass
class ColumnReader:
    """Reads the columns of one file."""

    rows: np.ndarray  # Each row's number in the file, from 1.
    decimal: str | None  # The user's word, which settles every doubt.
    marks: set[str]  # The decimal marks that the file points to.
    missing: list[str]
    remarks: dict[str, list[str]] = field(default_factory=dict)

    def read(self, name: str, cells: np.ndarray, stored: np.ndarray) -> np.ndarray:
        for marker in self.missing:
            cells = np.where(cells == marker, "", cells)
        sample = [cell for cell in sample_of(cells).tolist() if not is_missing(cell)]
        if sample and not mostly_numbers(without_suffixes(sample)[0]):
            return self._as_words(name, cells)
        odd = cells[~np.strings.isdigit(cells)].tolist() if is_identifier(name) else []
        if are_codes(cells, sample) or not all(_WHOLE.fullmatch(c) or is_missing(c) for c in odd):
            return self._as_codes(name, cells)
        numbers = _plain_numbers(cells, {"."} if stored[cells != ""].all() else self.marks)
        if numbers is None and (numbers := self._as_numbers(name, cells, stored)) is None:
            return self._as_words(name, cells)
        numbers[np.isin(numbers, readings(self.missing)[0][:, 0])] = np.nan
        return self._with_every_digit(name, cells, numbers)

    def notes(self) -> list[str]:
        """One sentence for each remark, however many columns it applies to."""
        return [f"In {listing(names)}, {what}" for what, names in self.remarks.items()]

    def _remark(self, name: str, remark: str) -> None:
        self.remarks.setdefault(remark, []).append(shorten(name))

    def _with_every_digit(self, name: str, cells: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        """Whole numbers become integers, unless they are measurements with gaps."""
        present = ~np.isnan(numbers)
        if not present.any() or (numbers != numbers.round())[present].any():
            return numbers
        largest = abs(numbers[present]).max()
        if largest >= LONG and all(map(_WHOLE.fullmatch, written := cells[present].tolist())):
            if largest >= 2**63:
                return self._as_codes(name, cells)
            whole = np.array([int(cell.removesuffix(".0")) for cell in written], np.int64)
        elif largest < 2**53 and (present.all() or is_identifier(name)):
            whole = numbers[present].astype(np.int64)
        else:
            return numbers
        if present.all():
            return whole
        with_gaps = numbers.astype(object)
        with_gaps[present] = whole
        return with_gaps

    def _as_numbers(self, name: str, cells: np.ndarray, stored: np.ndarray) -> np.ndarray | None:
        """The column as numbers, however they are written, or None if that would lose too much."""
        distinct, places = _distinct(cells)
        bare, suffixes = without_suffixes(distinct)
        both, units = readings(bare)
        unread = np.flatnonzero(np.isnan(both).all(axis=1)).tolist()
        markers = {bare[i] for i in unread if is_missing(bare[i])}
        strays = [i for i in unread if bare[i] not in markers]
        if len(rows := np.flatnonzero(np.isin(places, strays))):
            first = f"{shorten(cells[rows[0]])!r} in row {self.rows[rows[0]]}"
            first += f" (with {len(rows) - 1:,} more)" if len(rows) > 1 else ""
            # A rare typing mistake costs its row, and so does one word for "no value", such as
            # "absent". Anything commoner, such as "3+", is part of the data, as is invoice C1207.
            one_word = len(strays) == 1 and cells[rows[0]].isalpha()
            is_code = may_be_identifier(name) and not one_word
            if is_code or len(rows) > max(1, len(cells) / (5 if one_word else 100)):
                self._remark(
                    name,
                    f"{first} is not a number, so the column was kept as text. "
                    "Correct those cells, or list them in missing=[...].",
                )
                return None
            self._remark(name, f"{first} is not a number and was read as missing.")
        if unusual := sorted(markers - MISSING_WORDS - {""}):
            self._remark(name, f"{listing(map(repr, unusual))} was read as missing.")
        if suffixes:
            self._remark(
                name, f"{listing(map(repr, sorted(suffixes)))} after a number was ignored."
            )
        if len(units - {""}) > 1 or units == {"", "%"}:
            mixture = listing(unit or "none" for unit in sorted(units))
            self._remark(name, f"the units differ ({mixture}) and were not converted.")
        point, comma = both[places].T
        point[stored] = comma[stored] = cells[stored].astype(float)
        return self._choose_readings(name, cells, point, comma)

    def _choose_readings(
        self, name: str, cells: np.ndarray, point: np.ndarray, comma: np.ndarray
    ) -> np.ndarray:
        """A cell with one reading keeps it. A cell with two, like 1,234, follows the evidence."""
        has_point, has_comma = ~np.isnan(point), ~np.isnan(comma)
        only = {".": has_point & ~has_comma, ",": has_comma & ~has_point}
        proved = {mark for mark in only if only[mark].any()}
        if len(proved) == 2:
            self._remark(name, "both . and , were read as decimal marks.")

        marks = {self.decimal} if self.decimal else proved or self.marks
        for i in np.flatnonzero(has_point & has_comma & (point != comma))[:1]:
            if len(marks) != 1:
                first, second = f"{point[i]:.15g}", f"{comma[i]:.15g}"
                raise Ambiguous(
                    f"{cells[i]!r} in row {self.rows[i]} of the column {name!r} could be "
                    f"{first} or {second}, and the rest of the file does not settle it. "
                    'Pass decimal="." for the first or decimal="," for the second.',
                    question=f"What number is {cells[i]} in the column {name}?",
                    keyword="decimal",
                    choices={first: ".", second: ","},
                )
            (other,) = {".", ","} - marks
            if other in cells[i] and not proved and not self.decimal:
                self._remark(
                    name,
                    f'"{other}" was read as a thousands separator. If it is the decimal mark, '
                    f'pass decimal="{other}".',
                )
        return np.where(has_comma if marks == {","} else only[","], comma, point)

    def _as_codes(self, name: str, cells: np.ndarray) -> np.ndarray:
        self._remark(name, "the values look like codes, so they were kept as text.")
        return self._as_words(name, cells)

    def _as_words(self, name: str, cells: np.ndarray) -> np.ndarray:
        distinct, places = _distinct(cells)
        words = set(distinct) - {""}
        if all(word.lower() in ("true", "false") for word in words):
            truths = [cell.lower() == "true" if cell else np.nan for cell in distinct]
            return np.array(truths, object if "" in distinct else bool)[places]
        if any("\n" in word for word in words):
            self._remark(
                name, "a cell has several lines. If it should not, look for a stray quotation mark."
            )
        markers = MISSING_WORDS & words
        # Beside other short codes, NA is Namibia or North America.
        if markers and any(re.fullmatch("[A-Z]{2,5}", word) for word in words - markers):
            markers.discard("NA")
        if markers:
            self._remark(name, f"{listing(map(repr, sorted(markers)))} was read as missing.")
        values = [np.nan if not cell or cell in markers else cell for cell in distinct]
        return np.array(values, object)[places]


def _plain_numbers(cells: np.ndarray, marks: set[str]) -> np.ndarray | None:
    """The quick way, for a column of gaps and numbers that Python itself can read."""
    if marks != {"."} and (np.strings.find(cells, ".") >= 0).any():
        return None  # 1.234 may be over a thousand.
    if marks == {","}:
        cells = np.strings.replace(cells, ",", ".")
    gaps = (cells == "") | (cells == "NA")
    try:
        return (np.where(gaps, "nan", cells) if gaps.any() else cells).astype(float)
    except ValueError:
        return None


def _distinct(cells: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The different cells, so that each is read once, and each row's place among them."""
    found: dict[str, int] = {}
    places = [found.setdefault(cell, len(found)) for cell in cells.tolist()]
    return list(found), np.array(places)
