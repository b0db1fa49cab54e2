"""Right solutions as students write them, and small changes that make each one wrong."""

HEADER = "import math, statistics, time\nimport numpy as np\nimport pandas as pd\n"

# Each has its mutants: the text to replace, what to put there, and the mistake to be named, if any.
ASSIGNS = {
    """
def assign(points, centroids):
    labels = []
    for point in points:
        distances = ((centroids - point) ** 2).sum(axis=1)
        labels.append(distances.argmin())
    return labels
""": [
        ("argmin", "argmax", "argmax"),
        ("argmin()", "argmin() + 1", "from one"),
        ("argmin()", "min()", "distances"),
        ("((centroids - point) ** 2)", "abs(centroids - point)", "manhattan"),
        ("((centroids - point) ** 2)", "(abs(centroids - point) ** 3)", "other"),
        ("((centroids - point) ** 2)", "(abs(centroids - point) ** 2.2)", "other"),
        ("((centroids - point) ** 2)", "(abs(centroids - point) ** 1.1)", "other"),
        ("((centroids - point) ** 2)", "(point - centroids)", "no squares"),
        ("** 2).sum(axis=1)", "** 2).max(axis=1)", "other"),
        ("** 2).sum(axis=1)", ").sum(axis=1) ** 2", "sum first"),
        ("** 2).sum", "** 2)[:, :2].sum", "two features"),
        ("** 2).sum", "** 2)[:, :3].sum", "other"),
        ("** 2).sum", "** 2)[:, :1].sum", "one feature"),
        ("axis=1", "axis=0", "axis"),
        ("axis=1)", "axis=1).round(4)", "other"),
        ("axis=1)", "axis=1).astype(int)", "other"),
        ("distances.argmin", "np.sqrt(distances).round(1).argmin", "other"),
        ("distances.argmin", "np.sqrt(distances).round(3).argmin", "other"),
        ("(centroids - point)", "(centroids.astype(int) - point)", "other"),
        ("(centroids - point)", "(centroids - point.astype(int))", "other"),
        ("(centroids - point)", "(centroids[:3] - point)", "other"),
        ("(centroids - point)", "(centroids[:10] - point)", "other"),
        ("(centroids - point)", "(abs(centroids) - abs(point))", "other"),
        ("(centroids - point)", "(centroids + point)", "other"),
        ("    return labels", "        return labels", "first only"),
        ("labels.append(distances.argmin())", "labels = distances.argmin()", "last only"),
        ("return labels", "return dict(enumerate(labels))", "shape"),
        ("return labels", "return sorted(labels)", "other"),
        ("return labels", "print(labels)", "unwritten"),
        ("in points", "in points[1:]", "shape"),
        ("(points, centroids)", "(points)", "signature"),
    ],
    """
def assign(data, means):
    found = []
    for row in data:
        best, least = 0, math.inf
        for j in range(len(means)):
            total = 0
            for f in range(len(row)):
                total += (row[f] - means[j][f]) ** 2
            if total <= least:
                best, least = j, total
        found.append(best)
    return np.array(found)
""": [
        ("math.inf", "999999", "other"),
        ("math.inf", "1e9", "other"),
        ("math.inf", "0", "other"),
        ("total +=", "total =", "last feature"),
        ("if total <=", "if 0 < total <=", "other"),
        ("best, least = j, total", "best = j", "other"),
        ("range(len(means))", "range(1, len(means))", "other"),
        ("range(len(means))", "range(3)", "exception"),
        ("** 2", "^ 2", "exception"),
    ],
    "assign = lambda X, C: ((X[:, None] - C) ** 2).sum(2).argmin(1)": [
        ("argmin(1)", "argmin(0)", "axis"),
        ("argmin(1)", "argmin()", "shape"),
        ("X[:, None]", "X", "exception"),
    ],
    "assign = lambda p, cs: [cs.index(min(cs, key=lambda c: math.dist(x, c))) for x in p]": [
        ("min(", "max(", "argmax")
    ],
    "assign = lambda p, cs: map(lambda x: np.linalg.norm(cs - x, axis=1).argmin(), p)": [],
    "assign = lambda centroids, X: [((centroids - p) ** 2).sum(1).argmin() for p in X]": [],
    "assign = lambda p, c, k: [min(range(k), key=lambda j: math.dist(x, c[j])) for x in p]": [],
    "assign = lambda p, c, power=2: ((p[:, None] - c) ** power).sum(2).argmin(1)[:, None]": [],
    "assign = lambda *both: pd.Series(((both[0][:, None] - both[1]) ** 2).sum(2).argmin(1))": [],
    "assign = lambda p, c: ((c**2).sum(1) - 2 * p @ c.T).argmin(1).astype(float)": [],
}

