"""Which columns measure something, judged by their names and their values together.

A column is left out only when the two agree that it is no measurement. No list of names can find
every code, so one note names the whole-number columns that are used.
"""

import re
from typing import Any, NamedTuple

import numpy as np

from ..algorithm.step import Floats
from ..words import listing, shorten
from .dataframes import numbers_in, numbers_or_none
from .table import gaps_in

# These are matched against a name's words: "CustomerID" and "customer_id" are both "customer id".
IDENTIFIER = re.compile(
    r"id( .*)?|.* (id|code)|index|row|(s|sl|sr|serial) (no|number)|unnamed \d+|zip|(zip|post)code|#"
)
PERHAPS_IDENTIFIER = re.compile(r".*(id|key|code|#|no|nr|num|number|serial|phone)")
ORDINARY_WORD = re.compile(r".*(paid|acid|humid|liquid|fluid|solid|lipid|valid|oid|grid|bid|covid)")
EARLIER_RESULT = re.compile(r"(k ?means )?clusters?( (labels?|id|no|number|k ?means|k? ?\d+))?")
CATEGORY = re.compile(r"(.* )?(class|target|label|cluster|group|segment|species|type|category)s?")

FEWEST_ROWS = 10  # With fewer, 1, 2, 3, 4 is more likely an exercise typed by hand.
MANY_ROWS = 30  # With fewer, measurements can be all different and consecutive by chance.


# The doubts about a column that is used.
CODE, COUNTER, WHOLE = "perhaps a code", "perhaps a counter", "whole numbers"


class Verdict(NamedTuple):
    used: bool
    reason: str = ""  # why it is left out, or doubtful


class ColumnSummary(NamedTuple):
    """What someone who chooses features needs to know about a column."""

    name: Any
    used: bool  # whether it is a feature by default
    reason: str  # why it is left out or, if it is used, any doubt about it
    gaps: int
    low: float | None = None  # None if it holds no numbers, and so cannot be a feature
    high: float | None = None


def summarize(table: Any) -> list[ColumnSummary]:
    """A summary of each column of a Table or a DataFrame."""
    summaries = []
    columns = [(name, column, numbers_or_none(column)) for name, column in table.items()]
    # A few rows that were typed into a cell are an exercise, in which 1, 2, 3 is a measurement.
    typed = len(table) < FEWEST_ROWS and "file" not in table.attrs
    spare = not typed and sum(numbers is not None for *_, numbers in columns) > 2
    for place, (name, column, numbers) in enumerate(columns):
        if numbers is None:
            summaries.append(ColumnSummary(name, False, "not numbers", int(gaps_in(column).sum())))
            continue
        values = numbers[~np.isnan(numbers)]
        used, reason = judge(name, values, first=place == 0, spare=spare)
        if used and (name in table.attrs.get("no_codes", ()) or (typed and reason == WHOLE)):
            reason = ""
        extent = (float(values.min()), float(values.max())) if len(values) else ()
        summaries.append(ColumnSummary(name, used, reason, len(numbers) - len(values), *extent))
    return summaries


def measurements(table: Any, ignore: Any = None) -> tuple[list[Any], list[str]]:
    """The columns worth clustering on, and notes on the others."""
    columns = [column for column in summarize(table) if column.name != ignore]
    amounts = [c.name for c in columns if c.reason not in ("not numbers", "identifier")]
    if len(amounts) == len(table):
        check_not_distances(numbers_in(table, amounts))
    # One row, or rows that are all alike, can still be one cluster.
    chosen = [column.name for column in columns if column.used]
    chosen = chosen or [column.name for column in columns if column.reason == "constant"]
    left_out = _by_reason([column for column in columns if column.name not in chosen])
    if not chosen:
        raise ValueError(
            f"There are no numeric columns to cluster on: {left_out or 'none at all'}. "
            "Convert your measurements to numbers, or name them in columns=."
        )
    notes = [f"Columns left out: {left_out}."] if left_out else []
    if doubted := [column for column in columns if column.used and column.reason]:
        doubted.sort(key=lambda column: column.reason == WHOLE)  # the likeliest first
        names = listing((shorten(column.name) for column in doubted), most=10)
        notes.append(f"Could be codes or counters: {names}. If so, choose others with columns=.")
    return chosen, notes


