"""The player: a scene, a step, and perhaps a chosen point."""

import json
import sys
from dataclasses import replace
from typing import Any

from ..algorithm.history import position
from ..run import Clustering, as_clustering
from ..scene.scene import Scene
from ..words import count, shorten
from .controls import Control, checkbox, local, menu
from .packing import pack_scene

Event = dict[str, Any]
# A click brings the arithmetic for this many steps either side. Python in a page is slower than
# a kernel but never busy, so it works out fewer at a time.
REACH = 6 if sys.platform == "emscripten" else 150
SPEEDS = {"½×": 2400, "1×": 1200, "2×": 600, "5×": 240, "20×": 60, "top": 16}  # ms a step
TABLE_OPEN_UP_TO = 12  # points


def play(
    run: Clustering,
    *,
    step: int = 0,
    point: int | str | None = None,
    axes: Any = None,
    stretch: bool = False,
    picks: bool = False,
) -> "Player":
    """Step through a run. Click a point to see its arithmetic.

    Parameters
    ----------
    step : the step to open on.
    point : an input row to have chosen, by its position or its label.
    axes : two features for a flat picture, three for a cube, or "components". By default, all
        the features if there are at most three, and otherwise components.
    stretch : if the data is a thin strip at its true shape, stretch it to fill the frame.
    picks : begin with each pick of a k-means++ start, showing every point's chance.
    """
    scene = Scene.of(as_clustering(run), axes, picks, point, stretch=stretch)
    index = scene.pictures[0].index_of(step)
    return Player(scene, index if index > scene.pictures[0].lead else 0)


def compare(
    a: Clustering,
    b: Clustering,
    *,
    titles: tuple[str, str] | None = None,
    step: int = 0,
    point: int | str | None = None,
    axes: Any = None,
    stretch: bool = False,
) -> "Player":
    """Two runs on the same rows, on one slider, with matching clusters in matching colours.

    The last step outlines the points on which they disagree. Other parameters are as for ``play``.
    """
    return Player(Scene.of((a, b), axes, point=point, titles=titles, stretch=stretch), step)


