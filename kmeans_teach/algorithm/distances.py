"""Many distances at once, quickly, in bounded memory."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal

import numpy as np

from .lloyd import assign
from .rules import TIE, nearest
from .step import Floats, Ints

ALL_PAIRS_UP_TO = 400  # points; for so few, it is quickest to measure every pair once


def chunks(rows: int, width: int, numbers: int = 65_536) -> Iterator[slice]:
    """Slices that cover ``rows`` rows, each short enough for its working to stay in the cache."""
    size = max(1, numbers // max(1, width))
    return (slice(start, start + size) for start in range(0, rows, size))


def quick_order(table: np.ndarray) -> Literal["C", "F"]:
    """NumPy is slow along short rows, so it should go through a narrow table feature by feature."""
    return "F" if table.shape[-1] < 8 else "C"


def squared_lengths(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows, order=quick_order(rows))


def assign_in_chunks(points: Floats, centroids: Floats, labels: Ints | None = None) -> Ints:
    """The textbook's ``assign``, without its rows × k × features table."""
    result = np.empty(len(points), np.intp)
    for rows in chunks(len(points), centroids.size):
        result[rows] = assign(points[rows], centroids, None if labels is None else labels[rows])
    return result


def marked(marks: np.ndarray) -> Ints:
    """The line that is marked in each column. NumPy's ``argmax`` is several times slower at it."""
    return (marks.view(np.uint8) * _line_numbers(len(marks), marks.ndim)).max(axis=0)


@cache
def _line_numbers(lines: int, dimensions: int) -> np.ndarray:
    return np.arange(lines, dtype=np.min_scalar_type(lines)).reshape(-1, *[1] * (dimensions - 1))


def nearest_down(table: Floats, labels: Ints) -> tuple[Ints, Floats]:
    """``nearest``, and the winning distances, for a table with a line for each centroid."""
    least = table.min(axis=0)
    best = table <= least + TIE * abs(least)
    winners = marked(best)
    if np.count_nonzero(best) > len(winners):
        tied = best.sum(axis=0) > 1
        winners[tied] = nearest(abs(table.T[tied]), labels[tied])
    return winners, least


def middle(points: Floats) -> Floats:
    """A spot in the thick of the points, found from a few hundred of them."""
    sample = np.sort(points[:: len(points) // 256 + 1], axis=0)
    return sample[len(sample) // 2]


def lift(points: Floats, origin: Floats, out: np.ndarray) -> None:
    """Write rows (x, |x|², 1): the points' half of |x − c|² = −2 c·x + |x|² + |c|²."""
    x = np.subtract(points, origin, out=out[:, :-2], order=quick_order(points))
    out[:, -2], out[:, -1] = squared_lengths(x), 1


def lift_centroids(centroids: Floats, origin: Floats) -> Floats:
    """Rows (−2c, 1, |c|²): the other half, so that one matrix product gives every distance."""
    c = centroids - origin
    lifted = np.empty((len(c), c.shape[1] + 2))
    lifted[:, :-2], lifted[:, -2], lifted[:, -1] = -2 * c, 1, np.vecdot(c, c)
    return lifted


class SquaredDistances:
    """Measures squared distances from any centroids to one fixed set of points."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        self.origin = middle(points)
        self.lifted = np.empty((len(points), points.shape[1] + 2), order="F")
        for rows in chunks(len(points), points.shape[1]):
            lift(points[rows], self.origin, self.lifted[rows])
        self.unsure = 1e-4 * self.lifted[:, -2]

    def __call__(self, centroids: Floats) -> Floats:
        """Centroids of shape (..., features) give distances of shape (..., points)."""
        flat = centroids.reshape(-1, centroids.shape[-1])
        table = lift_centroids(flat, self.origin) @ self.lifted.T
        self._redo_small(table, flat)
        return table.reshape(*centroids.shape[:-1], -1)

    def from_rows(self, rows: Ints | list[int]) -> Floats:
        """The distances from some of the points themselves."""
        if len(self.points) <= ALL_PAIRS_UP_TO:
            return self._all_pairs.take(rows, axis=0)
        return self(self.points.take(rows, axis=0))

    @cached_property
    def _all_pairs(self) -> Floats:
        return self(self.points)

    def _redo_small(self, table: Floats, centroids: Floats) -> None:
        """The product finds a small distance as a difference of large numbers, losing digits."""
        small = np.flatnonzero(table <= self.unsure)
        for part in chunks(len(small), centroids.shape[1]):
            centroid, point = np.divmod(small[part], table.shape[1])
            gaps = centroids.take(centroid, axis=0) - self.points.take(point, axis=0)
            table.put(small[part], squared_lengths(gaps))
