"""Which files a notebook reads, so that we know when to run it again, and which it changes.

The kernel learns of both from Python's audit events. It notes each change in a journal, from which
the build restores the notebook's folder.
"""

import os
import re
import sys
from itertools import product
from pathlib import Path
from typing import Any

import psutil

from ..data.bundled import bundled
from .journal import Entry

LIBRARIES = tuple(
    os.path.join(os.path.realpath(folder), "")
    for folder in (
        os.path.dirname(os.__file__),
        str(Path(__file__).parents[1]),
        str(bundled("datasets")),
        *(folder for folder in sys.path if folder.endswith("-packages")),
    )
)
WRITING = os.O_WRONLY | os.O_RDWR
# For each event that changes files, how many of its first arguments are their paths.
CHANGES = {"os.rename": 2, "os.remove": 1, "os.rmdir": 1, "shutil.rmtree": 1}
# We cannot see what another program or another computer reads.
UNSEEN = ("os.system", "urllib.Request", "http.client.connect")
SHELL = re.compile(r"^\s*(?:\w+\s*=\s*)?(?:!|%%?(?:bash|sh|sx|system|script)\b)", re.MULTILINE)


class FileUse:
    """An audit hook."""

    def __init__(self) -> None:
        self.read: set[str] = set()
        self.changed: set[str] = set()
        self.complete = True  # whether ``read`` is all that the outputs depend on
        self.busy = False
        self.changing: dict[str, Entry] = {}  # in this cell, or still open from an earlier one
        self.awaited: list[Path] = []  # missing files that this cell's shell commands name

    def start(self, shell: Any, journal: str, roots: list[str]) -> None:
        """From here on, journal the changes that are made at or under any of ``roots``."""
        self.journal, self.roots = Path(journal), list(map(Path, roots))
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        sys.addaudithook(self)

    def _before_cell(self, cell: Any) -> None:
        named = named_paths(cell.raw_cell, Path.cwd()) if SHELL.search(cell.raw_cell) else []
        self.awaited = [path for path in named if not os.path.lexists(path)]

    def _after_cell(self, _: Any) -> None:
        for path in filter(os.path.isfile, self.awaited):
            self._change(path, is_new=True)
        if self.changing:
            self.busy = True
            for entry in self.changing.values():
                entry.finish(self.journal)
            still_open = {file.path for file in psutil.Process().open_files()}
            self.changing = {path: self.changing[path] for path in still_open & {*self.changing}}
            self.busy = False

    def __call__(self, event: str, values: tuple[Any, ...]) -> None:
        if self.busy:
            return
        if event == "open" and values[2] & WRITING:
            self._change(values[0])
        elif event == "open":
            self._read(values[0])
        elif event == "import":  # a module that is missing today may be written tomorrow
            self._read(f"{values[0].partition('.')[0]}.py")
        elif event in ("os.listdir", "os.scandir") and "importlib" not in _caller():
            self._read(values[0] or ".")  # importlib lists the notebook's folder on every run
        elif event in ("os.mkdir", "sqlite3.connect") and self._is_the_notebooks(values[0]):
            self._change(values[0])
        elif event == "sqlite3.connect":  # never put back, since others may be writing to it
            self._read(values[0])
        elif event in CHANGES and values[-1] in (-1, None):  # not by a folder's handle
            self._move([os.fsdecode(path) for path in values[: CHANGES[event]]])
        elif event in UNSEEN or (
            event == "subprocess.Popen" and not os.path.realpath(_caller()).startswith(LIBRARIES)
        ):
            self.complete = False

    def _move(self, paths: list[str]) -> None:
        """The first is about to be removed, or renamed as the second, with all that it holds."""
        if any(map(self._is_the_authors, paths)):
            self.busy = True
            inside = [path.relative_to(paths[0]) for path in Path(paths[0]).rglob("*")]
            self.busy = False
            for path, part in product(paths, [Path(), *inside]):
                self._change(Path(path, part))
        for path in paths:
            self._read(path)

    def _read(self, path: Any) -> None:
        if not isinstance(path, int):
            self.read.add(os.path.abspath(os.fsdecode(path)))

    def _change(self, given: Any, is_new: bool = False) -> None:
        if isinstance(given, int):
            return
        path = os.path.realpath(os.fsdecode(given))
        if path not in self.changing and self._is_the_authors(path):
            self.busy = True
            try:
                self.changing[path] = Entry.before_changing(path, self.journal, is_new)
            finally:
                self.busy = False
            self.changed.add(path)

    def _is_the_notebooks(self, path: Any) -> bool:
        return not os.path.lexists(path) or os.path.realpath(path) in self.changed

    def _is_the_authors(self, path: str) -> bool:
        real = os.path.realpath(path)
        return any(map(Path(real).is_relative_to, self.roots)) and not real.startswith(LIBRARIES)

    def report(self) -> dict[str, Any]:
        modules = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
        loaded = {file for module in modules if isinstance(file := module.get("__file__"), str)}
        read = sorted(self.read | set(map(os.path.abspath, loaded)))
        return {"read": read, "changed": [*self.changed], "complete": self.complete}


def _caller() -> str:
    """The file of the code that caused the event."""
    frame = sys._getframe(2)
    while frame.f_globals.get("__name__") == "subprocess" and frame.f_back:
        frame = frame.f_back
    return frame.f_code.co_filename


def words_in(code: str) -> set[str]:
    """Its strings, and the words of its shell commands. Some may name files that C code opens."""
    strings = [found[2] for found in re.finditer(r"""(["'])([^"'\n]{1,200})\1""", code)]
    return {*strings, *(re.findall(r"[\w./-]{1,200}", code) if SHELL.search(code) else [])}


def named_paths(code: str, folder: Path) -> list[Path]:
    """The paths from ``folder`` that those words would be."""
    words = (word for word in words_in(code) if re.search(r"\w", word) and not Path(word).anchor)
    return [Path(os.path.realpath(folder / word)) for word in words]
