"""Escaping a local optimum: move one centroid elsewhere, run again, and keep it if that ends lower.

Assign and update only ever go downhill, so they cannot carry a spare centroid across the gap to
where it is needed. A swap goes uphill first.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from .distances import chunks
from .history import History
from .lloyd import wss
from .methods import Method
from .rules import first_lowest
from .sampling import sample
from .starts import Pool, lottery
from .step import Floats, Ints, Step, Swap

PLACES = 64  # points that are drawn as possible new homes for a centroid
BATCHES, BATCH = 4, 8  # the most promising swaps are compared a batch at a time
LOOK_AHEAD = 2  # iterations, after which a batch is compared
# Where two centroids share an even square, each one's loss is 2.4 times its cluster's cost. With a
# loss that is higher still, compared with the cluster that it would go to, a centroid is needed.
NEEDED = 2.5
LONG_SHOTS = 200  # random swaps, for k-means on a table that is small enough to have time for them
FEW_ROWS, FEW_FEATURES = 500, 50


def swap_until_stuck(
    points: Floats, end: Step, method: Method, origin: Floats, rng: Generator
) -> Iterator[Step]:
    """Carry on from a converged step: each swap that is kept, and the run that follows it."""
    shifted = points - origin
    pool = sample(Pool(shifted), len(end.centroids), rng)
    while end.converged and len(end.centroids) > 1 and end.cost > 0:
        for swap in candidates(shifted, end.centroids - origin, end.labels, method, pool, rng):
            start = swapped(end.centroids, swap.cluster, points[swap.point])
            trial = History(method.steps(points, start, origin, end.labels))
            last = trial[-1]
            if last.converged and last.cost < end.cost * (1 - 1e-9):
                break
        else:
            return  # no swap helped
        yield from _carrying_on(points, end, swap, trial, method)
        end = replace(last, iteration=end.iteration + last.iteration)


def swapped(centroids: Floats, cluster: int, place: Floats) -> Floats:
    start = centroids.copy()
    start[cluster] = place
    return start


def candidates(
    points: Floats, centroids: Floats, labels: Ints, method: Method, pool: Pool, rng: Generator
) -> Iterator[Swap]:
    """Swaps to try, first those that take a little-needed centroid to badly served points."""
    own, next_nearest = _own_and_next(points, centroids, labels, method)
    losses = np.bincount(labels, next_nearest - own, len(centroids))
    places = lottery(own, rng.random(PLACES))  # badly served points have more tickets
    gains = _gains(points, points[places], own, method)

    def best_of(pairs: list[tuple[int, int]], iterations: int, long_shot: bool = False) -> Swap:
        starts = np.array([swapped(centroids, cluster, points[point]) for cluster, point in pairs])
        ends = Method(method.metric, method.center, iterations).ends(pool, starts)
        cluster, point = pairs[first_lowest(np.array([cost for _, _, cost in ends]))]
        loss, gain = losses[cluster], _gains(points, points[[point]], own, method)[0]
        rank = 1 + int((losses < loss * (1 - 1e-9)).sum())
        neighbours = method.metric.sums(centroids, centroids[[cluster]])[:, 0].argsort(stable=True)
        nearby = labels[point] in neighbours[:2]
        return Swap(cluster, point, float(loss), rank, float(gain), long_shot, nearby)

    pairs = _promising(losses, gains, places, labels[places], np.bincount(labels, own))
    for _ in range(BATCHES):
        if batch := list(islice(pairs, BATCH)):
            yield best_of(batch, LOOK_AHEAD)
    if method.lowers_wss and len(points) < FEW_ROWS and points.shape[1] < FEW_FEATURES:
        by_place = np.lexsort(centroids.T)  # so that luck does not depend on the clusters' numbers
        clusters, rows = rng.choice(by_place, LONG_SHOTS), rng.choice(len(points), LONG_SHOTS)
        shots = list(zip(clusters.tolist(), rows.tolist(), strict=True))
        yield best_of(shots, 2 * LOOK_AHEAD, long_shot=True)


def _promising(
    losses: np.ndarray, gains: Floats, places: Ints, hosts: Ints, cluster_costs: np.ndarray
) -> Iterator[tuple[int, int]]:
    """Pairs of a centroid and a place, with the least loss for their gain first."""
    clusters, spots = np.nonzero(losses[:, np.newaxis] < NEEDED * cluster_costs[hosts])
    order = (losses[clusters] / gains[spots]).round(9).argsort(stable=True)
    routes: set[tuple[int, int]] = set()
    left: Counter[int] = Counter()
    joined: Counter[int] = Counter()
    for cluster, place, host in np.c_[clusters, places[spots], hosts[spots]][order].tolist():
        # Spread the tries: each route once, and three at most from or to any one cluster.
        if (cluster, host) not in routes and left[cluster] < 3 and joined[host] < 3:
            routes.add((cluster, host))
            left[cluster] += 1
            joined[host] += 1
            yield cluster, place


def _own_and_next(
    points: Floats, centroids: Floats, labels: Ints, method: Method
) -> tuple[Floats, Floats]:
    """Each point's cost at its own centroid, and at the nearest of the others."""
    own, next_nearest = np.empty((2, len(points)))
    for rows in chunks(len(points), len(centroids), 262_144):
        table = method.costs(points[rows], centroids)
        theirs = np.arange(len(table)), labels[rows]
        own[rows], table[theirs] = table[theirs], np.inf
        next_nearest[rows] = table.min(axis=1)
    return own, next_nearest


def _gains(points: Floats, places: Floats, own: Floats, method: Method) -> Floats:
    """What an extra centroid at each place would save the points that are nearer to it."""
    gains = np.zeros(len(places))
    for rows in chunks(len(points), len(places), 131_072):
        savings = own[rows] - method.costs(points[rows], places).T
        gains += np.maximum(savings, 0, out=savings).sum(axis=1)
    return gains


def _carrying_on(
    points: Floats, end: Step, swap: Swap, trial: History, method: Method
) -> Iterator[Step]:
    """The trial as more of the same run: its start is the swap, and its iterations count on."""
    start, labels = trial[0].centroids, end.labels
    squares, cost = wss(points, labels, start), method.cost(points, labels, start)
    yield Step("swap", end.iteration, start, labels, squares, cost=cost, swap=swap)
    moved = np.flatnonzero(trial[1].labels != labels)
    yield replace(trial[1], iteration=end.iteration + 1, moved=moved, close_calls=None)
    for step in islice(trial, 2, None):
        yield replace(step, iteration=end.iteration + step.iteration)
