"""A table as CSV, cell for cell as its file had it, with each row's cluster."""

import csv
import re
from dataclasses import replace
from typing import Any, TextIO

from ..algorithm.step import Ints
from ..data.dataframes import cluster_columns
from ..data.table import Table
from . import Clustering

# What Excel would work out as a formula. A signed number, or a dash for "no value", is not one.
_FORMULA = re.compile(r"\s*([=@]|[+-](?![-\d\s.,%]*$|[\d.]+[eE][+-]?\d+$))")


def write_clustered(run: Clustering, table: Table, rows: Ints, file: TextIO) -> None:
    """``rows`` has each row's place in the run's input. Open the file with ``newline=""``."""
    written = table.written
    assert written is not None
    run = replace(run, names=list(map(_as_text, run.names)))
    added = cluster_columns(table.columns, run.added_columns(rows))
    header = written.header
    lines: Any = zip(*written.columns, *added.values(), strict=True)
    if written.origin.sheet is not None:  # Its text was safely text there, and would not be here.
        header, lines = list(map(_as_text, header)), (map(_as_text, row) for row in lines)
    file.write("\ufeff")  # Without this mark, Excel does not know that the file is UTF-8.
    writer = csv.writer(file, delimiter=written.separator)
    writer.writerow([*header, *added])
    writer.writerows(lines)


def _as_text(cell: Any) -> Any:
    """An apostrophe is how a spreadsheet is told that a cell is text."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
