"""Steps 3 to 7: k, the run, the names, the report and the downloads."""

import numpy as np

from ..algorithm.step import Ints
from ..run import Run
from ..words import listing, number, percent
from . import evidence
from .elements import (
    Element,
    button,
    element,
    facts,
    fold,
    menu,
    paragraph,
    radios,
    tick,
    tip,
    writing_box,
)
from .project import Project, is_ready
from .work import MOST_KS, RUBRIC, Work, name_part, sentence_part

# For the findings that come with a better run: the advice, and the button that follows it.
REMEDIES = {
    "start": ("More iterations would not help, but a longer search would.", "Search harder"),
    "scale": ("Standardise, unless the features share a unit.", "Standardise"),
    "skew": ("With logs, ratios count instead of differences.", "Take logs"),
    "k": ("", "Use that k"),
}
DOWNLOADS = {
    "table": (
        "Download the table",
        "Your file as it was written, with each row's cluster. A row that was left out has −1.",
    ),
    "report": (
        "Download the report",
        "One page with your words, the pictures and the settings. Open it to print it.",
    ),
    "script": (
        "Download the script",
        "Python that gets the same clusters from the same file, with scikit-learn.",
    ),
}


def choose_k(project: Project) -> list:
    survey, choice, settings = project.survey, project.choice, project.work.settings
    assert survey
    lesson = tip(
        "k-means makes as many clusters as you ask for, even if there are no groups. These three "
        "guides often disagree. Choose a k that they allow, and that suits your question."
    )
    if survey.choice is None:
        return [lesson]
    figures = [evidence.elbow_figure(survey.choice, survey.most_k, project.k if choice else None)]
    if choice is None or not is_ready(choice, "silhouettes"):
        return [lesson, element("div", *figures, look="grid charts", key="charts")]
    figures.append(evidence.silhouette_figure(choice, project.k))
    verdict = None
    if is_ready(choice, "verdict"):
        figures += filter(None, [evidence.gap_figure(choice.structure)])
        verdict = element("div", *map(paragraph, choice.verdict), look="outcome", key="verdict")
    ks = {k: str(k) for k in choice.runs if k > 1}
    legend = f"Number of clusters, k. We suggest that you begin with {choice.suggested_k}."
    most = {most: str(most) for most in MOST_KS}
    return [
        lesson,
        element("div", *figures, look="grid charts", key="charts"),
        verdict,
        radios(legend, ks, project.k, "chips", type="set", name="k"),
        menu("Try k up to", most, settings.most_k, type="set", name="most_k"),
    ]


def watch(project: Project) -> list:
    result, choice = project.result, project.choice
    lesson = tip(
        "Step through the run. Then choose a point that you know, and read its arithmetic. Is it "
        "where you would have put it? Which feature decided?"
    )
    if result is None or choice is None:
        return [lesson]
    run, best = result.run, choice.runs[result.run.k]
    outcome = f"It ends at WSS {number(run.wss, 5)}, which explains "
    outcome += f"{percent(run.variance_explained)} of the variance."
    harder = None
    if run.swaps or number(best.wss, 5) != number(run.wss, 5):
        label = f"Search harder, as step 3 did, which reached WSS {number(best.wss, 5)}"
        harder = tick(label, run.swaps, type="set", name="swaps")
    return [
        lesson,
        element("player", key=f"{project.work.method} {id(result)}"),
        element("h4", "Diagnosis", id="diagnosis", tabindex=-1),
        paragraph(outcome),
        harder,
        *(_findings(project) if is_ready(result, "diagnosis") else []),
    ]


def _findings(project: Project) -> list[Element]:
    assert project.result
    shown = []
    for place, found in enumerate(project.result.diagnosis):
        advice, remedy = found.advice, None
        if found.better and found.kind in REMEDIES:
            advice, label = REMEDIES[found.kind]
            remedy = button(label, type="follow", finding=place)
        elif found.rows is not None:
            advice = _about_outliers(project, found.rows)
        words = evidence.finding(found.kind, found.evidence, advice)
        shown.append(element("div", words, remedy, look="outcome"))
    return shown or [paragraph(evidence.NO_FAULT, look="outcome")]


def _about_outliers(project: Project, points: Ints) -> str:
    """Points count from 0, and a spreadsheet's rows from the top of the file."""
    assert project.columns and project.columns.table.written
    rows = listing(map(str, project.columns.table.written.rows[points] + 1), most=4)
    return (
        f"In your file, look at {'row' if len(points) == 1 else 'rows'} {rows}. Correct or delete "
        "any that is a mistake, and then choose the file again in step 1."
    )


