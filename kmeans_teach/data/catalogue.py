"""The teaching data sets, by name. ``datasets/README.md`` gives their sources and licences."""

from __future__ import annotations

import csv
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..algorithm.checks import one_of
from ..algorithm.step import Floats
from ..words import listing
from .bundled import bundled
from .customers import gym_members, transactions
from .dataframes import named
from .downloads import DOWNLOADS, fetch, is_downloaded
from .features import Features
from .measurements import measurements
from .shapes import SHAPES

if TYPE_CHECKING:
    import pandas as pd


def load(name: str, *, seed: int | None = 0) -> pd.DataFrame:
    """Get a teaching data set, as a fresh table that is yours to change.

    Parameters
    ----------
    name : str
        Tables: ``"shop_visits"``, ``"penguins"``, ``"farms"``, ``"iris"``,
        ``"eight_points"``, ``"gym_members"``, ``"transactions"``.
        Pictures: ``"digits"``, ``"photo"``.
        Shapes, with columns ``x``, ``y`` and the true ``group``: ``"blobs"``, ``"unequal_sizes"``,
        ``"unequal_spreads"``, ``"stretched"``, ``"rings"``, ``"moons"``, ``"outliers"``,
        ``"uniform"``, ``"one_blob"``.
        Published examples, downloaded on first use: ``"website_visits"``, ``"mall_customers"``,
        ``"businesses"``. The environment variable ``KMEANS_TEACH_DATA`` names their folder.
    seed : int or None
        Another seed draws another sample of a shape, the gym members or the transactions.

    Returns
    -------
    pandas.DataFrame

    Examples
    --------
    >>> load("farms").shape
    (18, 3)
    """
    import pandas as pd

    _check_name(name)
    if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}.")
    if name in GENERATED:
        return pd.DataFrame(GENERATED[name](np.random.default_rng(seed)))
    if name in DOWNLOADS:
        return pd.read_csv(fetch(name), index_col=DOWNLOADS[name].index_column)
    if name in FILES:
        return pd.read_csv(_file(name), index_col=FILES[name])
    return FROM_SKLEARN[name]()


def load_features(name: str, columns: Any = None) -> Features:
    """The features of ``load(name)`` with NumPy alone, for a data set that is ours."""
    table: dict[str, Any]
    if one_of("data set", name, [*FILES, *GENERATED]) in GENERATED:
        table = GENERATED[name](np.random.default_rng(0))
    else:
        with _file(name).open(encoding="utf-8") as file:
            table = {header: cells for header, *cells in zip(*csv.reader(file), strict=True)}
    index, row_names = list(range(len(next(iter(table.values()))))), None
    if index_column := FILES.get(name):
        index = [int(cell) if cell.isdigit() else cell for cell in table.pop(index_column)]
        row_names = [f"{index_column} {row}" if isinstance(row, int) else row for row in index]
    numbers = {header: _numbers(cells) for header, cells in table.items()}
    columns, notes = measurements(numbers.items()) if columns is None else (columns, [])
    names = named(columns, [header for header, cells in numbers.items() if cells is not None])
    values = np.array([numbers[header] for header in names]).T.copy()
    return Features.of(values, names, index, notes, row_names=row_names)


def _numbers(cells: Any) -> Floats | None:
    try:
        return np.array([np.nan if cell in ("", "NA") else float(cell) for cell in cells])
    except (TypeError, ValueError):
        return None


def _file(name: str) -> Path:
    return bundled("datasets") / f"{name}.csv"


def practice_file() -> Path:
    """The path of a made-up file that is as untidy as a real one, to try ``read_table`` on."""
    return _file("bike_stations")


def is_cached(name: str) -> bool:
    """Whether ``load(name)`` works without a network.

    Examples
    --------
    >>> is_cached("penguins")
    True
    """
    _check_name(name)
    return name in OFFLINE or is_downloaded(name)


def _check_name(name: str) -> None:
    if not isinstance(name, str) or name not in NAMES:
        raise ValueError(
            f"There is no data set called {name!r}. Choose from "
            f"{listing(NAMES, most=len(NAMES), last='or')}. For a file, use kt.read_table."
        )


# pandas and scikit-learn are slow to import, so each waits until a data set needs it.


def _iris() -> pd.DataFrame:
    import pandas as pd
    from sklearn.datasets import load_iris

    iris = load_iris()
    columns = ["sepal_length", "sepal_width", "petal_length", "petal_width"]
    return pd.DataFrame(iris.data, columns=columns).assign(species=iris.target_names[iris.target])


def _digits() -> pd.DataFrame:
    import pandas as pd
    from sklearn.datasets import load_digits

    digits = load_digits()
    pixels = pd.DataFrame(digits.data.astype(np.int64), columns=digits.feature_names)
    # As text, so that the answer is never taken for a 65th feature.
    return pixels.assign(digit=digits.target.astype(str))


def _photo() -> pd.DataFrame:
    from PIL import Image
    from sklearn.datasets import load_sample_image

    from .reading.photos import pixel_table

    return pixel_table(Image.fromarray(load_sample_image("china.jpg")).reduce(4))


# Each file in ``datasets``, with the column that names its rows.
FILES = {"shop_visits": None, "penguins": None, "farms": "farm", "eight_points": "point"}
GENERATED = {"gym_members": gym_members, "transactions": transactions, **SHAPES}
FROM_SKLEARN: dict[str, Callable[[], pd.DataFrame]] = {
    "iris": _iris,
    "digits": _digits,
    "photo": _photo,
}
OFFLINE = (*FILES, *FROM_SKLEARN, *GENERATED)
NAMES = (*OFFLINE, *DOWNLOADS)
