"""A table as CSV, cell for cell as its file had it, with each row's cluster."""

import csv
from collections.abc import Iterable
from dataclasses import replace
from typing import TextIO

from ..algorithm.step import Ints
from ..data.dataframes import cluster_columns
from ..data.table import Table
from ..words import spreadsheet_text
from . import Clustering


def write_clustered(run: Clustering, table: Table, rows: Ints, file: TextIO) -> None:
    """``rows`` has each row's place in the run's input. Open the file with ``newline=""``."""
    written = table.written
    assert written is not None
    run = replace(run, names=list(map(spreadsheet_text, run.names)))
    added = cluster_columns(table.columns, run.added_columns(rows))
    header, columns = written.header, list[Iterable[str]](written.columns)
    if written.origin.sheet is not None:  # Its text was safely text there, and would not be here.
        header = list(map(spreadsheet_text, header))
        columns = [map(spreadsheet_text, column) for column in columns]
    file.write("\ufeff")  # Without this mark, Excel does not know that the file is UTF-8.
    writer = csv.writer(file, delimiter=written.separator)
    writer.writerow([*header, *added])
    writer.writerows(zip(*columns, *added.values(), strict=True))
