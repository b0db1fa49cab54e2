"""``explore`` in a notebook, which keeps the student's words in the notebook itself."""

import json
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython
from IPython.display import display

from .. import web
from ..activities.player import Event
from ..explorer.activity import Explorer
from ..explorer.work import Work
from ..run import Run
from ..work_output import work_output
from .host import display_widget

# The last explorer of each cell, so that Run All loses neither the file nor the words.
_BY_CELL: dict[str, "ExplorerHost"] = {}


class ExplorerHost(anywidget.AnyWidget):
    _esm = web.script("explore.js", "explore_widget.js")
    _css = web.style() + web.text("explore.css")
    identity = traitlets.Unicode().tag(sync=True)  # by which the script finds its cell
    key = traitlets.Unicode().tag(sync=True)  # of its report among the notebook's

    def __init__(self, activity: Explorer) -> None:
        super().__init__()
        self.activity, self.identity = activity, self.model_id
        self._time, self._output = 0, None
        request: dict[str, Any] = getattr(get_ipython(), "get_parent", dict)()
        cell = request.get("metadata", {}).get("cellId", "")
        self.key = f"explore-{cell}".rstrip("-")
        if earlier := _BY_CELL.get(cell):
            self._time = earlier._time
            activity.restore(earlier.work.saved(), earlier.activity.project.file)
        if cell:
            _BY_CELL[cell] = self
        self.on_msg(lambda widget, event, buffers: self.hear(event))

    def hear(self, event: Event) -> None:
        before = self.work.saved()
        if event["type"] == "work" and event["work"].get("time", 0) <= self._time:
            event = event | {"type": "look"}
        try:
            with redirect_stdout(StringIO()):  # a progress bar would go to Jupyter's log
                answer = self.activity.handle(event)
        except Exception as error:
            self.send([event["id"], json.dumps({"refusal": str(error)})])
            raise
        if self.work.saved() != before:
            self._time = event["time"]
            if self._output:
                self._output.update(self._record(), raw=True)
        self.send([event["id"], answer])

    def _record(self) -> dict[str, Any]:
        """An invisible output, for a front end in which the script cannot reach its cell."""
        report = self.work.saved() | {"time": self._time}
        return work_output(reports={self.key: report} if self._time else {})

    @property
    def work(self) -> Work:
        return self.activity.work

    @property
    def table(self) -> Any:
        return self.activity.table

    @property
    def run(self) -> Run | None:
        return self.activity.run

    def _ipython_display_(self) -> None:
        display_widget(self)
        self._output = display(self._record(), raw=True, display_id=True)

    def __repr__(self) -> str:
        return repr(self.activity)
