"""A scikit-learn script that gets a run's clusters from the same file, without this toolkit.

Whatever comes from the file is written with ``repr``, so that it stays text.
"""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..algorithm.step import Floats
from ..data.dataframes import numbers_in
from ..data.table import Origin, Table, Written
from ..run import Run

NUMBER = r'''
def number(cell, decimal):
    """The number in a cell such as "$1,234.5", or NaN if there is none."""
    thousands = "," if decimal == "." else "."
    plain = re.sub(rf"[\s$€£{thousands}]", "", cell).replace(decimal, ".").replace("−", "-")
    found = re.search(r"-?\d*\.?\d+([eE][-+]?\d+)?", plain)
    return float(found[0]) if found else np.nan
'''
SCRIPT = '''\
"""Cluster a table with scikit-learn. Put this script and the table in one folder, and run it there.

It needs: pip install pandas scikit-learn{more_libraries}
"""

{csv}import re

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
{scaler_import}
FILE = {file!r}
# Each feature's column, counting from 0, and its decimal mark.
FEATURES = {{
{features}
}}

{number}

# Read every cell as text, and keep the rows of the table.
{reading}

table = pd.DataFrame(index=cells.index)
for name, (column, decimal) in FEATURES.items():
    table[name] = [number(cell, decimal) for cell in cells[column]]
{corrections}
# k-means cannot use a row that has a gap.
complete = table.dropna()
points = complete.copy()
{scaling}
# Other starts can end in other clusters, or number them differently. So this starts from the
# centroids in the report, and k-means confirms them. To search afresh, use
# KMeans(n_clusters={k}, n_init=10, random_state=0).{tie}
start = [
{start}
]
model = KMeans(n_clusters={k}, init=start, n_init=1, tol=0{stop}).fit(points)

# Each row's cluster, or -1 if the row was left out.
labels = pd.Series(model.labels_, complete.index).reindex(table.index, fill_value=-1)
print("Rows in each cluster:", np.bincount(model.labels_).tolist())
print(complete.groupby(model.labels_).mean().T.round(3))
'''
SCALERS = {True: "StandardScaler", "minmax": "MinMaxScaler", False: ""}
TIE = (
    "\n# A point is exactly as near to two centroids, so scikit-learn may settle it the other way."
)


def script(table: Table, run: Run) -> str:
    written = table.written
    assert written
    is_workbook, scaler = written.origin.sheet is not None, SCALERS[run.standardize]
    features, corrections = [], []
    for name in run.columns:
        place = written.places[table.columns.index(name)]
        decimal, odd_cells = _how_to_read(table, written, name)
        features.append(f"    {name!r}: ({place}, {decimal!r}),")
        for value, cells in odd_cells.items():
            corrections.append(f"table.loc[cells[{place}].isin({cells!r}), {name!r}] = {value}\n")
    start, has_tie = _start(run)
    return SCRIPT.format(
        more_libraries=" python-calamine" * is_workbook,
        csv="" if is_workbook else "import csv\n",
        scaler_import=scaler and f"from sklearn.preprocessing import {scaler}\n",
        file=table.attrs["file"],
        features="\n".join(features),
        number=NUMBER,
        reading="\n".join([*_opening(written.origin), *_choosing_rows(written.rows)]),
        corrections="".join(
            ["# Cells that are written in other ways.\n" * bool(corrections), *corrections]
        ),
        scaling="".join(_scaling(run, scaler)),
        k=run.k,
        tie=TIE * has_tie,
        start="\n".join(f"    {centroid}," for centroid in start.tolist()),
        stop="" if run.converged else ", max_iter=1",
    )


