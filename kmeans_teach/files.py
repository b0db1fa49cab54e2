"""Writing a file safely."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from .words import listing


def checked(path: str | os.PathLike, endings: tuple[str, ...]) -> Path:
    """Refuse a path that we could not write, before any work is done."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Give a file name such as 'run{endings[0]}', not {path!r}.")
    path = Path(path).expanduser()
    if path.suffix.lower() not in endings:
        choices = listing(map(repr, endings), last="or")
        raise ValueError(f"Unknown file ending {path.suffix!r}. Choose {choices}.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}. Make it first, or choose another.")
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the name of a file.")
    return path


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder in ``parent``, for files that will be moved out of it.

    On Windows, what is made in a ``TemporaryDirectory`` can be read by its owner alone, even after
    it has been moved. What is made here has the permissions that ``parent`` gives.
    """
    folder = parent / f".draft-{token_hex(4)}"
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write to. It takes the place of ``path`` only once it is whole."""
    path = path.resolve()
    with draft_folder(path.parent) as folder:
        draft = folder / path.name
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
