"""The generator that users call, and the methods behind it."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .centers import CENTERS, MEAN, MEDIAN, MEDOID, Center
from .checks import (
    as_centroids,
    as_table,
    check_distinct,
    check_finite,
    one_of,
    safe_origin,
    whole_number,
)
from .distances import quick_order
from .fast import lloyd_by_margins, lloyd_side_by_side
from .lloyd import lloyd, wss
from .metrics import EUCLIDEAN, MANHATTAN, METRICS, Metric
from .pointwise import hartigan_costs, macqueen_costs, point_by_point
from .rules import TIE, relocate, until_cycle
from .starts import Pool
from .step import Floats, Ints, Step

SMALL = 20_000  # rows × features × k, or 20 × rows, up to which the textbook's code is quickest
TOGETHER = 1_000_000  # rows × k up to which several starts reach their ends quickest side by side


def steps(
    points: ArrayLike,
    centroids: ArrayLike,
    *,
    method: str = "lloyd",
    metric: str = "euclidean",
    center: str = "mean",
    max_iter: int = 300,
    empty: str = "stay",
) -> Iterator[Step]:
    """Yield the steps of k-means, lazily: start, assign, update, assign, and so on.

    Parameters
    ----------
    points, centroids : rows of numbers, used as they are. A flat list is one feature.
    method : "lloyd" updates after all the points are assigned, "macqueen" after each point.
        "hartigan" moves a point whenever that lowers WSS.
    metric : "euclidean" or "manhattan" distance.
    center : a centroid moves to its cluster's "mean", "median" (Manhattan only) or "medoid".
    max_iter : stop after this many iterations, even if points are still switching.
    empty : the centroid of an empty cluster can "stay", or "relocate" to the farthest point.

    Examples
    --------
    >>> for step in steps([0, 2, 3, 10], [0, 10]):
    ...     print(step.kind, step.labels)
    start None
    assign [0 0 0 1]
    update [0 0 0 1]
    assign [0 0 0 1]
    """
    table = as_table("the points", points)
    check_finite("the points", table)
    start = as_centroids(centroids, table.shape[1])
    check_distinct(table, len(start))
    how = choose_method(method, metric, center, max_iter, empty)
    live = how.steps(table, start, safe_origin(table, start))
    return (s if s.labels is None else replace(s, labels=s.labels.copy()) for s in live)


@dataclass(frozen=True)
class Method:
    """How to get from a start to the end, and the words for it. This one is Lloyd's."""

    metric: Metric = EUCLIDEAN
    center: Center = MEAN
    max_iter: int = 300
    empty: str = "stay"

    name: ClassVar[str] = "lloyd"
    one_at_a_time: ClassVar[bool] = False  # do the centroids follow each single switch?
    weighs_sizes: ClassVar[bool] = False  # does a point's choice depend on the clusters' sizes?
    commentator: ClassVar[Any] = None  # has the words for steps that may break the rules

    @property
    def lowers_wss(self) -> bool:
        """Is this k-means proper, with Euclidean distances and means?"""
        return self.metric == EUCLIDEAN and self.center == MEAN

    @property
    def plain(self) -> bool:
        """Is this the textbook's algorithm, with none of the options?"""
        return self == Method(max_iter=self.max_iter)

    @property
    def title(self) -> str:
        if self.metric == EUCLIDEAN or self.center == MEDIAN:
            return f"k-{self.center.name}s"
        return f"k-{self.center.name}s with {self.metric.title} distance"

    @property
    def cost_name(self) -> str:
        return "WSS" if self.lowers_wss else "cost"

    @property
    def cost_title(self) -> str:
        """The cost's name as a heading, or at the start of a sentence."""
        return self.cost_name[0].upper() + self.cost_name[1:]

    @property
    def cost_phrase(self) -> str:
        """The cost's name as the subject of a clause."""
        return "WSS" if self.lowers_wss else "the cost"

    @property
    def cost_power(self) -> int:
        """The cost adds up each point's distance to this power."""
        return 2 if self.lowers_wss else 1

    @property
    def why_cost_rises(self) -> str:
        """How an update can raise the cost. Empty if it cannot."""
        if self.center == MEDOID:
            return "a medoid has to be one of the points"
        if self.center == MEAN and self.metric != EUCLIDEAN:
            return f"a mean is not always the best centre for {self.metric.title} distance"
        return ""

    @property
    def recipe(self) -> tuple[str, str]:
        """The assign and the update, in a line each."""
        assign = "Assign each point to its nearest centroid"
        if self.metric != EUCLIDEAN:
            assign += f" ({self.metric.title})"
        return assign, f"Update each centroid to its {self.center.name}"

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that ask for this method."""
        parts = {"method": self.name, "metric": self.metric.name, "center": self.center.name}
        return {**parts, "max_iter": self.max_iter, "empty": self.empty}

    def centres(self, points: Floats, labels: Ints, centroids: Floats) -> Floats:
        """The centre of each cluster's points. One that has no points keeps its centroid."""
        centres = centroids.copy()
        for cluster, centroid in enumerate(centroids):
            members = points[labels == cluster]
            if len(members) > 0:
                centres[cluster] = self.center.of(members, centroid, self.metric)
        return centres

    def update(self, points: Floats, labels: Ints, centroids: Floats) -> Floats:
        centres = self.centres(points, labels, centroids)
        if self.empty == "relocate":
            return relocate(points, labels, centres, self.metric.power)
        return centres

    def costs(self, points: Floats, centroids: Floats) -> Floats:
        """What each point would cost at each centroid: a row for each point."""
        measure = self.metric.sums if self.lowers_wss else self.metric.distances
        return measure(points, centroids)

    def cost(self, points: Floats, labels: Ints, centroids: Floats) -> float:
        if self.lowers_wss:
            return wss(points, labels, centroids)
        return float(self.metric.lengths(points - centroids.take(labels, axis=0)).sum())

    def steps(
        self, points: Floats, start: Floats, origin: Floats, labels: Ints | None = None
    ) -> Iterator[Step]:
        """Work on checked input, measuring from ``origin``. Labels last until the next step.

        If the points are in clusters already, ``labels`` settles the first assign's ties.
        """
        labels = np.full(len(points), -1) if labels is None else labels
        if not origin.any():
            return forgive_rounding(self._steps(points, start, labels))
        shifted = start - origin
        return forgive_rounding(
            replace(s, centroids=np.where(s.centroids == shifted, start, s.centroids + origin))
            for s in self._steps(points - origin, shifted, labels)
        )

    def ends(self, pool: Pool, starts: Floats) -> Iterator[tuple[Floats, float, float]]:
        """The centroids, WSS and cost that each start ends with. A point counts by its weight."""
        points, weights = pool.points, pool.weights
        if self.plain and len(points) * starts.shape[1] <= TOGETHER:
            ends, scores = lloyd_side_by_side(points, starts, weights, self.max_iter)
            yield from zip(ends, scores.tolist(), scores.tolist(), strict=True)
            return
        # A run with steps has no weights, so repeat or skip each point in proportion to its own.
        copies = np.diff((weights.cumsum() / weights.mean()).round(), prepend=0).astype(int)
        repeated = points.repeat(copies, axis=0)
        for start in starts:
            end = deque(self.steps(repeated, start, np.zeros(1)), maxlen=1)[0]
            if (weights == 1).all():
                yield end.centroids, end.wss, end.cost
            else:
                offsets = points - end.centroids[self.metric.assign(points, end.centroids)]
                costs = self.metric.lengths(offsets) ** self.cost_power
                squares = np.vecdot(offsets, offsets)
                yield end.centroids, float(squares @ weights), float(costs @ weights)

    def _steps(self, points: Floats, start: Floats, labels: Ints) -> Iterator[Step]:
        if self.lowers_wss and max(points.size * len(start), 20 * len(points)) > SMALL:
            return lloyd_by_margins(points, start, labels, self.max_iter, self.empty)

        def assign(points: Floats, centroids: Floats, latest: Ints) -> Ints:
            return self.metric.assign(points, centroids, labels if latest[0] < 0 else latest)

        points = np.asarray(points, order=quick_order(points))
        found = lloyd(points, start, self.max_iter, assign, self.update)
        if self.lowers_wss:
            return found
        return until_cycle(
            s if s.labels is None else replace(s, cost=self.cost(points, s.labels, s.centroids))
            for s in found
        )


