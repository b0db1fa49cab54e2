"""A player's arithmetic, worked out by the build, so that a click need not wait for Python."""

import functools
import gzip
import json
import pickle
from base64 import b64encode
from pathlib import Path

from ..activities.player import Player
from ..files import replacing
from .third_party import cache, fingerprint, forget_oldest

PACKAGE = Path(__file__).parents[1]
MOST_PANELS = 35_000  # points × steps × pictures; each thousand takes the build a quarter second
PANELS_EACH = 250  # in a file, which is then about 15 kB

Piece = tuple[int, str]  # its first row, and the gzipped JSON of its rows' arithmetic, in base 64


def worked_out(packed: bytes) -> list[Piece]:
    """From the pickle that is published, so that it can give away nothing more than that does."""
    kept = cache() / "arithmetic" / f"{fingerprint({_version(): packed})}.json"
    if not kept.is_file():
        kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        forget_oldest(kept.parent)
        with replacing(kept) as draft:
            draft.write_text(json.dumps(pieces(pickle.loads(packed))))
    return json.loads(kept.read_bytes())


@functools.cache
def _version() -> str:
    return fingerprint({str(file): file.read_bytes() for file in sorted(PACKAGE.rglob("*.py"))})


def pieces(player: Player) -> list[Piece]:
    """For every step or, in a large run, for those nearest to the one that it opens on."""
    rows, pictures = player.rows, len(player.scene.pictures)
    affordable = MOST_PANELS // (len(rows) * pictures)
    if not affordable:
        return []
    reach = len(player.scene) if affordable >= len(player.scene) else (affordable - 1) // 2
    steps = player.steps_within(reach)
    size = max(PANELS_EACH // (len(steps) * pictures), 1)

    def piece(some: list[int]) -> Piece:
        text = json.dumps([player.workings(row, steps) for row in some], ensure_ascii=False)
        return some[0], b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()

    return [piece(rows[first : first + size]) for first in range(0, len(rows), size)]
