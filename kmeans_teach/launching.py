"""A student's working copy of the lessons, opened in JupyterLab, and an author's first lesson."""

import json
import os
import shutil
from pathlib import Path

from .data.bundled import FIRST_LESSON, bundled
from .data.limits import MAX_BYTES
from .files import replacing

COPY = "kmeans-lessons"
EXAMPLE = ("my_lesson.ipynb", "cafe_visits.csv")
# An upload is one websocket message, and by default Jupyter drops any of over 10 MiB. Twice our
# own limit lets a file that is too big arrive, to be refused in words.
BIG_UPLOADS = {"websocket_max_message_size": 2 * MAX_BYTES}


def lesson_folder(folder: Path | None = None) -> Path:
    """A working copy of the lessons, without outputs. A file already there is never replaced.

    In a checkout, whatever else has been saved among the lessons is copied too.
    """
    source = _lessons("notebooks")
    folder = (folder or _usual_place(source)).expanduser().resolve()
    if folder.is_relative_to(source):
        raise ValueError(f"{source} holds the originals. Give --folder a place for your own copy.")
    for original in sorted(source.rglob("*")):
        name = original.relative_to(source)
        hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if original.is_file() and not hidden and not os.path.lexists(folder / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with replacing(folder / name) as draft:
                shutil.copyfile(original, draft)
                if name.suffix == ".ipynb":
                    clear_outputs(draft)
    return folder


def copy_example(folder: Path) -> list[Path]:
    """Put the example lesson and its table in a folder, unless they would replace anything."""
    originals = [_lessons("docs/example") / name for name in EXAMPLE]
    for name in EXAMPLE:
        if os.path.lexists(folder / name):
            raise ValueError(f"There is a {folder / name} already. Give another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    return [shutil.copyfile(original, folder / original.name) for original in originals]


def _lessons(folder: str) -> Path:
    if not bundled(folder).is_dir():
        raise ValueError("This copy of kmeans-teach came from a course's site, and has no lessons.")
    return bundled(folder)


def _usual_place(source: Path) -> Path:
    if (source.parent / "pyproject.toml").is_file():
        return source.parent / COPY
    return Path() if Path.cwd().name == COPY else Path(COPY)


def clear_outputs(path: Path) -> None:
    """Remove a notebook's outputs, which would give away the answers to its predictions."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = notebook["cells"]
    except (ValueError, KeyError):
        return  # Somebody's damaged notebook is still their work.
    notebook["metadata"].pop("widgets", None)
    for cell in cells:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def open_lessons(folder: Path, options: list[str]) -> None:
    """Start JupyterLab on the first lesson, with its usual token and loopback address."""
    from jupyterlab.labapp import LabApp

    ours = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    ours.append(f"--ServerApp.tornado_settings={BIG_UPLOADS}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        ours.append("--allow-root")  # in a container, root is often the only user
    LabApp.launch_instance([*ours, *options])
