"""Equations as on a blackboard. Each can be redone from its printed numbers, whole or in stages."""

from collections.abc import Callable, Sequence
from decimal import Decimal, localcontext
from operator import sub
from typing import NamedTuple

import numpy as np

from ..algorithm.step import Floats
from ..words import EXACT, places_for, written
from .rounding import Result, contest, fewest_digits, rounded

ZERO = Decimal(0)
MOST_LISTED = 6  # a longer sum shows its first three terms


class Distances(NamedTuple):
    """A point's coordinates as they are printed, and for each centroid a formula and its result."""

    point: list[str]
    formulas: list[str]
    results: list[str]


def compared(distances: Sequence[float], digits: int = 3) -> list[str]:
    """Distances or costs, with enough digits to see which is the lowest.

    >>> compared([1.23412, 1.23471]), compared([5, 12.3456])
    (['1.2341', '1.2347'], ['5', '12.3'])
    """
    return [str(result) for result in contest([float(d) for d in distances], digits)]


def distance_equations(
    point: Floats,
    centroids: Floats,
    power: int = 2,
    digits: int = 4,
    features: Sequence[int] | None = None,
    spreads: Sequence[float] | None = None,
) -> Distances:
    """From a point to each centroid: Euclidean distances, or with ``power=1`` Manhattan ones.

    ``features`` are those to write out; the rest are summed as "…". With their ``spreads``, each
    is shown to about ``digits`` digits of its own, even if it is too small to matter.

    >>> distance_equations(np.array([125, 10]), np.array([[208, 22]]))[1:]
    (['√((125 − 208)² + (10 − 22)²) = √(6,889 + 144)'], ['83.86'])
    >>> distance_equations(np.array([2, 5]), np.array([[11 / 3, 9]]), power=1)[1:]
    (['|2 − 3.667| + |5 − 9| = 1.667 + 4'], ['5.667'])
    """
    parts = np.abs(point - centroids) ** power
    results = contest((parts.sum(axis=1) ** (1 / power)).tolist(), digits, power)
    rests, cut = [ZERO] * len(centroids), features is not None and len(features) < len(point)
    if cut:
        parts[:, features] = 0
        rests = list(map(Decimal, parts.sum(axis=1).tolist()))
        point, centroids = point[features], centroids[:, features]
    width = len(point)
    terms: list[list[Decimal]] = [[]] * len(centroids)  # from the last numbers that were tried

    def all_follow(numbers: list[Decimal]) -> bool:
        for line, result in enumerate(results):
            differences = map(sub, numbers[:width], numbers[width * (line + 1) :])
            terms[line] = [d * d if power == 2 else abs(d) for d in differences]
            if not result.follows_from(sum(terms[line], rests[line]), power):
                return False
        return True

    places = min(result.places for result in results)
    own = [places_for(s, digits) if s else places for s in spreads or []] * (len(centroids) + 1)
    with localcontext(EXACT):
        exact = list(map(Decimal, point.tolist() + centroids.ravel().tolist()))
        texts = list(map(written, fewest_digits(exact, places, all_follow, own)))
        formulas = []
        for line, result in enumerate(results):
            added = _added_up(terms[line], rests[line] if cut else None, result, power)
            centroid = texts[width * (line + 1) : width * (line + 2)]
            formulas.append(_formula(texts[:width], centroid, list(map(written, added)), power))
    return Distances(texts[:width], formulas, list(map(str, results)))


def _added_up(
    terms: list[Decimal], rest: Decimal | None, result: Result, power: int
) -> list[Decimal]:
    """The middle of a distance's equation: what each feature adds, and then what the rest do."""
    if rest is not None:

        def in_one_go(shown: list[Decimal]) -> bool:
            return result.follows_from(sum(terms, shown[0]), power)

        places = result.places - (power - 1) * result.value.adjusted()
        (rest,) = fewest_digits([rest], places, in_one_go)
    rests = [] if rest is None else [rest]
    if power == 1:  # a plain difference is no longer than the numbers that it came from
        return terms + rests

    def in_stages(shown: list[Decimal]) -> bool:
        return result.follows_from(sum(shown, rest or ZERO), power)

    two_digits = [1 - term.adjusted() for term in terms]
    places = result.places - result.value.adjusted()
    return fewest_digits(terms, places, in_stages, two_digits) + rests


def _formula(point: list[str], centroid: list[str], added: list[str], power: int) -> str:
    differences = [
        f"{x} − ({c})" if c[0] == "−" else f"{x} − {c}"
        for x, c in zip(point, centroid, strict=True)
    ]
    rest = " + …" if len(added) > len(point) else ""
    if power == 2:
        return f"√(({')² + ('.join(differences)})²{rest}) = √({' + '.join(added)})"
    formula = f"|{'| + |'.join(differences)}|{rest}"
    return f"{formula} = {' + '.join(added)}" if len(added) > 1 else formula


