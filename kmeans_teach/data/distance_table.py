"""A table of the distances between things, as an exam question gives it."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..algorithm.checks import as_table
from ..algorithm.step import Floats
from ..words import count, number
from .dataframes import as_frame, numbers_in, numbers_or_none
from .features import Features
from .identity import row_names
from .limits import check_size


def read_distances(data: Any) -> tuple[Features, Floats]:
    """The things, as points with no features, and the whole table. One triangle of it is enough."""
    if (table := as_frame(data)) is None:
        check_size(*getattr(data, "shape", ())[:2])
        values = as_table("the distances", data)
        index, names, source = range(len(values)), None, values
        columns = [f"x{place}" for place in range(values.shape[1])]
    else:
        check_size(*table.shape)
        names, columns = _names_and_columns(table)
        values, index, source = numbers_in(table, columns), table.index, table.assign()
    if len(values) != len(columns):
        raise ValueError(
            f"A table of distances has a row and a column for each point, but this has "
            f"{count(len(values), 'row')} and {count(len(columns), 'column')} of numbers. If the "
            'columns are features, leave out metric="precomputed". For a flat list from SciPy\'s '
            "pdist, use squareform."
        )
    features = Features.of(np.empty((len(values), 0)), [], index, [], row_names=names)
    return replace(features, source=source, inputs=columns), _whole(values, features)


def _names_and_columns(table: Any) -> tuple[Any, list[Any]]:
    """The points' names, if any, and the columns of distances in the order of the rows."""
    names, columns = row_names(table), list(table.columns)
    if len(columns) == len(table) + 1:  # a file has the names in its first column
        first = table[columns[0]]
        if numbers_or_none(first) is None or set(map(str, first)) == set(map(str, columns[1:])):
            names, columns = list(map(str, first)), columns[1:]
    if names is None and all(isinstance(column, str) for column in columns):
        names = columns
    by_name = {str(column): column for column in columns}
    if names is not None and sorted(map(str, names)) == sorted(by_name):
        columns = [by_name[str(name)] for name in names]
    return names, columns


def _whole(values: Floats, features: Features) -> Floats:
    """With an empty triangle filled in from the other, and checked."""
    above = ~np.tri(len(values), dtype=bool)
    for triangle in above, above.T:
        if np.isnan(values[triangle]).all() or not values[triangle].any():
            values = np.where(triangle, np.nan, values)
            break
    values = np.where(np.isnan(values), values.T, values)
    diagonal = np.eye(len(values), dtype=bool)
    values[diagonal & np.isnan(values)] = 0

    def refuse(wrong: np.ndarray, fault: str) -> None:
        for a, b in np.argwhere(wrong)[:1].tolist():
            there, back = (number(value, 12) for value in (values[a, b], values[b, a]))
            pair = f"The distance from {features.name(a)} to {features.name(b)}"
            raise ValueError(f"{pair} {fault.format(there=there, back=back)}")

    refuse(~np.isfinite(values), "is missing or infinite. Give a number for every pair.")
    rounding = 1e-9 * abs(values).max()
    refuse(values < -rounding, "is {there}, but a distance cannot be negative.")
    refuse(
        diagonal & (values > rounding),
        "is {there}, but a point is 0 from itself. If these are similarities, turn them into "
        "distances first, such as with 1 - table.",
    )
    refuse(
        abs(values - values.T) > rounding, "is {there} one way but {back} the other. Correct it."
    )
    return np.where(diagonal, 0, np.minimum(values, values.T).clip(0))
