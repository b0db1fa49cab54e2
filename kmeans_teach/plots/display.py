"""A figure as a notebook or a page shows it: described, and in panels that stack on a phone.

The figure is drawn once, and cut along the white space between its Axes. Where there is room,
the pieces stand side by side again.
"""

import io
from base64 import b64encode
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, FigureBase
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from .. import web
from ..explanation.panels import Grid
from ..words import number

DRAWN, SHOWN = 130, 86  # pixels to an inch
SHRINK = 0.78  # panels shrink this far before they stack
PAD = 6  # pixels

_numbers: WeakKeyDictionary[Axes, tuple[str, Grid]] = WeakKeyDictionary()


def describe(ax: Axes, words: str, numbers: Grid | None = None, caption: str = "") -> None:
    """Say what a panel shows. The words are its label, and become its alt text."""
    ax.set_label(" ".join(words.split()))
    if numbers:
        _numbers[ax] = caption, numbers


def description(figure: Figure) -> str:
    return _words(figure.axes)


def _words(artists: list[Any]) -> str:
    labels = (str(artist.get_label()) for artist in artists)
    return " ".join(label for label in labels if label and label != "<colorbar>")


class Piece(NamedTuple):
    """An Axes, a legend or a text, and its edges in pixels from the top left."""

    artist: Artist
    left: int
    top: int
    right: int
    bottom: int


def drawn(figure: Figure) -> tuple[Image.Image, list[Piece]]:
    """The picture, in few colours if it is a drawing, and where its pieces are."""
    canvas, dpi = figure.canvas, figure.dpi
    try:
        figure.set_dpi(DRAWN)
        agg = FigureCanvasAgg(figure)
        agg.draw()
        picture = Image.fromarray(np.asarray(agg.buffer_rgba()))
        boxes = dict(_boxes(figure))
        page = Bbox.union([figure.bbox, *boxes.values()]).frozen()
        if page.width > picture.width + PAD or page.height > picture.height + PAD:
            inches = page.transformed(figure.dpi_scale_trans.inverted())
            figure.savefig(raw := io.BytesIO(), format="tiff", dpi=DRAWN, bbox_inches=inches)
            picture = Image.open(raw)
        else:
            page = figure.bbox.frozen()
    finally:
        figure.set_canvas(canvas)
        figure.set_dpi(dpi)
    picture = picture.convert("RGB")
    if not any(ax.images for ax in figure.axes):
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    pieces = []
    for artist, box in boxes.items():
        edges = box.x0 - page.x0, page.y1 - box.y1, box.x1 - page.x0, page.y1 - box.y0
        pieces.append(Piece(artist, *map(round, edges)))
    return picture, pieces


def _boxes(figure: FigureBase) -> Iterator[tuple[Artist, Bbox]]:
    for artist in figure.get_children()[1:]:  # the first is the background
        if isinstance(artist, FigureBase):
            yield from _boxes(artist)
        elif artist.get_visible() and (box := artist.get_tightbbox()) and box.width > 0:
            yield artist, box.frozen()


def png(picture: Image.Image) -> bytes:
    picture.save(out := io.BytesIO(), "png")
    return out.getvalue()


def bundle(figure: Figure, words: str = "", numbers: Grid | None = None) -> tuple[dict, dict]:
    """The data and metadata of a notebook's output. ``words`` are said before the panels' own.

    JupyterLab gives a bare picture no alt text, so the HTML is what it shows.
    """
    picture, pieces = drawn(figure)
    rows = [_row(row, picture, pieces) for row in _bands(pieces, lambda p: (p.top, p.bottom))]
    if tiles := [tile for row in rows for tile in row.get("tiles", [])]:
        tiles[0]["alt"] = f"{words} {tiles[0]['alt']}".strip()
    tables = [("", numbers)] if numbers else []
    tables += [_numbers[ax] for ax in figure.axes if ax in _numbers]
    width = round(figure.get_figwidth() * SHOWN)
    alt = f"{words} {description(figure)}".strip()
    data = {
        "text/html": web.render("figure.html", rows=rows, tables=tables, width=width),
        "image/png": b64encode(png(picture)).decode(),
        "text/plain": f"<Figure: {alt}>",
    }
    described = bool(words) or all(ax.get_label() for ax in figure.axes)
    return data, {"image/png": {"width": width, "alt": alt, "described": described}}


