"""Read a user's own file: get its cells as written, find the table, then read each column."""

import re
import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from ...progress import Advance, progress, unwatched
from ..limits import check_file
from ..table import Table, Written
from .body import data_rows, headings_of, name_columns, without_sums
from .cells import marks_for
from .columns import LONG, ColumnReader, sample_of
from .delimited import NO_SEPARATOR, read_text
from .grid import TOP_ROWS, CellGrid
from .layout import find_layout
from .sources import opened

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx or .ods, and .xls
LONG_FILE, BLOCK = 500_000, 50_000  # bytes, and rows


def read_table(
    source: Any,
    *,
    sheet: str | int | None = None,
    header: int | str | None = "auto",
    decimal: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    missing: Any = (),
) -> Any:
    """Read a CSV, TSV or Excel file, however it was saved.

    Start with ``source`` alone. Where a file could be read in two ways, the error names the
    argument that settles it.

    Parameters
    ----------
    source : a path, or an ``ipywidgets.FileUpload``, its ``value``, or one item of that.
    sheet : a workbook's sheet, by name or counting from 0. By default, the one with the numbers.
    header : how many rows lie above the column names, or ``None`` if there are no names.
    decimal : "." or ",", the decimal mark in values such as 1,234.
    separator : the character between cells. A space stands for any run of white space.
    encoding : how the text was saved, such as ``"cp1251"``, if letters come out wrong.
    missing : more values that mean "no value", such as ``[-999, "refused"]``.

    Returns
    -------
    pandas.DataFrame, or a small table like it where there is no pandas
        ``attrs["file"]`` is the file's name. ``attrs["notes"]`` says what was left out or assumed.

    Examples
    --------
    >>> file = {"name": "towns.csv", "content": b"town;rain\\nLyon;1.234,5\\nNice;803,3"}
    >>> read_table(file)["rain"].tolist()
    [1234.5, 803.3]
    """
    if isinstance(header, bool):
        header = 0 if header else None
    _check_options(header, decimal, separator)
    several = np.iterable(missing) and not isinstance(missing, str)
    markers = [str(marker) for marker in (missing if several else [missing])]
    options = {"sheet": sheet, "separator": separator, "encoding": encoding, "decimal": decimal}
    return read_file(source, as_written=False, **options, header=header, missing=markers).for_user()


def read_file(source: Any, as_written: bool = True, **options: Any) -> Table:
    """``read_table`` with NumPy alone. The table keeps its cells as written, if they are wanted."""
    name, raw = opened(source)
    with progress("reading", 2) as advance:  # one half to split the file, and one to read its cells
        table = None if as_written else _plain_table(raw, options, advance)
        table = table or _table_in(_grid_in(raw, options, advance), options, advance)
    table.attrs.update(file=name, read_with=options)
    return table


def _grid_in(raw: bytes, options: dict[str, Any], advance: Advance) -> CellGrid:
    if raw.startswith(WORKBOOK_STARTS):
        from .workbooks import read_sheet  # A web page fetches this library only when needed.

        return read_sheet(raw, options.get("sheet"))
    if options.get("sheet") is not None:
        raise ValueError("This file is not an Excel workbook, so leave out sheet=.")
    return read_text(raw, options.get("separator"), options.get("encoding"), advance)


def _table_in(grid: CellGrid, options: dict[str, Any], advance: Advance) -> Table:
    notes, decimal, separator = grid.notes, options.get("decimal"), grid.origin.separator
    used = np.flatnonzero((grid.cells != "").any(axis=1))
    layout = find_layout(grid.cells, used, options.get("header", "auto"), notes)
    rows = data_rows(grid, used, layout)
    check_file(len(rows), grid.cells.shape[1])
    # A slice saves a slow copy, if the rows are all together.
    span = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else rows
    body, stored = grid.cells[span], grid.stored[span]
    headings = headings_of(grid, body, rows, layout.header)
    names = name_columns(body, rows, headings, notes)

    as_text = sample_of(body)[:, layout.numeric][~sample_of(stored)[:, layout.numeric]]
    marks = {decimal} if decimal else _decimal_marks(set(as_text.tolist()), separator)
    reader, columns = ColumnReader(rows + 1, decimal, marks, options.get("missing", [])), {}
    for name, j in names.items():
        columns[name] = reader.read(name, body[:, j], stored[:, j])
        advance(1 / len(names))
    kept = without_sums(list(columns.values()), rows + 1, notes)

    cells = grid.written[span][kept]
    header = [headings[j] if headings else name for name, j in names.items()]
    separator = ";" if separator == ";" or (marks == {","} and separator != ",") else ","
    places = list(names.values())
    as_written = [cells[:, j] for j in places]
    written = Written(header, as_written, separator, grid.origin, rows[kept], places)
    arrays = {name: column[kept] for name, column in columns.items()}
    attrs = {"notes": notes + reader.notes(), "doubted_header": layout.doubted}
    return Table(arrays, range(len(cells)), attrs=attrs, written=written)


