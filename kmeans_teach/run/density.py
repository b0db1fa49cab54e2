"""``dbscan``, and the clusters and noise that it returns."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np

from ..algorithm.checks import whole_number
from ..algorithm.dbscan import NOISE, Growth, grow_clusters, within
from ..algorithm.distances import chunks
from ..algorithm.step import NOBODY, Floats, Ints
from ..progress import progress
from ..words import count, number
from .base import cluster_numbers
from .keywords import explaining_keywords
from .pairwise import Input, Limit, Pairwise, read_input

LIMIT = Limit(5_000, "DBSCAN")


@explaining_keywords
def dbscan(
    data: Any,
    eps: float,
    min_samples: int = 5,
    *,
    metric: str = "euclidean",
    columns: Any = None,
    standardize: bool | str = True,
    log: Any = False,
) -> "Density":
    """Grow clusters through the places where points are dense. Any other point is noise.

    Parameters
    ----------
    data, columns, standardize, log : as for ``kmeans``. There may be up to 5,000 rows.
    eps : how far a point's neighbours may be. It is measured after scaling, so by default it is
        in standard deviations.
    min_samples : a core point has at least this many points within ``eps``, counting itself.
    metric : "euclidean", "manhattan", or "precomputed" if ``data`` is a table of distances.

    Examples
    --------
    >>> found = dbscan([0, 1, 2, 9], eps=1, min_samples=3, standardize=False)
    >>> found.labels.tolist(), found.kinds.tolist()
    ([0, 0, 0, -1], ['border', 'core', 'border', 'noise'])
    """
    if not isinstance(eps, Real) or isinstance(eps, bool) or not 0 < eps < 1e150:
        raise ValueError(f"eps is a distance, so it must be a number above 0, not {eps!r}.")
    min_samples = whole_number("min_samples", min_samples)
    return Density.of(
        read_input(data, columns, standardize, log, metric, LIMIT), float(eps), min_samples
    )


@dataclass(frozen=True, eq=False, repr=False)
class Density(Pairwise):
    """DBSCAN's clusters, with every step. They are numbered by their first core points.

    In ``labels``, both noise and a row that was left out are −1. ``kinds`` tells them apart.

    Attributes
    ----------
    counts : for each point, how many lie within ``eps`` of it, counting itself
    core_distances : for each point, the least ``eps`` that would make it a core point
    overruled : for a point, any others at ``eps`` that scikit-learn's rounding judged otherwise
    """

    eps: float
    min_samples: int
    steps: list[Growth]
    counts: Ints
    core_distances: Floats
    overruled: dict[int, Ints]

    @classmethod
    def of(cls, given: Input, eps: float, min_samples: int, judge: Callable | None = None) -> Self:
        """``judge`` gives some rows of the table of who is near whom, in place of ours."""
        n = len(given.points)
        found = cls(
            **given._asdict(),
            names=[],
            eps=eps,
            min_samples=min_samples,
            steps=[],
            counts=np.zeros(n, np.intp),
            core_distances=np.full(n, np.inf),
            overruled={},
        )
        near = np.empty((n, n), bool)
        with progress("measuring", n) as advance:
            for rows in chunks(n, n, 1_000_000):
                distances = found.distances_from(rows)
                ours = within(distances, eps)
                near[rows] = judge(rows) if judge else ours
                for row in np.flatnonzero((ours != near[rows]).any(axis=1)).tolist():
                    found.overruled[rows.start + row] = np.flatnonzero(ours[row] != near[rows][row])
                if min_samples <= n:
                    ranked = np.partition(distances, min_samples - 1)
                    found.core_distances[rows] = ranked[:, min_samples - 1]
                advance(len(distances))
        steps = list(grow_clusters(near, min_samples))
        names = cluster_numbers(steps[-2].cluster + 1)
        return replace(found, steps=steps, names=names, counts=near.sum(axis=1))

    @property
    def title(self) -> str:
        return "DBSCAN"

    @property
    def eps_written(self) -> str:
        """In full, since a student may hold a distance against it."""
        return number(self.eps, 12)

    @property
    def settings(self) -> str:
        return f"eps = {self.eps_written} and min_samples = {self.min_samples:,}"

    @cached_property
    def joined_at(self) -> Ints:
        """For each point, the step at which it joins a cluster, or is found to be noise."""
        steps = np.zeros(len(self.points), np.intp)
        for index, step in enumerate(self.steps):
            steps[step.points] = index
        return steps

    @property
    def memberships(self) -> Ints:
        return np.array([step.cluster for step in self.steps])[self.joined_at]

    @cached_property
    def is_core(self) -> np.ndarray:
        """For each point."""
        return self.counts >= self.min_samples

    @property
    def kinds(self) -> np.ndarray:
        """For each input row: "core", "border", "noise", or "left out" for a missing value."""
        kinds = np.full(len(self.features.index), "left out")
        others = np.where(self.memberships == NOISE, "noise", "border")
        kinds[self.features.rows] = np.where(self.is_core, "core", others)
        return kinds

    def neighbours(self, place: int) -> Ints:
        """The points within ``eps`` of a point, with itself."""
        ours = np.flatnonzero(within(self.distances_from([place])[0], self.eps))
        return np.setxor1d(ours, self.overruled.get(place, NOBODY))

    @property
    def tally(self) -> str:
        core, border, noise = (
            int((self.kinds == kind).sum()) for kind in ("core", "border", "noise")
        )
        return (
            f"{count(self.k, 'cluster')}, with {count(core, 'core point')} and "
            f"{count(border, 'border point')}; {count(noise, 'noise point')}"
        )

    @property
    def notes(self) -> list[str]:
        notes = super().notes
        if len(self.features.left_out):
            notes.append("Noise also has the label −1. To tell the two apart, use .kinds.")
        if self.min_samples > len(self.points):
            notes.append("No point can be a core point. Lower min_samples.")
        elif self.k == 0:
            least, most = np.percentile(self.core_distances, [0, 90])
            notes.append(
                f"No point is a core point. Raise eps: the first appears at about "
                f"{number(least, 3)}, and most points are core points at about {number(most, 3)}."
            )
        return notes

    def __repr__(self) -> str:
        metric = "" if self.metric.power == 2 or not self.columns else ", by Manhattan distance"
        return self.printed(self.tally + metric)
