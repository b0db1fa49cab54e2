"""Results that are numbers with a picture. Only drawing one waits for matplotlib."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files import checked, replacing

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure


class Illustrated:
    """In a notebook, shows its numbers and then its picture."""

    def figure(self) -> "StyledFigure | None":
        """The picture, as a matplotlib figure; None if there is nothing to draw."""
        raise NotImplementedError

    def save(self, path: str | os.PathLike) -> Path:
        """Write the numbers and the picture on one page, as a PDF or a PNG."""
        from matplotlib import rcParams

        from ..plots.paper import StyledFigure, house_style

        path = checked(path, (".pdf", ".png"))
        figure, text = self.figure() or StyledFigure(8, 0.1), repr(self)
        letters = max(map(len, text.splitlines()))
        size = min(11, max(7, 115 * figure.get_figwidth() / letters))  # to fit the picture's width
        with house_style(), replacing(path) as draft:
            # The text stands above the picture, and the page grows to take in both.
            above = 1 + 0.25 / figure.get_figheight()
            fonts = ["DejaVu Sans Mono", *rcParams["font.family"]]
            figure.text(0.01, above, text, family=fonts, size=size, va="bottom")
            figure.savefig(draft, dpi=150, bbox_inches="tight", pad_inches=0.4, transparent=False)
        return path

    def _repr_png_(self) -> Any:
        return (figure := self.figure()) and figure._repr_png_()

    def _numbers(self) -> dict[str, str]:
        return {"text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self._numbers(), raw=True)
        if figure := self.figure():
            display(figure)
