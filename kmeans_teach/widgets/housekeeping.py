"""Widgets live until they are closed, so close those that a re-run cell has left behind."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_made_by: dict[str, list[tuple[str, Any]]] = defaultdict(list)  # maker: (request, player)


def adopt(player: Any) -> None:
    """Note the cell or control that made this player, and close its earlier ones if unused."""
    if (kernel := getattr(get_ipython(), "kernel", None)) is None:
        return
    request = kernel.get_parent()
    details = request.get("content", {}) | request.get("metadata", {})
    if not (maker := details.get("cellId") or details.get("code") or details.get("comm_id")):
        return
    now, kept = request["header"]["msg_id"], []
    for then, old in _made_by[maker]:
        if then == now or old.on_screen or name_of(old):
            kept.append((then, old))
        else:
            old.close()
    _made_by[maker] = [*kept, (now, player)]


def name_of(thing: Any) -> str | None:
    """The notebook's variable that holds this, if there is one."""
    variables = list(getattr(get_ipython(), "user_ns", {}).items())
    return next((name for name, value in variables if value is thing and name[:1] != "_"), None)


def parts(widget: Widget) -> Iterator[Widget]:
    """All that a widget is made of, which ``Widget.close`` leaves open."""
    looks = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*looks, *getattr(widget, "children", ())]:
        if isinstance(part, Widget):
            yield from parts(part)
            yield part
