"""The exercises of lesson 1."""

from typing import Any

import numpy as np

from ...data.catalogue import load_features
from ...run import Run, kmeans
from ...words import count, listing, number
from ..answers import read_number, read_numbers, read_start
from ..defining import exercise
from ..marking import Mark, NotYet, WrongForm
from .runs import cluster_theirs, lesson_run


def _switch(answer: Any) -> bool | Mark:
    def switches(run: Run) -> list[int]:
        return [step.iteration for step in run.steps[2:] if 16 in step.moved]

    start = [[90, 8], [110, 13], [130, 6], [140, 10]]
    as_written, theirs = map(switches, lesson_run("shop_visits", 4, init=start))
    iteration = read_number(answer)
    if iteration in theirs:
        return True
    if iteration in as_written:
        return Mark(True, "Right for the run as the lesson wrote it. Your run is different.")
    if not theirs:
        never = "In your run it joins a cluster in iteration 1, and never switches."
        return Mark(iteration == 1, never)
    if any(iteration == 2 * switch - 1 for switch in theirs):
        raise NotYet("That is the step's number. The heading over the picture has the iteration.")
    return False


def _stays_empty(answer: Any) -> bool:
    start = read_start(answer, 2, "[visits, purchases]")
    return kmeans(load_features("shop_visits"), 2, init=start).sizes.min() == 0


def _slow(answer: Any) -> Mark:
    line = np.sort(read_numbers(answer), axis=None)
    if len(line) != 6 or len(set(line)) != 6:
        raise WrongForm("Give six different numbers.")
    run = cluster_theirs(line, 2, init=line[:2])
    boundaries = (number(step.centroids.mean()) for step in run.steps if step.kind == "assign")
    course = f"It takes {count(run.n_iter, 'iteration')}, with boundaries at {listing(boundaries)}."
    if run.n_iter < 5:
        raise NotYet(f"{course} Each new boundary should pass just one more point.")
    return Mark(True, f"Right. {course} Each switch causes the next.")


exercise(
    "1.1",
    _switch,
    unit="iteration",
    why="When the centroids moved, the boundary between two clusters passed over that customer.",
    hint="Press Next until the chosen point changes cluster, and read the heading.",
)
exercise(
    "1.2",
    _stays_empty,
    why="That centroid is never the nearest to any point, so it has no mean to move to.",
    hint="Both clusters end with points. Put one centroid much farther away.",
)
exercise("1.3", _slow)
