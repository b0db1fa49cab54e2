"""Saving the user's own table, cell for cell as it was written, with each row's cluster."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from ..data.dataframes import as_frame, numbers_or_none
from ..data.reading.tables import read_file
from ..data.table import Table
from ..files import replacing
from ..run import Clustering, as_clustering
from ..run.clustered_file import write_clustered


def save_table(run: Any, path: Path, source: Any) -> Path:
    run = as_clustering(run)
    if source is None or (not isinstance(source, dict) and as_frame(source) is not None):
        raise ValueError(
            "To save a table, give the file or the upload that it was read from, as in "
            'kt.save(run, "clustered.csv", source="towns.xlsx"). For a table that you made in '
            "Python, use run.attach(table).to_csv(...)."
        )
    table = read_file(source, **run.features.read_with)
    is_path = isinstance(source, str | os.PathLike)
    if is_path and path.exists() and path.samefile(Path(source).expanduser()):
        raise ValueError(f"Saving to {path} would replace your own file. Choose another name.")
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        write_clustered(run, table, _rows(run, table), file)
    return path


def _rows(run: Clustering, table: Table) -> np.ndarray:
    """Each row's place in the run's input. If its features were made later, only its name tells."""
    index_name = getattr(run.features.index, "name", None)
    if index_name in table.columns and not set(run.columns) <= set(table.columns):
        table = table.set_index(index_name)
    refusal = f"{table.attrs['file']} is not the table that was clustered, so nothing was saved."
    try:
        found = run.features.find(table)
    except ValueError as error:
        raise ValueError(f"{refusal} {error}") from None
    used = np.isin(found, run.features.rows)
    # The saved cells must be those that were clustered, and not merely in the same order.
    points = run.features.values[run.features.rows.searchsorted(found[used])]
    for name, values in zip(run.columns, points.T, strict=True):
        theirs = numbers_or_none(table[name]) if name in table else None
        if theirs is not None and not np.allclose(theirs[used], values, 1e-12, 0):
            raise ValueError(
                f"{refusal} Its column {name!r} has other values. If you changed them in Python, "
                "save your own table with run.attach(table).to_csv(...)."
            )
    return found