class MacQueen(Method):
    name = "macqueen"
    one_at_a_time = True
    recipe = "Assign the next point to its nearest centroid", "Update the centroids at once"

    def _steps(self, points: Floats, start: Floats, labels: Ints) -> Iterator[Step]:
        return point_by_point(macqueen_costs, points, start, labels, self.max_iter, self.empty)


class Hartigan(Method):
    name = "hartigan"
    one_at_a_time = True
    weighs_sizes = True
    recipe = "Assign the next point where WSS will be lowest", "Update the centroids at once"

    def _steps(self, points: Floats, start: Floats, labels: Ints) -> Iterator[Step]:
        return point_by_point(hartigan_costs, points, start, labels, self.max_iter, self.empty)


METHODS = {method.name: method for method in (Method, MacQueen, Hartigan)}


def choose_method(
    method: str = "lloyd",
    metric: str = "euclidean",
    center: str = "mean",
    max_iter: int = 300,
    empty: str = "stay",
) -> Method:
    """The method that these keywords ask for, unless they have no meaning together."""
    chosen = METHODS[one_of("method", method, METHODS)](
        METRICS[one_of("metric", metric, METRICS)],
        CENTERS[one_of("center", center, CENTERS)],
        whole_number("max_iter", max_iter),
        one_of("empty", empty, ("stay", "relocate")),
    )
    if chosen.one_at_a_time and not chosen.lowers_wss:
        raise ValueError(
            f'method="{method}" lowers WSS one point at a time, which takes Euclidean distances '
            'and means. For any other metric or center, use method="lloyd".'
        )
    if chosen.center == MEDIAN and chosen.metric != MANHATTAN:
        raise ValueError(
            "A median is the best centre for Manhattan distance, not for Euclidean. "
            'Add metric="manhattan", or use center="medoid".'
        )
    return chosen


def forgive_rounding(steps: Iterable[Step]) -> Iterator[Step]:
    """A step that changes nothing can still round the cost's last digit up. A real rise shows."""
    cost = None
    for step in steps:
        if cost is not None and cost < step.cost <= cost * (1 + TIE):
            step = replace(step, cost=cost, wss=cost if step.wss == step.cost else step.wss)
        cost = step.cost
        yield step
