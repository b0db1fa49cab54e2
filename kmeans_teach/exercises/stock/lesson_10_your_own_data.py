"""The exercises of lesson 10."""

import re
import sys
from typing import Any

from ...run import Run
from ...words import count, listing
from ..answers import in_parts
from ..defining import exercise
from ..marking import Mark, NotYet, WrongForm
from .fitted import as_model, fitted_to, fitted_to_z_scores, reaches, takes_plain_rows
from .runs import students_run

REPORT = ("question", "data", "method", "clusters", "limits")


def _nothing_in(step: str) -> Mark:
    return Mark(False, f"No answer yet. {step}, and then run this again.", is_a_try=False)


def _named(answer: Any) -> Mark:
    if work := getattr(answer, "work", None):  # an explorer
        if not any(work.text(part) for part in work.parts if part.startswith("name of")):
            return _nothing_in("Name the clusters in step 5")
        if not (names := work.names) or not all(names):
            raise NotYet("In step 5, each cluster needs a name that is not out of date.")
    elif isinstance(answer, Run) and answer.has_names:
        names = answer.names
    elif {"name", "size"} <= set(getattr(answer, "columns", [])):
        names = list(answer["name"])
    else:
        names = re.split("[,;]", answer) if isinstance(answer, str) else answer
        run = students_run()
        k = run.k if run else 3  # a web page has only the practice file
        if not isinstance(names, list | tuple) or [type(name) for name in names] != [str] * k:
            raise WrongForm(f"Give a list of {count(k, 'name')}, each in quotes.")
        if run and run.names != list(names):
            _check_written_for(run, tuple(names))
    names = [str(name).strip(" []()").casefold() for name in names]
    if any(re.fullmatch(r"(cluster|group|name|ellipsis)?[\W\d_]*", name) for name in names):
        raise NotYet("Some clusters have only a number, or nothing. Give each a few words.")
    if len(set(names)) < len(names):
        raise NotYet("Two clusters have the same name. Say what tells them apart.")
    caveat = "Whether they fit, only you can judge: read each beside its row of the profile."
    return Mark(True, f"Each cluster has a name of its own. {caveat}")


def _check_written_for(run: Run, names: tuple[str, ...]) -> None:
    """Names stay in their cell when the file or the settings change, so remember their clusters."""
    written_for = vars(sys.modules["__main__"]).setdefault("_names_written_for", {})
    clusters = hash(run.labels.tobytes())
    if written_for.setdefault(names, clusters) != clusters:
        raise NotYet(
            "You wrote these names for other clusters. Read the new profile, and write new names. "
            "If these still fit, put run = run.named(names) above kt.mark."
        )


def _same_clusters(answer: Any, run: Any) -> bool:
    if not isinstance(run, Run):
        raise NotYet("The second part should be the run that the model is to match.")
    model = as_model(answer, run.k)
    if not (fitted_to_z_scores if run.standardize is True else fitted_to)(model, run.points):
        raise NotYet(f"The KMeans should see the run's own features, {run.scaler.name}.")
    return reaches(model, run) and takes_plain_rows(answer, run.features.values, run.columns)


def _report(answer: Any) -> Mark:
    if work := getattr(answer, "work", None):  # an explorer
        answer = {part: work.text(part) for part in REPORT}
        if not any(answer.values()):
            return _nothing_in("Write the report in step 6")
        if outdated := list(filter(work.is_outdated, REPORT)):
            raise NotYet(f"In step 6, what you wrote for {listing(outdated)} is out of date.")
    elif isinstance(answer, str):  # each part begins a line, with its name and a colon
        _, *pieces = re.split(rf"(?im)^\s*({'|'.join(REPORT)}):", answer)
        answer = dict(zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True))
    if not isinstance(answer, dict) or not set(REPORT) <= set(answer):
        raise WrongForm(f"Give the explorer, or a report with the parts {listing(REPORT)}.")
    written = {part: answer[part] if isinstance(answer[part], str) else "" for part in REPORT}
    if short := [part for part, words in written.items() if len(words.split()) < 5]:
        raise NotYet(f"Write at least a sentence for {listing(short)}.")
    caveat = "How good they are, only a reader can judge: hold each against the rubric."
    return Mark(True, f"All five parts are there. {caveat}")


exercise(
    "10.1",
    "c",
    choices="abc",
    why="A postcode is a name written in digits. The mean of two of them is not a place between.",
    hint="Ask of each column whether a difference of 1, and an average, would mean anything.",
)
exercise("10.2", _named)
exercise(
    "10.3",
    in_parts(_same_clusters, "[model, run]"),
    why="Its clusters are as tight as the run's. You no longer need our toolkit.",
)
exercise("10.4", _report)
