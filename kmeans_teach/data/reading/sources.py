"""Open a user's file, whether it is on this computer or came through an upload button."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..dataframes import is_from
from ..limits import check_bytes

NOTHING_UPLOADED = (
    "The upload button holds no file. Running the cell that makes the button empties it, and so "
    "does Run All. Choose your file, then run only the cells below the button. If that does not "
    'help, drag the file into Jupyter\'s file browser and give its name, such as "towns.csv". '
    "That also works on servers that drop an upload of over 10 MB."
)


def opened(source: Any) -> tuple[str, bytes]:
    """The file's name, and its bytes."""
    if not isinstance(source, str | os.PathLike):
        file = _uploaded(source)
        check_bytes(len(file["content"]))
        return file.get("metadata", file).get("name", "upload"), bytes(file["content"])
    path = Path(source).expanduser()
    try:
        check_bytes(path.stat().st_size)
        return path.name, path.read_bytes()
    except OSError as error:
        raise ValueError(
            f"Cannot open {os.fspath(source)!r}: {error.strerror}. Give the path of a file on "
            f"the computer that runs Jupyter; a bare name is looked for in {Path.cwd()}."
        ) from None


def _uploaded(source: Any) -> Mapping:
    """The one file in a FileUpload, in its value or in an item of that."""
    files = source.value if is_from("ipywidgets", source, "FileUpload") else source
    if isinstance(files, Mapping):  # one file or, in ipywidgets 7, each file under its name
        files = [files] if "content" in files else list(files.values())
    is_list = isinstance(files, list | tuple)
    if not is_list or not all(isinstance(file, Mapping) and "content" in file for file in files):
        raise ValueError(
            f"Give a path or an ipywidgets FileUpload, not {type(source).__name__}. "
            "A table that is already in Python can go straight to kt.kmeans."
        )
    if not files:
        raise ValueError(NOTHING_UPLOADED)
    if len(files) > 1:
        raise ValueError(f"The upload holds {len(files)} files. Choose just one.")
    return files[0]
