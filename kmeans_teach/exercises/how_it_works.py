"""The exercises of lessons 1 to 3, and 12: the algorithm itself."""

import math
from itertools import product
from typing import Any

import numpy as np

from ..data.catalogue import load_features
from ..run import Run, kmeans
from ..words import count, listing
from ..words import number as written
from .answers import cluster_theirs, in_parts, lesson_run, reaches, unscaled_model, wss
from .marking import Exercise, Mark, NotYet, as_number, as_numbers, as_start, number, numbers


def _switch(answer: Any) -> bool | Mark:
    def switches(run: Run) -> list[int]:
        return [step.iteration for step in run.steps[2:] if 16 in step.moved]

    start = [[90, 8], [110, 13], [130, 6], [140, 10]]
    as_written, theirs = map(switches, lesson_run("shop_visits", 4, init=start))
    iteration = as_number(answer, "iteration")
    if iteration in theirs:
        return True
    if iteration in as_written:
        return Mark(True, "Right for the run as the lesson wrote it. Yours now goes another way.")
    if not theirs:
        never = "In your run it joins a cluster in iteration 1, and never switches."
        return Mark(iteration == 1, never)
    if any(iteration == 2 * switch - 1 for switch in theirs):
        raise NotYet("That is the step's number. The heading over the picture has the iteration.")
    return False


def _stays_empty(answer: Any) -> bool:
    start = as_start(answer, 2, "[visits, purchases]")
    return kmeans(load_features("shop_visits"), 2, init=start).sizes.min() == 0


def _slow(answer: Any) -> Mark:
    line = np.sort(as_numbers(answer), axis=None)
    if len(line) != 6 or len(set(line)) != 6:
        raise NotYet("Give six different numbers.")
    run = cluster_theirs(line, 2, init=line[:2])
    boundaries = (written(step.centroids.mean()) for step in run.steps if step.kind == "assign")
    course = f"It takes {count(run.n_iter, 'iteration')}, with boundaries at {listing(boundaries)}."
    if run.n_iter < 5:
        raise NotYet(f"{course} Each new boundary should pass just one more point.")
    return Mark(True, f"Right. {course} Each switch causes the next.")


def _from_the_as(answer: Any) -> bool:
    points = load_features("eight_points").values
    start = unscaled_model(answer, 3, points).init
    if isinstance(start, str) or callable(start):
        return False
    return sorted(np.asarray(start).tolist()) == sorted(points[:3].tolist())


def _gets_stuck(answer: Any) -> bool:
    blobs = load_features("blobs")
    best, run = kmeans(blobs, 5), kmeans(blobs, 5, init=as_start(answer, 5, "[x, y]"))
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
    points = as_start(answer, 4, "[x, y]")
    if len(np.unique(points, axis=0)) < 4:
        raise NotYet("The four points must all be different.")
    ending = cluster_theirs(points, 2, init=points[:2]).wss
    best = min(wss(points, np.array([0, *rest])) for rest in product((0, 1), repeat=3))
    course = f"The run ends with WSS {written(ending)}, and the best is {written(best)}."
    if math.isclose(ending, best):
        raise NotYet(f"{course} Try two close pairs, far apart, with both centroids in one pair.")
    if ending < 100 * best * (1 - 1e-9):
        raise NotYet(f"{course} It is stuck, so you are on your way. Now stretch your shape.")
    return Mark(True, f"Right. {course} Converging says nothing about how good an answer is.")


def _swapped(answer: Any) -> bool:
    blobs = load_features("blobs")
    model = unscaled_model(answer, 5, blobs.values)
    start = [[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]]
    stuck = kmeans(blobs, 5, init=start, standardize=False).centroids
    if isinstance(model.init, str) or callable(model.init):
        raise NotYet("Give your changed centroids as init.")
    # Near enough to allow for centroids that were copied from the rounded printout.
    kept = sum(abs(np.asarray(model.init) - old).max(axis=1).min() < 0.1 for old in stuck)
    if kept != 4:
        raise NotYet(f"Your start keeps {kept} of the stuck model's centroids, and should keep 4.")
    return model.inertia_ < 1.001 * kmeans(blobs, 5, standardize=False).wss


