"""Writing a run to a file."""

import os
from pathlib import Path
from typing import Any

from ..data.dataframes import is_from
from ..files import checked, replacing
from ..scene.camera import Angle
from ..scene.scene import Scene
from .page import page

FORMATS = (".gif", ".mp4", ".html", ".pdf", ".png", ".svg", ".csv")


def save(
    run: Any,
    path: str | os.PathLike,
    *,
    source: Any = None,
    point: int | str | None = None,
    step: int = -1,
    seconds: float | None = None,
    axes: Any = None,
    stretch: bool | None = None,
    angle: Angle | None = None,
    picks: bool = False,
) -> Path:
    """Write a run, a player or a comparison to a file, in the format that its ending names.

    ``.gif`` and ``.mp4`` are films, at ``seconds`` a step; ``.pdf`` has a page for each step;
    ``.png`` and ``.svg`` show one ``step``; ``.html`` is the player, with no need of a kernel or a
    network. The other parameters are as for ``plot`` and ``play``; a player lends its own.

    ``.csv`` is the table in ``source``, which is the file or upload that the run's data was read
    from. Each cell is as it was written, and each row has its cluster added.

    A result with a picture, such as a profile, is saved on one page as ``.pdf`` or ``.png``.
    A worksheet, and what ``scatter``, ``plot`` or ``storyboard`` gave, may also be ``.svg``.
    """
    figure: Any = getattr(run, "figure", None)
    if callable(figure) and hasattr(run, "save"):
        return run.save(path)
    if is_from("matplotlib.figure", figure, "Figure"):
        with replacing(path := checked(path, (".pdf", ".png", ".svg"))) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower(), dpi=150)
        return path
    path = checked(path, FORMATS)
    ending = path.suffix.lower()
    if ending == ".csv":
        from .table_file import save_table

        return save_table(run, path, source)
    if source is not None:
        raise ValueError(f"source= is for saving a table as .csv. Leave it out for {ending}.")
    _check_kind(run, ending)
    scene = Scene.of(run, axes, picks, point, stretch=stretch, angle=angle)
    with replacing(path) as draft:
        if ending == ".html":
            draft.write_text(page(scene), encoding="utf-8")
        else:
            _draw(scene, draft, ending, step, seconds)
    return path


def _check_kind(subject: Any, ending: str) -> None:
    """A file can hold a player, but not the Python that answers in a quiz or a playground."""
    kind = getattr(getattr(subject, "activity", subject), "kind", None)
    if kind == "quiz" or (kind == "playground" and ending == ".html"):
        raise ValueError(
            f"A {kind} needs Python to answer, so a {ending} file cannot hold it. To put it on "
            "the web, run `kmeans-teach site NOTEBOOK -o FOLDER` on a notebook that shows it. "
            f"To save only its run, use kt.save({kind}.runs[0], ...)."
        )


def _draw(scene: Scene, draft: Path, ending: str, step: int, seconds: float | None) -> None:
    # A web page needs none of this, and matplotlib is slow to import.
    from ..plots.slide import Slide
    from .film import check_step_count, timeline, write_mp4
    from .gif import write_gif
    from .pdf import write_pdf

    if ending in (".png", ".svg"):
        index = scene.longest.index_of(step)
        slide = Slide(scene, frames=range(index, index + 1))
        slide.show(index)
        slide.figure.write(draft, ending[1:], dpi=150)
        return
    check_step_count(scene)
    slide = Slide(scene)
    if ending == ".pdf":
        write_pdf(slide, draft)
    elif ending == ".mp4":
        write_mp4(slide, timeline(scene, seconds), draft)
    else:
        with draft.open("wb") as file:
            write_gif(slide, timeline(scene, seconds), file)
