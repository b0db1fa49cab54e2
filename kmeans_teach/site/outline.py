"""What a lesson gives a student to do. Saved work and progress are filed under these items."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

# The same pattern is in scripts/migration.js, which looks for it in saved code.
CALL = re.compile(r"""kt\.(?:mark\(\s*["']([^"']+)|check\(\s*(\w+))""")


@dataclass(frozen=True)
class Item:
    """``id`` comes from what the item is, never from where it is, so a lesson can be rearranged."""

    kind: str  # "exercise", "prediction", or a kind of activity
    id: str
    element: str  # its place on the page
    cell: str = ""  # by which its work is found again if rewording changes the id
    call: str = ""  # the exercise that its code marks, or the function that it checks
    marked: bool = False  # whether it counts towards progress and the score


def digest(text: str) -> str:
    """A short name for these words, whatever their capitals and punctuation."""
    return sha256(" ".join(re.findall(r"\w+", text.lower())).encode()).hexdigest()[:8]


def marking_call(source: str) -> str:
    found = CALL.search(source)
    return found[1] or found[2] if found else ""


def subject(activity: Any) -> str:
    """A short name for the data of a playground, or for the run that a quiz asks about."""
    if activity.kind not in ("quiz", "playground"):
        return ""
    numbers = [activity.run.points]
    if activity.kind == "quiz":
        numbers.append(activity.run.steps[0].centroids)
    # Rounded, so that another computer builds the same name. Adding 0 turns -0 into 0.
    return sha256((np.vstack(numbers).round(4) + 0.0).tobytes()).hexdigest()[:8]
