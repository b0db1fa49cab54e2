"""A page for each step. What many pages have in common is stored once."""

from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D

from ..algorithm.step import Ints
from ..progress import progress
from ..scene.picture import Picture
from .marks import CentroidMark, PointLayer
from .painter import Painter
from .pdf_renderer import PdfRenderer, pdf_of
from .slide import Slide

DPI = 160  # of the images
MOST_MARKS = 4_000  # in one part of a page; more are stored as an image, which is quicker to show
IMAGE = 20_000  # marks that take as much room and time as one image does

Drawer = Iterator[None]  # draws its part of one page after another


def write_pdf(slide: Slide, path: Path) -> None:
    figure, pages = slide.figure, len(slide.scene)
    figure.set_dpi(DPI)
    slide.lift_layers()
    with pdf_of(figure, path) as pdf, progress("drawing", pages) as advance:
        backdrop = pdf.store([figure])
        drawers: dict[Artist, Drawer] = {}
        for column in slide.columns:
            for (first, *others), drawer in _drawers(pdf, column.painter, pages):
                drawers |= {first: drawer} | dict.fromkeys(others, repeat(None))
        for index in range(pages):
            slide.show(index)
            with pdf.page():
                pdf.place(backdrop)
                for artist in chain(*slide.layers()):
                    if artist in drawers:
                        next(drawers[artist])
                    else:
                        artist.draw(pdf)
            advance(1)


def _drawers(pdf: PdfRenderer, painter: Painter, pages: int) -> Iterator[tuple[list, Drawer]]:
    """The artists that it would be slow just to draw on each page, and what draws them instead."""
    for layer in painter.points:
        yield layer.lines, _points(pdf, layer, painter.picture, pages)
    for marks in painter.chances, painter.rings:
        yield [marks], _crowd(pdf, marks)
    for mark in painter.centroids:
        yield mark.artists, _centroid(pdf, mark)


def _crowd(pdf: PdfRenderer, marks: Line2D | PathCollection) -> Drawer:
    while True:
        places = marks.get_xydata() if isinstance(marks, Line2D) else marks.get_offsets()
        if marks.get_visible() and np.shape(places)[0] > MOST_MARKS:
            pdf.place(pdf.store([marks], as_image=True))
        else:
            marks.draw(pdf)
        yield


def _centroid(pdf: PdfRenderer, mark: CentroidMark) -> Drawer:
    while not mark.marker.get_visible():  # it has not been picked yet
        yield
    mark.marker.set_clip_on(False)
    stored, in_pixels = pdf.store(mark.artists), mark.marker.get_transform().transform
    home = in_pixels(mark.xy)
    while True:
        pdf.place(stored, *in_pixels(mark.xy) - home)
        yield


def _points(pdf: PdfRenderer, layer: PointLayer, picture: Picture, pages: int) -> Drawer:
    """First the points that are the same on nearby pages, and then those that switch."""

    def stored(index: int, among: np.ndarray) -> str:
        layer.show(picture.labels(index), among)
        return pdf.store(layer.lines, as_image=among.sum() > MOST_MARKS)

    yield from repeat(None, picture.lead)  # while centroids are picked, ``chances`` stands in
    for span, switching in _quiet_spans(picture, layer.rows, range(picture.lead, pages)):
        still = stored(span.start, ~switching)
        for index in span:
            if index == span.start or len(picture.frame(index).moved):
                others = stored(index, switching)
            pdf.place(still)
            pdf.place(others)
            yield


def _quiet_spans(picture: Picture, rows: Ints, pages: range) -> Iterator[tuple[range, np.ndarray]]:
    """Runs of pages over which few of these rows switch, each with a mask of those that do."""
    start, assigns, switching = pages.start, 1, np.zeros(len(picture.positions), bool)
    for index in pages[1:]:
        moved, more = picture.frame(index).moved, switching.copy()
        more[moved] = True
        many, assigns = more[rows].sum(), assigns + (len(moved) > 0)
        # Those that switch are stored again at each assign, until it is cheaper to begin afresh.
        if many > MOST_MARKS or many * assigns > min(len(rows), IMAGE):
            yield range(start, index), switching[rows]
            start, assigns, more = index, 1, np.zeros_like(more)
        switching = more
    yield range(start, pages.stop), switching[rows]
