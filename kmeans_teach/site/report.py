"""What the build tells the author about each notebook."""

import re

from . import exercises
from .markup import Converter
from .notebooks import tags
from .pages import Page
from .run_cache import Outcome
from .visibility import hides_outputs

HOW_TO_DESCRIBE = 'Use kt.show("...") in code, or ![...](file) in Markdown.'


def report(page: Page, outcome: Outcome, converter: Converter) -> str:
    published = [*converter.data, *(f"the file {name}" for name in converter.linked)]
    lines = [f"Published: {data}." for data in published] or ["Published: no data."]
    lines += [f"Could not show {problem.removesuffix('.')}." for problem in converter.problems]
    lines += [
        f"A screen reader has no description of {picture}. {HOW_TO_DESCRIBE}"
        for picture in converter.undescribed
    ]
    lines += [
        f"Left out the output of cell {number}, which is collapsed or hidden."
        for number, cell in enumerate(outcome.cells, 1)
        if cell.get("outputs") and hides_outputs(cell)
    ]
    if not page.is_slides:
        lines += exercises.report(outcome.cells)
        lines += _missing_from_download(outcome, converter)
    return "\n  ".join([page.path.name, *dict.fromkeys(lines)])


def _missing_from_download(outcome: Outcome, converter: Converter) -> list[str]:
    lines = [
        f"The download needs {name}, which is not published. To publish it, link to it."
        for name in outcome.needs
        if name not in converter.linked | converter.pictures
    ]
    for number, cell in enumerate(outcome.cells, 1):
        removed = cell.cell_type == "code" and {"remove-cell", "remove-input"} & set(tags(cell))
        if removed and re.search(r"=|\b(import|def|class)\b", cell.source):
            lines.append(f"The download has no cell {number}. Check that it runs without it.")
    return lines
