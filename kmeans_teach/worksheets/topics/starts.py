"""The chances in a k-means++ start, and which of several endings to keep."""

from functools import cache
from itertools import product

import numpy as np

from ...algorithm.lloyd import squared_distances, update, wss
from ...algorithm.step import Floats, Ints
from ...words import listing
from ..question import Diagram, Line, Section, SheetQuestion, ask, each_at, plain, positions

NAMES, K, ENDINGS = "ABCDEF", 3, 3


def starts_question(rng: np.random.Generator) -> SheetQuestion:
    points, endings = _search(rng)
    order = rng.permutation(len(NAMES))  # or the picks would always be A and B
    points, endings, picks = points[order], endings[:, order], order.argsort()[:2].tolist()
    instructions = [
        f"These six points are to be put in k = {K} clusters.",
        "k-means++ picks the starting centroids from the points, one at a time. A point's chance "
        "is its squared distance to the nearest centroid so far, divided by the total of those "
        "squared distances. Give each chance as a percentage.",
        "A squared distance is (difference in x)² + (difference in y)².",
        "WSS is the sum of the squared distances from each point to the mean of its own cluster.",
    ]
    parts = [_chances(points, picks[:1]), _chances(points, picks), _keep(points, endings)]
    seen = f"The points, by x and y: {each_at(NAMES, positions(points))}."
    picture, given = Diagram(points, NAMES, "xy", seen), {"points": positions(points)}
    given["picks"] = [NAMES[pick] for pick in picks]
    given["endings"] = [" | ".join(_members(labels)) for labels in endings]
    return SheetQuestion("Starts by hand", instructions, parts, given, picture, picture)


def _search(rng: np.random.Generator) -> tuple[Floats, Ints]:
    """Points whose first two, as the picks, give exact percentages; and some of their endings."""
    while True:
        drafts = rng.integers(1, 10, (5000, len(NAMES), 2)).astype(float)
        squares = ((drafts[:, :, np.newaxis] - drafts[:, np.newaxis, :2]) ** 2).sum(axis=3)
        first, second = squares[..., 0].sum(axis=1), squares.min(axis=2).sum(axis=1)
        likely = squares[:, 1, 0] * len(NAMES) >= first
        exact = (10_000 % first.clip(1) == 0) & (10_000 % second.clip(1) == 0)
        for points in drafts[likely & exact]:
            endings = _endings(points)
            if len(endings) >= ENDINGS and len(np.unique(points, axis=0)) == len(points):
                return points, rng.permutation(endings)[:ENDINGS]


@cache
def _clusterings() -> Ints:
    every = product(range(K), repeat=len(NAMES))
    return np.array([labels for labels in every if list(dict.fromkeys(labels)) == list(range(K))])


def _endings(points: Floats) -> Ints:
    """Clusterings at which k-means stops, whose means are wholes or halves: one for each WSS."""
    members = _clusterings()[..., np.newaxis] == range(K)  # clusterings × points × clusters
    means = members.swapaxes(1, 2) @ points / members.sum(axis=1)[..., np.newaxis]
    squares = ((points[:, np.newaxis] - means[:, np.newaxis]) ** 2).sum(axis=3)
    own = (squares * members).sum(axis=2, keepdims=True)
    fit = ((squares > own) | members).all(axis=(1, 2)) & (means % 0.5 == 0).all(axis=(1, 2))
    _, different = np.unique(own[fit].sum(axis=(1, 2)), return_index=True)
    return _clusterings()[fit][different]


def _chances(points: Floats, picks: list[int]) -> Section:
    turn, picked = ["second", "third"][len(picks) - 1], [NAMES[pick] for pick in picks]
    squares = squared_distances(points, points[picks]).min(axis=1)
    total, chances = squares.sum(), 100 * squares / squares.sum()
    target = picked[0] if len(picks) == 1 else f"the nearer of {listing(picked)}"
    table: list[Line] = [["point", "(x, y)", "squared distance", "chance (%)"]]
    for name, at, square, chance in zip(NAMES, positions(points), squares, chances, strict=True):
        blanks = ask(f"{turn}_{name}_squared", square), ask(f"{turn}_{name}_chance", chance)
        table.append([name, at, *blanks])
    far = squares.argmax()
    working = [
        [f"total = {' + '.join(map(plain, squares))} = {plain(total)}"],
        [
            f"chance of {NAMES[far]} = 100 × {plain(squares[far])} / {plain(total)} = "
            + plain(chances[far])
        ],
        ["A point that has been picked has no chance of being picked again."],
    ]
    before = "first" if len(picks) == 1 else "second"
    introduction = f"The {before} pick was {picked[-1]}. Measure from each point to {target}."
    asked: Line = ["The total of the squared distances is ", ask(f"{turn}_total", total)]
    return Section(f"The {turn} pick", [introduction], table, [asked], working)


def _groups(labels: Ints) -> list[Ints]:
    return [np.flatnonzero(labels == cluster) for cluster in dict.fromkeys(labels)]


def _members(labels: Ints) -> list[str]:
    return [", ".join(NAMES[row] for row in rows) for rows in _groups(labels)]


def _keep(points: Floats, endings: Ints) -> Section:
    table: list[Line] = [["run", *(f"cluster {cluster}" for cluster in range(K)), "WSS"]]
    working, totals = [], []
    for run, labels in enumerate(endings, start=1):
        means, rows = update(points, labels, np.zeros((K, 2))), np.concatenate(_groups(labels))
        totals.append(wss(points, labels, means))
        table.append([str(run), *_members(labels), ask(f"run{run}_WSS", totals[-1])])
        squares = ((points - means[labels]) ** 2).sum(axis=1)[rows]
        places = listing(positions(means[list(dict.fromkeys(labels))]))
        total = f"WSS = {' + '.join(map(plain, squares))} = {plain(totals[-1])}"
        working.append([f"Run {run} has the means {places}.", total])
    best = 1 + int(np.argmin(totals))
    working.append([f"The run to keep is number {best}, since its WSS is the lowest."])
    introduction = "Three runs from different starts have ended. In each, no point would switch."
    asked: Line = ["The run to keep is number ", ask("keep", best)]
    return Section("Which to keep", [introduction], table, [asked], working)
