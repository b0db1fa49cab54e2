"""What a hierarchy and DBSCAN share: they go by the distances between points, with no centroids."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ..algorithm.checks import one_of, safe_origin
from ..algorithm.metrics import METRICS, Metric
from ..algorithm.step import Floats
from ..data.distance_table import read_distances
from ..data.features import Features, choose_features
from ..data.measurements import check_not_distances
from ..data.scalers import Scaler, Unscaled, fit_scaler
from .base import Clustering
from .printing import centroid_table

GIVEN = Metric("precomputed", "the given", power=1)


class Input(NamedTuple):
    """The fields of a ``Pairwise`` that are known before anything is clustered."""

    features: Features
    scaler: Scaler
    points: Floats
    measure: Metric
    given: Floats | None


class NoCentroids(ValueError, AttributeError):
    """Bad input to us, and a missing attribute to ``hasattr``."""


@dataclass(frozen=True, eq=False, repr=False)
class Pairwise(Clustering):
    """Clusters that come from how far each point is from each other point."""

    measure: Metric
    given: Floats | None  # the table of distances, if that was the input

    @property
    def metric(self) -> Metric:
        return self.measure

    def distances_from(self, places: Any) -> Floats:
        return super().distances_from(places) if self.given is None else self.given[places]

    @property
    def means(self) -> Floats:
        """The mean of each cluster's members, in original units."""
        return self.member_means(self.features.values)

    def costs_by_cluster(self) -> dict[str, Floats]:
        if not self.columns:
            return {}
        members = (self.points[self.memberships == cluster] for cluster in range(self.k))
        return {"wss": np.array([len(own) * (own - own[0]).var(axis=0).sum() for own in members])}

    @property
    def centroids(self) -> NoReturn:
        raise NoCentroids(f"{self.title} has no centroids. For each cluster's mean, use .means.")

    def predict(self, new: Any) -> NoReturn:
        raise ValueError(
            f"{self.title} has no centroids, so it cannot place new rows. Add them to the table "
            "and cluster it again, or use kt.kmeans."
        )

    def printed(self, outcome: str) -> str:
        lines = [f"{self.title}, {self.headline}", outcome]
        if self.k:
            lines.append(
                centroid_table(self.names, self.sizes, self.means, self.columns, self.spread)
            )
        return "\n".join(lines + self.notes)

    def __getstate__(self) -> dict[str, Any]:
        """A stored copy leaves out what can be worked out again, which may be large."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


class Limit(NamedTuple):
    """The most points for which every step is kept, and scikit-learn's model for more."""

    points: int
    model: str

    def check(self, points: int) -> None:
        if points > self.points:
            raise ValueError(
                f"There are {points:,} points, and every step can be kept for at most "
                f"{self.points:,}. Use a sample of the rows, or scikit-learn's {self.model}."
            )


def read_input(
    data: Any, columns: Any, standardize: Any, log: Any, metric: Any, limit: Limit
) -> Input:
    given = None
    scaler: Scaler
    if one_of("metric", metric, [*METRICS, GIVEN.name]) == GIVEN.name:
        if columns is not None or log is not False or not isinstance(standardize, bool):
            raise ValueError(
                'With metric="precomputed" the distances are used as they are, and there are no '
                "features. Leave out columns=, standardize= and log=."
            )
        if len(shape := getattr(data, "shape", ())) == 2:  # before a large table is copied
            limit.check(min(shape))
        (features, given), scaler = read_distances(data), Unscaled()
        scaler.name = "from a table of distances"
    else:
        features = choose_features(data, columns)
        if columns is None:
            check_not_distances(features.values)
        scaler = fit_scaler(features.values, features.columns, standardize, log)
    limit.check(len(features.values))
    points = scaler.apply(features.values)
    points.setflags(write=False)
    if given is None:
        safe_origin(points)
    return Input(features, scaler, points, METRICS.get(metric, GIVEN), given)
