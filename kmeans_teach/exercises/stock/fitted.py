"""Tests of a scikit-learn model that a student has fitted."""

import math
from typing import Any

import numpy as np

from ...algorithm.step import Floats
from ...data.catalogue import load_features
from ...run import Run, kmeans
from ...words import count, number
from ..answers import last_step
from ..marking import NotYet, WrongForm
from .runs import wss_of


def fitted_model(answer: Any, kind: str) -> Any:
    """The fitted scikit-learn model of this kind, which may be the last step of a pipeline."""
    model = last_step(answer)
    if type(model).__name__ != kind:
        raise WrongForm(f"Give the scikit-learn model itself: {kind}, or a pipeline ending in it.")
    if not hasattr(model, "labels_"):
        raise NotYet("The model has not been fitted. Call its .fit with the data.")
    return model


def as_model(answer: Any, k: int) -> Any:
    """The fitted ``KMeans`` with ``k`` clusters."""
    model = fitted_model(answer, "KMeans")
    if model.n_clusters != k:
        raise NotYet(f"It has {count(model.n_clusters, 'cluster')}, and should have {k}.")
    return model


def fitted_to(model: Any, points: Floats) -> bool:
    """Did the model see these points? Then they give its own WSS, with its labels.

    The columns may be in any order. A model that stopped on ``tol`` is a little off its means.
    """
    if (len(model.labels_), model.n_features_in_) != points.shape:
        rows, features = points.shape
        raise NotYet(
            f"It was fitted to {count(len(model.labels_), 'row')} of "
            f"{count(model.n_features_in_, 'feature')}, not {rows:,} of {features}."
        )
    return math.isclose(wss_of(points, model.labels_), model.inertia_, rel_tol=5e-3, abs_tol=1e-9)


def fitted_to_z_scores(model: Any, values: Floats) -> bool:
    """Whether it divided by n, as ``StandardScaler`` does, or by n − 1."""
    spreads = (values.std(axis=0, ddof=ddof) for ddof in (0, 1))
    return any(fitted_to(model, values / np.where(spread, spread, 1)) for spread in spreads)


def reaches(model: Any, run: Run) -> bool:
    """True if the model's clusters are as tight as the run's. Otherwise says that it is stuck."""
    if (theirs := wss_of(run.points, model.labels_)) > 1.001 * run.wss + 1e-9:
        raise NotYet(
            f"It stopped with a WSS {number(100 * (theirs / run.wss - 1), 2)}% above the best "
            "that we found. Give it more restarts, with n_init."
        )
    return True


def takes_plain_rows(answer: Any, values: Floats, columns: list[Any]) -> bool:
    """True if the model does its own scaling, which the lesson needs in order to replay it."""
    import pandas as pd

    from ...sklearn_models import from_sklearn

    try:
        from_sklearn(answer, pd.DataFrame(values, columns=columns))
    except ValueError:
        raise NotYet(
            "The clusters are right, but the model cannot take the table as it is. Put every "
            "step of the scaling in a pipeline, and fit that to the original table."
        ) from None
    return True


def unscaled_model(answer: Any, k: int, values: Floats) -> Any:
    """The fitted ``KMeans``, provided that it saw just these values."""
    model = as_model(answer, k)
    if not fitted_to(model, values):
        raise NotYet("Fit it to the table as it is: unscaled, in order, and until it converges.")
    return model


def standardised(answer: Any, name: str, k: int) -> bool:
    model, features = as_model(answer, k), load_features(name)
    if not fitted_to_z_scores(model, features.values):
        raise NotYet("The KMeans did not see the table's z-scores. Put a StandardScaler first.")
    reaches(model, kmeans(features, k))
    return takes_plain_rows(answer, features.values, features.columns)
