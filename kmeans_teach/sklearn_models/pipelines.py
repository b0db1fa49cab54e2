"""The steps before the model in a scikit-learn pipeline, as a scaler that can be undone."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import preprocessing
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline

from ..data.pipeline_scaler import Change, Replayed
from ..data.scalers import Linear, Scaler, Unscaled

# For each function that people give a FunctionTransformer: what to call it, and its inverse.
FUNCTIONS: dict[Any, tuple[str, Callable]] = {
    np.log1p: ("logged", np.expm1),
    np.log: ("logged", np.exp),
    np.log2: ("logged", np.exp2),
    np.log10: ("logged", partial(np.power, 10.0)),
    np.sqrt: ("square-rooted", np.square),
}


class CannotUndo(Exception):
    """Raised with the name of a step that mixes features, or has no way back."""


def as_scaler(steps: Pipeline | None, width: int) -> tuple[list[int], Scaler]:
    """Which of the data's ``width`` columns come out of these steps, and how they are changed."""
    changes: list[Change] = []
    columns = _follow(steps, list(range(width)), changes)
    if len(set(columns)) < len(columns) or any(set(c.columns) - set(columns) for c in changes):
        raise CannotUndo("a step that repeats or drops columns")
    changes = [change._replace(name=_title(change.name, changes, columns)) for change in changes]
    return columns, Replayed(columns, changes) if changes else Unscaled()


def _title(name: str, changes: list[Change], columns: list[int]) -> str:
    reached = {column for change in changes if change.name == name for column in change.columns}
    return name if reached == set(columns) else f"partly {name}"


def _follow(step: Any, columns: list[int], changes: list[Change]) -> list[int]:
    """The columns that come out of a step. What it does to them is added to ``changes``."""
    if step == "drop" or not columns:
        return []
    if isinstance(step, Pipeline):
        for _, inner in step.steps:
            columns = _follow(inner, columns, changes)
        return columns
    if isinstance(step, ColumnTransformer):
        offered = pd.Series(columns, getattr(step, "feature_names_in_", None))
        parts = [(inner, _select(offered, chosen)) for _, inner, chosen in step.transformers_]
        return [column for inner, part in parts for column in _follow(inner, part, changes)]
    does_nothing = isinstance(step, preprocessing.FunctionTransformer) and step.func is None
    if not (does_nothing or step in (None, "passthrough") or isinstance(step, SimpleImputer)):
        changes.append(Change(columns, *_change(step)))
    return columns


def _select(offered: pd.Series, chosen: Any) -> list[int]:
    """A ColumnTransformer chooses by name or by position, in a list or a slice."""
    keys = [chosen.start, chosen.stop] if isinstance(chosen, slice) else np.ravel(chosen)
    by_name = any(isinstance(key, str) for key in keys)
    return np.ravel(offered.loc[chosen] if by_name else offered.iloc[chosen]).tolist()


def _change(step: Any) -> tuple:
    match step:
        case preprocessing.StandardScaler():
            name = "standardised" if step.with_std else "centred"
            return _linear(name, step.mean_ if step.with_mean else None, step.scale_)
        case preprocessing.MinMaxScaler():
            return _linear("min-max scaled", -step.min_ / step.scale_, 1 / step.scale_)
        case preprocessing.RobustScaler():
            return _linear("robustly scaled", step.center_, step.scale_)
        case preprocessing.MaxAbsScaler():
            return _linear("max-abs scaled", None, step.scale_)
        case preprocessing.PowerTransformer() | preprocessing.QuantileTransformer():
            return "transformed", step.transform, step.inverse_transform
        case preprocessing.FunctionTransformer() if step.func in FUNCTIONS:
            name, inverse = FUNCTIONS[step.func]
            return name, step.func, inverse
        case preprocessing.FunctionTransformer() if step.inverse_func:
            return "transformed", step.transform, step.inverse_transform
        case preprocessing.FunctionTransformer():
            raise CannotUndo("a FunctionTransformer with no inverse_func")
    raise CannotUndo(type(step).__name__)


def _linear(name: str, offset: Any, unit: Any) -> tuple:
    scaler = Linear(np.zeros(1) if offset is None else offset, np.ones(1) if unit is None else unit)
    return name, scaler.apply, scaler.undo, True
