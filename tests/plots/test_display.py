"""Figures in a notebook and on a page: every panel is described, and fits a phone."""

import io
from base64 import b64decode

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output
from PIL import Image
from sites import write_notebook

import kmeans_teach as kt
from kmeans_teach.plots.display import SHOWN, bundle
from kmeans_teach.plots.stills import poster
from kmeans_teach.scene.scene import Scene

SHOP = kt.load("shop_visits")[["visits", "purchases"]]
FIGURES = {  # and how many panels each has
    "scatter": (lambda run: kt.scatter(SHOP, {"a": run, "b": None, "c": run}), 3),
    "plot": (lambda run: kt.plot(run, 1, point=3).figure, 1),
    "storyboard": (lambda run: kt.storyboard(run, most=3), 3),
    "comparison": (lambda run: poster(Scene.of([run, run]), 1), 2),
    "choose_k": (lambda run: kt.choose_k(run, range(3, 6)).figure(), 6),
    "silhouette": (lambda run: kt.silhouette(run).figure(), 2),
    "one silhouette": (lambda run: kt.silhouette(run, 5).figure(), 2),
    "profile": (lambda run: kt.profile(run).figure(), 4),
    "restarts": (lambda run: kt.restarts(SHOP, 1, tries=2).figure(), 3),
    "diagnose": (lambda run: kt.diagnose(kt.kmeans(SHOP, 4, standardize=False)).figure(), 2),
}


def ink(encoded):
    pixels = np.asarray(Image.open(io.BytesIO(b64decode(encoded.rpartition(",")[2]))).convert("L"))
    return np.count_nonzero(pixels < 200)


@pytest.mark.parametrize("name", FIGURES)
def test_every_panel_is_described_and_can_be_read_on_a_phone(name, page):
    draw, panels = FIGURES[name]
    figure = draw(kt.kmeans(SHOP, 4, init=[[90, 8], [110, 13], [130, 6], [140, 10]]))
    data, metadata = figure._repr_mimebundle_()
    page.set_viewport_size({"width": 390, "height": 844})
    page.set_content(f"<body style='margin: 0'>{data['text/html']}")
    tiles = page.get_by_role("img").all()
    assert len(tiles) == panels and page.locator("details table").count()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for tile, ax in zip(tiles, figure.axes, strict=True):
        assert len(alt := tile.get_attribute("alt")) > 40 and alt in metadata["image/png"]["alt"]
        scale = tile.bounding_box()["width"] / int(tile.get_attribute("width"))
        texts = [ax.xaxis.label, *ax.get_xticklabels(), ax.yaxis.label]
        assert all(t.get_size() / 72 * SHOWN * scale > 8.5 for t in texts if t.get_text())

    page.set_viewport_size({"width": 1200, "height": 844})
    tops = {round(tile.bounding_box()["y"]) for tile in tiles}
    assert len(tops) == page.locator("figure > div").count()


def shown(monkeypatch, *arguments, **options):
    outputs = []
    monkeypatch.setattr("IPython.display.display", lambda data, **_: outputs.append(data))
    kt.show(*arguments, **options)
    (data,) = outputs
    return data, BeautifulSoup(data["text/html"], "html.parser")


def test_an_author_describes_a_plain_figure(monkeypatch):
    SHOP.hist()
    numbers = pd.Series([1.23456, 2], ["a", "b"], name="mean")
    data, page = shown(monkeypatch, 'Two "histograms".', numbers=numbers)
    assert [img["alt"] for img in page("img")] == ['Two "histograms".', ""]
    assert [cell.text for cell in page("td")] == ["1.235", "2"]
    assert sum(ink(img["src"]) for img in page("img")) == ink(data["image/png"])
    assert plt.get_fignums() == []
    with pytest.raises(ValueError, match="no figure"):
        kt.show("Nothing.")
    with pytest.raises(ValueError, match="Say what"):
        kt.show(kt.scatter(SHOP))


def test_what_hangs_over_the_edge_of_a_plain_figure_is_kept():
    inks = []
    for place in 0.5, 1.6:
        figure = plt.Figure()
        figure.add_subplot().text(place, 0.5, "WORDS", size=30)
        inks.append(ink(bundle(figure)[0]["image/png"]))
    assert inks[1] == pytest.approx(inks[0], rel=0.03)


def test_jupyterlab_shows_the_alt_text_and_the_numbers(lab):
    plain = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nkt.show('A rising line.')"
    notebook = lab(f"import kmeans_teach as kt\n{plain}\nkt.scatter(kt.load('eight_points'))")
    notebook.run()
    page = notebook.page
    page.get_by_role("img", name="A1 at (2, 10)").wait_for()
    assert page.get_by_role("img", name="A rising line.").count() == 1
    assert page.locator(".jp-OutputArea img").count() == 2
    page.get_by_text("The figure's numbers").click()
    assert page.get_by_role("row", name="A3 8 4").is_visible()


def test_a_notebook_that_is_not_trusted_has_them_too(lab, server):
    data, metadata = kt.scatter(SHOP, {"Left": None, "Right": None})._repr_mimebundle_()
    cell = new_code_cell("", outputs=[new_output("display_data", data, metadata=metadata)])
    kernel = {"name": "python3", "display_name": "Python 3"}
    page = lab(
        path=write_notebook(server.folder / "stored.ipynb", cell, kernelspec=kernel).name
    ).page
    tiles = page.get_by_role("img", name="4 visible groups")
    tiles.last.wait_for()
    assert len({tile.bounding_box()["y"] for tile in tiles.all()}) == 1
    assert tiles.evaluate_all("(all) => all.map((one) => one.naturalWidth > 0)") == [True, True]
