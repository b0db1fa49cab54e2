"""What to write here in place of scikit-learn's and R's keywords."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from ..words import listing

OUR_NAME = {
    **dict.fromkeys(["n_clusters", "centers", "clusters", "K"], "k"),
    **dict.fromkeys(["n_init", "nstart"], "restarts"),
    **dict.fromkeys(["scale", "normalize", "standardise"], "standardize"),
    "random_state": "seed",
    "algorithm": "method",
    "distance": "metric",
    "features": "columns",
    "X": "data",
    "affinity": "metric",
    "method": "linkage",
    **dict.fromkeys(["minPts", "MinPts", "min_pts", "min_points"], "min_samples"),
    **dict.fromkeys(["epsilon", "radius"], "eps"),
}
NOT_OFFERED = {
    "sample_weight": "Every row counts once. For whole-number weights, repeat the rows: "
    "table.loc[table.index.repeat(weights)].",
    "tol": "A run goes on until no point switches. To stop it sooner, use max_iter=.",
    "verbose": "Every step is kept: see kt.narrate(run), or kt.play(run).",
}

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def explaining_keywords(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """The same function, answering a keyword that it lacks with the one that was meant."""
    known = list(signature(function).parameters)

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        for keyword in keywords:
            if keyword not in known:
                advice = _advice(keyword, known)
                raise ValueError(f"{function.__name__} has no {keyword}=. {advice}")
        return function(*arguments, **keywords)

    return checked


def _advice(keyword: str, known: list[str]) -> str:
    if keyword in NOT_OFFERED and (keyword != "tol" or "max_iter" in known):
        return NOT_OFFERED[keyword]
    if OUR_NAME.get(keyword) in known:
        return f"Write {OUR_NAME[keyword]}= instead."
    if close := get_close_matches(keyword, known, 1):
        return f"Did you mean {close[0]}=?"
    return f"It takes {listing(known, most=len(known))}."
