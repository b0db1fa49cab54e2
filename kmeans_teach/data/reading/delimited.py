"""Split a text file into rows and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, filterfalse, islice
from typing import Any, TextIO

import numpy as np
from charset_normalizer import from_bytes

from ...progress import Advance
from ..limits import check_file
from ..table import Origin
from .cells import is_comment, is_number, is_word, mostly_numbers
from .grid import TEXT, TOP_ROWS, CellGrid

NO_SEPARATOR = "\x1f"  # For a file of one column: a character that never occurs.
_OPEN_QUOTE = "A quotation mark in the file is opened and never closed. Remove it or close it."
_NOT_A_TABLE = (
    "This is not a CSV, TSV or Excel file that can be read. If it is compressed, unpack it. "
    'If it is text, save it as CSV UTF-8 or name its encoding, such as encoding="cp1251".'
)


def read_text(
    raw: bytes, separator: str | None, encoding: str | None, advance: Advance
) -> CellGrid:
    """The cells of a CSV, TSV, white-space or ARFF file."""
    lines = raw.count(b"\n") + 1
    if b"\r" in raw:
        lines += raw.count(b"\r") - raw.count(b"\r\n") - raw.count(b"\r\0\n")
    check_file(rows=lines - TOP_ROWS)  # Roughly, before any slow work.
    tried = [re.sub("(?i).sig$", "", encoding)] if encoding else ["utf_8", "utf_16", "cp1252"]
    # With its judgement of style turned off, it takes the first encoding that fits the bytes.
    unjudged: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": 99}
    match = from_bytes(raw, cp_isolation=tried, preemptive_behaviour=False, **unjudged).best()
    if match is None:
        misread = f"Cannot read the file as {encoding}. Try another encoding=."
        raise ValueError(misread if encoding else _NOT_A_TABLE)
    codec = match.encoding.replace("utf_8", "utf_8_sig")
    text = _from_arff(io.TextIOWrapper(io.BytesIO(raw), codec, newline=""))
    top = list(islice(dropwhile(str.isspace, filterfalse(is_comment, text)), TOP_ROWS))
    start = "".join(top[:5])
    if start.count("\0") > len(start) / 10 or re.match(r'\s*(<[!?h]|[\[{]\s*["{]|%PDF)', start):
        raise ValueError(_NOT_A_TABLE)

    notes = []
    if codec == "cp1252" and not encoding and not raw.isascii():
        notes.append("Read the file as Windows text. If letters look wrong, name the encoding=.")
    text.seek(0)
    try:
        separator = separator or _find_separator(top[:100])
        # Spaces after a separator are part of the cell, unless they come before its quotes.
        padded = bool(re.search(re.escape(separator) + ' +"', "".join(top)))
        origin = Origin(None, codec, separator, padded, is_arff=isinstance(text, io.StringIO))
        cells, lengths = _cells(text, top, origin, lines, advance)
    except csv.Error as error:  # which is how it refuses an enormous cell
        raise ValueError(_OPEN_QUOTE) from error
    if separator == NO_SEPARATOR and "," in "".join(top):
        notes.append('Read one column. If commas separate the cells, pass separator=",".')
    unpadded = raw.isascii() and not any(mark in raw for mark in b' \t"')
    bare = cells if unpadded else np.strings.strip(cells)
    return CellGrid(cells, bare, lengths, np.zeros(cells.shape, bool), origin, notes)


def _cells(text: TextIO, top: list[str], origin: Origin, lines: int, advance: Advance) -> tuple:
    """The rows as one array, and their lengths. A row that is too long fills one spare column."""
    width = max([1, *(len(row) - (row[-1:] == [""]) for row in _split(top, origin.separator))])
    check_file(lines - TOP_ROWS, width)
    rows, gaps = _split(chain(text, ["\n"]), origin.separator, origin.padded), [""] * width
    cells, lengths = np.zeros((lines + 1, width + 1), TEXT, order="F"), list[int]()
    while block := list(islice(rows, 300)):
        start, sizes = len(lengths), list(map(len, block))
        lengths += sizes
        if set(sizes) != {width}:
            block = [[*(row + gaps)[:width], " ".join(row[width:]).strip()] for row in block]
        cells[start : len(lengths), : len(block[0])] = block
        advance(len(block) / lines)
    if lengths[-1]:  # The blank line that we added has become part of a quoted cell.
        raise ValueError(_OPEN_QUOTE)
    return cells[: len(lengths), : max(1, *set(lengths))], np.array(lengths)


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
    return csv.reader(lines, delimiter=separator, skipinitialspace=padded)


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
