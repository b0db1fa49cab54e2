"""Which story goes with which kind of result, and what any of them has to say."""

from typing import Any

from ..run import Clustering, Run, as_clustering
from ..run.density import Density
from ..run.hierarchy import Hierarchy
from .density import DensityStory
from .hierarchy import HierarchyStory
from .kmeans import KMeansStory
from .story import Story

STORIES: dict[type, type[Story]] = {
    Run: KMeansStory,
    Hierarchy: HierarchyStory,
    Density: DensityStory,
}


def story_of(run: Any) -> Story:
    kinds = type(as_clustering(run)).mro()
    return next(STORIES[kind] for kind in kinds if kind in STORIES)(run)


def narrate(run: Clustering) -> list[str]:
    """The sentence for each step.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> narrate(kt.kmeans([0, 1, 3, 10], k=2, init=[0, 1], standardize=False))[3]
    '1 point switched cluster (point 1 to cluster 0); WSS fell from 44.67 to 32.22.'
    """
    return story_of(run).sentences()


def explain(run: Clustering, point: int | str | None = None, step: int = -1) -> Any:
    """A point's arithmetic at a step; with no point, a table of them all.

    For k-means that is its distances to the centroids; for a hierarchy, its cluster's distances to
    the nearest others; for DBSCAN, its count of neighbours. ``point`` is an input row's position,
    or as text, its name.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> run = kt.kmeans([[125, 10], [208, 22]], 2, init=[[208, 22], [63, 10]], standardize=False)
    >>> why = explain(run, point=0, step=0)
    >>> why.distances.round(2).tolist(), why.nearest
    ([83.86, 62.0], 1)
    >>> explain(run, step=1).table["nearest"].tolist()
    [1, 0]
    """
    return story_of(run).explain(point, step)
