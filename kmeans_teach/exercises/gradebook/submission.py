"""A student's work, read from the site's work file or from a saved notebook's outputs."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...work_output import VERSION, WORK
from ..notebook_cells import (
    as_one_line,
    exercise_ids,
    is_the_instructors,
    question_above,
    source_of,
)

FORMAT = "kmeans-teach work"
MOST_EXERCISES = 1_000  # in one file, since each is a column for the whole class


class Unreadable(ValueError):
    """The file is not counted, for this reason."""


class Try(NamedTuple):
    time: int
    right: bool
    answer: str
    mistake: str
    code: str


@dataclass(frozen=True)
class Record:
    """The tries at one exercise, oldest first. If it is ``partial``, there may have been others."""

    tries: list[Try] = field(default_factory=list)
    partial: bool = False

    @cached_property
    def right(self) -> bool:
        return any(attempt.right for attempt in self.tries)

    @property
    def best(self) -> Try:
        """The last right try, or else the last."""
        return [attempt for attempt in self.tries if attempt.right == self.right][-1]

    def with_tries_of(self, other: "Record") -> "Record":
        both = dict.fromkeys(self.tries + other.tries)
        # A learning platform's copy of a try may have lost its answer.
        whole = {attempt.time for attempt in both if attempt.answer or attempt.code}
        kept = (t for t in both if t.answer or t.code or not t.time or t.time not in whole)
        return Record(sorted(kept, key=lambda t: t.time), self.partial or other.partial)


class Writing(NamedTuple):
    """A prediction, a part of a report, or a quiz's score: things that are read and not marked."""

    time: float
    heading: str
    text: str


@dataclass
class LessonWork:
    """``name`` is its notebook's, and is empty for a notebook, which a student may have renamed."""

    name: str
    title: str
    exercises: dict[str, Record] = field(default_factory=dict)
    writings: dict[str, Writing] = field(default_factory=dict)
    questions: dict[str, str] = field(default_factory=dict)


@dataclass
class Submission:
    student: str
    course: str
    lessons: list[LessonWork]

    @property
    def ids(self) -> set[str]:
        return {id for lesson in self.lessons for id in lesson.exercises}

    @property
    def has_tries(self) -> bool:
        return any(r.tries for lesson in self.lessons for r in lesson.exercises.values())


def read_work(contents: bytes) -> Submission:
    try:
        data = json.loads(contents)
    except (ValueError, RecursionError):
        raise Unreadable("It is damaged, or is not a work file or a notebook.") from None
    try:
        if isinstance(data, dict) and data.get("format") == FORMAT:
            work = _from_site(data)
        elif isinstance(data, dict) and "nbformat" in data:
            work = from_notebook(data["cells"])
        else:
            raise Unreadable("It is not a work file that the site saved, or a notebook.")
    except (TypeError, KeyError, AttributeError):
        raise Unreadable("It is damaged: a part of it is missing, or has been changed.") from None
    if len(work.ids) > MOST_EXERCISES:
        raise Unreadable(f"It has more than {MOST_EXERCISES:,} exercises.")
    return work


def _get(data: dict[str, Any], key: str, kind: Any, default: Any) -> Any:
    value = data.get(key)
    if not (value is None or isinstance(value, kind)):
        raise TypeError
    return default if value is None else value


def _text(data: dict[str, Any], key: str) -> str:
    return _get(data, key, str, "")


def _time(data: dict[str, Any]) -> float:
    return _get(data, "time", (int, float), 0)


def _check_version(data: dict[str, Any]) -> None:
    if data["version"] > VERSION:
        raise Unreadable("It was saved by a newer kmeans-teach. Upgrade yours to read it.")


def _tries(data: dict[str, Any]) -> list[Try]:
    tries = []
    for attempt in data.get("tries", []):
        time, right = attempt.get("time", 0), attempt["right"]
        texts = attempt.get("answer", ""), attempt.get("mistake", ""), attempt.get("code", "")
        tries.append(Try(time, right, *texts))
        if tuple(map(type, tries[-1])) != (int, bool, str, str, str):
            raise TypeError
    return tries


