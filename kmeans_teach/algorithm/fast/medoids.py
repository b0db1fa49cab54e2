"""The medoid of a large cluster, sooner than by the definition."""

import numpy as np

from ..distances import SquaredDistances
from ..metrics import EUCLIDEAN
from ..step import Floats

TABLE_UP_TO = 300  # members; for so few, one matrix product is the quicker


def manhattan_totals(members: Floats) -> Floats:
    """Each member's sum of Manhattan distances to the others, by sorting each feature."""
    totals = np.zeros(len(members))
    below = np.arange(1, len(members))
    for feature in members.T:
        order = feature.argsort()
        # The gap between two neighbours is crossed once for each member on its far side.
        gaps = np.diff(feature[order])
        totals[order[1:]] += (gaps * below).cumsum()
        totals[order[-2::-1]] += (gaps[::-1] * below).cumsum()
    return totals


def euclidean_totals(members: Floats) -> Floats:
    """Each member's sum of distances to the others; infinity if it cannot be the medoid.

    Past a few hundred members, no table of all pairs is made. The sum is shaped like a bowl, so
    it lies above each of its tangent planes. Measuring one member gives such a plane, and so
    a floor under everybody else's sum.
    """
    if len(members) <= TABLE_UP_TO:
        return np.sqrt(SquaredDistances(members)(members)).sum(axis=1)
    members = np.asfortranarray(members)
    floors, totals = _first_floors(members), np.full(len(members), np.inf)
    while floors[row := floors.argmin()] <= totals.min() * (1 + 1e-9):
        differences = members - members[row]
        lengths = EUCLIDEAN.lengths(differences)
        downhill = np.divide(1, lengths, out=0 * lengths, where=lengths > 0) @ differences
        floors = np.maximum(floors, lengths.sum() - differences @ downhill)
        totals[lengths == 0], floors[lengths == 0] = lengths.sum(), np.inf  # it, and its copies
    return totals


def _first_floors(members: Floats) -> Floats:
    """By Hölder's inequality Σd ≥ √((Σd²)³ / Σd⁴), which is close when there are many features."""
    x = members - members[0]  # first, so that copies of one point are exactly zero
    x -= x.mean(axis=0)
    unit = abs(x).max()
    if unit == 0:
        return np.zeros(len(x))
    x /= unit
    squares, ones = (x**2).sum(axis=1), np.ones(len(x))
    # Every squared distance is in left @ right.T, which need never be worked out.
    left, right = np.column_stack([-2 * x, ones, squares]), np.column_stack([x, squares, ones])
    second = left @ right.sum(axis=0)
    fourth = (np.linalg.multi_dot([left, right.T, right]) * left).sum(axis=1)
    return unit * np.sqrt(second**3 / fourth)
