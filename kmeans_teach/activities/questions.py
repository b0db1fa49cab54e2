"""What to ask a student before a step is revealed, and what to say about the answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algorithm.centers import MEDOID
from ..algorithm.step import Floats, Step
from ..data.sampling import sample
from ..explanation.arithmetic import explain_point
from ..explanation.centers import center_equations
from ..explanation.equations import compared
from ..explanation.naming import called, point_title
from ..run import Run
from ..words import count, shorten
from .controls import Control, button, fields
from .places import centroid_places, cloud, place

ADVICE = {
    "mean": "Think of its points' balance point: each one pulls, and far ones pull hardest.",
    "median": "Half of its points lie on each side of it, both across and up.",
    "medoid": "It is the one of its points that is nearest, in total, to the others.",
}


@dataclass(frozen=True)
class Question(ABC):
    """About ``run.steps[step]``, and asked while the step before it is on show."""

    run: Run
    step: int

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @property
    @abstractmethod
    def facts(self) -> str:
        """What the picture shows, in enough numbers to answer without it."""

    @property
    @abstractmethod
    def choices(self) -> list[Control]:
        """The controls that answer it. A button's ``answer`` is what it stands for."""

    @property
    @abstractmethod
    def right_answer(self) -> Any: ...

    @abstractmethod
    def judge(self, answer: Any) -> tuple[bool, str]:
        """Whether the answer is right, and the feedback."""

    @property
    def before(self) -> Step:
        return self.run.steps[self.step - 1]

    @property
    def after(self) -> Step:
        return self.run.steps[self.step]

    def _point_and_centroids(self, index: int) -> str:
        run, centroids = self.run, centroid_places(self.run, self.before.centroids)
        return f"{point_title(run, index)} is at {place(run, run.points[index])}. {centroids}"


@dataclass(frozen=True)
class WhichCentroid(Question):
    """The answer is a cluster's number."""

    row: int

    @property
    def prompt(self) -> str:
        return f"Which centroid gets the marked point, {self.run.features.name(self.row)}?"

    @property
    def facts(self) -> str:
        return self._point_and_centroids(self.run.features.locate(self.row))

    @property
    def choices(self) -> list[Control]:
        return [
            button(f"centroid {c}", f"Centroid {called(self.run, c)}", "choices") | {"answer": c}
            for c in range(self.run.k)
        ]

    @property
    def right_answer(self) -> int:
        return int(self.after.labels[self.run.features.locate(self.row)])

    def judge(self, answer: int) -> tuple[bool, str]:
        why = explain_point(self.run, self.row, self.step)
        winner, distances = why.nearest, why.distances
        rival = answer if answer != winner else int(distances.argsort()[1])
        near, far = compared([distances[winner], distances[rival]])
        ours, theirs = called(self.run, winner), called(self.run, rival)
        truth = f"It is {near} from centroid {ours} and {far} from centroid {theirs}."
        if answer == winner:
            return True, truth
        favour = why.squares[winner] - why.squares[answer]
        if answer == why.previous:
            advice = "You kept it where it was, but every point is measured afresh at each assign."
        elif favour.max() > 0:
            name = shorten(self.run.columns[favour.argmax()])
            advice = f"You may have judged by {name} alone, where centroid {theirs} is nearer."
        else:
            advice = "Only the distance to each centroid counts, not the points round about."
        return False, f"{truth} {advice}"


@dataclass(frozen=True)
class WhereTo(Question):
    """The answer is a position, in the units that were clustered."""

    cluster: int

    @property
    def prompt(self) -> str:
        name = called(self.run, self.cluster)
        return f"Where will centroid {name} move to in iteration {self.after.iteration}?"

    @property
    def facts(self) -> str:
        run, cluster = self.run, self.cluster
        now = f"Centroid {called(run, cluster)} is at {place(run, self.before.centroids[cluster])}."
        return f"{now} {cloud(run, run.points[run.averaged(self.after, cluster)])}"

    @property
    def choices(self) -> list[Control]:
        boxes = [(shorten(name, 30), None) for name in self.run.columns]
        return [fields(f"spot {self.step}", "Answer", "choices", boxes)]

    @property
    def right_answer(self) -> Floats:
        return self.after.centroids[self.cluster]

    def judge(self, answer: Floats) -> tuple[bool, str]:
        run, after = self.run, self.after
        old, new = self.before.centroids[self.cluster], after.centroids[self.cluster]
        members, centre = run.points[run.averaged(after, self.cluster)], run.method.center.name
        working = "; ".join(center_equations(run, after, self.cluster))
        truth = f"It moves to the {centre} of its {count(len(members), 'point')}. {working}."

        trip, miss = np.linalg.norm(new - old), np.linalg.norm(answer - new)
        size = np.linalg.norm(np.ptp(run.points, axis=0))
        if miss <= np.clip(0.3 * trip, 0.025 * size, 0.06 * size):
            return True, truth
        along = np.dot(answer - old, new - old) / trip**2
        aside = np.linalg.norm(answer - old - along * (new - old))
        on_a_point = np.linalg.norm(members - answer, axis=1).min() < 0.002 * size
        if on_a_point and run.method.center != MEDOID:
            advice = f"You chose a data point, but a {centre} need not be one."
        elif 0.05 < along < 1 and aside < 0.25 * trip:
            advice = f"You moved it only part of the way. It jumps all the way to the {centre}."
        elif np.linalg.norm(answer - run.points.mean(axis=0)) < 0.05 * size:
            advice = "That is the middle of all the points, but only its own points count."
        else:
            advice = ADVICE[centre]
        return False, f"{truth} {advice}"


