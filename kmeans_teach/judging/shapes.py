"""Groups that are not round and alike, found by two methods that see what centroids cannot."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..algorithm.checks import count_distinct
from ..algorithm.distances import SquaredDistances
from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..run import Run, kmeans
from ..run.matching import disagreements
from ..words import number
from .finding import Finding
from .outliers import has_small_group

SURVEY_ROWS = 600  # other shapes and other k are sought on a sample of this many rows
GROUP_ROWS = 25  # the fewest, for each group, that show its shape
MOST_PIECES = 6  # with more, some are too small in the sample for their count to be right
MATTERS = 0.04  # the share of the points that another method must move to be worth reporting


def shape(run: Run) -> Finding | None:
    """Another method finds groups that k-means cannot."""
    rows = sample(len(run.points), SURVEY_ROWS)
    if count_distinct(run.points[rows], 50) < 50:
        return None
    if has_small_group(run):  # its points run out of neighbours, and link across the gap
        return None
    points, labels = run.points[rows] / np.sqrt(run.total_ss), run.memberships[rows]
    plain = Links.of(points)
    if found := _chains(points, labels, run.k, plain):
        return found
    if plain.separate_pieces > run.k:  # and k-means can find them, so only k is at fault
        return None
    if found := _chains(points, labels, run.k, Links.of(unstretched(points))):
        return found
    return _spreads(points, labels) if 1 < run.k <= len(rows) / GROUP_ROWS else None


@dataclass(frozen=True, eq=False)
class Links:
    """Each point's links to its nearest neighbours, and the groups that they suggest.

    This is spectral clustering: each piece with no link to the rest has an eigenvalue of 1.
    """

    table: Floats  # symmetric, and positive where either point is among the other's few nearest
    shortfalls: Floats  # how far each eigenvalue is below 1, the smallest first
    vectors: Floats

    @classmethod
    def of(cls, points: Floats) -> Self:
        n, few = len(points), int(np.clip(len(points) // 12, 3, 8))
        by_distance = SquaredDistances(points)(points).round(12).argsort(axis=1, kind="stable")
        table = np.zeros((n, n))
        np.put_along_axis(table, by_distance[:, : few + 1], 1.0, axis=1)
        table = (table + table.T) / 2
        weights = table.sum(axis=1) ** -0.5
        values, vectors = np.linalg.eigh(weights[:, np.newaxis] * table * weights)
        return cls(table, 1 - values[::-1], vectors[:, ::-1])

    @property
    def separate_pieces(self) -> int:
        return int(np.count_nonzero(self.shortfalls < 1e-9))

    @property
    def pieces(self) -> int:
        """How many pieces there are, if a stray link or two is ignored."""
        shortfalls = self.shortfalls[1 : self.separate_pieces + 10] + 1e-4
        return int((shortfalls[1:] / shortfalls[:-1]).argmax()) + 2

    def groups(self, k: int) -> Ints:
        """k groups with few links between them."""
        lengths = np.linalg.norm(self.vectors[:, :k], axis=1, keepdims=True)
        return kmeans(self.vectors[:, :k] / np.maximum(lengths, 1e-12), k, standardize=False).labels

    def leak(self, labels: Ints) -> float:
        """Of the links of the most exposed group, the fraction that leave it."""
        leaving = (self.table * (labels[:, np.newaxis] != labels)).sum(axis=1)
        totals = np.bincount(labels, self.table.sum(axis=1))
        return float((np.bincount(labels, leaving) / np.maximum(totals, 1)).max())


def _chains(points: Floats, labels: Ints, k: int, links: Links) -> Finding | None:
    """Chains of near neighbours make groups with far cleaner gaps than k-means leaves."""
    # If k-means cannot find the pieces even when it is asked for that many, no other k will help.
    for wanted in dict.fromkeys([links.pieces, k] if links.pieces <= MOST_PIECES else [k]):
        if not max(2, links.separate_pieces) <= wanted <= len(points) / GROUP_ROWS:
            continue
        groups, clusters = links.groups(wanted), labels
        if wanted != k:
            clusters = kmeans(points, wanted, standardize=False, swaps=True).labels
        ours, theirs = links.leak(clusters), links.leak(groups)
        changed = len(disagreements(clusters, groups)) / len(points)
        if changed > MATTERS and theirs < min(0.4 * ours, 0.025) and ours > 0.01:
            return Finding(
                "shape",
                f"Linking each point to its nearest neighbours gives {wanted} groups "
                f"with clear gaps between them. k-means cuts through these groups: at "
                f"k = {wanted}, it puts {changed:.0%} of the points in another cluster.",
                "These groups are not round and alike: try DBSCAN or a Gaussian mixture.",
            )
    return None


def _spreads(points: Floats, labels: Ints) -> Finding | None:
    """One group is much wider than another, so the boundary should not be halfway."""
    groups, spreads = spread_groups(points, labels)
    changed = len(disagreements(labels, groups)) / len(points)
    flat = points.shape[1] == 1  # along a line, chance alone makes tight little groups
    if changed > MATTERS and not flat and len(spreads) and spreads.max() > 3 * spreads.min():
        return Finding(
            "shape",
            f"One group is {number(spreads.max() / spreads.min(), 2)} times as wide as another, "
            f"and allowing for that puts {changed:.0%} of the points in another cluster.",
            "k-means puts each boundary halfway: try a Gaussian mixture.",
        )
    return None


def unstretched(points: Floats) -> Floats:
    """The points with their main axes made equally long, which pulls parallel streaks apart."""
    left, lengths, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    return left[:, lengths > 0.1 * lengths[0]]


def spread_groups(points: Floats, labels: Ints) -> tuple[Ints, Floats]:
    """Regroup, letting each group have a spread and a size of its own (a mixture of round
    Gaussians). Returns the new labels, and the spreads."""
    measure, features = SquaredDistances(points), points.shape[1]
    belonging = (labels == np.unique(labels)[:, np.newaxis]).astype(float)
    for _ in range(40):
        sizes = belonging.sum(axis=1, keepdims=True) + 1e-9
        distances = measure(belonging @ points / sizes)
        variances = (belonging * distances).sum(axis=1, keepdims=True) / (sizes * features)
        variances += 1e-6 * points.var(axis=0).mean()
        fit = np.log(sizes) - features / 2 * np.log(variances) - distances / (2 * variances)
        belonging = np.exp(fit - fit.max(axis=0))
        belonging /= belonging.sum(axis=0)
    sizeable = sizes.ravel() > 0.05 * len(points)
    return belonging.argmax(axis=0), np.sqrt(variances.ravel()[sizeable])
