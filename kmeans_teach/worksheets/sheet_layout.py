"""Words, lines and tables on paper, measured in inches from the top left."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ..plots.paper import StyledFigure, house_style
from ..scene.palette import INK, MUTED

WIDTH, HEIGHT, MARGIN = 8.27, 11.69, 0.6  # A4
SIZE = 8.5  # of the type, in points
LINE, ROW = 0.165, 0.205  # the heights of a line of text and of a table's row


@cache
def _font(size: float, bold: bool, built_in: bool = False) -> FontProperties:
    if built_in:  # a little larger, which makes it about as wide as our own
        return FontProperties(family="Helvetica", size=1.12 * size, weight=700 if bold else 500)
    with house_style():
        return FontProperties(size=size, weight="bold" if bold else "normal")


@lru_cache(10_000)
def width(words: str, size: float = SIZE, bold: bool = False) -> float:
    def ink(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, _font(size, bold), False)[0] / 72

    if len(words) == 1:  # between two others, so that the space around it counts
        return ink(f"|{words}|") - ink("||")
    return sum(width(letter, size, bold) for letter in words)


def wrapped(text: str, inches: float) -> list[str]:
    lines: list[str] = []
    room = 0.0
    for word in text.split():
        if width(f" {word}") > room:
            lines.append(word)
            room = inches - width(word)
        else:
            lines[-1] += f" {word}"
            room -= width(f" {word}")
    return lines


class Lettering(Artist):
    """All of a page's words. A Text for each would make a class set several times slower."""

    zorder = 3

    def __init__(self, inches: Any) -> None:
        super().__init__()
        self.inches = inches
        self.pieces: list[tuple[tuple[float, float], str, FontProperties, str]] = []

    def draw(self, renderer: Any) -> None:
        pen, height = renderer.new_gc(), renderer.get_canvas_width_height()[1]
        places = self.inches.transform([piece[0] for piece in self.pieces]).tolist()
        for (x, y), (_, words, font, color) in zip(places, self.pieces, strict=True):
            pen.set_foreground(color)
            renderer.draw_text(pen, x, height - y if renderer.flipy() else y, words, font, 0)
        pen.restore()


class Page:
    """With ``built_in``, it is set in a font that PDF readers have, and is only for a PDF."""

    def __init__(self, title: str, height: float, built_in: bool) -> None:
        self.built_in = built_in
        self.figure = StyledFigure(WIDTH, height, layout="none")
        self.figure.set_label(title)
        fractions = Affine2D().scale(1 / WIDTH, -1 / height).translate(0, 1)
        self.inches = fractions + self.figure.transFigure
        self.lettering = Lettering(self.inches)
        self.figure.add_artist(self.lettering)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        align: str = "left",
        size: float = SIZE,
        bold: bool = False,
        color: str = INK,
    ) -> None:
        """One line of words, whose middle is at ``y``."""
        if align != "left":
            x -= width(words, size, bold) * {"center": 0.5, "right": 1}[align]
        if words:
            font = _font(size, bold, self.built_in)
            self.lettering.pieces.append(((x, y + 0.005 * size), words, font, color))

    def paragraph(self, x: float, y: float, lines: Sequence[str]) -> None:
        for number, line in enumerate(lines):
            self.text(x, y + LINE * (number + 0.5), line)

    def lines(self, segments: Any, color: str = MUTED, dashed: bool = False) -> None:
        style: Any = {"linestyle": "--", "linewidth": 0.9} if dashed else {"linewidth": 0.6}
        lines = LineCollection(segments, color=color, transform=self.inches, **style)
        self.figure.add_artist(lines)

    def marks(self, spots: Any, marker: str, size: float, fill: str = INK) -> None:
        style: Any = {"ls": "", "marker": marker, "ms": size, "mfc": fill, "mec": INK}
        self.figure.add_artist(Line2D(spots[:, 0], spots[:, 1], transform=self.inches, **style))

    def table(
        self, y: float, edges: list[float], rows: list[list[str]], bold: set[Any], scale: float
    ) -> None:
        """``edges`` bound the columns, and ``bold`` holds the (row, column) of cells to stress."""
        levels = [y + ROW * row for row in range(len(rows) + 1)]
        across = [[(edges[0], level), (edges[-1], level)] for level in levels]
        self.lines(across + [[(edge, levels[0]), (edge, levels[-1])] for edge in edges])
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                middle = (edges[column] + edges[column + 1]) / 2
                stressed = (row, column) in bold
                self.text(middle, levels[row] + ROW / 2, cell, "center", SIZE * scale, stressed)
