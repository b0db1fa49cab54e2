"""An activity in a notebook: the script's stage, and an ipywidgets slider joined to it."""

import json
from typing import Any, Generic, TypeVar

import anywidget
import ipywidgets as ui
import traitlets
from IPython.display import display

from .. import web
from ..activities.player import Event, Player
from ..algorithm.history import position
from ..run import Run
from ..scene.scene import Scene

Activity = TypeVar("Activity", bound=Player)
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def _shared(trait: traitlets.TraitType) -> Any:
    # A busy kernel answers late, and its echo of an old value would yank the slider back.
    return trait.tag(sync=True, echo_update=False)


def display_widget(widget: ui.Widget) -> None:
    """For a widget that has more outputs to follow. Its text is whole, not cut as ipywidgets'."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({WIDGET_VIEW: view, "text/plain": repr(widget)}, raw=True)


class Stage(anywidget.AnyWidget):
    """All that the script draws. ``view`` and ``update`` are enough to redraw after a reload."""

    _esm = web.text("widget.js")
    _css = web.style()
    script = traitlets.Unicode(web.script()).tag(sync=True)
    view = traitlets.Unicode().tag(sync=True)  # the last one that had a scene
    update = traitlets.Unicode().tag(sync=True)  # and the last one since, if any
    step = _shared(traitlets.Int(0))  # the slider's value
    last = _shared(traitlets.Int(0))  # and its maximum


class Slider(ui.IntSlider):
    value = _shared(traitlets.CInt(0))


class Host(ui.VBox, Generic[Activity]):
    """Passes events to its activity. ``step`` and ``point`` can be read and set from Python."""

    def __init__(self, activity: Activity) -> None:
        self.activity, self.turn = activity, activity.turn
        plain = ui.Layout()  # shared, since each Layout costs a message
        view, last = f"[null, {activity.view()}]", len(activity.scene) - 1
        self.stage = Stage(view=view, step=activity.step, last=last, layout=plain)
        self.slider = Slider(activity.step, max=last, description="Step", layout=plain)
        # Joined in the browser, so that stepping needs no kernel.
        self.links = [
            ui.jslink((self.slider, "value"), (self.stage, "step")),
            ui.jsdlink((self.slider, "max"), (self.stage, "last")),
        ]
        super().__init__([self.slider, self.stage], layout=plain)
        self.add_class("kt-player")
        self.slider.observe(self._follow_slider, "value")
        self.stage.on_msg(lambda stage, event, buffers: self.hear(event))

    def hear(self, event: Event) -> None:
        self._show(self.activity.handle(event), event.get("id"))

    def refresh(self) -> None:
        """Show a change that was made to the activity from Python."""
        self._show(self.activity.update(since=self.turn))

    def _show(self, update: str, event_id: Any = None) -> None:
        # The number tells the page which of its events this answers.
        activity, answer = self.activity, f"[{json.dumps(event_id)}, {update}]"
        if activity.turn == self.turn:
            self.stage.update = answer
            return
        self.turn, step = activity.turn, activity.step
        with self.stage.hold_sync():
            self.stage.view, self.stage.update = answer, ""
        self.slider.max = len(activity.scene) - 1
        if event_id is None:  # a page that asked for the scene moves the slider itself
            self.slider.value = step
        activity.step = step

    def _follow_slider(self, change: Any) -> None:
        self.activity.step = min(change.new, len(self.scene) - 1)

    @property
    def step(self) -> int:
        return self.activity.step

    @step.setter
    def step(self, index: int) -> None:
        self.slider.value = position(index, len(self.scene))
        if self.point is not None:
            self.refresh()

    @property
    def point(self) -> int | None:
        return self.activity.point

    @point.setter
    def point(self, row: int | str | None) -> None:
        self.activity.point = row
        self.refresh()

    @property
    def scene(self) -> Scene:
        return self.activity.scene

    @property
    def runs(self) -> list[Run]:
        return self.activity.runs

    def _ipython_display_(self) -> None:
        """Show the widget, then a picture for readers with no kernel, which a live widget hides."""
        if self.comm is None:
            display({"text/plain": repr(self)}, raw=True)
            return
        display_widget(self)

        from ..plots.stills import poster  # only now, so that the live picture does not wait

        picture, metadata = poster(self.scene, self.step)._repr_mimebundle_()
        display(picture | {"text/plain": "<A still picture>"}, metadata=metadata, raw=True)
        caption = {
            "text/html": web.text("still.html"),
            "text/plain": "To use it live, run the cells above it and then this one.",
        }
        display(caption, raw=True)

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            for part in *self.links, self.stage, self.slider, self.slider.style, self.layout:
                part.close()

    def __repr__(self) -> str:
        return repr(self.activity)
