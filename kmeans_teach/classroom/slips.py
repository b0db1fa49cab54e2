"""The usual wrong versions of ``assign`` and ``update``, so that we know one when we see it."""

from collections.abc import Callable

import numpy as np

from ..algorithm.step import Floats, Ints

AXIS = (
    "This looks like the wrong axis. Rows are points and columns are features: print the .shape "
    "of each array along the way."
)

# Each gets the differences, of shape (points, centroids, features), and gives labels.
ASSIGN: list[tuple[str, Callable[[Floats], Ints], str]] = [
    (
        "argmax",
        lambda d: (d**2).sum(axis=2).argmax(axis=1),
        "Every point went to its farthest centroid: use argmin, not argmax.",
    ),
    (
        "manhattan",
        lambda d: abs(d).sum(axis=2).argmin(axis=1),
        "This is Manhattan distance, which adds the sizes of the differences. Add their squares.",
    ),
    (
        "from one",
        lambda d: (d**2).sum(axis=2).argmin(axis=1) + 1,
        "These labels count from 1. Clusters are numbered from 0.",
    ),
    (
        "sum first",
        lambda d: abs(d.sum(axis=2)).argmin(axis=1),
        "The differences were added before being squared, so they cancel. Square, then add.",
    ),
    (
        "no squares",
        lambda d: d.sum(axis=2).argmin(axis=1),
        "The differences were not squared, so negative ones count as near.",
    ),
    (
        "one feature",
        lambda d: abs(d[..., 0]).argmin(axis=1),
        "Only the first feature was used. A distance adds up every feature.",
    ),
    (
        "two features",
        lambda d: (d[..., :2] ** 2).sum(axis=2).argmin(axis=1),
        "Only two features were used. A distance adds up every feature, however many there are.",
    ),
    ("axis", lambda d: (d**2).sum(axis=1).argmin(axis=1), AXIS),
]

# Each gets one cluster's points and all the points, and gives a centroid.
UPDATE: list[tuple[str, Callable[[Floats, Floats], Floats], str]] = [
    (
        "sum",
        lambda own, every: own.sum(axis=0),
        "This is the sum of the cluster's points. Divide by how many there are to get the mean.",
    ),
    (
        "median",
        lambda own, every: np.median(own, axis=0),
        "This is the median. Only the mean makes the squared distances as small as they can be.",
    ),
    (
        "truncation",
        lambda own, every: np.trunc(own.mean(axis=0)),
        "The mean was truncated to an integer. Divide with /, not //, and store it as a float.",
    ),
    (
        "all points",
        lambda own, every: every.mean(axis=0),
        "This is the mean of all the points. Use only those in the cluster.",
    ),
    (
        "divisor",
        lambda own, every: own.sum(axis=0) / len(every),
        "The sum was divided by the number of all points. Divide by the size of the cluster.",
    ),
    ("axis", lambda own, every: np.full(own.shape[1], own.mean()), AXIS),
]
