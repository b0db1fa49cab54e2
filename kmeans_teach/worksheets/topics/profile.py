"""Reading an elbow curve, and a table of clusters. The figures are made up to be clear."""

import numpy as np

from ...algorithm.step import Ints
from ..question import Diagram, Line, Section, SheetQuestion, ask, each_at, plain, positions

KS = np.arange(1, 8)
CUSTOMERS = 200
# The range of each kind's mean age, visits, and spend in tens of euros.
KINDS = {
    "is young, and visits often": [(20, 27), (30, 45), (20, 40)],
    "is older, and visits often": [(60, 70), (26, 40), (35, 55)],
    "visits seldom, but spends a lot": [(38, 48), (3, 7), (70, 95)],
    "visits seldom, and spends little": [(33, 45), (2, 8), (4, 12)],
}


def profile_question(rng: np.random.Generator) -> SheetQuestion:
    elbow = int(rng.integers(2, 6))
    wss = _curve(rng, elbow)
    sizes, means, order = _clusters(rng)
    instructions = [
        "Two shops have each clustered their own customers with k-means.",
        "The first has tried k from 1 to 7, and the picture shows the WSS for each. The elbow is "
        "the k at which the steep part of the curve ends, and after which WSS falls only a little.",
        "The percentage that k clusters explain is 100 × (1 − WSS for k / WSS for one cluster).",
        "The second shop has chosen four clusters. Its table has their sizes and their means.",
    ]
    parts = [_elbow(wss, elbow), _spending(sizes, means), _names(order)]
    given = {"WSS": list(map(plain, wss)), "sizes": list(map(plain, sizes))}
    given["means"] = positions(means)
    seen = f"A curve of WSS against k, with {each_at([f'k = {k}' for k in KS], given['WSS'])}."
    curve = Diagram(np.column_stack([KS, wss]) * 1.0, [], ["k", "WSS"], seen, curve=True)
    return SheetQuestion("Reading a clustering", instructions, parts, given, curve, curve)


def _curve(rng: np.random.Generator, elbow: int) -> Ints:
    """WSS falls by much the same up to the elbow, and by far less after it, so it has one bend."""
    total = rng.choice([400, 500, 1000, 2000])
    left = total * rng.uniform(0.12, 0.2)
    steep = np.sort(rng.uniform(1, 1.4, elbow - 1))[::-1]
    flat = left * rng.uniform(0.1, 0.14) * 0.85 ** np.arange(len(KS) - elbow)
    falls = np.concatenate([[0], steep / steep.sum() * (total - left), flat])
    return total - falls.round().astype(int).cumsum()


def _clusters(rng: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """Their sizes, means and kinds. Those who spend the most each do not spend the most in all."""
    ranges = np.array(list(KINDS.values()))
    while True:
        order = rng.permutation(len(KINDS))
        means = rng.integers(ranges[..., 0], ranges[..., 1] + 1)[order]
        means[:, 2] *= 10
        sizes = 10 * (1 + rng.multinomial(CUSTOMERS // 10 - len(KINDS), [0.25] * len(KINDS)))
        totals = sizes * means[:, 2]
        if np.sort(totals)[-2] < totals.max() and totals.argmax() != means[:, 2].argmax():
            return sizes, means, order


def _elbow(wss: Ints, elbow: int) -> Section:
    table: list[Line] = [["k", "WSS", "fall from the k before"], ["1", plain(wss[0]), "none"]]
    for k in KS[1:]:
        table.append([str(k), plain(wss[k - 1]), ask(f"fall_to_{k}", wss[k - 2] - wss[k - 1])])
    explained = ask("explained", 100 * (1 - wss[elbow - 1] / wss[0]))
    asked: list[Line] = [
        ["The elbow is at k = ", ask("elbow", elbow)],
        ["The percentage explained at the elbow is ", explained],
    ]
    last, next_ = -np.diff(wss)[elbow - 2 : elbow]
    working = [
        [f"The elbow is at k = {elbow}. WSS falls by {last} to it, and then by only {next_}."],
        [f"percentage explained = 100 × (1 − {wss[elbow - 1]} / {wss[0]}) = {explained.shown}"],
    ]
    return Section(
        "The first shop", ["Work out how far WSS falls each time."], table, asked, working
    )


def _spending(sizes: Ints, means: Ints) -> Section:
    table: list[Line] = [["cluster", "customers", "age", "visits", "spend", "total spend"]]
    totals = sizes * means[:, 2]
    top = int(totals.argmax())
    for cluster, size in enumerate(sizes):
        total = ask(f"total_spend_{cluster}", totals[cluster])
        table.append([str(cluster), plain(size), *map(plain, means[cluster]), total])
    most, mean = ask("spends_most", top), ask("mean_spend", totals.sum() / CUSTOMERS)
    asked: list[Line] = [
        ["The cluster that spends the most in total is ", most],
        ["The mean spend of all the customers is ", mean],
    ]
    working = [
        [f"Cluster {top} spends the most in total: {sizes[top]} × {means[top, 2]} = {totals[top]}"],
        [f"mean spend = ({' + '.join(map(plain, totals))}) / {CUSTOMERS} = {mean.shown}"],
    ]
    introduction = (
        "Age, visits and spend are means for one customer. Visits and spend, in euros, are for a "
        "year. Work out what each cluster spends in total."
    )
    return Section("The second shop", [introduction], table, asked, working)


def _names(order: Ints) -> Section:
    table: list[Line] = [["its typical customer", "cluster"]]
    table += [
        [kind, ask(f"description_{n + 1}", order.argsort()[n])] for n, kind in enumerate(KINDS)
    ]
    working = [["Compare the clusters one column at a time: first visits, then age or spend."]]
    introduction = "Give the number of the second shop's cluster that fits each description."
    return Section("Naming the clusters", [introduction], table, working=working)
