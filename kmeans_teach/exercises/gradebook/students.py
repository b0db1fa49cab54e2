"""Whose each file is: the learning platform's word first, then the student's, then its place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import PurePosixPath
from posixpath import commonpath
from typing import NamedTuple

from .submission import Submission, Unreadable, read_work
from .uploads import Upload

# Each gives a name and an id. Moodle's group of those who are in no group has no id.
MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_")  # Student 1_17_assignsubmission_file
ANONYMOUS = re.compile(r"(?:LATE_)?(anon)_([a-zA-Z\d]+)_\d+_")  # Canvas: anon_x7Kq2_905_
CANVAS = re.compile(r"([^\W_][^_]*)(?:_late|_LATE)?_([1-9]\d*)_[1-9]\d{2,}_")  # student1_17_905_
COPY = re.compile(r"( ?\(\d+\)|-Copy\d+| - Copy| copy( \d+)?)$")


class Owner(NamedTuple):
    name: str
    platform_id: str = ""


class Remark(NamedTuple):
    path: str
    words: str


@dataclass(frozen=True, eq=False)
class CountedFile:
    path: PurePosixPath
    work: Submission
    digest: bytes


@dataclass(eq=False)
class Student:
    name: str
    platform_id: str
    files: list[CountedFile] = field(default_factory=list)

    @property
    def typed_name(self) -> str:
        return "; ".join(dict.fromkeys(f.work.student for f in self.files if f.work.student))


class Class:
    """``refused`` has the files that are not counted, and ``doubts`` counted ones to look at."""

    def __init__(self, uploads: Iterable[Upload]) -> None:
        self.refused: list[Remark] = []
        self.doubts: list[Remark] = []
        files = [file for upload in uploads if (file := self._read(upload))]
        courses = Counter(file.work.course for file in files if file.work.course)
        self.course = courses.most_common(1)[0][0] if courses else ""
        self.students = self._gather(self._of_this_course(files, courses))

    def _read(self, upload: Upload) -> CountedFile | None:
        try:
            if upload.problem:
                raise Unreadable(upload.problem)
            return CountedFile(
                upload.path, read_work(upload.contents), sha256(upload.contents).digest()
            )
        except Unreadable as problem:
            self.refused.append(Remark(str(upload.path), str(problem)))
            return None

    def _of_this_course(self, files: list[CountedFile], courses: Counter[str]) -> list[CountedFile]:
        """A site may have been renamed, so another title counts if it has the same lessons."""
        ours = {les.name for f in files if f.work.course == self.course for les in f.work.lessons}
        kept = []
        for file in files:
            course = file.work.course
            if course and course != self.course:
                remark = Remark(str(file.path), f"It is from another course, “{course}”.")
                shared = any(lesson.name in ours for lesson in file.work.lessons)
                if not shared and courses[course] < courses[self.course]:
                    self.refused.append(remark)
                    continue
                self.doubts.append(remark)
            kept.append(file)
        return kept

    def _gather(self, files: list[CountedFile]) -> list[Student]:
        students: dict[tuple[str, str], Student] = {}
        first: dict[bytes, CountedFile] = {}
        owners = _owners(files)
        for file in sorted(files, key=lambda file: bool(COPY.search(file.path.stem))):
            owner, original = owners[file], first.setdefault(file.digest, file)
            key = (_folded(owner.name), owner.platform_id)
            if original is not file:
                remark = Remark(str(file.path), f"It is a copy of {original.path}.")
                own = key in students and any(f.digest == file.digest for f in students[key].files)
                if own or (file.work.has_tries and not owner.platform_id):
                    self.refused.append(remark)
                    continue
                if file.work.has_tries:
                    self.doubts.append(remark)
            if not file.work.has_tries:
                self.doubts.append(Remark(str(file.path), "It has no marked answers in it."))
            student = students.setdefault(key, Student(*owner))
            signed = {_folded(other.work.student) for other in student.files} - {""}
            if signed and file.work.student and _folded(file.work.student) not in signed:
                words = f"It is signed “{file.work.student}”, and is counted with the work of"
                self.doubts.append(Remark(str(file.path), f"{words} “{student.typed_name}”."))
            student.files.append(file)
        return [students[key] for key in sorted(students)]


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _owners(files: list[CountedFile]) -> dict[CountedFile, Owner]:
    owners = {file: owner for file in files if (owner := _named_by_platform(file.path))}
    if len(set(owners.values())) == 1 and not _of_one(list(owners)):
        # A whole class is not one student: week_3_2027_ana.json only looks like Canvas's.
        owners = {f: owner for f, owner in owners.items() if not CANVAS.match(f.path.name)}
    loose = [file for file in files if file not in owners]
    shared = len(PurePosixPath(commonpath([str(f.path.parent) for f in files] or [""])).parts)
    folders = defaultdict(list)
    for file in loose:
        folders[file.path.parent.parts[shared : shared + 1]].append(file)
    for folder, inside in folders.items():
        typed = [file.work.student for file in inside if file.work.student]
        whose = [*typed, folder[0].removesuffix(".zip")][0] if folder and _of_one(inside) else ""
        for file in inside:
            owners[file] = Owner(whose or file.work.student or file.path.stem)
    return owners


def _named_by_platform(path: PurePosixPath) -> Owner | None:
    for pattern in MOODLE, ANONYMOUS, CANVAS:
        for part in path.parts:
            if found := pattern.match(part):
                return Owner(*found.groups(""))
    return None


def _of_one(files: list[CountedFile]) -> bool:
    """Whether a folder is one student's: it has one name at most, and each notebook only once."""
    typed = {_folded(file.work.student) for file in files} - {""}
    notebooks = {COPY.sub("", f.path.stem): f.work.ids for f in files if not f.work.student}
    lessons = [frozenset(ids) for ids in notebooks.values()]
    return len(typed) <= 1 and len(set(lessons)) == len(lessons)
