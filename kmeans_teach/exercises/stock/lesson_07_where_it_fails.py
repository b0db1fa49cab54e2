"""The exercises of lesson 7."""

from functools import partial
from typing import Any

import numpy as np

from ...run.matching import disagreements
from ...words import listing
from ..answers import read_numbers
from ..defining import exercise
from ..marking import NotYet, WrongForm
from .runs import cluster_theirs, separates

CITIES = ["Lisbon", "Dublin", "London", "Paris", "Quito", "Lima", "Bogotá", "Santiago"]
CITIES += ["Auckland", "Suva", "Nuku'alofa", "Apia"]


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
    partial(separates, "rings"),
    why="Each cluster is one ring. On the right feature, the groups really are compact.",
    hint="Work out each point's distance from (0, 0), and cluster on that alone with k=2.",
)
exercise(
    "7.2",
    partial(separates, "moons"),
    why="DBSCAN follows chains of close points, so a curved group is no trouble.",
    hint="Give DBSCAN(eps=...).fit_predict(moons). A small eps splits them; a big one joins them.",
)
exercise(
    "7.3",
    _three_regions,
    why="On your features, cities on either side of the date line stay together.",
)
