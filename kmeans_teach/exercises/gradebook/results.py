"""A class's work, added up by exercise and by student."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .students import Student
from .submission import LessonWork, Record, Writing


@dataclass(eq=False)
class Tally:
    """How the class did on one exercise. Every figure counts students, and not tries."""

    id: str
    heading: str  # the id, with its lesson if two lessons use that id
    lesson: str
    records: dict[Student, Record] = field(default_factory=dict)  # of those who tried it
    wordings: Counter[str] = field(default_factory=Counter)

    @property
    def question(self) -> str:
        """As most of the files have it, since a student may have changed their copy."""
        return max(filter(None, self.wordings), key=self.wordings.__getitem__, default="")

    @property
    def tried(self) -> int:
        return len(self.records)

    @cached_property
    def right(self) -> int:
        return sum(record.right for record in self.records.values())

    @cached_property
    def first_tries(self) -> list[bool]:
        """Whether each was right, where it is known which was the first."""
        return [record.tries[0].right for record in self.records.values() if not record.partial]

    @cached_property
    def right_later(self) -> int:
        """How many are known to have got it wrong before they got it right."""
        return sum(r.right and not r.tries[0].right for r in self.records.values())

    @property
    def still_wrong(self) -> int:
        return self.tried - self.right

    @cached_property
    def wrong_answers(self) -> list[tuple[str, int]]:
        return self._commonest("answer")

    @cached_property
    def mistakes(self) -> list[tuple[str, int]]:
        return self._commonest("mistake")

    def _commonest(self, part: str) -> list[tuple[str, int]]:
        counts: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for record in self.records.values():
            texts = (getattr(attempt, part) for attempt in record.tries if not attempt.right)
            given = {text.casefold(): text for text in texts if text}
            counts.update(given.keys())
            for folded, text in given.items():
                spellings.setdefault(folded, text)
        return [(spellings[folded], students) for folded, students in counts.most_common(5)]


def results(students: list[Student]) -> list[Tally]:
    """One for each exercise that any file lists, in the order of the lessons."""
    lessons = [(student, lesson) for student in students for lesson in _lessons(student)]
    # The site's files come first, since they have the lessons' true names and titles.
    lessons.sort(key=lambda pair: not pair[1].name)
    on_site = {_letters(lesson.title): lesson for _, lesson in lessons if lesson.name}
    homes: dict[tuple[Student | None, str], set[str]] = defaultdict(set)
    for student, lesson in lessons:
        for id in lesson.exercises:
            homes[None if lesson.name else student, id].add(lesson.name or lesson.title)
    reused = {id for (_, id), places in homes.items() if len(places) > 1}

    found: dict[tuple[str, str], Tally] = {}
    for student, lesson in lessons:
        known = lesson if lesson.name else on_site.get(_letters(lesson.title), lesson)
        home = known.name or known.title
        for id, record in lesson.exercises.items():
            key = (id, home if id in reused else "")
            if key not in found:
                found[key] = Tally(id, f"{id} ({home})" if id in reused else id, known.title)
            found[key].wordings[lesson.questions.get(id, "")] += 1
            if record.tries:
                earlier = found[key].records.get(student)
                found[key].records[student] = earlier.with_tries_of(record) if earlier else record
    order = {lesson.title: place for place, lesson in enumerate(on_site.values())}
    return sorted(
        found.values(),
        key=lambda result: (
            order.get(result.lesson, len(order)),
            _as_counted(result.lesson),
            _as_counted(result.id) if result.id[:1].isdigit() else "",
        ),
    )


def _lessons(student: Student) -> list[LessonWork]:
    return [lesson for file in student.files for lesson in file.work.lessons]


def _letters(title: str) -> str:
    """A notebook's title has the stars and dollars of Markdown, and the site's does not."""
    return re.sub(r"[*_$`#\s]", "", title)


def _as_counted(name: str) -> str:
    """So that 10 comes after 9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def hardest(all_results: list[Tally], most: int = 5) -> list[Tally]:
    """Those that gave most trouble. A student who is still wrong counts twice."""

    def trouble(result: Tally) -> int:
        return 2 * result.still_wrong + result.right_later

    return sorted(filter(trouble, all_results), key=trouble, reverse=True)[:most]


def writings(student: Student) -> list[tuple[str, Writing]]:
    """The newest of each, with its lesson's title."""
    newest: dict[tuple[str, str], Writing] = {}
    for lesson in _lessons(student):
        for name, writing in lesson.writings.items():
            key = (lesson.title, name)
            newest[key] = max(newest.get(key, writing), writing)
    return [(title, writing) for (title, _), writing in newest.items()]


class Effort(NamedTuple):
    heading: str
    right: bool
    outcome: str
    text: str


def tried_by(student: Student, all_results: list[Tally]) -> list[Effort]:
    """Each exercise that the student tried, with their best code or answer."""
    tried = []
    for result in all_results:
        if record := result.records.get(student):
            best = record.best
            text = best.code or best.answer
            tried.append(Effort(result.heading, best.right, _outcome(record), text))
    return tried


def _outcome(record: Record) -> str:
    rights = [attempt.right for attempt in record.tries]
    wrong = rights.index(True) if any(rights) else len(rights)
    after = "1 wrong try" if wrong == 1 else f"{wrong} wrong tries"
    if not any(rights):
        return after
    if wrong:
        return f"right after {after}"
    return "right" if record.partial else "right first time"
