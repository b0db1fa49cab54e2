"""The exercises of lesson 14."""

from typing import Any

import numpy as np

from ...data.catalogue import load_table
from ...run.density import dbscan
from ...words import count
from ..answers import read_number
from ..defining import exercise
from ..marking import NotYet, WrongForm
from .fitted import fitted_model
from .runs import separates


def _finds_the_outliers(answer: Any) -> bool:
    table, eps = load_table("outliers"), read_number(answer)
    if not 0 < eps < 1e6:
        raise WrongForm("eps is a distance above 0, in standard deviations.")
    found, outliers = dbscan(table, eps), table["group"] == "outlier"
    if found.k == 3 and np.array_equal(found.noise, outliers):
        return True
    advice = "Try a larger eps." if found.noise.sum() > outliers.sum() else "Try a smaller eps."
    noise = count(found.noise.sum(), "noise point")
    raise NotYet(f"That gives {count(found.k, 'cluster')} and {noise}. {advice}")


exercise(
    "14.1",
    {12, 13, 20},
    why="1, 2, 3 and 5 are core points, and 7 is a border point. No core point reaches the rest.",
    hint="First count each point's neighbours, with itself. Then look for a core point near each.",
    traps={
        20: "12 and 13 are near each other, but is either of them a core point?",
        (7, 12, 13, 20): "7 is exactly 2 from the core point at 5, and that counts as within eps.",
    },
)
exercise(
    "14.2",
    _finds_the_outliers,
    why="That is just above the bend in the curve. A range of values gives the same answer.",
)
exercise(
    "14.3",
    lambda answer: separates("rings", fitted_model(answer, "DBSCAN")),
    why="DBSCAN finds both rings, and it was never told that there are two.",
    hint="Put StandardScaler() and DBSCAN(eps=...) in a pipeline, and fit it to the rings.",
)
exercise(
    "14.4",
    "ace",
    choices="abcde",
    why="Each method has its own idea of a cluster, so choose the one that fits the question.",
    hint={
        "a": "Which method leaves some points out, and follows any shape?",
        "b": "Does DBSCAN give every point a cluster, or let you choose how many there are?",
        "c": "Which method shows groups inside larger groups?",
        "d": "How many distances are there between a million rows?",
        "e": "Which method can place a new row without starting again?",
    },
)
