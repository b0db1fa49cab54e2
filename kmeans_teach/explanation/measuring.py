"""One point measured against a set of centroids."""

from typing import NamedTuple

import numpy as np

from ..algorithm.rules import lowest
from ..algorithm.step import Floats
from ..run import Clustering, Run
from ..words import count, shorten
from .equations import distance_equations
from .panels import PanelLine
from .values import point_values

ROUNDING = 4 * np.finfo(float).eps
MOST_TERMS = 6  # with more features than this, the four that matter most are written out


class WrittenOut(NamedTuple):
    """The point's values, the names of the features, and a line for each centroid."""

    values: str
    features: list[str]
    lines: list[PanelLine]


def digits_shown(run: Clustering) -> int:
    """How many digits the longest of a point's distances is given to."""
    return 3 if run.scaler.changes_values else 4


def sits_on(point: Floats, centroids: Floats) -> np.ndarray:
    """Which centroids differ from the point only by rounding, as 0.1 + 0.2 does from 0.3."""
    return (abs(point - centroids) <= ROUNDING * abs(centroids).max(axis=0)).all(axis=-1)


class Measurement:
    """An assign keeps the centroids of the step before it, so those two steps share one of these.

    Attributes
    ----------
    parts : what each feature adds to each centroid's sum: its squared difference, or the plain one
    tied : the nearest centroid, and any that are as near
    features : the ones to write out
    """

    def __init__(self, run: Run, place: int, centroids: Floats) -> None:
        point = run.points[place]
        centroids = np.where(sits_on(point, centroids)[:, np.newaxis], point, centroids)
        self.run, self.place, self.centroids = run, place, centroids
        self.parts = np.abs(point - centroids) ** run.metric.power
        self.sums = self.parts.sum(axis=1)
        self.shares = self.parts / np.where(self.sums > 0, self.sums, 1)[:, np.newaxis]
        self.tied: list[int] = lowest(self.sums).nonzero()[0].tolist()
        self.features = list(range(centroids.shape[1]))
        if len(self.features) > MOST_TERMS:
            self.features = sorted((-self.shares.sum(axis=0)).argsort(kind="stable")[:4].tolist())
        self._written: dict[int, WrittenOut] = {}

    def written(self, most_lines: int) -> WrittenOut:
        """The distances to at most that many of the nearest centroids, with no winner marked."""
        if most_lines not in self._written:
            self._written[most_lines] = self._write(most_lines)
        return self._written[most_lines]

    def _write(self, most_lines: int) -> WrittenOut:
        run, shown, scaled = self.run, self.features, self.run.scaler.changes_values
        clusters = sorted(self.sums.argsort(kind="stable")[:most_lines].tolist())
        spreads = run.spread[shown].tolist()
        point, formulas, results = distance_equations(
            run.points[self.place],
            self.centroids[clusters],
            run.metric.power,
            digits_shown(run),
            shown,
            None if scaled else spreads,
        )
        names, shares = [shorten(run.columns[f], 28) for f in shown], self.shares[:, shown].tolist()
        if others := self.parts.shape[1] - len(shown):
            names.append(count(others, "other"))
            shares = [[*row, 1 - sum(row) if self.sums[c] else 0] for c, row in enumerate(shares)]
        lines = [
            PanelLine(
                cluster=cluster,
                formula=formula,
                result=result,
                shares=[round(100 * share) for share in shares[cluster]],
                winner=False,
            )
            for cluster, formula, result in zip(clusters, formulas, results, strict=True)
        ]
        return WrittenOut(point_values(run, self.place, shown, point), names, lines)
