"""Which story goes with which kind of result."""

from functools import singledispatch
from typing import Any

from ..run import as_run
from .kmeans import KMeansStory
from .story import Story


@singledispatch
def story_of(result: Any) -> Story:
    """Another algorithm adds its own with ``story_of.register(ItsResult, ItsStory)``."""
    return KMeansStory(as_run(result))
