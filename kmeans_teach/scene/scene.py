"""One or two pictures on one slider. matplotlib and the player both only paint this."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

import numpy as np

from ..algorithm.step import Ints
from ..run import Clustering, as_clustering
from ..run.matching import disagreements, partners
from ..words import count, digits_apart, number, shorten
from .camera import ANGLE, Angle, as_angle
from .picture import Picture
from .story import Cost, Story


@dataclass(frozen=True, eq=False)
class Scene:
    """One result, or two side by side, and how they are looked at."""

    pictures: list[Picture]
    point: int | None = None  # the input row whose arithmetic is shown
    preface: str = ""  # said of a comparison before its last frame
    verdict: str = ""  # and on it
    stretch: bool = False  # whether a sliver fills its frame
    angle: Angle = ANGLE  # from which a cube is seen

    @classmethod
    def of(
        cls,
        subject: Any,
        axes: Any = None,
        picks: bool = False,
        point: Any = None,
        titles: Any = None,
        stretch: bool | None = None,
        angle: Any = None,
    ) -> Self:
        """``subject`` is a run, a pair of runs, or a player, which lends what is not given."""
        if shown := getattr(subject, "scene", None):
            subject, axes = shown.runs, shown.axes if axes is None else axes
            picks = picks or shown.pictures[0].lead > 0
            point = shown.point if point is None else point
            titles = titles or shown.titles
            stretch = shown.stretch if stretch is None else stretch
            angle = shown.angle if angle is None else angle
        given = subject if isinstance(subject, tuple | list) else [subject]
        runs = list(map(as_clustering, given))
        if len(runs) not in (1, 2):
            raise ValueError("Give one run, or a pair of runs to compare.")
        if len(runs) == 2:
            _check_same_rows(*runs)
        if point is not None:
            point = int(runs[0].features.rows[runs[0].features.locate(point)])
        if len(runs) == 1:
            scene = cls([Picture.of(runs[0], axes, picks, point)])
        else:
            scene = cls._comparison(runs, axes, picks, point, titles)
        return replace(scene, point=point, stretch=bool(stretch), angle=as_angle(angle))

    @classmethod
    def _comparison(cls, runs: list, axes: Any, picks: bool, point: Any, titles: Any) -> Self:
        a, b = runs
        pairing = partners(a.labels, b.labels, len(a.names), len(b.names)).tolist()
        pictures = [Picture.of(a, axes, picks, point), Picture.of(b, axes, picks, point, pairing)]
        titles = contrast(pictures[0].story, pictures[1].story) if titles is None else titles
        if np.shape(titles) != (2,):
            raise ValueError("titles needs two titles, one for each run.")
        left, right = (
            replace(picture, title=shorten(title, 44))
            for picture, title in zip(pictures, titles, strict=True)
        )
        differing, last = _differing(a, b), len(cls([left, right])) - 1
        pictures = [picture.marking(differing, first_frame=last) for picture in (left, right)]

        ending, caveats = "The two runs end with the same clusters.", []
        if len(differing):
            points = count(len(differing), "point")
            ending = f"They end up disagreeing on {points}, outlined in bold."
        if (ours := left.story.cost) and (theirs := right.story.cost):
            if (ours.name, ours.metric) == (theirs.name, theirs.metric) and _same_points(a, b):
                ending += f" {_costs_compared(ours, theirs)}"
                pictures = _on_one_scale(pictures)
            else:
                caveats.append(f"The distances differ in kind, so {ours.name} cannot be compared.")
        if a.columns and b.columns and _same_points(a, b):
            visited = np.vstack([*left.centroid_sets, *right.centroid_sets])
            pictures = [picture.framing(picture.positions, visited) for picture in pictures]
        if pairing != list(range(len(pairing))):
            caveats.append("Colours pair the clusters up; numbers are each run's own.")
        preface = "The last step marks any points on which they disagree."
        return cls(pictures, None, " ".join([preface, *caveats]), " ".join([ending, *caveats]))

    def __len__(self) -> int:
        return len(self.longest.frames)

    @property
    def longest(self) -> Picture:
        return max(self.pictures, key=lambda picture: len(picture.frames))

    @property
    def runs(self) -> list[Any]:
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

    @property
    def footnotes(self) -> list[str]:
        """What must be said under the pictures, once."""
        notes = (picture.notes(picture.view(self.stretch)) for picture in self.pictures)
        return list(dict.fromkeys(chain(*notes)))

    def remark(self, index: int) -> str:
        """The verdict waits for the end, so that a class can predict it."""
        return self.verdict if index == len(self) - 1 else self.preface


def _check_same_rows(a: Clustering, b: Clustering) -> None:
    if len(a.features.index) != len(b.features.index):
        raise ValueError("The two runs have different numbers of rows. Use the same table.")
    if (a.features.find(b.features) != np.arange(len(a.features.index))).any():
        raise ValueError("The two runs have their rows in different orders. Use the same table.")


def _same_points(a: Clustering, b: Clustering) -> bool:
    return a is b or np.array_equal(a.points, b.points)


def _differing(a: Clustering, b: Clustering) -> Ints:
    """The rows that are in clusters that are not partners, or in a cluster for only one of them."""
    used = np.intersect1d(a.features.rows, b.features.rows, assume_unique=True)
    in_a, in_b = a.labels[used] >= 0, b.labels[used] >= 0
    return np.union1d(disagreements(a.labels, b.labels), used[in_a != in_b])


def _costs_compared(a: Cost, b: Cost) -> str:
    if np.isclose(a.value, b.value, rtol=1e-9, atol=0):
        return f"Both end at {a.name} {number(a.value)}."
    digits, name = digits_apart(a.value, b.value), a.name[0].upper() + a.name[1:]
    return f"{name} ends at {number(a.value, digits)} against {number(b.value, digits)}."


def _on_one_scale(pictures: list[Picture]) -> list[Picture]:
    """With the taller of their charts' axes."""
    charts = [picture.chart for picture in pictures if picture.chart]
    tallest = max((chart.y for chart in charts), key=lambda axis: axis.high)
    return [replace(p, chart=p.chart and replace(p.chart, y=tallest)) for p in pictures]


def contrast(a: Story, b: Story) -> list[str]:
    """Titles that say how two results differ."""
    ours, theirs = a.traits, b.traits
    differing = [name for name in ours if ours[name] != theirs.get(name, ours[name])][:2]
    return [
        ": ".join(filter(None, [letter, ", ".join(traits[name] for name in differing)]))
        for letter, traits in (("Run A", ours), ("Run B", theirs))
    ]
