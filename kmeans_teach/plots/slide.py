"""A scene laid out as a 16:9 slide, for films, pages and posters."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import numpy as np
from matplotlib.artist import Artist
from matplotlib.text import Text

from ..scene.chart import Chart
from ..scene.frames import Frame
from ..scene.palette import GRID, INK, MUTED
from ..scene.picture import Picture
from ..scene.scene import Scene
from ..scene.view import ASPECT
from ..words import text_table
from .charts import ChartPainter, chart_axes
from .flat import margins
from .lettering import fitting, paragraphs, working_rows
from .painter import Painter
from .paper import StyledFigure, house_style

WIDTH, HEIGHT = 12.8, 7.2  # inches; every position below is in inches from the bottom left
Moment = tuple[int, float]  # a frame of the scene, and how far the centroids have glided into it


class Slide:
    """The figure, and the means to bring it to any moment of ``frames``; by default, of all."""

    def __init__(self, scene: Scene, frames: range | None = None) -> None:
        self.scene, self.index = scene, -1
        self.frames = frames or range(len(scene))
        with house_style(15):
            self.figure = StyledFigure(WIDTH, HEIGHT, layout="none")
            self.figure.set_label(scene.verdict or scene.runs[0].headline)
            kind = Solo if len(scene.pictures) == 1 else Half
            self.columns = [kind(self, picture) for picture in scene.pictures]
            self.footer = self.text(0.3, 0.08, "", 11.5, MUTED)
            self.footer.set(va="bottom")
        self.notes = " ".join(scene.footnotes)

    def text(
        self, x: float, y: float, words: str, size: float, colour: str = INK, bold: bool = False
    ) -> Text:
        text = self.figure.text(x, y, words, size=size, color=colour, va="top", linespacing=1.25)
        text.set(transform=self.figure.dpi_scale_trans, weight="bold" if bold else "normal")
        return text

    def show(self, index: int, glide: float = 1) -> None:
        for column in self.columns:
            column.painter.show(index, glide)
            if index != self.index:
                column.write(index)
        self.footer.set_text(paragraphs([f"{self.scene.remark(index)} {self.notes}".strip()], 145))
        self.index = index

    def layers(self) -> list[list[Artist]]:
        """What changes with the step, then also when the centroids land, then as they glide."""
        words = (a for column in self.columns for a in column.words + column.painter.working)
        return [
            [self.footer, *words],
            [artist for column in self.columns for artist in column.painter.ground],
            [artist for column in self.columns for artist in column.painter.movers],
        ]

    def pixels(self, moments: Iterable[Moment]) -> Iterator[np.ndarray]:
        """Each moment as RGBA pixels, valid until the next. Only what changed is drawn again."""
        canvas = self.figure.canvas
        self.show(0)
        for artist in chain(*self.layers()):
            artist.set_animated(True)  # so the figure draws only what lies under them all
        canvas.draw()
        renderer = canvas.get_renderer()  # type: ignore[attr-defined]
        beneath = [renderer.copy_from_bbox(self.figure.bbox)]  # the pixels under each layer
        drawn: list = [None, None]
        for index, glide in moments:
            self.show(index, glide)
            wanted = [index, [column.painter.shown for column in self.columns]]
            stale = next((depth for depth in (0, 1) if wanted[depth] != drawn[depth]), 2)
            renderer.restore_region(beneath[stale])
            for depth, layer in enumerate(self.layers()[stale:], stale):
                for artist in layer:
                    artist.draw(renderer)
                if depth < 2:
                    beneath[depth + 1 :] = [renderer.copy_from_bbox(self.figure.bbox)]
            drawn = wanted
            yield np.asarray(renderer.buffer_rgba())


class Column:
    """A picture with its words: what the layouts for one run and for two have in common."""

    def __init__(self, slide: Slide, picture: Picture) -> None:
        self.slide, self.picture, point = slide, picture, slide.scene.point
        self.workings = [] if point is None else picture.workings(point, slide.frames, most_lines=6)

    def place_picture(self, x: float, y: float, width: float, height: float, size: float) -> float:
        """As large as fits in this box with its labels. Returns where its left edge is."""
        scene = self.slide.scene
        left, bottom = margins(self.picture.view(scene.stretch), size)
        width = min(width - left, (height - bottom) * ASPECT)
        with house_style(size):
            ax = self.slide.figure.axes_at(
                x + left, y + height - width / ASPECT, width, width / ASPECT
            )
            self.painter = Painter(ax, self.picture, width, scene.stretch, scene.point, scene.angle)
        return x + left

    def place_words(self, x: float, y: float, width: float, height: float, size: float) -> None:
        """A heading with its top left at (x, y), and the sentence in the room below it."""
        self.heading = self.slide.text(x, y, "", size * 1.2, bold=True)
        self.sentence = self.slide.text(x, y - size * 0.025, "", size)
        self.sentence_room = width, height, size
        self.words: list[Artist] = [self.heading, self.sentence]

    def place_working(self, x: float, y: float, width: float, height: float) -> None:
        """Choose the largest text at which every step's arithmetic fits this room."""
        for size in np.arange(14, 5, -0.5).tolist():
            letters = int(width * 128 / size)
            rows = (len(working_rows(self.picture, working, letters)) for working in self.workings)
            if all(count * size * 1.4 <= height * 72 for count in rows):
                break
        left, bottom = self.painter.ax.get_position().p0 * (WIDTH, HEIGHT)
        self.working_room = (((x - left) * 72, (y - bottom) * 72), size, letters)

    def write(self, index: int) -> None:
        frame, (width, height, size) = self.picture.frame(index), self.sentence_room
        while True:
            sentence = paragraphs([frame.sentence], int(width * 130 / size))
            if len(sentence.splitlines()) * size * 1.3 <= height * 72:
                break
            size *= 0.93
        self.heading.set_text(frame.heading)
        self.sentence.set(text=sentence, size=size)
        if self.workings:
            working = self.workings[index - self.slide.frames.start]
            with house_style():
                self.painter.explain(working, *self.working_room)


