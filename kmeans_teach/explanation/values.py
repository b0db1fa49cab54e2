"""A point's values, and the numbers that a calculator needs to scale them."""

import math
from collections.abc import Sequence
from decimal import Decimal

from ..data.scalers import Logged, MinMax, Standardised
from ..run import Clustering
from ..words import listing, number_like, shorten

# What is taken from each value, and what the rest is divided by
PARTS: dict[type, tuple[str, ...]] = {
    Standardised: ("Mean", "Standard deviation"),
    MinMax: ("Lowest value", "Range"),
}
MOST_DIGITS = 16


def point_values(run: Clustering, place: int, features: Sequence[int], shown: list[str]) -> str:
    """``shown`` is each of those features' values, as clustered and as the working prints it.

    >>> import kmeans_teach as kt
    >>> point_values(kt.kmeans({"age": [20, 30, 70]}, 1), 0, [0], ["−0.756"])
    'age = 20 → −0.756 (standardised). Mean: 40. Standard deviation: 26.46.'
    """
    names = [shorten(run.columns[feature], 28) for feature in features]
    rest = ", …" if len(features) < len(run.columns) else ""
    if not run.scaler.changes_values:
        return ", ".join(map("{} = {}".format, names, shown)) + rest
    sums = [_scaling(run, place, *pair) for pair in zip(features, shown, strict=True)]
    originals, *parts = zip(*sums, strict=True)
    values = ", ".join(map("{} = {} → {}".format, names, originals, shown))
    scaler, notes = run.scaler, []
    if isinstance(scaler, Logged):
        scaler, notes = scaler.then, ["The log is ln(1 + x), and is taken first."]
    for part, numbers in zip(PARTS.get(type(scaler), ()), parts, strict=False):
        notes.append(f"{part}{'s' * (len(numbers) > 1)}: {listing(numbers)}.")
    return ". ".join(filter(None, [f"{values}{rest} ({run.scaler.name})", " ".join(notes)]))


def _scaling(run: Clustering, place: int, feature: int, shown: str) -> list[str]:
    """The original value, then any offset and unit, with enough digits to give ``shown``."""
    value, spread = run.features.values[place, feature].item(), run.spread[feature].item()
    logged = isinstance(run.scaler, Logged) and run.scaler.logged[feature]
    scaler = run.scaler.then if isinstance(run.scaler, Logged) else run.scaler
    if not isinstance(scaler, Standardised | MinMax):
        return [number_like(value, spread, 5)]
    offset, unit = scaler.offset[feature].item(), scaler.unit[feature].item()
    target = _read(shown)
    slack = 10.0 ** int(target.as_tuple().exponent) / 2
    for digits in range(4, MOST_DIGITS):
        texts = [number_like(value, spread, digits + 1)]
        texts += [number_like(part, unit, digits) for part in (offset, unit)]
        x, taken, divisor = (float(_read(text)) for text in texts)
        x = math.log1p(x) if logged else x
        if not divisor or abs((x - taken) / divisor - float(target)) < slack:
            break
    return texts


def _read(text: str) -> Decimal:
    return Decimal(text.replace("−", "-").replace(",", ""))
