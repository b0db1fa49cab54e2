"""``watch``: a student's own steps in the player, mistakes included, beside the right run."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from ..activities.player import Player
from ..algorithm.lloyd import wss
from ..algorithm.rules import until_cycle
from ..algorithm.step import Floats, Ints, Step
from ..data.catalogue import load_features
from ..hosts import shown
from ..run import Run, as_run, kmeans
from ..scene.scene import Scene
from ..words import count
from .checker import Feedback
from .commentary import StudentsMethod, first_fault, strays
from .first_mistake import best_trial
from .return_values import centroids_from, history_from, labels_from
from .student_functions import Caller, Function, Mistake

MOST_POINTS = 5_000
SPARE_ITERATIONS = 15  # shown beyond those that the right run takes
SAME_START = "The same start as the right run; no clusters yet."
END_ONLY = "Your loop gave only its end, so this begins there. Yield each step to see the way."


def watch(
    assign: Function | None = None,
    update: Function | None = None,
    loop: Function | None = None,
    run: Run | None = None,
) -> Any:
    """Play your own steps, mistakes included, beside the right ones.

    Give ``assign``, ``update`` or both, and ours stands in for the other; or give ``loop``. They
    are as for ``check``. If they cannot be run, the result is a message that says why.

    ``run`` lends its points, as they were clustered, and its start. By default it is the shop's
    customers, from a poor start.
    """
    result = comparison(assign, update, loop, run)
    return result if isinstance(result, Feedback) else shown(result)


def comparison(
    assign: Function | None = None,
    update: Function | None = None,
    loop: Function | None = None,
    run: Run | None = None,
) -> Player | Feedback:
    """What ``watch`` shows, for any host."""
    if assign is None and update is None and loop is None:
        return Feedback("Nothing to watch yet. Try kt.watch(assign=assign, update=update).")
    run = _right_run(run)
    try:
        if loop is None:
            yours = _stepped(run, _caller(assign, "assign", run), _caller(update, "update", run))
        else:
            yours = _looped(run, _caller(loop, "loop", run))
    except Mistake as mistake:
        return Feedback(f"There is nothing to play yet. {mistake.message}", mistake=mistake)
    return Player(_side_by_side(yours, run))


def _side_by_side(yours: Run, right: Run) -> Scene:
    scene = Scene.of((yours, right), titles=("Your steps", "The right steps"))
    # The two share a start, so a cluster keeps its colour. But each has its own frame, or a
    # centroid that flies off would shrink the right run to a dot.
    styles = scene.pictures[0].styles
    pictures = [replace(p.framing(p.positions), styles=styles) for p in scene.pictures]
    fault, differing = first_fault(yours), len(pictures[0].marked)
    verdict = "None of your steps breaks a rule."
    if fault is not None:
        verdict = f"Step {fault} is the first of yours to break a rule."
    if differing:
        verdict += f" The runs end up disagreeing on {count(differing, 'point')}, outlined in bold."
    elif fault is None:
        verdict += " The two runs end with the same clusters."
    return Scene(pictures, preface="Do the two runs ever part?", verdict=verdict)


def _right_run(run: Run | None) -> Run:
    if run is None:
        start = [[90, 8], [110, 13], [130, 6], [140, 10]]
        return kmeans(load_features("shop_visits"), 4, init=start)
    if as_run(run).method.one_at_a_time or any(step.swap for step in run.steps.outline):
        raise ValueError('Only plain steps can be compared. Use method="lloyd", without swaps.')
    if len(run.points) > MOST_POINTS:
        raise ValueError(f"watch takes a run of at most {MOST_POINTS:,} points. Cluster a sample.")
    return run


def _caller(function: Function | None, name: str, run: Run) -> Any:
    if function is None:
        return None
    trial = best_trial(function, name)
    if trial.mistake and trial.mistake.slip == "endless" and not trial.passed:
        raise trial.mistake
    # Plain Python loops need longer on more data: about five seconds for a million terms.
    terms = run.points.size * run.k * (run.n_iter if name == "loop" else 1)
    return replace(trial.caller, seconds=trial.caller.seconds + terms / 200_000)


def _stepped(run: Run, assign: Caller | None, update: Caller | None) -> Run:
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
            if update:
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
        name = "update" if steps[-1].kind == "assign" else "assign"
        if mistake.slip != "unwritten":
            mistake.message = f"Your {name} stopped the run. {mistake.message}"
        if len(steps) < 2 or (len(steps) == 2 and mistake.slip != "undrawable"):
            raise
        closing = " ".join(mistake.message.split())
    assigner = "Your assign" if assign else "Our assign"
    updater = "Your update" if update else "Our update"
    return _as_run(run, steps, assigner, updater, SAME_START, closing)


def _looped(run: Run, loop: Caller) -> Run:
    """Their loop. If it gives only labels or only centroids, the other half is ours."""
    points, method, start = run.points, run.method, run.steps[0].centroids
    history = history_from(loop(points, start), points, start)
    # It may begin by saying, with −1, that no point has a cluster yet.
    history = [(kind, x) for kind, x in history if kind != "labels" or (x != -1).any()] or history
    labels: list[Any] = [_labels(x, run) for kind, x in history if kind == "labels"]
    places = [_finite(x) for kind, x in history if kind == "centroids"]
    assigner = "Your loop" if labels else "Our assign"
    updater = "Your loop" if places else "Our update"
    if end_only := len(labels) <= 1 and len(places) <= 1:
        start = places[0] if places else method.centres(points, labels[0], start)
    else:
        while places and np.array_equal(places[0], start):
            del places[0]

    moves: list[Any] = []
    for given, place in zip_longest(labels or [None], places):
        centroids = moves[-1] if moves else start
        if given is None:
            given = moves[-2] if labels else method.metric.assign(points, centroids)
        if place is None:
            ours = updater == "Our update"
            place = method.update(points, given, centroids) if ours else centroids
        if not (moves and np.array_equal(given, moves[-2]) and np.array_equal(place, centroids)):
            moves += [given, place]

    steps = list(_steps(run, start, moves))
    closing = "Your loop ends here, and no point needs to switch."
    if waiting := len(strays(run, steps[-1])):
        closing = f"Your loop ends here, with {count(waiting, 'point')} still to switch."
    return _as_run(run, steps, assigner, updater, END_ONLY if end_only else SAME_START, closing)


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
        cost = squares if run.method.lowers_wss else run.method.cost(run.points, labels, centroids)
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