def _writings(data: dict[str, Any]) -> Iterator[tuple[str, Writing]]:
    for key, guess in _get(data, "predictions", dict, {}).items():
        if text := _text(guess, "text").strip():
            question = re.sub(r"^\s*Predict\W*", "", _text(guess, "question"))
            yield key, Writing(_time(guess), f"Prediction: {question}".strip(": "), text)
    for key, quiz in _get(data, "quizzes", dict, {}).items():
        if answered := _get(quiz, "answered", int, 0):
            score = f"{_get(quiz, 'right', int, 0)} right, of {answered} answered"
            yield key, Writing(_time(quiz), "Quiz", score)
    for key, report in _get(data, "reports", dict, {}).items():
        for part in (parts := _get(report, "parts", dict, {})):
            if text := _text(parts, part).strip():
                note = "(Out of date.) " * (part in _get(report, "outdated", list, []))
                yield f"{key} {part}", Writing(_time(report), f"Report: {part}", note + text)


def _from_site(data: dict[str, Any]) -> Submission:
    _check_version(data)
    lessons = []
    for name, lesson in _get(data, "lessons", dict, {}).items():
        records = _get(lesson, "exercises", dict, {}).items()
        exercises = {
            id: Record(_tries(record), _get(record, "partial", bool, False))
            for id, record in records
            if "tries" in record  # an editor that marks nothing has only its code
        }
        title = _text(lesson, "title") or name
        questions = {id: _text(record, "asks") for id, record in records}
        lessons.append(LessonWork(name, title, exercises, dict(_writings(lesson)), questions))
    return Submission(_text(data, "student").strip(), _text(data, "course"), lessons)


def from_notebook(cells: list[dict[str, Any]]) -> Submission:
    """A restart forgets earlier tries, so every record in a notebook is partial."""
    ids, student = exercise_ids(cells), ""
    prose = "\n".join(source_of(cell) for cell in cells if cell.get("cell_type") == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    lesson = LessonWork(
        "", heading[1].strip() if heading else "", {id: Record() for id in ids.values()}
    )
    lesson.questions = {id: as_one_line(question_above(cells, at), id) for at, id in ids.items()}
    not_theirs = [cell.get("id", "") for cell in filter(is_the_instructors, cells)]
    in_cell = {cell.get("id", ""): ids.get(place) for place, cell in enumerate(cells)}

    def add(id: str | None, tries: list[dict[str, Any]]) -> None:
        if id and (own := [it for it in tries if it.get("cell") not in not_theirs]):
            record = Record(_tries({"tries": own}), partial=True)
            lesson.exercises[id] = lesson.exercises.get(id, Record()).with_tries_of(record)

    for place, cell in enumerate(cells):
        if is_the_instructors(cell):
            continue
        # ``explore`` also keeps its report in its cell's metadata, which outlasts the outputs.
        outputs = (output.get("data", {}) for output in cell.get("outputs", []))
        for bundle in *outputs, cell.get("metadata", {}):
            if (entry := bundle.get(WORK)) is None:
                continue
            _check_version(entry)
            student = _text(entry, "student").strip() or student
            for key, writing in _writings(entry):
                lesson.writings[key] = max(writing, lesson.writings.get(key, writing))
            add(_text(entry, "exercise") or ids.get(place), entry.get("tries", []))
            # Only its cell shows whose a copied try is. Those of ``check`` are filed under it.
            for key, tries in _get(entry, "copies", dict, {}).items():
                add(in_cell.get(key, key), [it for it in tries if it.get("cell") in in_cell])
    if not (lesson.exercises or lesson.writings):
        raise Unreadable("It is a notebook with none of the course's exercises.")
    return Submission(student, "", [lesson])
