"""k-means one point at a time: the centroids follow each switch straight away.

Both methods open with one ordinary assign and update. Each later iteration is a pass down the rows.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from .distances import assign_in_chunks
from .lloyd import squared_distances
from .rules import lowest, nearest
from .running_sums import RunningSums
from .step import Floats, Ints, Step

Costs = Callable[[Floats, Ints, Ints], Floats]


def macqueen_costs(distances: Floats, labels: Ints, sizes: Ints) -> Floats:
    """MacQueen sends a point to the nearest centroid."""
    return distances


def hartigan_costs(distances: Floats, labels: Ints, sizes: Ints) -> Floats:
    """Hartigan sends a point where it adds least to WSS, allowing for the centroids following."""
    return distances * hartigan_weights(labels, sizes)


def hartigan_weights(labels: Ints, sizes: Ints) -> Floats:
    """Joining n points adds n/(n+1) of the squared distance; leaving saves n/(n−1) of it."""
    own = labels[:, np.newaxis] == np.arange(len(sizes))
    leaving = np.where(sizes > 1, sizes / np.maximum(sizes - 1, 1), 0)  # the last point stays
    return np.where(own, leaving, sizes / (sizes + 1))


def point_by_point(
    costs: Costs, points: Floats, centroids: Floats, labels: Ints, max_iter: int, empty: str
) -> Iterator[Step]:
    """Yield an assign and an update for each point that switches, until a pass moves nobody."""
    yield Step("start", 0, centroids)
    everyone = np.arange(len(points))
    sums = RunningSums(points, assign_in_chunks(points, centroids, labels), centroids)
    yield sums.step("assign", 1, moved=everyone, tied=everyone)
    sums.update(empty)
    yield sums.step("update", 1)

    for iteration in range(2, max_iter + 1):
        settled = True
        for row, cluster, tied in _switches(costs, sums):
            settled = False
            sums.move(row, cluster)
            assigned = sums.step("assign", iteration, row, tied)
            sums.update(empty)
            updated = sums.step("update", iteration)
            # Hartigan may pick a farther centroid: such a move pays only once the centroids
            # have followed, so it is scored as it was judged.
            if costs is hartigan_costs:
                assigned = replace(assigned, wss=updated.wss, cost=updated.cost)
            yield assigned
            yield updated
        if settled:
            yield sums.step("assign", iteration)
            return


def _switches(costs: Costs, sums: RunningSums) -> Iterator[tuple[Ints, Ints, Ints]]:
    """One pass: each row that switches, given those before it; where to; and again if in a tie."""
    start, reach = 0, 16
    while start < len(sums.points):
        # Most rows stay put, so look ahead, farther each time that nobody moves.
        rows = slice(start, start + reach)
        labels = sums.labels[rows]
        table = costs(squared_distances(sums.points[rows], sums.centroids), labels, sums.sizes)
        wanted = nearest(table, labels)
        first = np.flatnonzero(wanted != labels)[:1]
        if len(first):
            row = start + first
            yield row, wanted[first], row[lowest(table[first]).sum(axis=1) > 1]
            start, reach = start + int(first[0]) + 1, max(16, reach // 2)
        else:
            start, reach = start + reach, min(2 * reach, 16 + 65_536 // sums.centroids.size)
