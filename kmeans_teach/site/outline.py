"""What a lesson gives a student to do. Saved work and progress are filed under these items."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

from ..exercises.notebook_cells import CHECKED, MARKED


@dataclass(frozen=True)
class Item:
    """``id`` comes from what the item is, never from where it is, so a lesson can be rearranged."""

    kind: str  # "exercise", "prediction", or a kind of activity
    id: str
    element: str  # its place on the page
    cell: str = ""  # by which its work is found again if rewording changes the id
    number: str = ""  # of a marked exercise, as the student and the gradebook know it
    asks: str = ""  # its question, for the instructor's page


def digest(text: str) -> str:
    """A short name for these words, whatever their capitals and punctuation."""
    return sha256(" ".join(re.findall(r"\w+", text.lower())).encode()).hexdigest()[:8]


def exercise_name(source: str, number: str) -> str:
    """``kt.check`` takes its number from a heading, which may change, so its function names it."""
    if MARKED.search(source):
        return number
    checked = CHECKED.search(source)
    return f"check-{checked[1]}" if checked else f"code-{digest(source)}"


def subject(activity: Any) -> str:
    """A short name for the data of a playground, or for the run that a quiz asks about."""
    if activity.kind not in ("quiz", "playground"):
        return ""
    numbers = [activity.run.points]
    if activity.kind == "quiz":
        numbers.append(activity.run.steps[0].centroids)
    # Rounded, so that another computer builds the same name. Adding 0 turns -0 into 0.
    return sha256((np.vstack(numbers).round(4) + 0.0).tobytes()).hexdigest()[:8]
