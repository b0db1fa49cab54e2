"""A scene packed for the browser: plain values, with long arrays as base64."""

from base64 import b64encode
from typing import Any

import numpy as np

from ..explanation.narration import recipe
from ..explanation.table import distance_table
from ..scene.palette import SHADE, style
from ..scene.picture import Picture
from ..scene.scene import Scene
from ..scene.view import ASPECT, MOST_LABELS, View, round_ticks
from ..words import number

MOST_TABLE_COLUMNS = 8


def pack(scene: Scene, tables: bool = False) -> dict[str, Any]:
    """With ``tables``, each frame has its table of distances."""
    return {
        "pictures": [_picture(scene, picture, tables) for picture in scene.pictures],
        "length": len(scene),
        "aspect": ASPECT,
        "shade": SHADE,
        "unassigned": style(-1),
        "remarks": [scene.preface, scene.verdict],
    }


def suits_a_table(scene: Scene) -> bool:
    return all(len(run.points) <= MOST_LABELS and run.k <= MOST_TABLE_COLUMNS for run in scene.runs)


def _picture(scene: Scene, picture: Picture, tables: bool) -> dict[str, Any]:
    # Positions are fractions of the tightest view, where single precision loses nothing.
    run, base, top, frames = picture.run, picture.views[-1], scene.cost_top(picture), picture.frames
    ends = np.cumsum([len(frame.moved) for frame in frames]).tolist()
    return {
        "title": picture.title or f"{run.method.title}, {run.headline}",
        "styles": [
            {**look, "tag": tag, "caption": caption}
            for look, tag, caption in zip(
                picture.styles, picture.tags, picture.captions, strict=True
            )
        ],
        "radius": picture.radius,
        "axes": picture.projection.labels,
        "streets": run.method.metric.power == 1 and len(run.columns) == 2,
        "recipe": recipe(run),
        "costName": run.method.cost_name,
        "costTicks": [[value / top, label] for value, label in round_ticks(0, top, 3)],
        "views": [_view(picture, view, base) for view in picture.views],
        "frames": [
            {
                "heading": frame.heading,
                "sentence": frame.sentence,
                "line": frame.line,
                "centroids": [frame.trail_start, frame.centroid_set],
                "moves": [end - len(frame.moved), end],
                "ringed": frame.ringed,
                "cost": _cost(frame.cost, top),
                "placed": frame.pick and frame.pick.placed,
            }
            for frame, end in zip(frames, ends, strict=True)
        ],
        "tables": [distance_table(run, frame.step) for frame in frames] if tables else [],
        "swells": [_floats(picture.swell(frame.pick)) for frame in frames if frame.pick],
        "positions": _floats(base.fractions(picture.positions)),
        "centroidSets": _floats(base.fractions(picture.centroid_sets)),
        "labels": [[base.fractions(at).tolist(), words] for at, words in picture.point_labels()],
        "pins": [[base.fractions(at).tolist(), words] for at, words in picture.pinned],
        "rows": _ints(picture.rows),
        "marked": _ints(picture.marked),
        "markedFrom": picture.marked_from,
        "moved": _ints(np.concatenate([frame.moved for frame in frames])),
        "targets": _ints(np.concatenate([frame.targets for frame in frames])),
    }


def _cost(cost: float | None, top: float) -> list[Any] | None:
    """Its height on the chart, and its words."""
    if cost is None or not np.isfinite(cost):
        return None
    return [round(cost / top, 4), number(cost)]


def _view(picture: Picture, view: View, base: View) -> dict[str, Any]:
    corners, counts = picture.regions(view)
    return {
        "low": base.fractions(view.low).tolist(),
        "high": base.fractions(view.high).tolist(),
        "ticks": [
            [[(at - low) / (high - low), label] for at, label in view.ticks(axis)]
            for axis, (low, high) in enumerate(zip(view.low, view.high, strict=True))
        ],
        "corners": _floats(corners),
        "ends": _ints(np.append(0, counts.cumsum())),
        "note": " ".join(picture.notes(view)),
    }


def _floats(values: Any) -> dict[str, str]:
    return {"Float32Array": b64encode(np.asarray(values, "<f4").tobytes()).decode()}


def _ints(values: Any) -> dict[str, str]:
    """Whole numbers from 0 up, in as few bytes as will hold them."""
    size = np.min_scalar_type(values.max(initial=0)).itemsize
    return {f"Uint{8 * size}Array": b64encode(values.astype(f"<u{size}").tobytes()).decode()}
