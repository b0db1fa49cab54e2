"""Seeing which of many starts would end lowest, without running them all to the end."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.random import Generator

from ...progress import Advance, unwatched
from ..centers import MEDOID
from ..distances import SquaredDistances
from ..methods import Costs, Method
from ..step import Floats, Ints
from .side_by_side import in_the_running, side_by_side

TOGETHER_UP_TO = 200  # clusters


def race(
    method: Method,
    costs: Costs,
    starts: Floats,
    patience: int,
    rng: Generator,
    labels: Ints | None = None,
    advance: Advance = unwatched,
) -> tuple[Floats, Floats]:
    """Roughly where each start leads, and the cost there. Many points are raced on a sample.

    ``labels`` are the clusters that the points are in already, if any.
    """
    if len(starts) == 1:
        return starts, np.zeros(1)  # it wins without running
    points, n, k = costs.points, len(costs.points), starts.shape[1]
    together = method.plain and k <= TOGETHER_UP_TO
    fewest = 12_000 if method.center == MEDOID else 3000  # medoids stick wherever points are few
    size, weights = max(fewest, 400 * k, n // 10), None
    if sampling := n > 1.5 * size:
        chances = _favouring_far(costs, size) if together else np.full(n, size / n)
        taken = np.flatnonzero(rng.random(n) < chances)
        points, weights = points[taken], 1 / chances[taken]
        labels = None if labels is None else labels[taken]
    if together:
        ends, scores = side_by_side(points, starts, method.max_iter, patience, weights, labels)
    else:
        heats = _one_by_one(method, points, starts, patience, labels, advance)
        ends, scores = map(np.array, zip(*heats, strict=True))
    if sampling:
        tables = costs.in_chunks(ends, good_to=1e-7 * scores.min())
        scores = np.sum([table.min(axis=1).sum(axis=1) for _, table in tables], axis=0)
    return ends, scores


def _favouring_far(costs: Costs, size: int) -> Floats:
    """Far points sway WSS most, so they are the likeliest to be taken, and stand for the fewest."""
    assert isinstance(costs, SquaredDistances)
    far = costs(costs.origin)
    return np.minimum(1, size / 2 * (1 / len(far) + far / (far.sum() or 1)))


def _one_by_one(
    method: Method,
    points: Floats,
    starts: Floats,
    patience: int,
    labels: Ints | None,
    advance: Advance,
) -> Iterator[tuple[Floats, float]]:
    """Each start takes the method's own steps for as long as it is in the running."""
    leader = np.inf
    for start in starts:
        cost, steps = np.inf, method.steps(points, start, np.zeros(1), labels)
        next(steps)
        for _, iteration in groupby(steps, lambda step: step.iteration):
            step = next(iteration)
            pace, cost = cost - step.cost, step.cost
            advance(0)
            if not in_the_running(cost, pace, min(leader, cost), patience):
                break
        leader = min(leader, cost)
        yield step.centroids, cost
