"""The silhouette of each point, for three clusters on a line."""

import numpy as np

from ...algorithm.step import Floats, Ints
from ...judging.silhouette import a_and_b, score
from ..question import Diagram, Line, Section, SheetQuestion, ask, each_at, plain

NAMES, SIZES = "ABCDEFG", [2, 2, 3]


def silhouette_question(rng: np.random.Generator) -> SheetQuestion:
    while True:
        x = np.sort(rng.choice(np.arange(1.0, 31), len(NAMES), replace=False))
        labels = np.repeat(range(len(SIZES)), rng.permutation(SIZES))
        if _suits_a_pencil(x, labels):
            break
    a, b, s = _scores(x, labels)
    table: list[Line] = [["point", "x", "cluster", "a", "b", "silhouette"]]
    for row, name in enumerate(NAMES):
        blanks = (
            ask(f"{name}_{n}", values[row]) for n, values in zip("abs", (a, b, s), strict=True)
        )
        table.append([name, plain(x[row]), str(labels[row]), *blanks])
    each = Section(
        "Each point",
        ["Work out a, b and the silhouette."],
        table,
        working=[_working(x, labels, row) for row in range(len(NAMES))],
    )
    mean, worst = ask("mean_silhouette", s.mean()), ask("worst_point", NAMES[s.argmin()])
    asked: list[Line] = [
        ["The mean silhouette is ", mean],
        ["The point that fits its cluster worst is ", worst],
    ]
    working = [
        [f"mean silhouette = ({' + '.join(map(plain, s))}) / {len(s)} = {mean.shown}"],
        [f"The point that fits its cluster worst is {worst.shown}: its silhouette is the lowest."],
    ]
    whole = Section(
        "The whole clustering", ["Use the silhouettes in your table."], [], asked, working
    )
    instructions = [
        "k-means has put seven points on a line into three clusters. The distance between two "
        "points is the larger x minus the smaller. It is not squared.",
        "For each point, a is its mean distance to the other points of its own cluster. Work out "
        "its mean distance to the points of each other cluster too: b is the smaller of those two.",
        "Its silhouette is (b − a) divided by the larger of a and b. Round it to two decimals. "
        "The higher it is, the better the point fits its cluster.",
    ]
    given = {"points": list(map(plain, x)), "clusters": list(map(str, labels))}
    seen = f"The points, on a line: {each_at(NAMES, given['points'])}."
    line = Diagram(x[:, np.newaxis], NAMES, "x", seen)
    return SheetQuestion("Silhouettes by hand", instructions, [each, whole], given, line, line)


def _scores(x: Floats, labels: Ints) -> tuple[Floats, Floats, Floats]:
    sums = abs(x[:, np.newaxis] - x) @ np.eye(len(SIZES))[labels]
    a, b, _ = a_and_b(sums, labels, np.bincount(labels))
    return a, b, score(a, b)


def _suits_a_pencil(x: Floats, labels: Ints) -> bool:
    """k-means could end here, a and b are exact, and no answer turns on how one rounds."""
    centroids = np.bincount(labels, x) / np.bincount(labels)
    if (centroids % 0.5).any():
        return False
    distances = abs(x[:, np.newaxis] - centroids)
    settled = (distances <= distances[range(len(x)), labels, np.newaxis]).sum() == len(x)
    s = _scores(x, labels)[2]
    hundredths = 100 * np.array([*s, s.mean(), s.round(2).mean()])
    same_mean = hundredths[-1].round() == hundredths[-2].round()
    clear = (abs(hundredths % 1 - 0.5) > 0.06).all() and np.sort(s)[1] - s.min() > 0.03
    return bool(settled and same_mean and clear and s.min() >= 0)


def _working(x: Floats, labels: Ints, row: int) -> list[str]:
    def mean_to(cluster: int) -> str:
        distances = abs(x - x[row])[(labels == cluster) & (x != x[row])]
        if len(distances) == 1:
            return plain(distances[0])
        return (
            f"({' + '.join(map(plain, distances))}) / {len(distances)} = {plain(distances.mean())}"
        )

    a, b, s = (values[row] for values in _scores(x, labels))
    others = (f"to cluster {c}: {mean_to(c)}" for c in range(len(SIZES)) if c != labels[row])
    formula = f"({plain(b)} − {plain(a)}) / {plain(max(a, b))} = {plain(s)}"
    own = f"{NAMES[row]}: a = {mean_to(labels[row])}"
    return [own, *others, f"silhouette = {formula}"]
