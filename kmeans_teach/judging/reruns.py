"""Other runs on the same problem as one that we have."""

from typing import Any

from ..algorithm.checks import count_distinct
from ..algorithm.search import search
from ..algorithm.step import Floats
from ..data.features import Features
from ..data.sampling import sample
from ..run import Clustering, Run, as_run, best_run, kmeans
from ..run.base import cluster_numbers

SEARCH_ROWS = 5_000


def problem(data: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """A run given as the data stands for its own features, scaling and method."""
    if isinstance(data, Clustering):
        return data.features, as_run(data).options | options
    return data, options


def rerun_from(run: Run, start: Floats) -> Run:
    """The run that these centroids lead to. They are in the units that were clustered."""
    steps, tried = search(run.points, len(start), start, run.method, 1, False, run.seed)
    names = cluster_numbers(len(start))
    return Run(run.features, run.scaler, run.points, names, run.method, steps, tried, seed=run.seed)


def best_rerun(run: Run, k: int, **changes: Any) -> Run:
    """The best that a fresh search finds with the run's scaling and distances, or these changes."""
    options = run.scaler.options | distance_options(run) | changes
    some = run.features.values[sample(len(run.points), SEARCH_ROWS)]
    if len(some) == len(run.points) or count_distinct(some, k) < k:
        return best_run(run.features, k, **options)
    start = best_run(Features.of(some, run.columns, range(len(some)), []), k, **options).centroids
    return kmeans(run.features, k, init=start, **options)


def distance_options(run: Run) -> dict[str, Any]:
    """The keywords that decide what a run's cost is, without those that limit its search."""
    return {"metric": run.metric.name, "center": run.method.center.name}
