"""The exercises of lesson 6."""

from itertools import permutations
from typing import Any

import numpy as np

from ...data.catalogue import load_features
from ...run import kmeans
from ..answers import in_parts, read_number, read_numbers
from ..defining import exercise
from ..kinds import Word
from ..marking import Mark, NotYet
from .fitted import standardised
from .runs import lesson_run

FARMS = ["small, low input", "medium", "large, intensive"]
WSS = {1: 51, 2: 13.3766, 3: 3.2641}  # of the standardised farms, for each k


def _new_farm(answer: Any) -> bool | Mark:
    farm = dict(zip(load_features("farms").columns, (10, 55, 13), strict=True))
    runs = lesson_run("farms", 3)
    written, theirs = (run.predict([[farm[name] for name in run.columns]])[0] for run in runs)
    if isinstance(answer, str) and not any(map(str.isdigit, answer)):
        return Word([FARMS[written], runs[1].names[theirs]])(answer)
    cluster = read_number(answer)
    if cluster == written != theirs:
        return Mark(True, f"Right for the run as the lesson wrote it. In yours it is {theirs}.")
    return cluster == theirs


def _farm_centres(model: Any, centres: Any) -> bool:
    standardised(model, "farms", 3)
    centres, right = read_numbers(centres), kmeans(load_features("farms"), 3).centroids
    if centres.shape != right.shape:
        raise NotYet("The model is right. The centres need three rows and just three columns.")
    return any(np.allclose(rows, right, rtol=0, atol=0.051) for rows in permutations(centres))


exercise(
    "6.1",
    1 - WSS[2] / WSS[1],
    why="Two clusters already explain most of the variation, because the farms lie along a line.",
    hint="Take the WSS of two clusters from the total, and divide what is left by the total.",
    traps={
        1 - WSS[3] / WSS[1]: "That is for three clusters. Use the WSS of two.",
        WSS[2] / WSS[1]: "That is the share left within the clusters. The rest is explained.",
    },
)
exercise(
    "6.2",
    _new_farm,
    unit="cluster",
    why="No other centre is nearer to it. Placing a new row takes one assign, and nothing more.",
    hint="Compare the farm with each centre in the profile, one feature at a time.",
)
exercise(
    "6.3",
    in_parts(_farm_centres, "[model, centres]"),
    why="They are the profile's means, perhaps in another order.",
    hint="The model is right. For the centres, group the original rows by label, and take means.",
)
exercise(
    "6.4",
    0.48,
    within=0.01,  # estimates from a rounded profile differ a little from the members' own total
    why="A fifth of the members use nearly half the time. The largest cluster uses the least.",
    hint="For each cluster, multiply members, visits and minutes. Divide the largest by the sum.",
)
