"""Tables with named columns. Only someone who gives us one waits for pandas."""

import sys
from difflib import get_close_matches
from typing import Any

import numpy as np

from ..algorithm.checks import NO_CATEGORIES
from ..algorithm.step import Floats, Ints
from ..words import listing


def is_from(library: str, data: Any, *kinds: str) -> bool:
    """Whether the data is one of a library's kinds, without importing the library."""
    module = sys.modules.get(library)
    return module is not None and isinstance(data, tuple(getattr(module, kind) for kind in kinds))


def as_frame(data: Any) -> Any:
    """The data as a pandas DataFrame if it has named columns, or None."""
    if is_from("pandas", data, "DataFrame", "Series"):
        return data if data.ndim == 2 else data.to_frame(data.name or "x0")
    if is_from("polars", data, "Series"):
        data = {data.name or "x0": data.to_numpy()}
    elif is_from("polars", data, "DataFrame", "LazyFrame"):
        data = {column.name: column.to_numpy() for column in data.lazy().collect()}
    if isinstance(data, dict) and all(cell is None or np.isscalar(cell) for cell in data.values()):
        data = [data]  # a single row
    if isinstance(data, dict) or (isinstance(data, list) and data and isinstance(data[0], dict)):
        import pandas

        return pandas.DataFrame(data)
    return None


def with_clusters(data: Any, labels: Ints, names: list[str] | None) -> Any:
    """A copy of the data with the clusters in new columns, whose names are not taken."""
    import pandas as pd

    table = as_frame(data)
    if table is None:
        table = pd.DataFrame(data).add_prefix("x")
    column, copies = "cluster", 1
    while column in table or f"{column}_name" in table:
        copies += 1
        column = f"cluster_{copies}"
    added: dict[str, Any] = {column: labels}
    if names:
        added[f"{column}_name"] = [names[label] if label >= 0 else None for label in labels]
    if is_from("polars", data, "DataFrame", "LazyFrame"):
        return data.with_columns(sys.modules["polars"].Series(*new) for new in added.items())
    return table.assign(**added)


def numbers_or_none(column: Any) -> Floats | None:
    """A DataFrame's column as floats, NaN where missing; None if it holds anything else."""
    if column.dtype == object:
        kind = sys.modules["pandas"].api.types.infer_dtype(column)
        numeric = kind in ("integer", "floating", "mixed-integer-float", "decimal")
    else:
        numeric = column.dtype.kind in "iuf"
    if numeric:
        return column.to_numpy(float, na_value=np.nan)
    return None if column.notna().any() else np.full(len(column), np.nan)


def numbers_in(table: Any, names: list[Any]) -> Floats:
    """These columns of a DataFrame, as a fresh array of floats."""
    values = np.empty((len(table), len(named(names, list(table.columns)))))
    for place, name in enumerate(names):
        column = table[name]
        numbers = numbers_or_none(column.astype("Int8") if column.dtype.kind == "b" else column)
        if numbers is None:
            raise ValueError(_why_not_numbers(name, column))
        values[:, place] = numbers
    return values


def _why_not_numbers(name: Any, column: Any) -> str:
    if column.dtype.kind in "mM":
        since = "" if column.dtype.kind == "m" else f" - table[{name!r}].min()"
        return (
            f"Column {name!r} holds dates or times. Turn them into a number of days first: "
            f"(table[{name!r}]{since}).dt.days."
        )
    cells = column.dropna().astype(str)
    odd = cells[~cells.str.fullmatch(r"[-+\d.eE ]+")]
    example = (odd if len(odd) else cells).iloc[0]
    if cells.str.match(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b").all():
        return (
            f"Column {name!r} holds dates, such as {example!r}. Turn them into a number of days "
            f"first: days = pd.to_datetime(table[{name!r}]), then (days - days.min()).dt.days."
        )
    return (
        f"Column {name!r} holds text or categories, such as {example!r}. {NO_CATEGORIES} "
        "Leave it out or, if it is a measurement, convert it to numbers."
    )


def named(columns: Any, known: list[Any]) -> list[Any]:
    """One name or several, as a list. Refuses any that is not known, or is there twice."""
    names = list(columns) if np.iterable(columns) and not isinstance(columns, str) else [columns]
    if not names:
        raise ValueError("columns is empty. Name at least one column, or leave columns= out.")
    for name in names:
        if name not in known:
            spellings = {str(other).lower(): other for other in known}
            close = get_close_matches(str(name).lower(), spellings, 1)
            hint = f"Did you mean {spellings[close[0]]!r}? " if close else ""
            choices = listing(map(repr, known), most=12)
            raise ValueError(f"There is no column {name!r}. {hint}The columns are {choices}.")
        if names.count(name) > 1 or known.count(name) > 1:
            raise ValueError(f"Column {name!r} appears twice. Remove or rename one of the two.")
    return names
