"""The outputs of each notebook's last run, kept for as long as nothing that it used has changed."""

import json
import os
import stat
import sys
from base64 import b64decode, b64encode
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from ..files import replacing
from .exercises import questions
from .file_use import words_in
from .notebooks import all_code
from .third_party import Files, cache, fingerprint, forget_oldest

PACKAGE = Path(__file__).parents[1]
NOT_FILES = ("/proc/", "/sys/", "/dev/")


@dataclass(frozen=True)
class Outcome:
    """What running a notebook gave. Paths are from the notebook's folder.

    Attributes
    ----------
    cells : with their outputs
    wrote : the files that it wrote
    made : the contents of those that its Markdown mentions
    needs : the author's own files that it read
    """

    cells: list[NotebookNode]
    wrote: list[str]
    made: Files
    needs: list[str]


def recall(path: Path, notebook: NotebookNode, seen: dict | None = None) -> Outcome | None:
    """Notebooks use many of the same files, so several calls can share what they have ``seen``."""
    try:
        kept = json.loads(_entry(path).read_bytes())
    except (OSError, ValueError):
        return None
    if kept["key"] != _key(notebook):
        return None
    seen = {} if seen is None else seen
    seen |= {file: _state(file) for file in kept["states"].keys() - seen.keys()}
    if any(seen[file] != state for file, state in kept["states"].items()):
        return None
    if mentioned(kept["wrote"], notebook.cells) != list(kept["made"]):
        return None
    ran = (nbformat.from_dict(cell) for cell in kept["cells"] if cell["cell_type"] == "code")
    cells = deepcopy(notebook.cells)
    for cell, old in zip((c for c in cells if c.cell_type == "code"), ran, strict=True):
        cell.update(outputs=old.outputs, metadata=old.metadata)
    made = {name: b64decode(contents) for name, contents in kept["made"].items()}
    return Outcome(cells, kept["wrote"], made, kept["needs"])


def mentioned(files: list[str], cells: list[NotebookNode]) -> list[str]:
    prose = unquote(" ".join(cell.source for cell in cells if cell.cell_type == "markdown"))
    return [name for name in files if name in prose]


def remember(
    path: Path, notebook: NotebookNode, outcome: Outcome, read: list[str], started: int
) -> None:
    """``read`` is the files and folders that it used, since the time ``started`` in nanoseconds."""
    libraries = [folder for folder in sys.path if folder.endswith("-packages")]
    used = {*read, *libraries, *map(str, PACKAGE.rglob("*.py"))}
    states = {file: _state(file) for file in used if not file.startswith(NOT_FILES)}
    # Python keeps these up to date itself, from the modules, which are listed too.
    states = {file: state for file, state in states.items() if "__pycache__" not in file}
    if any(isinstance(state, dict) and state["modified"] > started for state in states.values()):
        return  # we cannot tell whether the notebook saw that file before the change or after
    made = {name: b64encode(contents).decode() for name, contents in outcome.made.items()}
    kept = {"key": _key(notebook), "states": states, **vars(outcome), "made": made}
    entry = _entry(path)
    entry.parent.mkdir(mode=0o700, exist_ok=True)  # outputs that are hidden may be private
    with replacing(entry) as draft:
        draft.write_text(json.dumps(kept))
    forget_oldest(entry.parent)


def _entry(path: Path) -> Path:
    return cache() / "runs" / f"{fingerprint({sys.prefix: os.fsencode(path)})}.json"


def _key(notebook: NotebookNode) -> str:
    """Changes with the code, the exercises' questions, and the environment variables it names."""
    code = [[cell.source, cell.metadata] for cell in notebook.cells if cell.cell_type == "code"]
    names = {*words_in(all_code(notebook)), "PYTHONPATH", "KMEANS_TEACH_DATA"}
    variables = {name: value for name, value in os.environ.items() if name in names}
    parts = [code, questions(notebook.cells), variables, str(PACKAGE), sys.version]
    return fingerprint({"": json.dumps(parts, sort_keys=True).encode()})


def _state(path: str, with_contents: bool = True) -> Any:
    """What git looks at to tell that a file has changed. For a folder, that of each file."""
    try:
        status = os.stat(path)
        if not stat.S_ISDIR(status.st_mode):
            times = {"modified": status.st_mtime_ns, "changed": status.st_ctime_ns}
            return {"size": status.st_size, **times}
        names = sorted(os.listdir(path)) if with_contents else []
    except (OSError, ValueError):
        return None
    names = [name for name in names if not name.startswith((".", "__pycache__"))]
    return [[name, _state(os.path.join(path, name), with_contents=False)] for name in names]
