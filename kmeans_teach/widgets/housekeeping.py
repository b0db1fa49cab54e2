"""Widgets live until they are closed, so close those that a re-run cell has left behind."""

from collections import defaultdict
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_made_by: dict[str, list[tuple[str, Any]]] = defaultdict(list)  # cell: (execution, player)


def adopt(player: Any) -> None:
    """Note the cell that made this player, and close its earlier ones that are now off screen."""
    if (kernel := getattr(get_ipython(), "kernel", None)) is None:
        return
    request = kernel.get_parent()
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if not cell:
        return
    execution, kept = request["header"]["msg_id"], []
    for earlier, old in _made_by[cell]:
        if earlier == execution or old.on_screen:
            kept.append((earlier, old))
        else:
            old.close()
    _made_by[cell] = [*kept, (execution, player)]


def close_parts(widget: Widget) -> None:
    """Close what a widget is made of, which ``Widget.close`` does not do."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*parts, *getattr(widget, "children", ())]:
        if isinstance(part, Widget):
            close_parts(part)
            part.close()
