"""Steps 1 and 2: the file, and its features."""

from ..data.limits import PAGE_LIMIT
from ..data.measurements import CODE, COUNTER, WHOLE, ColumnSummary
from ..words import count, listing, number, shorten
from .analysis import OUR_FILES, Columns, Reading, can_log
from .elements import (
    Element,
    bullets,
    button,
    element,
    fold,
    menu,
    paragraph,
    radios,
    table,
    text_field,
    tick,
    tip,
)
from .project import Project
from .work import Settings

SHOWN_ROWS, SHOWN_COLUMNS = 5, 40
AUTOMATIC = {"": "Work it out"}
READING_MENUS = {
    "header": ("Column names", {"none": "There are none"}),
    "decimal": ("Decimal mark", {".": "A point: 1.5", ",": "A comma: 1,5"}),
    "separator": ("Between cells", {",": "Commas", ";": "Semicolons", "\t": "Tabs", " ": "Spaces"}),
    "encoding": (
        "Letters",
        {
            "utf_8": "UTF-8",
            "cp1252": "Western European",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
            "cp1253": "Greek",
            "cp1254": "Turkish",
            "cp1255": "Hebrew",
            "cp1256": "Arabic",
        },
    ),
}
DOUBTS = {
    CODE: "Could these be codes?",
    COUNTER: "Could this just count the rows?",
    WHOLE: "Whole numbers.",
    "identifier": "It looks like an identifier.",
    "constant": "It is the same in every row.",
    "category numbers": "It looks like numbered categories.",
    "an earlier result": "It looks like an earlier clustering.",
}
SCALING_LABELS = {
    "standardise": "Standardise, so that every feature counts equally (usual)",
    "minmax": "Scale each feature from 0 to 1",
    "none": "Do not scale (only if the features share a unit)",
}


def file_button(label: str) -> Element:
    chooser = element("input", type="file", look="unseen")
    return element("label", chooser, label, look="press main", key="file")


def choose_file(project: Project) -> list:
    privacy = "The file goes only to the computer that runs this notebook."
    if project.in_a_page:
        privacy = f"The file never leaves this device. It may have up to {PAGE_LIMIT}."
    ours = [button(title, type="ours", name=name) for name, title in OUR_FILES.items()]
    return [
        tip(
            "k-means needs a row for each thing, such as a town or a customer, and columns of "
            "numbers that measure it. Use a CSV or Excel file just as it is."
        ),
        element(
            "div", file_button("Choose a file"), paragraph(privacy, look="quiet"), look="across"
        ),
        element(
            "fieldset",
            element("legend", "Or use one of ours"),
            element("div", *ours, look="across"),
        ),
        *(_what_was_read(project, project.reading) if project.reading else []),
    ]


def _what_was_read(project: Project, reading: Reading) -> list:
    controls = fold("How the file is read", _reading_controls(reading, project.work.settings))
    title = element("h4", reading.file.name, id="read", tabindex=-1)
    if question := reading.question:
        answers = [
            button(label, "main", type="read", name=question.keyword, value=value)
            for label, value in question.choices.items()
        ]
        for answer in answers:
            answer[1]["data-then-focus"] = "read"
        legend = element("legend", question.question)
        return [
            title,
            element("fieldset", legend, element("div", *answers, look="across")),
            controls,
        ]
    if (columns := project.columns) is None:
        return [title, paragraph(reading.problem, look="problem"), controls]
    written = columns.table.written
    assert written
    rows = [
        [
            str(written.rows[row] + 1),
            *(shorten(cells[row], 24) for cells in written.columns[:SHOWN_COLUMNS]),
        ]
        for row in range(min(SHOWN_ROWS, len(columns.table)))
    ]
    header = ["Row", *map(shorten, columns.table.columns[:SHOWN_COLUMNS])]
    check = " Check that this is what you expect: a total, taken for a row, is a huge outlier."
    return [
        title,
        paragraph(element("b", size_of(columns)), check),
        bullets(columns.notes),
        table("The first rows", header, rows),
        controls,
    ]


