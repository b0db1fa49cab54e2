"""The front door: ``kmeans``."""

import secrets
from typing import Any

import numpy as np

from ..algorithm.checks import check_distinct, true_or_false, whole_number
from ..algorithm.methods import choose_method
from ..algorithm.search import search
from ..data.arguments import given_centroids, given_groups
from ..data.features import Features, choose_features
from ..data.scalers import fit_scaler
from .base import cluster_numbers
from .keywords import explaining_keywords
from .result import Run

DEFAULT_START = "greedy-k-means++"


@explaining_keywords
def kmeans(
    data: Any,
    k: int,
    *,
    columns: Any = None,
    standardize: bool | str = True,
    log: Any = False,
    init: Any = DEFAULT_START,
    groups: Any = None,
    restarts: int = 10,
    swaps: bool = False,
    method: str = "lloyd",
    metric: str = "euclidean",
    center: str = "mean",
    max_iter: int = 300,
    empty: str = "stay",
    seed: int | None = 0,
) -> Run:
    """Split the rows of ``data`` into ``k`` clusters, keeping every step.

    Parameters
    ----------
    data : a pandas or Polars DataFrame, a dict of columns, an array or nested lists.
        It is never changed.
    columns : the features to use. By default, every numeric column that measures something.
    standardize : give every feature mean 0 and standard deviation 1, so that units do not matter.
        "minmax" takes each to 0..1 instead.
    log : take log(1 + x) before any scaling: True for every feature, or a list of columns.
    init : "greedy-k-means++", "k-means++", "rows", "box", "partition", k centroids in
        original units, or the names of k rows (with several features, also their positions).
    groups : start from the centres of these groups: a column's name, or one label per row.
        A Series goes by its index.
    restarts : how many random starts to try. Each runs to its end, and the lowest cost is kept.
        Above 10,000 rows they are compared on a sample, and the winner then runs on every row.
    swaps : after converging, try moving one centroid elsewhere, and keep moves that end lower.
    method, metric, center, max_iter, empty : as for ``steps``.
    seed : the same seed gives the same run. None draws one, and records it as ``run.seed``.

    Examples
    --------
    >>> run = kmeans([0, 4, 20, 26], k=2)
    >>> run.labels.tolist(), run.centroids.tolist()
    ([0, 0, 1, 1], [[2.0], [23.0]])
    """
    k, restarts = whole_number("k", k), whole_number("restarts", restarts)
    seed = secrets.randbits(32) if seed is None else whole_number("seed", seed, least=0)
    swaps = true_or_false("swaps", swaps)
    how = choose_method(method, metric, center, max_iter, empty)
    features = choose_features(data, columns, ignore=groups if isinstance(groups, str) else None)
    scaler = fit_scaler(features.values, features.columns, standardize, log)
    points = scaler.apply(features.values)
    points.setflags(write=False)
    check_distinct(points, k)

    start, start_groups, names = init, None, cluster_numbers(k)
    if groups is not None:
        if not isinstance(init, str) or init != DEFAULT_START:
            raise ValueError("init= and groups= each set the start. Give only one of them.")
        start_groups, names = given_groups(groups, data, features, k)
        init, start = "groups", how.centres(points, start_groups, np.full_like(points[:k], np.inf))
    elif not isinstance(init, str):
        centroids = given_centroids(init, features, k)
        scaler.check(centroids, "init")
        init, start = "given", scaler.apply(centroids)
    steps, tried = search(points, k, start, how, restarts, swaps, seed)
    return Run(features, scaler, points, names, how, steps, tried, init, seed, swaps, start_groups)


def best_run(features: Features, k: int, **options: Any) -> Run:
    """The best answer that a quick search can find. ``options`` are those of ``kmeans``."""
    effort: dict[str, Any] = {"restarts": 1} if k == 1 else {"swaps": True}
    return kmeans(features, k, **effort | options)
