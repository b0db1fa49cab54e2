"""How much nearer each point is to its own cluster than to the next one."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..algorithm.distances import SquaredDistances, chunks
from ..algorithm.metrics import EUCLIDEAN, Metric
from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..progress import progress
from ..run import Run, as_run
from ..words import count, fixed, listing, number, shorten

BUDGET = 1e11  # rows² × (features + 30) up to which every pair is measured: a few seconds' work
SAMPLE = 10_000
UNDEFINED = "The silhouette is undefined for one cluster: there is no other to compare with."


@dataclass(eq=False, repr=False)
class Silhouette:
    """A point's silhouette is (b − a) / max(a, b), from −1 to 1.

    Here a is its mean distance to the rest of its cluster, and b its mean distance to the points
    of the ``neighbour`` cluster, the one for which that is least. A point on its own scores 0.
    Distances are the run's own: its metric, after its scaling.

    Attributes
    ----------
    values : one per clustered row; NaN if undefined, or for a row outside the sample
    measured : how many rows were measured
    """

    run: Run
    values: Floats
    neighbours: Ints
    measured: int

    @classmethod
    def of(cls, run: Run, budget: float = BUDGET) -> Self:
        return cls.of_each([as_run(run)], budget)[0]

    @classmethod
    def of_each(cls, runs: list[Run], budget: float = BUDGET) -> list[Self]:
        """For runs on the same points, from a single pass over the distances."""
        points, metric = runs[0].points, runs[0].method.metric
        n, features = points.shape
        work = features + 30 if metric == EUCLIDEAN else 30 * features + 30
        affordable = int((budget / work) ** 0.5)
        rows = sample(n, n if n <= affordable else min(affordable, SAMPLE))
        labelings = [run.steps[-1].labels[rows] for run in runs]
        results = []
        for run, labels, sums in zip(
            runs, labelings, distance_sums(points[rows], labelings, metric), strict=True
        ):
            values, neighbours = np.full(n, np.nan), np.full(n, -1)
            if labels.min() < labels.max():
                a, b, neighbours[rows] = a_and_b(sums, labels, np.bincount(labels))
                values[rows] = score(a, b)
            results.append(cls(run, values, neighbours, len(rows)))
        return results

    @property
    def mean(self) -> float:
        """NaN where there is only one cluster."""
        known = self.values[~np.isnan(self.values)]
        return float(known.mean()) if len(known) else np.nan

    @property
    def boundary(self) -> Any:
        """The three worst-placed rows and any others below 0.1, under their labels in the table."""
        import pandas as pd

        known = np.flatnonzero(~np.isnan(self.values))
        order = known[self.values[known].round(10).argsort(kind="stable")]
        order = order[: max(3, np.count_nonzero(self.values < 0.1))]
        rows = self.run.features.rows[order]
        columns = {
            "point": rows,
            "cluster": self.run.labels[rows],
            "neighbour": self.neighbours[order],
            "silhouette": self.values[order],
        }
        if self.run.has_names:
            columns["name"] = np.array(self.run.names)[self.run.labels[rows]]
        return pd.DataFrame(columns, index=pd.Index(self.run.features.index)[rows])

    def __repr__(self) -> str:
        if np.isnan(self.mean):
            return UNDEFINED
        n, boundary = len(self.values), self.boundary["silhouette"]
        mean = f"Mean silhouette {fixed(self.mean, 4)} for k = {self.run.k}"
        if (metric := self.run.method.metric) != EUCLIDEAN:
            mean += f", by {metric.title} distance"
        if self.measured < n:
            mean += f" (from a sample of {self.measured:,} of the {n:,} rows)"
        worst = (f"{shorten(label)} ({fixed(value, 3)})" for label, value in boundary[:5].items())
        return (
            f"{mean}; {count(np.count_nonzero(self.values < 0), 'point')} below 0\n"
            f"Boundary cases (the lowest), by {boundary.index.name or 'row'}: {listing(worst)}"
        )


@dataclass(eq=False, repr=False)
class PointSilhouette:
    """One input row's silhouette, worked out. ``a`` is NaN if it is alone in its cluster."""

    run: Run
    point: int
    cluster: int
    neighbour: int
    a: float
    b: float

    @classmethod
    def of(cls, run: Run, point: Any) -> Self:
        place, labels = as_run(run).features.locate(point), run.steps[-1].labels
        if np.count_nonzero(run.sizes) < 2:
            raise ValueError(UNDEFINED)
        sums: Any = np.bincount(labels, run.method.metric.lengths(run.points - run.points[place]))
        (a,), (b,), (neighbour,) = a_and_b(sums[np.newaxis], labels[[place]], np.bincount(labels))
        row = int(run.features.rows[place])
        return cls(run, row, int(labels[place]), int(neighbour), float(a), float(b))

    @property
    def value(self) -> float:
        return float(score(self.a, self.b))

    def __repr__(self) -> str:
        run, names = self.run, self.run.names
        who = f"The silhouette of {run.features.name(self.point)}"
        if np.isnan(self.a):
            return f"{who} is 0, because it is alone in cluster {shorten(names[self.cluster])}."
        # Show as many digits as it takes for a calculator to get the same answer.
        for digits in range(4, 17):
            shown = (float(f"{mean:.{digits}g}") for mean in (self.a, self.b))
            if abs(score(*shown) - round(self.value, 3)) < 0.000499:
                break
        a, b, larger = (number(mean, digits) for mean in (self.a, self.b, max(self.a, self.b)))
        return (
            f"{who}, by {run.method.metric.title} distance, {run.scaler.name}\n"
            f"a = {a}, its mean distance to the "
            f"{count(run.sizes[self.cluster] - 1, 'other point')} of its own cluster, "
            f"{shorten(names[self.cluster])}\n"
            f"b = {b}, its mean distance to the {count(run.sizes[self.neighbour], 'point')} of "
            f"the nearest other cluster, {shorten(names[self.neighbour])}\n"
            f"(b − a) / max(a, b) = ({b} − {a}) / {larger} = {fixed(self.value, 3)}"
        )


