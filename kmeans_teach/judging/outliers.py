"""Points far from every large cluster: outliers, or a small group of their own."""

import numpy as np

from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..run import Run
from ..words import count, listing, number, shorten
from .finding import Finding

OUTSIDE, FAR = 2, 3.5  # in cluster radii
FEWEST = 3  # points that can make a group


def outliers(run: Run) -> Finding | None:
    """A few far points take a cluster, or a good part of the cost."""
    distances, radius = _remoteness(run)
    if radius == 0 or len(far := _isolated(run, distances, radius)) == 0:
        return None
    costs = run.own_distances() ** run.method.cost_power
    if len(taken := _taken(run, far)):
        clusters = (f"{shorten(run.names[c])} ({count(run.sizes[c], 'point')})" for c in taken)
        harm = f"take up cluster {listing(clusters)}"
    elif costs[far].sum() > 0.2 * costs.sum():
        harm = f"make {costs[far].sum() / costs.sum():.0%} of the {run.method.cost_name}"
    else:
        return None
    far = far[np.argsort(-distances[far], kind="stable")]
    rows = run.features.rows[far]
    feature = abs(run.points[far[0]] - np.median(run.points, axis=0)).argmax()
    return Finding(
        "outliers",
        f"Far from every large cluster: {listing(map(run.features.name, rows), most=4)}. Outliers "
        f"{harm}. The farthest is {number(distances[far[0]] / radius, 2)} times as far out as the "
        f"edge of a cluster, and its {shorten(run.columns[feature])} is "
        f"{number(run.features.values[far[0], feature])}.",
        "Check those rows, and correct them or leave them out.",
        rows=rows,
    )


def outliers_take_a_cluster(run: Run) -> bool:
    distances, radius = _remoteness(run)
    return radius > 0 and len(_taken(run, _isolated(run, distances, radius))) > 0


def has_small_group(run: Run) -> bool:
    """Is one of the small clusters as tight as the big ones, and well outside them?"""
    (distances, radius), own = _remoteness(run), run.own_distances()
    for cluster in np.flatnonzero(_small(run) & (run.sizes >= FEWEST)):
        members = run.memberships == cluster
        if distances[members].min() > OUTSIDE * radius and np.median(own[members]) <= radius:
            return True
    return False


def _small(run: Run) -> np.ndarray:
    n = len(run.points)
    return (run.sizes <= n * min(0.05, 1 / (4 * run.k))) | ((run.sizes == 1) & (n >= 4 * run.k))


def _taken(run: Run, far: Ints) -> Ints:
    """The small clusters that are mostly made of these points."""
    members = np.bincount(run.memberships[far], minlength=run.k)
    return np.flatnonzero(_small(run) & (2 * members > run.sizes))


def _remoteness(run: Run) -> tuple[Floats, float]:
    """Each point's distance to the nearest large cluster, and the radius of such clusters."""
    end, metric, large = run.steps[-1], run.metric, ~_small(run)
    centroids = end.centroids[large]
    distances = metric.lengths(run.points - centroids[metric.assign(run.points, centroids)])
    return distances, float(np.quantile(distances[large[end.labels]], 0.9))


def _isolated(run: Run, distances: Floats, radius: float) -> Ints:
    """The far points that have too few neighbours to be a group."""
    # A point that k-means has already set apart needs less distance to show that it is alone.
    set_apart = (_small(run) & (run.sizes < FEWEST))[run.memberships]
    far = np.flatnonzero(distances > np.where(set_apart, OUTSIDE, FAR) * radius)
    outside = np.flatnonzero(distances > OUTSIDE * radius)
    if len(far) == 0:
        return far
    others = run.points[outside[sample(len(outside), 200)]]
    close = run.metric.distances(run.points[far], others) <= 2 * radius
    neighbours = close.sum(axis=1) * len(outside) / len(others)
    return far[neighbours < np.clip(0.02 * len(run.points), FEWEST, 30)]
