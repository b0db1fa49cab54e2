"""Figures and printed text on a page, for a screen reader and for a phone."""

from textwrap import fill

import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_output

import kmeans_teach as kt
from kmeans_teach.plots.display import bundle
from kmeans_teach.site.listings import printed
from kmeans_teach.site.markup import Converter


def converted(folder, figure, words="", panels=True):
    data, metadata = bundle(figure, words)
    cell = new_code_cell("draw()", outputs=[new_output("display_data", data, metadata=metadata)])
    converter = Converter(folder, [])
    return converter, BeautifulSoup(converter.outputs(cell, panels)[0], "html.parser")


@pytest.mark.parametrize("panels", [True, False])
def test_a_lesson_has_panels_and_numbers_and_a_slide_has_one_picture(tmp_path, run, panels):
    converter, page = converted(tmp_path, kt.silhouette(run).figure(), panels=panels)
    assert len(page("img")) == (2 if panels else 1) and bool(page.table) == panels
    assert "342 points" in page("img")[-1]["alt"] and page.img["src"] in converter.files
    assert converter.undescribed == []


def test_the_build_names_whatever_has_no_description(tmp_path, run):
    figure = Figure()
    kt.plot(run, ax=figure.subplots(1, 2)[0])
    converter, _ = converted(tmp_path, figure)
    converter.prose("![](data:image/png;base64,AAAA) ![A cat](data:image/png;base64,BBBB)")
    assert converter.undescribed == [
        "the figure of (draw())",
        "the picture data:image/png;base64,AAAA",
    ]
    assert converted(tmp_path, figure, "The right half is empty.")[0].undescribed == []


def test_only_a_table_keeps_its_lines_unbroken():
    sentence = fill("A long sentence goes on and on " * 8, 96, subsequent_indent="    ")
    text = f"{sentence}\nsquares: [ 0  1  4   25]\nThe table:\nk    WSS\n10     5\n"
    page = BeautifulSoup(printed(text), "html.parser")
    assert page.get_text() == text and page.pre["style"] == "--columns: 8"
    lines = [line.text for line in page.select(".line")]
    assert lines == [f"{sentence}\n", "squares: [ 0  1  4   25]\n", "The table:\n"]