class Solo(Column):
    """The picture on the left. Beside it are the words, and under those whichever there is room
    for: the arithmetic, the recipe, the chart, the table."""

    def __init__(self, slide: Slide, picture: Picture) -> None:
        super().__init__(slide, picture)
        self.writers: list[Callable[[Frame], object]] = []
        left = self.place_picture(0.2, 0.6, 7.5 if self.workings else 7.8, 5.9, 15)
        slide.text(left, 6.95, picture.story.title, 14, MUTED)
        if self.workings:
            self.place_words(7.95, 6.5, 4.6, 1.5, 17)
            self.place_working(7.9, 4.45, 4.7, 3.8)
            return
        self.place_words(8.3, 6.5, 4.3, 1.55, 18)
        if picture.chart and picture.chart.large:
            self._place_chart(picture.chart, height=2.9)
        elif picture.chart:
            self._place_recipe()
            self._place_chart(picture.chart, height=1.25)
        elif picture.story.has_table:
            self._place_table()
        else:
            self._place_recipe()

    def _place_recipe(self) -> None:
        lines = [f"{place}. {line}" for place, line in enumerate(self.picture.story.recipe, 1)]
        size = fitting("\n".join(lines), 4.5, 11.5)
        heights = [4.4 - 0.29 * place for place in range(len(lines))]
        for height, line in zip(heights, lines, strict=True):
            self.slide.text(8.55, height, line, size)
        pointer = self.slide.text(8.3, 0, "▶", size)
        self.words.append(pointer)
        self.writers.append(lambda frame: pointer.set_y(heights[frame.line]))

    def _place_chart(self, chart: Chart, height: float) -> None:
        ax = self.slide.figure.axes_at(9.25, 1.15, 3.25, height)
        chart_axes(ax, chart, 11)
        to_come = ChartPainter(ax, chart)
        to_come.show()
        for artist in to_come.series:
            artist.set(color=GRID, lw=0.8 * np.max(artist.get_linewidth()))
        so_far = ChartPainter(ax, chart)
        caption = self.slide.text(9.25, 1.47 + height, "", 14, bold=True)
        self.words += [*so_far.artists, caption]
        self.writers.append(lambda frame: so_far.show(frame.step, frame.cursor))
        self.writers.append(lambda frame: caption.set_text(frame.caption or chart.title))

    def _place_table(self) -> None:
        text = self.slide.text(8.3, 4.4, "", 14)
        text.set_fontfamily(["DejaVu Sans Mono", *text.get_fontfamily()])

        def write(frame: Frame) -> None:
            table = self.picture.story.table(frame)
            lines = text_table([table["header"], *table["rows"]])
            text.set(text=lines, size=fitting(lines, 4.1, min(14, 200 / (len(table["rows"]) + 1))))

        self.words.append(text)
        self.writers.append(write)

    def write(self, index: int) -> None:
        super().write(index)
        for write in self.writers:
            write(self.picture.frame(index))


class Half(Column):
    """One side of a comparison: title, picture, words."""

    def __init__(self, slide: Slide, picture: Picture) -> None:
        super().__init__(slide, picture)
        x = 6.4 * slide.scene.pictures.index(picture)
        if self.workings:
            left = self.place_picture(x + 0.3, 3.45, 5.9, 3.25, 11)
            self.place_words(x + 0.4, 3.35, 5.8, 0.45, 12)
            self.place_working(x + 0.25, 2.55, 5.8, 2.0)
        else:
            left = self.place_picture(x + 0.2, 2.15, 6, 4.55, 14)
            self.place_words(left, 2.05, x + 6.2 - left, 1.05, 15)
        size = fitting(picture.title, (x + 6.3 - left) * 0.88, 17)
        slide.text(left, 7.08, picture.title, size, bold=True)
