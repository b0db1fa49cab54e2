"""For the build's kernel: an activity shows itself as data for a page."""

import gc
from typing import Any

from IPython.display import display

from ..widgets.host import Host
from .file_use import FileUse
from .output_types import ACTIVITY, STILL
from .portable import NotPortable, captured, captured_explorer, explorers

cell_tags: list[str] = []  # the build sets these before a cell that asks to publish more
file_use = FileUse()


def capture(shell: Any, live: bool) -> None:
    """A live activity carries its rows. If those may not be published, it shows as a picture."""

    def show(host: Host) -> None:
        if not live:
            return _show_still(host, "The notebook loads a table that states no licence.")
        try:
            display({ACTIVITY: captured(host.activity, cell_tags)}, raw=True)
        except NotPortable as error:
            _show_still(host, str(error))

    # A figure is thousands of objects, and each would soon set off a search for garbage.
    gc.set_threshold(100_000)
    shell.display_formatter.ipython_display_formatter.for_type(Host, show)
    # By name, so that a notebook that has neither need not import them.
    by_name = shell.display_formatter.ipython_display_formatter.for_type_by_name
    by_name("matplotlib.figure", "Figure", _show_figure)
    by_name("kmeans_teach.widgets.explorer", "ExplorerHost", _show_explorer)


def _show_figure(figure: Any) -> None:
    """A lesson's own figure stacks on a phone too."""
    from ..plots.display import display_figure

    display_figure(figure)


def _show_explorer(host: Any) -> None:
    explorers.append(host)
    display({ACTIVITY: captured_explorer(host.activity, cell_tags)}, raw=True)


def show_file_use() -> None:
    display({"application/json": file_use.report()}, raw=True)


def _show_still(host: Host, reason: str) -> None:
    from ..plots.stills import poster  # only pictures wait for matplotlib

    display(poster(host.scene, len(host.scene) - 1))
    display({STILL: {"reason": reason}}, raw=True)
