"""Looking along the line between two clusters for a thin stretch between two dense ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..algorithm.metrics import EUCLIDEAN
from ..algorithm.step import Floats, Ints
from ..run import Run

BINS = 24
NARROWEST = 3  # bins in a stretch: narrower ones are too often full or empty by chance
# Every way for two stretches to lie side by side, as the edges of their bins.
_EDGES = np.array(list(combinations(range(BINS + 1), 3)))
START, MIDDLE, STOP = _EDGES[np.diff(_EDGES).min(axis=1) >= NARROWEST].T


@dataclass(frozen=True, eq=False)
class Gap:
    """The thinnest stretch of the line through two neighbouring centroids of a run.

    Attributes
    ----------
    counts : a histogram of the points near the line, whatever their cluster
    in_spikes : how many more were not counted, because they pile up on one value
    boundary : where the two clusters meet, in bins
    edges : the four bin edges that bound a dense stretch, the thin one, and the other dense one
    strength : the log of the odds against chance, less an allowance for the run's other lines
    """

    counts: Ints
    in_spikes: int
    boundary: float
    edges: tuple[int, int, int, int]
    strength: float

    @property
    def stretches(self) -> list[Ints]:
        """The bins of one side, of the thin stretch, and of the other side."""
        return np.split(self.counts, self.edges)[1:4]

    @property
    def level(self) -> float:
        """Points per bin on the thinner side. One cloud would keep that up between the two."""
        before, _, after = self.stretches
        return float(min(before.mean(), after.mean()))

    @property
    def density(self) -> float:
        """How dense the thin stretch is, as a fraction of ``level``."""
        return float(self.stretches[1].mean() / self.level) if self.level else 1.0


def gaps(run: Run, spikes: np.ndarray) -> Iterator[Gap]:
    """The thinnest stretch between each pair of neighbouring clusters."""
    end = run.steps[-1]
    for a, b in neighbours(end.centroids):
        if min(run.sizes[a], run.sizes[b]) >= 3:
            along, near = _along_line(run, a, b)
            low, high = np.quantile(along[(end.labels == a) | (end.labels == b)], [0.005, 0.995])
            near &= (low <= along) & (along <= high)
            # A spike shows on the line only if the line runs along the features that have it.
            weights = (end.centroids[b] - end.centroids[a]) ** 2
            piled = near & (spikes @ weights > weights.sum() / 3)
            counts = np.histogram(along[near & ~piled], BINS, (low, high))[0]
            edges, strength = thinnest(counts)
            boundary = BINS * -low / (high - low or 1)
            yield Gap(counts, int(piled.sum()), boundary, edges, strength - np.log(run.k - 1))


def neighbours(centroids: Floats) -> Iterator[tuple[int, int]]:
    """The shortest links that join all the centroids up. Any gap in the data is crossed by one."""
    lengths = EUCLIDEAN.distances(centroids, centroids)
    joined = np.arange(len(centroids)) == 0
    while not joined.all():
        outward = np.where(joined[:, np.newaxis] & ~joined, lengths, np.inf)
        a, b = divmod(int(outward.argmin()), len(centroids))
        joined[b] = True
        yield a, b


def _along_line(run: Run, a: int, b: int) -> tuple[Floats, np.ndarray]:
    """Each point's place along the line from centroid a to b, and whether it is near that line."""
    labels, centroids = run.memberships, run.steps.outline[-1].centroids
    line = centroids[b] - centroids[a]
    length = np.linalg.norm(line)
    offsets = (run.points - (centroids[a] + centroids[b]) / 2) / length
    along = offsets @ line / length  # a is at −1/2, and b at 1/2
    aside = np.vecdot(offsets, offsets) - along**2  # the squared distance from the line
    # Two clusters alone are often narrowest where they meet, which would pass for a gap. So
    # look at everything inside a straight tube that is wide enough for them both.
    near = aside <= aside[(labels == a) | (labels == b)].max() + 1e-9
    # Each point pulls its centroid towards itself, and with many features that alone opens a
    # gap. So measure each along the line as it would be without that point.
    pull = (labels == a) / (run.sizes[a] - 1) - (labels == b) / (run.sizes[b] - 1)
    forward = 1 + abs(pull) / 2 + pull * along
    new_length = np.sqrt(abs(forward**2 + pull**2 * aside))
    return (forward * along + pull * aside) / np.maximum(new_length, 1e-12), near


def thinnest(counts: Ints) -> tuple[tuple[int, int, int, int], float]:
    """The stretch of a histogram that is most surely thinner than a stretch on each side of it.

    A single cloud, however skewed, has no such stretch except by chance.
    """
    below = np.append(0, counts.cumsum())
    first = below[MIDDLE] - below[START], MIDDLE - START
    second = below[STOP] - below[MIDDLE], STOP - MIDDLE
    falls, rises = np.full((2, BINS + 1, BINS + 1, BINS + 1), -np.inf)
    falls[START, MIDDLE, STOP] = _surprise(*first, *second)
    rises[START, MIDDLE, STOP] = _surprise(*second, *first)
    both = np.minimum(falls.max(axis=0), rises.max(axis=2))  # for the stretch from b to c
    b, c = divmod(int(both.argmax()), BINS + 1)
    return (int(falls[:, b, c].argmax()), b, c, int(rises[b, c].argmax())), float(both[b, c])


def _surprise(dense: Ints, dense_width: Ints, thin: Ints, thin_width: Ints) -> Floats:
    """The log likelihood ratio for "the first stretch is denser" against "they are alike"."""
    density = np.maximum(dense + thin, 1) / (dense_width + thin_width)
    ratio = dense * np.log(np.maximum(dense, 1) / (density * dense_width))
    ratio += thin * np.log(np.maximum(thin, 1) / (density * thin_width))
    return np.where(dense / dense_width > thin / thin_width, ratio, 0)
