"""Split a text file into rows and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Any, TextIO

import numpy as np
from charset_normalizer import from_bytes

from ...progress import Advance
from ..limits import check_size
from .cells import is_comment, is_number, is_word, mostly_numbers
from .grid import TEXT, TOP_ROWS, Grid

NO_SEPARATOR = "\x1f"  # For a file of one column: a character that never occurs.
_OPEN_QUOTE = "A quotation mark in the file is opened and never closed. Remove it or close it."
_NOT_A_TABLE = (
    "This is not a CSV, TSV or Excel file that can be read. If it is compressed, unpack it. "
    'If it is text, save it as CSV UTF-8 or name its encoding, such as encoding="cp1251".'
)


def read_text(raw: bytes, separator: str | None, encoding: str | None, advance: Advance) -> Grid:
    """The cells of a CSV, TSV, white-space or ARFF file."""
    most_rows = max(raw.count(b"\n"), raw.count(b"\r"))
    check_size(rows=most_rows - TOP_ROWS)  # Roughly, before any slow work.
    tried = [re.sub("(?i).sig$", "", encoding)] if encoding else ["utf_8", "utf_16", "cp1252"]
    # With its judgement of style turned off, it takes the first encoding that fits the bytes.
    unjudged: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": 99}
    match = from_bytes(raw, cp_isolation=tried, preemptive_behaviour=False, **unjudged).best()
    if match is None:
        misread = f"Cannot read the file as {encoding}. Try another encoding=."
        raise ValueError(misread if encoding else _NOT_A_TABLE)
    codec = match.encoding.replace("utf_8", "utf_8_sig")
    text = _from_arff(io.TextIOWrapper(io.BytesIO(raw), codec, newline=""))
    lines = (line for line in text.readlines(1_000_000) if not is_comment(line))
    top = list(islice(dropwhile(str.isspace, lines), TOP_ROWS))
    start = "".join(top[:5])
    if start.count("\0") > len(start) / 10 or re.match(r'\s*(<[!?h]|[\[{]\s*["{]|%PDF)', start):
        raise ValueError(_NOT_A_TABLE)

    notes = []
    if codec == "cp1252" and not encoding and not raw.isascii():
        notes.append("Read the file as Windows text. If letters look wrong, name the encoding=.")
    separator = separator or _find_separator(top[:100])
    if separator == NO_SEPARATOR and "," in "".join(top):
        notes.append('Read one column. If commas separate the cells, pass separator=",".')
    width = max([1, *(len(row) - (row[-1:] == [""]) for row in _split(top, separator))])
    check_size(features=width)

    text.seek(0)
    # Spaces after a separator are part of the cell, unless they come before its quotation marks.
    padded = bool(re.search(re.escape(separator) + ' +"', "".join(top)))
    # An added blank line stays a row of its own only if every quotation mark has been closed.
    rows = _split(chain(text, ["\n"]), separator, padded)
    cells, lengths = _gather(rows, width, lambda done: advance(done / (most_rows + 1)))
    if lengths[-1]:
        raise ValueError(_OPEN_QUOTE)
    return Grid(cells, lengths, np.zeros(cells.shape, bool), separator, notes)


def _gather(rows: Iterator[list[str]], width: int, advance: Advance) -> tuple[Any, np.ndarray]:
    """The rows as one array, and their lengths. Cells past ``width`` share one spare column."""
    blocks, lengths = [], []
    while block := list(islice(rows, 500)):
        sizes = list(map(len, block))
        if min(sizes) != width or max(sizes) != width:
            block = [[*(row + [""] * width)[:width], "".join(row[width:])] for row in block]
        blocks.append(np.array(block, TEXT))
        lengths += sizes
        advance(len(block))
    cells, start = np.zeros((len(lengths), width + (max(lengths) > width)), TEXT), 0
    for array in blocks:
        cells[start : start + len(array), : array.shape[1]] = array[:, : cells.shape[1]]
        start += len(array)
    return cells, np.array(lengths)


def _from_arff(file: TextIO) -> TextIO:
    """Weka's ARFF is a CSV file with its names listed above it. Other text is left as it is."""
    top = re.match(r"(?i)(\s*[%@].*\n)+?\s*@data[^\r\n]*", start := file.read(1_000_000))
    if top is None:
        file.seek(0)
        return file
    found = re.findall(r"""(?im)^\s*@attribute\s+(?:['"](.*?)['"]|(\S+))""", top[0])
    header = ",".join(f'"{quoted or bare}"' for quoted, bare in found)
    rows = re.sub(r"(?m)^%.*", "", start[top.end() :] + file.read()).replace("'", '"')
    return io.StringIO("\n" * top[0].count("\n") + header + rows, newline="")


def _split(lines: Iterable[str], separator: str, padded: bool = True) -> Iterator[list[str]]:
    if separator == " ":
        lines, padded = (line.replace("\t", " ").strip() for line in lines), True
    try:
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=padded)
    except csv.Error as error:  # which is how it refuses an enormous cell
        raise ValueError(_OPEN_QUOTE) from error


def _find_separator(lines: list[str]) -> str:
    """The separator that gives rows of one length and leaves the most numbers whole."""
    one_name = len(lines) > 1 and is_word(lines[0]) and not re.search(r"[,;\t]", lines[0])
    if one_name and is_number(lines[1]) and mostly_numbers(lines[1:]):
        return NO_SEPARATOR  # Right under a single name, 1,5 is one number.
    lines = [line for line in lines if line.strip()]

    def merit(separator: str) -> tuple[int, int]:
        rows = list(_split(lines, separator))
        lengths = Counter(len(row) for row in rows if len(row) > 1)
        length, regular = lengths.most_common(1)[0] if lengths else (0, 0)
        if lengths.total() <= sum(len(row) == 1 and is_number(row[0]) for row in rows):
            return 0, 0
        cells = (cell for row in rows if len(row) == length for cell in row[:100])
        return sum(len(cell) for cell in cells if is_number(cell)), regular

    merits = {separator: merit(separator) for separator in "\t;|,"}
    best = max(merits, key=merits.__getitem__)
    # Spaces are in names and titles too, so they must find more numbers, in rows as regular.
    (numbers, regular), (spaced_numbers, spaced_regular) = merits[best], merit(" ")
    as_regular = spaced_regular > regular if numbers else spaced_regular >= regular
    if spaced_numbers > numbers and as_regular:
        return " "
    return best if any(merits[best]) else NO_SEPARATOR
