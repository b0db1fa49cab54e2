"""An activity, packed for a Python that has 32 bits and no library but NumPy."""

import io
import pickle
from dataclasses import fields, replace
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from ..data.features import Features
from ..run import Run
from .modules import is_in_the_page

INT32 = np.iinfo(np.int32)


class NotPortable(ValueError):
    """The activity holds something from another library, or from the notebook."""


def pack(activity: Any) -> bytes:
    file = io.BytesIO()
    _Packer(file, protocol=5).dump(activity)
    return file.getvalue()


class _Packer(pickle.Pickler):
    """Refuses tables, so that no column can be published unless an activity's features have it."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, np.ndarray) and thing.dtype == np.intp and _fits(thing):
            return np.asarray, (thing.astype(np.int32), "intp")
        if isinstance(thing, Features):
            return _public(thing).__reduce_ex__(5)
        if isinstance(thing, Run) and type(thing) is not Run:  # without its scikit-learn model
            return partial(Run, **{f.name: getattr(thing, f.name) for f in fields(Run)}), ()
        maker = thing if isinstance(thing, type | FunctionType) else type(thing)
        if not is_in_the_page(maker.__module__):
            raise NotPortable(f"A web page does not have {maker.__name__}, which this needs.")
        return NotImplemented


def _fits(integers: np.ndarray) -> bool:
    return bool(((integers >= INT32.min) & (integers <= INT32.max)).all())


def _public(features: Features) -> Features:
    """With plain labels, and without the notes, which name the columns that were not used."""
    index, notes = features.index, features.public_notes
    if isinstance(index, pd.Index):
        index = [_plain(label) for label in index]
    columns = [_plain(name) for name in features.columns]
    names = list(map(features.label, range(len(index)))) if features.labelled else None
    return replace(features, index=index, columns=columns, notes=notes, row_names=names)


def _plain(label: Any) -> Any:
    if isinstance(label, tuple):
        return tuple(map(_plain, label))
    return label if isinstance(label, str | int | float | np.generic) else str(label)
