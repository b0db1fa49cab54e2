"""What sentences call a run's clusters and points."""

from collections.abc import Collection, Iterable

from ..run import Clustering
from ..words import listing, shorten

FEW_POINTS = 30  # up to this many, sentences name the points


def called(run: Clustering, cluster: int) -> str:
    """A cluster's name as it follows "centroid" or "cluster": 0, A, or “big spenders”."""
    name = run.names[cluster]
    if name.isdigit():
        return name
    name = shorten(name, 28)
    return f"“{name}”" if " " in name or (len(name) > 1 and name.islower()) else name


def clusters_called(run: Clustering, clusters: Iterable[int], noun: str = "cluster") -> str:
    """As in "cluster A", or "clusters A and B"."""
    names = [called(run, cluster) for cluster in clusters]
    return f"{noun} {names[0]}" if len(names) == 1 else f"{noun}s {listing(names)}"


def clusters_are(run: Clustering, clusters: Collection[int]) -> str:
    return f"{clusters_called(run, clusters)} {'is' if len(clusters) == 1 else 'are'}"


def nearest_called(run: Clustering, tied: list[int]) -> str:
    return f"{clusters_called(run, tied, 'Centroid')} {'tie' if len(tied) > 1 else 'is nearest'}"


def point_title(run: Clustering, place: int) -> str:
    """As in "Point 3", to head that point's arithmetic."""
    return f"P{run.features.name(int(run.features.rows[place]))[1:]}"


def point_labels(run: Clustering, places: Iterable[int]) -> list[str]:
    """Each point's name, or else its number."""
    return [run.features.label(int(run.features.rows[place])) for place in places]


def points_called(run: Clustering, places: Iterable[int], noun: str = "point") -> str:
    """As in "A2 and B1" if the rows have names, or else "points 1 and 3"."""
    labels = point_labels(run, places)
    names = listing(labels, most=FEW_POINTS)
    if run.features.labelled:
        return names
    return f"{noun} {names}" if len(labels) == 1 else f"{noun}s {names}"
