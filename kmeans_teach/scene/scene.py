"""One or two pictures on one slider. matplotlib and the player both only paint this."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..run import Run, as_run
from ..run.matching import disagreements, partners
from ..words import count, digits_apart, number, shorten
from .palette import style
from .picture import Picture


@dataclass(frozen=True, eq=False)
class Scene:
    """One run, or two side by side. ``point`` is the input row whose arithmetic is shown."""

    pictures: list[Picture]
    point: int | None = None
    preface: str = ""  # said of a comparison before its last frame
    verdict: str = ""  # and on it

    @classmethod
    def of(
        cls,
        subject: Any,
        axes: Any = None,
        picks: bool = False,
        point: Any = None,
        titles: Any = None,
    ) -> Self:
        """``subject`` is a run, a pair of runs, or a player, which lends what is not given."""
        if shown := getattr(subject, "scene", None):
            subject, axes = shown.runs, shown.axes if axes is None else axes
            picks = picks or shown.pictures[0].lead > 0
            point = shown.point if point is None else point
            titles = titles or shown.titles
        runs = list(map(as_run, subject if isinstance(subject, tuple | list) else [subject]))
        if len(runs) not in (1, 2):
            raise ValueError("Give one run, or a pair of runs to compare.")
        if len(runs) == 2:
            _check_same_rows(*runs)
        if point is not None:
            point = int(runs[0].features.rows[runs[0].features.locate(point)])
        pictures = [Picture.of(run, axes, picks, point) for run in runs]
        if len(runs) == 1:
            return cls(pictures, point)
        titles = contrast(*runs) if titles is None else titles
        if np.shape(titles) != (2,):
            raise ValueError("titles needs two titles, one for each run.")
        left, right = (
            replace(picture, title=shorten(title, 44))
            for picture, title in zip(pictures, titles, strict=True)
        )
        return replace(cls._paired(left, right), point=point)

    @classmethod
    def _paired(cls, left: Picture, right: Picture) -> Self:
        a, b = left.run, right.run
        pairing = partners(a.labels, b.labels, a.k, b.k).tolist()
        right = replace(right, styles=list(map(style, pairing)))
        differing, last = disagreements(a.labels, b.labels), len(cls([left, right])) - 1
        pictures = [picture.marking(differing, first_frame=last) for picture in (left, right)]

        ending, caveats = "The two runs end with the same clusters.", []
        if len(differing):
            points = count(len(differing), "point")
            ending = f"They end up disagreeing on {points}, outlined in bold."
        cost = a.method.cost_name
        if not comparable(a, b):
            caveats.append(f"The distances differ in kind, so {cost} cannot be compared.")
        elif np.isclose(a.cost, b.cost, rtol=1e-9, atol=0):
            ending += f" Both end at {cost} {number(a.cost)}."
        else:
            digits = digits_apart(a.cost, b.cost)
            ending += f" {cost[0].upper()}{cost[1:]} ends at {number(a.cost, digits)} against "
            ending += f"{number(b.cost, digits)}."
        if _same_points(a, b):
            visited = np.vstack([*left.centroid_sets, *right.centroid_sets])
            pictures = [picture.framing(picture.positions, visited) for picture in pictures]
        if pairing != list(range(b.k)):
            caveats.append("Colours pair the clusters up; numbers are each run's own.")
        preface = "The last step marks any points on which they disagree."
        return cls(pictures, None, " ".join([preface, *caveats]), " ".join([ending, *caveats]))

    def __len__(self) -> int:
        return max(len(picture.frames) for picture in self.pictures)

    @property
    def runs(self) -> list[Run]:
        return [picture.run for picture in self.pictures]

    @property
    def titles(self) -> list[str]:
        return [picture.title for picture in self.pictures]

    @property
    def axes(self) -> Any:
        """The ``axes=`` that gives these pictures."""
        first, last = self.pictures[0].projection.axes, self.pictures[-1].projection.axes
        return first if first == last else None

    @property
    def notes(self) -> list[str]:
        """Only what bears on the pictures: a page that is handed out names no other column."""
        return max(self.runs, key=lambda run: len(run.features.left_out)).features.public_notes

    def remark(self, index: int) -> str:
        """The verdict waits for the end, so that a class can predict it."""
        return self.verdict if index == len(self) - 1 else self.preface

    def cost_top(self, picture: Picture) -> float:
        """The top of a picture's cost chart, shared with its neighbour only if that is fair."""
        fair = [run for run in self.runs if comparable(picture.run, run)]
        costs = np.array([step.cost for run in fair for step in run.steps.outline[1:]])
        return float(costs[np.isfinite(costs)].max(initial=0)) or 1.0


def _check_same_rows(a: Run, b: Run) -> None:
    if len(a.features.index) != len(b.features.index):
        raise ValueError("The two runs have different numbers of rows. Use the same table.")
    if (a.features.find(b.features) != np.arange(len(a.features.index))).any():
        raise ValueError("The two runs have their rows in different orders. Use the same table.")


def _same_points(a: Run, b: Run) -> bool:
    return a is b or np.array_equal(a.points, b.points)


def comparable(a: Run, b: Run) -> bool:
    """Do their costs measure the same thing?"""
    same_measure = a.method.metric.name == b.method.metric.name
    return same_measure and a.method.cost_name == b.method.cost_name and _same_points(a, b)


TRAITS: list[Callable[[Run], str]] = [
    lambda run: run.scaler.name,
    lambda run: f"k = {run.k}",
    lambda run: run.method.title,
    lambda run: run.method.metric.name,
    lambda run: run.method.name,
    lambda run: count(len(run.columns), "feature"),
    lambda run: count(len(run.features.values), "point"),
    lambda run: f'empty="{run.method.empty}"',
    lambda run: count(run.n_swaps, "swap"),
    lambda run: f"{run.init} start",
]


def contrast(a: Run, b: Run) -> list[str]:
    """Titles that say how two runs differ."""
    differing = [trait for trait in TRAITS if trait(a) != trait(b)][:2]
    return [
        ": ".join(filter(None, [letter, ", ".join(trait(run) for trait in differing)]))
        for letter, run in (("Run A", a), ("Run B", b))
    ]
