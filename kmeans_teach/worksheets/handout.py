"""A question's pages, in black and white."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ..plots.paper import StyledFigure
from .diagrams import LEFT, SIDE, draw_diagram, height_of
from .fonts import width, wrapped
from .question import Blank, Diagram, Line, Section, SheetQuestion, filled
from .typesetting import HEIGHT, LINE, MARGIN, WIDTH, Paper, TableCell, row_height

TOP = 1.05  # inches down to the first block
GAP = 0.2
ROOM = WIDTH - 2 * MARGIN
PADDING = 0.2  # in a table's cell
TALLEST_TABLE = 8


class Block(NamedTuple):
    """What is never split between pages. It is drawn from a given height down."""

    height: float
    draw: Callable[[Paper, float], None]


def handout(
    question: SheetQuestion, title: str, worked: bool, split: bool, built_in: bool
) -> list[StyledFigure]:
    """A4 pages, or unless ``split``, one page that is as long as it takes."""
    blocks = [_task(question, question.key_diagram if worked else question.diagram)]
    for part in question.parts:
        blocks += _part(part, worked)
    needed = TOP + sum(block.height + GAP for block in blocks) + MARGIN
    height = HEIGHT if split or needed <= HEIGHT + GAP else needed
    pages: list[Paper] = []
    y = height
    for block in blocks:
        if y + block.height > height - MARGIN:
            pages.append(Paper(title, WIDTH, height, "built in" if built_in else "installed"))
            heading = f"{title}, page {len(pages)}" if pages[1:] else title
            pages[-1].text(MARGIN, MARGIN, heading, size=15, bold=True)
            if not worked:
                pages[-1].text(WIDTH - MARGIN, MARGIN + 0.04, "Name: " + "." * 55, "right")
            y = TOP
        block.draw(pages[-1], y)
        y += block.height + GAP
    return [page.figure for page in pages]


def _task(question: SheetQuestion, diagram: Diagram | None) -> Block:
    """The instructions: beside squared paper, above a number line, or alone."""
    beside = diagram is not None and len(diagram.axes) == 2
    left = LEFT + SIDE + 0.45 if beside else MARGIN
    lines = []
    for text in filter(None, [*question.instructions, diagram and diagram.caption]):
        lines += [*wrapped(str(text), WIDTH - MARGIN - left), ""]
    words = LINE * (len(lines) - 1)
    top = 0 if beside else words

    def draw(page: Paper, y: float) -> None:
        page.paragraph(left, y, lines)
        if diagram:
            draw_diagram(page, y + top + 0.1, diagram)

    return Block(max(words, top + height_of(diagram)) if diagram else words, draw)


def _sentence(line: Line, worked: bool) -> str:
    return "".join(_printed(piece, worked) or "." * 14 for piece in line)


def _part(part: Section, worked: bool) -> Iterator[Block]:
    """The table, with the sentences beside it if there is room, and otherwise below."""
    indent = width(part.title, 10, bold=True) + 0.2
    above = wrapped(_sentence(part.introduction, worked), ROOM - indent)
    top = LINE * len(above) + 0.06
    edges = _edges(part, worked)
    first, *later = _pieces([_cells(row, edges, worked) for row in part.table])
    beside = WIDTH - MARGIN - edges[-1] > 2.6 and not later
    left = edges[-1] + 0.2 if beside and part.table else MARGIN
    paragraphs = list(_paragraphs(part, worked, WIDTH - MARGIN - left))
    lines = [line for paragraph in paragraphs for line in paragraph]

    def draw(page: Paper, y: float) -> None:
        page.text(MARGIN, y + LINE / 2, part.title, bold=True, size=10)
        page.paragraph(MARGIN + indent, y, above)
        page.table(y + top, edges, first)
        page.paragraph(left, y + top, lines if beside else [])

    def table(rows: list[list[TableCell]]) -> Block:
        return Block(sum(map(row_height, rows)), lambda page, y: page.table(y, edges, rows))

    def paragraph(lines: list[str], closer: float) -> Block:
        return Block(LINE * len(lines) - closer, lambda page, y: page.paragraph(left, y, lines))

    yield Block(top + max(table(first).height, LINE * len(lines) if beside else 0), draw)
    yield from map(table, later)
    if not beside:
        yield from (paragraph(lines, closer=GAP) for lines in paragraphs[:-1])
        yield from (paragraph(lines, closer=0) for lines in paragraphs[-1:])


def _paragraphs(part: Section, worked: bool, inches: float) -> Iterator[list[str]]:
    if not worked:
        yield from (["", *wrapped(_sentence(line, worked), inches)] for line in part.asked)
        return
    for sentence, *sums in part.working:
        under = [f"    {line}" for text in sums for line in wrapped(text, inches - 0.2)]
        yield wrapped(sentence, inches) + under


def _edges(part: Section, worked: bool) -> list[float]:
    """Each column is as wide as its widest cell, unless the widest ones have to share the room."""
    widths = [
        max(0.6, *(PADDING + width(_printed(cell, worked)) for cell in column))
        for column in zip(*part.table, strict=True)
    ]
    widest = ROOM
    while sum(min(inches, widest) for inches in widths) > ROOM:
        widest -= 0.02
    return list(accumulate((min(inches, widest) for inches in widths), initial=MARGIN))


def _printed(cell: str | Blank, worked: bool) -> str:
    return filled(cell) if worked or isinstance(cell, str) else ""


def _cells(row: Line, edges: list[float], worked: bool) -> list[TableCell]:
    cells = []
    for column, cell in enumerate(row):
        room = edges[column + 1] - edges[column] - PADDING / 2
        cells.append(
            TableCell(wrapped(_printed(cell, worked), room), isinstance(cell, Blank) and cell.bold)
        )
    return cells


def _pieces(rows: list[list[TableCell]]) -> list[list[list[TableCell]]]:
    """A table in pieces that each fit on a page, and each have its heading."""
    pieces = [rows[:1]]
    for row in rows[1:]:
        if sum(map(row_height, [*pieces[-1], row])) > TALLEST_TABLE:
            pieces.append(rows[:1])
        pieces[-1].append(row)
    return pieces
