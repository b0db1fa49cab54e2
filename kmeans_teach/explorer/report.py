"""The report, as a page that the script paints and saves."""

from ..scene.describing import Sight
from ..scene.picture import Picture
from ..words import number, percent
from . import evidence
from .analysis import SEE_THE_CONTROLS
from .elements import Element, bullets, element, facts, paragraph
from .project import Project
from .work import Work, name_part, sentence_part


def report(project: Project) -> Element:
    work, result, choice, columns = project.work, project.result, project.choice, project.columns
    assert result and choice and columns
    run = result.run
    fit = f"WSS {number(run.wss, 5)}; {percent(run.variance_explained)} of the variance explained"
    figures = [
        evidence.elbow_figure(choice, max(choice.runs), run.k),
        evidence.silhouette_figure(choice, run.k),
        evidence.gap_figure(choice.structure),
    ]
    cards = [
        element(
            "div",
            element("h3", *evidence.cluster_title(run, cluster, work.names[cluster])),
            work.is_outdated(name_part(cluster)) and _words(work, name_part(cluster)),
            _words(work, sentence_part(cluster)),
            bars,
            look="card",
        )
        for cluster, bars in enumerate(evidence.cluster_bars(run))
    ]
    findings = [evidence.finding(found.kind, found.evidence) for found in result.diagnosis]
    sections: dict[str, list] = {
        "question": [],
        "data": [bullets(note.removesuffix(SEE_THE_CONTROLS) for note in columns.notes)],
        "method": [
            facts(project.facts() | {"Result": fit}),
            element("div", *figures, look="grid charts"),
            element("div", *map(paragraph, choice.verdict), look="outcome"),
        ],
        "clusters": [
            _picture(result.player.scene.pictures[0]),
            element("div", *cards, look="grid clusters"),
            *evidence.means_tables(run),
        ],
        "limits": [element("div", *findings or [paragraph("No fault was found.")], look="outcome")],
    }
    body = []
    for part, shown in sections.items():
        words = _words(work, part) or paragraph("Nothing was written here.", look="quiet")
        body += [element("h2", part.capitalize()), words, *shown]
    return element("main", element("h1", f"Clusters in {work.file}"), *body, look="body")


def _words(work: Work, part: str) -> Element | None:
    if not work.text(part):
        return None
    warning = element("b", "Out of date, because it was written for other clusters or settings: ")
    return paragraph(work.is_outdated(part) and warning, work.text(part), look="words")


def _picture(picture: Picture) -> Element:
    about = f"The points, in the colours and shapes of their {len(picture.run.names)} clusters."
    seen = Sight.of(picture, len(picture.frames) - 1).description()
    caption = " ".join([about, *picture.notes(picture.views[0])])
    return element("figure", element("img", alt=seen), element("figcaption", caption))
