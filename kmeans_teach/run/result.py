"""A finished run, and all that can be asked of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..algorithm.history import History
from ..algorithm.lloyd import update
from ..algorithm.methods import Method
from ..algorithm.metrics import Metric
from ..algorithm.rules import lowest
from ..algorithm.running_sums import RunningSums
from ..algorithm.search import Tried
from ..algorithm.step import Floats, Ints, Step
from ..data.arguments import given_rows
from ..data.features import Features
from ..data.scalers import Scaler
from ..words import count, listing, number, percent
from .base import Clustering, as_clustering, cluster_numbers
from .printing import centroid_table

NOT_PLAIN_MEANS = "These centroids are in original units, but are not the members' plain means."


@dataclass(frozen=True, eq=False, repr=False)
class Run(Clustering):
    """A finished run of k-means, with every step that led to it.

    ``points``, ``steps`` and the sums of squares are in the units that were clustered, and cover
    the rows that were used. ``centroids`` is in original units, and ``labels`` covers every row.
    """

    method: Method
    steps: History
    tried: Tried
    init: str = "given"  # or "groups", or the name of a random start
    seed: int = 0
    swaps: bool = False  # were swaps tried, whether or not any was kept?
    start_groups: Ints | None = None  # for a start from groups, each point's; −1 if it had none
    stopped_by: str = "max_iter"  # what ended the run, if it neither converged nor cycled
    # For each iteration, the points that its update left out of their cluster's mean.
    left_out_of_means: dict[int, list[int]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, features: Features, scaler: Scaler, method: Method, steps: Iterable[Step], **rest: Any
    ) -> Self:
        """A run of steps made elsewhere: a start, an assign of every row, and any more."""
        history, points = History(steps), scaler.apply(features.values)
        end = history.outline[-1]
        rest.setdefault("tried", Tried.once(end))
        names = rest.pop("names", cluster_numbers(len(end.centroids)))
        return cls(features, scaler, points, names, method, history, **rest)

    @property
    def title(self) -> str:
        return self.method.title

    @property
    def metric(self) -> Metric:
        return self.method.metric

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of ``kmeans`` that give the same scaling and the same method."""
        return self.scaler.options | self.method.options

    @property
    def standardize(self) -> Any:
        return self.scaler.options["standardize"]

    @property
    def restart_wss(self) -> Floats:
        """The WSS that each start ended with, before any swaps.

        Above 10,000 rows the starts are compared on a sample. These are then estimates: the WSS
        that each start ended with on the sample, scaled up to the whole table.
        """
        return self.tried.wss

    @property
    def pick_order(self) -> Ints:
        """The clusters, in the order that their starting centroids were drawn."""
        return self.tried.pick_order

    @property
    def wss(self) -> float:
        return self.steps.outline[-1].wss

    @property
    def cost(self) -> float:
        """What the method tries to lower: WSS for k-means, otherwise the sum of distances."""
        return self.steps.outline[-1].cost

    @property
    def ending(self) -> str:
        """Why the run stopped: "converged", "cycle", "max_iter" or "tol"."""
        if self.steps.outline[-1].repeats is not None:
            return "cycle"
        return "converged" if self.converged else self.stopped_by

    @property
    def converged(self) -> bool:
        return self.steps.outline[-1].converged

    @property
    def n_swaps(self) -> int:
        """How many swaps were kept."""
        return sum(step.kind == "swap" for step in self.steps.outline)

    @property
    def n_iter(self) -> int:
        return self.steps.outline[-1].iteration

    @property
    def memberships(self) -> Ints:
        return self._end.labels

    @property
    def centroids(self) -> Floats:
        scaled, values = self.steps.outline[-1].centroids, self.features.values
        centroids = self.scaler.undo(scaled)
        if not self.scaler.changes_values:
            return centroids
        # Undoing the scaling would turn 0 into something like 1e-16, so look for the exact value:
        # the members' mean, or a point's own.
        means = update(values, self._end.labels, centroids)
        centroids = np.where(abs(means - centroids) <= 1e-12 * self.spread, means, centroids)
        if not (self.method.lowers_wss and self.scaler.linear):
            for cluster, centroid in enumerate(scaled):
                rows, features = np.nonzero(self.points == centroid)
                centroids[cluster, features] = values[rows, features]
        return centroids

    @property
    def cluster_wss(self) -> Floats:
        return self._end.wss.copy()

    def own_distances(self) -> Floats:
        """Each point's distance to its own centroid, at the end."""
        return self.metric.lengths(self.points - self._end.centroids[self.memberships])

    def costs_by_cluster(self) -> dict[str, Floats]:
        end, wss = self.steps[-1], self.cluster_wss
        if not self.method.lowers_wss:  # sums of squares split in two only around means
            costs = np.bincount(end.labels, self.own_distances(), self.k)
            return {"cost": costs.astype(float), "wss": wss}
        origin = end.centroids[self.sizes.argmax()]
        means = update(self.points - origin, end.labels, np.zeros_like(end.centroids))
        squares = ((means - np.average(means, axis=0, weights=self.sizes)) ** 2).sum(axis=1)
        if end.kind == "assign" and not end.converged:  # the centroids have yet to reach the means
            squares -= ((means - (end.centroids - origin)) ** 2).sum(axis=1)
        between = self.sizes * squares
        return {"wss": wss, "between_ss": between, "total_ss": wss + between}

    @cached_property
    def total_ss(self) -> float:
        """The squared distances to the overall mean: the WSS of a single cluster."""
        if self.k == 1 and self.method.lowers_wss and self.converged:
            return self.wss
        return float((self.points - self.points[0]).var(axis=0).sum() * len(self.points))

    @property
    def between_ss(self) -> float:
        return max(self.total_ss - self.wss, 0.0)

    @property
    def variance_explained(self) -> float:
        """``between_ss / total_ss``, from 0 to 1."""
        return self.between_ss / self.total_ss if self.total_ss else 0.0

    @property
    def notes(self) -> list[str]:
        """Whatever was left out, left empty or left unfinished."""
        notes = super().notes
        if empty := [self.names[cluster] for cluster in np.flatnonzero(self.sizes == 0)]:
            subject = "Cluster {} is" if len(empty) == 1 else "Clusters {} are"
            notes.append(f"{subject.format(listing(empty))} empty.")
        if self.ending == "cycle":
            again = self.steps.outline[-1].repeats
            notes.append(f"Not converged: iteration {self.n_iter} repeats iteration {again}.")
        elif self.ending == "max_iter":
            notes.append(f"Not converged: stopped by max_iter={self.method.max_iter}.")
        elif not self.converged:
            notes.append(f"Not converged: stopped by {self.ending}.")
        return notes

    def is_nearest(self, centroids: Floats) -> np.ndarray:
        """A row for each point, which marks its nearest centroid and any that are as near."""
        return lowest(self.metric.sums(self.points, centroids))

    def has_tie(self, step: Step) -> bool:
        """Is any point equally near to two of this step's centroids?"""
        return bool(self.is_nearest(step.centroids).sum() > len(self.points))

    def averaged(self, step: Step, cluster: int) -> Ints:
        """The points that placed a centroid at an update: its members, unless any was left out."""
        members = np.flatnonzero(step.labels == cluster)
        left_out = self.left_out_of_means.get(step.iteration)
        return np.setdiff1d(members, left_out) if left_out else members

    def predict(self, new: Any) -> Ints:
        """The nearest centroid to each new row, given in original units; −1 if it has a gap.

        A table's columns go by name. An array as wide as the one that was clustered is taken to
        be laid out like it; any other has a column for each feature, in order.
        """
        values = given_rows(new, self.features)
        self.scaler.check(values, "the new data")
        points = np.nan_to_num(self.scaler.apply(values))
        labels = self.metric.assign(points, self.steps.outline[-1].centroids)
        return np.where(np.isnan(values).any(axis=1), -1, labels)

    @cached_property
    def _end(self) -> RunningSums:
        end = self.steps[-1]
        return RunningSums(self.points, end.labels, end.centroids)

    def __repr__(self) -> str:
        method = self.method
        name = "WSS" if method.lowers_wss else "Cost (the sum of distances)"
        outcome = f"{name} {number(self.cost, 5)} after {count(self.n_iter, 'iteration')}"
        if self.swaps:
            outcome += f" and {count(self.n_swaps, 'swap')}"
        if self.tried.contest:
            outcome += f", {self.tried.contest}"
        if method.lowers_wss:
            outcome += f"; {percent(self.variance_explained)} of the variance explained"
        table = centroid_table(self.names, self.sizes, self.centroids, self.columns, self.spread)
        lines = [f"{self.title}, {self.headline}", outcome, table]
        if not self.scaler.linear and method.center.name == "mean":
            lines.append(NOT_PLAIN_MEANS)
        return "\n".join(lines + self.notes)


def as_run(run: Any) -> Run:
    """Refuse anything but a run of k-means, kindly."""
    if isinstance(run, Run):
        return run
    raise ValueError(
        f"{as_clustering(run).title} has no centroids, and this is only for k-means. "
        "Make a run with kt.kmeans(data, k)."
    )
