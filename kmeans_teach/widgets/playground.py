"""A player whose start, data and settings are in the student's hands."""

import html
import math
from typing import Any

import ipywidgets as ui
import numpy as np
import pandas as pd
from IPython.core.getipython import get_ipython

from ..algorithm.checks import count_distinct
from ..algorithm.methods import METHODS
from ..algorithm.starts import STARTS
from ..algorithm.step import Floats
from ..data.catalogue import OFFLINE, load
from ..data.features import as_frame, choose_features
from ..figures.plane import views
from ..figures.scene import Scene
from ..run import Run, kmeans
from ..words import digits_apart, number, shorten
from .payload import pack
from .player import Player

YOURS, BLANK = "your data", "blank page"
CORNERS = np.array([[0.0, 0.0], [12.0, 9.0]])  # of the blank page
MOST_K = 30
TOOLS = {
    "Explain": ("explain", "Click a point to see its arithmetic."),
    "Add centroid": ("point", "Click where a new centroid should start."),
    "Remove centroid": ("point", "Click the dashed start that should go."),
    "Draw points": ("draw", "Click or drag to draw points."),
}
HINT = (
    "Drag a dashed start, or click it and then where it should go. Keys: a digit aims at that "
    "start, Shift + arrows move the aim, Enter clicks."
)


def playground(
    data: Any = None,
    k: int | None = None,
    *,
    columns: Any = None,
    standardize: bool = True,
    init: Any = "greedy-k-means++",
    seed: int = 0,
) -> "Playground":
    """Drag, add and remove starting centroids, and see where k-means ends up.

    ``data`` is a table or a data set's name. Two features are in play at a time. The other
    parameters set the opening position, as for ``kmeans``. The result's ``run`` is the run on
    show, and ``code`` is a line that reproduces it.
    """
    if data is None:
        data, k = "blobs", 5 if k is None else k
    return Playground(data, k, columns, standardize, init, seed)


