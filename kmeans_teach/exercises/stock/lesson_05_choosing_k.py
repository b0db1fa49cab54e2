"""The exercises of lesson 5."""

from typing import Any

from ...data.catalogue import load_features
from ...judging.silhouette import Silhouette
from ...run import kmeans
from ..answers import in_parts, read_numbers
from ..defining import exercise
from ..marking import NotYet, WrongForm


def _curves(inertias: Any, silhouettes: Any) -> bool:
    inertias, silhouettes = read_numbers(inertias), read_numbers(silhouettes)
    if inertias.shape != (6,) or silhouettes.shape != (6,):
        raise WrongForm("Each list needs six numbers, for k from 2 to 7. That is range(2, 8).")
    for k, inertia, silhouette in zip(range(2, 8), inertias, silhouettes, strict=True):
        run = kmeans(load_features("blobs"), k, standardize=False, swaps=True)
        # Past five there are many ways to cut a blob, and ten restarts may end at any of them.
        wss_slack, silhouette_slack = (0.005, 0.0051) if k <= 5 else (0.04, 0.05)
        if abs(inertia / run.wss - 1) > wss_slack:
            raise NotYet(
                f"At k = {k}, WSS should be about {run.wss:,.0f}. Take inertia_ from a model of "
                "the unscaled blobs, with n_init=10."
            )
        if abs(silhouette - (mean := Silhouette.of(run).mean)) > silhouette_slack:
            raise NotYet(
                f"At k = {k}, the silhouette should be about {mean:.2f}. Give silhouette_score "
                "the blobs and that model's labels_."
            )
    return True


exercise(
    "5.1",
    0.75,
    why="a is 2 and b is 8, so it is (8 − 2) / 8.",
    hint="a is the distance from 2 to 0, and b is the distance from 2 to 10.",
    traps={0.8: "That is the silhouette of the point at 0."},
)
exercise(
    "5.2",
    "c",
    choices="abc",
    why="Every curve bends somewhere, but one blob has no gaps to make groups.",
    hint="The guides always name some k. Read what choose_k says about gaps.",
)
exercise(
    "5.3",
    in_parts(_curves, "[inertias, silhouettes]"),
    why="WSS almost stops falling at 5, and the silhouette is highest there.",
)
exercise(
    "5.4",
    "bd",
    choices="abcde",
    why="The gap shows two groups. There may still be a third kind that overlaps one of them.",
    hint={
        "a": "Is there any data on which the best WSS does not fall as k grows?",
        "b": "Does the histogram have a gap?",
        "c": "Must different species be far apart in these four measurements?",
        "d": "Can clusters be useful without gaps between them?",
        "e": "What silhouette did the one cloud with a long tail get?",
    },
)
