"""The player as one HTML file."""

import gzip
import json
from base64 import b64encode

from .. import web
from ..activities.player import Player
from ..progress import progress
from ..scene.scene import Scene

MOST_POINTS = 500  # for which the file holds the arithmetic
MOST_WORKINGS = 200_000  # points × steps
BYTES_EACH = 9_000  # so that 200 points fit in 2 MB


def page(scene: Scene) -> str:
    player = Player(scene)
    view = json.loads(player.view())
    view["controls"] = player.painting_controls()  # the others need Python
    rows = player.rows
    if len(rows) > MOST_POINTS or len(rows) * len(scene) > MOST_WORKINGS:
        rows = [] if scene.point is None else [scene.point]
        too_large = "This run is too large for the file to hold every point's arithmetic."
        view["hint"] = " ".join([too_large, *scene.notes])
    contents = {"view": view, "arithmetic": _arithmetic(player, rows)}
    return web.render(
        "page.html",
        title=scene.pictures[0].story.method,
        css=web.style(),
        script=web.script("page.js"),
        contents=contents,
    )


def _arithmetic(player: Player, rows: list[int]) -> dict[int, str]:
    """Each row's panels, compressed; for only its nearest centroids, if all would not fit."""

    def zipped(row: int, most_lines: int) -> str:
        found = player.workings(row, range(len(player.scene)), most_lines)
        text = json.dumps(found, ensure_ascii=False)
        return b64encode(gzip.compress(text.encode(), mtime=0)).decode()

    room, trial = BYTES_EACH * max(len(rows), 200), rows[:: len(rows) // 4 + 1]
    for most_lines in (10, 5, 3, 2):
        size = sum(len(zipped(row, most_lines)) for row in trial)
        if size * len(rows) <= room * len(trial):
            break
    found = {}
    with progress("working out", len(rows)) as advance:
        for row in rows:
            found[row] = zipped(row, most_lines)
            advance(1)
    return found
