"""DBSCAN as the textbook gives it: find the core points, and grow a cluster through them.

All that it needs is ``near``: a table that is true where two points are within eps of each other.
Every point is near itself.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from .rules import TIE
from .step import NOBODY, Floats, Ints

NOISE = -1


class Growth(NamedTuple):
    """One step. Its ``points`` are the core points, those that join a cluster, or the noise."""

    kind: Literal["start", "count", "begin", "grow", "noise"]
    points: Ints = NOBODY
    cluster: int = NOISE
    sources: Ints = NOBODY  # for each point that joins, a core point of the cluster that is near it


def within(distances: Floats, eps: float) -> np.ndarray:
    """A distance of exactly eps counts. On paper 0.4 − 0.3 is 0.1, though in binary it is more."""
    return distances <= eps * (1 + TIE)


def grow_clusters(near: np.ndarray, min_samples: int) -> Iterator[Growth]:
    """Yield every step, until each core point is in a cluster."""
    yield Growth("start")
    core = near.sum(axis=1) >= min_samples
    yield Growth("count", np.flatnonzero(core))

    free = np.ones(len(near), bool)  # the points that are in no cluster yet
    cluster = 0
    while (core & free).any():
        first = (core & free).argmax()
        joined, sources = reach(near, np.array([first]), free)
        kind: Literal["begin", "grow"] = "begin"
        while len(joined) > 0:
            free[joined] = False
            yield Growth(kind, joined, cluster, sources)
            # A border point joins the cluster too, but only a core point takes it further.
            joined, sources = reach(near, joined[core[joined]], free)
            kind = "grow"
        cluster += 1

    yield Growth("noise", np.flatnonzero(free))


def reach(near: np.ndarray, cores: Ints, free: np.ndarray) -> tuple[Ints, Ints]:
    """The free points that are near any of these core points, and the first that each is near."""
    reached = np.flatnonzero(free & near[cores].any(axis=0))
    sources = [cores[near[cores, point].argmax()] for point in reached]
    return reached, np.array(sources, np.intp)
