"""Tables with named columns. Only someone who gives us one waits for pandas."""

import re
import sys
from numbers import Real
from typing import Any

import numpy as np

from ..algorithm.checks import NO_CATEGORIES
from ..algorithm.step import Floats
from .limits import MAX_ROWS, check_length
from .table import Table, gaps_in, named


def is_from(library: str, data: Any, *kinds: str) -> bool:
    """Whether the data is one of a library's kinds, without importing the library."""
    module = sys.modules.get(library)
    return module is not None and isinstance(data, tuple(getattr(module, kind) for kind in kinds))


def as_frame(data: Any) -> Any:
    """The data as a DataFrame (without pandas, a Table) if it has named columns, or None."""
    if isinstance(data, Table):
        return data.for_user()
    if is_from("pandas", data, "DataFrame", "Series"):
        return data if data.ndim == 2 else data.to_frame(data.name or "x0")
    if is_from("polars", data, "Series"):
        data = {data.name or "x0": data.to_numpy()}
    elif is_from("polars", data, "DataFrame", "LazyFrame"):
        rows = data.lazy().head(MAX_ROWS + 1).collect()
        data = {column.name: column.to_numpy() for column in rows}
    check_length(data)
    if isinstance(data, dict) and all(cell is None or np.isscalar(cell) for cell in data.values()):
        data = [data]  # a single row
    if isinstance(data, dict) or (isinstance(data, list) and data and isinstance(data[0], dict)):
        return _from_dicts(data)
    return None


def _from_dicts(data: dict | list[dict]) -> Any:
    """A table from a dict of columns, or from a dict for each row."""
    try:
        import pandas
    except ImportError:
        if isinstance(data, list):
            names = dict.fromkeys(name for row in data for name in row)
            data = {name: [row.get(name) for row in data] for name in names}
        return Table.of(data)
    return pandas.DataFrame(data)


def with_clusters(data: Any, added: dict[str, Any]) -> Any:
    """A copy of the data with the clusters in new columns, whose names are not taken."""
    table = data if isinstance(data, Table) else as_frame(data)
    if table is None:
        columns = np.reshape(data, (len(data), -1)).T
        table = as_frame({f"x{place}": column for place, column in enumerate(columns)})
    added = cluster_columns(list(table.columns), added)
    if is_from("polars", data, "DataFrame", "LazyFrame"):
        return data.with_columns(sys.modules["polars"].Series(*new) for new in added.items())
    return table.assign(**added)


def cluster_columns(taken: list[Any], added: dict[str, Any]) -> dict[str, Any]:
    """The added columns, each given by its heading's ending, under headings that are not taken."""
    column, copies = "cluster", 1
    while any(column + ending in taken for ending in ("_name", *added)):
        copies += 1
        column = f"cluster_{copies}"
    return {column + ending: cells for ending, cells in added.items()}


def numbers_or_none(column: Any) -> Floats | None:
    """A table's column as floats, NaN where missing; None if it holds anything else."""
    if isinstance(column, np.ndarray):
        numeric = column.dtype.kind in "iuf" or (
            column.dtype == object
            and all(isinstance(cell, Real) and not isinstance(cell, bool) for cell in column)
        )
        return column.astype(float) if numeric else None
    if column.dtype == object:
        kind = sys.modules["pandas"].api.types.infer_dtype(column)
        numeric = kind in ("integer", "floating", "mixed-integer-float", "decimal")
    else:
        numeric = column.dtype.kind in "iuf"
    if numeric:
        return column.to_numpy(float, na_value=np.nan)
    return None if column.notna().any() else np.full(len(column), np.nan)


def as_feature(column: Any) -> Floats | None:
    """The same, but True and False are also numbers."""
    if column.dtype.kind == "b":
        column = column.astype(int if isinstance(column, np.ndarray) else "Int8")
    return numbers_or_none(column)


def numbers_in(table: Any, names: list[Any]) -> Floats:
    """These columns of a table, as a fresh array of floats."""
    values = np.empty((len(table), len(named(names, list(table.columns)))))
    for place, name in enumerate(names):
        numbers = as_feature(table[name])
        if numbers is None:
            raise ValueError(_why_not_numbers(name, table[name]))
        values[:, place] = numbers
    return values


def _why_not_numbers(name: Any, column: Any) -> str:
    if column.dtype.kind in "mM":
        since = "" if column.dtype.kind == "m" else f" - table[{name!r}].min()"
        return (
            f"Column {name!r} holds dates or times. Turn them into a number of days first: "
            f"(table[{name!r}]{since}).dt.days."
        )
    cells = list(map(str, column[~gaps_in(column)]))
    example = next((cell for cell in cells if not re.fullmatch(r"[-+\d.eE ]+", cell)), cells[0])
    if all(re.match(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b", cell) for cell in cells):
        return (
            f"Column {name!r} holds dates, such as {example!r}. Turn them into a number of days "
            f"first: days = pd.to_datetime(table[{name!r}]), then (days - days.min()).dt.days."
        )
    return (
        f"Column {name!r} holds text or categories, such as {example!r}. {NO_CATEGORIES} "
        "Leave it out or, if it is a measurement, convert it to numbers."
    )
