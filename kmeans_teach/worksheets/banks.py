"""Question banks for Moodle and Canvas, and a table of the answers.

Each sheet is one question, so that whoever draws it gets all of its parts.
"""

import csv
import io
from base64 import b64encode
from functools import partial
from hashlib import sha256
from itertools import count
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from .as_html import bank_feedback, bank_text
from .diagrams import as_png
from .question import Blank, SheetQuestion, plain

Sheets = dict[int | None, SheetQuestion]  # by number; an instructor's own has none
CANVAS_QUESTION, CANVAS_FEEDBACK = 16_000, 5_120  # the most bytes that Canvas keeps
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"


def answers_csv(sheets: Sheets) -> bytes:
    """A row for each sheet: what it gives, and then each answer that the banks ask for."""
    rows = []
    for number, question in sheets.items():
        given = {name: "; ".join(items) for name, items in question.given.items()}
        answers = {blank.name: _typed(blank.answer, 2) for blank in question.blanks()}
        rows.append({"sheet": number} | given | answers)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().replace("−", "-").encode()


def _typed(answer: float | str, decimals: int) -> str:
    return answer if isinstance(answer, str) else plain(answer, decimals).replace("−", "-")


def moodle_xml(sheets: Sheets) -> bytes:
    """Embedded-answer (cloze) questions, in a category of their own from which to draw."""
    quiz = Element("quiz")
    _add(_add(quiz, "question", type="category"), "category/text", f"$course$/top/{_title(sheets)}")
    for number, question in sheets.items():
        item = _add(quiz, "question", type="cloze")
        _add(item, "name/text", question.heading(number))
        text = _add(item, "questiontext", format="html")
        box = partial(_cloze, decimals=question.decimals)
        _add(text, "text", bank_text(question, box, "@@PLUGINFILE@@/picture.png"))
        if question.diagram:
            picture = b64encode(as_png(question.diagram)).decode()
            _add(text, "file", picture, name="picture.png", path="/", encoding="base64")
        _add(_add(item, "generalfeedback", format="html"), "text", bank_feedback(question))
    return _xml(quiz)


def _cloze(blank: Blank, decimals: int) -> str:
    if isinstance(blank.answer, str):
        return f"{{1:SHORTANSWER:={blank.answer}}}"
    return (
        f"{{1:NUMERICAL:={_typed(blank.answer, decimals + 2)}:{_typed(0.1**decimals, decimals)}}}"
    )


def qti_zip(sheets: Sheets) -> bytes:
    """A Canvas quiz in QTI 1.2, with one group that picks one question.

    Only "fill in multiple blanks" has many answers in one question. text2qti does not write it.
    """
    # Canvas replaces an earlier import with the same identifier, so it comes from the contents.
    ident = f"kmeans_{sha256(answers_csv(sheets)).hexdigest()[:16]}"
    path, files = f"{ident}/{ident}.xml", {}
    root = Element("questestinterop", xmlns=QTI)
    quiz = _add(root, "assessment", ident=ident, title=_title(sheets))
    section = _add(quiz, "section", ident="root_section")
    group = _add(section, "section", ident=f"{ident}_group", title="One sheet for each student")
    selection = _add(group, "selection_ordering/selection")
    _add(selection, "selection_number", "1")
    marks = len(list(next(iter(sheets.values())).blanks()))
    _add(selection, "selection_extension/points_per_item", str(marks))
    for number, question in sheets.items():
        name = f"{ident}_{number or 0}"
        picture = f"images/{name}.png"
        item = _add(group, "item", ident=name, title=question.heading(number))
        _fill_item(item, question, f"%24IMS-CC-FILEBASE%24/{picture}")
        if question.diagram:
            files[picture] = as_png(question.diagram)

    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=MANIFEST)
    metadata = _add(manifest, "metadata")
    _add(metadata, "schema", "IMS Content")
    _add(metadata, "schemaversion", "1.1.3")
    _add(manifest, "organizations")
    resources = _add(manifest, "resources")
    _add(_add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2"), "file", href=path)
    for place, picture in enumerate(files):
        name = f"{ident}_picture_{place}"
        resource = _add(resources, "resource", identifier=name, type="webcontent", href=picture)
        _add(resource, "file", href=picture)

    package = io.BytesIO()
    with ZipFile(package, "w", ZIP_DEFLATED) as archive:
        for name, contents in {
            "imsmanifest.xml": _xml(manifest),
            path: _xml(root),
            **files,
        }.items():
            archive.writestr(name, contents)
    return package.getvalue()


def _fill_item(item: Element, question: SheetQuestion, picture: str) -> None:
    """Laid out as Canvas exports such a question. Every choice of a blank is a right answer."""
    asked, idents = list(question.blanks()), map(str, count(1))
    metadata = _add(item, "itemmetadata/qtimetadata")
    fields = {"question_type": "fill_in_multiple_blanks_question", "points_possible": len(asked)}
    for label, entry in fields.items():
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", str(entry))

    presentation, scoring = _add(item, "presentation"), _add(item, "resprocessing")
    text = bank_text(question, lambda blank: f"[{blank.name}]", picture)
    if len(text.encode()) > CANVAS_QUESTION:
        raise ValueError("This question is too long for Canvas. Use fewer points or iterations.")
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
        for spelling in _spellings(blank.answer, question.decimals):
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

    feedback = bank_feedback(question)
    if len(feedback.encode()) > CANVAS_FEEDBACK:
        feedback = "The working is too long to show here. Your instructor has the key."
    key = _add(item, "itemfeedback", ident="general_fb")
    _add(key, "flow_mat/material/mattext", feedback, texttype="text/html")


def _spellings(answer: float | str, decimals: int) -> list[str]:
    """Canvas compares a blank as text, whatever its capitals, so each form of a number is listed.

    >>> _spellings(0.5, 2)
    ['0.5', '0.50', '.5', '.50', '0,5', '0,50']
    """
    if isinstance(answer, str):
        return [answer]
    # An answer that lies halfway may be rounded either way, and one with more digits is right too.
    nudge = 1e-6 * 0.1**decimals
    values = [round(answer + way, decimals) for way in (nudge, -nudge)]
    values += [round(answer, decimals + more) for more in (1, 2)]
    forms = []
    for value in dict.fromkeys(values):
        fewest = len(_typed(value, decimals + 2).partition(".")[2])
        forms += [f"{value:z.{places}f}" for places in range(fewest, max(fewest, decimals) + 1)]
    bare = [form.replace("0.", ".", 1) for form in forms if form.lstrip("-").startswith("0.")]
    forms += [*bare, *(form.replace(".", ",") for form in forms if "." in form)]
    return forms + [form.replace("-", "−") for form in forms if "-" in form]


def _title(sheets: Sheets) -> str:
    (first, question), *_ = sheets.items()
    numbers = "" if first is None else f"sheets {first} to {list(sheets)[-1]}"
    return ", ".join(filter(None, [question.title, question.variety, numbers]))


def _add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Add elements one inside another. The innermost has the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def _xml(root: Element) -> bytes:
    return tostring(root, encoding="UTF-8", xml_declaration=True)
