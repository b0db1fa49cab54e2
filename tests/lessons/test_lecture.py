"""Each slide of the lecture makes its point on the lecturer's own table."""

import re

import numpy as np
import pytest
from matplotlib.text import Text
from scipy.spatial.distance import pdist
from studying import code, study

import kmeans_teach as kt

SHOP = 'kt.load("shop_visits")[["visits", "purchases"]]'


@pytest.mark.parametrize(
    ("table", "k"),
    [
        ('kt.load("penguins")[["flipper_length_mm"]][::3]', 2),
        ('kt.load("penguins")[["bill_length_mm", "bill_depth_mm"]][::3]', 2),
        ('kt.load("farms")', 3),
        ('kt.load("iris").add_suffix(", as it was measured in the field")', 3),
    ],
)
def test_the_lecture_on_another_table(table, k):
    sources = [cell.replace(SHOP, table, "k = 4" in cell) for cell in code("lecture")]
    talk = study("lecture", [source.replace("k = 4", f"k = {k}") for source in sources])
    assert talk.k == k and kt.kmeans(eval(table), 1).columns == list(talk.points)

    start = talk.unseen.steps[0].centroids
    assert not np.array_equal(start, talk.slow.steps[0].centroids)
    assert pdist(start).min() > 0.05 * np.ptp(talk.unseen.points)
    assert "the best found" in repr(kt.playground(talk.flat, init=talk.start))
    assert talk.breakable.stuck
    figure = talk.units(talk.points, k)
    titles = [ax.get_title("left") for ax in figure.axes]
    fair, raw = (float(re.search(r"([\d.]+)%", title)[1]) for title in titles)
    assert fair <= 50 and raw >= 90
    figure.draw_without_rendering()
    left, right = (w.get_window_extent() for w in figure.findobj(Text) if w.get_text() in titles)
    assert left.x1 < right.x0 and right.x1 <= figure.bbox.x1
