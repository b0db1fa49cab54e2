"""Notebooks as a static website, whose activities run this package in the reader's browser.

Start reading at ``building.py``.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .building import build
    from .serving import serve

__all__ = ["build", "serve"]
# Imported on first use, so that the kernel of each notebook, which needs capture.py, starts sooner.
_HOMES = {"build": "building", "serve": "serving"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
