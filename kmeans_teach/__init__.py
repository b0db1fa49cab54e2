"""Learn and teach k-means, one assign and update step at a time.

>>> import kmeans_teach as kt
>>> kt.kmeans([0, 4, 20, 26], k=2, standardize=False).wss
26.0

Start reading at ``algorithm/lloyd.py``.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Editors and type checkers read these imports. Python skips them, and imports each name on first
# use, so that the bare algorithm never waits for matplotlib.
if TYPE_CHECKING:
    from .algorithm.methods import steps as steps
    from .algorithm.step import Step as Step
    from .checking.checker import check as check
    from .checking.watching import watch as watch
    from .data.catalogue import load as load
    from .data.catalogue import practice_file as practice_file
    from .data.reading.photos import read_photo as read_photo
    from .data.reading.tables import read_table as read_table
    from .exercises import exercise as exercise
    from .exercises import mark as mark
    from .exercises.gradebook.my_work import my_work as my_work
    from .export.animation import animate as animate
    from .export.saving import save as save
    from .hosts import compare as compare
    from .hosts import explore as explore
    from .hosts import play as play
    from .hosts import playground as playground
    from .hosts import quiz as quiz
    from .judging.choosing import choose_k as choose_k
    from .judging.diagnosis import diagnose as diagnose
    from .judging.endings import restarts as restarts
    from .judging.lecture_starts import lecture_starts as lecture_starts
    from .judging.profile import profile as profile
    from .judging.silhouette import silhouette as silhouette
    from .plots.display import show as show
    from .plots.images import portraits as portraits
    from .plots.images import repaint as repaint
    from .plots.scatter import scatter as scatter
    from .plots.stills import plot as plot
    from .plots.stills import storyboard as storyboard
    from .run import Run as Run
    from .run import kmeans as kmeans
    from .run.density import dbscan as dbscan
    from .run.hierarchy import hierarchy as hierarchy
    from .scene.stories import explain as explain
    from .scene.stories import narrate as narrate
    from .sklearn_models import from_sklearn as from_sklearn
    from .worksheets.worksheet import worksheet as worksheet

_HOMES = {
    "Step": "algorithm.step",
    "steps": "algorithm.methods",
    "load": "data.catalogue",
    "read_table": "data.reading.tables",
    "Run": "run",
    "kmeans": "run",
    "hierarchy": "run.hierarchy",
    "dbscan": "run.density",
    "from_sklearn": "sklearn_models",
    "lecture_starts": "judging.lecture_starts",
    "explain": "scene.stories",
    "narrate": "scene.stories",
    "profile": "judging.profile",
    "silhouette": "judging.silhouette",
    "choose_k": "judging.choosing",
    "diagnose": "judging.diagnosis",
    "restarts": "judging.endings",
    "repaint": "plots.images",
    "portraits": "plots.images",
    "scatter": "plots.scatter",
    "show": "plots.display",
    "plot": "plots.stills",
    "storyboard": "plots.stills",
    "animate": "export.animation",
    "play": "hosts",
    "compare": "hosts",
    "playground": "hosts",
    "quiz": "hosts",
    "explore": "hosts",
    "check": "checking.checker",
    "watch": "checking.watching",
    "exercise": "exercises",
    "mark": "exercises",
    "my_work": "exercises.gradebook.my_work",
    "worksheet": "worksheets.worksheet",
    "save": "export.saving",
    "read_photo": "data.reading.photos",
    "practice_file": "data.catalogue",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
