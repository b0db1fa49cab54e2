"""Generated tables with and without separate groups, for the tests and the benchmark."""

import numpy as np
from scipy import stats

import kmeans_teach as kt


def cloud(distribution):
    """One to ten features, independent or correlated, and 40 to 2,000 rows."""

    def draw(rng):
        rows, features = int(40 * 50 ** rng.random()), rng.choice([1, 2, 2, 3, 4, 6, 10])
        shared = rng.choice([0, 0, 0.5, 0.8])
        own, common = rng.normal(size=(rows, features)), rng.normal(size=(rows, 1))
        normal = np.sqrt(1 - shared) * own + np.sqrt(shared) * common
        return distribution(rng).ppf(stats.norm.cdf(normal))

    return draw


def mixed(draw):
    """Correlated by mixing the features, which tilts and shears the cloud."""

    def mix(rng):
        points = draw(rng)
        return points @ rng.normal(size=(points.shape[1],) * 2)

    return mix


def piled(change):
    """A normal cloud of 200 to 2,000 rows, some of whose values ``change`` piles up."""

    def draw(rng):
        rows, features = int(200 * 10 ** rng.random()), rng.choice([1, 2, 2, 3, 5])
        shared = rng.choice([0, 0, 0.5, 0.8])
        own, common = rng.normal(size=(rows, features)), rng.normal(size=(rows, 1))
        return change(rng, np.sqrt(1 - shared) * own + np.sqrt(shared) * common)

    return draw


def partly(rng, share, changed, values):
    return np.where(rng.random(values.shape) < share, changed, values)


def heaped(rng, values, unit, share):
    """Whole numbers, of which this share are rounded to a multiple of ``unit``."""
    return partly(rng, share, (values / unit).round() * unit, values.round())


def groups(rng, centres, sizes):
    centres = np.repeat(centres, sizes, axis=0)
    return rng.permutation(rng.normal(centres))


def round_groups(rng, apart=7):
    """Two to six groups of 20 to 150 rows, each that far from its nearest, in 2 to 6 features."""
    centres = np.zeros((1, rng.integers(2, 7)))
    k = rng.integers(2, 7)
    while len(centres) < k:
        way = rng.normal(size=centres.shape[1])
        new = rng.choice(centres) + apart * way / np.linalg.norm(way)
        if np.linalg.norm(centres - new, axis=1).min() > 0.999 * apart:
            centres = np.vstack([centres, new])
    return groups(rng, centres, rng.integers(20, 150))


def grid(rng):
    return groups(rng, 8 * np.indices((5, 5)).reshape(2, -1).T, rng.integers(20, 60))


def shape(name):
    return lambda rng: kt.load(name, seed=int(rng.integers(10**9)))[["x", "y"]].to_numpy()


# The gap test was tuned on seeds below 1,000.
CLOUDS = {
    "normal": cloud(lambda rng: stats.norm()),
    "uniform": cloud(lambda rng: stats.uniform()),
    "lognormal": cloud(lambda rng: stats.lognorm(1)),
    "exponential": cloud(lambda rng: stats.expon()),
    "Student's t (3)": cloud(lambda rng: stats.t(3)),
    "Poisson counts": cloud(lambda rng: stats.poisson(rng.choice([0.5, 2, 5, 20]))),
}
OTHER_CLOUDS = {
    "uniform, independent, 300 × 2": lambda rng: rng.random((300, 2)),
    "uniform, independent, 40 × 10": lambda rng: rng.random((40, 10)),
    "uniform, sheared": mixed(CLOUDS["uniform"]),
    "lognormal, sheared": mixed(CLOUDS["lognormal"]),
    "Pareto": cloud(lambda rng: stats.pareto(1.5)),
    "beta (2, 5)": cloud(lambda rng: stats.beta(2, 5)),
    "ratings from 1 to 5": cloud(lambda rng: stats.binom(4, 0.6, loc=1)),
    "logged counts": lambda rng: np.log1p(CLOUDS["Poisson counts"](rng)),
    "normal, 60 × 50": lambda rng: rng.normal(size=(60, 50)),
}
SPIKES = {
    "a floor at 0": piled(lambda rng, z: np.maximum(0, 5 + 10 * z).round(1)),
    "marks capped at 100": piled(lambda rng, z: np.minimum(100, 85 + 15 * z)),
    "ages, 60% rounded to tens": piled(lambda rng, z: heaped(rng, 50 + 12 * z, 10, 0.6)),
}
# These were first tried after the rule for spikes was settled.
OTHER_SPIKES = {
    "a floor anywhere": piled(lambda rng, z: np.maximum(rng.uniform(-2, 1), z)),
    "a floor and a cap, whole numbers": piled(lambda rng, z: (50 + 40 * z).clip(0, 100).round()),
    "10 to 90% rounded to fives": piled(
        lambda rng, z: heaped(rng, 70 + 10 * z, 5, rng.uniform(0.1, 0.9))
    ),
    "lognormal, 30% zeros": piled(lambda rng, z: partly(rng, 0.3, 0, np.exp(4 + z).round(2))),
    "lognormal, capped": piled(lambda rng, z: np.minimum(np.exp(z), 3)),
    "prices, half rounded to hundreds": piled(
        lambda rng, z: heaped(rng, np.exp(6 + z / 2), 100, 0.5)
    ),
    "a default value in 25% of cells": piled(lambda rng, z: partly(rng, 0.25, 1, z)),
}
GROUPS = {
    "round groups 7 sd apart": round_groups,
    "the same, exponentiated": lambda rng: np.exp(round_groups(rng)),
    "900 and 100 rows, 6 sd apart": lambda rng: groups(rng, [[0, 0], [6, 0]], [900, 100]),
    "two groups 5 sd apart in ten features": lambda rng: groups(
        rng, [[0] * 10, [5 / 10**0.5] * 10], 100
    ),
    "25 groups on a grid": grid,
}
OTHER_GROUPS = {
    "round groups 5 sd apart": lambda rng: round_groups(rng, 5),
    "round groups 4 sd apart": lambda rng: round_groups(rng, 4),
    "7 sd apart, with a floor": lambda rng: np.maximum(round_groups(rng), -1).round(1),
    "7 sd apart, 40% rounded": lambda rng: heaped(rng, 5 * round_groups(rng), 5, 0.4),
    "two groups of 20, 7 sd apart": lambda rng: groups(rng, [[0, 0], [5, 5]], 20),
    "two groups of 15, 7 sd apart": lambda rng: groups(rng, [[0, 0], [5, 5]], 15),
    **{
        name: shape(name)
        for name in ["unequal_sizes", "unequal_spreads", "stretched", "rings", "moons", "outliers"]
    },
}
