"""Trying one of a student's functions on every case, up to its first mistake."""

import inspect
from dataclasses import dataclass, replace

from ..run import Run
from .common_mistakes import BY_FUNCTION, CommonMistake
from .comparing import COMPARISONS
from .student_functions import ARGUMENTS, Caller, Function, Mistake, callers
from .test_cases import Task, tasks

STAY = "Leave a centroid that has no points where it is."
USUAL = (("points", "centroids"), ("points", "labels"))


@dataclass(frozen=True)
class Trial:
    """How many tasks the function passed when called this way, and the one that it then failed."""

    caller: Caller
    passed: int
    task: Task | None = None
    mistake: Mistake | None = None
    printed: str = ""

    @property
    def summary(self) -> str:
        """Where the mistake is, and what it is."""
        assert self.mistake
        if self.task is None or self.mistake.kind == "unwritten":
            return self.mistake.message
        name = self.caller.name
        where = "in" if name == "loop" else f"at step {self.task.step} of"
        return f"Your {name} goes wrong {where} {self.task.case}.\n{self.mistake.message}"


def best_trial(function: Function, name: str, given: Run | None) -> Trial:
    """Try each way of calling the function, and keep the one in which it does best."""
    trials, to_do = [], tasks(name, given)
    for caller in callers(function, name):
        trial = _trial(caller, to_do)
        if trial.mistake is None or trial.mistake.kind == "empty":
            return trial  # only the right way of calling it gets as far as an empty cluster
        if trial.mistake.kind == "endless" and not caller.as_lists:
            return trial
        trials.append(trial)
    if trials:
        return max(trials, key=_merit)
    usual = Caller(function, name, tuple(ARGUMENTS[name][0].split()))
    message = f"Your {name} takes {inspect.signature(function)}. It must work as {usual}."
    return Trial(usual, 0, mistake=Mistake("signature", message))


def _merit(trial: Trial) -> tuple[int, ...]:
    """An unusual way of calling counts only if it gives right answers or a common mistake."""
    assert trial.mistake
    caller, kind = trial.caller, trial.mistake.kind
    known = kind not in ("other", "shape", "unwritten", "exception")
    well_formed = kind == "other" and not caller.as_lists
    usual = not caller.as_lists and caller.roles[:2] in USUAL
    return trial.passed, known, well_formed, usual, kind != "exception", trial.mistake.reached


def _trial(caller: Caller, to_do: list[Task]) -> Trial:
    passed = 0
    for task in to_do:
        if task.empty and "centroids" not in caller.roles:
            break  # it cannot know where to leave that centroid
        try:
            COMPARISONS[caller.name](caller(*task.inputs), task)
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
    """The mistake, with its cause if we can show what that is."""
    if mistake.kind not in ("other", "shape", "exception"):
        return mistake
    # It has passed every task that has no empty cluster. Working is shown only for a wrong mean.
    if task.empty and not mistake.working:
        kind, advice = "empty", f"Cluster {task.empty[0]} has no points here. {STAY}"
    elif mistake.kind != "exception" and task.run.method.lowers_wss and (same := _imitated(caller)):
        kind, advice = same.name, same.advice
    else:
        return mistake
    return replace(mistake, kind=kind, message=f"{mistake.message}\n{advice}")


def _imitated(caller: Caller) -> CommonMistake | None:
    """The common mistake that gives the same answers as the function, on every task."""
    suspects = BY_FUNCTION[caller.name]
    for task in tasks(caller.name):
        if not suspects or task.empty:
            break
        try:
            theirs = caller(*task.inputs)
        except Mistake:
            return None
        suspects = [s for s in suspects if s.gives(theirs, task.inputs)]
    return suspects[0] if suspects else None
