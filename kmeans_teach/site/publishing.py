"""Putting a site's files in a folder: all of them or none, and never at the cost of another's.

No draft is made in the folder, because a build that was killed would leave it there to be uploaded.
"""

import json
import shutil
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from ..files import replacing
from .third_party import Files

# The hash of each file that the last build wrote, or null for one that it had not finished.
RECORD = ".kmeans-teach-site.json"


def check_folder(folder: Path, paths: list[str]) -> Files:
    """Refuse to write these paths over anything else. Returns the files that are ours."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give the name of a folder.")
    ours = _our_files(folder)
    for path in paths:
        file = folder / path
        if (file.exists() or file.is_symlink()) and path not in ours:
            raise ValueError(
                f"{file} is in the way: no build wrote it, or it has been edited since. "
                "Move it, or choose another folder."
            )
    return ours


def publish(files: Files, folder: Path) -> None:
    old = check_folder(folder, list(files))
    changed = [path for path in old | files if old.get(path) != files.get(path)]
    # New files first, then the pages that need them. What is not needed goes last.
    changed.sort(key=lambda path: (path not in files, path.endswith(".html")))
    folder.mkdir(parents=True, exist_ok=True)
    _remove_drafts(folder)
    with ExitStack() as undo:
        _record(folder, old, unfinished=changed)
        undo.callback(_record, folder, old, unfinished=[])
        for path in changed:
            undo.callback(_write, folder, path, old.get(path))
            _write(folder, path, files.get(path))
        undo.pop_all()
    _record(folder, files, unfinished=[])


def _write(folder: Path, path: str, contents: bytes | None) -> None:
    """With no contents, remove the file, and any folders that this leaves empty."""
    file = folder / path
    if contents is not None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents)
    elif file.is_file():
        file.unlink()
        for parent in Path(path).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()


def _record(folder: Path, files: Files, unfinished: list[str]) -> None:
    hashes = {path: sha256(contents).hexdigest() for path, contents in files.items()}
    with replacing(folder / RECORD) as draft:
        draft.write_text(json.dumps(hashes | dict.fromkeys(unfinished), indent=1))


def _remove_drafts(folder: Path) -> None:
    """A killed build can leave a draft of the record or, in version 0.2, of the whole site."""
    for draft in folder.glob(".draft-*"):
        if draft.is_dir() and {entry.name for entry in draft.iterdir()} <= {"new", "old", RECORD}:
            shutil.rmtree(draft)


def _our_files(folder: Path) -> Files:
    if not (folder / RECORD).is_file():
        return {}
    try:
        hashes = dict(json.loads((folder / RECORD).read_bytes()))
    except (ValueError, TypeError) as error:
        raise ValueError(f"{folder / RECORD} is damaged. Choose an empty folder.") from error
    found = {
        path: file.read_bytes()
        for path in hashes
        if (file := folder / path).is_file() and file.resolve().is_relative_to(folder)
    }
    return {
        path: contents
        for path, contents in found.items()
        if hashes[path] in (None, sha256(contents).hexdigest())
    }