class Playground(Player):
    def __init__(
        self, data: Any, k: int | None, columns: Any, standardize: bool, init: Any, seed: int
    ) -> None:
        self.own, self.seed = data, seed
        self._open(data if isinstance(data, str) else YOURS, columns)
        k = min(3, count_distinct(self.values, 3)) if k is None else k
        first = kmeans(self.values, k, standardize=standardize, init=init, restarts=1, seed=seed)
        self._make_settings(first)
        self._run_from(first.scaling.undo(first.steps[0].centroids))
        scene = self._scene()
        super().__init__(scene, len(scene) - 1)

    # The data and the run

    def _open(self, name: str, columns: Any = None) -> None:
        if name == BLANK:
            table: Any = pd.DataFrame([[2.0, 2.0], [3.0, 7.0], [9.0, 4.0]], columns=["x", "y"])
        else:
            table = self.own if name == YOURS else load(name)
        features = choose_features(table, columns)
        if as_frame(table) is None:  # an array's columns are named by their positions
            names = list(range(len(features.columns)) if columns is None else np.ravel(columns))
        else:
            names = features.columns
        self._choose(table, names[:2])
        self.name, self.table, self.names = name, table, names

    def _choose(self, table: Any, pair: list[Any]) -> None:
        self.features, self.pair = choose_features(table, pair), pair
        self.drawn = np.empty((0, len(pair)))
        self.best: dict[tuple[int, bool], float] = {}

    @property
    def values(self) -> Floats:
        return np.vstack([self.features.values, self.drawn])

    def _rounded(self, positions: Floats) -> Floats:
        """To a ten-thousandth of each feature's range, so that the line of code is short and exact."""
        ranges = np.ptp(self.features.values, axis=0)
        places = [4 - math.ceil(math.log10(reach)) if reach else 15 for reach in ranges]
        return np.array([list(map(round, row, places)) for row in positions.tolist()])

    def _run_from(self, start: Floats) -> None:
        data: Any = self.features
        if len(self.drawn):
            data = pd.DataFrame(self.values, columns=self.features.columns)
        start, scaled = self._rounded(start), self.scaled.value
        self.run: Run = kmeans(
            data, len(start), init=start, standardize=scaled, method=self.method.value
        )
        self.start = start
        if (key := (len(start), scaled)) not in self.best:
            tries = int(np.clip(100_000 // len(self.run.points), 3, 30))
            self.best[key] = kmeans(data, len(start), standardize=scaled, restarts=tries).wss
        self.best[key] = min(self.best[key], self.run.wss)
        self.k.value = len(start)
        self._say(self.score, "stuck" if self.stuck else "best")
        self.listing.value = f"<code>{html.escape(self.code)}</code>"

    @property
    def best_wss(self) -> float:
        """The lowest WSS found for this data, k and scaling, by restarts or by the student."""
        return self.best[self.run.k, self.run.standardize]

    @property
    def stuck(self) -> bool:
        return self.run.wss > self.best_wss * (1 + 1e-9)

    @property
    def score(self) -> str:
        wss, best = self.run.wss, self.best_wss
        if not self.stuck:
            return f"WSS {number(wss)}, the best found. Can you find a start that gets stuck?"
        digits = digits_apart(wss, best)
        word = "Stuck!" if wss > 1.02 * best else "A near miss."
        return f"{word} WSS {number(wss, digits)}, against a best of {number(best, digits)}."

    @property
    def code(self) -> str:
        source, options = f"kt.load({self.name!r})", f"columns={self.pair!r}, "
        if self.name == YOURS:
            known = getattr(get_ipython(), "user_ns", {}).items()
            source = next((n for n, v in known if v is self.own and n[0] != "_"), "data")
        if self.name == BLANK:
            source, options = repr(self.values.tolist()), ""
        elif len(self.drawn):
            kept = f"kt.kmeans({source}, 1, {options[:-2]}).features.values"
            if isinstance(self.table, pd.DataFrame):
                kept = f"{source}[{self.pair!r}].dropna().values"
            source, options = f"[*{kept}, {repr(self.drawn.tolist())[1:]}", ""
        options += "standardize=False, " * (not self.run.standardize)
        options += f"method={self.run.method.name!r}, " * (self.run.method.name != "lloyd")
        return f"kt.kmeans({source}, k={self.run.k}, {options}init={self.start.tolist()})"

    def _scene(self) -> Scene:
        """The frame follows the data set, not the student's additions, so that it holds still."""
        scene = Scene(self.run)
        pane = scene.panes[0]
        anchor = CORNERS if self.name == BLANK else pane.xy[pane.places < len(self.features.values)]
        pane.views = views(pane.plane, anchor, np.vstack([pane.xy, *pane.stances]))
        return scene

    def _packed(self) -> dict[str, Any]:
        return pack(self.scene, handles=True, hint=HINT)

    def _attempt(self, action: Any, *arguments: Any) -> None:
        """Make a change and show its run, or say why not."""
        if self.busy:  # a control that we have just set ourselves
            return
        self.busy = True
        try:
            action(*arguments)
            self.show(self._scene(), -1)
        except ValueError as error:
            self.k.value = self.run.k
            self._say(str(error), "stuck")
        finally:
            self.busy = False

    # What the student can do

    def _new_start(self, k: int | None = None) -> None:
        self.seed += 1
        k = k or count_distinct(self.values, self.run.k)
        options = {"standardize": self.scaled.value, "init": self.init.value, "seed": self.seed}
        run = kmeans(self.values, k, restarts=1, **options)
        self._run_from(run.scaling.undo(run.steps[0].centroids))

    def _new_data(self) -> None:
        self._open(self.source.value)
        self._list_features()
        self._new_start()

    def _new_features(self, changed: ui.Dropdown) -> None:
        if self.x.index == self.y.index:
            other = self.y if changed is self.x else self.x
            other.index = (changed.index + 1) % len(self.names)
        self._choose(self.table, [self.names[self.x.index], self.names[self.y.index]])
        self._new_start()

    def _add_points(self, positions: Floats) -> None:
        self.drawn, self.best = np.vstack([self.drawn, self._rounded(positions)]), {}
        self._run_from(self.start)

    def _add_outlier(self) -> None:
        values, turn = self.features.values, 0.7 + 2.4 * len(self.drawn)
        way = np.array([math.cos(turn), math.sin(turn)])[: len(self.pair)]
        self._add_points((values.mean(axis=0) + 4 * way * np.ptp(values, axis=0))[np.newaxis])

    def _use_tool(self, message: dict[str, Any]) -> None:
        at = self.scene.panes[0].views[-1].positions(np.array(message["at"]))[:, : len(self.pair)]
        start, handle, tool = self.start.copy(), message["handle"], self.tool.value
        if handle is not None and handle >= len(start):  # it went while the click was on its way
            return
        if message["type"] == "drop":
            start[handle] = at[-1]
            self._run_from(start)
        elif tool == "Draw points":
            self._add_points(at)
        elif tool == "Add centroid":
            if len(start) >= self.k.max:
                raise ValueError(f"The playground takes at most {self.k.max} centroids.")
            self._run_from(np.vstack([start, at[-1]]))
        elif tool == "Remove centroid" and handle is not None:
            if len(start) == 1:
                raise ValueError("k-means needs at least one centroid.")
            self._run_from(np.delete(start, handle, axis=0))

    def _hear(self, stage: Any, message: dict[str, Any], buffers: Any) -> None:
        if message["type"] in ("drop", "click"):
            self._attempt(self._use_tool, message)
        super()._hear(stage, message, buffers)

    # The controls

    def _make_settings(self, run: Run) -> None:
        sources = [*(name for name in OFFLINE if name not in ("digits", "photo")), BLANK]
        sources = list(dict.fromkeys([self.name, *sources]))
        self.source = ui.Dropdown(options=sources, description="Data")
        self.x, self.y = ui.Dropdown(description="Across"), ui.Dropdown(description="Up")
        self._list_features()
        self.k = ui.BoundedIntText(run.k, min=1, max=max(MOST_K, run.k), description="k")
        init = run.init if run.init in STARTS else "rows"
        self.init = ui.Dropdown(options=list(STARTS), value=init, description="Start")
        self.method = ui.Dropdown(options=METHODS, description="Method")
        self.scaled = ui.Checkbox(run.standardize, description="Standardise", indent=False)
        self.tool = ui.ToggleButtons(options=list(TOOLS), tooltips=[t for _, t in TOOLS.values()])
        self.status, self.listing, self.busy = ui.HTML(), ui.HTML(), False

    def _list_features(self) -> None:
        for place, chooser in enumerate((self.x, self.y)):
            chooser.options = [(shorten(name, 30), i) for i, name in enumerate(self.names)]
            chooser.index, chooser.disabled = min(place, len(self.names) - 1), len(self.names) < 2

    def _say(self, text: str, mood: str) -> None:
        self.status.value = f'<p class="kt-status kt-{mood}" role="status">{html.escape(text)}</p>'

    def _arrange(self) -> list[ui.Widget]:
        def on(control: ui.Widget, action: Any) -> None:
            control.observe(lambda change: self._attempt(action), "value")

        on(self.source, self._new_data)
        on(self.x, lambda: self._new_features(self.x))
        on(self.y, lambda: self._new_features(self.y))
        on(self.k, lambda: self._new_start(self.k.value))
        on(self.init, self._new_start)
        on(self.method, lambda: self._run_from(self.start))
        on(self.scaled, lambda: self._run_from(self.start))
        self.tool.observe(lambda c: setattr(self.stage, "tool", TOOLS[c.new][0]), "value")
        again, outlier = self.button("New start"), self.button("Drop in an outlier")
        again.on_click(lambda _: self._attempt(self._new_start))
        outlier.on_click(lambda _: self._attempt(self._add_outlier))

        settings = self.row(self.source, self.x, self.y, self.k, self.init, self.method, outlier)
        folded = ui.Accordion(
            [settings, self.listing], titles=["More settings", "As a line of code"]
        )
        tools = self.row(self.tool, again, self.scaled)
        return [tools, self.status, self.controls, self.stage, folded]

    def __repr__(self) -> str:
        if not hasattr(self, "run"):
            return super().__repr__()
        return f"Playground, {self.run.headline}. {self.score}"
