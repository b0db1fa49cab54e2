"""A player whose start, data and settings are in the student's hands."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..algorithm.checks import as_centroids, count_distinct
from ..algorithm.starts import STARTS
from ..data.scalers import logged_features
from ..run import DEFAULT_START, Run, kmeans
from ..scene.describing import PointsInWords
from ..scene.picture import Picture
from ..scene.scene import Scene
from ..words import shorten
from .controls import Control, button, checkbox, fields, menu, toggles
from .dataset import BLANK, READY_MADE, Dataset
from .experiment import METHODS, SCALINGS, Experiment
from .packing import pack_scene
from .player import Event, Player
from .positions import MOST_DRAWN, MOST_K, at_position, position_of

PAGE = np.array([[0.0, 0.0], [12.0, 9.0]])  # the corners of the blank page
INVITATION = "Drag a dashed start, or press Play."
MOST_UNDOS = 100
MOST_LISTED = 500  # points that the line of code on show may spell out
# For each tool, what the pointer does on the canvas, and the hint.
TOOLS = {
    "Move": ("explain", "Drag a dashed start. Click a point to see its arithmetic."),
    "Add centroid": ("point", "Click where a new centroid should start."),
    "Draw points": ("draw", "Click or drag to draw points."),
    "Remove": ("point", "Click the dashed start, or the point, that should go."),
}


def playground(
    data: Any = None,
    k: int | None = None,
    *,
    columns: Any = None,
    standardize: bool | str = True,
    log: Any = False,
    init: Any = DEFAULT_START,
    metric: str = "euclidean",
    center: str = "mean",
    seed: int = 0,
) -> "Playground":
    """Drag, add and remove starting centroids, and see where k-means ends up.

    ``data`` is a table or a data set's name; two of its features are in play at a time. The other
    parameters set the opening position, as for ``kmeans``. The result's ``run`` is the run on
    show, and its ``code`` is a line that reproduces that run.
    """
    data = "blobs" if data is None else data
    dataset = Dataset.named(data, columns) if isinstance(data, str) else Dataset.of(data, columns)
    if k is None:
        usual = count_distinct(dataset.original, 5 if dataset.name == "blobs" else 3)
        k = usual if isinstance(init, str) else len(init)
    logged = np.flatnonzero(logged_features(dataset.columns, log)).tolist()
    settings: dict[str, Any] = {"standardize": standardize, "metric": metric, "center": center}
    pair_logged = [dataset.columns[feature] for feature in dataset.pair if feature in logged]
    run = kmeans(dataset.features, k, init=init, log=pair_logged, restarts=1, seed=seed, **settings)

    defaults = {"method": "lloyd", "metric": "euclidean", "center": "mean"}
    method = {name: value for name, value in run.method.options.items() if name in defaults}
    opening = Experiment(
        dataset,
        run.scaler.undo(run.steps[0].centroids),
        scaling=next(name for name, value in SCALINGS.items() if value == standardize),
        logged=frozenset(logged),
        method=next(name for name, options in METHODS.items() if defaults | options == method),
        init=init if isinstance(init, str) else "rows",
        seed=run.seed,
    )
    return Playground(opening)


class Playground(Player):
    """``variable`` is what the notebook calls the table, if the host can tell."""

    kind = "playground"

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.own = experiment, experiment.dataset
        self.earlier: list[Experiment] = []
        self.tool, self.objection = "Move", ""
        self.variable: str | None = None
        self._said: tuple[Any, PointsInWords] | None = None  # and first, what it is about
        super().__init__(_scene(experiment))

    @property
    def run(self) -> Run:
        return self.experiment.run

    @property
    def code(self) -> str:
        return self.experiment.code(self.variable)

    def position(self) -> dict[str, Any]:
        return position_of(self.experiment)

    def respond(self, event: Event) -> None:
        """Make a change and show its run, or say why not and leave things as they were."""
        self.objection, now, name = "", self.experiment, event.get("name")
        if name == "tool":
            self.tool = list(TOOLS)[event["value"]]
        elif name == "undo":
            self._adopt(self.earlier.pop() if self.earlier else now)
        elif event["type"] in ("control", "click", "drop", "position"):
            try:
                self._adopt(self._changed(event))
                self.earlier = [*self.earlier, now][-MOST_UNDOS:]
            except ValueError as error:
                self.objection = str(error)
        else:
            super().respond(event)

    def _adopt(self, experiment: Experiment) -> None:
        scene = _scene(experiment)
        same_rows = experiment.dataset.name == self.experiment.dataset.name
        if same_rows and self.point in scene.pictures[0].rows:
            scene = replace(scene, point=self.point)
        # A swap is there to be watched, so open on the dead end that it leads out of.
        kinds = [step.kind for step in experiment.run.steps.outline]
        self.show(scene, kinds.index("swap") - 1 if "swap" in kinds else -1)
        self.experiment = experiment

    def _changed(self, event: Event) -> Experiment:
        now = self.experiment
        if event["type"] == "position":
            return at_position(event["position"], now, self.own)
        if event["type"] != "control":
            return self._after_pointer(event)
        value = event.get("value", 0)
        match event["name"]:
            case "data":
                name = self._dataset_names()[value]
                dataset = self.own if name == self.own.name else Dataset.named(name)
                return now.restarted(dataset=dataset, logged=frozenset())
            case "across" | "up" as axis if value < len(now.dataset.columns):
                return now.showing(("across", "up").index(axis), value)
            case "start" if np.size(value) == now.start.size:
                return now.moved(
                    as_centroids(np.reshape(value, now.start.shape), len(now.dataset.pair))
                )
            case "k":
                return now.restarted(value + 1)
            case "init":
                return now.restarted(init=list(STARTS)[value])
            case "scaling":
                return replace(now, scaling=list(SCALINGS)[value])
            case "log":
                return replace(now, logged=frozenset(now.dataset.pair if value else []))
            case "method":
                return replace(now, method=list(METHODS)[value])
            case "swaps":
                return replace(now, swaps=True)
            case "outlier":
                return replace(now, dataset=now.dataset.plus_outlier())
        return now.restarted()

    def _after_pointer(self, event: Event) -> Experiment:
        now, start, handle = self.experiment, self.experiment.start.copy(), event["handle"]
        positions = self.scene.pictures[0].views[-1].positions(np.array(event["at"]))
        at = self.run.scaler.undo(positions[:, : start.shape[1]])
        if "log" in now.options:  # the frame's margin reaches below 0, where logs are refused
            at = np.where(now.dataset.original.min(axis=0) >= 0, at.clip(0), at)
        on_handle = handle is not None and handle < len(start)
        if event["type"] == "drop" and on_handle:
            start[handle] = at[-1]
            return now.moved(start)
        if self.tool == "Draw points":
            if len(now.dataset.drawn) + len(at) > MOST_DRAWN:
                raise ValueError(f"The playground takes at most {MOST_DRAWN:,} drawn points.")
            return replace(now, dataset=now.dataset.plus(at))
        if self.tool == "Add centroid":
            if len(start) >= MOST_K:
                raise ValueError(f"The playground takes at most {MOST_K} centroids.")
            return now.moved(np.vstack([start, at[-1]]))
        if self.tool == "Remove" and on_handle:
            if len(start) == 1:
                raise ValueError("k-means needs at least one centroid.")
            return now.moved(np.delete(start, handle, axis=0))
        if self.tool == "Remove" and event.get("near") in self.run.features.rows:
            return replace(now, dataset=now.dataset.minus(event["near"]))
        raise ValueError(f"That click missed. {TOOLS[self.tool][1]}")

    def _dataset_names(self) -> list[str]:
        return list(dict.fromkeys([self.own.name, *READY_MADE, BLANK]))

    def controls(self) -> list[Control]:
        now, dataset = self.experiment, self.experiment.dataset

        def choice(name: str, label: str, place: str, options: Any, chosen: Any) -> Control:
            return menu(name, label, place, map(str, options), list(options).index(chosen))

        features = [shorten(name, 30) for name in dataset.columns]
        axes = zip(("across", "up"), dataset.pair if dataset.pair[1:] else [], strict=False)
        starts = [
            (f"Start {cluster}, {features[feature]}", value)
            for cluster, start in enumerate(dataset.rounded(now.start))
            for feature, value in zip(dataset.pair, start, strict=True)
        ]
        return [
            button("swaps", "Try swaps", "answers", enabled=now.stuck and not now.swaps),
            button("undo", "Undo", "answers", enabled=bool(self.earlier)),
            toggles("tool", "Tool", "more", TOOLS, list(TOOLS).index(self.tool)),
            button("again", "New start", "more"),
            choice("data", "Data", "more", self._dataset_names(), dataset.name),
            *(menu(axis, axis.title(), "more", features, feature) for axis, feature in axes),
            choice("k", "k", "more", range(1, max(MOST_K, self.run.k) + 1), self.run.k),
            choice("init", "Start", "more", STARTS, now.init),
            choice("method", "Method", "more", METHODS, now.method),
            choice("scaling", "Scaling", "more", SCALINGS, now.scaling),
            checkbox("log", "Logs", "more", "log" in now.options),
            button("outlier", "Drop in an outlier", "more"),
            *(control | {"place": "more"} for control in self.painting_controls()),
            fields("start", "Move the starts", "typed", starts),
        ]

    @property
    def has_table(self) -> bool:
        return False

    def packed(self) -> dict[str, Any]:
        return pack_scene(self.scene, describe=self._points_in_words) | {"handles": True}

    def _points_in_words(self, picture: Picture) -> PointsInWords:
        """Moving a start changes none of this, so it is kept until the points or the frame do."""
        now, frames = self.experiment, [[*view.low, *view.high] for view in picture.views]
        about = now.dataset, now.scaling, now.logged, frames
        if self._said is None or self._said[0] != about:
            self._said = about, PointsInWords.of(picture)
        return self._said[1]

    def words_and_controls(self) -> dict[str, Any]:
        now, (tool, hint) = self.experiment, TOOLS[self.tool]
        mood = "wrong" if self.objection or now.stuck else "right"
        code = "# The table is too long to spell out here. Give it a name: kt.playground(table)"
        if now.dataset.source(self.variable) or len(self.run.points) <= MOST_LISTED:
            code = self.code
        status = {"text": self.objection or now.score, "mood": mood}
        if not self.objection:
            status["facts"] = now.ending
        if self.turn == 1 and not self.objection:  # shown until the run has been played to its end
            status["invitation"] = INVITATION
        return super().words_and_controls() | {
            "status": status,
            "tool": tool,
            "hint": hint,
            "keys": "← → step. A digit or Shift + arrows move the cursor; Enter clicks there.",
            "code": code,
            "position": self.position(),
        }

    def __repr__(self) -> str:
        return f"Playground, {self.run.headline}. {self.experiment.score}"


def _scene(experiment: Experiment) -> Scene:
    """The frame follows the data set, not the student's changes, so that it holds still."""
    (picture,), dataset = Scene.of(experiment.run).pictures, experiment.dataset
    anchor = PAGE if dataset.name == BLANK else dataset.original
    anchor = picture.projection.place(experiment.run.scaler.apply(anchor))
    return Scene([picture.framing(anchor, picture.positions)])
