"""The ways to judge a clustering, as users call them: results that print and draw themselves."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from ..run import Run
from .choosing import Choice
from .diagnosis import Diagnosis
from .endings import Endings
from .report import Illustrated
from .silhouette import PointSilhouette, Silhouette

if TYPE_CHECKING:
    from ..plots.paper import StyledFigure


class SilhouetteReport(Silhouette, Illustrated):
    def figure(self) -> "StyledFigure | None":
        from .charts.silhouette import silhouette_chart

        return silhouette_chart(self)


class PointReport(PointSilhouette, Illustrated):
    def figure(self) -> "StyledFigure":
        from .charts.silhouette import point_chart

        return point_chart(self)


class ChoiceReport(Choice, Illustrated):
    def figure(self) -> "StyledFigure":
        from .charts.choice import choice_chart

        return choice_chart(self)


class DiagnosisReport(Diagnosis, Illustrated):
    def figure(self) -> "StyledFigure":
        from .charts.diagnosis import diagnosis_chart

        return diagnosis_chart(self)


class EndingsReport(Endings, Illustrated):
    def figure(self) -> "StyledFigure":
        from .charts.endings import endings_chart

        return endings_chart(self)


@overload
def silhouette(run: Run) -> SilhouetteReport: ...
@overload
def silhouette(run: Run, point: int | str) -> PointReport: ...
def silhouette(run: Run, point: int | str | None = None) -> SilhouetteReport | PointReport:
    """How well each point sits in its cluster: ``mean``, ``values`` and the ``boundary`` rows.

    Given a ``point``, by position or label, it works out that one's ``a``, ``b`` and ``value``.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> silhouette(kt.kmeans([0, 2, 10], k=2)).values.round(2).tolist()
    [0.8, 0.75, 0.0]
    """
    return SilhouetteReport.of(run) if point is None else PointReport.of(run, point)


def choose_k(data: Any, ks: Iterable[int] = range(1, 11), **options: Any) -> ChoiceReport:
    """Cluster at each k: ``table``, ``elbow``, ``best_silhouette``, ``has_structure``, ``runs``.

    ``structure`` has the verdict and its evidence. ``options`` are those of ``kmeans``; by default
    each k gets many restarts and then swaps. A run as ``data`` lends its features and options.

    Examples
    --------
    >>> choose_k([0, 1, 2, 10, 11, 12, 20, 21, 22], range(1, 6)).elbow
    3
    """
    return ChoiceReport.of(data, ks, **options)


def diagnose(run: Run) -> DiagnosisReport:
    """Look for a bad start, bad scaling, skew, outliers, wrong shapes, a wrong k or no structure.

    Examples
    --------
    >>> import kmeans_teach as kt
    >>> stuck = kt.kmeans([0, 1, 2, 10, 11, 12, 20, 21, 22], k=3, init=[0, 1, 15])
    >>> [finding.kind for finding in diagnose(stuck)]
    ['start']
    """
    return DiagnosisReport.of(run)


def restarts(data: Any, k: int, *, tries: int = 100, **options: Any) -> EndingsReport:
    """Run each way of starting ``tries`` times, and see where they end: ``wss``, ``success``.

    ``options`` are those of ``kmeans``. The result's ``run(i)`` replays its i-th best ending.
    """
    return EndingsReport.of(data, k, tries, **options)
