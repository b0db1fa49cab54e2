"""A colour and a shape for each cluster, so that neither has to carry the difference alone."""

from functools import cache
from typing import NotRequired, TypedDict

import numpy as np

INK, PAPER, MUTED, GRID = "#1b1f24", "#ffffff", "#59636e", "#d5dae0"
# Okabe and Ito's seven, which survive colour blindness, and three more for large k.
COLOURS = [
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442"),
    *("#7b5cc4", "#9a7040", "#9bc53d"),
]
SHADE = 0.13  # the opacity of a cluster's region


class Style(TypedDict):
    colour: str
    edge: str  # a darker outline, since some of the colours are faint on white
    text: str  # for the number written on the centroid
    shape: list[list[float]]  # a polygon of about radius 1, y upwards
    glyph: str
    size: NotRequired[float]  # as a multiple of the usual
    outline: NotRequired[float]  # as a fraction of the radius; by default, thin or none


def _polygon(corners: int, radii: list[float], turn: float = 90) -> list[list[float]]:
    angles = np.radians(turn + np.arange(corners) * 360 / corners)
    reach = np.resize(radii, corners)[:, np.newaxis]
    return (reach * np.column_stack([np.cos(angles), np.sin(angles)])).round(3).tolist()


SHAPES = {
    "●": _polygon(24, [1]),
    "■": _polygon(4, [1.25], turn=45),
    "▲": _polygon(3, [1.45]),
    "◆": _polygon(4, [1.27]),
    "▼": _polygon(3, [1.45], turn=270),
    "★": _polygon(10, [1.5, 0.8]),
    "✖": _polygon(12, [1.3, 1.3, 0.7], turn=30),
}


def mix(colour: str, other: str, amount: float) -> str:
    """``colour``, moved that fraction of the way to ``other``."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()


@cache
def style(number: int) -> Style:
    """Ten colours and seven shapes give seventy styles. Number −1 is a point with no cluster."""
    colour = "#aab2bb" if number < 0 else COLOURS[number % len(COLOURS)]
    glyph = list(SHAPES)[max(number, 0) % len(SHAPES)]
    light = np.dot(list(bytes.fromhex(colour[1:])), [0.3, 0.59, 0.11]) > 125
    return Style(
        colour=colour,
        edge=mix(colour, "#000000", 0.4),
        text=INK if light else PAPER,
        shape=SHAPES[glyph],
        glyph=glyph,
    )


def hollow(look: Style) -> Style:
    """The same colour and shape, as an outline."""
    return {**look, "colour": PAPER, "edge": look["colour"], "outline": 0.5, "size": 1.1}


CROSS = Style(  # for a point that belongs to no cluster, and never will
    colour="#6e7781",
    edge="#6e7781",
    text=PAPER,
    shape=_polygon(8, [1.7, 0.3], turn=45),
    glyph="×",
    outline=0.3,
)
