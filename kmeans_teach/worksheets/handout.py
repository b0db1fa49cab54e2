"""A worksheet's pages, in black and white."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from ..plots.paper import StyledFigure
from .grid import LEFT, SIDE, can_be_drawn, draw_grid
from .sheet_layout import HEIGHT, LINE, MARGIN, ROW, WIDTH, Page, width, wrapped
from .solution import Iteration, Solution, position

TOP = 1.05  # inches down to the first block
GAP = 0.2
LEGENDS = {
    False: "The squares are the starting centroids. Mark where they move to.",
    True: "The squares are the final centroids, and the crosses are where they were before.",
}


class Block(NamedTuple):
    """A part that is never split between pages. It is drawn from a given height down."""

    height: float
    draw: Callable[[Page, float], None]


def handout(
    solution: Solution, title: str, note: str, worked: bool, split: bool, built_in: bool
) -> list[StyledFigure]:
    """A4 pages, or unless ``split``, one page that is as long as it takes."""
    blocks = [_task(solution, note, worked)]
    for iteration in solution.iterations:
        blocks += _iteration(solution, iteration, worked)
    needed = TOP + sum(block.height + GAP for block in blocks) + MARGIN
    height = HEIGHT if split or needed <= HEIGHT + GAP else needed
    pages: list[Page] = []
    y = height
    for block in blocks:
        if y + block.height > height - MARGIN:
            pages.append(Page(title, height, built_in))
            heading = f"{title}, page {len(pages)}" if pages[1:] else title
            pages[-1].text(MARGIN, MARGIN, heading, size=15, bold=True)
            if not worked:
                pages[-1].text(WIDTH - MARGIN, MARGIN + 0.04, "Name: " + "." * 55, "right")
            y = TOP
        block.draw(pages[-1], y)
        y += block.height + GAP
    return [page.figure for page in pages]


def _task(solution: Solution, note: str, worked: bool) -> Block:
    """The instructions: beside the grid, above the number line, or alone."""
    axes = len(solution.run.columns) if can_be_drawn(solution.run) else 0
    left = LEFT + SIDE + 0.45 if axes == 2 else MARGIN
    texts = [f"{number}. {text}" for number, text in enumerate(solution.instructions(), start=1)]
    if axes:
        texts.append(LEGENDS[worked])
    lines = []
    for text in filter(None, [note, *texts]):
        lines += wrapped(text, WIDTH - MARGIN - left)
        if axes == 2:
            lines.append("")
    words = LINE * len(lines)

    def draw(page: Page, y: float) -> None:
        page.paragraph(left, y, lines)
        if axes:
            draw_grid(page, y + 0.1 if axes == 2 else y + words + 0.1, solution, worked)

    return Block({1: words + 1.45, 2: max(words, SIDE + 0.4)}.get(axes, words), draw)


def _iteration(solution: Solution, iteration: Iteration, worked: bool) -> list[Block]:
    """The table, with the working beside it if there is room, and otherwise below."""
    run, step = solution.run, iteration.step
    places = iteration.centroids
    if step.iteration > 1 and not worked:
        places = [position(["." * 10] * len(run.columns))] * run.k
    above = wrapped(solution.introduction(places), WIDTH - 2 * MARGIN - 1.05)

    rows = solution.table(iteration)
    columns = zip(*rows, strict=True)
    widths = [max(0.55, 0.22 + max(map(width, column))) for column in columns]
    widths[-1] = max(widths[-1], 0.95)  # the same with or without "(switched)", which is a clue
    squeeze = min(1, (WIDTH - 2 * MARGIN) / sum(widths))
    edges = list(accumulate((inches * squeeze for inches in widths), initial=MARGIN))
    bold = {(row, 2 + label) for row, label in enumerate(step.labels.tolist(), start=1)}
    if not worked:
        rows[1:] = [row[:2] for row in rows[1:]]

    table_top = LINE * len(above) + 0.06
    table_bottom = table_top + ROW * len(rows)
    beside = WIDTH - MARGIN - edges[-1] > 2.6
    left = edges[-1] + 0.2 if beside else MARGIN
    lines = _working(solution, iteration, worked, WIDTH - MARGIN - left)

    def draw(page: Page, y: float) -> None:
        page.text(MARGIN, y + LINE / 2, f"Iteration {step.iteration}", bold=True, size=10)
        page.paragraph(MARGIN + 1.05, y, above)
        page.table(y + table_top, edges, rows, bold, squeeze)
        if beside:
            page.paragraph(left, y + table_top, lines)

    if beside:
        return [Block(max(table_bottom, table_top + LINE * len(lines)), draw)]
    below = Block(LINE * len(lines), lambda page, y: page.paragraph(left, y, lines))
    return [Block(table_bottom - GAP / 2, draw), below]


def _working(solution: Solution, iteration: Iteration, worked: bool, inches: float) -> list[str]:
    if not worked:
        name, center = iteration.cost.split()[0], solution.run.method.center.name
        ask = "Did any point switch? If so, the" if iteration.step.iteration > 1 else "The"
        return [f"{name} = {'.' * 20}", "", *wrapped(f"{ask} new {center}s:", inches), "", ""]
    lines = wrapped(iteration.cost, inches)
    for members, *sums in iteration.working:
        lines += wrapped(members, inches)
        lines += [f"    {line}" for text in sums for line in wrapped(text, inches - 0.2)]
    if iteration is solution.iterations[-1]:
        lines += wrapped(solution.ending, inches)
    return lines
