"""How far a picture's axes run, and where their ticks go."""

import math
from dataclasses import dataclass

import numpy as np

from ..algorithm.checks import extent
from ..algorithm.step import Floats
from ..words import number, number_like
from .projection import Projection

ASPECT = 4 / 3  # of a flat frame, width over height
SLIVER = 2.5  # data that fills less than 1/2.5 of the frame one way can be stretched
MOST_LABELS = 30  # points that are labelled, and so need a wider margin
Ticks = list[tuple[float, str]]


@dataclass(frozen=True, eq=False)
class View:
    """Two opposite corners of the frame, as positions on the projection's axes."""

    projection: Projection
    low: Floats
    high: Floats
    note: str = ""
    given_ticks: list[Ticks] | None = None  # for axes that are not features

    def fractions(self, positions: Floats) -> Floats:
        """Positions as fractions of the frame, from its lowest corner."""
        return (positions - self.low) / (self.high - self.low)

    def positions(self, fractions: Floats) -> Floats:
        return self.low + fractions * (self.high - self.low)

    def ticks(self, axis: int) -> Ticks:
        """Each tick's position, and its label in original units."""
        projection = self.projection
        if self.given_ticks:
            return self.given_ticks[axis]
        if not projection.labels[axis]:
            return []
        start, end = self.low[axis], self.high[axis]
        low, middle, high = projection.to_original(axis, [start, start / 2 + end / 2, end]).tolist()
        if not low < high:  # a constant feature, which scaling has put at 0
            return [(0.0, number(middle))]
        if middle - low < (high - low) / 4:
            found = _ticks_for_logs(low, high)
        else:
            found = round_ticks(low, high, 4 if projection.is_cube else 6)
        places = projection.from_original(axis, [value for value, _ in found]).tolist()
        ticks: Ticks = []
        for place, (_, label) in zip(places, found, strict=True):
            roomy = not ticks or place - ticks[-1][0] > (end - start) / 14
            if start <= place <= end and roomy:
                ticks.append((place, label))
        return ticks


def views(projection: Projection, anchor: Floats, others: Floats) -> list[View]:
    """The true view, in which what looks nearest is nearest; and for a sliver, a stretched one.

    The frame is fitted to ``anchor``, and grows only if some of the ``others`` fall outside it.
    """
    tight = _fitted(projection, *extent(anchor))
    roomy = _fitted(projection, *extent(np.vstack([anchor, others])))
    inside = abs(tight[0].fractions(others) - 0.5).max(initial=0) <= 0.501
    return [tight[0], *roomy[1:]] if inside else roomy


def _fitted(projection: Projection, low: Floats, high: Floats) -> list[View]:
    margin = 1.3 if len(projection.run.points) <= MOST_LABELS else 1.16
    margin = 1.04 if projection.is_cube else margin
    centre, reach = low / 2 + high / 2, (high / 2 - low / 2) * margin
    shape = np.ones(3) if projection.is_cube else np.array([ASPECT, 1])
    needs = reach / shape
    half = np.maximum((needs.max() or 1) * shape, 4 * np.spacing(abs(centre)))
    true = View(projection, centre - half, centre + half)
    if len(projection.run.columns) == 1 or not 0 < needs.min() * SLIVER < needs.max():
        return [true]
    factor = needs.max() / needs.min()
    name = projection.labels[needs.argmin()].splitlines()[0]
    note = (
        f"Stretched: {name} is drawn {number_like(factor, factor, 2)} times too large, so the "
        f"nearest {projection.measured_to} may not look nearest."
    )
    return [true, View(projection, centre - reach, centre + reach, note)]


def round_ticks(low: float, high: float, most: int = 6) -> Ticks:
    """Round values from ``low`` to ``high``, with their labels."""
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    gap = next(m * power for m in (1, 2, 5, 10) if m * power >= rough * 0.85)
    values = [i * gap for i in range(math.ceil(low / gap), math.floor(high / gap) + 1)]
    found = [(value, number_like(value, gap, 3)) for value in values]
    return found[::2] if max(len(label) for _, label in found) > 9 else found


def _ticks_for_logs(low: float, high: float) -> Ticks:
    """0, 1, 3, 10, 30 and so on, or over a wide range only the powers of ten."""
    first, last = math.floor(math.log10(max(low, 1))), math.ceil(math.log10(min(high, 1e300)))
    multiples = (1, 3) if last - first < 6 else (1,)
    values = [m * 10.0**power for power in range(first, last + 1) for m in multiples]
    return [(value, number(value)) for value in [0.0, *values]]
