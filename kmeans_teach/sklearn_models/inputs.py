"""From the user's data to the points that a model clustered, and to features that we can show."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.pipeline import Pipeline

from ..algorithm.step import Floats
from ..data.dataframes import as_frame, named, numbers_in
from ..data.features import Features, choose_features
from ..data.identity import row_names
from ..data.limits import check_size
from ..data.scalers import Scaler, Unscaled
from ..words import count
from .pipelines import CannotUndo, as_scaler

SAME_DATA = "Give the data that the model was fitted on: the same rows, in the same order."


@dataclass(frozen=True)
class Fitted:
    """What the user gave: a model, or a pipeline that ends in one, and its data."""

    whole: Any
    data: Any

    @property
    def model(self) -> Any:
        return self.whole[-1] if isinstance(self.whole, Pipeline) else self.whole

    @property
    def steps(self) -> Any:
        """Those before the model, if there are any."""
        before = self.whole.steps[:-1] if isinstance(self.whole, Pipeline) else []
        return None if all(step in (None, "passthrough") for _, step in before) else self.whole[:-1]

    @cached_property
    def given(self) -> Any:
        return model_input(self.whole, self.data)

    def seen(self) -> np.ndarray:
        """The points that the model was given, in its own precision."""
        try:
            points = as_fitted(self.steps, self.given)
            return points if points.dtype == np.float32 else points.astype(float)
        except (TypeError, ValueError) as error:
            raise ValueError(f"The model cannot take this data. {SAME_DATA} ({error})") from error

    def shown(self, seen: np.ndarray) -> tuple[Features, Scaler, bool]:
        """The features to show, their scaler, and whether they are the pipeline's output."""
        try:
            return *self._in_original_units(seen.astype(float)), False
        except CannotUndo as obstacle:
            scaler = Unscaled()
            scaler.name = "as the pipeline gives them"
            return self._in_its_own_units(seen.astype(float), obstacle), scaler, True

    def _in_original_units(self, points: Floats) -> tuple[Features, Scaler]:
        """The Features behind the points, and the Scaler that leads from those to these."""
        table = with_headings(self.given)
        columns, scaler = as_scaler(self.steps, table.shape[1])
        if len(columns) != points.shape[1]:
            raise CannotUndo("a step that adds or drops columns")
        names = list(table.columns[columns])
        try:
            values = numbers_in(table, names)
        except ValueError:
            raise CannotUndo("a step that turns text into numbers") from None
        gaps = np.isnan(values)
        values[gaps] = scaler.undo(points)[gaps]
        if not np.allclose(scaler.apply(values), points, rtol=1e-4, atol=1e-4 * points.std(axis=0)):
            raise CannotUndo("a step that mixes the features")
        filled = count(gaps.sum(), "missing value")
        notes = [f"The pipeline filled in {filled}."] if gaps.any() else []
        width = None if isinstance(self.given, pd.DataFrame) else table.shape[1]
        return self._features(values, names, notes, array_width=width, inputs=names), scaler

    def _in_its_own_units(self, points: Floats, obstacle: CannotUndo) -> Features:
        """The points themselves as Features, for a pipeline that cannot be undone."""
        try:
            names = list(self.steps.get_feature_names_out())
        except (AttributeError, ValueError):
            names = [f"feature {place}" for place in range(points.shape[1])]
        if set(names) & set(getattr(self.steps, "feature_names_in_", ["x0"])):
            names = [f"{name}, transformed" for name in names]
        why = f"{obstacle} cannot be undone feature by feature"
        notes = [f"The features are the pipeline's output, as {why}."]
        return self._features(points, names, notes, inputs=list(with_headings(self.given).columns))

    def _features(self, values: Floats, names: list, notes: list[str], **rest: Any) -> Features:
        if (table := as_frame(self.data)) is None:
            index, source = range(len(values)), with_headings(self.data).copy()
            return Features.of(values, names, index, notes, source=source, **rest)
        rest |= {"row_names": row_names(table), "source": table.copy(deep=False)}
        return Features.of(values, names, table.index, notes, **rest)


def model_input(model: Any, data: Any) -> Any:
    """The data as the model takes it: of a wider table, just the columns that it was fitted on."""
    if isinstance(model, Pipeline):
        model = next(step for _, step in model.steps if step not in (None, "passthrough"))
    width = getattr(model, "n_features_in_", None)
    if isinstance(data, pd.Series) and width != 1:
        data = data.to_frame().T.infer_objects()  # one row, as from table.iloc[0]
    table, names = as_frame(data), getattr(model, "feature_names_in_", None)
    if names is not None:
        if table is None:
            return pd.DataFrame(np.atleast_2d(data), columns=names)
        return table[named(list(names), list(table.columns))]
    if table is None or width is None:
        return data
    return table if table.shape[1] == width else table[choose_features(table).columns]


def transformed(steps: Pipeline | None, given: Any) -> np.ndarray:
    """The points that reach the last step."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # about columns' names
        points = given if steps is None else steps.transform(given)
    check_size(*np.shape(points)[:2])
    return points.toarray() if hasattr(points, "toarray") else np.asarray(points)


def as_fitted(steps: Pipeline | None, given: Any) -> np.ndarray:
    """The points that reached it in the fit. On wide data, PCA fits on close approximations."""
    points = transformed(steps, given)
    if steps is not None and any(isinstance(step, PCA) for step in steps):
        again = np.asarray(clone(steps).fit_transform(given))
        if np.linalg.norm(again - points) < 0.2 * np.linalg.norm(points):
            return again
    return points


def with_headings(given: Any) -> pd.DataFrame:
    """The model's input, with the names that we give to an array's columns."""
    if isinstance(given, pd.DataFrame):
        return given
    return pd.DataFrame(given.toarray() if hasattr(given, "toarray") else given).add_prefix("x")
