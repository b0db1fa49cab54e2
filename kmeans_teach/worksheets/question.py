"""One description of a question. The sheet, the key, the web page and the banks all show this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..algorithm.step import Floats
from ..words import listing


class Blank(NamedTuple):
    """A space for an answer. The key prints ``shown`` there.

    ``name`` heads its column in the table of answers. One with no name is not asked in a bank.
    """

    shown: str
    name: str = ""
    answer: float | str = ""
    bold: bool = False


Line = Sequence[str | Blank]  # the pieces of a sentence, or the cells of a table's row


def plain(value: float, decimals: int = 2) -> str:
    """A number as it may be typed in a bank, where a comma could be read as a decimal mark."""
    return np.format_float_positional(round(value, decimals) + 0.0, trim="-").replace("-", "−")


def ask(name: str, answer: float | str) -> Blank:
    if isinstance(answer, str):
        return Blank(answer, name, answer)
    return Blank(plain(answer), name, float(answer))


def filled(piece: str | Blank) -> str:
    return piece.shown if isinstance(piece, Blank) else piece


def coordinates(numbers: Sequence[str]) -> str:
    separator = "; " if "," in "".join(numbers) else ", "  # not (1,300, 400)
    return numbers[0] if len(numbers) == 1 else f"({separator.join(numbers)})"


def positions(points: NDArray) -> list[str]:
    return [coordinates(list(map(plain, point))) for point in points]


def each_at(names: Sequence[str], places: Sequence[str]) -> str:
    return listing(map("{} at {}".format, names, places), most=len(names))


@dataclass(frozen=True, eq=False)
class Diagram:
    """Named points on squared paper or on a number line, or joined up as a curve."""

    points: Floats
    labels: Sequence[str]
    axes: Sequence[str]
    description: str  # for a reader who cannot see it
    caption: str = ""
    centroids: Sequence[Floats] = ()  # where they were at each iteration
    names: Sequence[str] = ()  # of the centroids
    curve: bool = False


@dataclass(frozen=True)
class Section:
    """A table and some sentences to fill in. The key has ``working`` in place of ``asked``."""

    title: str
    introduction: Line
    table: Sequence[Line]  # the first row and the first column are headings
    asked: Sequence[Line] = ()
    working: Sequence[Sequence[str]] = ()  # each is a sentence, and then any sums that go under it

    def online(self) -> Self:
        """Without the columns and the sentence whose blanks a bank does not ask for."""

        def kept(line: Line) -> bool:
            return all(piece.name for piece in line if isinstance(piece, Blank))

        columns = filter(kept, zip(*self.table, strict=True))
        introduction = self.introduction if kept(self.introduction) else []
        return replace(self, introduction=introduction, table=list(zip(*columns, strict=True)))


@dataclass(frozen=True, eq=False)
class SheetQuestion:
    title: str
    instructions: Sequence[str]
    parts: Sequence[Section]
    given: dict[str, list[str]]  # for the table of answers
    diagram: Diagram | None = None
    key_diagram: Diagram | None = None
    variety: str = ""  # how it differs from others with this title, for the name of a bank
    decimals: int = 2  # to which a bank's answers are rounded
    typing_advice: str = ""  # for a bank

    def heading(self, number: int | None) -> str:
        return self.title if number is None else f"{self.title}: sheet {number}"

    def blanks(self) -> Iterator[Blank]:
        """All that a bank asks for, in order."""
        for part in self.parts:
            for line in (part.introduction, *part.table, *part.asked):
                yield from (piece for piece in line if isinstance(piece, Blank) and piece.name)
