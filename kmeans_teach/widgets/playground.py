"""A playground in a notebook, where its line of code can name the table by its variable."""

from IPython.core.getipython import get_ipython

from ..activities.dataset import YOURS, Dataset
from ..activities.player import Event
from ..activities.playground import Playground
from ..run import Run
from .host import Host


class PlaygroundHost(Host[Playground]):
    def __init__(self, activity: Playground) -> None:
        activity.variable = _variable_for(activity.own)
        super().__init__(activity)

    @property
    def run(self) -> Run:
        return self.activity.run

    @property
    def code(self) -> str:
        self._check_variable()
        return self.activity.code

    def hear(self, event: Event) -> None:
        self._check_variable()
        super().hear(event)

    def _check_variable(self) -> None:
        """It may have been changed, or given to another table, since the playground opened."""
        self.activity.variable = _variable_for(self.activity.own, self.activity.variable)


def _variable_for(own: Dataset, likely: str | None = None) -> str | None:
    """A variable of the notebook's that holds exactly these values."""
    variables = dict(getattr(get_ipython(), "user_ns", {})) if own.name == YOURS else {}
    for name in sorted(variables, key=lambda name: name != likely):
        table = variables[name]
        if not name.startswith("_") and own.is_from(table):
            return name
    return None