def size_of(columns: Columns) -> str:
    rows, width = columns.table.shape
    return f"Read {count(rows, 'row')} and {count(width, 'column')}."


def _reading_controls(reading: Reading, settings: Settings) -> Element:
    menus = dict(READING_MENUS)
    doubted = reading.table and reading.table.attrs["doubted_header"]
    rows = {str(row): f"In row {row + 1}" for row in sorted({*range(15), doubted or 0})}
    menus["header"] = menus["header"][0], menus["header"][1] | rows
    if reading.sheets:
        del menus["separator"], menus["encoding"]
        menus = {"sheet": ("Sheet", {name: name for name in reading.sheets}), **menus}
    answers = settings.reading
    controls = [
        menu(label, AUTOMATIC | options, answers.get(name, ""), type="read", name=name)
        for name, (label, options) in menus.items()
    ]
    label = "Cells that mean “no value”, such as -999; refused"
    missing = text_field(label, answers.get("missing", ""), type="read", name="missing")
    return element("div", *controls, missing, look="grid")


def tick_features(project: Project) -> list:
    columns, settings = project.columns, project.work.settings
    assert columns
    chosen, logs = columns.chosen(settings), columns.logs(settings)
    cards = [
        _column(f"column-{place}", column, name in chosen, name in logs, name in columns.long_tails)
        for place, (name, column) in enumerate(columns.numeric.items())
    ]
    shortcuts = [
        button("Tick none", type="set", name="features", value=[]),
        button("Tick every measurement", type="set", name="features", value=None),
    ]
    others = [shorten(one.name) for one in columns.summaries if one.name not in columns.numeric]
    names = {"": "None"} | {name: shorten(name) for name in columns.table.columns}
    outcome = paragraph(
        project.problem or rows_used(project), look="problem" if project.problem else "outcome"
    )
    return [
        tip(
            "Ask of each column: if two rows differ in this, are they less alike? A few features "
            "that fit your question are better than many. Leave out codes, such as postcodes.",
            "If a feature has a long tail, its few large values decide the clusters. A log makes "
            "ratios count instead of differences.",
        ),
        columns.warning and paragraph(columns.warning, look="problem"),
        element(
            "fieldset",
            element("legend", "Features"),
            element("div", *shortcuts, look="across"),
            element("div", *cards, look="grid columns-list"),
        ),
        others and paragraph(f"These hold no numbers: {listing(others, most=12)}.", look="quiet"),
        radios("Scaling", SCALING_LABELS, settings.scaling, "list", type="set", name="scaling"),
        menu(
            "Column that names the rows", names, columns.names(settings), type="set", name="names"
        ),
        outcome,
    ]


def _column(id: str, column: ColumnSummary, used: bool, logged: bool, long_tail: bool) -> Element:
    assert column.low is not None and column.high is not None
    name, gaps = shorten(column.name, 60), count(column.gaps, "gap") if column.gaps else "No gaps"
    doubts = " ".join([DOUBTS.get(column.reason, ""), "Long tail." * long_tail]).strip()
    extent = f"{number(column.low)} to {number(column.high)}. {gaps}. "
    about = element("p", extent, doubts and element("em", doubts), id=id)
    feature = tick(element("b", name), used, id, type="tick", name="features", column=column.name)
    label = element("span", "Log", element("span", f" of {name}", look="unseen"))
    log = tick(label, logged, type="tick", name="logs", column=column.name)
    return element("div", feature, used and can_log(column) and log, about, look="card")


def rows_used(project: Project) -> str:
    assert project.survey
    features = project.survey.features
    words = f"{count(len(features.columns), 'feature')} and {count(len(features.values), 'row')}."
    if lost := len(features.left_out):
        words += (
            f" Left out {count(lost, 'row')} with a gap. Check that they are not all of one kind."
        )
    return words
