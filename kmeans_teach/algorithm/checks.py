"""Refusing bad input, with a message that says what is wrong and how to fix it."""

from collections.abc import Collection
from datetime import date, timedelta
from numbers import Number
from typing import Any

import numpy as np

from ..words import count, listing
from .step import Floats

NO_CATEGORIES = (
    "k-means needs distances and means, and categories have neither: there is no halfway between "
    "two names."
)
NO_DATES = (
    "Turn them into numbers in a unit that you choose, such as days since the first: "
    '(dates - dates.min()) / np.timedelta64(1, "D").'
)


def whole_number(name: str, value: Any, least: int = 1) -> int:
    numeric = isinstance(value, int | float | np.integer | np.floating)
    if not numeric or isinstance(value, bool) or value % 1 or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def true_or_false(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        options = listing(map(repr, choices), most=12, last="or")
        raise ValueError(f"Unknown {name} {value!r}. Choose {options}.")
    return value


def as_table(name: str, values: Any) -> Floats:
    """A fresh table of floats, one row per point, NaN where missing. A flat list is one feature."""
    shape = f"Give {name} as rows of numbers, all of one length, like [[1, 2], [3, 4]]."
    if hasattr(values, "toarray"):
        raise ValueError(
            f"Got a sparse matrix for {name}, and centroids are not sparse. Use its .toarray(), or "
            "if that is too large, reduce it first with scikit-learn's TruncatedSVD."
        )
    try:
        table = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. {shape}") from None
    if table.ndim == 0:
        hint = "Use kt.load(name) or kt.read_table(path) first." if isinstance(values, str) else ""
        raise ValueError(f"Got a single {type(values).__name__} for {name}. {hint or shape}")
    if table.ndim == 3 and table.shape[2] in (3, 4):
        raise ValueError(
            f"The shape of {name} is {table.shape}, like an image's. To cluster its colours, give "
            f"one row per pixel: np.reshape(image, (-1, {table.shape[2]})), or kt.read_photo(path)."
        )
    if table.ndim > 2:
        raise ValueError(f"There are {table.ndim} dimensions in {name} {table.shape}. {shape}")
    if table.size == 0:
        raise ValueError(f"There are no {'columns' if len(table) else 'rows'} in {name}. {shape}")
    if table.dtype.kind not in "biuf":
        for cell in table.flat if table.dtype.kind in "mM" else np.asarray(values, object).flat:
            if isinstance(cell, date | timedelta | np.datetime64 | np.timedelta64):
                raise ValueError(f"There are dates or times in {name}, such as {cell}. {NO_DATES}")
            if isinstance(cell, str | bytes):
                raise ValueError(f"There is text in {name}: {cell!r}. {NO_CATEGORIES} Remove it.")
            if cell is not None and (not isinstance(cell, Number) or isinstance(cell, complex)):
                raise ValueError(f"{cell!r} in {name} is not a real number. {shape}")
    table = np.array(table.reshape(len(table), -1), float, order="C")
    if hasattr(values, "filled"):  # a masked array
        table[np.ma.getmaskarray(values).reshape(table.shape)] = np.nan
    return table


def check_finite(name: str, table: Floats) -> None:
    if not np.isfinite(table).all():
        row = np.isfinite(table).all(axis=1).argmin()
        fault = "an infinite" if np.isinf(table[row]).any() else "a missing (NaN)"
        raise ValueError(f"Row {row} of {name} has {fault} value. Correct it or remove the row.")


def as_centroids(values: Any, features: int) -> Floats:
    centroids = as_table("the centroids", values)
    if np.ndim(values) == 1 and len(centroids) == features:  # a lone centroid, written flat
        centroids = centroids.T
    if centroids.shape[1] != features:
        raise ValueError(
            f"The points have {count(features, 'feature')} but the centroids have "
            f"{centroids.shape[1]}. Give one row per centroid, with one number per feature."
        )
    check_finite("the centroids", centroids)
    return centroids


def check_distinct(points: Floats, k: int) -> None:
    if (distinct := count_distinct(points, k)) < k:
        raise ValueError(
            f"Cannot make {k} clusters from only {count(distinct, 'distinct point')}. "
            f"Choose k of at most {distinct}."
        )


def count_distinct(points: Floats, most: int) -> int:
    """How many different points there are, counting no further than ``most``."""
    seen: set[tuple[float, ...]] = set()
    while len(points):
        fresh = set(map(tuple, points[: 2 * most].tolist()))
        seen |= fresh
        if len(seen) >= most:
            return most
        points = points[2 * most :]
        for point in fresh:
            points = points[(points != point).any(axis=1)]
    return len(seen)


def extent(points: Floats) -> tuple[Floats, Floats]:
    """Each feature's lowest and highest value."""
    n, features = points.shape
    # NumPy is slow to reduce down narrow tables, so first fold this one into a wide one.
    fold = n // 256 * 256
    if fold < 1024 or not points.flags.c_contiguous:
        return points.min(axis=0), points.max(axis=0)
    wide = points[:fold].reshape(-1, 256 * features)
    ends = np.vstack([wide.min(axis=0), wide.max(axis=0)]).reshape(-1, features)
    return extent(np.vstack([ends, points[fold:]]))


def safe_origin(points: Floats, centroids: Floats | None = None) -> Floats:
    """Where to measure from so as to lose no digits: zero, but for features like timestamps.

    Refuses numbers whose squares do not fit in a float.
    """
    low, high = extent(points)
    with np.errstate(over="ignore"):
        spread = high - low
        reach = spread.max() if centroids is None else np.abs([centroids - low, centroids - high])
    if np.max(reach) > 1e145 or 0 < spread.max() < 1e-145:
        raise ValueError(
            f"The values lie too {'far apart' if np.max(reach) > 1e145 else 'close together'} for "
            "their squared distances to be stored. Change the units, or use standardize=True."
        )
    return np.where(np.abs(low) > 1000 * spread, low, 0)
