"""Groups that are not round and alike, found by two methods that see what centroids cannot."""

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
MATTERS = 0.04  # the share of the points that another method must move to be worth reporting


def shape(run: Run) -> Finding | None:
    """Another method finds groups that k-means cannot."""
    rows = sample(len(run.points), SURVEY_ROWS)
    if count_distinct(run.points[rows], 50) < 50:
        return None
    if has_small_group(run):  # its points run out of neighbours, and link across the gap
        return None
    points, labels = run.points[rows] / np.sqrt(run.total_ss), run.steps[-1].labels[rows]
    if found := _chains(points, labels, run.k) or _chains(points, labels, run.k, unstretch=True):
        return found
    return _spreads(points, labels) if 1 < run.k <= len(rows) / GROUP_ROWS else None


def _chains(points: Floats, labels: Ints, k: int, unstretch: bool = False) -> Finding | None:
    """Chains of near neighbours make groups with far cleaner gaps than k-means leaves."""
    links = neighbour_links(unstretched(points) if unstretch else points)
    weights = links.sum(axis=1) ** -0.5
    values, vectors = np.linalg.eigh(weights[:, np.newaxis] * links * weights)
    # Each piece with no link to the rest has an eigenvalue of 1. If k-means cannot find those
    # pieces even when it is asked for that many, then no other k will help.
    pieces = int(np.count_nonzero(values > 1 - 1e-9))
    for wanted in dict.fromkeys([pieces, k]):
        if not 1 < wanted <= len(points) / GROUP_ROWS:
            continue
        groups, clusters = chained_groups(vectors[:, -wanted:]), labels
        if wanted != k:
            clusters = kmeans(points, wanted, standardize=False, swaps=True).labels
        ours, theirs = leak(links, clusters), leak(links, groups)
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


def neighbour_links(points: Floats) -> Floats:
    """A symmetric table that is positive where either point is among the other's few nearest."""
    n = len(points)
    few = int(np.clip(n // 12, 3, 8))
    nearest = (
        SquaredDistances(points)(points).round(12).argsort(axis=1, kind="stable")[:, : few + 1]
    )
    links = np.zeros((n, n))
    np.put_along_axis(links, nearest, 1.0, axis=1)
    return (links + links.T) / 2


def unstretched(points: Floats) -> Floats:
    """The points with their main axes made equally long, which pulls parallel streaks apart."""
    left, lengths, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    return left[:, lengths > 0.1 * lengths[0]]


def chained_groups(vectors: Floats) -> Ints:
    """Groups with few links between them, one for each eigenvector (spectral clustering)."""
    directions = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return kmeans(directions, vectors.shape[1], standardize=False).labels


def leak(links: Floats, labels: Ints) -> float:
    """Of the links of the most exposed group, the fraction that leave it."""
    leaving = (links * (labels[:, np.newaxis] != labels)).sum(axis=1)
    totals = np.bincount(labels, links.sum(axis=1))
    return float((np.bincount(labels, leaving) / np.maximum(totals, 1)).max())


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