def _tipping_points(for_means: Any, for_medians: Any) -> bool:
    means, medians = as_number(for_means), as_number(for_medians)
    if (means, medians) == (20, 70):
        raise NotYet("Those are the distances beyond 10. Give x itself.")
    if not math.isclose(means, 30):
        raise NotYet(
            "For k-means, find the WSS of the merged groups, and then that of the stray with "
            "the seven at 10. Remember that the stray moves their mean."
        )
    return math.isclose(medians, 80)


EXERCISES = {
    "1.1": Exercise(
        _switch,
        "When the centroids moved, the boundary between two clusters passed over that customer.",
        "Press Next until the chosen point changes colour, and read the heading.",
    ),
    "1.2": Exercise(
        _stays_empty,
        "That centroid is never the nearest to anyone, so it has no mean to move to.",
        "Both clusters end with points. Put one centroid much farther out.",
    ),
    "1.3": Exercise(_slow),
    "2.1": Exercise(
        number(math.dist((2, 3), (7, 15))),
        "The differences are 5 and 12, and 25 + 144 is 169.",
        "Subtract, square, add, and then take the square root.",
        {
            number(169): "That is the squared distance. Take its root.",
            number(17): "Square the differences first.",
        },
    ),
    "2.5": Exercise(
        _from_the_as,
        "Step through it, and compare its path with the one from A1, B1 and C1.",
        'Give the rows A1, A2 and A3 as init. exam.loc[["A1", ...]] picks rows by name.',
    ),
    "2.6": Exercise(
        number(16),
        "The clusters are PQR and STU, with centroids (2, 3) and (8, 6). Each adds 8.",
        "Check your first update against ours, (2, 2) and (6.5, 5.75), and carry on from there.",
        {
            number(123): "That is WSS after the first assign. Now update, and go on.",
            number(37.75): "That is WSS after the first update. Does anyone switch next?",
            number(25.9375): "That is WSS after the second assign. Update once more.",
            number(4 + 4 * 2**0.5): "That adds the final distances. Square each one first.",
        },
    ),
    "3.1": Exercise(
        _gets_stuck,
        "It ends with two blobs sharing a centroid, and no further step will part them.",
        "That start finds all five blobs. Put two centroids in one far blob, and one between two.",
    ),
    "3.2": Exercise(
        number(0.9),
        "The squared distances are 0, 1 and 9, so the point at 3 has 9 parts in 10.",
        "Square each point's distance to 0, and divide that point's square by the total.",
        {
            number(0.75): "Square the distances first.",
            number(90): "Give it as a number from 0 to 1.",
        },
    ),
    "3.3": Exercise(
        number(math.ceil(math.log(0.01) / math.log(0.6)), "run"),
        "The risk shrinks quickly, but it never reaches zero.",
        "All n runs fail with chance 0.6 ** n. Find the first n that brings that under 0.01.",
        {number(9): "Nearly: 0.6 ** 9 is 0.0101, which is just too much."},
    ),
    "3.4": Exercise(
        _restarted, "n_init made a good answer likely, and random_state makes it repeatable."
    ),
    "3.5": Exercise(_very_bad),
    "12.1": Exercise(
        number(17),
        "It is 5 across and 12 up. The straight line, at 13, is shorter.",
        "Take the size of each difference, and add them.",
        {number(13): "That is the straight line. A taxi goes across, and then up."},
    ),
    "12.2": Exercise(
        numbers([2, 4]),
        "Each feature has its own median, so the centre need not be one of the points.",
        "Sort the x values and take the middle one. Then do the same for y.",
        {
            numbers([4, 14 / 3]): "That is the mean. Take each feature's middle value.",
            numbers([2, 1]): "That is the point with the middle x. Sort the y values separately.",
        },
    ),
    "12.3": Exercise(
        _swapped,
        "One centroid moved by hand, and the ordinary steps did the rest.",
        "It is still stuck. Take one from the blob that has two, to the blobs that share one.",
    ),
    "12.4": Exercise(
        in_parts(_tipping_points, "[x for k-means, x for k-medians]"),
        "Medians hold out much longer, but a stray that is far enough beats them too.",
        "The first is right. For k-medians add plain distances, and ask whether the median moves.",
    ),
}
