"""A page for each step."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages

from ..plots.slide import Slide
from ..progress import progress

MOST_SHAPES = 4_000  # more points are stored as an image, which is smaller and quicker to show
DPI = 160  # of that image


def write_pdf(slide: Slide, path: Path) -> None:
    for column in slide.columns:
        for marks in column.painter.point_marks:
            marks.set_rasterized(len(column.picture.positions) > MOST_SHAPES)
    searchable_text = rc_context({"pdf.fonttype": 42, "pdf.use14corefonts": False})
    with searchable_text, PdfPages(path) as pdf, progress("drawing", len(slide.scene)) as advance:
        for index in range(len(slide.scene)):
            slide.show(index)
            slide.figure.write(pdf, "pdf", DPI)
            advance(1)
