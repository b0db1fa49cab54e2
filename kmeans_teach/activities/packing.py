"""A scene packed for the browser: plain values, with long arrays as base64."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..scene.chart import Axis, Chart, Cursor, Series
from ..scene.describing import PointsInWords, Sight
from ..scene.palette import SHADE, style
from ..scene.picture import Picture
from ..scene.scene import Scene
from ..scene.view import ASPECT, View


def pack_scene(
    scene: Scene,
    tables: bool = False,
    describe: Callable[[Picture], PointsInWords] = PointsInWords.of,
) -> dict[str, Any]:
    """With ``tables``, each frame has its table."""
    return {
        "pictures": [_picture(picture, describe(picture), tables) for picture in scene.pictures],
        "length": len(scene),
        "aspect": ASPECT,
        "shade": SHADE,
        "unassigned": style(-1),
        "remarks": [scene.preface, scene.verdict],
    }


def pack_chart(chart: Chart) -> dict[str, Any]:
    """For ``ChartView`` in the script. Positions are fractions of the axes."""

    def ticked(axis: Axis) -> dict[str, Any]:
        ticks = [[float(axis.fractions(at)), label] for at, label in axis.ticks]
        return {"label": axis.label, "ticks": ticks}

    def series(one: Series) -> dict[str, Any]:
        across, up = chart.x.fractions(one.items[..., 0]), chart.y.fractions(one.items[..., 1])
        return {
            "kind": one.kind,
            "colour": one.colour,
            "weight": one.weight,
            "corners": one.items.shape[1] if one.items.ndim == 3 else 1,
            "items": _floats(np.stack([across, up], axis=-1)),
            "since": None if one.since is None else _ints(one.since),
        }

    return {
        "title": chart.title,
        "x": ticked(chart.x),
        "y": ticked(chart.y),
        "series": list(map(series, chart.series)),
        "cursor": _cursor(chart.cursor, chart),
        "large": chart.large,
        "description": chart.description,
        "numbers": chart.numbers,
    }


def _cursor(cursor: Cursor, chart: Chart | None) -> list[float | None]:
    if chart is None:
        return [None, None]
    pairs = zip(cursor, (chart.x, chart.y), strict=True)
    return [None if at is None else round(float(axis.fractions(at)), 4) for at, axis in pairs]


def _picture(picture: Picture, said: PointsInWords, tables: bool) -> dict[str, Any]:
    # Positions are fractions of the tightest view, where single precision loses nothing.
    story, base, frames = picture.story, picture.views[-1], picture.frames
    names = zip(picture.styles, picture.tags, picture.captions, strict=False)
    views = zip(picture.views, said.descriptions, strict=True)
    return {
        "title": picture.title or story.title,
        "numbers": said.numbers,
        "styles": picture.styles,
        "centroids": [{**look, "tag": tag, "caption": caption} for look, tag, caption in names],
        "legend": picture.legend,
        "radius": picture.radius,
        "axes": picture.projection.labels,
        "streets": picture.manhattan and len(picture.run.columns) == 2,
        "recipe": story.recipe,
        "chart": picture.chart and pack_chart(picture.chart),
        "backdrop": picture.backdrop and _backdrop(picture.backdrop, base),
        "views": [_view(picture, view, base) | {"description": words} for view, words in views],
        "frames": list(_frames(picture)),
        "tables": list(map(story.table, frames)) if tables else [],
        "positions": _floats(base.fractions(picture.positions)),
        "centroidSets": _floats(base.fractions(picture.centroid_sets)),
        "links": _ints(picture.links),
        "circle": (picture.circle / (base.high - base.low)).round(5).tolist(),
        "labels": [[base.fractions(at).tolist(), words] for at, words in picture.point_labels()],
        "pins": [[base.fractions(at).tolist(), words] for at, words in picture.pinned],
        "rows": _ints(picture.rows),
        "marked": _ints(picture.marked),
        "markedFrom": picture.marked_from,
        "moved": _ints(np.concatenate([frame.moved for frame in frames])),
        "targets": _ints(np.concatenate([frame.targets for frame in frames]) + 1),  # 0 is grey
    }


def _frames(picture: Picture) -> Iterator[dict[str, Any]]:
    """There may be thousands, so what a frame does not have is left out."""
    end, descriptions = 0, Sight.of_points(picture, stretch=True).each_frame()
    for frame, description in zip(picture.frames, descriptions, strict=True):
        end += len(frame.moved)
        shown = {
            "step": frame.step,
            "heading": frame.heading,
            "sentence": frame.sentence,
            "description": description or None,
            "line": frame.line,
            "moves": [end - len(frame.moved), end],
            "ringed": frame.ringed,
            "swell": None if frame.swell is None else _floats(frame.swell),
            "links": [frame.links.start, frame.links.stop, frame.bold_links]
            if frame.links
            else None,
            "circled": frame.circled.tolist() or None,
            "centroids": [frame.trail_start, frame.centroid_set],
            "placed": frame.placed,
            "caption": frame.caption,
            "cursor": _cursor(frame.cursor, picture.chart or picture.backdrop),
        }
        yield {name: value for name, value in shown.items() if value is not None}


def _backdrop(chart: Chart, base: View) -> dict[str, Any]:
    """With where its top left and bottom right are."""
    corners = np.array([[chart.x.low, chart.y.high], [chart.x.high, chart.y.low]])
    return pack_chart(chart) | {"box": base.fractions(corners).tolist()}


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
