"""Undoing what notebooks do to their author's files during a build, and losing nothing.

Before a cell changes a file, the file is copied to the journal. After the cell, its size and time
are noted. A file that differs from that note has been saved by someone else, and is left alone.
"""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from secrets import token_hex
from tempfile import mkdtemp

import psutil

from ..files import replacing

DAYS_KEPT = 30


def stamp(path: str | Path) -> str:
    """It changes whenever the file is saved. It is empty if there is no file."""
    if not os.path.isfile(path):
        return ""
    status = os.stat(path)
    return f"{status.st_size} {status.st_mtime_ns}"


@dataclass
class Entry:
    """One cell's change to one path. ``after`` is the stamp that it left, once it has ended."""

    name: str
    path: str
    was_folder: bool
    after: str | None = None

    @classmethod
    def before_changing(cls, path: str, journal: Path, is_new: bool = False) -> "Entry":
        name = f"{time.time_ns()}-{token_hex(4)}"
        entry = cls(name, path, not is_new and os.path.isdir(path))
        if not is_new and os.path.isfile(path):
            shutil.copy2(path, entry._copy(journal, "before"))
        entry._write(journal)
        return entry

    def finish(self, journal: Path) -> None:
        self.after = stamp(self.path)
        self._write(journal)

    def undo(self, journal: Path, is_sure: bool) -> None:
        """``is_sure`` is whether a cell that never ended was the last to touch its files."""
        path, before = Path(self.path), self._copy(journal, "before")
        if self.was_folder:
            path.mkdir(parents=True, exist_ok=True)
        elif path.is_dir():
            with suppress(OSError):  # it holds someone's files
                path.rmdir()
        elif stamp(path) == self.after or (self.after is None and is_sure):
            self._put_back(before, self._copy(journal, "after"))
        elif before.exists():
            print(f"{path} may have been saved since a notebook changed it, so it stays as it is.")
            print(f"  The earlier file is {before}", flush=True)

    def _put_back(self, before: Path, after: Path) -> None:
        path = Path(self.path)
        if stamp(path) != stamp(before):
            if path.is_file():
                shutil.copy2(path, after)  # it may have been saved by hand while the cell ran
            if before.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as draft:
                    shutil.copy2(before, draft)
            else:
                path.unlink()
        before.unlink(missing_ok=True)

    def _copy(self, journal: Path, when: str) -> Path:
        return journal / f"{self.name}-{when}-{Path(self.path).name[-50:]}"

    def _write(self, journal: Path) -> None:
        with replacing(journal / f"entry-{self.name}") as draft:
            draft.write_text(json.dumps(asdict(self)))


@contextmanager
def journal_in(journals: Path) -> Iterator[Path]:
    """A new journal, which is undone at the end. So are any that a killed build left."""
    journals.mkdir(mode=0o700, parents=True, exist_ok=True)
    for old in sorted(journals.glob("[0-9]*-*")):
        with suppress(FileNotFoundError):  # another build is doing the same
            if not psutil.pid_exists(int(old.name.partition("-")[0])):
                _undo(old, is_sure=False)
            if time.time() - old.stat().st_mtime > DAYS_KEPT * 24 * 3600:
                shutil.rmtree(old)
    journal = Path(mkdtemp(prefix=f"{os.getpid()}-", dir=journals))
    try:
        yield journal
    finally:
        _undo(journal, is_sure=True)


def _undo(journal: Path, is_sure: bool) -> None:
    for file in sorted(journal.glob("entry-*"), reverse=True):
        Entry(**json.loads(file.read_bytes())).undo(journal, is_sure)
        file.unlink()
    with suppress(OSError):  # it holds copies
        journal.rmdir()