def mean_equation(values: Floats, spread: float | None = None) -> str:
    """The mean of one feature's values, to four digits of that feature's ``spread``.

    >>> mean_equation(np.array([2, 5, 4]))
    '(2 + 5 + 4) / 3 = 11 / 3 = 3.667'
    >>> mean_equation(np.arange(101) / 7)
    '(0 + 0.14 + 0.29 + …) / 101 = 721.43 / 101 = 7.14'
    """
    size, first = len(values), values[0].item()
    places = _places(values, spread)
    with localcontext(EXACT):
        # Measured from one of them, values that are far from 0 lose no digits in the sum.
        true_total = size * Decimal(first) + Decimal((values - first).sum().item())
        true_mean = true_total / size
        three_digits = 2 - true_mean.adjusted()
        is_rounding_error = three_digits > places + 6
        mean = Result(true_mean, places if is_rounding_error else max(places, three_digits))
        return f"{_divided(values, true_total, mean, places)} = {mean}"


def mean_formula(distances: Floats, mean: Result) -> str:
    """How some distances come to a mean that is rounded already.

    >>> mean_formula(np.sqrt([2, 5]), Result(1.82514, 2))
    '(1.4142 + 2.2361) / 2 = 3.6503 / 2'
    """
    with localcontext(EXACT):
        return _divided(distances, Decimal(distances.sum().item()), mean, mean.places)


def _divided(values: Floats, true_total: Decimal, mean: Result, places: int) -> str:
    size, total = len(values), Result(true_total, mean.places)
    while not mean.follows_from(total.value / size):
        total = Result(true_total, total.places + 1)
    terms = _sum(values, places, lambda s: total.follows_from(s) and mean.follows_from(s / size))
    return f"({terms}) / {size:,} = {total} / {size:,}"


def median_equation(values: Floats, spread: float | None = None) -> str:
    """
    >>> median_equation(np.array([2, 5, 4]))
    'the middle of 2, 4, 5 is 4'
    >>> median_equation(np.array([2, 5, 4, 9]))
    'the middle two of 2, 4, 5, 9 give (4 + 5) / 2 = 9 / 2 = 4.5'
    """
    size, ordered = len(values), np.sort(values)
    places = _places(values, spread) + 1

    def listed(part: Floats) -> str:
        return ", ".join(written(rounded(Decimal(value), places)) for value in part.tolist())

    among = listed(ordered) if size <= MOST_LISTED else f"{size:,} values"
    middle = ordered[(size - 1) // 2 : size // 2 + 1]
    if size % 2:
        return f"the middle of {among} is {listed(middle)}"
    return f"the middle two of {among} give {mean_equation(middle, spread or np.ptp(values))}"


def sum_equation(values: Floats) -> str:
    """
    >>> sum_equation(np.sqrt([0, 2, 5]))
    '0 + 1.414 + 2.236 = 3.65'
    """
    truth = values.sum().item()
    with localcontext(EXACT):
        total = Result(truth, places_for(truth, 4))
        return f"{_sum(values, total.places, total.follows_from)} = {total}"


def chance(fraction: float) -> Result:
    """A chance, in per cent."""
    return Result(100 * fraction, places_for(100 * fraction, 2 if fraction < 0.1 else 3))


def chance_equation(part: float, whole: float) -> str:
    """
    >>> chance_equation(2**0.5, 30)
    '1.41 / 30 = 4.7%'
    """
    result = chance(part / whole)
    with localcontext(EXACT):
        top, bottom = fewest_digits(
            [Decimal(part), Decimal(whole)],
            places_for(whole, 3),
            lambda shown: result.follows_from(100 * shown[0] / shown[1]),
            at_least=[places_for(part or whole, 3), places_for(whole, 3)],
        )
    return f"{written(top)} / {written(bottom)} = {result}%"


def weighted_equations(weights: list[tuple[int, int]], distances: list[float]) -> list[str]:
    """Hartigan's costs, to be compared: each is a fraction of a squared distance.

    >>> weighted_equations([(2, 1), (1, 2)], [2, 3])
    ['2/1 × 2² = 8', '1/2 × 3² = 4.5']
    """

    def equation(top: int, bottom: int, distance: float, cost: Result) -> str:
        (shown,) = fewest_digits(
            [Decimal(distance)],
            places_for(distance, 3),
            lambda shown: cost.follows_from(top * shown[0] ** 2 / bottom),
        )
        return f"{top:,}/{bottom:,} × {written(shown)}² = {cost}"

    sides = [(*weight, d) for weight, d in zip(weights, distances, strict=True)]
    with localcontext(EXACT):
        costs = contest([top / bottom * d**2 for top, bottom, d in sides], 3)
        return [equation(*side, cost) for side, cost in zip(sides, costs, strict=True)]


def _places(values: Floats, spread: float | None) -> int:
    return places_for(spread or np.ptp(values) or values[0], 4)


def _sum(values: Floats, places: int, holds: Callable[[Decimal], bool]) -> str:
    """The terms of a sum, or the first few of a long one."""
    if len(values) > MOST_LISTED:
        terms = [written(rounded(Decimal(value), places)) for value in values[:3].tolist()] + ["…"]
    else:
        exact = list(map(Decimal, values.tolist()))
        shown = fewest_digits(exact, places, lambda shown: holds(sum(shown, ZERO)))
        terms = list(map(written, shown))
    return " + ".join(terms).replace("+ −", "− ")
