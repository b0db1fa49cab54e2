"""The most that we take on."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_FEATURES = 5_000
MAX_LISTED = 100_000_000  # numbers in nested lists or ranges

# A web page may be on a phone, so it reads smaller files.
IN_A_PAGE = sys.platform == "emscripten"
PAGE_BYTES, PAGE_ROWS, PAGE_CELLS = 20_000_000, 100_000, 1_000_000
PAGE_LIMIT = f"{PAGE_ROWS:,} rows, {PAGE_CELLS:,} cells and {PAGE_BYTES / 1e6:g} MB"
TOO_LARGE_FOR_A_PAGE = (
    f"This file is too large for a web page, which takes up to {PAGE_LIMIT}. "
    "Use this lesson's notebook in Jupyter, which takes far more, or save a part of the table."
)


def check_size(rows: int = 0, features: int = 0) -> None:
    """Refuse a table that is past the limits."""
    if rows > MAX_ROWS:
        raise ValueError(
            f"The data has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of them."
        )
    if features > MAX_FEATURES:
        raise ValueError(
            f"The data has {features:,} columns and the limit is {MAX_FEATURES:,}. "
            "Keep the ones that you want to cluster on."
        )


def check_file(rows: int, columns: int = 0) -> None:
    if IN_A_PAGE and (rows > PAGE_ROWS or rows * columns > PAGE_CELLS):
        raise ValueError(TOO_LARGE_FOR_A_PAGE)
    check_size(rows, columns)


def check_bytes(size: int) -> None:
    if IN_A_PAGE and size > PAGE_BYTES:
        raise ValueError(TOO_LARGE_FOR_A_PAGE)
    if size > MAX_BYTES:
        raise ValueError(
            f"The file is larger than {MAX_BYTES / 1e6:g} MB, which is the limit. "
            "Save a sample of its rows, or only the columns that you need."
        )


def check_length(data: Any) -> None:
    """Refuse a list, range or generator that is too long, before anything makes an array of it."""
    if isinstance(data, dict):
        check_size(features=len(data))
        for column in data.values():
            check_length(column)
        return
    rows = _length(data)
    check_size(rows)
    # Rows that are ranges cost nothing to hold, so it takes only a few of them to fill the memory.
    features = max(map(_length, islice(data, 1_000))) if rows else 0
    check_size(features=features)
    if rows * features > MAX_LISTED:
        raise ValueError(
            f"The data is a list of more than {MAX_LISTED:,} numbers, which is the limit. "
            "Use a sample of its rows."
        )


def _length(data: Any) -> int:
    if isinstance(data, Iterator):
        raise ValueError(
            f"Got a {type(data).__name__} object, which can be read only once and may never end. "
            "Make a list of it first: list(...)."
        )
    # An array has a shape, which is checked without this.
    is_sequence = hasattr(data, "__len__") and hasattr(data, "__getitem__")
    if not is_sequence or isinstance(data, str | type) or hasattr(data, "shape"):
        return 0
    try:
        return len(data)
    except OverflowError:  # such as range(10**30)
        return MAX_ROWS + 1
