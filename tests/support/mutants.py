"""Programs generated from right solutions, and an oracle that says which of them are wrong.

Run this file to try them all, which takes a few minutes. For the wrong ones that ``check`` passes,
it prints small runs that expose them, to be added to ``checking/test_cases.py``.
"""

import ast
import copy
import warnings
from functools import cache
from itertools import product

import numpy as np
from students import SOLUTIONS, written

import kmeans_teach as kt
from kmeans_teach.checking import student_functions

OPERATORS = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv],
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
    [ast.And, ast.Or],
]
METHODS = [["argmin", "argmax", "min"], ["sum", "mean", "max"], ["all", "any"]]
WRAPPERS = ["abs({})", "np.round({}, 2)", "np.floor({})", "({})[1:]", "({})[:-1]", "({})[:2]"]


def edits(node):
    """What might have been written in place of one piece of a program."""
    for family in OPERATORS:
        if type(node) in family:
            yield from (other() for other in family if other is not type(node))
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + change) for change in (-1, 1))
    if isinstance(node, ast.Attribute):
        for family in (family for family in METHODS if node.attr in family):
            yield from (ast.Attribute(node.value, o, node.ctx) for o in family if o != node.attr)
    if isinstance(node, ast.Call) and len(node.args) == 1:
        yield node.args[0]
    if isinstance(node, ast.Call | ast.BinOp | ast.Subscript):
        yield from (ast.parse(w.format(ast.unparse(node)), mode="eval").body for w in WRAPPERS)
    if isinstance(node, ast.If | ast.IfExp):
        yield from (type(node)(ast.Constant(x), node.body, node.orelse) for x in (True, False))
    if isinstance(node, ast.Assign | ast.AugAssign):
        yield ast.Pass()


def mutants(source):
    """The program with one piece changed, in every way."""
    tree = ast.parse(source)
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            many = isinstance(value, list)
            for place, child in enumerate(value if many else [value]):
                for other in edits(child):
                    changed = [*value[:place], other, *value[place + 1 :]] if many else other
                    setattr(parent, field, changed)
                    yield ast.unparse(tree)
            setattr(parent, field, value)


LOOP = """
def loop(points, new):
    labels = {first}
    for _ in range({most}):
        before, old = labels, new
        labels = np.array(assign(points, old))
        new = np.array(update(points, labels, old))
        if before is not None and ({stop}):
            break
    return {returns}
"""
SAME = "(labels == before).all()"
SUMMARIES = ["sum({})", "sorted({})", "set({})", "list({})[:-1]", "list({})[1:]", "list({})[:5]"]
SUMMARIES += ["sum({} == 0)", "sum({} == 1)", "list({} == 0)", "list({} == 1)", "list({} > 1)"]
SHIFTS = ["new - old", "old - new", "abs(new - old)", "abs(new) - abs(old)"]
TOTALS = ["{}.max()", "{}.min()", "abs({}.sum())", "abs({}.sum(axis=0)).max()", "{}[0].max()"]
TOTALS += ["{}[-1].max()", "{}[:, 0].max()", "{}[:, -1].max()", "{}[1:].max()", "{}[:-1].max()"]
TOTALS += ["{}[:, :2].max()", "{}[:2].max()", "abs({}.sum(axis=1)).max()"]
STOPS = [f"{summary.format('labels')} == {summary.format('before')}" for summary in SUMMARIES]
STOPS += [f"{total.format(f'({shift})')} < 1e-6" for total in TOTALS for shift in SHIFTS]
STOPS += [f"abs(new - old).max() < {tolerance}" for tolerance in (1, 0.1, 0.01, 1e-6)]
STOPS += ["(labels != before).sum() <= 1", "(labels == before).mean() > 0.98", SAME]
STOPS += ["(labels <= before).all()", "(labels >= before).all()", "np.allclose(new, old)"]
FIRSTS = ["np.zeros(len(points))", "np.ones(len(points))", "np.full(len(points), -1)"]

