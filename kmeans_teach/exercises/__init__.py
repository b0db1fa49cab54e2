"""The lessons' exercises. Students, the answers are in this folder."""

from typing import Any

from ..algorithm.checks import one_of
from . import how_it_works, in_practice, using_it_well
from .marking import Mark

EXERCISES = how_it_works.EXERCISES | using_it_well.EXERCISES | in_practice.EXERCISES


def mark(exercise: str, answer: Any) -> Mark:
    """Feedback on your answer to one of the lessons' exercises.

    Examples
    --------
    >>> bool(mark("2.1", 13))
    True
    """
    return EXERCISES[one_of("exercise", exercise, EXERCISES)].mark(answer)
