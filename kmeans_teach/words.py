"""How numbers and lists are written, the same in every sentence, picture and message."""

import math
import re
from collections.abc import Iterable
from decimal import Context, Decimal
from functools import lru_cache
from typing import SupportsInt

EXACT = Context(prec=1_000)  # room for every digit of any float
SMALLEST, LARGEST = -5, 11  # the powers of ten that are always written out in full
# Where Excel would start a formula: in some countries, also after a semicolon. A signed number, or
# a dash for "no value", is not one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*([=@]|[+-](?![-\d\s.,%]*$|[\d.]+[eE][+-]?\d+$)))""")


def written(value: Decimal) -> str:
    """Write a number that is rounded already. Every other way to show a number ends here.

    >>> written(Decimal("-1234.50")), written(Decimal("2.3640e14")), written(Decimal("-0.00"))
    ('−1,234.5', '2.364e+14', '0')
    """
    if not value:
        return "0"
    power, text = value.adjusted(), str(value).lower()
    if not value.is_finite() or (SMALLEST <= power < 3 and "e" not in text):  # format is slow
        return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
    in_full = SMALLEST <= power <= LARGEST or (LARGEST < power <= 16 and "e" not in text)
    return format(value.normalize(EXACT), ",f" if in_full else "e").replace("-", "−")


def places_for(value: float, digits: int) -> int:
    """The decimal places that give a value this many significant digits."""
    return digits - 1 - math.floor(math.log10(abs(value) or 1))


def number(value: float, digits: int = 4) -> str:
    """Round to ``digits`` significant digits, though never to the left of the decimal point.

    >>> number(41.23456), number(44448.46), number(-0.5), number(2.36442e14)
    ('41.23', '44,448', '−0.5', '2.364e+14')
    """
    if abs(value) < 10 ** (LARGEST + 1):
        return fixed(value, places_for(value, digits))
    return written(Decimal(f"{value:.{digits - 1}e}"))


def fixed(value: float, decimals: int) -> str:
    """Round to at most ``decimals`` places, without trailing zeros."""
    return written(Decimal(f"{value:.{max(decimals, 0)}f}"))


def digits_apart(a: float, b: float, digits: int = 4) -> int:
    """How many digits it takes to see that two numbers differ; ``digits`` if they do not."""
    return next((n for n in range(digits, 13) if number(a, n) != number(b, n)), digits)


def percent(fraction: float) -> str:
    """
    >>> percent(0.936), percent(0.99996), percent(1)
    ('93.6%', 'over 99.9%', '100.0%')
    """
    return "over 99.9%" if 0.9995 <= fraction < 1 else f"{fraction:.1%}"


def count(amount: SupportsInt, noun: str) -> str:
    """
    >>> count(1, "point"), count(1200, "point")
    ('1 point', '1,200 points')
    """
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def ordinal(rank: int) -> str:
    """
    >>> ordinal(2), ordinal(12), ordinal(23)
    ('2nd', '12th', '23rd')
    """
    endings = {} if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{rank}{endings.get(rank % 10, 'th')}"


def listing(items: Iterable[object], most: int = 6, last: str = "and") -> str:
    """
    >>> listing("abc"), listing(range(9), most=3)
    ('a, b and c', '0, 1, 2 and 6 more')
    """
    names = [str(item) for item in items]
    if len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} more"]
    return f" {last} ".join([", ".join(names[:-1]), names[-1]]) if names[1:] else "".join(names)


def shorten(name: object, width: int = 40) -> str:
    """A name on one line, cut in the middle, since long names often differ at the end."""
    text = " ".join(str(name).split())
    return text if len(text) <= width else f"{text[: width * 2 // 3]}…{text[-(width // 3 - 1) :]}"


@lru_cache(4096)  # the same centroids are written out for point after point
def number_like(value: float, spread: float, digits: int = 4) -> str:
    """Round a value of a feature to ``digits`` digits of that feature's spread.

    >>> number_like(1.7e9 + 0.5, spread=11), number_like(1e-17, spread=2)
    ('1,700,000,000.5', '0')
    """
    if not 0 < spread < math.inf or abs(value) > 1e16:
        return number(value, digits)
    decimals = places_for(spread, digits)
    if spread >= 10 ** (LARGEST + 1):
        return number(round(float(value), decimals), digits)
    return fixed(value, decimals)


def spreadsheet_text(cell: str) -> str:
    """An apostrophe is how a spreadsheet is told that a cell is text, and not a formula.

    >>> print(*map(spreadsheet_text, ["=1+1", "a;@b", "-low", "-1.5", "-"]))
    '=1+1 a;'@b '-low -1.5 -
    """
    return _FORMULA.sub(r"\1'", cell)


def text_table(rows: list[list[str]]) -> str:
    """Right-aligned columns of plain text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)
