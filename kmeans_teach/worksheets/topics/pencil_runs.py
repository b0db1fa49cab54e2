"""Finding points and a start whose run can be done with a pencil."""

from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase

import numpy as np

from ...algorithm.checks import one_of, whole_number
from ...algorithm.metrics import METRICS
from ...algorithm.step import Floats, Ints
from ...data.features import Features
from ...run import Run, kmeans

MOST_POINTS, MOST_CLUSTERS = 16, 4
ITERATIONS = 3
SIDES = {1: 30, 2: 9}  # coordinates run from 1 to this, by the number of features
PATIENCE = 60  # rounds of improving one draft before starting on another


@dataclass(frozen=True)
class Design:
    """The kind of sheet to draw."""

    points: int = 7
    k: int = 2
    features: int = 2
    metric: str = "euclidean"

    def __post_init__(self) -> None:
        one_of("metric", self.metric, METRICS)
        for name, least in ("k", 2), ("features", 1), ("points", 1):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), least))
        if self.k > MOST_CLUSTERS or self.features not in SIDES:
            raise ValueError(
                f"A generated sheet has k from 2 to {MOST_CLUSTERS}, and one or two features. "
                "For anything else, make a run of your own and use kt.worksheet(run)."
            )
        if not 2 * self.k < self.points <= MOST_POINTS:
            raise ValueError(
                f"With k = {self.k}, set points from {2 * self.k + 1} to {MOST_POINTS}, not "
                f"{self.points}: each cluster needs two, and one must switch."
            )

    def run(self, seed: int) -> Run:
        draft = self._search(np.random.default_rng(seed))
        names, letters = ["x", "y"][: self.features], list(ascii_uppercase[: self.points])
        table = Features.of(draft[: self.points], names, letters, [], row_names=letters)
        start = draft[self.points :]
        return kmeans(table, self.k, init=start, standardize=False, metric=self.metric)

    def _search(self, rng: np.random.Generator) -> Floats:
        """A faultless draft: the points, and after them the start."""
        shape, side = (self.points + self.k, self.features), SIDES[self.features]
        while True:
            drafts = rng.integers(1, side + 1, (2000, *shape)).astype(float)
            if self == Design():  # here luck is enough, once most are sifted out
                drafts = drafts[self._faults(drafts, iterations=1) == 0]
            for attempt in count():
                faults = self._faults(drafts)
                if (faults == 0).any():
                    return drafts[faults.argmin()]
                if self == Design() or attempt == PATIENCE:
                    break
                # Keep the best so far, and try it with one point or centroid moved.
                drafts = np.tile(drafts[faults.argmin()], (100, 1, 1))
                moved = rng.integers(shape[0], size=len(drafts))
                places = rng.integers(1, side + 1, (len(drafts), self.features))
                drafts[np.arange(len(drafts)), moved] = places

    def _faults(self, drafts: Floats, iterations: int = ITERATIONS) -> Ints:
        """Run k-means on every draft at once, and count what makes each unfit for a pencil."""
        spots = np.sort(drafts @ [100, 1][: self.features], axis=1)
        faults = (np.diff(spots) == 0).sum(axis=1)
        # NumPy is quickest along a long last axis, so the order is point, cluster, feature, draft.
        points, start = np.split(np.moveaxis(drafts, 0, -1).copy(), [self.points])
        centroids, members = start, np.array(False)
        for iteration in range(1, iterations + 1):
            distances = (abs(points[:, None] - centroids) ** METRICS[self.metric].power).sum(axis=2)
            nearest = distances == distances.min(axis=1, keepdims=True)
            faults += nearest.sum(axis=(0, 1)) - self.points  # ties
            before, members = members, nearest & (nearest.cumsum(axis=1, dtype=np.int8) == 1)
            switched = (members & ~before).sum(axis=(0, 1))
            if iteration == ITERATIONS:
                return faults + switched
            sizes = members.sum(axis=0)
            centroids = np.einsum("pcd,pfd->cfd", members, points) / sizes.clip(1)[:, None]
            untidy = 2 * centroids != (2 * centroids).round()
            idle = (centroids == start).all(axis=1)
            faults += untidy.sum(axis=(0, 1)) + idle.sum(axis=0) + 2 * (switched == 0)
            faults += 2 * (sizes < 2).sum(axis=0)
        return faults
