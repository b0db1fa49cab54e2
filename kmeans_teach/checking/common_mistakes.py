"""The usual wrong versions of ``assign`` and ``update``, so that we know one when we see it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..algorithm.lloyd import assign, squared_distances
from ..algorithm.step import Floats

AXIS = (
    "It works along the wrong axis. Rows are points and columns are features: print the .shape "
    "of each array along the way."
)


class CommonMistake(NamedTuple):
    name: str
    imitation: Callable[..., Any]  # makes this mistake alone; NaN where it could go either way
    advice: str

    def gives(self, answer: Any, inputs: tuple[Any, ...]) -> bool:
        """Whether it gives the same numbers in the same order, however they are nested."""
        try:
            theirs, ours = _flat(answer), _flat(self.imitation(*inputs))
        except (TypeError, ValueError, OverflowError):
            return False
        return theirs.shape == ours.shape and bool(
            (np.isclose(theirs, ours, rtol=1e-6, atol=1e-12) | np.isnan(ours)).all()
        )


def _by(distance: Callable[[Floats], Floats]) -> Callable[..., Any]:
    """An assign with another distance, from the differences: points × centroids × features."""

    def imitation(points: Floats, centroids: Floats) -> Floats:
        distances = distance(points[:, np.newaxis] - centroids)
        best = np.isclose(distances, distances.min(axis=1, keepdims=True), rtol=1e-9, atol=1e-15)
        return np.where(best.sum(axis=1) > 1, np.nan, best.argmax(axis=1))

    return imitation


def _to(center: Callable[[Floats], Any]) -> Callable[..., Any]:
    """An update with another centre, from one cluster's points."""
    return lambda points, centroids, labels: [
        center(points[labels == cluster]) for cluster in range(len(centroids))
    ]


def _cut_by(cut: Callable[[Floats], Floats]) -> Callable[..., Any]:
    def center(own: Floats) -> Floats:
        mean = own.mean(axis=0)
        return np.where(np.isclose(mean, mean.round()), np.nan, cut(mean))

    return _to(center)


_means = _to(lambda own: own.mean(axis=0))
_sums = _to(lambda own: own.sum(axis=0))

ASSIGN = [
    CommonMistake(
        "argmax",
        _by(lambda d: -(d**2).sum(axis=2)),
        "Every point went to its farthest centroid. The smallest distance should win.",
    ),
    CommonMistake(
        "manhattan",
        _by(lambda d: abs(d).sum(axis=2)),
        "This is Manhattan distance, which adds the sizes of the differences. Add their squares.",
    ),
    CommonMistake(
        "from one",
        lambda points, centroids: assign(points, centroids) + 1,
        "These labels count from 1. Clusters are numbered from 0.",
    ),
    CommonMistake(
        "sum first",
        _by(lambda d: abs(d.sum(axis=2))),
        "The differences were added before being squared, so they cancel. Square, then add.",
    ),
    CommonMistake(
        "no squares",
        _by(lambda d: d.sum(axis=2)),
        "The differences were not squared, so negative ones count as near.",
    ),
    CommonMistake(
        "one feature",
        _by(lambda d: abs(d[..., 0])),
        "Only the first feature was used. A distance adds up every feature.",
    ),
    CommonMistake(
        "last feature",
        _by(lambda d: abs(d[..., -1])),
        "Only the last feature was used. A distance adds up every feature.",
    ),
    CommonMistake(
        "two features",
        _by(lambda d: (d[..., :2] ** 2).sum(axis=2)),
        "Only two features were used. A distance adds up every feature, however many there are.",
    ),
    CommonMistake(
        "distances",
        lambda points, centroids: squared_distances(points, centroids).min(axis=1),
        "These are the smallest squared distances. Return which centroid each belongs to.",
    ),
    CommonMistake(
        "first only",
        lambda points, centroids: assign(points, centroids)[0],
        "That is the first point's label alone. Is the return inside the loop?",
    ),
    CommonMistake(
        "last only",
        lambda points, centroids: assign(points, centroids)[-1],
        "That is the last point's label alone. Keep each label as you go round the loop.",
    ),
    CommonMistake("axis", _by(lambda d: (d**2).sum(axis=2).T), AXIS),
    CommonMistake("axis", _by(lambda d: (d**2).sum(axis=1)), AXIS),
]

UPDATE = [
    CommonMistake(
        "sum",
        _sums,
        "This is the sum of the cluster's points. Divide by how many there are to get the mean.",
    ),
    CommonMistake(
        "median",
        _to(lambda own: np.median(own, axis=0)),
        "This is the median. Only the mean makes the squared distances as small as they can be.",
    ),
    *(
        CommonMistake(
            "truncation",
            _cut_by(cut),
            "The mean was cut to a whole number. Divide with /, not //, and store it as a float.",
        )
        for cut in (np.trunc, np.floor)
    ),
    CommonMistake(
        "all points",
        lambda points, centroids, labels: [points.mean(axis=0)] * len(centroids),
        "This is the mean of all the points. Use only those in the cluster.",
    ),
    CommonMistake(
        "divisor",
        lambda points, *others: np.divide(_sums(points, *others), len(points)),
        "The sum was divided by the number of all points. Divide by the size of the cluster.",
    ),
    CommonMistake(
        "repeats",
        _to(lambda own: np.unique(own, axis=0).mean(axis=0)),
        "A repeated point was counted only once. Every row counts in the mean.",
    ),
    CommonMistake(
        "two features",
        _to(lambda own: own[:, :2].mean(axis=0)),
        "Only two features were averaged. A centroid has a mean for every feature.",
    ),
    CommonMistake(
        "first only",
        lambda *inputs: _means(*inputs)[0],
        "That is the first cluster's mean alone. Is the return inside the loop?",
    ),
    CommonMistake("axis", _to(np.mean), AXIS),
    CommonMistake("axis", _to(lambda own: np.full(own.shape[1], own.mean())), AXIS),
    CommonMistake("axis", _to(lambda own: own.mean(axis=1)), AXIS),
]

BY_FUNCTION = {"assign": ASSIGN, "update": UPDATE, "loop": []}


def _flat(answer: Any) -> Floats:
    rows = answer if isinstance(answer, list | tuple) else [answer]
    return np.concatenate([np.ravel(np.array(row, float)) for row in rows])
