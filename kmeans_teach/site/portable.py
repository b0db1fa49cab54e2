"""An activity, packed for a Python that has 32 bits and no library but NumPy."""

import io
import pickle
from base64 import b64encode
from collections.abc import Collection
from dataclasses import fields
from functools import partial
from types import FunctionType
from typing import IO, Any

import numpy as np

from ..activities.dataset import YOURS
from ..activities.player import Player
from ..activities.playground import Playground
from ..data.features import Features
from ..run import Run
from ..words import count, listing
from .modules import is_in_the_page
from .privacy import (
    Names,
    all_names,
    are_ours,
    names_on_show,
    public_features,
    public_playground,
    reworded,
)

INT32 = np.iinfo(np.int32)
explorers: list[Any] = []  # those that the notebook has shown, in order


class NotPortable(ValueError):
    """The activity holds something from another library, or from the notebook."""


def captured(activity: Player, tags: Collection[str] = ()) -> dict[str, Any]:
    """What a page needs of an activity, in a cell that has these tags.

    The view is for stepping before Python has loaded, and the pickle for all that comes after.
    """
    every_name = all_names(activity.runs[0].features) | all_names(activity.runs[-1].features)
    names = names_on_show(activity)
    if names != every_name and ("publish-names" in tags or are_ours(every_name)):
        names = every_name
    if isinstance(activity, Playground):
        activity = public_playground(activity, names, "publish-columns" in tags)
    elif names != every_name:
        activity = reworded(pickle.loads(_packed(activity, names)[0]))
    packed, tables = _packed(activity, {name: name for name in names.values()})
    if isinstance(activity, Playground) and (own := activity.own).name == YOURS:
        tables = [_described(len(own.values), own.columns, own.row_names is not None)]
    view = pickle.loads(packed).view()  # of the copy, which has only what may be published
    encoded = b64encode(packed).decode()
    return {"kind": activity.kind, "view": view, "pickle": encoded, "tables": tables}


def captured_explorer(explorer: Any, tags: Collection[str] = ()) -> dict[str, Any]:
    """It starts afresh. A file is published whole, so it takes both tags unless it is ours."""
    source, tables = explorer.source, []
    if source and (source.is_ours or {"publish-names", "publish-columns"} <= set(tags)):
        tables = [f"the whole of {source.name}"]
    elif source:
        advice = "tag the cell publish-names and publish-columns"
        tables = [f"no file (to publish all of {source.name}, {advice})"]
        source = None
    fresh = type(explorer)(source, in_a_page=True)
    encoded = b64encode(pickle.dumps(fresh, protocol=5)).decode()
    return {"kind": fresh.kind, "view": fresh.view(), "pickle": encoded, "tables": tables}


def _packed(thing: Any, names: Names) -> tuple[bytes, list[str]]:
    file = io.BytesIO()
    packer = Packer(file, names)
    packer.dump(thing)
    return file.getvalue(), packer.published


class Packer(pickle.Pickler):
    """Refuses tables, so that no column can be published unless a run's features have it.

    Of the rows' names, it keeps only ``names``. ``published`` describes what it has packed.
    """

    def __init__(self, file: IO[bytes], names: Names | None = None) -> None:
        super().__init__(file, protocol=5)
        self.names = names or {}
        self.published: list[str] = []

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, np.ndarray) and thing.dtype == np.intp and _fits(thing):
            return np.asarray, (thing.astype(np.int32), "intp")
        if isinstance(thing, Features):
            public = public_features(thing, self.names)
            self.published.append(_described(len(public.values), public.columns, public.labelled))
            return public.__reduce_ex__(5)
        if isinstance(thing, Run) and type(thing) is not Run:  # without its scikit-learn model
            return partial(Run, **{f.name: getattr(thing, f.name) for f in fields(Run)}), ()
        maker = thing if isinstance(thing, type | FunctionType) else type(thing)
        if not is_in_the_page(maker.__module__):
            raise NotPortable(f"A web page does not have {maker.__name__}, which this needs.")
        return NotImplemented


def _fits(integers: np.ndarray) -> bool:
    return bool(((integers >= INT32.min) & (integers <= INT32.max)).all())


def _described(rows: int, columns: list[Any], named: bool) -> str:
    names = ", with row names" if named else ""
    return f"{count(rows, 'row')} of {listing(map(str, columns), most=30) or 'distances'}{names}"
