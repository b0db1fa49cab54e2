"""Text in figures: paragraphs, labels beside things, and a point's arithmetic."""

from textwrap import fill, wrap
from typing import Any, NamedTuple

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Transform, offset_copy

from ..explanation.panels import Panel
from ..scene.labelling import leaning
from ..scene.palette import INK, style
from ..scene.picture import Picture

LETTER = 0.58  # the width of a typical letter, as a fraction of the font's size
UNBROKEN = "\N{NO-BREAK SPACE}"


class Row(NamedTuple):
    text: str
    cluster: int | None  # whose marker goes before it
    bold: bool


def paragraphs(texts: list[str], letters: int) -> str:
    return "\n".join(fill(text, letters) for text in texts if text)


def fitting(words: str, inches: float, size: float) -> float:
    """This font size, or a smaller one at which the longest line fits."""
    longest = max(map(len, words.splitlines()), default=1)
    return min(size, inches * 72 / (LETTER * longest))


def plain() -> dict[str, Any]:
    """Settings for the texts that a user's Axes already has, which would take $...$ for maths."""
    return {"parse_math": False, "usetex": False, "fontfamily": rcParams["font.family"]}


def shifted(ax: Axes, transform: Transform, right: float, up: float) -> Transform:
    """A transform, moved by so many points."""
    figure: Any = ax.figure
    return offset_copy(transform, figure, right / 72, up / 72)


def beside(ax: Axes, xy: Any, words: str, way: Any, gap: float, **look: Any) -> Text:
    """Words that start ``gap`` points from a spot, in the direction ``way``."""
    (right, up), (across, along) = way, leaning(way)
    sides: dict[str, Any] = {
        "ha": {-1: "right", 0: "center", 1: "left"}[across],
        "va": {-1: "top", 0: "center_baseline", 1: "bottom"}[along],
    }
    transform = shifted(ax, ax.transData, gap * right, gap * up)
    return ax.text(xy[0], xy[1], words, transform=transform, **sides | look)


def write_working(
    ax: Axes, picture: Picture, working: Panel, at: tuple[float, float], size: float, letters: int
) -> list[Artist]:
    """Write a point's arithmetic downwards from ``at``, in points from the Axes' bottom left."""
    texts: list[Artist] = []

    def write(words: str, indent: float, line: int, **look: Any) -> None:
        place = shifted(ax, ax.transAxes, at[0] + indent, at[1] - size * (0.8 + 1.4 * line))
        texts.append(ax.text(0, 0, words, transform=place, size=size, **look))

    for line, row in enumerate(working_rows(picture, working, letters)):
        write(row.text, 1.2 * size, line, color=INK, weight="bold" if row.bold else "normal")
        if row.cluster is not None:
            look = picture.styles[row.cluster] if row.cluster >= 0 else style(-1)
            write(look["glyph"], 0, line, color=look["edge" if "outline" in look else "colour"])
    return texts


def working_rows(picture: Picture, working: Panel, letters: int) -> list[Row]:
    rows: list[Row] = []

    def add(text: str, cluster: int | None = None, bold: bool = False) -> None:
        width = int(letters * 0.88) if bold else letters
        first, *rest = wrap(text, width, subsequent_indent="    ", break_long_words=False)
        rows.extend([Row(first, cluster, bold), *(Row(piece, None, bold) for piece in rest)])

    add(": ".join(filter(None, [working["title"], working["values"]])))
    for line in working["lines"]:
        # A line may break only at a plus, an equals sign or a comma.
        text = f"{line['formula']} = {line['result']}".replace(" ", UNBROKEN)
        text = text.replace(f"{UNBROKEN}+", " +").replace(f"{UNBROKEN}=", " =")
        text = text.replace(f",{UNBROKEN}", ", ")
        if len(line["shares"]) > 1:
            shares = ", ".join(f"{share}%" for share in line["shares"])
            text += "   " + f"shares {shares}".replace(" ", UNBROKEN)
        tag = line["tag"] if "tag" in line else picture.tags[line["cluster"]]
        add(f"{tag}: {text}", line["cluster"], line["winner"])
    for text in [working["verdict"], *working["mean"]]:
        add(text)
    return rows
