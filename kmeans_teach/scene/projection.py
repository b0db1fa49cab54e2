"""Which two or three directions a picture shows, and what to call them."""

from typing import Any

import numpy as np

from ..algorithm.distances import chunks
from ..algorithm.step import Floats
from ..data.sampling import sample
from ..run import Clustering
from ..words import fixed, listing, shorten


class Projection:
    """A picture's axes: two or three features, or two principal components.

    Positions on the axes are in the units that were clustered, so what looks nearest is nearest.

    Attributes
    ----------
    features : the feature along each axis; None for components
    labels : one for each axis; a component's has a second line that says what it is made of
    hides_features : whether some features are out of sight
    note : what a reader must know before trusting the picture
    """

    def __init__(self, run: Clustering, axes: Any = None, measured_to: str = "point") -> None:
        self.run, total = run, len(run.columns)
        self.features, self.measured_to = _chosen(run, axes), measured_to
        if self.features is None:
            self._find_components()
        else:
            self.labels = [shorten(run.columns[f], 48) for f in self.features]
        self.hides_features = total > len(self.labels)

        self.note = ""
        if self.hides_features:
            self.note = (
                f"A projection of {total:,} features: distances use them all, so the nearest "
                f"{measured_to} may not look nearest."
            )
        elif total == 1:
            self.labels.append("")
            self.note = "One feature: height means nothing, and only keeps the points apart."
        elif self.is_cube:
            self.note = "Three features in a cube: points that look close may differ in depth."

    @property
    def is_cube(self) -> bool:
        return len(self.labels) == 3

    @property
    def axes(self) -> Any:
        """The ``axes=`` that gives this projection."""
        if self.features is None:
            return "components"
        return [self.run.columns[f] for f in self.features] if self.features[1:] else None

    def place(self, points: Floats) -> Floats:
        """From points of shape (..., features) to their positions on the axes."""
        if self.features is None:
            return (points - self.centre) @ self.directions
        if not self.features:  # only distances were given
            return np.zeros((*points.shape[:-1], 2))
        if self.features == [0, 1] and not self.hides_features:
            return points
        positions = points[..., self.features]
        if len(self.features) == 1:
            return np.concatenate([positions, np.zeros_like(positions)], axis=-1)
        return positions

    def ball(self, radius: float, manhattan: bool) -> Floats:
        """A line round all the positions that are within this distance of the origin."""
        if not radius:
            return np.empty((0, len(self.labels)))
        if len(self.run.columns) == 1:  # height means nothing
            tall = radius + np.ptp(self.run.points)
            return np.array([[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]]) * [radius, tall]
        if manhattan and self.features is None:  # the shadow of a solid with a corner on each axis
            corners = np.vstack([self.directions, -self.directions])
            ring = corners[(_round(64) @ corners.T).argmax(axis=1)]
        else:
            ring = _round(4 if manhattan else 64)
        if self.is_cube:  # three rings, with a quarter turn to get from the second to the third
            flat = np.pad(ring, [(0, 0), (0, 1)])
            quarter = flat[: len(flat) // 4 + 1]
            ring = np.vstack([flat, flat[:, [0, 2, 1]], quarter, flat[:, [2, 0, 1]]])
        return radius * ring

    def to_original(self, axis: int, positions: Any) -> Floats:
        """Positions along one axis, in the units that its ticks are in."""
        return self._convert(axis, positions, self.run.scaler.undo, self.run.points[0])

    def from_original(self, axis: int, values: Any) -> Floats:
        return self._convert(axis, values, self.run.scaler.apply, self.run.features.values[0])

    def _convert(self, axis: int, values: Any, convert: Any, example: Floats) -> Floats:
        """A scaler takes whole rows, so each value is set into a copy of an example row."""
        converted = np.array(values, float).ravel()
        if self.features and axis < len(self.features):
            feature = self.features[axis]
            for part in chunks(len(converted), len(example)):
                rows = example[np.newaxis].repeat(len(converted[part]), axis=0)
                rows[:, feature] = converted[part]
                with np.errstate(all="ignore"):  # a frame's margin can lie beyond a scaler's reach
                    converted[part] = convert(rows)[:, feature]
        return converted.reshape(np.shape(values))

    def _find_components(self) -> None:
        points = self.run.points[sample(len(self.run.points), 20_000)]
        self.centre = points.mean(axis=0)
        points = points - self.centre
        # The two products have the same leading eigenvalues, so take the smaller.
        tall = len(points) >= points.shape[1]
        variances, vectors = np.linalg.eigh(points.T @ points if tall else points @ points.T)
        vectors = vectors[:, ::-1][:, :2]
        vectors = np.resize(vectors.T if tall else vectors.T @ points, (2, points.shape[1])).T
        directions = np.linalg.qr(vectors)[0]
        # A component's sign is arbitrary: fix it, so that the picture is the same everywhere.
        self.directions = directions * np.sign(directions[abs(directions).argmax(axis=0), [0, 1]])
        shares = np.append(variances[::-1], 0)[:2].clip(0) / (variances.sum() or 1)
        self.labels = [
            f"component {axis + 1} ({share:.0%} of the variance)\n{self._ingredients(axis)}"
            for axis, share in enumerate(shares)
        ]

    def _ingredients(self, axis: int) -> str:
        """The features that weigh most in a component, as many as fit on a line."""
        weights, text = self.directions[:, axis], ""
        for feature in np.argsort(-abs(weights).round(9), kind="stable"):
            sign = "−" if weights[feature] < 0 else "+"
            name = shorten(self.run.columns[feature], 20)
            term = f" {sign} {fixed(abs(weights[feature]), 2)} {name}"
            if len(text + term) > 56:
                text += " + …"
                break
            text += term
        return text.removeprefix(" + ")


def _round(corners: int) -> Floats:
    angles = np.linspace(0, 2 * np.pi, corners + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _chosen(run: Clustering, axes: Any) -> list[int] | None:
    columns = run.columns
    if axes is None:
        return list(range(len(columns))) if len(columns) <= 3 else None
    if isinstance(axes, str) and axes == "components":
        return list(range(len(columns))) if len(columns) <= 2 else None
    if not columns:
        raise ValueError("Only distances were given, so there are no features. Leave out axes=.")
    names = list(axes) if np.iterable(axes) and not isinstance(axes, str) else []
    features = [columns.index(name) for name in names if name in columns]
    if len(names) not in (2, 3) or len(set(features)) < len(names):
        raise ValueError(
            f'axes must be "components", or two or three different features of this run, not '
            f"{axes!r}. The features are {listing(map(repr, columns))}."
        )
    return features
