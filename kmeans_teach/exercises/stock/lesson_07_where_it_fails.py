"""The exercises of lesson 7."""

from typing import Any

import numpy as np

from ...data.catalogue import load
from ...run.matching import disagreements
from ...words import count, listing
from ..answers import read_labels, read_numbers
from ..defining import exercise
from ..marking import NotYet, Test, WrongForm
from .runs import cluster_theirs

CITIES = ["Lisbon", "Dublin", "London", "Paris", "Quito", "Lima", "Bogotá", "Santiago"]
CITIES += ["Auckland", "Suva", "Nuku'alofa", "Apia"]


def _separates(name: str) -> Test:
    """A test that a clustering finds the two true groups of a shape, but for a few strays."""

    def test(answer: Any) -> bool:
        truth = load(name)["group"].factorize()[0]
        labels = read_labels(answer, len(truth))
        if (noise := np.count_nonzero(labels < 0)) > 0.05 * len(truth):
            raise NotYet(f"That leaves {count(noise, 'point')} in no cluster. Raise eps.")
        if labels.max() != 1:
            raise NotYet(f"That has {count(labels.max() + 1, 'cluster')}, for two {name}.")
        return len(disagreements(truth, labels)) <= 0.01 * len(truth)

    return test


def _three_regions(answer: Any) -> bool:
    features = read_numbers(answer)
    if features.ndim not in (1, 2) or len(features) != len(CITIES):
        raise WrongForm("Give a row for each of the 12 cities. np.column_stack joins columns.")
    labels = cluster_theirs(features, 3, swaps=True).labels
    if len(disagreements(np.repeat([0, 1, 2], 4), labels)):
        clusters = (listing(np.array(CITIES)[labels == c], most=12) for c in range(3))
        raise NotYet(
            f"The clusters are: {'; '.join(clusters)}. Longitudes go round a circle, as hours do. "
            "Remember that np.sin and np.cos take radians."
        )
    return True


exercise(
    "7.1",
    _separates("rings"),
    why="Each cluster is one ring. On the right feature, the groups really are compact.",
    hint="Work out each point's distance from (0, 0), and cluster on that alone with k=2.",
)
exercise(
    "7.2",
    _separates("moons"),
    why="DBSCAN follows chains of close points, so a curved group is no trouble.",
    hint="Give DBSCAN(eps=...).fit_predict(moons). A small eps splits them; a big one joins them.",
)
exercise(
    "7.3",
    _three_regions,
    why="On your features, cities on either side of the date line stay together.",
)
