"""The ways to say where the middle of a cluster is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .fast import euclidean_totals, manhattan_totals
from .metrics import MANHATTAN, Metric
from .rules import lowest
from .step import Floats

MATRIX_UP_TO = 64  # members; a larger cluster finds the same medoid in a quicker way


def mean(members: Floats, centroid: Floats, metric: Metric) -> Floats:
    """Each feature's average: the spot with the least sum of squared distances."""
    if members[0, 0] == members[-1, 0] and (members == members[0]).all():
        return members[0]  # adding up copies and dividing could round the last digit
    return members.sum(axis=0) / len(members)


def median(members: Floats, centroid: Floats, metric: Metric) -> Floats:
    """Each feature's middle value: the spot with the least sum of Manhattan distances."""
    ordered, n = np.sort(members.T), len(members)
    return (ordered[:, (n - 1) // 2] + ordered[:, n // 2]) / 2


def medoid(members: Floats, centroid: Floats, metric: Metric) -> Floats:
    """The member with the least sum of distances to the others.

    In a tie the present medoid stays; otherwise the earliest row wins.
    """
    if len(members) <= MATRIX_UP_TO:
        totals = metric.distances(members, members).sum(axis=0)
    else:
        totals = manhattan_totals(members) if metric == MANHATTAN else euclidean_totals(members)
    best = members[lowest(totals)]
    return centroid if (best == centroid).all(axis=1).any() else best[0]


@dataclass(frozen=True)
class Center:
    """A kind of centre. ``of`` finds it from a cluster's members and its present centroid."""

    name: str
    of: Callable[[Floats, Floats, Metric], Floats]


MEAN, MEDIAN, MEDOID = Center("mean", mean), Center("median", median), Center("medoid", medoid)
CENTERS = {center.name: center for center in (MEAN, MEDIAN, MEDOID)}
