"""Check a fitted ``KMeans`` against the data, and put its run together."""

from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.pipeline import Pipeline

from ..algorithm.history import History
from ..algorithm.methods import Method
from ..algorithm.search import Tried
from ..algorithm.step import Ints
from ..data.arguments import given_rows
from ..run import Run
from ..words import count, digits_apart, number
from .inputs import SAME_DATA, Fitted, model_input, transformed, with_headings
from .replay import can_replay, end_alone, ending_exactly, left_out_of_means, replay

STARTS = {"k-means++": "greedy-k-means++", "random": "rows"}  # its names for them, and ours
EMPTY_CLUSTER = (
    "scikit-learn moves an empty cluster's centroid to the point that is farthest from its own, "
    "and leaves that point out of the other means of that update."
)


def replay_kmeans(fit: Fitted) -> Run:
    fitted = fit.model
    seen = np.array(fit.seen(), fitted.cluster_centers_.dtype, order="C")
    _check_fitted_on(fitted, seen)
    features, scaler, mixes = fit.shown(seen)
    points = scaler.apply(features.values)

    history, scores = replay(fitted, seen, points) if can_replay(fitted) else (None, np.empty(0))
    stopped_by = "max_iter" if fitted.n_iter_ == fitted.max_iter else "tol"
    left_out = {} if history is None else left_out_of_means(history, points)
    notes = _notes(fitted, history, stopped_by) + ([EMPTY_CLUSTER] if left_out else [])
    if history is None:
        history, scores = end_alone(fitted, points), np.array([fitted.inertia_])
        init = "model" if can_replay(fitted) else "unseeded model"
    else:
        init = STARTS[fitted.init] if isinstance(fitted.init, str) else "given"
    return ModelRun.of(
        replace(features, notes=features.notes + notes),
        scaler,
        Method(max_iter=fitted.max_iter, empty="relocate"),
        ending_exactly(fitted, history),
        init=init,
        tried=Tried(scores, scores, np.arange(fitted.n_clusters)),
        stopped_by=stopped_by,
        left_out_of_means=left_out,
        iterations=int(fitted.n_iter_),
        pipeline=deepcopy(fit.steps),
        layout=list(with_headings(fit.given).columns),
        mixes=mixes,
    )


@dataclass(frozen=True, eq=False, repr=False)
class ModelRun(Run):
    """A run that, like its model, predicts from rows that have not been through the pipeline."""

    iterations: int = 0
    pipeline: Pipeline | None = None  # the steps before the KMeans
    layout: list[Any] | None = None  # the columns that the pipeline takes
    mixes: bool = False  # are the features the pipeline's output?

    @property
    def n_iter(self) -> int:
        """The model's own count, whether the run shows one more assign or only the end."""
        return self.iterations

    def predict(self, new: Any) -> Ints:
        """The pipeline itself changes the rows, since it may also clip them or fill their gaps."""
        if self.pipeline is None:
            return super().predict(new)
        if not self.mixes:
            values = given_rows(new, self.features)
            self.scaler.check(values, "the new data")
            new = pd.DataFrame(values, columns=self.columns).reindex(columns=self.layout)
        points = transformed(self.pipeline, model_input(self.pipeline, new)).astype(float)
        labels = self.metric.assign(points, self.steps.outline[-1].centroids)
        return np.where(np.isnan(points).any(axis=1), -1, labels)


def _check_fitted_on(model: KMeans, seen: np.ndarray) -> None:
    """Only the points that it was fitted on give the model's WSS with its labels and centres."""
    rows, features = len(model.labels_), model.n_features_in_
    if seen.shape != (rows, features):
        raise ValueError(
            f"The model was fitted on {count(rows, 'row')} of {count(features, 'feature')}, but "
            f"this data has the shape {seen.shape}. {SAME_DATA}"
        )
    gaps = seen - model.cluster_centers_.astype(float)[model.labels_]
    wss, eps = float((gaps**2).sum()), float(np.finfo(seen.dtype).eps)
    noise = 100 * eps * np.abs(seen).max(axis=0)  # in a centre, which was centred and moved back
    slack = model.inertia_ * max(1e-9, eps * rows) + (noise * (np.abs(gaps) + noise)).sum()
    if not abs(wss - model.inertia_) <= slack:
        digits = digits_apart(wss, model.inertia_) if np.isfinite(wss) else 4
        raise ValueError(
            f"The model's WSS is {number(model.inertia_, digits)}, but on this data it would be "
            f"{number(wss, digits)}. {SAME_DATA} If it was fitted on scaled data, give that, or "
            "put the scaler in a Pipeline. A model cannot be replayed if it was fitted with "
            "sample_weight, or after a random step, such as PCA, that has no random_state."
        )


def _notes(model: KMeans, history: History | None, stopped_by: str) -> list[str]:
    """Whatever about the steps would otherwise surprise someone who knows the model."""
    iterations = count(model.n_iter_, "iteration")
    if history is None:
        why = (
            "rounding errors take a replay along another path"
            if can_replay(model)
            else "it keeps no record of its start. Fit it with random_state=0 to see them all"
        )
        return [f"Only the end of the model's {iterations} is shown, because {why}."]
    if history.outline[-1].iteration > model.n_iter_:
        return [
            f"scikit-learn stopped on {stopped_by} after {iterations}, then assigned once more."
        ]
    return []
