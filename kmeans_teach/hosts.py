"""Activities, ready to be shown by whichever host is present: Jupyter, or a page of the site."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from .activities import player
from .activities import playground as playgrounds
from .activities import quiz as quizzes

Maker = TypeVar("Maker", bound=Callable[..., player.Player])


def shown(activity: player.Player) -> Any:
    """In a notebook, a widget that holds the activity. A page shows the activity itself."""
    try:
        import anywidget  # noqa: F401
    except ModuleNotFoundError:
        return activity
    from .widgets import widget_for

    return widget_for(activity)


def hosted(make: Maker) -> Maker:
    """The same function, with its activity ready to be shown.

    Editors are told that it gives the activity, whose public attributes the widget passes on.
    """

    @wraps(make)
    def opened(*arguments: Any, **keywords: Any) -> Any:
        return shown(make(*arguments, **keywords))

    return cast(Maker, opened)


play = hosted(player.play)
compare = hosted(player.compare)
playground = hosted(playgrounds.playground)
quiz = hosted(quizzes.quiz)
