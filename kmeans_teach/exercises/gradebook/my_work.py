"""``my_work``: a student's progress through the notebooks of a folder."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ...checking.tries import TRIES, leave_in_notebook
from ...words import listing, shorten
from ..notebook_cells import exercise_ids, is_the_instructors
from .submission import from_notebook


@dataclass(frozen=True, repr=False)
class MyWork:
    """``lessons`` has, for each title, whether each of its exercises is done."""

    lessons: dict[str, dict[str, bool]]
    name: str

    def __repr__(self) -> str:
        width = max(map(len, self.lessons), default=0)
        lines = []
        for title, done in self.lessons.items():
            left = [id for id in done if not done[id]]
            rest = f"to do: {listing(left)}" if left else "finished"
            score = f"{len(done) - len(left):>2} of {len(done):<2}"
            lines.append(
                f"{title:<{width}}  {score}  {rest if any(done.values()) else ''}".rstrip()
            )
        lines = lines or ["No saved notebook in this folder has exercises."]
        if self.name:
            return "\n".join([*lines, "", f"This notebook is signed {self.name}. {HAND_IN}"])
        return "\n".join([*lines, "", 'To sign this notebook, run kt.my_work("Your name").'])


HAND_IN = "To hand it in, save it and upload it."


def my_work(name: str | int = "") -> MyWork:
    """Which exercises you have done, here and in the other saved notebooks of this folder.

    Give your name or student number to sign this notebook, before you hand it in.
    """
    student = str(name).strip()
    # A cell loses its own record if it is run again and marks nothing, as after an error.
    leave_in_notebook(student=student, copies={key: it for key, it in TRIES.items() if key})
    # The exercise and the cell of each right try since Python started, which may not be saved yet.
    rights = {(key, t.get("cell")) for key, tries in TRIES.items() for t in tries if t["right"]}
    lessons: dict[str, dict[str, bool]] = {}
    for path in sorted(Path().glob("*.ipynb")):
        try:
            cells = json.loads(path.read_bytes())["cells"]
            (lesson,) = from_notebook(cells).lessons
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            continue
        done = lessons.setdefault(shorten(lesson.title or path.stem, 50), {})
        not_theirs = [cell.get("id", "") for cell in filter(is_the_instructors, cells)]
        rights = {(key, cell) for key, cell in rights if cell not in not_theirs}
        places = {cell for _, cell in rights}
        checked = {
            id for at, id in exercise_ids(cells).items() if cells[at].get("id", "") in places
        }
        for id, record in lesson.exercises.items():
            done[id] = done.get(id, False) or record.right or id in checked
    # A try that is not saved yet has only its id, which must then belong to just one lesson.
    uses = Counter(id for done in lessons.values() for id in done)
    just_done = {key for key, _ in rights}
    for done in lessons.values():
        done.update({id: True for id in done if id in just_done and uses[id] == 1})
    return MyWork(lessons, student)
