"""Where the data sets and the lessons are."""

from pathlib import Path

FIRST_LESSON = "01_watch_it_run.ipynb"


def bundled(folder: str) -> Path:
    """A wheel keeps ``datasets`` and ``notebooks`` inside the package; a checkout, beside it."""
    package = Path(__file__).resolve().parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder
