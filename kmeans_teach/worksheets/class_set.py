"""A different sheet for each student, with the keys, a table of answers and question banks."""

from pathlib import Path
from typing import Any

from ..algorithm.checks import whole_number
from ..files import checked, replacing
from ..progress import progress
from . import banks
from .worksheet import Worksheet, worksheet, write_sheets

MOST_SHEETS = 1000


def class_set(
    count: int,
    first: int,
    output: Path,
    *,
    html: bool = False,
    moodle: Path | None = None,
    qti: Path | None = None,
    **design: Any,
) -> list[Path]:
    """Write ``count`` different sheets, their keys and their answers, and any question banks.

    ``output`` is a folder, or the sheets' own file. ``design`` is as for ``worksheet``.
    """
    if (count := whole_number("count", count)) > MOST_SHEETS:
        raise ValueError(f"A set has at most {MOST_SHEETS:,} sheets. Make another with --seed.")
    worksheet(first, **design)  # refuse bad options before any folder is made
    label = f"{first}-{first + count - 1}"
    if (topic := design.get("topic", "steps")) != "steps":
        label = f"{topic}-{label}"
    sheets_path, keys_path, answers_path = _paths(Path(output).expanduser(), label)
    documents = {sheets_path: False, keys_path: True}  # whether each is worked
    if html:
        documents |= {path.with_suffix(".html"): worked for path, worked in documents.items()}
    writers = {answers_path: banks.answers_csv}
    if moodle is not None:
        writers[checked(moodle, (".xml",))] = banks.moodle_xml
    if qti is not None:
        writers[checked(qti, (".zip",))] = banks.qti_zip

    different: dict[frozenset[str], Worksheet] = {}
    with progress("worksheets", count * (1 + len(documents) + len(writers))) as advance:
        seed = first
        while len(different) < count:
            sheet = worksheet(seed, **design)
            points, *_ = sheet.question.given.values()
            if different.setdefault(frozenset(points), sheet) is sheet:
                advance(1)
            seed += 1
        sheets = list(different.values())
        for path, worked in documents.items():
            write_sheets([sheet.key for sheet in sheets] if worked else sheets, path, advance)
        for path, contents in writers.items():
            with replacing(path) as draft:
                draft.write_bytes(contents({sheet.seed: sheet.question for sheet in sheets}))
            advance(count)
    return [*documents, *writers]


def _paths(output: Path, label: str) -> list[Path]:
    """For the sheets, the keys and the answers."""
    if output.suffix.lower() in (".pdf", ".png", ".svg", ".html", ".csv", ".xml", ".zip"):
        folder, stem = checked(output, (".pdf", ".html")).parent, output.stem
        names = [output.name, f"{stem}-keys{output.suffix}", f"{stem}-answers.csv"]
    else:
        folder = output
        names = [f"worksheets-{label}.pdf", f"keys-{label}.pdf", f"answers-{label}.csv"]
        folder.mkdir(parents=True, exist_ok=True)
    return [checked(folder / name, (".pdf", ".html", ".csv")) for name in names]
