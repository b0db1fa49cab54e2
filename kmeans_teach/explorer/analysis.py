"""From a file to its clusters, in stages. Each is kept until a choice that it uses changes."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

import numpy as np

from ..activities.player import Player, play
from ..algorithm.checks import count_distinct
from ..data.bundled import bundled
from ..data.catalogue import NAMES, load
from ..data.dataframes import as_frame, numbers_in
from ..data.features import choose_features
from ..data.measurements import ColumnSummary, measurements, summarize
from ..data.reading.grid import Ambiguous
from ..data.reading.sources import opened
from ..data.reading.tables import WORKBOOK_STARTS, read_file
from ..data.table import Table, gaps_in
from ..judging.choosing import Choice, one_k_at_a_time
from ..judging.diagnosis import Diagnosis, diagnose
from ..judging.skew import skewed
from ..run import Run, kmeans
from ..words import count, listing, shorten
from .work import SCALINGS, Settings

OUR_FILES = {
    "bike_stations": "Bike stations (an untidy practice file)",
    "penguins": "Penguins",
    "farms": "Farms",
    "shop_visits": "Shop visits",
}
# The reader's advice names a keyword, for which there is a control here.
_KEYWORD_ADVICE = re.compile(r"(?<=\.) (If|Correct|Give|Try|Choose)\b.*\b[a-z]+=.*")
SEE_THE_CONTROLS = " You can change this under “How the file is read”."
TRY_AGAIN = " Choose another file, or look under “How the file is read” in step 1."


def digest(*parts: Any) -> str:
    joined = b"".join(part if isinstance(part, bytes) else repr(part).encode() for part in parts)
    return sha256(joined).hexdigest()[:12]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    is_own: bool = True  # whether the student has a copy
    is_ours: bool = False

    @classmethod
    def of(cls, source: Any) -> Self:
        """``source`` is what ``read_table`` takes, the name of one of our data sets, or a table."""
        if isinstance(source, str) and source in OUR_FILES:
            source = bundled("datasets") / f"{source}.csv"
        elif isinstance(source, str) and source in NAMES:
            source = load(source)
        if hasattr(source, "columns"):
            frame = as_frame(source)
            if not hasattr(frame, "to_csv"):
                raise ValueError('Give explore a file, or the name of one of ours: "penguins".')
            named = frame.index.name is not None or frame.index.dtype.kind not in "iu"
            return cls("table.csv", frame.to_csv(index=named).encode(), is_own=False)
        is_ours = getattr(source, "parent", None) == bundled("datasets")
        return cls(*opened(source), is_own=not is_ours, is_ours=is_ours)

    @cached_property
    def digest(self) -> str:
        return digest(self.content)


class Reading:
    """A file's table; or else the ``problem`` with it, which may be a ``question``."""

    def __init__(self, file: File, answers: dict[str, str]) -> None:
        self.file, self.problem = file, ""
        self.table: Table | None = None
        self.question: Ambiguous | None = None
        self.sheets: list[str] = []
        try:
            if file.content.startswith(WORKBOOK_STARTS):
                from ..data.reading.workbooks import sheet_names

                self.sheets = sheet_names(file.content)
            upload = {"name": file.name, "content": file.content}
            self.table = read_file(upload, **_reading_options(answers))
        except Ambiguous as question:
            self.question, self.problem = question, question.question
        except ValueError as error:
            self.problem = _KEYWORD_ADVICE.sub(TRY_AGAIN, str(error))


