"""Finding the labels and centroids in whatever a student's function returns."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..algorithm.step import Floats
from ..words import count, shorten
from .student_functions import Mistake

ATTRIBUTES = ("centroids", "cluster_centers_", "centres", "centers", "labels", "labels_")


def as_numbers(answer: Any) -> Floats | None:
    """The answer as an array, without axes of length 1; None if it is no table of numbers."""
    try:
        table = np.array(answer, float)
    except (TypeError, ValueError):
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
    table = as_numbers(answer)
    if table is not None and table.shape == np.empty(shape).squeeze().shape:
        return table.reshape(shape)
    raise Mistake("shape", f"It returned {describe(answer)}. It should return {wanted}.")


def describe(answer: Any) -> str:
    if as_numbers(answer) is None:
        return f"the {type(answer).__name__} {shorten(repr(answer), 70)}"
    return f"numbers in the shape {np.shape(answer)}" if np.ndim(answer) else "a single number"


def history_from(answer: Any, points: Floats, start: Floats) -> list[tuple[str, Floats]]:
    """Each set of "labels" and of "centroids" that a loop returned or yielded, in order."""
    if history := list(_parts(answer, points, start)):
        return history
    wanted = f"one label for each of the {len(points):,} points, the {len(start)} centroids or both"
    raise Mistake("shape", f"It returned {describe(answer)}. It should return {wanted}.")


def _parts(answer: Any, points: Floats, start: Floats) -> Iterator[tuple[str, Floats]]:
    if isinstance(answer, Mapping):
        numbered = set(answer) == set(range(len(answer)))
        answer = [answer[key] for key in (sorted(answer) if numbered else answer)]
    table = as_numbers(answer)
    if table is not None and table.shape == (len(points),) and not (table % 1).any():
        yield "labels", table
    elif table is not None and table.shape == start.squeeze().shape:
        yield "centroids", table.reshape(start.shape)
    elif (labels := _labels_of_groups(answer, points, len(start))) is not None:
        yield "labels", labels
    elif isinstance(answer, list | tuple) or (table is not None and table.ndim > 1):
        for item in answer:
            yield from _parts(item, points, start)
    elif table is None:  # such as a Step, or a model of the student's own
        for name in ATTRIBUTES:
            if (value := getattr(answer, name, None)) is not None:
                yield from _parts(value, points, start)


def _labels_of_groups(groups: Any, points: Floats, k: int) -> Floats | None:
    """Labels, if this is a list of the points in each cluster."""
    if not isinstance(groups, list | tuple) or len(groups) != k:
        return None
    try:
        owners = {tuple(point): cluster for cluster, own in enumerate(groups) for point in own}
        return np.array([owners[tuple(point)] for point in points], float)
    except (TypeError, KeyError):
        return None
