"""What one cell means: a number, however it is spelt, a missing value or a word."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

# Among numbers, any of these means "no value", in either letter case.
MISSING = {
    *("", "-", "--", "---", "—", ".", "..", "...", "…", ":", "?", "\\n", "<na>"),
    *("na", "n/a", "n.a.", "nd", "n.d.", "nan", "null", "none", "missing", "unknown"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"),
}
# Among words the list is shorter, since "None" is a fair answer and "Nan" is a name.
MISSING_WORDS = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"}

UNIT = re.compile(r"%|[A-Z]{0,2}\$|[¢£¥\u20a0-\u20bf]|USD|EUR|GBP|INR|CHF|Rs\.?|kr\.?|zł")
_LOOKALIKES = str.maketrans("−–－．，％’\u00a0\u2009\u202f", "---.,%'   ")
_LIKE_ONES = _LOOKALIKES | str.maketrans("23456789", "11111111")
_DIGITS = re.compile(r"[.,]?\d(.*\d)?|(?i:inf)")
_NEGATIVE = re.compile(r"\((.+)\)|(.*\d) *-")  # As accountants write them: (5) and 5-
_SUFFIXED = re.compile(r"(.*\d)(?:\s+|(?=[*†]))([^\W\d_][^\d\s]{0,7}|°[CF]?|[*†]+)")
# Statistics offices write 10.4 e, or 10.4*. But 10.4 in is a length, and 10.4 bn is far more.
_FLAGS = re.compile(r"(?!(in|bn|sec)$)[bcdefinprsuz]{1,4}|[*†]+")
_GROUP_MARKS = {".": ", '", ",": ". '"}  # For each decimal mark, what may stand between thousands.
_NUMBER = {
    mark: re.compile(
        rf"""[+-]?\ *(?=[{mark}]?\d)
        (\d* | [1-9]\d?\d?([{groups}]\d\d\d)+ | [1-9]\d?(,\d\d)+,\d\d\d)  # 1234, 1,234 or 1,23,456
        ([{mark}]\d*)? ([eE][+-]?\d+)? | [+-]?(?i:inf|infinity)""",
        re.VERBOSE,
    )
    for mark, groups in _GROUP_MARKS.items()
}
_TO_PYTHON = {mark: str.maketrans(mark, ".", groups) for mark, groups in _GROUP_MARKS.items()}


class Form(NamedTuple):
    """How a number is written: where its digits are, and the decimal marks that suit them."""

    digits: slice
    marks: list[str]
    sign: int
    unit: str


def readings(cells: list[str]) -> tuple[np.ndarray, set[str]]:
    """Each cell's number with a decimal point and with a decimal comma, and the units met.

    >>> values, units = readings(["$1,234.5", "1,234", "twelve"])
    >>> values.tolist(), sorted(units)
    ([[1234.5, nan], [1234.0, 1.234], [nan, nan]], ['', '$'])
    """
    # $2,345 and $6,789 are both written like $1,111, so a column has few forms to work out.
    forms = list(map(_form, _translated(cells, _LIKE_ONES)))
    digits = [cell[form.digits] for cell, form in zip(cells, forms, strict=True)]
    values = np.full((len(cells), 2), np.nan)
    for side, mark in enumerate(".,"):
        signs = np.array([form.sign * (mark in form.marks) for form in forms], int)
        suited = signs != 0
        plain = _translated(digits, _LOOKALIKES, _TO_PYTHON[mark])[suited]
        values[suited, side] = signs[suited] * plain.astype(float)
    return values, {form.unit for form in forms if form.marks}


def _translated(cells: list[str], *tables: dict) -> np.ndarray:
    """``str.translate`` on every cell, in one call."""
    text = reduce(str.translate, tables, "\0".join(cell.replace("\0", "?") for cell in cells))
    return np.array(text.split("\0")[: len(cells)], object)


def marks_for(cell: str) -> list[str]:
    """The decimal marks under which this cell is a number."""
    return _form(cell.translate(_LIKE_ONES)).marks


@lru_cache(20_000)
def _form(cell: str) -> Form:
    digits, bare = _DIGITS.search(UNIT.sub(lambda unit: "_" * len(unit[0]), cell)), _bare(cell)
    if digits is None or "_" in digits[0]:
        return Form(slice(0), [], 1, "")
    if negative := _NEGATIVE.fullmatch(bare):
        bare = "-" + (negative[1] or negative[2]).strip()
    marks = [
        mark
        for mark, pattern in _NUMBER.items()
        if pattern.fullmatch(bare) and bare.count(mark) <= 1 and not bare.endswith(",")
    ]
    sign = -1 if bare.startswith("-") else 1
    return Form(slice(*digits.span()), marks, sign, "".join(UNIT.findall(cell)))


def is_number(cell: str) -> bool:
    return bool(marks_for(cell))


def is_missing(cell: str) -> bool:
    plainly_a_value = cell[-1:].isdigit() or cell[:1].isdigit()  # most cells, and quick to tell
    flagged = cell.startswith(": ") and len(cell) < 7  # Eurostat gives a letter for the reason.
    return not plainly_a_value and (flagged or _bare(cell).lower() in MISSING)


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_comment(line: str) -> bool:
    return line.startswith(("# ", "##", "% ")) or line.strip() in ("#", "%")


def are_codes(cells: np.ndarray, sample: list[str]) -> bool:
    """Whether these only look like numbers: 02134, +447700900123, room 2E1 or section 1.10."""
    padded = cells[np.strings.startswith(cells, "0") | np.strings.startswith(cells, "+")]
    padded = padded[np.strings.find(padded, ".") < 0]
    if re.search(r"(?m)^(0\d+|\+\d{9,})$", "\n".join(padded.tolist())):
        return True
    rooms = all(re.fullmatch(r"\d+E\d+", cell) for cell in sample)
    tenths = {cell for cell in sample if cell.endswith(".10")}
    sections = any({cell[:-1], cell[:-2] + "9"} & set(sample) for cell in tenths)
    outline = sections and all(re.fullmatch(r"\d+\.[1-9]\d?", cell) for cell in sample)
    return bool(sample and (rooms or outline))


def without_suffixes(cells: list[str]) -> tuple[list[str], set[str]]:
    """A column without the unit after every number, or the flags after some; and what was removed.

    >>> without_suffixes(["mass", "10.4 kg", "9 kg"])
    (['mass', '10.4', '9'], {'kg'})
    >>> without_suffixes(["1 kg", "500 g"])
    (['1 kg', '500 g'], set())
    """
    matches = (_SUFFIXED.fullmatch(cell) for cell in cells if not cell[-1:].isdigit())
    found = [match for match in matches if match and not is_word(match[1])]
    suffixes = {match[2] for match in found}
    if not found:
        return cells, suffixes
    if any(map(is_number, cells)):
        suffixes = set(filter(_FLAGS.fullmatch, suffixes))
    elif len(suffixes) > 1:
        suffixes = set()
    bare = {match[0]: match[1] for match in found if match[2] in suffixes}
    return [bare.get(cell, cell) for cell in cells], suffixes


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether numbers outnumber words. Missing values count for neither."""
    return sum(1 if is_number(cell) else 0 if is_missing(cell) else -1 for cell in cells) > 0


def _bare(cell: str) -> str:
    return UNIT.sub(" ", cell.translate(_LOOKALIKES)).strip()
