"""``from_sklearn``: which replay goes with which model."""

from collections.abc import Callable
from typing import Any

from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans

from ..run import Clustering
from .inputs import Fitted
from .kmeans import replay_kmeans
from .pairwise import replay_dbscan, replay_hierarchy

REPLAYS: dict[type, Callable[[Fitted], Clustering]] = {
    KMeans: replay_kmeans,
    AgglomerativeClustering: replay_hierarchy,
    DBSCAN: replay_dbscan,
}


def from_sklearn(model: Any, data: Any) -> Any:
    """A fitted scikit-learn model as a run, with exactly the model's labels, and its steps.

    Parameters
    ----------
    model : a fitted ``KMeans``, ``AgglomerativeClustering`` or ``DBSCAN``, or a ``Pipeline`` that
        ends in one. A ``KMeans`` needs a whole number as its ``random_state``, or a given
        ``init``, for the run to have every step from the winning start. Otherwise it has the end.
    data : what the model was fitted on, in the same order.

    Examples
    --------
    >>> points = [[0], [1], [3], [10]]
    >>> run = from_sklearn(KMeans(2, init=[[0], [1]]).fit(points), points)
    >>> [step.labels.tolist() for step in run.steps if step.kind == "assign"]
    [[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1], [0, 0, 0, 1]]
    """
    fit = Fitted(model, data)
    replays = [replay for kind, replay in REPLAYS.items() if isinstance(fit.model, kind)]
    if not replays:
        raise ValueError(
            "from_sklearn replays a KMeans, an AgglomerativeClustering or a DBSCAN, or a Pipeline "
            f"that ends in one, not a {type(fit.model).__name__}. Write "
            "kt.from_sklearn(KMeans(3).fit(data), data)."
        )
    if not hasattr(fit.model, "labels_"):
        raise ValueError("The model has not been fitted yet. Call model.fit(data) first.")
    if type(fit.model).__name__ == "FeatureAgglomeration":
        raise ValueError("FeatureAgglomeration clusters columns, not rows, so it has no replay.")
    return replays[0](fit)
