"""Which files a notebook reads, so that we know when to run it again, and which it changes.

The kernel learns of both from Python's audit events. Before each change it puts the old file in a
journal, from which the build restores the notebook's folder.
"""

import filecmp
import os
import re
import shutil
import sys
import time
from pathlib import Path
from secrets import token_hex
from typing import Any

from ..data.bundled import bundled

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

    def start(self, journal: str, roots: list[str]) -> None:
        """From here on, journal the changes that are made at or under any of ``roots``."""
        self.journal, self.roots = Path(journal), list(map(Path, roots))
        sys.addaudithook(self)

    def __call__(self, event: str, values: tuple[Any, ...]) -> None:
        if event == "open" and values[2] & WRITING:
            self._change(values[0])
        elif event == "open":
            self._read(values[0])
        elif event == "import":  # a module that is missing today may be written tomorrow
            self._read(f"{values[0].partition('.')[0]}.py")
        elif event in ("os.listdir", "os.scandir") and "importlib" not in _caller():
            self._read(values[0] or ".")  # importlib lists the notebook's folder on every run
        elif event in ("os.mkdir", "sqlite3.connect") and not os.path.lexists(values[0]):
            self._change(values[0])
        elif event == "sqlite3.connect":  # never put back, since others may be writing to it
            self._read(values[0])
        elif event in CHANGES and values[-1] in (-1, None):  # not by a folder's handle
            for path in values[: CHANGES[event]]:
                self._read(path)
                self._change(path)
        elif event in UNSEEN or (
            event == "subprocess.Popen" and not os.path.realpath(_caller()).startswith(LIBRARIES)
        ):
            self.complete = False

    def _read(self, path: Any) -> None:
        if not self.busy and not isinstance(path, int):
            self.read.add(os.path.abspath(os.fsdecode(path)))

    def _change(self, given: Any) -> None:
        if self.busy or isinstance(given, int):
            return
        path = Path(os.path.realpath(os.fsdecode(given)))
        if str(path) in self.changed or str(path).startswith(LIBRARIES):
            return
        if any(map(path.is_relative_to, self.roots)):
            self.busy = True
            try:
                _record(self.journal, path)
            finally:
                self.busy = False
            self.changed.add(str(path))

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


def note_missing(journal: Path, paths: list[Path]) -> list[Path]:
    """Record that these are not there yet, in case something other than Python makes them."""
    missing = [path for path in paths if not os.path.lexists(path)]
    for path in missing:
        _record(journal, path)
    return missing


def _record(journal: Path, path: Path) -> None:
    copy = journal / token_hex(8)
    if os.path.isdir(path):
        shutil.copytree(path, copy, symlinks=True)
    elif os.path.isfile(path):
        shutil.copy2(path, copy)
    elif os.path.lexists(path):  # such as a pipe
        return
    # The time is taken last, so that the earliest copy is whole even if two kernels make one.
    (journal / f"{time.time_ns()}-{copy.name}.entry").write_bytes(os.fsencode(path))


def undo(journal: Path) -> None:
    """Put everything back as it was, the latest change first."""
    for entry in sorted(journal.glob("*.entry"), reverse=True):
        path, copy = Path(os.fsdecode(entry.read_bytes())), journal / entry.stem.partition("-")[2]
        if copy.is_dir():
            shutil.copytree(copy, path, symlinks=True, dirs_exist_ok=True)
        elif copy.is_file():
            if not (path.is_file() and filecmp.cmp(copy, path)):
                shutil.copy2(copy, path)
        elif os.path.isdir(path):
            shutil.rmtree(path)
        elif os.path.isfile(path):
            path.unlink()
