"""Made-up customers of a web shop, a gym and a mail-order firm. None is a real person."""

import numpy as np
from numpy.random import Generator

from .shapes import Arrays


def shop_visits(rng: Generator) -> Arrays:
    """120 customers in four segments. With seed 0, this is ``datasets/shop_visits.csv``.

    Visits vary so much more than purchases that, unscaled, k-means sees little else.
    """
    centres = {"occasional": (60, 5), "decisive": (60, 15), "browser": (180, 5), "loyal": (180, 15)}
    segments = rng.permutation(np.repeat(list(centres), 30))
    counts = rng.normal([centres[segment] for segment in segments], (17, 1.1))
    visits, purchases = counts.round().clip(min=0).astype(np.int64).T
    return {"visits": visits, "purchases": purchases, "segment": segments}


def gym_members(rng: Generator) -> Arrays:
    """140 members with four kinds of habit, and a height that has nothing to do with any of them.

    The plan that a member pays for goes with their habit, but only loosely.
    """
    # How many; their visits, minutes a visit and classes; the plan that most are on.
    kinds = [
        (30, (17, 90, 1), "full"),  # long sessions on their own
        (35, (12, 58, 10), "classes"),
        (30, (17, 32, 1.5), "off-peak"),  # a short session most days
        (45, (3, 55, 0.7), "full"),  # hardly ever there
    ]
    sizes, habits, usual_plans = zip(*kinds, strict=True)
    kind = rng.permutation(np.repeat(np.arange(len(kinds)), sizes))
    drawn = rng.normal(np.array(habits)[kind], (1.7, 7, 1)).round().clip(min=(1, 1, 0))
    visits, minutes, classes = drawn.astype(np.int64).T
    any_plan = rng.choice(sorted(set(usual_plans)), len(kind))
    return {
        "visits_per_month": visits,
        "minutes_per_visit": minutes,
        "classes_per_month": np.minimum(classes, visits),
        "height_cm": rng.normal(171, 9, len(kind)).round().astype(np.int64),
        "plan": np.where(rng.random(len(kind)) < 0.7, np.array(usual_plans)[kind], any_plan),
    }


def transactions(rng: Generator) -> Arrays:
    """Two years of orders from 600 customers in four segments, up to the end of 2025.

    The segments differ by factors, not by amounts, so they stand apart only after logarithms.
    """
    # How many; then typical days since the last order, orders, amount, and days as a customer.
    segments = [
        (60, 6, 28, 85, 700),  # the best customers
        (210, 40, 8, 38, 600),  # regulars
        (120, 10, 1.6, 30, 40),  # newcomers
        (210, 300, 1.8, 26, 200),  # those who have stopped coming
    ]
    typical = np.repeat([rest for _, *rest in segments], [size for size, *_ in segments], axis=0)
    customers = rng.permutation(typical) * rng.lognormal(0, (0.4, 0.3, 0.3, 0.1), typical.shape)
    names, days_ago, amounts = [], [], []
    for number, (recency, frequency, amount, stay) in enumerate(customers, start=1):
        orders, last = max(1, round(frequency)), min(round(recency), 729)
        names += [f"C{number:03}"] * orders
        days_ago += [last, *rng.integers(last, min(last + round(stay), 730), orders - 1)]
        amounts += list(amount * rng.lognormal(0, 0.35, orders))
    dates = np.datetime64("2025-12-31") - np.array(days_ago, "timedelta64[D]")
    table = {"customer": np.array(names), "date": dates, "amount": np.round(amounts, 2)}
    return {name: column[np.argsort(dates, kind="stable")] for name, column in table.items()}
