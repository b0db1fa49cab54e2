"""Find a fitted ``KMeans``'s winning start again, and take its steps by its own rules."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice, pairwise

import numpy as np
from sklearn.base import clone
from sklearn.cluster import KMeans, kmeans_plusplus

from ..algorithm.history import History
from ..algorithm.lloyd import lloyd, update
from ..algorithm.step import Floats, Ints, Step
from ..progress import progress

MOST_REFITTING = 1e11  # iterations² × rows × features × k, which is about a minute


def can_replay(model: KMeans) -> bool:
    return np.ndim(model.init) > 0 or isinstance(model.random_state, int | np.integer)


def replay(model: KMeans, seen: np.ndarray, points: Floats) -> tuple[History | None, Floats]:
    """The model's steps, if they can be found, and the WSS that each of its starts reached.

    ``seen`` is the points exactly as the model had them, perhaps in single precision.
    """
    starts = list(_starts(model, seen))
    history, scores = None, []
    with progress("replaying", len(starts)) as advance, warnings.catch_warnings(action="ignore"):
        for start in starts:
            again = clone(model).set_params(init=start, n_init=1, verbose=0).fit(seen)
            scores.append(again.inertia_)
            same_end = _ends_like(model, again.labels_, again.cluster_centers_, points)
            if history is None and same_end and again.n_iter_ == model.n_iter_:
                history = _steps(model, seen, points, start)
            advance(1)
    return history, np.array(scores)


def _starts(model: KMeans, seen: np.ndarray) -> Iterator[np.ndarray]:
    """The model draws its starts in turn from one stream of random numbers, on centred data."""
    if np.ndim(model.init):
        yield np.array(model.init, seen.dtype)
        return
    stream, k, mean = np.random.RandomState(model.random_state), model.n_clusters, seen.mean(axis=0)
    automatic = 1 if model.init == "k-means++" else 10
    for _ in range(automatic if model.n_init == "auto" else model.n_init):
        if model.init == "k-means++":
            yield seen[kmeans_plusplus(seen - mean, k, random_state=stream)[1]]
        elif model.init == "random":
            weights = np.ones(len(seen), seen.dtype)
            yield seen[stream.choice(len(seen), k, replace=False, p=weights / weights.sum())]
        else:
            yield model.init(seen - mean, k, random_state=stream) + mean


def _steps(model: KMeans, seen: np.ndarray, points: Floats, start: np.ndarray) -> History | None:
    mean = seen.mean(axis=0)
    centred = seen - mean

    def assign(_points: Floats, centroids: Floats, _labels: Ints) -> Ints:
        # scikit-learn's own arithmetic, since its rounding is what settles a tie.
        centres = (centroids - mean).astype(seen.dtype)
        return (np.einsum("ij,ij->i", centres, centres) - 2 * centred @ centres.T).argmin(axis=1)

    history = _follow(model, points, start, assign, _update)
    if history is not None or model.n_iter_**2 * seen.size * model.n_clusters > MOST_REFITTING:
        return history

    # In single precision the model's means are rough, so only it can say where they were.
    refit, iterations = clone(model).set_params(init=start, n_init=1, verbose=0), count(1)

    def its_assign(points: Floats, centroids: Floats, labels: Ints) -> Ints:
        fitted = hasattr(refit, "labels_")
        return refit.labels_.astype(np.intp) if fitted else assign(points, centroids, labels)

    def its_update(*_: object) -> Floats:
        return refit.set_params(max_iter=next(iterations)).fit(seen).cluster_centers_.astype(float)

    return _follow(model, points, start, its_assign, its_update)


def _follow(
    model: KMeans, points: Floats, start: np.ndarray, assign: Callable, update: Callable
) -> History | None:
    # If it stops before it has converged, it assigns the points once more.
    steps = lloyd(points, start.astype(float), model.n_iter_ + 1, assign, update)
    history = History(islice(steps, 2 * model.n_iter_ + 2))
    end = history[-1]
    return history if _ends_like(model, end.labels, end.centroids, points) else None


def _update(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    return update(points, _filled(points, labels, centroids), centroids)


def _filled(points: Floats, labels: Ints, centroids: Floats) -> Ints:
    """An empty cluster takes the point that is farthest from its centroid, before the means."""
    empty = np.flatnonzero(np.bincount(labels, minlength=len(centroids)) == 0)
    if len(empty):
        gaps = ((points - centroids[labels]) ** 2).sum(axis=1)
        labels = labels.copy()
        labels[np.argpartition(gaps, -len(empty))[::-1][: len(empty)]] = empty
    return labels


def left_out_of_means(history: History, points: Floats) -> dict[int, list[int]]:
    """For each iteration that had an empty cluster, the points that were taken to fill it."""
    taken = {
        assign.iteration: _filled(points, assign.labels, assign.centroids) != assign.labels
        for assign, after in pairwise(history)
        if after.kind == "update"
    }
    return {n: np.flatnonzero(rows).tolist() for n, rows in taken.items() if rows.any()}


def end_alone(model: KMeans, points: Floats) -> History:
    """Start where the model ended. Unless it had converged, stop before anything moves."""
    labels, centres = model.labels_.astype(np.intp), model.cluster_centers_.astype(float)
    steps = list(lloyd(points, centres, 2, assign=lambda *_: labels))
    converged = _ends_like(model, labels, steps[-1].centroids, points)
    return History(steps if converged else steps[:2])


def _ends_like(model: KMeans, labels: Ints, centroids: Floats, points: Floats) -> bool:
    """A mean adds up many rows, and each addition may round."""
    eps = np.finfo(model.cluster_centers_.dtype).eps
    slack = eps * (1000 * np.abs(points).max() + len(points) * np.ptp(points, axis=0))
    close = bool((abs(centroids - model.cluster_centers_) <= slack).all())
    return close and np.array_equal(labels, model.labels_)


def ending_exactly(model: KMeans, history: History) -> Iterator[Step]:
    """The same steps, with the model's own last digits in the final centroids and WSS."""
    for index, step in enumerate(history):
        if index >= len(history) - 2:
            step = replace(step, centroids=model.cluster_centers_.astype(float))
            if np.array_equal(step.labels, model.labels_):
                step = replace(step, wss=float(model.inertia_), cost=float(model.inertia_))
        yield step
