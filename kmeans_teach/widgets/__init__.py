"""The Jupyter host: it shows an activity as a widget, and knows nothing else."""

from ..activities.player import Player
from .host import Host
from .playground import PlaygroundHost
from .quiz import QuizHost

# These offer a notebook more than a step and a point.
HOSTS: dict[str, type[Host]] = {"playground": PlaygroundHost, "quiz": QuizHost}


def widget_for(activity: Player) -> Host:
    return HOSTS.get(activity.kind, Host)(activity)
