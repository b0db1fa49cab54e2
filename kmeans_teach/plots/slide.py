"""A scene laid out as a 16:9 slide, for films, pages and posters."""

from collections.abc import Iterable, Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.text import Text

from ..explanation.narration import recipe
from ..scene.palette import GRID, INK, MUTED
from ..scene.picture import Picture
from ..scene.scene import Scene
from ..scene.view import ASPECT, round_ticks
from ..words import number
from .flat import margins
from .lettering import fitting, paragraphs, working_rows, write_working
from .painter import Painter
from .paper import StyledFigure, house_style
from .viewpoint import Viewpoint

WIDTH, HEIGHT = 12.8, 7.2  # inches; every position below is in inches from the bottom left
Moment = tuple[int, float]  # a frame of the scene, and how far the centroids have glided into it


class Slide:
    """The figure, and the means to bring it to any moment of ``frames``; by default, of all."""

    def __init__(self, scene: Scene, viewpoint: Viewpoint, frames: range | None = None) -> None:
        self.scene, self.viewpoint, self.index = scene, viewpoint, -1
        self.frames = frames or range(len(scene))
        with house_style(15):
            self.figure = StyledFigure(WIDTH, HEIGHT, layout="none")
            self.figure.set_label(scene.verdict or scene.runs[0].headline)
            kind = Solo if len(scene.pictures) == 1 else Half
            self.columns = [kind(self, picture) for picture in scene.pictures]
            self.footer = self.text(0.3, 0.08, "", 11.5, MUTED)
            self.footer.set(va="bottom")
        notes = (note for c in self.columns for note in c.picture.notes(c.painter.view))
        self.notes = " ".join(dict.fromkeys(notes))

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
        return [
            [self.footer, *(a for column in self.columns for a in column.words + column.working)],
            [artist for column in self.columns for artist in column.painter.ground],
            [artist for column in self.columns for artist in column.painter.movers],
        ]

    def lift_layers(self) -> None:
        """From now on the figure draws only the backdrop, on which the layers are to be drawn."""
        self.show(0)
        for layer in self.layers():
            for artist in layer:
                artist.set_animated(True)

    def pixels(self, moments: Iterable[Moment]) -> Iterator[np.ndarray]:
        """Each moment as RGBA pixels, valid until the next. Only what changed is drawn again."""
        canvas = self.figure.canvas
        self.lift_layers()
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
        self.working: list[Artist] = []
        self.workings = [] if point is None else picture.workings(point, slide.frames, most_lines=6)

    def place_picture(self, x: float, y: float, width: float, height: float, size: float) -> float:
        """As large as fits in this box with its labels. Returns where its left edge is."""
        stretch, angle = self.slide.viewpoint
        left, bottom = margins(self.picture.view(stretch), size)
        width = min(width - left, (height - bottom) * ASPECT)
        with house_style(size):
            ax = self.slide.figure.axes_at(
                x + left, y + height - width / ASPECT, width, width / ASPECT
            )
            self.painter = Painter(ax, self.picture, width, stretch, self.slide.scene.point, angle)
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
            self.painter.point_out(working)
            for artist in self.working:
                artist.remove()
            with house_style():
                texts = write_working(self.painter.ax, self.picture, working, *self.working_room)
            self.working = [*texts]


class Solo(Column):
    """The picture on the left; beside it the words, then the recipe and cost or the arithmetic."""

    def __init__(self, slide: Slide, picture: Picture) -> None:
        super().__init__(slide, picture)
        left = self.place_picture(0.2, 0.6, 7.5 if self.workings else 7.8, 5.9, 15)
        title = f"{picture.run.method.title}, {picture.run.headline}"
        slide.text(left, 6.95, title, 14, MUTED)
        if self.workings:
            self.place_words(7.95, 6.5, 4.6, 1.5, 17)
            self.place_working(7.9, 4.45, 4.7, 3.8)
        else:
            self.place_words(8.3, 6.5, 4.3, 1.55, 18)
            self._place_recipe()
            self._place_costs()

    def _place_recipe(self) -> None:
        lines = [f"{place}. {line}" for place, line in enumerate(recipe(self.picture.run), 1)]
        size = fitting("\n".join(lines), 4.5, 11.5)
        self.line_heights = [4.4 - 0.29 * place for place in range(len(lines))]
        for height, line in zip(self.line_heights, lines, strict=True):
            self.slide.text(8.55, height, line, size)
        self.pointer = self.slide.text(8.3, 0, "▶", size)
        self.words.append(self.pointer)

    def _place_costs(self) -> None:
        self.costs = np.array([frame.cost for frame in self.picture.frames], float)
        ax, top = (
            self.slide.figure.axes_at(9.25, 1.15, 3.25, 1.25),
            self.slide.scene.cost_top(self.picture),
        )
        ax.plot(self.costs, color=GRID, lw=2)
        ax.set(xlim=(0, len(self.costs) - 0.5), ylim=(0, top * 1.12), xticks=[], xlabel="step")
        ax.set_yticks(*zip(*round_ticks(0, top, 3), strict=True), size=11)
        ax.spines[["top", "right"]].set_visible(False)
        (self.past,) = ax.plot([], [], color=INK, lw=2.5, marker="o", markevery=[-1], clip_on=False)
        self.score = self.slide.text(9.25, 2.72, "", 14, bold=True)
        self.words += [self.past, self.score]

    def write(self, index: int) -> None:
        super().write(index)
        if not self.workings:
            frame, name = self.picture.frame(index), self.picture.run.method.cost_name
            self.pointer.set_y(self.line_heights[frame.line])
            self.past.set_data(np.arange(index + 1), self.costs[: index + 1])
            self.score.set_text(name if frame.cost is None else f"{name} {number(frame.cost)}")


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
        slide.text(
            left,
            7.08,
            picture.title,
            fitting(picture.title, (x + 6.3 - left) * 0.88, 17),
            bold=True,
        )
