"""A run as a matplotlib animation."""

import base64
import io
from typing import Any

import matplotlib
from matplotlib.animation import FuncAnimation

from .. import web
from ..plots.slide import Moment, Slide
from ..scene.camera import Angle
from ..scene.scene import Scene
from ..words import count
from .film import FPS, timeline
from .gif import write_gif


def animate(
    run: Any,
    *,
    point: int | str | None = None,
    seconds: float | None = None,
    axes: Any = None,
    stretch: bool | None = None,
    angle: Angle | None = None,
    picks: bool = False,
) -> "Replay":
    """Animate a run or a comparison, at ``seconds`` a step. It shows itself in a notebook.

    The other parameters are as for ``plot`` and ``play``; a player lends its own. To write a
    file, ``kt.save`` is much the quickest.
    """
    return Replay(Scene.of(run, axes, picks, point, stretch=stretch, angle=angle), seconds)


class Replay(FuncAnimation):
    """An ordinary ``FuncAnimation`` that needs no ffmpeg to be seen."""

    def __init__(self, scene: Scene, seconds: float | None) -> None:
        self.scene, self.moments = scene, timeline(scene, seconds)
        self.slide = Slide(scene)
        super().__init__(self.slide.figure, self._show, self.moments, interval=1000 // FPS)

    def __del__(self) -> None:
        """matplotlib would warn that a replay which was only shown as a GIF was never rendered."""

    def _show(self, moment: Moment) -> list:
        self.slide.show(*moment)
        return []

    def to_jshtml(self, *args: Any, **kwargs: Any) -> str:
        """As in matplotlib, but never dropping frames to stay under a size."""
        with matplotlib.rc_context({"animation.embed_limit": float("inf")}):
            return super().to_jshtml(*args, **kwargs)

    def _repr_html_(self) -> str:
        gif = io.BytesIO()
        write_gif(Slide(self.scene), self.moments, gif)
        return web.render(
            "film.html", gif=base64.b64encode(gif.getvalue()).decode(), alt=repr(self)
        )

    def __repr__(self) -> str:
        return f"Animation of {count(len(self.scene), 'step')}: {self.slide.figure.get_label()}"
