"""Drawing matplotlib's artists into a PDF, with parts that are stored once for many pages.

matplotlib's own PDF writer has no such parts, and spends a line of Python on every marker.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.transforms import Affine2D
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

FINE = 8  # shapes are written in whole numbers, of which this many make one of the figure's pixels
FINER = Affine2D().scale(FINE)
CAPS, JOINS = ("butt", "round", "projecting"), ("miter", "round", "bevel")  # in the PDF's order


@contextmanager
def pdf_of(figure: Figure, path: Path) -> Iterator["PdfRenderer"]:
    """A renderer for this figure's artists, whose pages are saved at the end of the block."""
    size, font = tuple(72 * figure.get_size_inches()), _embedded(findfont("DejaVu Sans"))
    canvas = Canvas(str(path), size, pageCompression=1, pdfVersion=(1, 4), initialFontName=font)
    canvas.setCreator("kmeans_teach")
    canvas.setTitle(figure.get_label())
    canvas.setAuthor("")
    canvas.setSubject("")
    as_text, rl_config.useA85 = rl_config.useA85, False  # binary is a fifth smaller
    try:
        yield PdfRenderer(canvas, figure)
        canvas.save()
    finally:
        rl_config.useA85 = as_text


class PdfRenderer(RendererBase):
    """All that a slide needs: opaque lines, shapes, markers and text."""

    def __init__(self, canvas: Canvas, figure: Figure) -> None:
        super().__init__()
        self.canvas, self.dpi, self.numbers = canvas, figure.dpi, count()
        self.width, self.height = figure.canvas.get_width_height()

    @contextmanager
    def page(self) -> Iterator[None]:
        self.canvas.scale(*[72 / self.dpi / FINE] * 2)
        yield
        self.canvas.showPage()

    def store(self, artists: Iterable[Artist], as_image: bool = False) -> str:
        """Keep these artists as they look now, under a name that any page can ``place``."""
        name = f"part{next(self.numbers)}"
        self.canvas.beginForm(name, 0, 0, FINE * self.width, FINE * self.height)
        if as_image:
            self._photograph(artists)
        else:
            for artist in artists:
                artist.draw(self)
        self.canvas.endForm()
        return name

    def place(self, name: str, right: float = 0, up: float = 0) -> None:
        """Show a stored part, this many pixels from where it was."""
        self.canvas.addLiteral(f"q 1 0 0 1 {FINE * right:.0f} {FINE * up:.0f} cm")
        self.canvas.doForm(name)
        self.canvas.addLiteral("Q")

    def _photograph(self, artists: Iterable[Artist]) -> None:
        agg = RendererAgg(self.width, self.height, self.dpi)
        for artist in artists:
            artist.draw(agg)
        image = Image.fromarray(np.asarray(agg.buffer_rgba()))
        if box := image.getbbox():
            left, top, right, bottom = box
            where = FINE * np.array([left, self.height - bottom, right - left, bottom - top])
            self.canvas.drawImage(ImageReader(image.crop(box)), *where.tolist(), mask="auto")

    # What follows is what matplotlib asks of a renderer.

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        pen, paint = self._pen(gc, rgbFace)
        # A line may run far off the page, where a PDF's numbers give out.
        limits = (0, 0) if rgbFace is not None else (FINE * self.width, FINE * self.height)
        outline = _outline(path.to_polygons(transform + FINER, *limits, closed_only=False))
        if outline:
            self.canvas.addLiteral(f"q {pen} {outline} {paint} Q")

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        pen, paint = self._pen(gc, rgbFace)
        outline = _outline(marker_path.to_polygons(marker_trans + FINER, closed_only=False))
        places = trans.transform(path.vertices)
        places = places[((places > 0) & (places < (self.width, self.height))).all(axis=1)]
        hops = np.diff(np.rint(FINE * places).astype(int), axis=0, prepend=0)
        markers = f"1 0 0 1 %d %d cm {outline} {paint}\n" * len(hops) % tuple(hops.ravel().tolist())
        self.canvas.addLiteral(f"q {pen}\n{markers}Q")

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        file = findfont(prop)
        if not all(_stands_alone(letter, file) for letter in s):
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # as outlines
        text = self.canvas.beginText()
        text.setTextTransform(
            *Affine2D().rotate_deg(angle).translate(FINE * x, FINE * y).to_values()
        )
        text.setFont(_embedded(file), FINE * self.points_to_pixels(prop.get_size_in_points()))
        text.setFillColorRGB(*gc.get_rgb()[:3])
        text.textOut(s)
        self.canvas.drawText(text)

    def _pen(self, gc: Any, face: Any) -> tuple[str, str]:
        """The PDF's words for these colours, widths and limits; and for painting with them."""
        unit, words = FINE * self.points_to_pixels(1), []
        if (clip := gc.get_clip_rectangle()) is not None:
            words.append("{:.0f} {:.0f} {:.0f} {:.0f} re W n".format(*FINE * np.array(clip.bounds)))
        if fill := face is not None and face[3] > 0:
            words.append("{:.3f} {:.3f} {:.3f} rg".format(*face))
        if stroke := gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0:
            dashes = " ".join(f"{unit * length:.1f}" for length in gc.get_dashes()[1] or [])
            words += [
                "{:.3f} {:.3f} {:.3f} RG".format(*gc.get_rgb()),
                f"{unit * gc.get_linewidth():.1f} w [{dashes}] 0 d",
                f"{CAPS.index(gc.get_capstyle())} J {JOINS.index(gc.get_joinstyle())} j",
            ]
        return " ".join(words), ("B" if stroke else "f") if fill else ("S" if stroke else "n")


def _outline(polygons: list[np.ndarray]) -> str:
    """Move to each polygon's first corner, draw lines to the others, and close it if need be."""
    words = []
    for polygon in polygons:
        corners = np.rint(polygon).astype(int).tolist()
        closed = len(corners) > 2 and corners[0] == corners[-1]
        words.append("{} {} m".format(*corners[0]))
        words += [f"{x} {y} l" for x, y in corners[1 : -1 if closed else None]]
        if closed:
            words.append("h")
    return " ".join(words)


@cache
def _embedded(file: str) -> str:
    font = TTFont(f"kmeans_teach {Path(file).stem}", str(file))
    registerFont(font)
    return font.fontName


@cache
def _stands_alone(letter: str, file: str) -> bool:
    """Is it in this font, and set left to right without regard to its neighbours?"""
    plain = unicodedata.bidirectional(letter) not in ("R", "AL", "NSM") and ord(letter) < 0x10000
    return plain and get_font(file).get_char_index(ord(letter)) > 0
