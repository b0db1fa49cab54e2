"""Question banks for Moodle and Canvas, and a table of the answers.

Each sheet is one question, so that whoever draws it gets all of its parts.
"""

import csv
import io
from hashlib import sha256
from itertools import count
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from .online_question import Blank, blanks, feedback, question
from .solution import Solution

Sheets = dict[int, Solution]  # by number
TOLERANCE = 0.01
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"


def answers_csv(sheets: Sheets) -> bytes:
    """A row for each sheet: what it gives, and then each answer that the banks ask for."""
    rows = []
    for number, solution in sheets.items():
        given = {"points": solution.points, "start": solution.iterations[0].centroids}
        answers = {blank.name: f"{blank.answer:g}" for blank in blanks(solution)}
        rows.append({"sheet": number} | {name: "; ".join(x) for name, x in given.items()} | answers)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def moodle_xml(sheets: Sheets) -> bytes:
    """Embedded-answer (cloze) questions, in a category of their own from which to draw."""

    def box(blank: Blank) -> str:
        return f"{{1:NUMERICAL:={blank.answer:g}:{TOLERANCE}}}"

    quiz = Element("quiz")
    _add(_add(quiz, "question", type="category"), "category/text", f"$course$/top/{_title(sheets)}")
    for number, solution in sheets.items():
        item = _add(quiz, "question", type="cloze")
        _add(item, "name/text", f"k-means by hand: sheet {number}")
        _add(_add(item, "questiontext", format="html"), "text", question(solution, box))
        _add(_add(item, "generalfeedback", format="html"), "text", feedback(solution))
    return _xml(quiz)


def qti_zip(sheets: Sheets) -> bytes:
    """A Canvas quiz in QTI 1.2, with one group that picks one question.

    Only "fill in multiple blanks" has many answers in one question. text2qti does not write it.
    """
    # Canvas replaces an earlier import with the same identifier, so it comes from the contents.
    ident = f"kmeans_{sha256(answers_csv(sheets)).hexdigest()[:16]}"
    root = Element("questestinterop", xmlns=QTI)
    quiz = _add(root, "assessment", ident=ident, title=_title(sheets))
    section = _add(quiz, "section", ident="root_section")
    group = _add(section, "section", ident=f"{ident}_group", title="One sheet for each student")
    selection = _add(group, "selection_ordering/selection")
    _add(selection, "selection_number", "1")
    marks = len(blanks(next(iter(sheets.values()))))
    _add(selection, "selection_extension/points_per_item", str(marks))
    for number, solution in sheets.items():
        title = f"k-means by hand: sheet {number}"
        _fill_item(_add(group, "item", ident=f"{ident}_{number}", title=title), solution)

    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=MANIFEST)
    metadata, path = _add(manifest, "metadata"), f"{ident}/{ident}.xml"
    _add(metadata, "schema", "IMS Content")
    _add(metadata, "schemaversion", "1.1.3")
    _add(manifest, "organizations")
    resource = _add(manifest, "resources/resource", identifier=ident, type="imsqti_xmlv1p2")
    _add(resource, "file", href=path)

    package = io.BytesIO()
    with ZipFile(package, "w", ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", _xml(manifest))
        archive.writestr(path, _xml(root))
    return package.getvalue()


def _fill_item(item: Element, solution: Solution) -> None:
    """Laid out as Canvas exports such a question. Every choice of a blank is a right answer."""
    asked, idents = blanks(solution), map(str, count(1))
    metadata = _add(item, "itemmetadata/qtimetadata")
    fields = {"question_type": "fill_in_multiple_blanks_question", "points_possible": len(asked)}
    for label, entry in fields.items():
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", str(entry))

    presentation, scoring = _add(item, "presentation"), _add(item, "resprocessing")
    text = question(solution, lambda blank: f"[{blank.name}]")
    _add(presentation, "material/mattext", f"<div>{text}</div>", texttype="text/html")
    score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
    _add(scoring, "outcomes/decvar", **score)
    always = _add(scoring, "respcondition", **{"continue": "Yes"})
    _add(always, "conditionvar/other")
    _add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")

    for blank in asked:
        response = _add(presentation, "response_lid", ident=f"response_{blank.name}")
        _add(response, "material/mattext", blank.name)
        choices = _add(response, "render_choice")
        for spelling in _spellings(blank.answer):
            choice = _add(choices, "response_label", ident=next(idents))
            _add(choice, "material/mattext", spelling, texttype="text/plain")
        right = _add(scoring, "respcondition")
        _add(
            right,
            "conditionvar/varequal",
            choices[0].get("ident"),
            respident=response.attrib["ident"],
        )
        _add(right, "setvar", f"{100 / len(asked):.2f}", varname="SCORE", action="Add")

    key = _add(item, "itemfeedback", ident="general_fb")
    _add(key, "flow_mat/material/mattext", feedback(solution), texttype="text/html")


def _spellings(answer: float) -> list[str]:
    """Canvas compares a blank as text, so each way of writing the number is listed.

    >>> _spellings(0.5)
    ['0.5', '0.50', '.5', '.50', '0,5', '0,50']
    """
    forms = [f"{answer:.{places}f}" for places in range(3) if round(answer, places) == answer]
    bare = [form[1:] for form in forms if 0 < answer < 1]
    return [*forms, *bare, *(form.replace(".", ",") for form in forms if "." in form)]


def _title(sheets: Sheets) -> str:
    run = next(iter(sheets.values())).run
    design = f"{len(run.points)} points in {len(run.columns)}-D, k = {run.k}"
    numbers = f"sheets {min(sheets)} to {max(sheets)}"
    return f"k-means by hand, {design}, {run.method.metric.title}, {numbers}"


def _add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Add elements one inside another. The innermost has the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def _xml(root: Element) -> bytes:
    return tostring(root, encoding="UTF-8", xml_declaration=True)
