"""Kinds of answer that several lessons ask for: a fitted model, a set of letters, a pair."""

import math
import re
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..algorithm.lloyd import update
from ..algorithm.step import Floats, Ints
from ..data.catalogue import load_features
from ..run import Run, kmeans
from ..words import count, number
from .marking import Mark, NotYet, Test


def students_run() -> Run | None:
    """What the notebook calls ``run``, if anything."""
    run = getattr(sys.modules["__main__"], "run", None)
    return run if isinstance(run, Run) else None


def lesson_run(name: str, k: int, **options: Any) -> tuple[Run, Run]:
    """The lesson's ``run``, as it was written and as the student has it after experimenting."""
    written = kmeans(load_features(name), k, **options)
    theirs = students_run()
    return written, theirs if theirs and set(theirs.columns) <= set(written.columns) else written


def cluster_theirs(points: Floats, k: int, **options: Any) -> Run:
    """An unscaled run on every column of points that the student made up."""
    points = points.reshape(len(points), -1)
    try:
        return kmeans(points, k, columns=list(range(points.shape[1])), standardize=False, **options)
    except ValueError as refusal:
        raise NotYet(str(refusal)) from None


def in_parts(test: Callable[[Any, Any], Any], form: str) -> Test:
    """A test of two answers that come as a list. ``form`` shows how to write it."""

    def both(answer: Any) -> Any:
        if not isinstance(answer, list | tuple) or len(answer) != 2:
            raise NotYet(f"Give both parts, as {form}.")
        if any(part is ... for part in answer):
            return Mark(False, "No answer yet. Put yours in place of the dots, and run it again.")
        return test(*answer)

    return both


def letters(right: str, slips: dict[str, str]) -> Test:
    """A test for all the letters that hold. ``slips`` has a hint for misjudging each letter."""

    def test(answer: Any) -> bool:
        if isinstance(answer, list | tuple | set):
            answer = " ".join(map(str, answer))
        words = re.findall(r"[^\W_]+", answer.casefold()) if isinstance(answer, str) else []
        chosen = set("".join(word for word in words if word != "and"))
        if not chosen or not chosen <= set(slips):
            raise NotYet(f'Give letters from a to {max(slips)}, in quotes, as in "ab".')
        if misjudged := sorted(chosen ^ set(right)):
            raise NotYet(f"Look again at {misjudged[0]}. {slips[misjudged[0]]}")
        return True

    return test


def last_step(answer: Any) -> Any:
    return answer[-1] if type(answer).__name__ == "Pipeline" else answer


def as_model(answer: Any, k: int) -> Any:
    """The fitted ``KMeans`` with ``k`` clusters, which may be the last step of a pipeline."""
    model = last_step(answer)
    if type(model).__name__ != "KMeans":
        raise NotYet("Give the scikit-learn model itself: a KMeans, or a pipeline ending in one.")
    if not hasattr(model, "labels_"):
        raise NotYet("The model has not been fitted. Call its .fit with the data.")
    if model.n_clusters != k:
        raise NotYet(f"It has {count(model.n_clusters, 'cluster')}, and should have {k}.")
    return model


def wss(points: Floats, labels: Ints) -> float:
    means = update(points, labels, np.zeros((labels.max() + 1, points.shape[1])))
    return float(((points - means[labels]) ** 2).sum())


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
    return math.isclose(wss(points, model.labels_), model.inertia_, rel_tol=5e-3, abs_tol=1e-9)


def fitted_to_z_scores(model: Any, values: Floats) -> bool:
    """Whether it divided by n, as ``StandardScaler`` does, or by n − 1."""
    spreads = (values.std(axis=0, ddof=ddof) for ddof in (0, 1))
    return any(fitted_to(model, values / np.where(spread, spread, 1)) for spread in spreads)


def reaches(model: Any, run: Run) -> bool:
    """True if the model's clusters are as tight as the run's. Otherwise says that it is stuck."""
    if (theirs := wss(run.points, model.labels_)) > 1.001 * run.wss + 1e-9:
        raise NotYet(
            f"It stopped with a WSS {number(100 * (theirs / run.wss - 1), 2)}% above the best "
            "that we found. Give it more restarts, with n_init."
        )
    return True


def takes_plain_rows(answer: Any, values: Floats, columns: list[Any]) -> bool:
    """True if the model does its own scaling, which the lesson needs in order to replay it."""
    import pandas as pd

    from ..sklearn_models import from_sklearn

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
