"""The widgets that every player has: a stage, and controls joined to it in the browser."""

from typing import Any

import anywidget
import ipywidgets as ui
import traitlets

from .housekeeping import parts
from .payload import SPEEDS, script, static


def _shared(trait: traitlets.TraitType) -> Any:
    # A busy kernel answers late, and its echo of an old value would yank the slider back.
    return trait.tag(sync=True, echo_update=False)


class Stage(anywidget.AnyWidget):
    """The painted part. It is told what to show, and reports clicks and keys."""

    _esm = script("widget.js")
    _css = static("player.css")
    scene = _shared(traitlets.Dict())
    step = _shared(traitlets.Int(0))
    playing = _shared(traitlets.Bool(False))
    speed = _shared(traitlets.Int(1))
    interval = _shared(traitlets.Int(SPEEDS["1×"]))
    lines = _shared(traitlets.Bool(False))
    stretch = _shared(traitlets.Bool(False))
    selected = _shared(traitlets.Int(-1))  # an input row
    tool = _shared(traitlets.Unicode("explain"))  # or "point" or "draw": report clicks instead
    workings = _shared(traitlets.Unicode("null"))  # JSON
    followers = traitlets.List(traitlets.Unicode()).tag(sync=True)  # ids of controls with the step


class Slider(ui.IntSlider):
    value = _shared(traitlets.CInt(0))


class Timer(ui.Play):
    value = _shared(traitlets.CInt(0))
    playing = _shared(traitlets.Bool(False))


class Deck:
    """A page never quite forgets a widget, so a re-run cell's deck passes to its next player."""

    def __init__(self, **opening: Any) -> None:
        self.plain = plain = ui.Layout()  # shared, since each Layout costs a message
        span = {"value": opening["step"], "max": opening["scene"]["length"] - 1, "layout": plain}
        self.slider = Slider(description="Step", **span)
        self.timer = Timer(interval=SPEEDS["1×"], show_repeat=False, **span)
        opening["followers"] = [self.slider.model_id, self.timer.model_id]
        self.stage = stage = Stage(layout=plain, _view_count=0, **opening)  # 0: keep count
        speed = ui.Dropdown(options=list(SPEEDS), index=1, description="Speed", layout=plain)
        lines = ui.Checkbox(description="Lines", indent=False, layout=plain)
        stretch = ui.Checkbox(stage.stretch, description="Stretch", indent=False, layout=plain)
        stretch.add_class("kt-stretch")
        self.links = [
            ui.jslink((stage, trait), (control, its_trait))
            for trait, control, its_trait in [
                ("step", self.slider, "value"),
                ("step", self.timer, "value"),
                ("playing", self.timer, "playing"),
                ("interval", self.timer, "interval"),
                ("speed", speed, "index"),
                ("lines", lines, "value"),
                ("stretch", stretch, "value"),
            ]
        ]
        # The painter hears these buttons itself, so that they work while the kernel is busy.
        back, forward = self.button("Back", "kt-back"), self.button("Next", "kt-next")
        self.controls = [back, self.timer, forward, self.slider, speed, lines, stretch]

    def button(self, label: str, *classes: str) -> ui.Button:
        return ui.Button(description=label, layout=self.plain, _dom_classes=classes)

    def row(self, *children: ui.Widget) -> ui.HBox:
        return ui.HBox(children, layout=self.plain, _dom_classes=["kt-row"])

    @property
    def widgets(self) -> list[ui.Widget]:
        return parts(*self.links, *self.controls, self.stage)

    def reopen(self, **opening: Any) -> "Deck":
        """Become like a new deck."""
        stage = self.stage
        stage.send({"idle": [widget.model_id for widget in self.widgets]})
        # These are sent last first, so that the links carry only the new values.
        with self.slider.hold_sync(), self.timer.hold_sync(), stage.hold_sync():
            for name, value in (stage.trait_defaults(echo_update=False) | opening).items():
                setattr(stage, name, value)
            self.slider.max = self.timer.max = stage.scene["length"] - 1
            self.slider.value = self.timer.value = stage.step
        return self

    def discard(self, widgets: list[ui.Widget]) -> None:
        """Close these widgets in such a way that the page frees them."""
        widgets = [widget for widget in widgets if widget.comm]
        self.stage.send({"closing": [widget.model_id for widget in widgets]})
        for widget in widgets:
            ui.Widget.close(widget)