def _reading_options(answers: dict[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {keyword: answer for keyword, answer in answers.items() if answer}
    if header := options.get("header"):
        options["header"] = int(header) if header.isdecimal() else None
    if missing := options.get("missing"):
        options["missing"] = [marker.strip() for marker in missing.split(";") if marker.strip()]
    return options


class Columns:
    """What a table offers: the columns that can be features, and those that can name its rows."""

    def __init__(self, reading: Reading) -> None:
        assert reading.table is not None
        table = reading.table
        self.table, self.warning = table, ""
        self.notes = [_KEYWORD_ADVICE.sub(SEE_THE_CONTROLS, note) for note in table.attrs["notes"]]
        self.summaries = summarize(table)
        self.numeric = {one.name: one for one in self.summaries if one.low is not None}
        try:
            self.suggested = measurements(table)[0]
        except ValueError as error:
            self.suggested, self.warning = [], re.sub(r"(?<=\.) [^.]*columns=\.$", "", str(error))

    def chosen(self, settings: Settings) -> list[str]:
        ticked = self.suggested if settings.features is None else settings.features
        return [name for name in self.numeric if name in ticked]

    def logs(self, settings: Settings) -> list[str]:
        chosen = self.chosen(settings)
        return [name for name in chosen if name in settings.logs and can_log(self.numeric[name])]

    def names(self, settings: Settings) -> str:
        if settings.names is None:
            return self._likely_names
        return settings.names if settings.names in self.table else ""

    @cached_property
    def _likely_names(self) -> str:
        """The first column of text in which nearly every row is different."""
        texts = (one.name for one in self.summaries if one.reason == "not numbers")
        return next((n for n in texts if len(set(self.table[n])) > 0.9 * len(self.table)), "")

    @cached_property
    def long_tails(self) -> set[str]:
        columns = ((name, numbers_in(self.table, [name])) for name in self.numeric)
        return {name for name, x in columns if skewed(x[np.isfinite(x), np.newaxis]).any()}


def can_log(column: ColumnSummary) -> bool:
    return column.low is not None and column.low >= 0


class Survey:
    """The chosen features at each k, one k at a time so that progress can be shown."""

    def __init__(
        self, columns: Columns, names: list[str], logs: list[str], scaling: str, most_k: int
    ) -> None:
        _check_rows(columns, names)
        self.choice: Choice | None = None
        self.options: dict[str, Any] = {"standardize": SCALINGS[scaling], "log": logs or False}
        self.table, self.features = columns.table, choose_features(columns.table, names)
        self.most_k = min(most_k, count_distinct(self.features.values, most_k))
        if self.most_k < 2:
            raise ValueError("All the rows are alike in these features. Tick others.")
        ks = range(1, self.most_k + 1)
        self._choices = one_k_at_a_time(self.features, ks, **self.options)

    @property
    def tried(self) -> int:
        return len(self.choice.runs) if self.choice else 0

    def try_next(self) -> None:
        self.choice = next(self._choices)


def _check_rows(columns: Columns, names: list[str]) -> None:
    if not names:
        raise ValueError("Tick at least one feature.")
    rows = len(columns.table)
    lost = int(np.any([gaps_in(columns.table[name]) for name in names], axis=0).sum())
    if 2 * lost > rows:
        worst = sorted((columns.numeric[name] for name in names), key=lambda one: -one.gaps)
        gaps = (f"{shorten(one.name)} ({count(one.gaps, 'gap')})" for one in worst if one.gaps)
        raise ValueError(
            f"{lost:,} of the {rows:,} rows have a gap in these features, which is too many to "
            f"leave out. Untick the features with most gaps: {listing(gaps, 3)}."
        )


class ChosenRun:
    """The run at the chosen k, and what is said of it."""

    def __init__(self, survey: Survey, names: str, k: int, swaps: bool) -> None:
        table, features = survey.table, survey.features
        if names and table.written:
            cells = table.written.columns[table.columns.index(names)].tolist()
            row_names = [cell.strip() or f"row {row}" for row, cell in enumerate(cells)]
            features = replace(features, row_names=row_names)
        self.run: Run = kmeans(features, k, swaps=swaps, **survey.options)
        self.labels = self.run.labels.astype("<i2").tobytes()  # the same on every computer

    @cached_property
    def player(self) -> Player:
        return play(self.run)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.run)
