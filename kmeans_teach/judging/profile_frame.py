"""A profile as a DataFrame that brings its remarks and its picture with it."""

from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, Self

import pandas as pd

from .report import Illustrated

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure

EVERYTHING = ("display.max_rows", None, "display.max_columns", 40, "display.precision", 3)


class ProfileFrame(pd.DataFrame, Illustrated):
    """Anything computed from it is a plain DataFrame."""

    _metadata: ClassVar[list[str]] = ["_profile"]

    @classmethod
    def of(cls, profile: Any) -> Self:
        """From a ``Profile``, which needs no pandas."""
        frame = cls(profile.table.for_user())
        frame._profile = profile
        return frame

    @property
    def separation(self) -> pd.Series:
        """The share of each feature's variance that lies between the clusters, highest first."""
        shares = self._profile.separation
        names = pd.Index(list(shares), tupleize_cols=False)
        return pd.Series(list(shares.values()), names, name="separation")

    def figure(self) -> "StyledFigure | None":
        return self._profile.figure()

    def __repr__(self) -> str:
        with pd.option_context(*EVERYTHING):
            table = self.to_string(na_rep="none", max_cols=40, line_width=120)
        return self._profile.with_remarks(table)

    def _repr_html_(self) -> str:
        with pd.option_context(*EVERYTHING):
            table = self.to_html(na_rep="none", max_cols=40, notebook=True)
        # A notebook would set the text between two dollar signs as maths.
        remarks = "<br>".join(map(escape, self._profile.remarks))
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}<p>{remarks}</p></div>'

    def _numbers(self) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}
