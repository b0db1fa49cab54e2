"""A long CSV file of nothing but numbers, which NumPy can read without keeping them as text."""

import re
import warnings
from collections.abc import Callable

import numpy as np

from ...progress import Advance
from ..limits import check_file
from ..table import Table
from .body import without_sums
from .columns import sample_of
from .grid import TOP_ROWS

LONG_FILE, BLOCK = 500_000, 50_000  # bytes, and rows


def read_plain(raw: bytes, read: Callable[[bytes], Table], advance: Advance) -> Table | None:
    """``read`` judges the header and a sample. None unless there is nothing to remark on."""
    header, _, body = raw.partition(b"\n")
    if len(body) < LONG_FILE or body.translate(None, b"0123456789.e-,\r\n"):
        return None
    check_file(body.count(b"\n") - TOP_ROWS)
    if re.search(rb"0(?<=[,\r\n]0)\d", raw):  # A cell that starts like 02134 is a code.
        return None
    lines, blocks = body.decode().splitlines(), []
    try:
        sample = read(header + "\n".join(["", *sample_of(lines)]).encode())
        if sample.attrs["notes"] or len(sample) != len(sample_of(lines)):
            return None
        kinds = [("", "i8" if column.dtype.kind == "i" else "f8") for _, column in sample.items()]
        with warnings.catch_warnings(action="error"):  # Before NumPy 2.3, 1.5 may pass for 1.
            for start in range(0, len(lines), BLOCK):
                some = lines[start : start + BLOCK]
                blocks.append(np.loadtxt(some, kinds, comments=None, delimiter=",", ndmin=1))
                advance(2 * len(some) / len(lines))
    except (ValueError, Warning):
        return None
    columns = [np.concatenate([block[name] for block in blocks]) for name in blocks[0].dtype.names]
    check_file(rows := len(columns[0]), len(columns))
    if without_sums(columns, np.arange(rows), []) != slice(None):
        return None
    return Table(dict(zip(sample.columns, columns, strict=True)), range(rows), attrs=sample.attrs)