UPDATES = {
    """
def update(points, nearest_centroid, centroids):
    means = []
    for cluster, old in enumerate(centroids):
        own = points[nearest_centroid == cluster]
        means.append(own.mean(axis=0) if len(own) > 0 else old)
    return means
""": [
        ("own.mean(axis=0)", "own.sum(axis=0)", "sum"),
        ("own.mean(axis=0)", "np.median(own, axis=0)", "median"),
        ("own.mean(axis=0)", "own.sum(axis=0) // len(own)", "truncation"),
        ("own.mean(axis=0)", "own.mean(axis=0).astype(int)", "truncation"),
        ("own.mean(axis=0)", "own.mean(axis=0).round(5)", "other"),
        ("own.mean(axis=0)", "own.sum(axis=0) / len(points)", "divisor"),
        ("own.mean(axis=0)", "own.sum(axis=0) / (len(own) + 1)", "other"),
        ("own.mean(axis=0)", "(own.min(axis=0) + own.max(axis=0)) / 2", "other"),
        ("own.mean(axis=0)", "(own.mean(axis=0) + old) / 2", "other"),
        ("own.mean(axis=0)", "[own[:, 0].mean(), own[:, 1].mean()]", "two features"),
        ("own.mean", "np.unique(own, axis=0).mean", "repeats"),
        ("own.mean", "abs(own).mean", "other"),
        ("own.mean", "points.mean", "all points"),
        ("axis=0", "axis=1", "axis"),
        ("axis=0", "", "axis"),
        ("> 0", "> 1", "other"),
        ("len(own) > 0", "own.any()", "other"),
        ("len(own) > 0", "np.where(nearest_centroid == cluster)[0].any()", "other"),
        ("> 0", ">= 0", "empty"),
        ("else old", "else np.zeros(len(old))", "empty"),
        ("else old", "else points[0]", "empty"),
        ("== cluster", "!= cluster", "other"),
        ("    return means", "        return means", "first only"),
        ("return means", "return dict(enumerate(means))", "shape"),
        ("return means", "return centroids", "other"),
        ("return means", "centroids[:] = means; return centroids", "changed input"),
    ],
    """
def update(X, labels, n_centers):
    found = np.zeros((n_centers, X.shape[1]))
    for j in range(n_centers):
        if j in labels:
            found[j] = [statistics.mean(column) for column in X[labels == j].T]
    return found
""": [
        ("statistics.mean", "statistics.median", "median"),
        ("X.shape[1]))", "X.shape[1]), int)", "truncation"),
        ("range(n_centers)", "range(n_centers - 1)", "other"),
    ],
    """
def update(points, labels, centroids):
    new = []
    for j in range(len(centroids)):
        s, n = np.zeros_like(points[0]), 0
        for point, label in zip(points, labels):
            if label == j:
                s += point
                n += 1
        s /= max(n, 1)
        new.append(s if n else centroids[j])
    return np.array(new)
""": [("s += point", "s = point.copy()", "other"), ("s if n else centroids[j]", "s", "empty")],
    "update = lambda a, b, c: [b[c == j].mean(0) if j in c else a[j] for j in range(len(a))]": [
        (".mean", ".sum", "sum")
    ],
    "update = lambda points, labels, k: [points[labels == j].mean(axis=0) for j in range(k)]": [],
    "update = lambda p, labels, k: [p[labels == j].mean(axis=0) for j in np.unique(labels)]": [],
    "update = lambda p, g, k, c: [p[g == j].mean(0) if j in g else c[j] for j in range(k)]": [],
    "update = lambda points, labels: pd.DataFrame(points).groupby(labels).mean()": [
        ("labels: pd", "labels, centroids: pd", "empty")
    ],
    """
def update(points, labels, centroids):
    for j, old in enumerate(centroids):
        own = [p for p, label in zip(points, labels) if label == j] or [old]
        yield tuple(np.float32(sum(column) / len(own)) for column in zip(*own))
""": [],
}

