"""What is written beside a picture: one point's arithmetic, or a table."""

from typing import NotRequired, TypedDict


class PanelLine(TypedDict):
    """One sum: "tag: formula = result"."""

    cluster: int  # the style of its marker; −1 is grey
    tag: NotRequired[str]  # by default, that of the centroid with this style
    formula: str
    result: str
    shares: list[int]  # per cent, for each of the panel's features; may be empty
    winner: bool


class Panel(TypedDict):
    """A chosen point's arithmetic at one frame."""

    title: str
    values: str
    features: list[str]
    lines: list[PanelLine]
    verdict: str
    mean: list[str]  # further lines, under the verdict
    links: NotRequired[list[list[int]]]  # pairs of points to join; the first is drawn bold


class Grid(TypedDict):
    """A table of text. Each row begins with its name."""

    header: list[str]
    rows: list[list[str]]
    winners: NotRequired[list[int]]  # each row's marked cell, from 0 after the name; −1 for none
    keyed: NotRequired[bool]  # whether the columns are headed by the centroids' markers
    since: NotRequired[list[int]]  # the step at which each row appears
