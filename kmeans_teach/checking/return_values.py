"""Finding the labels and centroids in whatever a student's function returns."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..algorithm.step import Floats
from ..words import count, shorten
from .student_functions import Mistake, Yielded

Found = tuple[str, Floats]  # "labels" or "centroids", and their values
ATTRIBUTES = ("centroids", "cluster_centers_", "centres", "centers", "labels", "labels_")


def as_array(answer: Any) -> Floats | None:
    """The answer as an array, without axes of length 1; None if it is no table of numbers."""
    try:
        table = np.array(answer, float)
    except (TypeError, ValueError, OverflowError):
        return None
    return table.squeeze()


def labels_from(answer: Any, points: Floats) -> Floats:
    """What an assign returned: one number for each point, though perhaps not a cluster's."""
    wanted = f"a list with one label for each of the {count(len(points), 'point')}"
    return _shaped(answer, (len(points),), wanted)


def centroids_from(answer: Any, centroids: Floats) -> Floats:
    k, features = centroids.shape
    wanted = f"{count(k, 'row')} of {count(features, 'number')}, one for each centroid"
    return _shaped(answer, centroids.shape, wanted)


def _shaped(answer: Any, shape: tuple[int, ...], wanted: str) -> Floats:
    table = as_array(answer)
    if table is not None and table.shape == np.empty(shape).squeeze().shape:
        return table.reshape(shape)
    raise _wrong_shape(answer, wanted)


def _wrong_shape(answer: Any, wanted: str) -> Mistake:
    if as_array(answer) is None:
        got = f"the {type(answer).__name__} {shorten(repr(answer), 70)}"
    else:
        got = f"numbers in the shape {np.shape(answer)}" if np.ndim(answer) else "a single number"
    return Mistake("shape", f"It returned {got}. It should return {wanted}.")


def end_from(answer: Any, points: Floats, start: Floats) -> dict[str, Floats]:
    """A loop's final "labels", "centroids" or both."""
    if history := history_from(answer, points, start):
        return dict(history)
    wanted = f"one label for each of the {len(points):,} points, the {len(start)} centroids or both"
    raise _wrong_shape(answer, wanted)


def history_from(answer: Any, points: Floats, start: Floats) -> list[Found]:
    """Each set of "labels" and of "centroids" that a loop returned or yielded, earliest first."""
    if found := _found(answer, points, start):
        return [found]
    items = _items(answer)
    if not isinstance(answer, Yielded):
        # In "return labels, centroids, history", the history is of what came before the other two.
        items.sort(key=lambda item: _found(item, points, start) is not None)
    return [found for item in items for found in history_from(item, points, start)]


def _items(answer: Any) -> list[Any]:
    if isinstance(answer, Mapping):
        numbered = set(answer) == set(range(len(answer)))
        return [answer[key] for key in (sorted(answer) if numbered else answer)]
    if isinstance(answer, list | tuple) or (isinstance(answer, np.ndarray) and answer.ndim > 1):
        return list(answer)
    # It may be a Step, or a model of the student's own.
    return [getattr(answer, name) for name in ATTRIBUTES if hasattr(answer, name)]


def _found(answer: Any, points: Floats, start: Floats) -> Found | None:
    if isinstance(answer, Mapping):
        answer = _items(answer)
    table = as_array(answer)
    if table is not None and table.shape == (len(points),):
        # Up to k, so that labels which count from 1 are found, but a list of costs is not.
        return ("labels", table) if np.isin(table, range(-1, len(start) + 1)).all() else None
    if table is not None and table.shape == start.squeeze().shape:
        return "centroids", table.reshape(start.shape)
    labels = _labels_of_groups(answer, points, len(start))
    return None if labels is None else ("labels", labels)


def _labels_of_groups(groups: Any, points: Floats, k: int) -> Floats | None:
    """Labels, if this is a list of the points in each cluster."""
    if not isinstance(groups, list | tuple) or len(groups) != k:
        return None
    try:
        owners = {tuple(point): cluster for cluster, own in enumerate(groups) for point in own}
        return np.array([owners[tuple(point)] for point in points], float)
    except (TypeError, KeyError):
        return None
