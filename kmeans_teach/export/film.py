"""A scene over time, and its encoding as MP4."""

import subprocess
from collections.abc import Iterator
from itertools import groupby
from numbers import Real
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np

from ..plots.slide import Moment, Slide
from ..progress import progress
from ..scene.scene import Scene

FPS = 20
LAST_PAUSE = 3  # seconds
MOST_STEPS = 5_000


def timeline(scene: Scene, seconds: float | None = None) -> list[Moment]:
    """Every frame. A step lasts 1.2 seconds, or less if the film would pass a minute."""
    if seconds is None:
        seconds = min(1.2, 60 / len(scene))
    elif not isinstance(seconds, Real) or not 0 < seconds <= 60:
        raise ValueError(f"seconds is each step's time, above 0 and at most 60, not {seconds!r}.")
    check_step_count(scene)
    each = max(1, round(seconds * FPS))
    moments: list[Moment] = []
    for index in range(len(scene)):
        moves = any(
            p.frame(index).centroid_set > p.frame(max(index - 1, 0)).centroid_set
            for p in scene.pictures
        )
        gliding = max(1, min(each // 2, 10)) if moves else 1
        moments += [(index, min(1, (tick + 1) / gliding)) for tick in range(each)]
    return moments + moments[-1:] * (LAST_PAUSE * FPS)


def check_step_count(scene: Scene) -> None:
    if len(scene) > MOST_STEPS:
        raise ValueError(
            f"This run has {len(scene):,} steps, and a film or a PDF takes at most {MOST_STEPS:,}. "
            "Use fewer rows, or a method that takes fewer steps."
        )


def pictures(slide: Slide, moments: list[Moment]) -> Iterator[tuple[np.ndarray, float]]:
    """Each distinct picture, and for how many seconds it is held."""
    stills = [(moment, len(list(repeats))) for moment, repeats in groupby(moments)]
    with progress("drawing", len(stills)) as advance:
        for pixels, (_, frames) in zip(slide.pixels(m for m, _ in stills), stills, strict=True):
            yield pixels, frames / FPS
            advance(1)


def write_mp4(slide: Slide, moments: list[Moment], path: Path) -> None:
    from imageio_ffmpeg import get_ffmpeg_exe

    width, height = slide.figure.canvas.get_width_height()
    source = f"-y -v error -f rawvideo -pix_fmt rgba -s {width}x{height} -r {FPS} -i -"
    # Players assume BT.709 at this size; converting any other way would shift every colour.
    colour = "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709"
    colour += " -color_primaries bt709 -color_trc iec61966-2-1"
    codec = "-c:v libx264 -preset ultrafast -crf 18 -movflags +faststart -f mp4"
    command = [get_ffmpeg_exe(), *f"{source} {colour} {codec}".split(), f"file:{path}"]
    with TemporaryFile("w+", errors="replace") as complaints:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints) as ffmpeg:
            assert ffmpeg.stdin
            try:
                for pixels, seconds in pictures(slide, moments):
                    ffmpeg.stdin.writelines([pixels.data] * round(seconds * FPS))
            except OSError:
                if ffmpeg.wait(timeout=10) == 0:  # otherwise its own words say more than ours
                    raise
            ffmpeg.communicate()
        if ffmpeg.returncode:
            complaints.seek(0)
            raise OSError(f"ffmpeg could not write the film: {complaints.read().strip()}")
