"""A student's functions as a run that the player can show, mistakes included."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import Any

import numpy as np

from ..algorithm.lloyd import wss
from ..algorithm.rules import until_cycle
from ..algorithm.step import Floats, Ints, Step
from ..run import Run
from ..words import count
from .commentary import StudentsMethod, keeps_the_rules, not_with_nearest
from .first_mistake import Trial
from .return_values import Found, centroids_from, end_from, history_from, labels_from
from .student_functions import Caller, Mistake

SPARE_ITERATIONS = 15  # shown beyond those that the right run takes
SAME_START = "The same start as the right run; no clusters yet."
END_ONLY = "Only the end of your loop is shown. To see each step, yield its labels and centroids."


def replay_steps(run: Run, assign: Caller | None, update: Caller | None) -> Run:
    """Our loop, with their steps in it."""
    points, method, start = run.points, run.method, run.steps[0].centroids

    def moves() -> Iterator[Any]:
        centroids, labels = start, None
        for _ in range(run.n_iter + SPARE_ITERATIONS):
            before = labels
            if assign:
                labels = _labels(labels_from(assign(points, centroids), points), run)
            else:
                labels = method.metric.assign(points, centroids, before)
            yield labels
            if before is not None and np.array_equal(before, labels):
                return
            # Without the old centroids, their update has no answer for an empty cluster.
            if update and ("centroids" in update.roles or len(set(labels)) == run.k):
                centroids = _finite(centroids_from(update(points, centroids, labels), centroids))
            else:
                centroids = method.update(points, labels, centroids)
            yield centroids

    steps: list[Step] = []
    try:
        for step in until_cycle(_steps(run, start, moves())):
            steps.append(step)
        closing = "" if step.converged else "Points are still switching, so it is cut off here."
        if step.repeats is not None:
            closing = f"Iteration {step.repeats} ended just like this, so it would go on for ever."
    except Mistake as mistake:
        if len(steps) < 2 or (len(steps) == 2 and mistake.kind != "undrawable"):
            raise
        name = "update" if steps[-1].kind == "assign" else "assign"
        closing = f"Your {name} stopped the run. {' '.join(mistake.message.split())}"
    assigner = "Your assign" if assign else "Our assign"
    updater = "Your update" if update else "Our update"
    return _as_run(run, steps, assigner, updater, SAME_START, closing)


def replay_loop(run: Run, trial: Trial) -> Run:
    """Their loop: its steps if it reports them, and otherwise its end."""
    points, start = run.points, run.steps[0].centroids
    answer = trial.caller(points, start)
    end = end_from(answer, points, start)
    history = history_from(answer, points, start)
    if len(history) > len(end):
        yours = _reported_steps(run, history)
        # If the steps of a right loop seem wrong, it is we who have misread them.
        if trial.mistake or keeps_the_rules(yours):
            return yours

    if "labels" in end:
        labels = _labels(end["labels"], run)
        centroids = _finite(end.get("centroids", run.method.centres(points, labels, start)))
    else:
        centroids = _finite(end["centroids"])
        labels = run.metric.assign(points, centroids)
    steps = list(_steps(run, centroids, [labels]))
    return _as_run(run, steps, "", "", END_ONLY, _loop_ending(run, steps[-1]))


def _reported_steps(run: Run, history: list[Found]) -> Run:
    """If a loop reports only its labels or only its centroids, the other half is ours."""
    points, method, start = run.points, run.method, run.steps[0].centroids
    # It may begin with the start, and by saying with −1 that no point has a cluster yet.
    labels = [_labels(x, run) for kind, x in history if kind == "labels" and (x != -1).any()]
    places = [_finite(x) for kind, x in history if kind == "centroids"]
    has_labels, has_places = len(labels) > 1, len(places) > 1
    places = list(dropwhile(lambda place: np.array_equal(place, start), places))
    moves: list[Any] = []
    centroids = start
    for turn in range(max(len(labels), len(places), 1)):
        if has_labels:
            given = labels[min(turn, len(labels) - 1)]
        else:
            given = method.metric.assign(points, centroids)
        if has_places:
            place = places[turn] if turn < len(places) else centroids
        else:
            place = method.update(points, given, centroids)
        if not (moves and np.array_equal(given, moves[-2]) and np.array_equal(place, centroids)):
            moves += [given, place]
        centroids = place
    steps = list(_steps(run, start, moves))
    assigner = "Your loop" if has_labels else "Our assign"
    updater = "Your loop" if has_places else "Our update"
    return _as_run(run, steps, assigner, updater, SAME_START, _loop_ending(run, steps[-1]))


def _loop_ending(run: Run, end: Step) -> str:
    if waiting := len(not_with_nearest(run, end)):
        return f"Your loop ends here, with {count(waiting, 'point')} still to switch."
    return "Your loop ends here, and every point is with its nearest centroid."


def _steps(run: Run, centroids: Floats, moves: Iterable[Any]) -> Iterator[Step]:
    """Steps, from a start and then labels and centroids by turns."""
    yield Step("start", 0, centroids)
    labels = np.full(len(run.points), -1)
    for turn, move in enumerate(moves):
        before = labels
        if turn % 2 == 0:
            kind, labels = "assign", move
        else:
            kind, centroids = "update", move
        squares, moved = wss(run.points, labels, centroids), np.flatnonzero(labels != before)
        cost = run.method.cost(run.points, labels, centroids)
        yield Step(kind, turn // 2 + 1, centroids, labels, squares, moved, cost)


def _as_run(run: Run, steps: list[Step], *words: str) -> Run:
    right, iterations = run.method, steps[-1].iteration
    method = StudentsMethod(right.metric, right.center, iterations, right.empty, *words)
    return Run.of(run.features, run.scaler, method, steps, names=run.names)


def _labels(labels: Floats, run: Run) -> Ints:
    if (odd := labels[~np.isin(labels, range(run.k))]).size:
        numbered = f"the clusters are numbered 0 to {run.k - 1}"
        raise Mistake("undrawable", f"It gave a point the label {odd[0]:g}, but {numbered}.")
    return labels.astype(np.intp)


def _finite(centroids: Floats) -> Floats:
    for cluster, centroid in enumerate(centroids):
        if not (abs(centroid) < 1e100).all():
            where = ", ".join(f"{x:.3g}" for x in centroid)
            raise Mistake("undrawable", f"It sent centroid {cluster} to ({where}).")
    return centroids
