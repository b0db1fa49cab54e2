"""Trying one of a student's functions on every case, up to its first mistake."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algorithm.lloyd import squared_distances
from ..algorithm.rules import lowest
from ..algorithm.step import Floats
from ..explanation.arithmetic import explain
from ..run import Run
from ..words import count, digits_apart, number
from . import common_mistakes
from .commentary import misplaced
from .return_values import centroids_from, history_from, labels_from
from .student_functions import Caller, Function, Mistake, callers
from .test_cases import NOT_FOR_LOOPS, cases

STAY = "Leave a centroid that has no points where it is."
TAKE_CENTROIDS = "To be able to, take the old centroids: update(points, labels, centroids)."


@dataclass(frozen=True)
class Task:
    """One step of one case, for the function to reproduce. A loop's is the last step."""

    case: str
    run: Run
    step: int

    def inputs(self, name: str) -> tuple[Any, ...]:
        before = self.run.steps[0 if name == "loop" else self.step - 1]
        labels = (before.labels,) if name == "update" else ()
        return self.run.points, before.centroids, *labels

    @property
    def empty(self) -> list[int]:
        return sorted(set(range(self.run.k)) - set(self.run.steps[self.step].labels))


@dataclass(frozen=True)
class Trial:
    """How many tasks the function passed when called this way, and the one that it then failed."""

    caller: Caller
    passed: int
    task: Task | None = None
    mistake: Mistake | None = None
    printed: str = ""


def best_trial(function: Function, name: str) -> Trial:
    """Try each way of calling the function, and keep the one in which it does best."""
    trials = []
    for caller in callers(function, name):
        trial = _trial(caller)
        if trial.mistake is None or (trial.mistake.slip == "endless" and not caller.as_lists):
            return trial
        trials.append(trial)
    return max(trials, key=_merit)


def _merit(trial: Trial) -> tuple[int, ...]:
    """An unusual way of calling has to earn its place, by a right answer or a well-known slip."""
    assert trial.mistake
    caller, slip = trial.caller, trial.mistake.slip
    known = slip not in ("other", "shape", "unwritten", "exception")
    well_formed = slip == "other" and not caller.as_lists
    usual = not caller.as_lists and caller.roles[:2] in USUAL
    return trial.passed, known, well_formed, usual, slip != "exception", trial.mistake.reached


USUAL = (("points", "centroids"), ("points", "labels"))


def _tasks(caller: Caller) -> Iterator[Task]:
    for case, run in cases().items():
        if caller.name == "loop" and case not in NOT_FOR_LOOPS:
            yield Task(case, run, len(run.steps) - 1)
        for index, step in enumerate(run.steps):
            task = Task(case, run, index)
            # With points and labels alone, a function cannot know of an empty cluster.
            blind = not {"k", "centroids"} & set(caller.roles)
            if step.kind == caller.name and not (blind and task.empty):
                yield task


def _trial(caller: Caller) -> Trial:
    passed = 0
    for task in _tasks(caller):
        try:
            JUDGES[caller.name](caller(*task.inputs(caller.name)), task, caller)
            # A loop may work on its own start; a step must leave the step before it alone.
            if changed := [r for r in caller.changed if (caller.name, r) != ("loop", "centroids")]:
                advice = "Work on a copy, so that the step before is not lost."
                raise Mistake("changed input", f"It changed its input, {changed[0]}. {advice}")
        except Mistake as mistake:
            printed = caller.printed
            return Trial(caller, passed, task, _with_cause(mistake, task, caller), printed)
        passed += 1
    return Trial(caller, passed)


def _with_cause(mistake: Mistake, task: Task, caller: Caller) -> Mistake:
    """The mistake, with its cause after its first line if we can show what that is."""
    if mistake.slip not in ("other", "shape", "exception"):
        return mistake
    if task.empty and caller.name != "assign":  # it has already passed on these very points
        mend = STAY if "centroids" in caller.roles else f"{STAY} {TAKE_CENTROIDS}"
        slip, advice = "empty", f"Cluster {task.empty[0]} has no points here. {mend}"
    elif mistake.slip != "exception" and (known := _imitated(caller)):
        slip, advice = known.name, known.advice
    else:
        return mistake
    fact, _, rest = mistake.message.partition("\n")
    lines = [fact, rest, advice] if mistake.slip == "exception" else [fact, advice, rest]
    return Mistake(slip, "\n".join(filter(None, lines)), mistake.point, mistake.theirs)


