"""Activities, ready to be shown by whichever host is present: Jupyter, or a page of the site."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .activities import player
from .activities import playground as playgrounds
from .activities import quiz as quizzes

if TYPE_CHECKING:
    from .explorer.activity import Explorer

Maker = TypeVar("Maker", bound=Callable[..., Any])


def shown(activity: "player.Player | Explorer") -> Any:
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


@hosted
def explore(source: Any = None) -> "Explorer":
    """Take a table from its file to a report, in seven steps and with no code.

    ``source`` is the file to begin with: what ``read_table`` takes, a DataFrame, or the name of
    one of ours, such as "penguins". Afterwards, ``run`` and ``table`` are there for the next cell.

    Examples
    --------
    >>> explore("farms").run.sizes.tolist()
    [6, 6, 6]
    """
    from .explorer.activity import Explorer, File  # a player need not wait for the reader

    return Explorer(None if source is None else File.of(source))
