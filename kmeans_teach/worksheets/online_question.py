"""A generated sheet as one online question with many blanks, and its key as feedback."""

from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from ..words import listing, text_table
from .solution import Iteration, Solution, position


class Blank(NamedTuple):
    """``name`` is such as iteration1_A_to_0. The ``answer`` is exact: a multiple of a quarter."""

    name: str
    answer: float


Box = Callable[[Blank], str]  # how one system writes a blank into a question


def blanks(solution: Solution) -> list[Blank]:
    """All that the question asks for, in order."""
    found: list[Blank] = []

    def collect(blank: Blank) -> str:
        found.append(blank)
        return ""

    question(solution, collect)
    return found


def question(solution: Solution, box: Box) -> str:
    """Every distance at the first assign; after that, the clusters, costs and centroids."""
    run = solution.run
    start = (
        f"{n} at {c}" for n, c in zip(run.names, solution.iterations[0].centroids, strict=True)
    )
    steps = "".join(f"<li>{escape(line)}</li>" for line in solution.instructions())
    parts = [
        _paragraph(f"Do k-means by hand on these points. Start with centroid {listing(start)}."),
        f"<ol>{steps}</ol>",
        _paragraph("Give each answer exactly, as a whole number or a decimal such as 2.25."),
    ]
    for iteration in solution.iterations:
        parts += _asked(solution, iteration, box)
    return "\n".join(parts)


def _asked(solution: Solution, iteration: Iteration, box: Box) -> Iterator[str]:
    run, step = solution.run, iteration.step

    def ask(name: str, answer: float) -> str:
        return box(Blank(f"iteration{step.iteration}_{name}", float(answer)))

    targets = run.names if step.iteration == 1 else []
    header = ["point", position(run.columns), *(f"{solution.measure} to {n}" for n in targets)]
    rows = [[*header, "cluster"]]
    costs = run.method.metric.sums(run.points, step.centroids)
    for place, label in enumerate(solution.labels):
        cells = [ask(f"{label}_to_{name}", costs[place, c]) for c, name in enumerate(targets)]
        cluster = ask(f"{label}_cluster", step.labels[place])
        rows.append([label, solution.points[place], *cells, cluster])
    yield f"<h4>Iteration {step.iteration}</h4>"
    yield _table(rows)
    cost = run.method.cost_name
    yield f"<p>After this assign, and before any update, {cost} = {ask(cost, step.cost)}</p>"
    if iteration.update:
        for name, centroid in zip(run.names, iteration.update.centroids, strict=True):
            features = zip(run.columns, centroid, strict=True)
            boxes = (f"{f} = {ask(f'centroid_{name}_{f}', value)}" for f, value in features)
            yield f"<p>After the update, centroid {name} is at {', '.join(boxes)}</p>"


def feedback(solution: Solution) -> str:
    """Its tables are plain text, since Canvas keeps feedback to 5 kB."""
    parts = []
    for iteration in solution.iterations:
        parts.append(f"<h4>Iteration {iteration.step.iteration}</h4>")
        parts.append(_paragraph(solution.introduction(iteration.centroids)))
        parts.append(f"<pre>{escape(text_table(solution.table(iteration)))}</pre>")
        parts.append(_paragraph(iteration.cost))
        parts += [_paragraph(*lines) for lines in iteration.working]
    return "\n".join([*parts, _paragraph(solution.ending)])


def _paragraph(*lines: str) -> str:
    return f"<p>{'<br/>'.join(map(escape, lines))}</p>"


def _table(rows: list[list[str]]) -> str:
    header, *body = rows
    lines = [f"<tr><th>{'</th><th>'.join(header)}</th></tr>"]
    lines += [f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in body]
    return f'<table border="1" cellpadding="4">{"".join(lines)}</table>'
