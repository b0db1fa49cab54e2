"""What the result of every algorithm is: some points, and a cluster for each."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..algorithm.checks import extent
from ..algorithm.lloyd import update
from ..algorithm.metrics import Metric
from ..algorithm.step import Floats, Ints
from ..data.arguments import given_names
from ..data.dataframes import with_clusters
from ..data.features import Features
from ..data.scalers import Scaler
from ..words import count


def cluster_numbers(k: int) -> list[str]:
    return [str(cluster) for cluster in range(k)]


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(ABC):
    """``points`` are in the units that were clustered, and cover the rows that were used.

    If only the distances between the points were given, there are no ``columns``.
    """

    features: Features
    scaler: Scaler
    points: Floats
    names: list[str]  # what the clusters are called

    @property
    @abstractmethod
    def title(self) -> str:
        """The algorithm's name."""

    @property
    @abstractmethod
    def metric(self) -> Metric: ...

    @property
    @abstractmethod
    def memberships(self) -> Ints:
        """Each point's cluster, or −1 if it is noise."""

    @abstractmethod
    def costs_by_cluster(self) -> dict[str, Floats]:
        """The columns of a profile that say how tight each cluster is."""

    def distances_from(self, places: Any) -> Floats:
        """A row for each of these points, with its distance to every point."""
        return self.metric.distances(self.points, self.points[places]).T

    @property
    def k(self) -> int:
        return len(self.names)

    @property
    def columns(self) -> list[Any]:
        return list(self.features.columns)

    @property
    def labels(self) -> Ints:
        """Each input row's cluster, or −1 for a row that is in none."""
        labels = np.full(len(self.features.index), -1)
        labels[self.features.rows] = self.memberships
        return labels

    @property
    def noise(self) -> np.ndarray:
        """For each input row, whether it is noise: it was used, and yet is in no cluster."""
        noise = self.labels < 0
        noise[self.features.left_out] = False
        return noise

    @property
    def kinds(self) -> np.ndarray | None:
        """A word for each input row, if its cluster does not say all about it."""
        return None

    @property
    def sizes(self) -> Ints:
        return self._sizes.copy()

    @cached_property
    def _sizes(self) -> Ints:
        return np.bincount(self.memberships + 1, minlength=self.k + 1)[1:]

    def member_means(self, values: Floats) -> Floats:
        """Each cluster's plain mean of values that have a row per point. NaN if it is empty."""
        return update(values, self.memberships, np.full((self.k, values.shape[1]), np.nan))

    def named(self, names: Any) -> Self:
        """The same result, with its clusters called by these names: a list, or a dict by number."""
        return replace(self, names=given_names(names, self.names))

    @property
    def has_names(self) -> bool:
        return self.names != cluster_numbers(self.k)

    def attach(self, table: Any) -> Any:
        """A copy of the table with each row's ``cluster``, and its ``cluster_name`` if named.

        The table may be sorted or filtered, or be the larger one that the clustered rows came
        from; a row that was not clustered gets −1. A ``cluster`` column that is there already is
        kept, and ours is ``cluster_2``. DBSCAN adds ``cluster_kind``: "core", "border", "noise"
        or "left out".
        """
        return with_clusters(table, self.added_columns(self.features.find(table)))

    def added_columns(self, rows: Ints) -> dict[str, Any]:
        """What to add to a table of these input rows, by the ending of each column's heading.

        Row −1 is one that was not in the input.
        """
        labels = np.append(self.labels, -1)[rows]
        added: dict[str, Any] = {"": labels}
        if self.has_names:
            added["_name"] = [self.names[label] if label >= 0 else None for label in labels]
        if (kinds := self.kinds) is not None:
            added["_kind"] = np.append(kinds, "left out")[rows].tolist()
        return added

    @cached_property
    def spread(self) -> Floats:
        """Each feature's range in original units, which sets how many decimals it is shown with."""
        low, high = extent(self.features.values)
        return high - low

    @property
    def notes(self) -> list[str]:
        """Whatever was left out, or is doubtful."""
        return list(self.features.notes)

    @property
    def settings(self) -> str:
        return f"k = {self.k}"

    @property
    def headline(self) -> str:
        """What was clustered, in a line."""
        features = f" with {count(len(self.columns), 'feature')}" if self.columns else ""
        return (
            f"{self.settings} on {count(len(self.points), 'point')}{features}, {self.scaler.name}"
        )


def is_model(thing: Any) -> bool:
    """Whether it is from scikit-learn, without importing that."""
    return hasattr(thing, "get_params")


def as_clustering(run: Any) -> Clustering:
    """Refuse anything but the result of an algorithm, kindly."""
    if isinstance(run, Clustering):
        return run
    advice = "Make one with kt.kmeans(data, k)."
    if is_model(run):
        advice = "To replay a scikit-learn model, use kt.from_sklearn(model, data)."
    raise ValueError(f"Expected a run, not a {type(run).__name__}. {advice}")
