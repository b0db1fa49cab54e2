"""Pieces of a page, as data: ``[tag, attributes, *children]``. Text is only ever a child.

A control's ``data-event`` is what the script sends when it is used, with its value added.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from .work import Work

Element = list[Any]


def element(tag: str, *children: Any, look: str = "", **attributes: Any) -> Element:
    """``look`` is its class, after "kt-". A child that is None or False is left out."""
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    if look:
        named["class"] = " ".join(f"kt-{name}" for name in look.split())
    return [tag, named, *(child for child in children if child)]


def paragraph(*children: Any, look: str = "") -> Element:
    return element("p", *children, look=look)


def bullets(items: Iterable[Any]) -> Element | None:
    listed = [element("li", item) for item in items]
    return element("ul", *listed) if listed else None


def tip(*children: Any) -> Element:
    """What a step teaches."""
    return element("div", *map(paragraph, children), look="tip")


def fold(title: str, *children: Any) -> Element:
    return element("details", element("summary", title), *children, key=title)


def button(label: Any, look: str = "", **event: Any) -> Element:
    return element("button", label, look=f"press {look}", type="button", **_sends(event))


def tick(label: Any, is_ticked: bool, hint_id: str | None = None, **event: Any) -> Element:
    box = element("input", type="checkbox", checked=is_ticked, **_sends(event))
    box[1]["aria-describedby"] = hint_id
    return element("label", box, label, look="option")


def radios(
    legend: str, options: Mapping[Any, Any], chosen: Any, look: str, **event: Any
) -> Element:
    """``options`` has the label of each value."""
    group = {"type": "radio", "name": event["name"], **_sends(event)}
    buttons = [
        element(
            "label",
            element("input", value=value, checked=value == chosen, **group),
            label,
            look="option",
        )
        for value, label in options.items()
    ]
    return element("fieldset", element("legend", legend), element("div", *buttons, look=look))


def menu(label: str, options: Mapping[Any, str], chosen: Any, **event: Any) -> Element:
    listed = [element("option", text, value=value) for value, text in options.items()]
    select = element("select", *listed, value=chosen, id=event["name"], **_sends(event))
    return element("div", element("label", label, for_=event["name"]), select, look="field")


def text_field(label: str, text: str, **event: Any) -> Element:
    box = element("input", type="text", value=text, id=event["name"], **_sends(event))
    return element("div", element("label", label, for_=event["name"]), box, look="field")


def writing_box(work: Work, part: str, label: Any, lines: int, hint_id: str = "") -> Element:
    """A box for the student's own words, with a warning if they are out of date."""
    id, text = part.replace(" ", "-"), work.parts.get(part, "")
    event = {"type": "write", "part": part, "subject": work.subject(part)}
    warning = None
    if work.is_outdated(part):
        hint_id = f"{id}-warning {hint_id}"
        words = "Out of date: you wrote this for other clusters or settings. Change it, or keep it."
        keep = button("It still fits", **event, text=text)
        keep[1] |= {"aria-describedby": f"{id}-label", "data-then-focus": id}
        warning = element("div", element("p", words, id=f"{id}-warning"), keep, look="outdated")
    shape = {"rows": lines} if lines > 1 else {"type": "text", "maxlength": 60}
    attributes: dict[str, Any] = {
        "id": id,
        "value": text,
        "aria-describedby": hint_id.strip() or None,
        **shape,
    }
    box = element("textarea" if lines > 1 else "input", **attributes, **_sends(event))
    title = element("label", label, for_=id, id=f"{id}-label")
    return element("div", title, box, warning, look="field", key=part)


def table(caption: str, header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Element:
    """Each row begins with its name. A wide table scrolls, so the keyboard can reach it."""
    head = element("tr", *(element("th", name, scope="col") for name in header))
    body = [
        element("tr", element("th", name, scope="row"), *(element("td", cell) for cell in cells))
        for name, *cells in rows
    ]
    whole = element("table", element("thead", head), element("tbody", *body))
    return element("div", whole, look="scroll", tabindex=0, role="group", aria_label=caption)


def facts(named: Mapping[str, str]) -> Element:
    pairs = ((element("dt", name), element("dd", text)) for name, text in named.items())
    return element("dl", *(part for pair in pairs for part in pair))


def _sends(event: dict[str, Any]) -> dict[str, Any]:
    return {"data-event": json.dumps(event)}
