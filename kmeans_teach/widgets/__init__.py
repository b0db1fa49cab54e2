"""The Jupyter host: it shows an activity as a widget, and knows nothing else."""

from typing import Any

from .host import Host
from .playground import PlaygroundHost
from .quiz import QuizHost

# These offer a notebook more than a step and a point.
HOSTS: dict[str, type[Host]] = {"playground": PlaygroundHost, "quiz": QuizHost}


def widget_for(activity: Any) -> Any:
    if activity.kind == "explore":
        from .explorer import ExplorerHost  # a player need not wait for the reader and the judging

        return ExplorerHost(activity)
    return HOSTS.get(activity.kind, Host)(activity)