def a_and_b(sums: Floats, labels: Ints, sizes: Ints) -> tuple[Floats, Floats, Ints]:
    """From some points' total distances to each cluster: a, b and the neighbouring cluster."""
    each, others = np.arange(len(labels)), sizes[labels] - 1
    a = sums[each, labels] / np.where(others > 0, others, np.nan)
    means = np.where(sizes > 0, sums / np.maximum(sizes, 1), np.inf)
    means[each, labels] = np.inf
    return a, means.min(axis=1), means.argmin(axis=1)


def score(a: Any, b: Any) -> Floats:
    larger = np.maximum(a, b)
    return np.divide(b - a, larger, np.zeros(np.shape(a)), where=larger > 0)


def distance_sums(points: Floats, labelings: list[Ints], metric: Metric) -> list[Floats]:
    """For each labelling, each point's total distance to each cluster.

    The n × n table of distances is visited a tile at a time, and only on one side of its diagonal.
    """
    ends = np.cumsum([labels.max() + 1 for labels in labelings])
    columns = np.column_stack(labelings) + np.append(0, ends[:-1])  # each point's, in ``sums``
    order = np.lexsort(labelings[::-1])  # so that a tile meets only a few clusters
    points, sums, blocks = points[order], np.zeros((len(points), ends[-1])), []
    for rows in chunks(len(points), 1, 384):
        clusters, places = np.unique(columns[order[rows]], return_inverse=True)
        member = np.zeros((len(points[rows]), len(clusters)))
        np.put_along_axis(member, places.reshape(len(member), -1), 1, axis=1)
        blocks.append((rows, clusters, member))

    with progress("silhouette", len(blocks) * (len(blocks) + 1) // 2) as advance:
        for index, (across, across_clusters, across_member) in enumerate(blocks):
            squared_distances = SquaredDistances(points[across])
            for down, down_clusters, down_member in blocks[: index + 1]:
                if metric == EUCLIDEAN:
                    tile = squared_distances(points[down])
                    np.sqrt(tile, out=tile)
                else:
                    tile = metric.distances(points[down], points[across])
                sums[down, across_clusters] += tile @ across_member
                if down != across:
                    sums[across, down_clusters] += tile.T @ down_member
            advance(index + 1)
    return np.split(sums[order.argsort()], ends[:-1], axis=1)
