"""The steps of ``lloyd.py`` on large data, without measuring what cannot have changed.

A point's margin is how much nearer it is to its own centroid than to the runner-up. Until the
centroids have travelled that far the point cannot switch, so it need not be looked at.
"""

import math
from collections.abc import Iterator

import numpy as np

from ..running_sums import RunningSums
from ..step import Floats, Ints, Step
from .single_precision import SinglePrecision


def lloyd_by_margins(
    points: Floats, centroids: Floats, labels: Ints, max_iter: int, empty: str
) -> Iterator[Step]:
    """Yield the same steps as ``lloyd``."""
    yield Step("start", 0, centroids)
    quick = SinglePrecision(points)
    moved = np.arange(len(points))
    labels, due = quick.assign(moved, centroids, labels)
    sums = RunningSums(points, labels, centroids)
    travel = 0.0  # the most that any margin can have shrunk; a point is due when this reaches it

    for iteration in range(1, max_iter + 1):
        if iteration > 1:
            rows = (due <= travel).nonzero()[0]
            before = sums.labels.take(rows)
            after, margins = quick.assign(rows, sums.centroids, before)
            due[rows] = travel + margins
            switched = (after != before).nonzero()[0]
            moved = rows[switched]
            sums.move(moved, after[switched])
        yield sums.step("assign", iteration, moved, tied=moved[due[moved] <= travel])
        if len(moved) == 0:
            return

        centroids = sums.centroids
        sums.update(empty)
        # At worst one centroid backs away from a point while another closes in.
        shifts = sums.centroids - centroids
        longest = sorted(np.vecdot(shifts, shifts).tolist())[-2:]
        travel = math.nextafter(travel + sum(map(math.sqrt, longest)), math.inf)
        yield sums.step("update", iteration)
