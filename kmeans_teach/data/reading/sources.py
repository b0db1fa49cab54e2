"""Open a user's file, whether it is on this computer or came through an upload button."""

import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from ..dataframes import is_from
from ..limits import MAX_BYTES

# Jupyter drops an oversized upload before it reaches Python, so this is all that we can know.
NOTHING_UPLOADED = (
    "Nothing has been uploaded. Choose a file, wait a moment, then run this cell again. If you "
    "did choose one, it was too big for the button: many Jupyter servers drop a file of over "
    '10 MB. Drag it into Jupyter\'s file browser instead, and give its name, such as "towns.csv".'
)


def opened(source: Any) -> tuple[str, BinaryIO]:
    """The file's name, and its bytes to read."""
    if not isinstance(source, str | os.PathLike):
        file = _uploaded(source)
        _check_bytes(len(file["content"]))
        return file.get("name", "upload"), io.BytesIO(file["content"])
    path = Path(source).expanduser()
    try:
        _check_bytes(path.stat().st_size)
        return path.name, path.open("rb")
    except OSError as error:
        raise ValueError(
            f"Cannot open {os.fspath(source)!r}: {error.strerror}. Give the path of a file on "
            f"the computer that runs Jupyter; a bare name is looked for in {Path.cwd()}."
        ) from None


def _uploaded(source: Any) -> Mapping:
    """The one file in a FileUpload, in its value or in an item of that."""
    files = source.value if is_from("ipywidgets", source, "FileUpload") else source
    files = [files] if isinstance(files, Mapping) else files
    if not isinstance(files, list | tuple) or not all(
        isinstance(file, Mapping) and "content" in file for file in files
    ):
        raise ValueError(
            f"Give a path or an ipywidgets FileUpload, not {type(source).__name__}. "
            "A table that is already in Python can go straight to kt.kmeans."
        )
    if not files:
        raise ValueError(NOTHING_UPLOADED)
    if len(files) > 1:
        raise ValueError(f"The upload holds {len(files)} files. Pass one, such as upload.value[0].")
    return files[0]


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The file is larger than {MAX_BYTES / 1e6:g} MB, which is the limit. "
            "Save a sample of its rows, or only the columns that you need."
        )
