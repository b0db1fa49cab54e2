"""What one cell means: a number, however it is spelt, a missing value or a word."""

import re
from collections.abc import Iterable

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
_NEGATIVE = re.compile(r"\((.+)\)|(.*\d) *-")  # As accountants write them: (5) and 5-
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


def readings(cell: str) -> dict[str, float]:
    """The number in a cell, under each decimal mark that makes sense of it.

    >>> readings("$1,234.5"), readings("1,234"), readings("twelve")
    ({'.': 1234.5}, {'.': 1234.0, ',': 1.234}, {})
    """
    bare = _bare(cell)
    if negative := _NEGATIVE.fullmatch(bare):
        bare = "-" + (negative[1] or negative[2]).strip()
    return {
        mark: float(bare.translate(_TO_PYTHON[mark]))
        for mark, pattern in _NUMBER.items()
        if pattern.fullmatch(bare) and bare.count(mark) <= 1 and not bare.endswith(",")
    }


def is_number(cell: str) -> bool:
    return cell.replace(".", "", 1).isdecimal() or bool(readings(cell))  # The quick test first.


def is_missing(cell: str) -> bool:
    return _bare(cell).lower() in MISSING


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_code(cell: str) -> bool:
    """Whether the cell is like the postcode 02134, which a number could not hold."""
    return len(cell) > 1 and cell[0] == "0" and cell.isdigit()


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether numbers outnumber words. Missing values count for neither."""
    return sum(1 if is_number(cell) else 0 if is_missing(cell) else -1 for cell in cells) > 0


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove: 1,5 proves the comma, but 1,500 proves nothing."""
    return {mark for found in map(readings, cells) if len(found) == 1 for mark in found}


def _bare(cell: str) -> str:
    return UNIT.sub(" ", cell if cell.isascii() else cell.translate(_LOOKALIKES)).strip()
