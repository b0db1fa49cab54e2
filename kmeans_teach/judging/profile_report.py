"""``profile``: a table that brings its picture with it."""

from html import escape
from textwrap import fill
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from ..run import Run
from ..words import listing, shorten
from .profile import Names, cluster_titles, described, profile_table, separation
from .report import Illustrated

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure

EVERYTHING = ("display.max_rows", None, "display.max_columns", 40, "display.precision", 3)


class Profile(pd.DataFrame, Illustrated):
    """A DataFrame with a picture. Anything computed from it is a plain DataFrame."""

    _metadata: ClassVar[list[str]] = ["run", "titles", "remarks"]

    @property
    def separation(self) -> pd.Series:
        """Each feature's share of its variance that lies between the clusters, highest first."""
        return separation(self.run)

    def figure(self) -> "StyledFigure":
        from .charts.profile import profile_chart

        return profile_chart(self.run, self.titles)

    def __repr__(self) -> str:
        with pd.option_context(*EVERYTHING):
            table = self.to_string(na_rep="none", max_cols=40, line_width=120)
        return "\n".join(
            [table, *(fill(text, 110, subsequent_indent="  ") for text in self.remarks)]
        )

    def _repr_html_(self) -> str:
        with pd.option_context(*EVERYTHING):
            table = self.to_html(na_rep="none", max_cols=40, notebook=True)
        # A notebook would set the text between two dollar signs as maths.
        remarks = "<br>".join(map(escape, self.remarks))
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}<p>{remarks}</p></div>'

    def _numbers(self) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}


def profile(run: Run, names: Names = None, *, describe: Any = None) -> Profile:
    """A row per cluster: its size and share, its members' means in original units, and its WSS.

    ``wss``, ``between_ss`` and ``total_ss`` each add up to the run's own. The result's
    ``separation`` ranks the features.

    Parameters
    ----------
    names : a list with a name for every cluster, or a dict from cluster numbers to names
    describe : more columns of the same table, clustered or not, such as ``table[["revenue"]]``.
        Numbers give each cluster's mean and its share of the total; text, its commonest value.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> profile(kt.kmeans([0, 4, 20, 26], k=2, standardize=False), names=["low", "high"])
             name  size  share    x0   wss  between_ss  total_ss
    cluster
    0         low     2    0.5   2.0   8.0       220.5     228.5
    1        high     2    0.5  23.0  18.0       220.5     238.5
    """
    table, titles, remarks = profile_table(run, names), cluster_titles(run, names), []
    if len(run.columns) > 1 and run.k > 1:
        ranked = (f"{shorten(name)} {share:.0%}" for name, share in separation(run).items())
        remarks.append(f"Separation (share of variance between clusters): {listing(ranked, 8)}.")
    if describe is not None:
        columns, phrases = described(run, describe)
        for title, share, others in zip(titles, table["share"], phrases, strict=True):
            remarks.append(f"{shorten(title)}: {', '.join([f'{share:.0%} of the rows', *others])}.")
        table = pd.concat([table, columns], axis=1).rename_axis("cluster")
    result = Profile(table)
    result.run, result.titles, result.remarks = run, titles, remarks
    return result
