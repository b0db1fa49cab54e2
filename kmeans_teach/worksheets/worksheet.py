"""A run of k-means that can be done with a pencil."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages

from ..algorithm.checks import whole_number
from ..algorithm.step import Floats
from ..files import checked, replacing
from ..plots.paper import StyledFigure
from ..progress import Advance, progress, unwatched
from ..run import Run, as_run, is_model
from ..words import number, number_like
from . import banks
from .handout import handout
from .pencil_runs import Design
from .solution import Solution, position, printable

MOST_SHEETS = 1000


def worksheet(
    seed: int | Run = 0,
    *,
    points: int = 7,
    k: int = 2,
    features: int = 2,
    metric: str = "euclidean",
) -> "Worksheet":
    """A pencil exercise; its ``key`` has the working.

    Given a run, the exercise is that run, with its own distance, centre and names. Given a seed, it
    is drawn on a grid of whole numbers, the same each time. Then nothing ties, every mean is a
    whole or a half, some point switches, and the third assign ends the run.

    Examples
    --------
    >>> worksheet(7).run.n_iter
    3
    """
    design = Design(points, k, features, metric)
    if isinstance(seed, Run) or is_model(seed):
        seed = as_run(seed)
        if design != Design():
            raise ValueError("A run has its own points, k, features and metric. Leave those out.")
        run = printable(seed)
        how = f"{seed.scaler.name} and then rounded" if seed.scaler.changes_values else "rounded"
        return Worksheet(None, Solution(run), "" if run is seed else f"The values have been {how}.")
    if np.ndim(seed):
        raise ValueError("Give a sheet's number, or a run: kt.worksheet(kt.kmeans(data, k)).")
    seed = whole_number("seed", seed, least=0)
    run = design.run(seed)
    return Worksheet(seed, Solution(run, squared=run.method.lowers_wss))


@dataclass(frozen=True, repr=False)
class Worksheet:
    """The exercise, or with ``worked`` its key. An instructor's own run has no ``seed``."""

    seed: int | None
    solution: Solution
    note: str = ""
    worked: bool = False

    @property
    def run(self) -> Run:
        return self.solution.run

    @property
    def points(self) -> Floats:
        return self.run.points

    @property
    def start(self) -> Floats:
        return self.run.steps[0].centroids

    @property
    def key(self) -> "Worksheet":
        return replace(self, worked=True)

    def figure(self) -> StyledFigure:
        """All of it, on a page that is A4 or longer."""
        return self._pages(split=False, built_in=False)[0]

    def _pages(self, split: bool, built_in: bool) -> list[StyledFigure]:
        title = f"k-{self.run.method.center.name}s by hand"
        if self.seed is not None:
            title += f": sheet {self.seed}"
        if self.worked:
            title += ", key"
        return handout(self.solution, title, self.note, self.worked, split, built_in)

    def save(self, path: str | os.PathLike) -> Path:
        """Write a ``.pdf`` of A4 pages, or one ``.png`` or ``.svg``."""
        path = checked(path, (".pdf", ".png", ".svg"))
        if path.suffix.lower() == ".pdf":
            _write_pdf([self], path)
        else:
            with replacing(path) as draft:
                self.figure().write(draft, path.suffix[1:].lower(), dpi=200)
        return path

    def _repr_png_(self) -> Any:
        return self.figure()._repr_png_()

    def __repr__(self) -> str:
        def named(names: Iterable[str], places: Iterable[str]) -> str:
            return ", ".join(map("{} {}".format, names, places))

        run, solution = self.run, self.solution
        sheet = "sheet" if self.seed is None else f"sheet {self.seed}"
        if self.worked:
            ends = named(
                run.names, (position([*map(number_like, c, run.spread)]) for c in run.centroids)
            )
            cost = f"{run.method.cost_name} {number(run.cost)}"
            return f"Key to {sheet}: labels {run.labels.tolist()}; centroids {ends}; {cost}"
        start = named(run.names, solution.iterations[0].centroids)
        return f"{sheet.capitalize()}: {named(solution.labels, solution.points)}\nStart: {start}"


def _write_pdf(sheets: list[Worksheet], path: Path, advance: Advance = unwatched) -> None:
    # A PDF's built-in font is four times quicker to set, but may lack an instructor's own letters.
    built_in = sheets[0].seed is not None
    font = rc_context({"pdf.use14corefonts": built_in})
    with font, replacing(path) as draft, PdfPages(draft) as pdf:
        for sheet in sheets:
            for page in sheet._pages(split=True, built_in=built_in):
                page.write(pdf, "pdf")
            advance(1)


def class_set(
    count: int,
    first: int,
    output: Path,
    *,
    moodle: Path | None = None,
    qti: Path | None = None,
    **design: Any,
) -> list[Path]:
    """Write ``count`` different sheets, their keys and their answers, and any question banks.

    ``output`` is a folder, or the sheets' own ``.pdf``. ``design`` is as for ``worksheet``.
    """
    if (count := whole_number("count", count)) > MOST_SHEETS:
        raise ValueError(f"A set has at most {MOST_SHEETS:,} sheets. Make another with --seed.")
    worksheet(first, **design)  # refuse bad options before any folder is made
    paths = _paths(Path(output).expanduser(), f"{first}-{first + count - 1}")
    writers = {paths[2]: banks.answers_csv}
    if moodle is not None:
        writers[checked(moodle, (".xml",))] = banks.moodle_xml
    if qti is not None:
        writers[checked(qti, (".zip",))] = banks.qti_zip

    different: dict[bytes, Worksheet] = {}
    solutions, seed = {}, first
    with progress("worksheets", 3 * count) as advance:
        while len(different) < count:
            sheet = worksheet(seed, **design)
            if different.setdefault(np.unique(sheet.points, axis=0).tobytes(), sheet) is sheet:
                solutions[seed] = sheet.solution
                advance(1)
            seed += 1
        _write_pdf(list(different.values()), paths[0], advance)
        _write_pdf([sheet.key for sheet in different.values()], paths[1], advance)
    for path, contents in writers.items():
        with replacing(path) as draft:
            draft.write_bytes(contents(solutions))
    return [*paths[:2], *writers]


def _paths(output: Path, numbers: str) -> list[Path]:
    """For the sheets, the keys and the answers."""
    if output.suffix.lower() in (".pdf", ".png", ".svg", ".html", ".csv", ".xml", ".zip"):
        folder, stem = checked(output, (".pdf",)).parent, output.stem
        names = [output.name, f"{stem}-keys.pdf", f"{stem}-answers.csv"]
    else:
        folder = output
        names = [f"worksheets-{numbers}.pdf", f"keys-{numbers}.pdf", f"answers-{numbers}.csv"]
        folder.mkdir(parents=True, exist_ok=True)
    return [checked(folder / name, (".pdf", ".csv")) for name in names]
