"""How much nearer each point is to its own cluster than to the next one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np

from ..algorithm.distances import SquaredDistances, chunks
from ..algorithm.metrics import EUCLIDEAN, Metric
from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..data.table import Table
from ..progress import progress
from ..run import Clustering, as_clustering
from ..words import count, fixed, listing, number, shorten
from .report import Illustrated

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure

BUDGET = 1e11  # rows² × (features + 30) up to which every pair is measured: a few seconds' work
SAMPLE = 10_000
UNDEFINED = "The silhouette is undefined for one cluster: there is no other to compare with."


@overload
def silhouette(run: Clustering) -> "Silhouette": ...
@overload
def silhouette(run: Clustering, point: int | str) -> "PointSilhouette": ...
def silhouette(run: Clustering, point: int | str | None = None) -> "Silhouette | PointSilhouette":
    """How well each point sits in its cluster: ``mean``, ``values`` and the ``boundary`` rows.

    Given a ``point``, by position or label, it works out that one's ``a``, ``b`` and ``value``.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> silhouette(kt.kmeans([0, 2, 10], k=2)).values.round(2).tolist()
    [0.8, 0.75, 0.0]
    """
    return Silhouette.of(run) if point is None else PointSilhouette.of(run, point)


@dataclass(eq=False, repr=False)
class Silhouette(Illustrated):
    """A point's silhouette is (b − a) / max(a, b), from −1 to 1.

    Here a is its mean distance to the rest of its cluster, and b its mean distance to the points
    of the ``neighbour`` cluster, the one for which that is least. A point on its own scores 0.
    Distances are the run's own: its metric, after its scaling.

    Attributes
    ----------
    places : the points that were measured: all of them, or a sample
    scores, neighbours : the silhouette and the nearest other cluster of each of those
    """

    run: Clustering
    places: Ints
    scores: Floats
    neighbours: Ints

    @classmethod
    def of(cls, run: Clustering) -> Self:
        return cls.of_each([as_clustering(run)])[0]

    @classmethod
    def of_each(cls, runs: Sequence[Clustering], budget: float = BUDGET) -> list[Self]:
        """For runs on the same points, from a single pass over the distances."""
        points, metric = runs[0].points, runs[0].metric
        n, features = points.shape
        work = features + 30 if metric == EUCLIDEAN else 30 * features + 30
        affordable = int((budget / work) ** 0.5)
        rows = sample(n, n if n <= affordable else min(affordable, SAMPLE))
        rows = rows[runs[0].memberships[rows] >= 0]  # noise has no silhouette
        labelings, results = [run.memberships[rows] for run in runs], []
        if len(rows) == 0:
            raise ValueError("Every point is noise, so no point has a silhouette. Raise eps.")
        if features:
            totals = distance_sums(points[rows], labelings, metric)
        else:  # only the distances were given
            table = runs[0].distances_from(rows)[:, rows]
            totals = [table @ np.eye(labels.max() + 1)[labels] for labels in labelings]
        for run, labels, sums in zip(runs, labelings, totals, strict=True):
            scores, neighbours = np.full(len(rows), np.nan), np.full(len(rows), -1)
            if labels.min() < labels.max():
                a, b, neighbours = a_and_b(sums, labels, np.bincount(labels))
                scores = score(a, b)
            results.append(cls(run, rows, scores, neighbours))
        return results

    @property
    def values(self) -> Floats:
        """One for each clustered row; NaN if it is undefined, noise, or outside the sample."""
        values = np.full(len(self.run.points), np.nan)
        values[self.places] = self.scores
        return values

    @property
    def measured(self) -> int:
        return len(self.places)

    @property
    def mean(self) -> float:
        """NaN where there is only one cluster."""
        return float(self.scores.mean())

    @property
    def boundary(self) -> Any:
        """The three worst-placed rows and any others below 0.1, under their labels in the table."""
        run, lowest = self.run, self._lowest()
        rows, index = run.features.rows[self.places[lowest]], run.features.index
        columns = {
            "point": rows,
            "cluster": run.labels[rows],
            "neighbour": self.neighbours[lowest],
            "silhouette": self.scores[lowest],
        }
        if run.has_names:
            columns["name"] = np.array(run.names, object)[run.labels[rows]]
        labels = rows if isinstance(index, range) else index[rows]
        return Table(columns, labels, getattr(index, "name", None)).for_user()

    def _lowest(self) -> Ints:
        """Where the boundary cases are among the ``scores``, the lowest first."""
        order = self.scores.round(10).argsort(kind="stable")
        wanted = 0 if np.isnan(self.mean) else max(3, np.count_nonzero(self.scores < 0.1))
        return order[:wanted]

    def figure(self) -> "StyledFigure | None":
        from .charts.silhouette import silhouette_chart

        if np.isnan(self.mean):
            return None
        return silhouette_chart(self.run, self.values, self.mean, self.boundary["point"])

    def __repr__(self) -> str:
        if np.isnan(self.mean):
            return UNDEFINED
        features, worst = self.run.features, []
        mean = f"Mean silhouette {fixed(self.mean, 4)} for k = {self.run.k}"
        if (metric := self.run.metric) != EUCLIDEAN:
            mean += f", by {metric.title} distance"
        if noise := self.run.noise.sum():
            mean += f", without the {count(noise, 'noise point')}"
        if self.measured < self.run.sizes.sum():
            mean += f" (from a sample of {self.measured:,} of the {len(self.run.points):,} rows)"
        for place in self._lowest()[:5]:
            row = features.rows[self.places[place]]
            name = features.label(row) if features.labelled else f"row {features.index[row]}"
            worst.append(f"{name} ({fixed(self.scores[place], 3)})")
        return (
            f"{mean}; {count(np.count_nonzero(self.scores < 0), 'point')} below 0\n"
            f"Boundary cases (the lowest): {listing(worst)}"
        )


@dataclass(eq=False, repr=False)
class PointSilhouette(Illustrated):
    """One input row's silhouette, worked out. ``a`` is NaN if it is alone in its cluster."""

    run: Clustering
    point: int
    cluster: int
    neighbour: int
    a: float
    b: float

    @classmethod
    def of(cls, run: Clustering, point: Any) -> Self:
        place, labels = as_clustering(run).features.locate(point), run.memberships
        if np.count_nonzero(run.sizes) < 2:
            raise ValueError(UNDEFINED)
        row, clustered = int(run.features.rows[place]), labels >= 0
        if not clustered[place]:
            raise ValueError(f"There is no silhouette for {run.features.name(row)}: it is noise.")
        sums: Any = np.bincount(labels[clustered], run.distances_from([place])[0, clustered], run.k)
        (a,), (b,), (neighbour,) = a_and_b(sums[np.newaxis], labels[[place]], run.sizes)
        return cls(run, row, int(labels[place]), int(neighbour), float(a), float(b))

    @property
    def value(self) -> float:
        return float(score(self.a, self.b))

    def figure(self) -> "StyledFigure":
        from .charts.silhouette import point_chart

        means = {"a": (self.a, self.cluster), "b": (self.b, self.neighbour)}
        return point_chart(self.run, self.point, means, self.value)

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
            f"{who}, by {run.metric.title} distance, {run.scaler.name}\n"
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
