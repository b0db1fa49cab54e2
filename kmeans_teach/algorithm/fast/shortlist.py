"""Trying many swaps side by side, so that only those that will pay need be run step by step.

A pair is a cluster, and a point to put its centroid on.
"""

import numpy as np
from numpy.random import Generator

from ..methods import Costs, Method
from ..running_sums import cluster_sums
from ..step import Floats, Ints
from .race import TOGETHER_UP_TO, race
from .side_by_side import RACE_FROM

PATIENCE = 3  # iterations; a swap that pays does so quickly
WORTHWHILE = 0.01  # of a cluster's share of the cost; on many points, less is not worth a run


def won_back(
    points: Floats, centroids: Floats, labels: Ints, next_nearest: Ints, method: Method
) -> Floats:
    """How much of each centroid's loss the next update would win back, as the others close in."""
    k = len(centroids)
    if not method.lowers_wss or k > TOGETHER_UP_TO:
        return np.zeros(k)
    handovers = k * labels + next_nearest
    pulls = cluster_sums(points - centroids.take(next_nearest, axis=0), handovers, k * k)
    sizes = np.bincount(handovers, minlength=k * k).reshape(k, k) + np.bincount(labels, minlength=k)
    return ((pulls**2).sum(axis=1).reshape(k, k) / np.maximum(sizes, 1)).sum(axis=1)


def long_shots(rows: int, centroids: Floats, method: Method, rng: Generator) -> Ints:
    """As many random pairs as can be tried in a moment: none, but for k-means on a small table."""
    shots = 0
    if method.lowers_wss and rows < 500:
        shots = min(200, 400_000 // (rows * len(centroids)))
    by_place = np.lexsort(centroids.T)  # so that luck does not depend on the clusters' numbers
    return np.column_stack([rng.choice(by_place, shots), rng.integers(rows, size=shots)])


def shortlist(
    costs: Costs, centroids: Floats, labels: Ints, pairs: Ints, method: Method, rng: Generator
) -> Ints:
    """The pairs that look like ending lower, the lowest first."""
    if len(pairs) == 0:
        return pairs
    points = costs.points
    starts = np.repeat(centroids[np.newaxis], 1 + len(pairs), axis=0)  # the first stays as it is
    starts[1 + np.arange(len(pairs)), pairs[:, 0]] = points[pairs[:, 1]]
    if method.lowers_wss:
        method = Method(max_iter=method.max_iter)  # the quickest way to the same kind of ending
    _, ends = race(method, costs, starts, PATIENCE, rng, labels)
    least = 1e-9 if len(points) < RACE_FROM else WORTHWHILE / len(centroids)
    savings = (ends[0] - ends[1:]) // (least * ends[0] or np.inf)  # rounded: equals keep order
    order = np.argsort(-savings, kind="stable")
    return pairs[order[savings[order] >= 1]]
