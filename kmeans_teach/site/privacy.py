"""What an activity may carry to a page: the columns that it clusters, and the names on show."""

from dataclasses import replace

import numpy as np

from ..activities.dataset import YOURS
from ..activities.player import Player
from ..activities.playground import Playground
from ..activities.questions import questions
from ..activities.quiz import Quiz
from ..data.catalogue import load, practice_file
from ..data.features import Features
from ..data.reading.tables import read_table
from ..words import shorten

Names = dict[str, str]  # for each row name that may be published, how much of it


def all_names(features: Features) -> Names:
    labels = map(features.label, range(len(features.index))) if features.labelled else []
    return {label: label for label in labels}


def names_on_show(activity: Player) -> Names:
    """Those that the opening picture prints. It cuts a long one short, and so do we."""
    names = {}
    for picture in activity.scene.pictures:
        features = picture.run.features
        printed = [label.words for label in picture.point_labels()]
        printed += [text for _, text in picture.backdrop.x.ticks] if picture.backdrop else []
        for row in picture.rows.tolist() if printed and features.labelled else []:
            short = shorten(features.label(row), 16)
            if any(short in words for words in printed):
                names[features.label(row)] = short
        if activity.point is not None and features.labelled:
            names[features.label(activity.point)] = features.label(activity.point)
    return names


def are_ours(names: Names) -> bool:
    """Whether these are the made-up names of lesson 10 or 11.

    A tag on those lessons' cells would stay there when an author put their own table in.
    """
    stations = read_table(practice_file())["Station"]
    return set(names) in (set(stations), set(load("transactions")["customer"]))


def kept_names(labels: list[str], names: Names) -> list[str] | None:
    """A row whose name may not be published goes by its position."""
    if not any(label in names for label in labels):
        return None
    return [names.get(label, f"row {row}") for row, label in enumerate(labels)]


def public_features(features: Features, names: Names) -> Features:
    """Without the index, which may be of ID numbers, or the notes, which name unused columns."""
    rows = range(len(features.index))
    labels = list(map(features.label, rows)) if names and features.labelled else []
    return Features(
        values=features.values,
        columns=[name if isinstance(name, int) else str(name) for name in features.columns],
        index=rows,
        left_out=features.left_out,
        notes=features.public_notes,
        row_names=kept_names(labels, names),
        array_width=features.array_width,
    )


def reworded(activity: Player) -> Player:
    """The activity with its sentences written again, because they name points."""
    if isinstance(activity, Quiz):
        return Quiz(activity.run, questions(activity.run), activity.note)
    pictures = [picture.reworded(activity.point) for picture in activity.scene.pictures]
    activity.scene = replace(activity.scene, pictures=pictures)
    return activity


def public_playground(playground: Playground, names: Names, all_columns: bool) -> Playground:
    """The same position, on a table that has only the two columns on show."""
    experiment, table = playground.experiment, playground.experiment.dataset
    if table.name == YOURS:
        kept = list(range(len(table.columns)) if all_columns else table.pair)
        values = table.values[:, kept]
        if not all_columns:
            values[np.isnan(values).any(axis=1)] = np.nan  # such a row is never drawn
        table = replace(
            table,
            values=values,
            columns=[table.columns[old] for old in kept],
            keys=[table.keys[old] for old in kept],
            row_names=kept_names(table.row_names or [], names),
            pair=tuple(map(kept.index, table.pair)),
            drawn=tuple(
                {new: row[old] for new, old in enumerate(kept) if old in row} for row in table.drawn
            ),
        )
        logged = frozenset(new for new, old in enumerate(kept) if old in experiment.logged)
        experiment = replace(experiment, dataset=table, logged=logged)
    public = Playground(experiment)
    public.scene = replace(public.scene, stretch=playground.scene.stretch)
    public.step, public.point = playground.step, playground.point
    public.variable = playground.variable
    return public