def _by_reason(columns: list[ColumnSummary]) -> str:
    names: dict[str, list[str]] = {}
    for column in columns:
        names.setdefault(column.reason, []).append(shorten(column.name))
    return "; ".join(f"{listing(names[reason])} ({reason})" for reason in names)


def check_not_distances(values: Floats) -> None:
    """Refuse a square table of the distances between things, or one triangle of it."""
    if not len(values) == values.shape[1] >= 4:
        return
    values = np.nan_to_num(values)
    whole = np.maximum(values, values.T)
    mirrored = ((values == whole) | (values == 0)).all()
    if mirrored and np.array_equal(whole == 0, np.eye(len(values))):
        raise ValueError(
            "This is a table of distances between things, not of their features. k-means needs "
            "a row of measurements for each thing, so that it can take their means. "
            'Give it to kt.hierarchy(table, k, linkage="average", metric="precomputed"). '
            "To use these columns as features anyway, name them in columns=."
        )


def words_of(name: Any) -> str:
    """
    >>> words_of("InvoiceNo"), words_of("S.No"), words_of("ID#")
    ('invoice no', 's no', 'id #')
    """
    spaced = re.sub(r"([a-z])([A-Z])", r"\1 \2", str(name))
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).lower()


def is_identifier(name: Any) -> bool:
    """Whether the name leaves no doubt, whatever the values: "order id", "item code"."""
    return bool(re.fullmatch(r".* (id|code)|code|zip|(zip|post)code", words_of(name)))


def may_be_identifier(name: Any) -> bool:
    """Whether the name suggests one, so that the values must decide: "custid", "InvoiceNo"."""
    words = words_of(name)
    return bool(PERHAPS_IDENTIFIER.fullmatch(words)) and not ORDINARY_WORD.fullmatch(words)


def judge(name: Any, values: Floats, first: bool, spare: bool) -> Verdict:
    """Whether to use a column. Identifiers tend to come ``first``, and leave features to spare."""
    if len(values) == 0:
        return Verdict(False, "empty")
    words = words_of(name)
    if (values != values.round()).any() or np.isinf(values).any():
        verdict = Verdict(True, CODE if IDENTIFIER.fullmatch(words) else "")
    else:
        verdict = _judge_whole_numbers(words, values, first, spare)
    if verdict.used and values.min() == values.max():
        return Verdict(False, "constant")
    return verdict


def _judge_whole_numbers(words: str, values: Floats, first: bool, spare: bool) -> Verdict:
    if EARLIER_RESULT.fullmatch(words):
        return Verdict(False, "an earlier result")
    if IDENTIFIER.fullmatch(words):
        return Verdict(False, "identifier")

    distinct = np.unique(values)
    low, high = distinct[0], distinct[-1]
    if CATEGORY.fullmatch(words) and len(distinct) <= max(2, min(30, len(values) / 2)):
        if -1 <= low <= 2 and high <= 2 * len(distinct):
            return Verdict(False, "category numbers")
        return Verdict(True, CODE)

    all_different = len(distinct) >= 0.9 * len(values)
    rising = bool((np.diff(values) >= 0).all())
    # A row counter stays one after a few repeats and gaps.
    faults = (len(values) - len(distinct)) + (high - low + 1 - len(distinct))
    consecutive = faults <= max(1, len(values) / 10)
    # Serial numbers are long and alike, where amounts of that size would vary.
    serial = low >= 1e8 or (low >= 1e4 and high < 1.2 * low)
    if may_be_identifier(words):
        leads = first and words not in ("no", "number")  # NO is also a gas.
        if serial or consecutive or (all_different and (leads or rising or words.endswith(" key"))):
            return Verdict(False, "identifier")
        return Verdict(True, CODE)

    if words in ("x", "0"):
        return Verdict(True, WHOLE)
    if len(values) < FEWEST_ROWS:
        counts = len(values) > 3 and first and spare and rising and not faults and 0 <= low <= 1
        return Verdict(False, "identifier") if counts else Verdict(True, WHOLE)
    if consecutive and first and 0 <= low <= 2 and (rising or len(values) >= MANY_ROWS):
        return Verdict(False, "identifier")
    if consecutive or (all_different and rising):
        return Verdict(True, COUNTER)
    few_values = 2 < len(distinct) <= min(MANY_ROWS, len(values) / 2)
    return Verdict(True, CODE if serial or few_values else WHOLE)
