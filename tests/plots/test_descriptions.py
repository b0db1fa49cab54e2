"""What figures say to a reader who cannot see them, read back and checked against the data."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from browsing import mount
from bs4 import BeautifulSoup
from scipy.cluster.hierarchy import fclusterdata
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import make_circles, make_moons
from sklearn.metrics import adjusted_rand_score, silhouette_samples

import kmeans_teach as kt
from kmeans_teach.activities.packing import pack_scene
from kmeans_teach.scene.curves import curve_numbers, describe_curve
from kmeans_teach.scene.describing import Sight
from kmeans_teach.scene.patches import patches
from kmeans_teach.scene.picture import Picture
from kmeans_teach.scene.scene import Scene

NUMBER = r"−?\d[\d,]*(?:\.\d+)?(?:e[+−]\d+)?(?<!,)"


def numbers_in(text):
    return [float(n.replace("−", "-").replace(",", "")) for n in re.findall(NUMBER, text)]


def html_of(figure):
    return BeautifulSoup(figure._repr_mimebundle_()[0]["text/html"], "html.parser")


def rows_of(table):
    return [[cell.text for cell in row(["th", "td"])] for row in table.tbody("tr")]


def sight_of(points, **options):
    table = pd.DataFrame(points).rename(columns=dict(enumerate("xyz")))
    return Sight.of_points(Picture.of(kt.kmeans(table, 1, **options)), stretch=True)


def planted(seed, axes):
    """One to five round groups of unequal sizes, far enough apart for anyone to count."""
    rng = np.random.default_rng(seed)
    k = seed % 5 + 1
    while pdist(middles := rng.uniform(0, 60, (k, axes))).min(initial=99) < 11:
        pass
    labels = np.repeat(np.arange(k), rng.integers(25, 300, k))
    return middles[labels] + rng.normal(size=(len(labels), axes)).clip(-2.5, 2.5), labels


@pytest.mark.parametrize("axes", [1, 2, 3])
def test_the_visible_groups_are_those_that_were_planted(axes):
    for seed in range(15):
        points, labels = planted(seed, axes)
        found = patches(points)
        assert found.max() == labels.max() and (found < 0).mean() < 0.05
        assert adjusted_rand_score(labels[found >= 0], found[found >= 0]) == 1


@pytest.mark.parametrize("rows", [60, 400, 20_000])
def test_one_cloud_is_one_group(rows):
    rng = np.random.default_rng(rows)
    for cloud in rng.random((rows, 2)), rng.normal(size=(rows, 2)) @ [[1, 1], [0, 0.3]]:
        assert "They form one group" in sight_of(cloud).description()
    assert f"{rows:,} points spread widely" in sight_of(rng.random((rows, 2))).description()


def test_each_group_has_its_size_its_place_and_its_range():
    rng = np.random.default_rng(0)
    places = {"at the lower left": (0, 0), "at the top": (50, 9000), "on the right": (100, 4500)}
    groups = [at + rng.normal(size=(40 + at[0], 2)) * [3, 300] for at in places.values()]
    text = sight_of(np.vstack(groups)).description()
    assert "3 visible groups" in text
    for place, group in zip(places, groups, strict=True):
        ranges = re.search(rf"about {len(group)} points {place} \((.*?)\)", text)[1]
        expected = np.column_stack([group.min(axis=0), group.max(axis=0)]).ravel()
        assert numbers_in(ranges) == pytest.approx(expected, abs=0.5)


def test_shapes_and_far_points_are_named():
    rings, moons = make_circles(400, factor=0.4, noise=0.03, random_state=0)[0], make_moons(300)[0]
    assert sight_of(rings).description().count("a ring") == 2
    assert sight_of(moons).description().count("a curved band") == 2
    cloud = np.random.default_rng(0).normal(size=(200, 2))
    assert "a falling band" in sight_of(cloud @ [[1, -1], [0, 0.2]]).description()
    text = sight_of(np.vstack([cloud, [30, 20]])).description()
    assert "one group" in text and "Far from the rest: 1 point, at (30, 20)." in text
    assert "band" not in text and "ring" not in text


def test_a_few_far_points_are_a_group_among_very_many():
    rng = np.random.default_rng(0)
    points = np.vstack([rng.normal(size=(3_000, 2)), rng.normal(25, 0.5, (5, 2))])
    assert adjusted_rand_score(fclusterdata(points, 5, "distance"), patches(points)) == 1


@pytest.mark.parametrize(
    "points",
    [
        np.ones((40, 2)),
        np.column_stack([np.arange(40), np.ones(40)]),
        np.random.default_rng(0).random((40, 2)) * 1e-9 + [1, 0],
        np.random.default_rng(0).normal(size=(40, 3)) * 1e100,
        np.random.default_rng(0).integers(5, size=(900, 2)),
        np.arange(13.0),
    ],
)
def test_awkward_data_is_described_and_every_point_is_counted(points):
    sight = sight_of(points, columns=list("xyz"[: np.size(points[0])]))
    assert f"{len(points)} points" in sight.description()
    assert not re.search(r"nan|inf\b", sight.description() + str(sight.numbers()))
    rows = sight.numbers()["rows"]
    assert len(points) in (len(rows), sum(n for row in rows for n in numbers_in(" ".join(row[1:]))))


@pytest.mark.parametrize("options", [{}, {"log": True}, {"standardize": False}])
def test_a_step_is_described_as_it_is_and_not_as_it_will_end(options):
    table = pd.DataFrame(np.random.default_rng(1).lognormal(3, size=(200, 2)), columns=["x", "y"])
    run = kt.kmeans(table, 3, init=table[:3].to_numpy(), **options)
    labels = cdist(run.points, run.points[:3]).argmin(axis=1)
    assert np.bincount(labels).tolist() != list(run.sizes)
    ax = kt.plot(run, 1)
    for cluster, row in enumerate(rows_of(html_of(ax).table)):
        own = table[labels == cluster]
        expected = [cluster, len(own), *own.agg(["min", "max"]).T.stack(), *table.iloc[cluster]]
        assert numbers_in(" ".join(row)) == pytest.approx(expected, abs=0.5)
        said = re.search(rf"Cluster {cluster} .*?\d\)\.", html_of(ax).img["alt"])[0]
        assert numbers_in(said) == numbers_in(" ".join(row))


def test_other_algorithms_are_described_step_by_step_too():
    points = np.vstack([make_moons(100)[0], [[9, 9]]])
    found = kt.dbscan(points, 0.3, 3, standardize=False)
    alt = html_of(kt.plot(found)).img["alt"]
    assert re.findall(r"Cluster \d .*?: (\d+)", alt) == ["50", "50"] and "no cluster: 1 " in alt
    assert "Noise (grey crosses): " in html_of(kt.scatter(points, found)).img["alt"]
    assert "Cluster 1" not in html_of(kt.plot(found, 1)).img["alt"]
    assert all(img["alt"] for img in html_of(kt.plot(kt.hierarchy(points[:9], 2), 3))("img"))


def test_a_players_description_is_the_same_whatever_the_run_will_do():
    shop = kt.load("shop_visits")[["visits", "purchases"]]
    a, b = (pack_scene(Scene.of(kt.kmeans(shop, k)))["pictures"][0] for k in (2, 6))
    said = html_of(kt.scatter(shop)).img["alt"]
    assert a["views"][0]["description"] == b["views"][0]["description"] == said
    assert a["numbers"] == b["numbers"] and "cluster" not in said.lower()


def test_a_player_tells_each_step_and_the_shape_that_is_on_show(penguins, page):
    run = kt.kmeans(penguins, 2, columns=["bill_length_mm", "body_mass_g"], standardize=False)
    mount(page, kt.play(run).activity)
    label = partial(page.locator("canvas").get_attribute, "aria-label")
    page.get_by_role("button", name="Next").click()
    page.locator("[data-step='1']").wait_for()
    start = run.steps[0].centroids
    sizes = np.bincount(cdist(run.points, start).argmin(axis=1))
    told = numbers_in(label()[label().index("Centroid 0") :])
    assert told == pytest.approx([0, *start[0], sizes[0], 1, *start[1], sizes[1]], abs=0.051)
    assert "a thin upright strip" in label()
    page.get_by_label("Stretch").check()
    page.locator("canvas:not([aria-label*=strip])").wait_for()


def test_the_cost_table_has_only_the_steps_so_far(run):
    rows = Picture.of(run).chart.numbers_at(2)["rows"]
    expected = [1, run.steps[1].wss, 2, run.steps[2].wss]
    assert numbers_in(" ".join(map(" ".join, rows))) == pytest.approx(expected, rel=1e-3)


def test_few_points_are_read_out_by_name_and_stay_text():
    names = ['"><script>', "$a$", "A very long name that the picture cuts"]
    page = html_of(kt.scatter(pd.DataFrame([[0, 1.5], [2, 3], [9, 4]], names, ["<b>", "y"])))
    assert '"><script> at (0, 1.5), $a$ at (2, 3)' in page.img["alt"]
    assert not page(["script", "b"]) and "that the" not in str(page)


def test_a_scatter_says_which_groups_a_run_cuts_through():
    moons = kt.load("moons")
    truth, found = html_of(kt.scatter(moons, {"a": "group", "b": kt.kmeans(moons, 2)}))("img")
    assert truth["alt"].count("all in") == 2 and found["alt"].count("split between") == 2


def test_a_scatter_names_whole_labels_whole_beside_noise():
    words = html_of(kt.scatter([[0, 0], [1, 1], [9, 9]], [7, 3, -1])).img["alt"]
    assert re.findall(r"Group (\S+)", words) == ["3", "7"]


def test_a_curve_says_where_it_bends_or_peaks():
    ks = np.arange(1, 10)
    for bend in 2, 4, 7:
        wss = np.interp(ks, [1, bend, 9], [100, 20, 15])
        assert f"bends most at k = {bend}:" in describe_curve(ks, wss, "k", "WSS")
    assert "nearly straight" in describe_curve(ks, 50 - ks, "k", "WSS")
    assert "highest, 0, at k = 3" in describe_curve(ks, -abs(ks - 3), "k", "score")
    rows = curve_numbers(range(1000), range(1000), "step", "WSS")["rows"]
    assert len(rows) == 60 and (rows[0], rows[-1]) == (["0", "0"], ["999", "999"])


def test_the_tables_of_choose_k_and_silhouette_are_scikit_learns_numbers(penguins):
    choice = kt.choose_k(penguins, range(2, 5), gaps=False)
    page = html_of(choice.figure())
    assert "gap" not in " ".join(img["alt"] for img in page("img"))
    for k, mean in rows_of(page("table")[1]):
        run = choice.runs[int(k)]
        scores = silhouette_samples(run.points, labels := run.steps[-1].labels)
        assert float(mean) == pytest.approx(scores.mean(), abs=1e-4)
    for cluster, row in enumerate(rows_of(html_of(kt.silhouette(run).figure()).table)):
        own = scores[labels == cluster]
        expected = [cluster, len(own), own.min(), np.median(own), own.max(), (own < 0).sum()]
        assert numbers_in(" ".join(row)) == pytest.approx(expected, abs=0.0051)


def test_a_profiles_table_has_each_bar(penguins):
    table = penguins.select_dtypes("number").dropna()
    run = kt.kmeans(table, 2)
    bars = (table.groupby(run.labels).mean() - table.mean()) / table.std()
    for cluster, found in enumerate(html_of(kt.profile(run).figure())("table")):
        for name, _, bar in rows_of(found):
            assert numbers_in(bar) == pytest.approx([bars[name][cluster]], abs=0.051)


def test_portraits_and_photos_say_what_is_dark_and_what_colour():
    images = np.zeros((4, 3, 3))
    images[:2, 0, 2], images[2:, 2, 0] = 1, 1
    run = kt.kmeans(images.reshape(4, 9), 2, columns=range(9), init=images[::2].reshape(2, 9))
    first, second = (img["alt"] for img in html_of(kt.portraits(run))("img"))
    assert "darkest at the upper right." in first and "darkest at the lower left." in second
    index = pd.MultiIndex.from_product([range(4), range(2)])
    flag = pd.DataFrame([[220, 0, 0]] * 2 + [[0, 9, 230]] * 6, index, ["red", "green", "blue"])
    copy = html_of(kt.repaint(kt.kmeans(flag, 2)))("img")[1]["alt"]
    assert "red (25%)" in copy and "blue (75%)" in copy
