"""Looking at a cube from one side. The canvas has the same camera, and lets the student turn it."""

from typing import Any

import numpy as np

from ..algorithm.step import Floats

Angle = tuple[float, float]  # degrees: how far the cube is turned, and how far we look down on it
ANGLE: Angle = (-30, 20)  # from here, features that rise together run across the picture


def as_angle(angle: Any) -> Angle:
    degrees = np.asarray(ANGLE if angle is None else angle)
    if degrees.shape != (2,) or degrees.dtype.kind not in "iuf" or not np.isfinite(degrees).all():
        raise ValueError(
            "angle is two numbers of degrees: how far to turn a cube, and how far to look down "
            f"on it. Give a pair such as {ANGLE}, not {angle!r}."
        )
    return float(degrees[0]), float(degrees[1])


def flatten(fractions: Floats, angle: Angle = ANGLE) -> Floats:
    """From fractions of the cube to (right, up, away), measured in sides from its middle.

    >>> flatten(np.array([1, 0.5, 1]), angle=(0, 0)).tolist()
    [0.5, 0.5, 0.0]
    """
    turn, tilt = np.radians(angle)
    x, y, z = np.moveaxis(fractions - 0.5, -1, 0)
    right, back = x * np.cos(turn) - y * np.sin(turn), x * np.sin(turn) + y * np.cos(turn)
    up, away = z * np.cos(tilt) + back * np.sin(tilt), back * np.cos(tilt) - z * np.sin(tilt)
    return np.stack([right, up, away], axis=-1)