def _plain_table(raw: bytes, options: dict[str, Any], advance: Advance) -> Table | None:
    """A long file of bare numbers and gaps, with nothing to remark on, need not be kept as text."""
    header, _, body = raw.partition(b"\n")
    marks = body.translate(None, b"0123456789e-\r\n")
    if len(body) < LONG_FILE or b"\r" in header[:-1] or marks.translate(None, b".,;\t"):
        return None
    check_file(body.count(b"\n") - TOP_ROWS)
    lines, blocks = body.decode().splitlines(), []
    try:
        few = header + "\n".join(["", *sample_of(lines)]).encode()
        sample = _table_in(grid := _grid_in(few, options, unwatched), options, unwatched)
        assert sample.written is not None
        separator, cells = grid.origin.separator, set(grid.cells[1:].flat)
        (decimal,) = options.get("decimal") or _decimal_marks(cells, separator) or {separator}
        has_codes = re.search(rb"0(?<=[\r\n\%b]0)\d" % separator.encode(), raw)  # like 02134
        is_odd = has_codes or marks.translate(None, (decimal + separator).encode())
        if is_odd or options.get("missing") or sample.attrs["notes"] or sample.written.rows[0] != 1:
            return None
        kinds = [("", "f8" if column.dtype == float else "i8") for _, column in sample.items()]
        for start in range(0, len(lines), BLOCK):
            blocks.append(_loaded(some := lines[start : start + BLOCK], kinds, decimal, separator))
            advance(2 * len(some) / len(lines))
    except (ValueError, Warning):
        return None
    columns = list(map(np.concatenate, zip(*blocks, strict=True)))
    check_file(rows := len(columns[0]), len(columns))
    is_code = any((abs(c) >= (LONG if c.dtype == float else 9e18)).any() for c in columns)
    has_blank_row = np.all(list(map(np.isnan, columns)), axis=0).any()
    if is_code or has_blank_row or without_sums(columns, np.arange(rows), []) != slice(None):
        return None
    return Table(dict(zip(sample.columns, columns, strict=True)), range(rows), attrs=sample.attrs)


def _loaded(lines: list[str], kinds: list, decimal: str, separator: str) -> Any:
    """These lines' columns, by NumPy's reader, which takes neither decimal commas nor gaps."""
    with warnings.catch_warnings(action="error"):  # An older NumPy only warns if 1.5 becomes 1.
        with suppress(ValueError):
            return np.loadtxt(lines, kinds, delimiter=separator, unpack=True, ndmin=1)
        text = "\n".join(["", *lines, ""]).translate(str.maketrans(decimal + separator, ".,"))
        for left, right in (",,", ",,", "\n,", ",\n"):  # One pass fills only every other gap.
            text = text.replace(left + right, f"{left}nan{right}")
        return np.loadtxt(text.split(), kinds, delimiter=",", unpack=True, ndmin=1)


def _decimal_marks(numbers: set[str], separator: str) -> set[str]:
    """The decimal marks that the file points to: 1,5 proves the comma, but 1,500 nothing."""
    marks = {found[0] for found in map(marks_for, numbers) if len(found) == 1}
    # Where commas or spaces separate the cells, the point gets the benefit of the doubt.
    points = ("." in cell and "." in marks_for(cell) for cell in numbers)
    if separator in (",", " ", NO_SEPARATOR) and (not marks or any(points)):
        marks.add(".")
    return marks


def _check_options(header: object, decimal: object, separator: object) -> None:
    if header not in ("auto", None) and not (isinstance(header, int) and header >= 0):
        raise ValueError(f"header must be the number of rows above the names, not {header!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator not in (None, *"\t !#$%&*+,/:;@^_|~"):
        raise ValueError(f'separator must be one character, such as "\\t", not {separator!r}.')
