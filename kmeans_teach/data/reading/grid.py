"""A file's cells as they were written, and the questions that a file can raise."""

from typing import Any, NamedTuple

import numpy as np

from ..table import Origin

TEXT = np.dtypes.StringDType()
TOP_ROWS = 300  # How many rows show where the table starts.


class CellGrid(NamedTuple):
    """Every row of a file or a sheet, as text. Short rows are filled out with empty cells."""

    written: np.ndarray
    cells: np.ndarray  # the same, without spaces around them
    lengths: np.ndarray  # how many cells each row really has
    stored: np.ndarray  # which cells a workbook holds as numbers, and so have a decimal point
    origin: Origin
    notes: list[str]


class Ambiguous(ValueError):
    """A file can be read in several ways. ``choices`` maps labels to values of the ``keyword``."""

    def __init__(self, message: str, question: str, keyword: str, choices: dict[str, Any]) -> None:
        super().__init__(message)
        self.question, self.keyword, self.choices = question, keyword, choices
