"""All of a site's HTML comes from ``templates/``, where every value is escaped."""

import shlex
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..web.templating import templates_in

TEMPLATES = templates_in(Path(__file__).with_name("templates"), shell_word=shlex.quote)


def render(template: str, **values: Any) -> Markup:
    return Markup(TEMPLATES.get_template(f"{template}.html").render(values))


def snippet(name: str, *values: Any) -> Markup:
    """One of the macros in ``snippets.html``, which are too small to have a file each."""
    return getattr(TEMPLATES.get_template("snippets.html").module, name)(*values)
