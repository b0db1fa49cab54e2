"""The run that was diagnosed, beside a better one or the evidence against it."""

from ...plots.paper import StyledFigure, house_style
from ...run import Run
from ...scene.scene import Scene
from ..finding import Finding
from ..structure import Structure
from .panels import FLAT, gap_panel, result_panel

TITLES = {"start": "The best found", "scale": "Standardised", "skew": "With logarithms"}


@house_style()
def diagnosis_chart(run: Run, findings: list[Finding], structure: Structure) -> StyledFigure:
    runs, titles, strays = [run], ["This run"], []
    for finding in findings:
        if finding.better and len(runs) == 1:
            runs.append(finding.better)
            titles.append(TITLES.get(finding.kind, f"With k = {finding.better.k}"))
        if finding.rows is not None:
            strays = list(finding.rows)
            titles[0] += ", outliers in bold"
    sliced = any(finding.kind in ("no-structure", "unclear") for finding in findings)
    across = len(runs) + 1 if sliced else len(runs)
    width = 3.9 if across == 3 else 5.2
    figure = StyledFigure(width * across, 0.8 * width)
    axes = figure.subplots(1, across, squeeze=False)[0]
    for place, picture in enumerate(Scene.of(runs, FLAT).pictures):
        marked = picture.marking(strays if place == 0 else [])
        result_panel(axes[place], marked, width - 0.8, titles[place])
    if sliced:
        gap_panel(axes[-1], structure)
        axes[-1].set_box_aspect(axes[0].get_box_aspect())
    return figure