def name_clusters(project: Project) -> list:
    work, result = project.work, project.result
    bars = evidence.cluster_bars(result.run) if result else []
    cards = []
    for cluster in range(result.run.k if result else work.k):
        about: list = [element("h4", f"Cluster {cluster}")]
        if result:
            title = element("h4", *evidence.cluster_title(result.run, cluster))
            about = [title, bars[cluster], _typical_rows(result.run, cluster)]
        cards.append(
            element("div", *about, *_naming_boxes(work, cluster), look="card", key=cluster)
        )
    for cluster in range(len(cards), MOST_KS[-1]):
        if work.text(name_part(cluster)) or work.text(sentence_part(cluster)):
            title = element("h4", f"Cluster {cluster} ", element("small", "from an earlier run"))
            words = (work.text(part(cluster)) for part in (name_part, sentence_part))
            kept = paragraph("Out of date: this run has no such cluster.", look="outdated")
            cards.append(element("div", title, *map(paragraph, words), kept, look="card"))
    given = list(filter(None, work.names))
    repeated = "Two clusters have the same name. Say what tells them apart."
    return [
        tip(
            "The means are in the file's units. The bars show how far each is from the average of "
            "all the rows.",
            "Name each cluster by its longest bars. Say what was measured, such as “long weekend "
            "rides”, and not what you guess, such as “tourists”.",
        ),
        element("div", *cards, look="grid clusters"),
        len(set(given)) < len(given) and paragraph(repeated, look="problem"),
        result and fold("The means of every feature", *evidence.means_tables(result.run)),
    ]


def _naming_boxes(work: Work, cluster: int) -> list[Element]:
    return [
        writing_box(work, name_part(cluster), f"Name of cluster {cluster}", lines=1),
        writing_box(work, sentence_part(cluster), f"A sentence about cluster {cluster}", lines=2),
    ]


def _typical_rows(run: Run, cluster: int) -> Element | None:
    end = run.steps[-1]
    members = np.flatnonzero(end.labels == cluster)
    if not run.features.labelled or len(members) == 0:
        return None
    squares = ((run.points[members] - end.centroids[cluster]) ** 2).sum(axis=1)
    nearest = run.features.rows[members[np.argsort(squares, kind="stable")[:3]]]
    return paragraph(
        f"Nearest to its centroid: {listing(map(run.features.label, nearest))}.", look="quiet"
    )


def write_report(project: Project) -> list:
    parts = []
    for part, (prompt, good, weak) in RUBRIC.items():
        label = element("span", element("b", f"{part.capitalize()}. "), prompt)
        rubric = element(
            "div",
            paragraph(element("b", "A good answer "), good),
            paragraph(element("b", "A weak one "), weak),
            look="rubric",
            id=f"{part}-rubric",
        )
        box = writing_box(project.work, part, label, lines=4, hint_id=f"{part}-rubric")
        parts.append(element("div", box, rubric, look="part", key=part))
    found = None
    if project.result and project.choice:
        run, names = project.result.run, project.work.names
        sizes = (f"{names[c] or f'cluster {c}'} ({run.sizes[c]:,})" for c in range(run.k))
        more = {"Evidence": " ".join(project.choice.verdict), "Clusters": listing(sizes, most=20)}
        found = fold(
            "Your settings and results", facts(project.facts() | more), *evidence.means_tables(run)
        )
    lesson = tip(
        "Write a sentence or two for each part, for a reader who has not seen your table. They "
        "should be able to repeat what you did, and know how far to trust it."
    )
    return [lesson, found, *parts]


def download(project: Project) -> list:
    work, file, result = project.work, project.file, project.result
    if file is None or result is None or not is_ready(result, "diagnosis"):
        return []
    offers = dict(DOWNLOADS)
    if not file.is_own:
        offers["file"] = "Download the original", f"The script needs {file.name} beside it."
    cards = [
        element(
            "div", button(label, "main", type="download", what=what), paragraph(about), look="card"
        )
        for what, (label, about) in offers.items()
    ]
    left = []
    if not project.run.has_names:
        left.append("Give each cluster a name of its own in step 5, and the table will have them.")
    if empty := [part for part in RUBRIC if not work.text(part)]:
        left.append(f"In step 6, there is nothing yet for {listing(empty)}.")
    if outdated := [part for part in RUBRIC if work.is_outdated(part)]:
        left.append(f"In step 6, what you wrote for {listing(outdated)} is out of date.")
    return [
        tip(
            "Others can check a result only if they can repeat it, so keep all three files. Your "
            "words and settings are also in the work that you hand in. Your table's rows are not."
        ),
        left and element("div", *map(paragraph, left), look="outcome"),
        element("div", *cards, look="grid downloads", key="downloads"),
    ]
