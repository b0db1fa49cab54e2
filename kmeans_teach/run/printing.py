"""A run's centroids as plain text."""

import textwrap
from typing import Any

from ..algorithm.step import Floats, Ints
from ..words import listing, number_like, shorten, text_table

MOST_COLUMNS, MOST_ROWS = 5, 30
MOST_NAMES = 200


def centroid_table(
    names: list[str], sizes: Ints, centroids: Floats, columns: list[Any], spread: Floats
) -> str:
    """A row for each cluster, and a pointer to the whole table if this one is cut short."""
    header = ["cluster", "size", *(shorten(name, 24) for name in columns[:MOST_COLUMNS])]
    rows = [
        [shorten(name, 24), f"{size:,}", *map(number_like, centre[:MOST_COLUMNS], spread)]
        for name, size, centre in zip(names, sizes, centroids, strict=True)
    ]
    lines = [text_table([header, *rows[:MOST_ROWS]])]
    if others := columns[MOST_COLUMNS:]:
        rest = listing(map(shorten, others), most=MOST_NAMES)
        lines.append(textwrap.fill(f"Also clustered on {rest}.", 100, break_on_hyphens=False))
    if others or len(names) > MOST_ROWS:
        lines.append("kt.profile(run) has the whole table.")
    return "\n".join(lines)
