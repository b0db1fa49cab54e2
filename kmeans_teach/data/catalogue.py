"""The teaching data sets, by name. ``datasets/README.md`` gives their sources and licences."""

from __future__ import annotations

import csv
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..algorithm.checks import one_of, whole_number
from ..words import listing
from .bundled import bundled
from .customers import gym_members, transactions
from .downloads import DOWNLOADS, fetch, is_downloaded
from .features import Features, choose_features
from .shapes import SHAPES
from .table import Table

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
        Where there is no pandas, as in a web page, a small table that is used in the same way.

    Examples
    --------
    >>> load("farms").shape
    (18, 3)
    """
    _check_name(name)
    seed = None if seed is None else whole_number("seed", seed, least=0)
    if name in FILES or name in GENERATED:
        return load_table(name, seed).for_user()
    table = _published(name) if name in DOWNLOADS else FROM_SKLEARN[name]()
    table.attrs["no_codes"] = list(table.columns)
    return table


def load_table(name: str, seed: int | None = 0) -> Table:
    """``load(name)`` with NumPy alone, for a data set that is ours."""
    if one_of("data set", name, [*FILES, *GENERATED]) in GENERATED:
        columns = GENERATED[name](np.random.default_rng(seed))
    else:
        with _file(name).open(encoding="utf-8") as file:
            written = zip(*csv.reader(file), strict=True)
            columns = {header: _values(cells) for header, *cells in written}
    table = Table.of(columns, attrs={"no_codes": list(columns)})
    return table.set_index(FILES[name]) if FILES.get(name) else table


def load_features(name: str, columns: Any = None) -> Features:
    return choose_features(load_table(name), columns)


def _values(cells: list[str]) -> np.ndarray:
    """Our own files are tidy, so they need none of ``read_table``."""
    for kind in (int, float):
        with suppress(ValueError):
            return np.array([kind(cell or "nan") for cell in cells])
    return np.array([cell or np.nan for cell in cells], object)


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


def _published(name: str) -> pd.DataFrame:
    import pandas as pd

    return pd.read_csv(fetch(name), index_col=DOWNLOADS[name].index_column)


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
