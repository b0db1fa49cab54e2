"""``kmeans-teach marks``: the table for a gradebook, and the page for the instructor."""

import csv
import os
from collections.abc import Iterator
from pathlib import Path

from ...files import checked, replacing
from ...web.templating import templates_in
from ...words import count, listing, shorten, spreadsheet_text
from .results import Tally, hardest, results, tried_by, writings
from .students import Class
from .uploads import uploads


def write_marks(source: str | os.PathLike, output: str | os.PathLike) -> str:
    """Write the table to ``output``, and the page beside it. Returns what to tell the user."""
    table = checked(output, (".csv",))
    page = checked(table.with_suffix(".html"), (".html",))
    group = Class(uploads(Path(source).expanduser(), {table.resolve(), page.resolve()}))
    lines = [f"Not counted: {path}. {words}" for path, words in group.refused]
    if not group.students:
        raise ValueError(" ".join([f"There is no student's work in {source}.", *lines[:5]]))
    exercises = results(group.students)
    html = _page(group, exercises)
    # The mark at the start of the file tells Excel that it is UTF-8.
    with (
        replacing(table) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        csv.writer(file).writerows(_rows(group, exercises))
    with replacing(page) as draft:
        draft.write_text(html, encoding="utf-8", errors="replace")

    lines += [f"Counted, but check: {path}. {words}" for path, words in group.doubts]
    lines.append(f"{count(len(group.students), 'student')}, {count(len(exercises), 'exercise')}.")
    if first := hardest(exercises, 3):
        lines.append(f"Go over {listing(result.heading for result in first)} first.")
    lines.append(f"Wrote {table} and {page}")
    # A file's name may hold codes that a terminal would obey.
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _rows(group: Class, exercises: list[Tally]) -> Iterator[list[str | int]]:
    headings = [_as_text(result.heading) for result in exercises]
    yield ["student", "name typed", "platform id", *headings, "total"]
    for student in group.students:
        records = (result.records.get(student) for result in exercises)
        marks: list[str | int] = [int(record.right) if record else "" for record in records]
        names = map(_as_text, [student.name, student.typed_name, student.platform_id])
        yield [*names, *marks, marks.count(1)]


def _as_text(cell: str) -> str:
    return spreadsheet_text(" ".join(cell.replace("\0", "").split())[:200])


def _page(group: Class, exercises: list[Tally]) -> str:
    page = templates_in(Path(__file__).parent).get_template("page.html")
    return page.render(
        group=group,
        exercises=exercises,
        hardest=hardest(exercises),
        tried_by=tried_by,
        writings=writings,
        count=count,
        shorten=shorten,
    )
