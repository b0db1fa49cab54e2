"""z-scores, and who is nearest before and after standardising."""

import numpy as np

from ...algorithm.step import Floats
from ..question import Diagram, Line, Section, SheetQuestion, ask, each_at, plain, positions

NAMES, FEATURES = "ABCDE", ["age", "spend"]


def scaling_question(rng: np.random.Generator) -> SheetQuestion:
    """The deviations are 5, 10, 50 or 100, so that every answer has at most two decimals."""
    while True:
        values = np.column_stack([_column(rng, 36, 55), 10 * _column(rng, 25, 60)])
        z = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)
        before, after = (((x[1:] - x[0]) ** 2).sum(axis=1) for x in (values, z))
        clear = all(np.sort(squares)[1] > 1.2 * squares.min() for squares in (before, after))
        by_spend = abs(values[1:, 1] - values[0, 1]).argmin()
        if clear and by_spend == before.argmin() != after.argmin():
            break
    instructions = [
        "A shop knows the age of five customers, in years, and what each spends in a month, in "
        "euros. Find out who is most like customer A, before and after standardising.",
        "For the standard deviation, add up the squared differences from the mean, divide by "
        "n − 1 = 4, and take the square root. Then z = (value − mean) / standard deviation.",
        "A squared distance is (difference in age)² + (difference in spend)². The smallest wins.",
    ]
    parts = [
        _standardise(values, z),
        _nearest("Before", "Use the ages and the euros as they are.", values),
        _nearest("After", "Use the z-scores in place of the ages and the euros.", z),
    ]
    seen = f"The customers, by the z-scores of age and spend: {each_at(NAMES, positions(z))}."
    caption = "The picture shows the z-scores. Before scaling, spend decides, since its spread is "
    caption += "far larger. After it, the two features have an equal say."
    picture = Diagram(z, NAMES, [f"z of {name}" for name in FEATURES], seen, caption)
    given = {"customers": positions(values)}
    return SheetQuestion("Scaling by hand", instructions, parts, given, key_diagram=picture)


def _column(rng: np.random.Generator, low: int, high: int) -> Floats:
    """Five different whole numbers, with a whole mean in this range and a deviation of 5 or 10."""
    deviation = rng.choice([5, 10])
    while True:
        gaps = rng.integers(-2 * deviation, 2 * deviation + 1, (2000, len(NAMES)))
        gaps[:, -1] -= gaps.sum(axis=1)
        for draft in gaps[(gaps**2).sum(axis=1) == 4 * deviation**2]:
            if len(set(draft)) == len(draft):
                return draft + float(rng.integers(low, high + 1))


def _standardise(values: Floats, z: Floats) -> Section:
    table: list[Line] = [["customer", *FEATURES, *(f"z of {feature}" for feature in FEATURES)]]
    for name, own, scores in zip(NAMES, values, z, strict=True):
        blanks = (ask(f"{name}_z_{f}", score) for f, score in zip(FEATURES, scores, strict=True))
        table.append([name, *map(plain, own), *blanks])
    asked: list[Line] = []
    working = []
    for feature, column, scores in zip(FEATURES, values.T, z.T, strict=True):
        mean = ask(f"mean_{feature}", column.mean())
        deviation = ask(f"deviation_{feature}", column.std(ddof=1))
        asked.append([f"The mean of {feature} is ", mean])
        asked.append([f"The standard deviation of {feature} is ", deviation])
        squares = " + ".join(map(plain, (column - column.mean()) ** 2))
        working.append(
            [
                f"For {feature}:",
                f"mean = ({' + '.join(map(plain, column))}) / 5 = {mean.shown}",
                f"variance = ({squares}) / 4 = {plain(column.var(ddof=1))}",
                f"The standard deviation is its square root, {deviation.shown}.",
                f"z of A = ({plain(column[0])} − {mean.shown}) / {deviation.shown} = "
                + plain(scores[0]),
            ]
        )
    return Section("z-scores", ["Standardise each feature."], table, asked, working)


def _nearest(when: str, introduction: str, points: Floats) -> Section:
    squares = ((points - points[0]) ** 2).sum(axis=1)
    table: list[Line] = [["customer", "squared distance to A"]]
    working = []
    for name, point, square in list(zip(NAMES, points, squares, strict=True))[1:]:
        table.append([name, ask(f"{when.lower()}_{name}_to_A", square)])
        terms = (
            f"({plain(x)} {'+' if a < 0 else '−'} {plain(abs(a))})²"
            for x, a in zip(point, points[0], strict=True)
        )
        working.append([f"{name}: {' + '.join(terms)} = {plain(square)}"])
    nearest = NAMES[1 + squares[1:].argmin()]
    asked: Line = ["The customer nearest to A is ", ask(f"{when.lower()}_nearest", nearest)]
    working.append([f"The customer nearest to A is {nearest}."])
    return Section(f"{when} scaling", [introduction], table, [asked], working)
