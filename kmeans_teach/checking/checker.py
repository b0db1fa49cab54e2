"""``check``: feedback on a student's ``assign``, ``update`` and loop."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..judging.report import Illustrated
from ..run import Run
from ..scene.scene import Scene
from ..words import count, listing
from .common_mistakes import ASSIGN, UPDATE
from .first_mistake import STAY, Trial, best_trial
from .return_values import as_array
from .student_functions import Caller, Function, Mistake
from .tries import note

PRINTED_LINES = 12
UNITS = {"assign": "step", "update": "step", "loop": "run"}
# For the instructor's page: the same words for every student who makes that kind of mistake.
NAMED_MISTAKES: dict[str | None, str] = {
    **{mistake.name: f"{mistake.advice.partition('. ')[0]}." for mistake in ASSIGN + UPDATE},
    "two features": "Only two features were used.",
    "first only": "It returns only the first of its answers.",
    "empty": "It does not leave the centroid of an empty cluster where it is.",
    "changed input": "It changes its input.",
    "unfinished": "The loop stops too soon.",
    "endless": "It never ends.",
}


@dataclass(eq=False, repr=False)
class Feedback(Illustrated):
    """True if the functions passed. Otherwise ``slip``, ``run`` and ``step`` say how and where."""

    message: str
    passed: bool = False
    mistake: Mistake | None = None
    run: Run | None = None
    step: int = 0

    @property
    def slip(self) -> str | None:
        return self.mistake.kind if self.mistake else None

    @property
    def scene(self) -> Scene | None:
        """The point or the centroid that went wrong, to be shown at ``step``."""
        mistake = self.mistake
        if not (mistake and self.run) or (mistake.point is None and mistake.theirs is None):
            return None
        scene = Scene.of(self.run, point=mistake.point)
        if mistake.theirs is None:
            return scene
        return replace(scene, pictures=[scene.pictures[0].pinning(mistake.theirs, "your centroid")])

    def figure(self) -> Any:
        if (scene := self.scene) is None:
            return None
        from ..plots.stills import poster

        return poster(scene, self.step)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check(
    assign: Function | None = None, update: Function | None = None, loop: Function | None = None
) -> Feedback:
    """Try your own functions, and see the first step at which they differ from k-means.

    Parameters
    ----------
    assign : ``assign(points, centroids)`` returns each point's cluster, numbered from 0.
    update : ``update(points, labels, centroids)`` returns the new centroids. One that has no
        points stays where it is. The third parameter may be ``k`` instead.
    loop : ``loop(points, centroids)`` runs k-means from that start. It returns the final labels,
        the final centroids or both, or yields them as it goes.

    Examples
    --------
    >>> def farthest(points, centroids):
    ...     return [((centroids - point) ** 2).sum(axis=1).argmax() for point in points]
    >>> check(assign=farthest).slip
    'argmax'
    """
    feedback = verdict(try_each(assign, update, loop))
    if feedback or feedback.slip not in (None, "unwritten"):
        note(None, bool(feedback), mistake=NAMED_MISTAKES.get(feedback.slip, ""))
    return feedback


def try_each(
    assign: Function | None,
    update: Function | None,
    loop: Function | None,
    given: Run | None = None,
) -> list[Trial]:
    """A trial of each function that was given, as far as the first one that fails."""
    trials = []
    for name, function in {"assign": assign, "update": update, "loop": loop}.items():
        if function is not None:
            trials.append(best_trial(function, name, given))
            if trials[-1].mistake:
                break
    return trials


def verdict(trials: list[Trial]) -> Feedback:
    """The one verdict, which ``check`` prints and ``watch`` plays."""
    if not trials:
        return Feedback("Nothing to check yet. Try kt.check(assign=assign, update=update).")
    task, mistake = trials[-1].task, trials[-1].mistake
    if mistake is None:
        scores = (
            f"your {t.caller.name} passed all {count(t.passed, UNITS[t.caller.name])}"
            for t in trials
        )
        cautions = (caution for trial in trials for caution in _cautions(trial.caller))
        return Feedback("\n".join([f"Right: {listing(scores)}.", *cautions]), passed=True)
    lines = [trials[-1].summary, *mistake.working]
    if printed := trials[-1].printed.splitlines():
        more = ["…"] if len(printed) > PRINTED_LINES else []
        lines += ["It printed:", *(line[:200] for line in printed[:PRINTED_LINES]), *more]
    if task is None:
        return Feedback("\n".join(lines), False, mistake)
    return Feedback("\n".join(lines), False, mistake, task.run, task.step)


def _cautions(caller: Caller) -> Iterator[str]:
    """What a function that has passed may still get wrong in the student's own use."""
    if caller.as_lists:
        yield f"Take care: your {caller.name} passed on lists, but not on NumPy arrays."
    if caller.name == "update" and "centroids" not in caller.roles:
        advice = "For that, it needs the old centroids: update(points, labels, centroids)."
        yield f"One rule was not checked. {STAY} {advice}"
    elif caller.name == "update" and _truncates(caller):
        yield "Take care: given integer centroids, it truncates the means. Copy them as floats."


def _truncates(update: Caller) -> bool:
    """A copy of the old centroids, as in our own update, is right for floats only."""
    try:
        means = as_array(update(np.eye(2), np.array([[0, 0]]), np.array([0, 0])))
    except Mistake:
        return False
    return means is not None and not means.any()
