"""A run's PDF, as poppler shows it, against the same slides drawn afresh by matplotlib."""

import io
import re
import shutil
import subprocess

import numpy as np
import pytest
from drawing import pixels_of
from PIL import Image

import kmeans_teach as kt
from kmeans_teach.explanation.narration import heading
from kmeans_teach.export.pdf import write_pdf
from kmeans_teach.plots.slide import Slide
from kmeans_teach.scene.palette import COLOURS
from kmeans_teach.scene.scene import Scene

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler is not installed")


def uniform(rows, features=2, **options):
    points = np.random.default_rng(0).random((rows, features))
    return kt.kmeans(points, 4, **{"init": points[:4] / 20} | options)


def page(path, index, dpi=100):
    command = [*f"pdftoppm -r {dpi} -singlefile -f {index + 1}".split(), path]
    return Image.open(io.BytesIO(subprocess.check_output(command)))


def pinned():
    scene = Scene.of(uniform(30, max_iter=2))
    return Scene([scene.pictures[0].pinning(np.zeros(2), "your guess")])


SCENES = {
    "crowded": lambda: Scene.of(uniform(20_000, max_iter=12)),
    "point by point": lambda: Scene.of(uniform(70, method="macqueen"), point=3),
    "a cube": lambda: Scene.of(uniform(12_000, 3, max_iter=8), axes=["x0", "x1", "x2"]),
    "picks": lambda: Scene.of(uniform(5000, init="k-means++", max_iter=2), picks=True),
    "two runs": lambda: Scene.of(kt.compare(uniform(60, max_iter=2), uniform(60, log=True))),
    "a far start": lambda: Scene.of(uniform(40, init=[[0, 0], [1, 1], [0, 1], [1e9, 1e9]])),
    "names": lambda: Scene.of(uniform(40).named(["a (b) \\", "بطريق", "Ωμέγα", "$5 $6"])),
    "a pin": pinned,
}


def test_a_pdf_has_a_page_for_each_step(tmp_path):
    run = uniform(50)
    pdf = kt.save(run, tmp_path / "run.pdf", point=3).read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == len(run.steps)
    assert b"/Subtype /Image" not in pdf


@needs_poppler
@pytest.mark.parametrize("name", SCENES)
def test_pages_look_like_their_slides(tmp_path, name):
    scene, path = SCENES[name](), tmp_path / "run.pdf"
    write_pdf(Slide(scene), path)
    slide = Slide(scene)
    for index in 1, 3, len(scene) // 2, len(scene) - 2:
        slide.show(index)
        truth = Image.fromarray(pixels_of(slide.figure).astype(np.uint8))
        shown = page(path, index, 200).reduce(2)  # poppler draws no line thinner than a pixel
        blurred = [np.asarray(image.reduce(20), int) for image in (shown, truth)]
        picture = np.s_[:, :39]  # to its right, kerning shifts the words a little
        assert np.abs(blurred[0] - blurred[1])[picture].max() < 30


@needs_poppler
def test_every_point_has_its_clusters_colour_on_every_page(tmp_path):
    points = np.array(list(np.ndindex(9, 7)), float)
    run = kt.kmeans(points, 3, init=[[0, 0], [0.4, 1], [1, 0.3]], standardize=False)
    path, slide = kt.save(run, tmp_path / "run.pdf"), Slide(Scene.of(run))
    painter = slide.columns[0].painter
    spots = painter.ax.transData.transform(points)
    for index, step in list(enumerate(run.steps))[1:]:
        slide.show(index)
        truth, shown = pixels_of(slide.figure), np.asarray(page(path, index))
        checked = 0
        for (x, y), label in zip(spots, step.labels, strict=True):
            at, colour = (int(720 - y), int(x)), list(bytes.fromhex(COLOURS[label][1:]))
            around = truth[at[0] - 1 : at[0] + 2, at[1] - 1 : at[1] + 2]
            if (around == colour).all():  # no centroid or trail covers it
                assert np.abs(shown[at] - np.array(colour)).max() <= 2
                checked += 1
        assert checked > 50


@needs_poppler
def test_the_words_are_text(tmp_path):
    run = uniform(50, max_iter=3).named(["(a) \\", "Ωμέγα", "$5 $6", "Жук"])
    text = subprocess.check_output(["pdftotext", kt.save(run, tmp_path / "a.pdf"), "-"], text=True)
    pages = [" ".join(words.split()) for words in text.split("\f")]
    for step, sentence, words in zip(run.steps, kt.narrate(run), pages[:-1], strict=True):
        assert heading(run, step) in words and sentence in words


def test_a_film_shows_a_pin_above_the_regions():
    slide = Slide(pinned())
    slide.show(2)
    (frame,) = Slide(pinned()).pixels([(2, 1)])
    assert np.abs(frame[..., :3] - pixels_of(slide.figure)).max() < 60
