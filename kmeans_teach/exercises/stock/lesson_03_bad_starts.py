"""The exercises of lesson 3."""

import math
from itertools import product
from typing import Any

import numpy as np

from ...data.catalogue import load_features
from ...run import kmeans
from ...words import number
from ..answers import read_start
from ..defining import exercise
from ..marking import Mark, NotYet
from .fitted import reaches, unscaled_model
from .runs import cluster_theirs, wss_of


def _gets_stuck(answer: Any) -> bool:
    blobs = load_features("blobs")
    best, run = kmeans(blobs, 5), kmeans(blobs, 5, init=read_start(answer, 5, "[x, y]"))
    homes = {np.bincount(run.labels[best.labels == blob]).argmax() for blob in range(5)}
    return len(homes) < 5


def _restarted(answer: Any) -> bool:
    blobs = load_features("blobs")
    model = unscaled_model(answer, 5, blobs.values)
    if not isinstance(model.init, str) or model.init != "random":
        raise NotYet('Keep init="random", so that the restarts do the work.')
    if not isinstance(model.random_state, int | np.integer):
        raise NotYet("It could end differently next time. Give random_state a whole number.")
    if model.n_init != "auto" and model.n_init < 5:
        raise NotYet("Most random starts get stuck, so with so few you need luck. Raise n_init.")
    return reaches(model, kmeans(blobs, 5, standardize=False))


def _very_bad(answer: Any) -> Mark:
    points = read_start(answer, 4, "[x, y]")
    if len(np.unique(points, axis=0)) < 4:
        raise NotYet("The four points must all be different.")
    ending = cluster_theirs(points, 2, init=points[:2]).wss
    best = min(wss_of(points, np.array([0, *rest])) for rest in product((0, 1), repeat=3))
    course = f"The run ends with WSS {number(ending)}, and the best is {number(best)}."
    if math.isclose(ending, best):
        raise NotYet(f"{course} Try two close pairs, far apart, with both centroids in one pair.")
    if ending < 100 * best * (1 - 1e-9):
        raise NotYet(f"{course} It is stuck, which is the first part. Now stretch the shape.")
    return Mark(True, f"Right. {course} Converging says nothing about how good an answer is.")


exercise(
    "3.1",
    _gets_stuck,
    why="It ends with two blobs sharing a centroid, and no further step will separate them.",
    hint="That start finds all five blobs. Put two centroids in one far blob, and one between two.",
)
exercise(
    "3.2",
    0.9,
    why="The squared distances are 0, 1 and 9, so the point at 3 has 9 chances in 10.",
    hint="Square each point's distance to 0, and divide that point's square by the total.",
    traps={0.75: "Square the distances first.", 90: "Give it as a number from 0 to 1."},
)
exercise(
    "3.3",
    math.ceil(math.log(0.01) / math.log(0.6)),
    unit="run",
    why="The risk falls quickly, but it never reaches zero.",
    hint="All n runs fail with chance 0.6 ** n. Find the first n that brings that under 0.01.",
    traps={9: "Nearly: 0.6 ** 9 is 0.0101, which is just too much."},
)
exercise(
    "3.4", _restarted, why="n_init made a good answer likely, and random_state makes it repeatable."
)
exercise("3.5", _very_bad)
