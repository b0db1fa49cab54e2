"""Learn and teach k-means, one assign and update step at a time.

>>> import kmeans_teach as kt
>>> kt.kmeans([0, 4, 20, 26], k=2, standardize=False).wss
26.0

Start reading at ``algorithm/lloyd.py``.
"""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that the bare algorithm never waits for matplotlib.
_HOMES = {
    "Step": "algorithm.step",
    "steps": "algorithm.methods",
    "load": "data.catalogue",
    "read_table": "data.tables",
    "Run": "run",
    "kmeans": "run",
    "explain": "analysis.arithmetic",
    "narrate": "analysis.narration",
    "profile": "figures.profile",
    "silhouette": "figures.reports",
    "choose_k": "figures.reports",
    "diagnose": "figures.reports",
    "restarts": "figures.reports",
    "repaint": "figures.images",
    "portraits": "figures.images",
    "scatter": "figures.scatter",
    "plot": "figures.stills",
    "storyboard": "figures.stills",
    "animate": "figures.animation",
    "play": "widgets.player",
    "compare": "widgets.player",
    "playground": "widgets.playground",
    "quiz": "widgets.quiz",
    "check": "classroom.checker",
    "mark": "classroom.exercises",
    "worksheet": "classroom.worksheet",
    "save": "classroom.export",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
