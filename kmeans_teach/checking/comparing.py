"""Comparing one answer of a student's function with the right one. A difference is a Mistake."""

from typing import Any

import numpy as np

from ..algorithm.step import Floats, Step
from ..explanation.arithmetic import explain_point
from ..words import count, digits_apart, number
from .return_values import centroids_from, end_from, labels_from
from .student_functions import Mistake
from .test_cases import Task


def misplaced(theirs: Floats, ours: Floats, points: Floats) -> list[int]:
    """The clusters whose two centroids differ by more than rounding."""
    close = abs(theirs - ours) <= 1e-6 * abs(ours) + 1e-7 * np.ptp(points, axis=0).max()
    return np.flatnonzero(~close.all(axis=1)).tolist()


def compare_assign(answer: Any, task: Task) -> None:
    run = task.run
    labels = labels_from(answer, run.points)
    nearest = run.is_nearest(task.right.centroids)
    right = (nearest & (labels[:, np.newaxis] == range(run.k))).any(axis=1)
    if not right.all():
        place = right.argmin()
        row, winner = int(run.features.rows[place]), nearest[place].argmax()
        lines = explain_point(run, row, task.step).working(3)["lines"]
        sums = [f"to centroid {x['cluster']}: {x['formula']} = {x['result']}" for x in lines]
        fact = f"It gave point {row} the label {labels[place]:g}, but centroid {winner} is nearest."
        raise Mistake("other", fact, sums, point=row)


def compare_update(answer: Any, task: Task) -> None:
    run, step = task.run, task.right
    means = centroids_from(answer, step.centroids)
    if wrong := misplaced(means, step.centroids, run.points):
        cluster = wrong[0]
        yours, ours = _told_apart(means[cluster], step.centroids[cluster])
        drawn = means[cluster] if np.isfinite(means[cluster]).all() else None
        if cluster in task.empty:
            fact = f"It moved centroid {cluster} from {ours} to {yours}."
            raise Mistake("other", fact, theirs=drawn)
        member = int(run.features.rows[step.labels == cluster][0])
        sums = explain_point(run, member, task.step).working()["mean"]
        center = run.method.center.name
        fact = f"It moved centroid {cluster} to {yours}, not to the {center}, {ours}."
        raise Mistake("other", fact, sums, theirs=drawn)


def compare_loop(answer: Any, task: Task) -> None:
    run, end = task.run, task.right
    last = end_from(answer, *task.inputs)
    if "labels" in last and (wrong := np.flatnonzero(last["labels"] != end.labels)).size:
        place, row = wrong[0], int(run.features.rows[wrong[0]])
        fact = f"It ended with point {row} in cluster {last['labels'][place]:g}"
        mistake = Mistake("other", f"{fact}, not {end.labels[place]}.", point=row)
    elif "centroids" in last and (off := misplaced(last["centroids"], end.centroids, run.points)):
        yours, ours = _told_apart(last["centroids"][off[0]], end.centroids[off[0]])
        mistake = Mistake("other", f"It ended with centroid {off[0]} at {yours}, not {ours}.")
    else:
        return

    def reached(step: Step) -> bool:
        """Labels may be a step behind their centroids, or ahead, in a loop that stops early."""
        if "centroids" in last:
            return not misplaced(last["centroids"], step.centroids, run.points)
        return np.array_equal(last["labels"], step.labels)

    early = next(filter(reached, run.steps), None)
    if early and not reached(end):
        when = f"after {count(early.iteration, 'iteration')}" if early.iteration else "at the start"
        mistake.kind = "unfinished"
        mistake.message += (
            f"\nThat is how things stood {when}, but this run takes {run.n_iter} iterations. "
            "Go on until no label changes, and return the latest values."
        )
    raise mistake


COMPARISONS = {"assign": compare_assign, "update": compare_update, "loop": compare_loop}


def _told_apart(theirs: Floats, ours: Floats) -> list[str]:
    """Two positions, with enough digits to see that they differ."""
    if not np.isfinite(theirs).all():
        return [f"({', '.join(f'{x:.4g}' for x in position)})" for position in (theirs, ours)]
    worst = abs(theirs - ours).argmax()
    digits = digits_apart(theirs[worst], ours[worst])
    return [f"({', '.join(number(x, digits) for x in position)})" for position in (theirs, ours)]
