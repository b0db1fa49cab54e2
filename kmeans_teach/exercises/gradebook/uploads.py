"""The files in a folder or a zip, and in any zips inside it. Nothing is unpacked to the disk."""

import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

MB = 1_000_000
LARGEST = {".json": 5 * MB, ".txt": 5 * MB, ".ipynb": 30 * MB, ".zip": 100 * MB}
MOST_IN_A_STUDENTS_ZIP = 1_000
MOST_SQUEEZED = 200  # real work shrinks to about a tenth in a zip
ZIP_ERRORS = (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Upload:
    """A file's path, in which a zip counts as a folder, and its bytes or why they were not read."""

    path: PurePosixPath
    contents: bytes = b""
    problem: str = ""


def uploads(source: Path, ours: set[Path]) -> Iterator[Upload]:
    """``ours`` are the files that we write, which may be in the same folder."""
    if source.is_dir():
        for file in sorted(source.rglob("*")):
            path = PurePosixPath(file.relative_to(source).as_posix())
            if file.is_file() and not _is_clutter(path) and file.resolve() not in ours:
                yield from _on_disk(file, path)
    elif not source.is_file():
        raise ValueError(f"There is no folder or zip file {source}.")
    elif source.suffix.lower() == ".zip":
        yield from _in_zip(source, PurePosixPath(), depth=0, name=source.name)
    else:
        yield from _on_disk(source, PurePosixPath(source.name))


def _is_clutter(path: PurePosixPath) -> bool:
    """What a computer adds by itself, such as .DS_Store and .ipynb_checkpoints."""
    return any(part.startswith(("__MACOSX", ".")) and part != ".." for part in path.parts)


def _refusal(path: PurePosixPath, size: int) -> str:
    if (largest := LARGEST.get(path.suffix.lower())) is None:
        return "It is not a work file (.json) or a notebook (.ipynb)."
    if size > largest:
        return f"It is too large: {size / MB:,.1f} MB, and the limit is {largest // MB} MB."
    return ""


def _on_disk(file: Path, path: PurePosixPath) -> Iterator[Upload]:
    try:
        if path.suffix.lower() == ".zip":
            yield from _in_zip(file, path, depth=0)
        elif problem := _refusal(path, file.stat().st_size):
            yield Upload(path, problem=problem)
        else:
            yield Upload(path, file.read_bytes())
    except OSError as error:
        yield Upload(path, problem=f"It could not be opened: {error.strerror}.")


def _in_zip(
    file: Path | IO[bytes], path: PurePosixPath, depth: int, name: str = ""
) -> Iterator[Upload]:
    try:
        archive = ZipFile(file)
    except ZIP_ERRORS:
        yield Upload(path / name, problem="It is damaged, or is not a zip file.")
        return
    with archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        unpacked = sum(member.file_size for member in members)
        if depth and (len(members) > MOST_IN_A_STUDENTS_ZIP or unpacked > LARGEST[".zip"]):
            yield Upload(path, problem="It unpacks to far more than one student's work.")
            return
        for member in members:
            inside = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
            if member.filename and not member.is_dir() and not _is_clutter(inside):
                yield from _member(archive, member, path / inside, depth)


def _member(archive: ZipFile, member: ZipInfo, path: PurePosixPath, depth: int) -> Iterator[Upload]:
    is_zip = path.suffix.lower() == ".zip"
    if problem := _refusal(path, member.file_size):
        yield Upload(path, problem=problem)
    elif member.file_size > max(MB, MOST_SQUEEZED * member.compress_size):
        yield Upload(path, problem="It unpacks to far more than its size in the zip.")
    elif is_zip and depth:
        yield Upload(path, problem="It is a zip inside a student's zip. Unpack it first.")
    elif member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # With other methods, Python cannot stop unpacking at the size that the zip declares.
        yield Upload(path, problem="It has a password, or an unusual packing. Unpack it first.")
    else:
        try:
            with archive.open(member) as opened:
                contents = opened.read(member.file_size + 1)
        except ZIP_ERRORS:
            yield Upload(path, problem="It is damaged inside the zip.")
            return
        if is_zip:
            yield from _in_zip(io.BytesIO(contents), path, depth + 1)
        else:
            yield Upload(path, contents)
