"""A student's work, and all that follows from it and their file."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from ..judging.choosing import Choice
from ..run import Run
from ..words import count, listing
from .analysis import ChosenRun, Columns, File, Reading, Survey, digest
from .work import Settings, Work

FILE, FEATURES, CHOOSE_K, WATCH, NAME, WRITE, DOWNLOAD = STEPS = range(7)
Kept = TypeVar("Kept")


class Job(NamedTuple):
    """Slow work. It is done one job at a time, so that the page can show progress in between."""

    doing: str
    share_done: float
    do: Callable[[], object]


class Project:
    """A stage is None until it has been reached. ``problem`` says what stops the next one."""

    def __init__(self, in_a_page: bool) -> None:
        self.work, self.problem, self.in_a_page = Work(), "", in_a_page
        self.file: File | None = None
        self.reading: Reading | None = None
        self.columns: Columns | None = None
        self.survey: Survey | None = None
        self.result: ChosenRun | None = None
        self._kept: dict[Any, tuple[Any, Any]] = {}

    def choose(self, file: File) -> None:
        """The same file, or a corrected copy of it, keeps its settings. Any words are kept."""
        work = self.work
        if file.digest != work.contents:
            self.forget_run()
            if file.name != work.file:
                work.settings, work.step = Settings(), FILE
        self.file, work.file, work.contents = file, file.name, file.digest
        self._kept.clear()
        self.follow_choices()

    def forget_run(self) -> None:
        self.work.clusters = self.work.method = ""
        self.work.parts.pop("settings", None)

    def follow_choices(self) -> None:
        """Bring each stage into line with the settings, as far as that is quick."""
        settings, file, self.problem = self.work.settings, self.file, ""
        self.reading = self.columns = self.survey = self.result = None
        if file is None:
            return
        self.reading = self._stage(Reading, file, dict(settings.reading))
        if self.reading.table is None:
            self.problem = self.reading.problem
            return
        columns = self.columns = self._stage(Columns, self.reading)
        ticks = columns.chosen(settings), columns.logs(settings)
        try:
            self.survey = self._stage(Survey, columns, *ticks, settings.scaling, settings.most_k)
        except ValueError as error:
            self.problem = str(error)
            return
        inputs_then, result = self._kept.get(ChosenRun, (None, None))
        if self.choice and inputs_then == self._result_inputs():
            self.result = result
            self._note_run(result)

    def _stage(self, kind: type[Kept], *inputs: Any) -> Kept:
        """``kind(*inputs)``, which is made again only if the inputs have changed."""
        if kind not in self._kept or self._kept[kind][0] != inputs:
            self._kept.pop(kind, None)  # first, or two large tables would be in memory together
            self._kept[kind] = inputs, kind(*inputs)
        return self._kept[kind][1]

    def _result_inputs(self) -> tuple[Any, ...]:
        assert self.columns
        names = self.columns.names(settings := self.work.settings)
        return self.survey, names, self.k, settings.swaps

    def _note_run(self, result: ChosenRun) -> None:
        work, run = self.work, result.run
        work.k, work.clusters = run.k, digest(work.contents, result.labels)
        work.method = digest(work.clusters, run.columns, run.options, run.swaps)
        work.parts["settings"] = "\n".join(f"{name}: {text}" for name, text in self.facts().items())

    @property
    def choice(self) -> Choice | None:
        """The runs at every k, once they are all there."""
        survey = self.survey
        return survey.choice if survey and survey.tried == survey.most_k else None

    @property
    def k(self) -> int:
        assert self.choice
        chosen = self.work.settings.k
        return chosen if chosen in self.choice.runs else self.choice.suggested_k

    @property
    def run(self) -> Run:
        """The run, with the clusters' names once each has one of its own."""
        assert self.result
        run, names = self.result.run, self.work.names
        return run.named(names) if all(names) and len(set(names)) == run.k else run

    def next_job(self, step: int) -> Job | None:
        """What has still to be worked out for this step."""
        survey, choice, result = self.survey, self.choice, self.result
        if step < CHOOSE_K or survey is None or self.problem:
            return None
        if choice is None:
            return Job("Trying each k", survey.tried / (survey.most_k + 2), survey.try_next)
        if not is_ready(choice, "silhouettes"):
            return Job("Measuring the silhouettes", 0.85, lambda: choice.silhouettes)
        if not is_ready(choice, "verdict"):
            return Job("Looking for gaps between groups", 0.95, lambda: choice.verdict)
        if step > CHOOSE_K and result is None:
            return Job("Clustering", 0.1, lambda: self._stage(ChosenRun, *self._result_inputs()))
        if step in (WATCH, DOWNLOAD) and result and not is_ready(result, "diagnosis"):
            return Job("Looking for faults", 0.5, lambda: result.diagnosis)
        return None

    def do(self, job: Job) -> None:
        try:
            job.do()
        except ValueError as error:
            self._kept.pop(Survey, None)
            self.problem, self.survey = str(error), None
        else:
            self.follow_choices()

    def facts(self) -> dict[str, str]:
        """The settings in words, so that someone else could repeat the run."""
        assert self.result and self.survey
        run, logs = self.result.run, self.survey.options["log"]
        rows = f"{len(run.points):,} used"
        if len(run.features.left_out):
            rows += f", and {len(run.features.left_out):,} left out because of a gap"
        scaling = {True: "standardised", "minmax": "from 0 to 1", False: "none"}[run.standardize]
        if logs:
            scaling += f", after log(1 + x) of {listing(logs, most=100)}"
        starts = f"the best of {count(len(run.restart_wss), 'start')}"
        return {
            "File": self.work.file,
            "Rows": rows,
            "Features": listing(run.columns, most=100),
            "Scaling": scaling,
            "Method": f"k-means with k = {run.k}, {starts}{', then swaps' * run.swaps}, seed 0",
        }


def is_ready(thing: object, cached_property: str) -> bool:
    return cached_property in vars(thing)