def _imitated(caller: Caller) -> common_mistakes.Slip | None:
    """The slip that gives the function's very answers, on every step of every case."""
    suspects = {"assign": common_mistakes.ASSIGN, "update": common_mistakes.UPDATE}.get(
        caller.name, []
    )
    for task in _tasks(caller):
        if suspects and not task.empty:
            inputs = task.inputs(caller.name)
            try:
                theirs = caller(*inputs)
            except Mistake:
                return None
            suspects = [
                s for s in suspects if common_mistakes.same_numbers(theirs, s.imitation(*inputs))
            ]
    return suspects[0] if suspects else None


def _judge_assign(answer: Any, task: Task, caller: Caller) -> None:
    run = task.run
    labels = labels_from(answer, run.points)
    allowed = lowest(squared_distances(run.points, run.steps[task.step].centroids))
    for row, label in enumerate(labels):
        if label not in np.flatnonzero(allowed[row]):
            lines = explain(run, row, task.step).working(3)["lines"]
            sums = [f"to centroid {x['cluster']}: {x['formula']} = {x['result']}" for x in lines]
            nearest = allowed[row].argmax()
            fact = f"It gave point {row} the label {label:g}, but centroid {nearest} is nearest."
            raise Mistake("other", "\n".join([fact, *sums]), point=row)


def _judge_update(answer: Any, task: Task, caller: Caller) -> None:
    step = task.run.steps[task.step]
    means = centroids_from(answer, step.centroids)
    for cluster in misplaced(means, step.centroids, task.run.points):
        theirs = means[cluster]
        yours, ours = _told_apart(theirs, step.centroids[cluster])
        drawn = theirs if np.isfinite(theirs).all() else None
        if cluster not in task.empty:
            member = int(np.flatnonzero(step.labels == cluster)[0])
            sums = explain(task.run, member, task.step).working()["mean"]
            fact = f"It moved centroid {cluster} to {yours}, not to the mean, {ours}."
            raise Mistake("other", "\n".join([fact, *sums]), theirs=drawn)
        if "centroids" in caller.roles or drawn is None:
            fact = f"It moved centroid {cluster} from {ours} to {yours}."
            raise Mistake("other", fact, theirs=drawn)


def _judge_loop(answer: Any, task: Task, caller: Caller) -> None:
    run, end = task.run, task.run.steps[-1]
    last = dict(history_from(answer, *task.inputs("loop")))

    def reached(step: Any) -> bool:
        """Labels may be a step behind their centroids, or ahead, in a loop that stops early."""
        if "centroids" in last:
            return not misplaced(last["centroids"], step.centroids, run.points)
        return np.array_equal(last["labels"], step.labels)

    if "labels" in last and (wrong := np.flatnonzero(last["labels"] != end.labels)).size:
        row = int(wrong[0])
        fact = f"It ended with point {row} in cluster {last['labels'][row]:g}"
        mistake = Mistake("other", f"{fact}, not {end.labels[row]}.", point=row)
    elif "centroids" in last and (off := misplaced(last["centroids"], end.centroids, run.points)):
        yours, ours = _told_apart(last["centroids"][off[0]], end.centroids[off[0]])
        mistake = Mistake("other", f"It ended with centroid {off[0]} at {yours}, not {ours}.")
    else:
        return
    early = next((step for step in run.steps if reached(step)), end)
    if not reached(end) and early is not end:
        when = f"after {count(early.iteration, 'iteration')}" if early.iteration else "at the start"
        mistake.slip = "unfinished"
        mistake.message += (
            f"\nIts answer is how things stood {when}, and this run takes {run.n_iter}. "
            "Go on until no label changes, and return the latest values."
        )
    raise mistake


JUDGES = {"assign": _judge_assign, "update": _judge_update, "loop": _judge_loop}


def _told_apart(theirs: Floats, ours: Floats) -> list[str]:
    """Two positions, with enough digits to see that they differ."""
    if not np.isfinite(theirs).all():
        return [f"({', '.join(f'{x:.4g}' for x in position)})" for position in (theirs, ours)]
    worst = abs(theirs - ours).argmax()
    digits = digits_apart(theirs[worst], ours[worst])
    return [f"({', '.join(number(x, digits) for x in position)})" for position in (theirs, ours)]
