"""Replay a fitted ``AgglomerativeClustering`` or ``DBSCAN``."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.neighbors import NearestNeighbors

from ..algorithm.metrics import METRICS
from ..algorithm.step import Floats
from ..run import density, hierarchy
from ..run.base import cluster_numbers
from ..run.density import Density
from ..run.hierarchy import Hierarchy
from ..run.pairwise import GIVEN, Input, Limit, read_input
from .inputs import SAME_DATA, Fitted

OUR_METRIC = {
    **dict.fromkeys(["euclidean", "l2"], "euclidean"),
    **dict.fromkeys(["manhattan", "l1", "cityblock"], "manhattan"),
    "precomputed": "precomputed",
}


def replay_hierarchy(fit: Fitted) -> Hierarchy:
    """The model's own merges, in its order, and its own numbers for the clusters."""
    model: AgglomerativeClustering = fit.model
    if model.connectivity is not None:
        raise ValueError(
            "A model with connectivity= does not always merge the closest clusters, so it cannot "
            "be replayed. Fit it without that."
        )
    given, _ = _checked_input(fit, model.metric, hierarchy.LIMIT, ("children_", "distances_"))
    firsts, pairs = list(range(len(model.labels_))), []  # the first point under each of its nodes
    for children in model.children_.tolist():
        pairs.append(sorted(firsts[child] for child in children))
        firsts.append(pairs[-1][0])
    in_order = iter(pairs)
    return replace(
        Hierarchy.of(given, model.linkage, lambda *_: next(in_order)),
        names=cluster_numbers(model.n_clusters_),
        clusters=model.labels_.astype(np.intp),
        tie_rule="scikit-learn's choice is followed",
    )


def replay_dbscan(fit: Fitted) -> Density:
    """The model says who is near whom, since at exactly eps its rounding decides."""
    model: DBSCAN = fit.model
    metric = model.metric
    if metric == "minkowski":
        metric = {1: "manhattan", 2: "euclidean", None: "euclidean"}.get(model.p, metric)
    if model.metric_params:
        metric = f"{metric} with metric_params"
    given, seen = _checked_input(
        fit, metric, density.LIMIT, ("core_sample_indices_", "components_")
    )
    options = {name: getattr(model, name) for name in ("algorithm", "leaf_size", "metric", "p")}
    finder = NearestNeighbors(radius=model.eps, **options).fit(seen)
    near = finder.radius_neighbors(seen, return_distance=False)

    def judge(rows: slice) -> np.ndarray:
        table = np.zeros((len(near[rows]), len(seen)), bool)
        for row, others in zip(table, near[rows], strict=True):
            row[others] = True
        return table

    found = Density.of(given, float(model.eps), int(model.min_samples), judge)
    if not np.array_equal(found.labels, model.labels_):
        raise ValueError(f"The replay does not end as the model did. {SAME_DATA}")
    return found


def _checked_input(
    fit: Fitted, metric: Any, limit: Limit, evidence: tuple[str, ...]
) -> tuple[Input, Floats]:
    """Our input, and the points as the model saw them."""
    model = fit.model
    limit.check(len(model.labels_))
    if metric not in OUR_METRIC:
        raise ValueError(
            f"Only Euclidean and Manhattan distances can be worked out, not {metric!r}. Work out "
            'the table of distances yourself, and fit the model to that with metric="precomputed".'
        )
    seen = fit.seen()
    # Only the data that it was fitted on gives the same model again.
    fits = seen.shape == (len(model.labels_), model.n_features_in_) and np.isfinite(seen).all()
    again = clone(model).fit(seen) if fits else None
    for name in ("labels_", *evidence):
        ours, theirs = getattr(again, name, 0), getattr(model, name, 0)
        if np.shape(ours) != np.shape(theirs) or not np.allclose(ours, theirs, 1e-9, 1e-12):
            raise ValueError(
                f"On this data, the model would come out differently. {SAME_DATA} If it was "
                "fitted on scaled data, give that, or put the scaler in a Pipeline. A model cannot "
                "be replayed if it was fitted with sample_weight."
            )
    if OUR_METRIC[metric] == GIVEN.name:
        return read_input(seen if fit.steps else fit.data, None, False, False, metric, limit), seen
    features, scaler, _ = fit.shown(seen)
    # In single precision, only the model's own points give its distances.
    return Input(features, scaler, seen.astype(float), METRICS[OUR_METRIC[metric]], None), seen