class Player:
    """The simplest activity, and the base of the others.

    A host shows ``view()``, passes each event to ``handle``, and shows the update that it returns.
    Both are JSON. An update is a view without the scene and the step, if the scene is unchanged.
    """

    kind = "player"

    def __init__(self, scene: Scene, step: int = 0) -> None:
        self.scene, self.turn = scene, 0  # the turn counts the scenes shown
        self.show(scene, step)

    def show(self, scene: Scene, step: int) -> None:
        """Another scene, looked at in the same way."""
        self.step, self.turn = position(step, len(scene)), self.turn + 1
        self.scene = replace(scene, stretch=self.scene.stretch, angle=self.scene.angle)

    @property
    def runs(self) -> list[Any]:
        return self.scene.runs

    @property
    def point(self) -> int | None:
        return self.scene.point

    @point.setter
    def point(self, row: int | str | None) -> None:
        if row is None or self._draws(row):
            self.scene = replace(self.scene, point=None if row is None else int(row))
        else:  # a label, or a row outside the sample that is drawn
            self.show(Scene.of(self, point=row), self.step)

    def _draws(self, row: Any) -> bool:
        return any(row in picture.rows for picture in self.scene.pictures)

    def view(self) -> str:
        return self.update(since=0)

    def handle(self, event: Event) -> str:
        turn = self.turn
        if event.get("turn", turn) == turn:
            self.step = position(event.get("step", self.step), len(self.scene))
        stretch = event.get("stretch", self.scene.stretch)
        angle = tuple(event.get("angle", self.scene.angle))
        self.scene = replace(self.scene, stretch=stretch, angle=angle)
        self.respond(event)
        return self.update(since=turn)

    def update(self, since: int) -> str:
        """What to show, for a host that has the scene of that turn."""
        shown = self.words_and_controls()
        if since != self.turn:
            shown |= {"scene": self.packed(), "step": self.step}
        return json.dumps(shown)

    def respond(self, event: Event) -> None:
        if event["type"] == "explain":
            self.point = event["point"] if self._draws(event["point"]) else None
        elif event["type"] == "control" and event["name"] in ("across", "up", "depth"):
            self._choose_axis(event["name"], event["value"])

    def packed(self) -> dict[str, Any]:
        return pack_scene(self.scene, tables=self.has_table)

    def words_and_controls(self) -> dict[str, Any]:
        hints = ["Click a point to see its arithmetic."]
        if any(picture.projection.is_cube for picture in self.scene.pictures):
            hints.append("Drag the cube to turn it, or use Shift + arrows.")
        return {
            "kind": self.kind,
            "turn": self.turn,
            "angle": self.scene.angle,
            "point": self.point,
            "workings": None if self.point is None else self.workings(self.point),
            "controls": self.controls(),
            "tool": "explain",
            "hint": " ".join([*hints, *self.scene.notes]),
            "keys": "← → step, space plays, ↑ ↓ choose a point, F is full screen.",
        }

    def workings(
        self, row: int, steps: range | None = None, most_lines: int = 10
    ) -> dict[str, Any]:
        """A row's arithmetic for these steps; by default, for those around this one."""
        steps = steps or self.steps_within(REACH)
        found = [picture.workings(row, steps, most_lines) for picture in self.scene.pictures]
        return {"row": row, "first": steps.start, "pictures": found}

    def steps_within(self, reach: int) -> range:
        return range(max(self.step - reach, 0), min(self.step + reach + 1, len(self.scene)))

    @property
    def rows(self) -> list[int]:
        """The input rows that can be clicked."""
        return sorted({row for picture in self.scene.pictures for row in picture.rows.tolist()})

    @property
    def has_table(self) -> bool:
        return len(self.runs) == 1 and self.scene.pictures[0].story.has_table

    def controls(self) -> list[Control]:
        return [*self.painting_controls(), *self._axis_menus()]

    def painting_controls(self) -> list[Control]:
        speed = menu("speed", "Speed", "options", SPEEDS, 1) | {"intervals": [*SPEEDS.values()]}
        painting = [speed]
        if any(picture.tags for picture in self.scene.pictures):
            painting.append(checkbox("lines", "Lines", "options", False))
        if any(len(picture.views) > 1 for picture in self.scene.pictures):
            painting.append(checkbox("stretch", "Stretch", "options", self.scene.stretch))
        if self.has_table:
            few = len(self.runs[0].points) <= TABLE_OPEN_UP_TO
            painting.append(checkbox("table", "Table", "options", few))
        return list(map(local, painting))

    def _shared_features(self) -> list[Any]:
        first, last = self.runs[0].columns, set(self.runs[-1].columns)
        return [column for column in first if column in last]

    def _axes(self) -> dict[str, int]:
        """Each axis menu's choice: 0 for components or for no depth, or else a feature, from 1."""
        features, axes = self._shared_features(), self.scene.axes
        chosen = [features.index(name) + 1 for name in axes] if isinstance(axes, list) else [0, 2]
        return {"across": chosen[0], "up": chosen[-1], "depth": chosen[1] if chosen[2:] else 0}

    def _axis_menus(self) -> list[Control]:
        names, axes = [shorten(name, 30) for name in self._shared_features()], self._axes()
        if len(names) < 2 or all(len(run.columns) == 2 for run in self.runs):
            return []
        menus = [menu("across", "Across", "tools", ["components", *names], axes["across"])]
        if axes["across"]:
            menus.append(menu("up", "Up", "tools", ["components", *names], axes["up"]))
        if axes["across"] and len(names) > 2:
            menus.append(menu("depth", "Depth", "tools", ["none", *names], axes["depth"]))
        return menus

    def _choose_axis(self, name: str, choice: int) -> None:
        features, axes = self._shared_features(), self._axes()
        unused = min(set(range(1, len(features) + 2)) - set(axes.values()))
        for other in axes:
            if choice and axes[other] == choice:  # the two axes trade features
                axes[other] = axes[name] or unused
        axes[name] = choice
        chosen: Any = "components"
        if axes["across"] and axes["up"]:
            chosen = [features[axes[axis] - 1] for axis in ("across", "depth", "up") if axes[axis]]
        self.show(Scene.of(self, chosen), self.step)

    def __repr__(self) -> str:
        steps = count(len(self.scene), "step")
        if len(self.runs) == 2:
            return f"{' against '.join(self.scene.titles)}, in {steps}.\n{self.scene.verdict}"
        return f"{steps} of {self.scene.pictures[0].story.title}"