def _opening(origin: Origin) -> Iterator[str]:
    if origin.sheet is not None:
        yield "as_text = {'header': None, 'dtype': str, 'keep_default_na': False}"
        yield f"cells = pd.read_excel(FILE, {origin.sheet!r}, engine='calamine', **as_text)"
        return
    lines, options = "file", f"delimiter={origin.separator!r}"
    if origin.separator == " ":
        lines = r"(line.replace('\t', ' ').strip() for line in file)"
    if origin.is_arff:
        lines = """('' if line[0] in '%@' else line.replace("'", '"') for line in file)"""
    if origin.padded or origin.separator == " ":
        options += ", skipinitialspace=True"
    yield f"with open(FILE, encoding={origin.encoding!r}, newline='') as file:"
    yield f"    rows = csv.reader({lines}, {options})"
    yield "    cells = pd.DataFrame([dict(enumerate(row)) for row in rows])"


def _choosing_rows(rows: np.ndarray) -> Iterator[str]:
    yield f"cells = cells.loc[{rows[0]}:{rows[-1]}].fillna('').map(str.strip)"
    blank = np.setdiff1d(np.arange(rows[0], rows[-1]), rows)
    if len(blank):
        yield (
            f"cells = cells.drop({blank.tolist()})  # blank lines"
            if len(blank) <= 12
            else "cells = cells[(cells != '').any(axis=1)]"
        )


def _how_to_read(table: Table, written: Written, name: str) -> tuple[str, dict[str, list[str]]]:
    """A column's decimal mark; and, by their value, the cells that ``number`` would misread."""
    defined: dict[str, Any] = {"re": re, "np": np}
    exec(NUMBER, defined)  # the script's own function, so that this tests what will run
    cells = np.strings.strip(written.columns[table.columns.index(name)]).tolist()
    values = dict(zip(cells, numbers_in(table, [name])[:, 0].tolist(), strict=True))
    misread: dict[str, list[str]] = {}
    for decimal in ".,":
        read = (defined["number"](cell, decimal) for cell in values)
        pairs = zip(values.items(), read, strict=True)
        misread[decimal] = [c for (c, x), y in pairs if x != y and (x == x or y == y)]
        if not misread[decimal]:
            break
    decimal = min(misread, key=lambda mark: len(misread[mark]))
    odd_cells: dict[str, list[str]] = {}
    for cell in misread[decimal]:
        spellings = odd_cells.setdefault(repr(values[cell]).replace("nan", "np.nan"), [])
        spellings.append(cell)
        if written.origin.sheet is not None and re.fullmatch(r"\d+-\d+-\d+", cell):
            spellings.append(f"{cell} 00:00:00")  # as pandas writes a date
    return decimal, odd_cells


def _scaling(run: Run, scaler: str) -> Iterator[str]:
    if (logs := run.options["log"]) is True:
        yield "points = np.log1p(points)\n"
    elif logs:
        yield f"logged = {logs!r}\npoints[logged] = np.log1p(points[logged])\n"
    if scaler:
        yield f"points = {scaler}().fit_transform(points)\n"


def _start(run: Run) -> tuple[Floats, bool]:
    """Centroids in the script's units, with no more digits than it takes; and if there is a tie."""
    # A run that was cut short is repeated for its last iteration.
    step, points = run.steps[-1 if run.converged else -4], run.points
    # StandardScaler divides by n, where we divide by n − 1.
    stretch = (len(points) / (len(points) - 1)) ** 0.5 if run.standardize is True else 1
    points, exact = points * stretch, step.centroids * stretch
    if run.k > 1 and not _is_clear(points, exact, step.labels):
        return exact, True
    rounded = (exact.round(decimals) for decimals in range(3, 12) if run.converged)
    return next((start for start in rounded if _is_clear(points, start, step.labels)), exact), False


def _is_clear(points: Floats, centroids: Floats, labels: np.ndarray) -> bool:
    """Whether each point is nearer to its own centroid than to any other, beyond rounding."""
    squares = np.column_stack([((points - centroid) ** 2).sum(axis=1) for centroid in centroids])
    own = squares[np.arange(len(points)), labels]
    return bool(((squares <= own[:, np.newaxis] * (1 + 1e-9)).sum(axis=1) == 1).all())
