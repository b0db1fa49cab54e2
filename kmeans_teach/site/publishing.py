"""Putting a site's files in a folder: all of them or none, and never at the cost of another's."""

import json
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from .third_party import Files

RECORD = ".kmeans-teach-site.json"  # the hash of each file that the last build wrote


def check_folder(folder: Path, paths: list[str]) -> set[str]:
    """Refuse to write these paths over anything else. Returns the files that are ours."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give the name of a folder.")
    ours = _unchanged_files(folder)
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
    hashes = {path: sha256(contents).hexdigest() for path, contents in files.items()}
    files = files | {RECORD: json.dumps(hashes, indent=1).encode()}
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".draft-") as name, ExitStack() as undo:
        draft, attic = Path(name, "new"), Path(name, "old")
        for path, contents in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(contents)
        moves = [(folder / path, attic / path) for path in old]
        moves += [(draft / path, folder / path) for path in files]
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()
    for path in old - set(files):
        for parent in Path(path).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()


def _unchanged_files(folder: Path) -> set[str]:
    if not (folder / RECORD).is_file():
        return set()
    try:
        hashes = dict(json.loads((folder / RECORD).read_bytes()))
    except (ValueError, TypeError) as error:
        raise ValueError(f"{folder / RECORD} is damaged. Choose an empty folder.") from error
    inside = {path for path in hashes if (folder / path).resolve().is_relative_to(folder)}
    return {RECORD} | {
        path
        for path in inside
        if (folder / path).is_file()
        and sha256((folder / path).read_bytes()).hexdigest() == hashes[path]
    }