def display_figure(figure: Figure, words: str = "", numbers: Grid | None = None) -> None:
    from IPython.display import display

    data, metadata = bundle(figure, words, numbers)
    display(data, metadata=metadata, raw=True)


def _bands(pieces: list[Piece], ends: Callable[[Piece], tuple[int, int]]) -> list[list[Piece]]:
    """The pieces in order, in sets that a straight cut can part."""
    bands: list[list[Piece]] = []
    for piece in sorted(pieces, key=ends):
        if bands and ends(piece)[0] < max(ends(other)[1] for other in bands[-1]):
            bands[-1].append(piece)
        else:
            bands.append([piece])
    return bands


def _row(row: list[Piece], picture: Image.Image, pieces: list[Piece]) -> dict[str, Any]:
    """Words that stand alone stay words, which wrap. All else is cut into tiles."""
    texts = [piece.artist.get_text() for piece in row if isinstance(piece.artist, Text)]
    if len(texts) == len(row) and not any("$" in text for text in texts):
        return {"text": " ".join(texts)}
    columns = _bands(row, lambda piece: (piece.left, piece.right))
    lefts = [column[0].left for column in columns]
    rights = [max(piece.right for piece in column) for column in columns]
    cuts = [(right + left) // 2 for right, left in zip(rights, lefts[1:], strict=False)]
    start = min(piece.left for piece in pieces if piece in row or isinstance(piece.artist, Axes))
    cuts = [max(start - PAD, 0), *cuts, min(rights[-1] + PAD, picture.width)]
    top, tiles = max(row[0].top - PAD, 0), []
    for column, left, right in zip(columns, cuts, cuts[1:], strict=False):
        bottom = max(piece.bottom for piece in column) + PAD
        tile = picture.crop((left, top, right, min(bottom, picture.height)))
        width, height = (length * SHOWN / DRAWN for length in tile.size)
        tiles.append(
            {
                "png": b64encode(png(tile)).decode(),
                "alt": _words([piece.artist for piece in column]),
                "width": round(width),
                "height": round(height),
                "least": round(width * SHRINK),
            }
        )
    return {"tiles": tiles}


def show(description: str, figure: Any = None, *, numbers: Any = None) -> None:
    """Use this in place of ``plt.show()``, to show a matplotlib figure with a description.

    Parameters
    ----------
    description : what a reader who cannot see the figure should know. It becomes the alt text.
    figure : a Figure or an Axes; by default, pyplot's current figure.
    numbers : a DataFrame or a Series, to offer as a table under the figure.
    """
    import pandas as pd
    from matplotlib import pyplot

    if not isinstance(description, str) or not description.strip():
        raise ValueError('Say what the figure shows, as in kt.show("WSS falls steeply to k = 4.").')
    if figure is None and not pyplot.get_fignums():
        raise ValueError("There is no figure to show. Draw one first, or give it as figure=.")
    figure, grid = (pyplot.gcf() if figure is None else figure).figure, None
    if numbers is not None:
        table = pd.DataFrame(numbers)
        grid = Grid(
            header=[str(name) for name in (table.index.name or "row", *table.columns)],
            rows=[list(map(cell_text, row)) for row in table.itertuples()],
        )
    display_figure(figure, " ".join(description.split()), grid)
    pyplot.close(figure)  # or the end of the cell would show it again


def cell_text(value: Any) -> str:
    return number(value) if isinstance(value, float) and np.isfinite(value) else str(value)
