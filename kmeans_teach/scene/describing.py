"""What a picture shows, in words and as a table, for a reader who cannot see it."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from ..algorithm.step import Floats, Ints
from ..data.sampling import sample
from ..explanation.panels import Grid
from ..words import count, listing, number_like, shorten
from .palette import COLOURS, SHAPES, Style
from .patches import patches, shape
from .picture import Picture
from .view import ASPECT, MOST_LABELS, View

MOST_LISTED = 12  # points that are read out one by one
MOST_FRAMES = 200  # of a player, whose centroids are read out
MOST_GROUPS = 8  # that are read out; the table has every cluster
COLOUR_WORDS = "blue, orange, green, pink, red, light blue, yellow, purple, brown, light green"
SHAPE_WORDS = "circles, squares, triangles, diamonds, downward triangles, stars, crosses"
COLOUR_NAMES = dict(zip(COLOURS, COLOUR_WORDS.split(", "), strict=True))
SHAPE_NAMES = dict(zip(SHAPES, SHAPE_WORDS.split(", "), strict=True))
PLACES = [
    ["at the lower left", "at the bottom", "at the lower right"],
    ["on the left", "in the middle", "on the right"],
    ["at the upper left", "at the top", "at the upper right"],
]


@dataclass(frozen=True, eq=False)
class Sight:
    """What is on show in a picture at one moment, and nothing that comes later.

    ``labels`` gives each point's entry in ``names`` and ``looks``, or −1 if it is grey.
    """

    picture: Picture
    view: View
    labels: Ints
    names: list[str] = field(default_factory=list)
    looks: list[Style] = field(default_factory=list)
    centroids: dict[int, Floats] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    step: float = math.inf

    @classmethod
    def of_points(cls, picture: Picture, stretch: bool = False) -> Self:
        """The points without colours or marks, which is true at every step."""
        return cls(picture, picture.view(stretch), np.full(len(picture.positions), -1))

    @classmethod
    def of(cls, picture: Picture, index: int, stretch: bool = False) -> Self:
        frame, labels = picture.frame(index), picture.labels(index)
        names = [f"cluster {shorten(name, 24)}" for name in picture.run.names]
        if not picture.tags and frame is picture.frames[-1]:
            labels = picture.run.labels[picture.rows]
        elif not picture.tags:  # until the end, a look need not be one of the final clusters
            names = [f"the {_look_in_words(look)}" for look in picture.styles]
        centroids = picture.centroid_sets[frame.centroid_set]
        placed = range(len(centroids)) if frame.placed is None else frame.placed
        remarks = []
        if frame.ringed:
            remarks.append(f"Ringed: {count(len(frame.moved), 'point')}.")
        if len(picture.marked) and index >= picture.marked_from:
            remarks.append(f"Outlined in bold: {count(len(picture.marked), 'point')}.")
        on_show = {cluster: centroids[cluster] for cluster in placed}
        view = picture.view(stretch)
        return cls(picture, view, labels, names, picture.styles, on_show, remarks, frame.step)

    def description(self, brief: bool = False) -> str:
        """``brief`` is for one of many small panels: it has only the clusters and centroids."""
        if chart := self.picture.backdrop:
            return chart.description or f"{chart.title}, of {count(len(self.labels), 'point')}."
        scene = [] if brief else [self._opening(), self._points()]
        return " ".join(filter(None, [*scene, *self._clusters(ranges=not brief), *self.remarks]))

    def each_frame(self) -> list[str]:
        """What each frame adds to ``of_points``. The last is told in full, and the rest quickly."""
        picture, k = self.picture, len(self.picture.tags)
        frames = picture.frames[: MOST_FRAMES if 0 < k <= MOST_GROUPS else 0]
        words = [""] * len(picture.frames)
        sets = picture.centroid_sets[: frames[-1].centroid_set + 1 if frames else 1]
        spots, labels, endings = self._at(np.vstack([*sets])), self.labels.copy(), ["."] * k
        for index, frame in enumerate(frames):
            if len(frame.moved):
                labels[frame.moved] = frame.targets
                sizes = np.bincount(labels + 1, minlength=k + 1)[1:].tolist()
                endings = [f", with {count(size, 'point')}." for size in sizes]
            words[index] = " ".join(
                f"Centroid {picture.tags[c]} is at {spots[frame.centroid_set * k + c]}{endings[c]}"
                for c in (range(k) if frame.placed is None else frame.placed)
            )
        if not picture.backdrop:
            end = Sight.of(picture, len(words) - 1, stretch=self.view is not picture.views[0])
            words[-1] = " ".join([*end._clusters(shapes=False), *end.remarks])
        return words

    def numbers(self) -> Grid | None:
        """Each point if there are few, or each cluster, or else how many points lie where."""
        if self.picture.backdrop:
            return self.picture.backdrop.numbers_at(self.step)
        if len(self.labels) <= MOST_LABELS:
            return self._table_of_points()
        return self._table_of_clusters() if self._coloured else self._table_of_counts()

    # Positions in words

    @cached_property
    def _axes(self) -> list[str]:
        return [label.partition("\n")[0] for label in self.view.projection.labels if label]

    @cached_property
    def _short_axes(self) -> list[str]:
        return self._axes if self.view.projection.features else ["component 1", "component 2"]

    @cached_property
    def _spots(self) -> Floats:
        """The points as they lie on the paper."""
        axes = len(self._axes)
        sides = (self.view.high - self.view.low) / ([ASPECT, 1] if axes == 2 else 1)
        columns = zip(self.picture.positions.T[:axes], self.view.low, sides, strict=False)
        return np.array([(column - low) / side for column, low, side in columns]).T

    @cached_property
    def _reach(self) -> Floats:
        """How far the points stretch along each axis of the paper."""
        return np.ptp(self._spots, axis=0)

    @cached_property
    def _spans(self) -> list[float]:
        ends = enumerate(self.picture.positions.T)
        to_original = self.view.projection.to_original
        return [np.ptp(to_original(axis, [along.min(), along.max()])) for axis, along in ends]

    def _values(self, axis: int, positions: Any, digits: int = 3) -> list[str]:
        """As finely as they could be read off the axis."""
        values, span = self.view.projection.to_original(axis, positions), self._spans[axis]
        if self.picture.run.scaler.linear:
            return [number_like(value, span, digits) for value in values.tolist()]
        return [number_like(v, min(span, max(abs(v), span / 1e6)), 3) for v in values.tolist()]

    def _coordinates(self, positions: Floats) -> list[tuple[str, ...]]:
        columns = (self._values(axis, positions[:, axis]) for axis in range(len(self._axes)))
        return list(zip(*columns, strict=True))

    def _at(self, positions: Floats) -> list[str]:
        return [f"({', '.join(each)})" for each in self._coordinates(positions)]

    @cached_property
    def _centroids_at(self) -> dict[int, str]:
        positions = np.reshape([*self.centroids.values()], (-1, len(self.view.low)))
        return dict(zip(self.centroids, self._at(positions), strict=True))

    def _ranges(self, members: Any) -> list[str]:
        columns = self.picture.positions.compress(members, axis=0).T[: len(self._axes)]
        ends = [self._values(axis, [c.min(), c.max()], 2) for axis, c in enumerate(columns)]
        return [" to ".join(dict.fromkeys(pair)) for pair in ends]

    def _extent(self, members: Any) -> str:
        return ", ".join(map(" ".join, zip(self._short_axes, self._ranges(members), strict=True)))

    def _lie(self, members: np.ndarray) -> str:
        """Their shape and their place in the frame. A cube has no left or right that lasts."""
        if len(self._axes) == 3:
            return ""
        places = np.flatnonzero(members)
        spots = self._spots[places[sample(len(places), 1_000)]]
        middle = spots.mean(axis=0)
        across, up = middle / [ASPECT, 1] if len(middle) == 2 else (middle[0], 0.5)
        place = PLACES[np.searchsorted([0.4, 0.6], up)][np.searchsorted([0.4, 0.6], across)]
        if kind := shape(spots):
            return f" in {kind} {place}"
        return " spread widely" if (3 * spots.std(axis=0) > self._reach / 2).all() else f" {place}"

    @cached_property
    def _point_names(self) -> list[str]:
        """No longer than the picture prints them, since a page may publish no more."""
        features, printed = self.picture.run.features, self.picture.point_labels()
        names = [shorten(features.label(row), 16) for row in self.picture.rows.tolist()]
        shown = [any(name in label.words for label in printed) for name in names]
        return [name if known else "a point" for name, known in zip(names, shown, strict=True)]

    # Sentences

    @cached_property
    def _coloured(self) -> bool:
        return bool((self.labels >= 0).any())

    def _opening(self) -> str:
        points, axes = count(len(self.labels), "point"), self._axes
        if len(axes) == 3:
            return f"{points} in a cube whose axes are {listing(axes)}."
        if len(axes) == 1:
            return f"{points} along a line of {axes[0]}."
        return f"A scatter plot of {points}, with {axes[0]} across and {axes[1]} up."

    def _points(self) -> str:
        positions = self.picture.positions
        if len(positions) <= MOST_LISTED:
            each = zip(self._point_names, self._at(positions), strict=True)
            return f"They are {listing((f'{name} at {at}' for name, at in each), MOST_LISTED)}."
        found = patches(self._spots)
        total, strays = found.max() + 1, np.flatnonzero(found < 0)
        if total == 1:
            text = f"They form one group, with no clear gap: {self._patch(found == 0)}."
        else:
            largest = np.argsort(-np.bincount(found[found >= 0]), kind="stable")[:MOST_GROUPS]
            each_patch = "; ".join(self._patch(found == patch) for patch in sorted(largest))
            text = f"They form {total} visible groups"
            text += f"{'. The largest are' if total > MOST_GROUPS else ''}: {each_patch}."
        if len(strays):
            some = self._at(positions[strays[:4]])
            rest = [f"{len(strays) - 4} more"] if len(strays) > 4 else []
            text += f" Far from the rest: {count(len(strays), 'point')}, at {listing(some + rest)}."
        return text

    def _patch(self, members: np.ndarray) -> str:
        text = f"{'' if members.all() else 'about '}{count(members.sum(), 'point')}"
        text += self._lie(members)
        if not self._coloured:
            return f"{text} ({self._extent(members)})"
        shares = np.bincount(self.labels[members] + 1) / members.sum()
        names = ["no cluster", *self.names]
        if shares.max() >= 0.9:
            return f"{text}, {'all' if shares.max() == 1 else 'mostly'} in {names[shares.argmax()]}"
        order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
        return f"{text}, split between {listing((names[place] for place in order), 3)}"

    @cached_property
    def _on_show(self) -> list[int]:
        filled = np.flatnonzero(np.bincount(self.labels + 1)[1:])
        return sorted({*filled.tolist(), *self.centroids})

    def _clusters(self, shapes: bool = True, ranges: bool = True) -> list[str]:
        listed, rest = self._on_show[:MOST_GROUPS], self._on_show[MOST_GROUPS:]
        sentences = [self._cluster(cluster, shapes, ranges) for cluster in listed]
        if rest:
            sentences.append(f"{len(rest):,} more are on show.")
        if self._coloured and (grey := np.count_nonzero(self.labels < 0)):
            sentences.append(f"In no cluster: {count(grey, 'point')}.")
        return sentences

    def _cluster(self, cluster: int, shapes: bool, ranges: bool) -> str:
        members, look, name = self.labels == cluster, self.looks[cluster], self.names[cluster]
        facts = []
        if members.any() and len(members) <= MOST_LISTED:
            facts.append(listing(np.array(self._point_names)[members], MOST_LISTED))
        elif members.any():
            facts.append(f"{count(members.sum(), 'point')}{self._lie(members) if shapes else ''}")
            facts += [self._extent(members)] if ranges else []
        elif self._coloured:
            facts.append("no points")
        if cluster in self.centroids:
            facts.append(f"centroid at {self._centroids_at[cluster]}")
        drawn = _look_in_words(look)
        drawn = "" if not ranges or name.endswith(drawn) else f" ({drawn})"
        return f"{name[:1].upper()}{name[1:]}{drawn}: {', '.join(facts)}."

    # Tables

    def _table_of_points(self) -> Grid:
        places, names = self._coordinates(self.picture.positions), [*self.names, "none"]
        each = zip(self._point_names, places, self.labels, strict=True)
        rows = [[name, *at, *[names[label]] * self._coloured] for name, at, label in each]
        return {"header": ["point", *self._short_axes, *["in"] * self._coloured], "rows": rows}

    def _table_of_clusters(self) -> Grid:
        rows = []
        for cluster in self._on_show:
            members = self.labels == cluster
            ranges = self._ranges(members) if members.any() else ["none"] * len(self._axes)
            centroid = [self._centroids_at[cluster]] if self.centroids else []
            rows.append([self.names[cluster], f"{members.sum():,}", *ranges, *centroid])
        header = ["group", "points", *self._short_axes, *["centroid"] * bool(self.centroids)]
        return {"header": header, "rows": rows}

    def _table_of_counts(self) -> Grid:
        """A coarse map, laid out as the picture is. It has the first two axes of a cube."""
        across, up = self.picture.positions.T[:2]
        down = 1 if len(self._axes) == 1 else 5
        counts, *edges = np.histogram2d(across, up, [5, down])
        columns, rows = (
            [f"{low} to {high}" for low, high in pairwise(ends)]
            for ends in (self._values(axis, edges[axis]) for axis in (0, 1))
        )
        header = ["points", *(f"{self._short_axes[0]} {span}" for span in columns)]
        rows = ["all"] if down == 1 else [f"{self._short_axes[1]} {span}" for span in rows]
        cells = [[f"{int(n):,}" for n in row] for row in counts.T]
        return {"header": header, "rows": [[rows[i], *cells[i]] for i in reversed(range(down))]}


class PointsInWords(NamedTuple):
    """What holds at every step: a description for each of a picture's views, and a table."""

    descriptions: list[str]
    numbers: Grid | None

    @classmethod
    def of(cls, picture: Picture) -> Self:
        sights = [Sight.of_points(picture, stretch=bool(i)) for i in range(len(picture.views))]
        descriptions = [f"{sight.description()} {picture.description}".strip() for sight in sights]
        return cls(descriptions, sights[-1].numbers())


def _look_in_words(look: Style) -> str:
    hollow = look["edge"] in COLOUR_NAMES
    colour = COLOUR_NAMES.get(look["edge" if hollow else "colour"], "grey")
    return f"{'hollow ' * hollow}{colour} {SHAPE_NAMES.get(look['glyph'], 'crosses')}"
