"""The k-means++ start, one pick at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..algorithm.distances import SquaredDistances
from ..algorithm.starts import greedy_draws
from ..algorithm.step import Floats
from ..run import Run
from .equations import chance, chance_equation
from .naming import called, points_called


@dataclass(frozen=True)
class Pick:
    """Just before a pick: the clusters that have a centroid, and every point's chance."""

    placed: list[int]
    gaps: Floats  # each point's squared distance to the nearest placed centroid
    chances: Floats
    sentence: str
    measure: str  # k-means++ goes by Euclidean distance, whatever the run's metric

    def arithmetic(self, place: int) -> str:
        """One point's chance, worked out."""
        if not self.placed:
            return f"Its chance is {chance_equation(1, len(self.gaps))}, like every other point's."
        return (
            f"Its chance is its {self.measure} to the nearest centroid over the total for all "
            f"points: {chance_equation(self.gaps[place], self.gaps.sum())}."
        )


def picks(run: Run) -> Iterator[Pick]:
    """How things stand before each of the k picks that made this run's start."""
    if not run.init.endswith("k-means++"):
        raise ValueError('Only a k-means++ start has picks to watch. Use init="k-means++".')
    start, n = run.steps[0].centroids, len(run.points)
    squared_distances = SquaredDistances(run.points)
    about = "about " if run.tried.sample else ""  # the picks were drawn from a sample
    gaps, chances = np.full(n, np.inf), np.full(n, 1 / n)
    measure = "squared distance" if run.metric.power == 2 else "squared Euclidean distance"
    rule = f"each point's chance is in proportion to its {measure} to the nearest centroid"
    if run.init != "k-means++":
        rule += f", and the best of {greedy_draws(run.k)} draws is kept"
    sentence = f"For the first pick, each of the {n:,} points has the same chance."

    for turn, cluster in enumerate(run.pick_order.tolist()):
        yield Pick(run.pick_order[:turn].tolist(), gaps, chances, sentence, measure)
        distances = squared_distances(start[cluster])
        chosen = int(distances.argmin())
        sentence = (
            f"{points_called(run, [chosen], 'Point')} had {about}a {chance(chances[chosen])}% "
            f"chance and became centroid {called(run, cluster)}; next, {rule}."
        )
        gaps = np.minimum(gaps, distances)
        chances = gaps / (gaps.sum() or 1)
