"""``worksheet``: a question for a pencil, and the files that it can be saved as."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages

from ..algorithm.checks import one_of, whole_number
from ..algorithm.step import Floats
from ..files import checked, replacing
from ..plots.paper import StyledFigure
from ..progress import Advance, unwatched
from ..run import Clustering, Run, as_run, is_model
from ..words import number
from . import banks
from .as_html import web_page
from .handout import handout
from .question import SheetQuestion
from .topics.pencil_runs import Design
from .topics.profile import profile_question
from .topics.scaling import scaling_question
from .topics.silhouette import silhouette_question
from .topics.solution import Solution, printable
from .topics.starts import starts_question
from .topics.steps import final_centroids, steps_question

OTHER_TOPICS = {
    "scaling": scaling_question,
    "starts": starts_question,
    "silhouette": silhouette_question,
    "profile": profile_question,
}
BANKS = {".xml": banks.moodle_xml, ".zip": banks.qti_zip}


def worksheet(
    seed: int | Run = 0,
    *,
    topic: str = "steps",
    points: int = 7,
    k: int = 2,
    features: int = 2,
    metric: str = "euclidean",
) -> "Worksheet":
    """A pencil exercise; its ``key`` has the working.

    Given a run, the exercise is that run, with its own distance, centre and names. Given a seed, it
    is drawn on a grid of whole numbers, the same each time. Then nothing ties, every mean is a
    whole or a half, some point switches, and the third assign ends the run.

    ``topic`` may also be "scaling", "starts", "silhouette" or "profile". Those take only a seed.

    Examples
    --------
    >>> worksheet(7).run.n_iter
    3
    """
    design = Design(points, k, features, metric)
    one_of("topic", topic, ["steps", *OTHER_TOPICS])
    if isinstance(seed, Clustering) or is_model(seed):
        if design != Design() or topic != "steps":
            raise ValueError(
                "A run makes a sheet of its own steps, with its own points, k, features and "
                "metric. Leave out the other options."
            )
        return _own(as_run(seed))
    if np.ndim(seed):
        raise ValueError("Give a sheet's number, or a run: kt.worksheet(kt.kmeans(data, k)).")
    seed = whole_number("seed", seed, least=0)
    if topic == "steps":
        solution = Solution(design.run(seed), squared=metric == "euclidean")
        return Worksheet(seed, steps_question(solution), solution)
    if design != Design():
        raise ValueError("Only the topic steps has the options points, k, features and metric.")
    return Worksheet(seed, OTHER_TOPICS[topic](np.random.default_rng(seed)))


def _own(run: Run) -> "Worksheet":
    solution = Solution(printable(run))
    how = f"{run.scaler.name} and then rounded" if run.scaler.changes_values else "rounded"
    note = "" if solution.run is run else f"The values have been {how}."
    return Worksheet(None, steps_question(solution, note), solution)


@dataclass(frozen=True, repr=False)
class Worksheet:
    """The exercise, or with ``worked`` its key. An instructor's own run has no ``seed``."""

    seed: int | None
    question: SheetQuestion
    solution: Solution | None = None  # for the topic steps
    worked: bool = False

    @property
    def run(self) -> Run:
        if self.solution is None:
            raise AttributeError("Only a sheet on the topic steps has a run.")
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

    @property
    def heading(self) -> str:
        return self.question.heading(self.seed) + (", key" if self.worked else "")

    def figure(self) -> StyledFigure:
        """All of it, on a page that is A4 or longer."""
        return handout(self.question, self.heading, self.worked, split=False, built_in=False)[0]

    def save(self, path: str | os.PathLike) -> Path:
        """Write a ``.pdf`` of A4 pages, an ``.html`` page, or one ``.png`` or ``.svg``.

        Or write a question bank: ``.xml`` for Moodle, or ``.zip`` for Canvas.
        """
        path = checked(path, (".pdf", ".html", ".png", ".svg", *BANKS))
        ending = path.suffix.lower()
        if ending in (".pdf", ".html"):
            write_sheets([self], path)
            return path
        with replacing(path) as draft:
            if ending in BANKS:
                draft.write_bytes(BANKS[ending]({self.seed: self.question}))
            else:
                self.figure().write(draft, ending[1:], dpi=200)
        return path

    def _repr_png_(self) -> Any:
        return self.figure()._repr_png_()

    def __repr__(self) -> str:
        def named(names: Iterable[str], places: Iterable[str]) -> str:
            return ", ".join(map("{} {}".format, names, places))

        if self.solution is None:
            facts = [f"{name}: {'; '.join(items)}" for name, items in self.question.given.items()]
            answers = ", ".join(f"{blank.name} {blank.shown}" for blank in self.question.blanks())
            return "\n".join([self.heading, *([answers] if self.worked else facts)])
        run, solution = self.run, self.solution
        sheet = "sheet" if self.seed is None else f"sheet {self.seed}"
        if self.worked:
            ends = named(run.names, final_centroids(run))
            cost = f"{run.method.cost_name} {number(run.cost)}"
            return f"Key to {sheet}: labels {run.labels.tolist()}; centroids {ends}; {cost}"
        start = named(run.names, solution.iterations[0].centroids)
        return f"{sheet.capitalize()}: {named(solution.labels, solution.points)}\nStart: {start}"


def write_sheets(sheets: Sequence[Worksheet], path: Path, advance: Advance = unwatched) -> None:
    """All sheets or all keys, in one ``.pdf`` or ``.html``."""
    if path.suffix.lower() == ".html":
        page = web_page({sheet.heading: sheet.question for sheet in sheets}, sheets[0].worked)
        with replacing(path) as draft:
            draft.write_text(page, encoding="utf-8")
        advance(len(sheets))
        return
    # A PDF's built-in font is four times quicker to set, but may lack an instructor's own letters.
    built_in = sheets[0].seed is not None
    font = rc_context({"pdf.use14corefonts": built_in})
    with font, replacing(path) as draft, PdfPages(draft) as pdf:
        for sheet in sheets:
            for figure in handout(sheet.question, sheet.heading, sheet.worked, True, built_in):
                figure.write(pdf, "pdf")
            advance(1)
