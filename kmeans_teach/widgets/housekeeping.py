"""Widgets live until they are closed, so find those that a re-run cell has left behind."""

from collections import defaultdict
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_made_by: dict[str, list[tuple[str, Any]]] = defaultdict(list)  # maker: (request, player)


def predecessor(player: Any) -> Any:
    """An earlier player from the same cell or control that is no longer in use, or None."""
    if (kernel := getattr(get_ipython(), "kernel", None)) is None:
        return None
    request = kernel.get_parent()
    details = request.get("content", {}) | request.get("metadata", {})
    if not (maker := details.get("cellId") or details.get("code") or details.get("comm_id")):
        return None
    now = request["header"]["msg_id"]
    earlier = [(then, old) for then, old in _made_by[maker] if old.comm is not None]
    _made_by[maker] = [*earlier, (now, player)]
    gone = (old for then, old in earlier if then != now and old.was_shown and not old.on_screen)
    return next((old for old in gone if not name_of(old)), None)


def name_of(thing: Any) -> str | None:
    """The notebook's variable that holds this, if there is one."""
    variables = list(getattr(get_ipython(), "user_ns", {}).items())
    return next((name for name, value in variables if value is thing and name[:1] != "_"), None)


def parts(*widgets: Widget) -> list[Widget]:
    """These widgets, each after all that it is made of, which ``Widget.close`` leaves open."""
    found = []
    for widget in widgets:
        looks = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
        found += [*parts(*looks, *getattr(widget, "children", ())), widget]
    return list(dict.fromkeys(found))
