"""Controls, as data. The script draws them, and reports a new value under the control's name."""

from collections.abc import Iterable
from typing import Any

Control = dict[str, Any]
# A control's ``place`` is "answers" (beside the status, where a disabled button is hidden),
# "choices" (under it), "tools" (above the picture), "options" (beside the slider), or one of
# two folds: "more" and "typed". A ``quiet`` button looks like a link, and is hidden when disabled.


def button(name: str, label: str, place: str, enabled: bool = True) -> Control:
    return {"type": "button", "name": name, "label": label, "place": place, "enabled": enabled}


def checkbox(name: str, label: str, place: str, value: bool) -> Control:
    return {"type": "checkbox", "name": name, "label": label, "place": place, "value": value}


def menu(name: str, label: str, place: str, options: Iterable[str], value: int) -> Control:
    """``value`` is the position of the chosen option."""
    choice = {"options": list(options), "value": value}
    return {"type": "menu", "name": name, "label": label, "place": place, **choice}


def toggles(name: str, label: str, place: str, options: Iterable[str], value: int) -> Control:
    """A menu with all its options in sight."""
    return menu(name, label, place, options, value) | {"type": "toggles"}


def fields(name: str, label: str, place: str, values: Iterable[tuple[str, Any]]) -> Control:
    """A labelled box for each number, or empty one for None, and a button that reports them all."""
    return {"type": "fields", "name": name, "label": label, "place": place, "values": list(values)}


def local(control: Control) -> Control:
    """One that only changes how the scene is painted, and so never waits for Python."""
    return control | {"local": True}