UPDATE = """
def update(points, labels, centroids):
    new = centroids.copy()
    for j in range(len(centroids)):
        rows, own = np.where(labels == j)[0], points[labels == j]
        if {guard}:
            new[j] = own.mean(axis=0)
        {otherwise}
    return new
"""
GUARDS = ["len(own)", "own.size", "own.any()", "rows.any()", "rows.sum()", "own.sum()", "True"]
GUARDS += ["own.sum() > 0", "own.sum(axis=0).any()", "len(own) and own.all()", "len(own) > 1"]
GUARDS += ["len(own) and rows.all()", "0 < len(own) < len(points)", "j <= labels.max()"]
GUARDS += ["j >= labels.min() and len(own)", "len(own) and own.std()", "j == 0 or len(own)"]
GUARDS += ["j < len(set(labels)) and len(own)", "len(own) and own.mean(axis=0).all()"]
OTHERWISE = ["else: break", "else: new[j] = new[j - 1]", "else: new[j] = points.mean(axis=0)"]
OTHERWISE += ["else: return centroids", "else: new[j] = centroids[j].round()"]


def programs():
    """Each as its function's name and its source. Most are wrong, but not all."""
    for name, sources in SOLUTIONS.items():
        for source in (source for source in sources if sources[source]):
            yield from ((name, mutant) for mutant in dict.fromkeys(mutants(source)))
    choices = [("None", 100, stop) for stop in STOPS] + [(first, 100, SAME) for first in FIRSTS]
    for (first, most, stop), returns in product(choices, ["labels", "new"]):
        yield "loop", LOOP.format(first=first, most=most, stop=stop, returns=returns)
    for guard, otherwise in [*product(GUARDS, [""]), *product(["len(own)"], OTHERWISE)]:
        yield "update", UPDATE.format(guard=guard, otherwise=otherwise)


@cache
def random_runs():
    """Runs with no tie, smallest first: the points, and each assign's centroids and labels."""
    rng, runs = np.random.default_rng(1), []
    while len(runs) < 1500:
        n, k, features = rng.integers([4, 2, 2], [10, 5, 4])
        table = rng.integers(rng.choice([0, -3]), rng.choice([4, 10]), (n + k, features))
        points, centroids, steps = table[:n] * 1.0, table[n:] * 1.0, []
        while len(steps) < 2 or (steps[-1][1] != steps[-2][1]).any():
            squares = ((points[:, None] - centroids) ** 2).sum(axis=2)
            if np.diff(np.sort(squares)[:, :2]).min() < 1e-3:
                break
            steps.append((centroids, labels := squares.argmin(axis=1)))
            centroids = np.array(
                [points[labels == j].mean(0) if j in labels else c for j, c in enumerate(centroids)]
            )
        else:
            if len(np.unique(points, axis=0)) > k:
                runs.append((points, steps))
    return sorted(runs, key=lambda run: run[0].size)


def goes_wrong(name, function, points, steps):
    """For functions that take the usual arguments. It shares no code with ``check``."""
    (start, first), (second, _), (end, last) = steps[0], steps[1], steps[-1]
    if name == "loop":
        arguments, rights = (points, start), [last, end]
    elif name == "assign":
        arguments, rights = (points, start), [first]
    else:
        arguments, rights = (points, first, start), [second]
    try:
        answer = function(*copy.deepcopy(arguments))
        if name == "loop" and not isinstance(answer, np.ndarray):
            parts = list(answer)[-2:]
        else:
            parts = [np.array(list(answer))]
        return not all(
            any(np.shape(part) == x.shape and np.allclose(part, x) for x in rights)
            for part in parts
        )
    except Exception:
        return True


def exposing(name, source, every=1):
    """The numbers of the random runs on which a program is wrong, if the oracle can call it."""
    function, runs = written(name, source), random_runs()
    with warnings.catch_warnings(action="ignore"):
        if goes_wrong(name, function, *runs[0]) and goes_wrong(name, function, *runs[-1]):
            return set()
        return {n for n in range(0, len(runs), every) if goes_wrong(name, function, *runs[n])}


def verdict(name, source):
    try:
        function = written(name, source)
    except Exception:  # the change made it a syntax error
        return None
    return kt.check(**{name: function})


if __name__ == "__main__":
    student_functions.SECONDS = 0.1
    everything = list(programs())
    passed = [program for program in everything if verdict(*program)]
    missed = {program: runs for program in passed if (runs := exposing(*program))}
    print(f"{len(everything)} programs; {len(passed)} pass; {len(missed)} of those are wrong")
    while missed:
        best = max(range(len(random_runs())), key=lambda n: sum(n in r for r in missed.values()))
        points, steps = random_runs()[best]
        print(f"\n({points.astype(int).tolist()}, {steps[0][0].astype(int).tolist()}),")
        for program in [program for program in missed if best in missed[program]]:
            print(f"# exposes {' '.join(program[1].split())}")
            del missed[program]
