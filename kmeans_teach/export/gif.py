"""A film as a GIF, streamed out: each picture is the rectangle in which it differs from the last.

Pillow compresses each rectangle. Its own animations would hold every frame in memory.
"""

import io
import struct
from typing import BinaryIO

import numpy as np
from PIL import Image

from ..plots.cube import WALL
from ..plots.marks import LAYERS, faded
from ..plots.slide import Moment, Slide
from ..scene.palette import GRID, INK, MUTED, PAPER, SHADE, mix, style
from ..scene.scene import Scene
from .film import pictures

CLEAR = 255  # the palette entry that lets the picture before show through
LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


def write_gif(slide: Slide, moments: list[Moment], file: BinaryIO) -> None:
    palette = _palette(slide.scene)
    table = palette.astype(np.uint8).tobytes().ljust(768, b"\0")
    entries = np.full(1 << 24, CLEAR, np.uint8)  # for each colour, once it has been met
    previous = None
    for pixels, seconds in pictures(slide, moments):
        packed = pixels.view("<u4")[..., 0]
        if previous is None:
            screen = struct.pack("<HHBBB", *packed.shape[::-1], 0xF7, 0, 0)  # with 256 colours
            file.write(b"GIF89a" + screen + table + LOOP_FOR_EVER)
            previous = ~packed
        changed = packed != previous
        changed[0, 0] |= not changed.any()
        ys, xs = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        window = np.s_[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
        previous[window] = packed[window]

        colours = packed[window][changed[window]] & 0xFFFFFF
        new = np.unique(colours[entries[colours] == CLEAR])
        rgb = new.view(np.uint8).reshape(-1, 4)[:, :3].astype(float)
        entries[new] = ((palette**2).sum(axis=1) - 2 * rgb @ palette.T).argmin(axis=1)
        patch = np.full(changed[window].shape, CLEAR, np.uint8)
        patch[changed[window]] = entries[colours]
        keep_and_see_through = 0b101
        file.write(
            struct.pack("<3sBHBx", b"!\xf9\x04", keep_and_see_through, round(100 * seconds), CLEAR)
        )
        file.write(struct.pack("<cHHHHx", b",", xs[0], ys[0], *patch.shape[::-1]))
        file.write(_compressed(patch, table))
    file.write(b";")


def _compressed(patch: np.ndarray, table: bytes) -> bytes:
    """The pixels of a one-picture GIF, which follow its header, colours and rectangle."""
    image, gif = Image.fromarray(patch), io.BytesIO()
    image.putpalette(table)
    image.save(gif, "GIF", optimize=False, interlace=False)
    return gif.getvalue()[13 + len(table) + 10 : -1]


def _palette(scene: Scene) -> np.ndarray:
    """Our exact colours first, then the blends between them that smooth the edges."""
    looks = [style(-1), *(look for picture in scene.pictures for look in picture.styles)]
    charts = filter(None, (picture.chart or picture.backdrop for picture in scene.pictures))
    inks = dict.fromkeys(series.colour for chart in charts for series in chart.series)
    if any(picture.projection.is_cube for picture in scene.pictures):
        looks = [faded(look, depth) for depth in np.linspace(0, 1, LAYERS) for look in looks]
    blends = [(PAPER, INK), (GRID, MUTED), (WALL, GRID), *((ink, PAPER) for ink in inks if ink)]
    for colour, edge in dict.fromkeys((look["colour"], look["edge"]) for look in looks):
        shade = mix(PAPER, colour, SHADE)
        blends += [(colour, edge), (shade, edge), (shade, INK), (colour, PAPER)]
    amounts = [0, 1, 1 / 2, 1 / 4, 3 / 4, *(np.arange(1, 8, 2) / 8), *(np.arange(1, 16, 2) / 16)]
    colours = dict.fromkeys(mix(a, b, amount) for amount in amounts for a, b in blends)
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours][:CLEAR], float)