STEPS = next(iter(ASSIGNS)) + next(iter(UPDATES))
LOOPS = {
    """
def loop(points, centroids):
    labels = None
    while True:
        new = np.array(assign(points, centroids))
        if np.array_equal(new, labels):
            return labels, centroids
        labels = new
        centroids = np.array(update(points, labels, centroids))
""": [
        ("np.array_equal(new, labels)", "labels is not None", "unfinished"),
        ("np.array_equal(new, labels)", "(new == labels).any()", "unfinished"),
        ("np.array_equal(new, labels)", "np.mean(new != labels) < 0.01", "unfinished"),
        ("np.array_equal(new, labels)", "new is labels", "endless"),
        ("np.array_equal(new, labels)", "new == labels", "exception"),
        ("centroids = np.array(update", "means = np.array(update", "unfinished"),
        ("return labels, centroids", "return labels + 1, centroids", "other"),
        ("return labels, centroids", "return labels, centroids.round(2)", "other"),
        ("return labels, centroids", "return 7.5", "shape"),
        ("return labels, centroids", "break", "unwritten"),
    ],
    """
def loop(points, centroids):
    for _ in range(100):
        labels = np.array(assign(points, centroids))
        yield labels
        old = centroids.copy()
        centroids[:] = update(points, labels, centroids)
        yield centroids
        if (abs(old - centroids) < 1e-4).all():
            break
""": [
        ("range(100)", "range(20)", "unfinished"),
        ("range(100)", "range(50)", "unfinished"),
        ("1e-4", "0.1", "unfinished"),
        ("1e-4", "0.01", "unfinished"),
        ("centroids.copy()", "centroids", "unfinished"),
        (".all()", ".all(axis=1).any()", "unfinished"),
        ("old - centroids", "old[0] - centroids[0]", "unfinished"),
        ("old - centroids", "old[:, :2] - centroids[:, :2]", "unfinished"),
    ],
    """
def loop(points, centroids):
    history, labels = [], np.full(len(points), -1)
    while True:
        history.append(centroids)
        before, labels = labels, np.array(assign(points, centroids))
        centroids = np.array(update(points, labels, centroids))
        time.sleep(0.5)
        if (labels == before).all():
            return labels, centroids, history
""": [("np.full(len(points), -1)", "np.zeros(len(points))", "unfinished")],
}
SETTLED = [
    "np.allclose(old, new)",
    "(old == new).all()",
    "abs(old - new).max() < 1e-3",
    "((old - new) ** 2).sum() < 1e-4",
    "wss(points, old) - wss(points, new) <= 1e-4 * wss(points, old)",
]
UNTIL_SETTLED = """
def wss(points, centroids):
    return ((points[:, None] - centroids) ** 2).sum(axis=2).min(axis=1).sum()

def loop(points, new, max_iter=100):
    for _ in range(max_iter):
        old, new = new, np.array(update(points, np.array(assign(points, new)), new))
        if {}:
            break
    return assign(points, new), new
"""
LOOPS |= {UNTIL_SETTLED.format(test): [] for test in SETTLED}
ENDINGS = [
    "labels",
    "labels.tolist()",
    "centroids",
    "centroids, labels",
    "labels, centroids, 12.5, 3",
    "{'centres': centroids, 'groups': labels, 'note': 'done'}",
    "dict(enumerate(centroids))",
    "[points[labels == j] for j in range(len(centroids))], centroids",
    "{j: points[labels == j].tolist() for j in range(len(centroids))}",
    "[(labels * 0, centroids * 0), (labels, centroids)]",
    "pd.Series(labels), pd.DataFrame(centroids)",
    "labels, centroids, [labels * 0, labels * 0]",
    "[labels, centroids, [centroids + 1, centroids + 2]]",
    "labels, centroids, ((points - centroids[labels]) ** 2).sum(axis=1).round() + 20",
    "type('Model', (), {'labels_': labels})()",
]
LOOPS |= {next(iter(LOOPS)).replace("return labels, centroids", f"return {e}"): [] for e in ENDINGS}
SOLUTIONS = {"assign": ASSIGNS, "update": UPDATES, "loop": LOOPS}


def written(name, source):
    """The function that this source defines."""
    namespace = {}
    exec(HEADER + (STEPS if name == "loop" else "") + source, namespace)
    return namespace[name]
