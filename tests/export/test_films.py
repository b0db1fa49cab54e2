"""Animations, GIFs and MP4s."""

import base64
import io
import re
import sys

import imageio_ffmpeg
import numpy as np
import pytest
from drawing import pixels_of
from matplotlib.animation import FuncAnimation
from PIL import Image

import kmeans_teach as kt
from kmeans_teach.plots.slide import Slide
from kmeans_teach.scene.palette import COLOURS
from kmeans_teach.scene.scene import Scene


@pytest.fixture(scope="module")
def short():
    return kt.kmeans(kt.load("shop_visits"), 4, init=[[90, 8], [110, 13], [130, 6], [140, 10]])


def slide_pixels(run, index=-1):
    slide = Slide(Scene.of(run))
    slide.show(index % len(run.steps))
    return pixels_of(slide.figure)


def test_animate_is_a_matplotlib_animation_that_shows_itself(short, monkeypatch):
    monkeypatch.setenv("PATH", "")
    animation = kt.animate(short, seconds=0.2)
    assert isinstance(animation, FuncAnimation)
    gif = base64.b64decode(re.search('base64,([^"]*)', animation._repr_html_())[1])
    assert Image.open(io.BytesIO(gif)).n_frames == len(set(animation.moments)) > len(short.steps)
    assert not getattr(sys.modules.get("matplotlib.pyplot"), "get_fignums", list)()


def test_gif_ends_with_a_pause_on_the_last_step_in_true_colours(short, tmp_path):
    with Image.open(kt.save(short, tmp_path / "run.GIF")) as gif:
        gif.seek(gif.n_frames - 1)
        pixels = np.asarray(gif.convert("RGB")).astype(int)
        assert gif.info["duration"] > 3000 and gif.info["loop"] == 0
    truth = slide_pixels(short)
    assert np.abs(pixels - truth).mean() < 0.5
    for colour in ["#ffffff", *COLOURS[:4]]:
        where = (truth == list(bytes.fromhex(colour[1:]))).all(axis=2)
        assert where.any() and (pixels[where] == truth[where]).all()


def test_mp4_has_every_frame_and_ends_on_the_last_step(short, tmp_path):
    reader = imageio_ffmpeg.read_frames(kt.save(short, tmp_path / "-a b.mp4", seconds=0.2))
    assert next(reader)["size"] == (1280, 720)
    frames = list(reader)
    assert len(frames) == len(kt.animate(short, seconds=0.2).moments)
    pixels = np.frombuffer(frames[-1], np.uint8).reshape(720, 1280, 3)
    assert np.abs(pixels - slide_pixels(short)).mean() < 2.5


def test_ffmpegs_own_complaint_is_passed_on(short, tmp_path, monkeypatch):
    monkeypatch.setattr(imageio_ffmpeg, "get_ffmpeg_exe", lambda: sys.executable)  # knows no -y
    with pytest.raises(OSError, match="could not write the film: Unknown option: -y"):
        kt.save(short, tmp_path / "run.mp4")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", ["gif", "mp4", "pdf"])
def test_an_interrupted_save_leaves_the_old_file(short, tmp_path, monkeypatch, ending):
    path, show = tmp_path / f"run.{ending}", Slide.show
    path.write_text("precious")

    def interrupted(slide, index, glide=1):
        if index == 3:
            raise KeyboardInterrupt
        show(slide, index, glide)

    monkeypatch.setattr(Slide, "show", interrupted)
    with pytest.raises(KeyboardInterrupt):
        kt.save(short, path)
    assert path.read_text() == "precious" and list(tmp_path.iterdir()) == [path]
