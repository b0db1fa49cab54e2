"""Words, lines and tables on paper, measured in inches from the top left."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D

from ..plots.paper import StyledFigure
from ..scene.palette import INK, MUTED
from .fonts import SIZE, built_in_font, family_with, font_for, width

WIDTH, HEIGHT, MARGIN = 8.27, 11.69, 0.6  # A4
LINE = 0.165  # the height of a line of text
# The fonts that are installed here, the one that is built into PDF readers, or a browser's own.
Fonts = Literal["installed", "built in", "browser"]


class TableCell(NamedTuple):
    lines: list[str]
    bold: bool


def row_height(row: list[TableCell]) -> float:
    return 0.04 + LINE * max(len(cell.lines) for cell in row)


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


class Paper:
    def __init__(self, title: str, across: float, down: float, fonts: Fonts) -> None:
        self.fonts = fonts
        self.figure = StyledFigure(across, down, layout="none")
        self.figure.set_label(title)
        fractions = Affine2D().scale(1 / across, -1 / down).translate(0, 1)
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
        if self.fonts == "built in":  # it has no minus sign, but a dash of the same shape
            words, font = words.replace("−", "–"), built_in_font(size, bold)
        elif self.fonts == "browser" or all(map(family_with, words)):
            font = font_for(words, size, bold)
        else:
            raise ValueError(
                f"No font on this computer has all the letters of {words!r}. Install one that "
                'does, or save the sheet as a web page, with save("sheet.html").'
            )
        if words:
            self.lettering.pieces.append(((x, y + 0.005 * size), words, font, color))

    def paragraph(self, x: float, y: float, lines: Sequence[str]) -> None:
        for number, line in enumerate(lines):
            self.text(x, y + LINE * (number + 0.5), line)

    def lines(self, segments: Any, color: str = MUTED, dashed: bool = False) -> None:
        """Each segment has as many corners. They are drawn as one line with gaps, for speed."""
        x, y = np.pad(segments, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan).reshape(-1, 2).T
        style: Any = {"ls": "--", "lw": 0.9} if dashed else {"ls": "-", "lw": 0.6}
        self.figure.add_artist(Line2D(x, y, color=color, transform=self.inches, **style))

    def marks(self, spots: Any, marker: str, size: float, fill: str = INK) -> None:
        style: Any = {"ls": "", "marker": marker, "ms": size, "mfc": fill, "mec": INK}
        self.figure.add_artist(Line2D(spots[:, 0], spots[:, 1], transform=self.inches, **style))

    def table(self, y: float, edges: list[float], rows: list[list[TableCell]]) -> None:
        """``edges`` bound the columns."""
        if not rows:
            return
        levels = list(accumulate(map(row_height, rows), initial=y))
        across = [[(edges[0], level), (edges[-1], level)] for level in levels]
        self.lines(across + [[(edge, levels[0]), (edge, levels[-1])] for edge in edges])
        for row, cells in enumerate(rows):
            for column, (lines, bold) in enumerate(cells):
                x = (edges[column] + edges[column + 1]) / 2
                top = (levels[row] + levels[row + 1] - LINE * (len(lines) - 1)) / 2
                for number, line in enumerate(lines):
                    self.text(x, top + LINE * number, line, "center", bold=bold)
