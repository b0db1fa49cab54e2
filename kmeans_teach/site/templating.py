"""All of a site's HTML comes from ``templates/``, where every value is escaped."""

import shlex
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("kmeans_teach.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["shell_word"] = shlex.quote
    return environment


def render(template: str, **values: Any) -> Markup:
    return Markup(templates().get_template(f"{template}.html").render(values))


def snippet(name: str, *values: Any) -> Markup:
    """One of the macros in ``snippets.html``, which are too small to have a file each."""
    return getattr(templates().get_template("snippets.html").module, name)(*values)