@dataclass(frozen=True)
class AnyChange(Question):
    """The answer is True or False."""

    @property
    def prompt(self) -> str:
        return f"Will any point switch cluster in iteration {self.after.iteration}?"

    @property
    def facts(self) -> str:
        run, own = self.run, self.before.labels
        distances = run.method.metric.distances(run.points, self.before.centroids)
        at_home = distances[np.arange(len(own)), own]
        distances[np.arange(len(own)), own] = np.inf
        likeliest = int((distances.min(axis=1) - at_home).argmin())
        watch = (
            f"The point that is most likely to switch is in cluster {called(run, own[likeliest])}."
        )
        return f"{watch} {self._point_and_centroids(likeliest)}"

    @property
    def choices(self) -> list[Control]:
        return [
            button("yes", "Yes", "choices") | {"answer": True},
            button("no", "No", "choices") | {"answer": False},
        ]

    @property
    def right_answer(self) -> bool:
        return len(self.after.moved) > 0

    def judge(self, answer: bool) -> tuple[bool, str]:
        moved = len(self.after.moved)
        if moved:
            truth = f"{count(moved, 'point')} had become nearer to another centroid, and switched."
            advice = "When centroids move, so do the boundaries between them."
        else:
            truth = "Every point was already with its nearest centroid, so the run has converged."
            advice = "Centroids can move without any point crossing a boundary."
        return answer == bool(moved), truth if answer == bool(moved) else f"{truth} {advice}"


def questions(run: Run) -> list[Question]:
    """A question for each of the early steps that has something to teach, and for the ending."""
    outline = run.steps.outline
    early: list[Question] = []
    for step in range(1, min(len(outline) - 1, 7)):
        early += _about(run, step, [q.row for q in early if isinstance(q, WhichCentroid)])
    # Asking this only at the last step, or always at the last two, would give the answer away.
    asked = max((question.step for question in early), default=0)
    assigns = [i for i, step in enumerate(outline) if step.kind == "assign" and i > max(asked, 1)]
    endgame = assigns[-(1 + len(run.steps) // 2 % 3) :]
    return [*early, *(AnyChange(run, step) for step in endgame)]


def _about(run: Run, index: int, rows_asked: list[int]) -> Iterator[Question]:
    before, after = run.steps[index - 1], run.steps[index]
    if after.kind == "update":
        trips = np.linalg.norm(after.centroids - before.centroids, axis=1)
        trips *= np.bincount(after.labels, minlength=run.k) > 0
        # A tiny move is no fair target.
        if trips.max() > 0.04 * np.linalg.norm(np.ptp(run.points, axis=0)):
            yield WhereTo(run, index, int(trips.argmax()))
    elif run.k > 1:
        places = sample(len(run.points), 5_000)
        squares = (run.points[places, np.newaxis] - after.centroids) ** 2
        ranked = np.sort(run.method.metric.distances(run.points[places], after.centroids), axis=1)
        closeness = ranked[:, 0] / np.maximum(ranked[:, 1], 1e-300)
        # Instructive: near enough a boundary to need thought, yet possible to call by eye; all the
        # more if it switches, or if one feature alone points the wrong way.
        winners = after.labels[places]
        merit = -abs(closeness - 0.8) + 0.1 * (winners != squares.argmin(axis=1).T).any(axis=0)
        if before.labels is not None and (index + run.k + len(run.steps) // 2) % 3:
            merit += 0.2 * (before.labels[places] != winners)
        merit[(closeness > 0.97) | np.isin(run.features.rows[places], rows_asked)] = -np.inf
        if np.isfinite(merit.max()):
            yield WhichCentroid(run, index, int(run.features.rows[places[merit.round(9).argmax()]]))
