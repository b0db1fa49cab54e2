"""Features with a long tail of large values, and the same features without it."""

import numpy as np

from ..algorithm.step import Floats
from ..data.scalers import Standardised


def skewed(values: Floats) -> np.ndarray:
    """For each feature, whether it leans right, and does so all the way out.

    A few outliers, or a group that lies far out, stretch only one part of it.
    """
    p2, p10, p25, p50, p75, p90, p98 = np.percentile(values, [2, 10, 25, 50, 75, 90, 98], axis=0)
    middle = p75 - p50 >= 1.2 * (p50 - p25)
    half = p90 - p50 > 2 * (p50 - p10)
    end = p98 - p90 > 4 * (p10 - p2)
    return middle & half & end & (skewness(values) > 1)


def skewness(values: Floats) -> Floats:
    """The mean cube of the standard scores: 0 for a symmetric feature, 2 for an exponential."""
    return (Standardised.fit(values).apply(values) ** 3).mean(axis=0)


def unskewed(values: Floats) -> Floats:
    """The values with each skewed feature on a log scale, shifted above 0 first if need be."""
    values = values.copy()
    for feature in np.flatnonzero(skewed(values)):
        column = values[:, feature]
        lowest, next_lowest = np.unique(column)[:2]
        if lowest <= 0:
            column = column - lowest + (next_lowest - lowest)
        values[:, feature] = np.log(column)
    return values
