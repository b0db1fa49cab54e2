"""Rounding that survives a calculator.

A result is the true value, rounded. The numbers that lead to it are then given the fewest digits
from which it comes out again. They are Decimals, so what is checked is exactly what is printed.
"""

import math
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from functools import cache

from ..algorithm.rules import TIE
from ..words import EXACT, LARGEST, places_for, written

MOST_EXTRA_DIGITS = 40  # far past the last digit that a float holds
HALF, NEARLY_HALF = Decimal("0.5"), Decimal("0.49")


@cache
def unit(places: int) -> Decimal:
    """What the last digit is worth: 0.01 for two decimal places, 100 for minus two."""
    return Decimal(f"1e{-places}")


def rounded(value: Decimal, places: int) -> Decimal:
    """Round, unless exactly halfway: schools and calculators round that differently."""
    last = unit(places if places >= 0 else _in_full(value, places))
    down = value.quantize(last, ROUND_HALF_DOWN, EXACT)
    return down if down == value.quantize(last, ROUND_HALF_UP, EXACT) else value


def _in_full(value: Decimal, places: int) -> int:
    """Never round to the left of the point if a zero, as in 53,740, would pass for a true digit."""
    return max(places, 0) if value.adjusted() <= LARGEST else places


class Result:
    """A true value as it is printed. Anything between ``low`` and ``high`` rounds to it.

    A value about halfway keeps another digit, since only very long inputs could settle it.

    >>> print(Result(0.6312, 2), Result(0.625, 2))
    0.63 0.625
    """

    __slots__ = ("high", "low", "places", "value")

    def __init__(self, truth: float | Decimal, places: int) -> None:
        truth = Decimal(truth)
        places = _in_full(truth, places)
        value = truth.quantize(unit(places), context=EXACT)
        while abs(truth - value) > NEARLY_HALF * unit(places):
            places += 1
            value = truth.quantize(unit(places), context=EXACT)
        half = HALF * unit(places)
        self.value, self.places, self.low, self.high = value, places, value - half, value + half

    def follows_from(self, redone: Decimal, power: int = 1) -> bool:
        """Whether a number, or with ``power=2`` its square root, rounds to this result."""
        if power == 1:
            return self.low < redone < self.high
        return self.low * abs(self.low) < redone < self.high * self.high

    def __str__(self) -> str:
        return written(self.value)


def fewest_digits(
    values: Sequence[Decimal],
    places: int,
    holds: Callable[[list[Decimal]], bool],
    at_least: Sequence[int] | None = None,
) -> list[Decimal]:
    """Round the values to ``places``, or to as many more as it takes for an equation to hold.

    ``at_least`` gives each value places of its own, so that a small one is not shown as 0.

    >>> thirds = [Decimal(1) / 3] * 3
    >>> fewest_digits(thirds, 1, lambda terms: Result(1, 2).follows_from(sum(terms)))[0]
    Decimal('0.333')
    """
    for finer in range(places, places + MOST_EXTRA_DIGITS):
        if at_least:
            shown = [rounded(v, max(finer, own)) for v, own in zip(values, at_least, strict=True)]
        else:
            shown = [rounded(value, finer) for value in values]
        if holds(shown):
            break
    return shown


def contest(values: Sequence[float], digits: int, power: int = 1) -> list[Result]:
    """Round values of which the lowest wins, so that it is seen to win. Ties are left as ties.

    The largest gets ``digits`` digits. ``power`` is 2 for distances whose squares were compared.

    >>> print(*contest([0.0539, 1.5712, 2.3426], 3), "and", *contest([2.0001, 2.0004], 3))
    0.054 1.57 2.34 and 2.0001 2.0004
    """
    best = min(values)
    tie = best * (1 + TIE) ** (1 / power)
    lead = min((value - best for value in values if value > tie), default=math.inf)
    places = places_for(max(values), digits)
    while lead < 10.0**-places:
        places += 1
    return [
        Result(value, max(places, places_for(value, 2)) if value else places) for value in values
    ]
