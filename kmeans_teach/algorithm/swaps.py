"""Escaping a local optimum: move one centroid elsewhere, run again, and keep it if that ends lower.

Assign and update only ever go downhill, so they cannot carry a spare centroid across the gap to
where it is needed. A swap goes uphill first.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from .distances import nearest_down
from .fast.shortlist import long_shots, shortlist, won_back
from .history import History
from .lloyd import wss
from .methods import Costs, Method
from .step import Floats, Ints, Step, Swap

PLACES = 64  # points that are drawn as possible new homes for a centroid
TRIES = 6  # of each kind of swap
BARS = 5, 3  # for a first and a second look: how many times its gain a swap's loss may be


def swap_until_stuck(
    points: Floats, end: Step, method: Method, origin: Floats, rng: Generator
) -> Iterator[Step]:
    """Carry on from a converged step: each swap that is kept, and the run that follows it."""
    costs = method.costs(points - origin)
    while end.converged and len(end.centroids) > 1:
        for swap in candidates(costs, end.centroids - origin, end.labels, method, rng):
            start = end.centroids.copy()
            start[swap.cluster] = points[swap.point]
            trial = History(method.steps(points, start, origin, end.labels))
            last = trial[-1]
            if last.converged and last.cost < end.cost * (1 - 1e-9):
                break
        else:
            return  # no swap helped
        yield from _carrying_on(points, end, swap, trial, method)
        end = replace(last, iteration=end.iteration + last.iteration)


def candidates(
    costs: Costs, centroids: Floats, labels: Ints, method: Method, rng: Generator
) -> Iterator[Swap]:
    """Swaps to try, first those that take a little-needed centroid to badly served points."""
    points = costs.points
    own, fallback, next_nearest = _own_and_next(costs, centroids, labels)
    if not own.any():
        return
    losses = np.bincount(labels, fallback - own, len(centroids))
    # 0 for a centroid's own cluster, 1 for that of the nearest other centroid, and so on.
    away = method.metric.sums(centroids, centroids).argsort(kind="stable").argsort()

    def swaps(pairs: Ints, long_shot: bool = False) -> Iterator[Swap]:
        for cluster, point in pairs[:TRIES].tolist():
            loss, gain = float(losses[cluster]), float(_gains(costs, points[[point]], own)[0])
            rank = 1 + int((losses < loss * (1 - 1e-9)).sum())
            nearby = bool(away[cluster, labels[point]] <= 1)
            yield Swap(cluster, point, loss, rank, gain, long_shot, nearby)

    loss = (losses - won_back(points, centroids, labels, next_nearest, method))[:, np.newaxis]
    # Among many features one place gains little at first, and then draws in more of its cluster.
    least_hope = np.bincount(labels, own) / 8
    for bar in BARS if len(centroids) > 2 * TRIES else BARS[:1]:  # one look does for a few
        places = rng.choice(len(points), PLACES, p=own / own.sum())  # dear points are likeliest
        gain, hosts = _gains(costs, points[places], own), labels[places]
        # Tables with a line for each centroid and a column for each place.
        net, trip = (loss - gain) / own.sum(), away[:, hosts]
        hopeful = loss < bar * np.maximum(gain, least_hope[hosts])
        if not hopeful.any():
            break
        yield from swaps(_cheapest(net, (net < 0) & (trip > 0), places, hosts)[:1])  # a bargain
        far = _cheapest(net, hopeful & (trip > 1), places, hosts)
        # A short hop can make crowded centroids share out their points another way. What that
        # saves hardly shows in the price, so such swaps have tries of their own.
        near = _cheapest(loss / gain, hopeful & (trip <= 1), places, hosts)
        yield from swaps(shortlist(costs, centroids, labels, np.vstack([far, near]), method, rng))
    random = long_shots(len(points), centroids, method, rng)
    yield from swaps(shortlist(costs, centroids, labels, random, method, rng), long_shot=True)


def _own_and_next(costs: Costs, centroids: Floats, labels: Ints) -> tuple[Floats, Floats, Ints]:
    """Each point's cost at its own centroid and at the next nearest, and which one that is."""
    own, fallback = np.empty((2, len(labels)))
    next_nearest = np.empty_like(labels)
    for rows, table in costs.in_chunks(centroids):
        theirs = labels[rows], np.arange(table.shape[1])
        own[rows], table[theirs] = table[theirs], np.inf
        next_nearest[rows], fallback[rows] = nearest_down(table, labels[rows])
    return own, fallback, next_nearest


def _gains(costs: Costs, places: Floats, own: Floats) -> Floats:
    """What an extra centroid at each place would save the points that are nearer to it."""
    gains = np.zeros(len(places))
    for rows, table in costs.in_chunks(places, good_to=1e-9 * own.sum()):
        gains += own[rows].sum() - np.minimum(table, own[rows], out=table).sum(axis=1)
    return gains.clip(min=0)


def _cheapest(prices: Floats, allowed: np.ndarray, places: Ints, hosts: Ints) -> Ints:
    """The best few pairs of a centroid and a place. No centroid is sent to one cluster twice."""
    pairs: dict[tuple[int, int], tuple[int, int]] = {}
    rounded = prices[allowed].round(9)  # so that equal prices keep their order
    for cluster, place in np.argwhere(allowed)[rounded.argsort(kind="stable")]:
        pairs.setdefault((cluster, hosts[place]), (cluster, places[place]))
        if len(pairs) == TRIES:
            break
    return np.array(list(pairs.values()), np.intp).reshape(-1, 2)


def _carrying_on(
    points: Floats, end: Step, swap: Swap, trial: History, method: Method
) -> Iterator[Step]:
    """The trial as more of the same run: its start is the swap, and its iterations count on."""
    start, labels = trial[0].centroids, end.labels
    squares, cost = wss(points, labels, start), method.cost(points, labels, start)
    yield Step("swap", end.iteration, start, labels, squares, cost=cost, swap=swap)
    first = trial[1]
    yield replace(first, iteration=end.iteration + 1, moved=np.flatnonzero(first.labels != labels))
    for step in islice(trial, 2, None):
        yield replace(step, iteration=end.iteration + step.iteration)
