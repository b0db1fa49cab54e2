"""The scripts and styles that paint an activity, and one small script for each host."""

from functools import cache
from pathlib import Path
from typing import Any

# The scripts share their top-level names, so they are simply joined, with no bundler.
SCRIPTS = """dom marks flat cube labels links painter words chart controls status foot pointer keys
    column fitting player"""
STYLES = "layout controls words slide"


@cache
def text(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def render(template: str, **values: Any) -> str:
    """Fill in one of this folder's HTML templates. The values are escaped."""
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Any:
    from .templating import templates_in  # a player in a notebook need not wait for Jinja

    return templates_in(Path(__file__).parent)


def script(*hosts: str) -> str:
    """The script that defines ``Player``, and then any that set one going."""
    return "\n".join(map(text, [*(f"{name}.js" for name in SCRIPTS.split()), *hosts]))


def style() -> str:
    return "\n".join(text(f"{name}.css") for name in STYLES.split())
