"""Second opinions for a diagnosis: two ways of grouping that see what centroids cannot."""

import numpy as np

from ..algorithm.distances import SquaredDistances
from ..algorithm.step import Floats, Ints
from ..run import kmeans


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


def chained_groups(links: Floats, k: int) -> Ints:
    """k groups with few links between them (spectral clustering)."""
    weights = links.sum(axis=1) ** -0.5
    vectors = np.linalg.eigh(weights[:, np.newaxis] * links * weights)[1][:, -k:]
    directions = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return kmeans(directions, k, standardize=False).labels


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
