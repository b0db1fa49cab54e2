"""The player and both painters, on a hierarchy and on DBSCAN, of which they know nothing."""

import base64
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from browsing import OVERFLOWS, at_step, mount, spot, where
from drawing import pixels_of
from matplotlib.figure import Figure
from playwright.sync_api import expect
from scipy.spatial.distance import cdist

import kmeans_teach as kt
from kmeans_teach import web
from kmeans_teach.activities.packing import pack_chart
from kmeans_teach.activities.player import compare, play
from kmeans_teach.plots.charts import ChartPainter, chart_axes
from kmeans_teach.scene.chart import Axis, Chart, Series
from kmeans_teach.scene.palette import COLOURS, CROSS, PAPER
from kmeans_teach.scene.picture import Picture
from kmeans_teach.scene.scene import Scene
from kmeans_teach.site.portable import captured

EIGHT, MOONS = kt.load("eight_points"), kt.load("moons")
DISTANCES = EIGHT[[]].assign(**dict(zip(EIGHT.index, cdist(EIGHT, EIGHT), strict=True)))
SINGLE = {"linkage": "single", "standardize": False}
GIVEN = {"linkage": "complete", "metric": "precomputed"}
RESULTS = {
    "tree": lambda: kt.hierarchy(EIGHT, 3),
    "distances only": lambda: kt.hierarchy(DISTANCES, 3, **GIVEN),
    "two points": lambda: kt.hierarchy([4, 4], 1),
    "density": lambda: kt.dbscan(MOONS[::4], 0.3),
    "density in a cube": lambda: kt.dbscan(kt.load("farms"), 0.8),
    "density from distances": lambda: kt.dbscan(DISTANCES, 2.3, 3, metric="precomputed"),
    "all noise, on a line": lambda: kt.dbscan(np.arange(4), 0.01),
}
BARS = Chart(
    "Profile",
    Axis(0, 2, [(0.5, "a"), (1.5, "b")], "cluster"),
    Axis.of(0, 10, "mean"),
    [
        Series("bars", np.array([[[0.1, 0], [0.9, 10]], [[1.1, 0], [1.9, 5]]]), COLOURS[0]),
        Series("dots", np.array([[1.5, 8]]), COLOURS[1]),
    ],
    cursor=(None, 2.5),
    description="a is twice b",
    numbers={"header": ["cluster", "mean"], "rows": [["a", "10"], ["b", "5"]]},
)


def test_the_painters_and_the_player_import_no_algorithm():
    package = Path(kt.__file__).parent
    files = ["scene/picture", "scene/frames", "plots/painter", "plots/slide", "plots/stills"]
    for name in [*files, "activities/player", "activities/packing"]:
        source = (package / f"{name}.py").read_text(encoding="utf-8")
        assert not re.search(
            r"from \.\.(run\.|explanation\.(?!panels))|run\.(method|steps|k)\b", source
        ), name


@pytest.mark.parametrize("name", RESULTS)
def test_every_picture_and_file_can_be_made(name, tmp_path):
    result = RESULTS[name]()
    steps = len(Scene.of(result))
    assert pixels_of(kt.plot(result, 2, point=1).figure).std() > 5
    assert len(kt.storyboard(result, most=3).axes) == 3
    assert f"{steps} steps" in repr(kt.animate(result))
    assert kt.save(result, tmp_path / "a.png").stat().st_size > 10_000
    assert result.title in kt.save(result, tmp_path / "a.html").read_text(encoding="utf-8")
    assert [frame.sentence for frame in Picture.of(result).frames] == kt.narrate(result)
    picture = Picture.of(result)
    chart = picture.chart or picture.backdrop
    assert picture.description and chart.description and chart.numbers["header"]
    if result.k > 1:
        assert (
            kt.silhouette(result).figure()
            and kt.silhouette(result, result.labels.argmax()).figure()
        )
        assert bool(kt.profile(result).figure()) == bool(result.columns)
    assert repr(kt.compare(result, result)).endswith("end with the same clusters.")
    with pytest.raises(ValueError, match="Leave out picks"):
        kt.play(result, picks=True)


def test_a_film_and_a_pdf(tmp_path):
    tree = kt.hierarchy([0, 1, 5], 2)
    assert kt.save(tree, tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")
    assert len(re.findall(rb"/Type /Page\b", kt.save(tree, tmp_path / "a.pdf").read_bytes())) == 4


def test_a_still_has_the_links_and_the_dendrogram_so_far():
    tree = kt.hierarchy(EIGHT, 1, **SINGLE)
    ax = kt.plot(tree, 3)
    (links,) = [c.get_segments() for c in ax.collections[2:] if len(c.get_segments())]
    assert [np.linalg.norm(a - b) for a, b in links] == pytest.approx(tree.heights[:3])
    arches, cut = (line.get_ydata() for line in ax.figure.axes[1].lines if line.get_visible())
    assert arches[1::5] == pytest.approx(tree.heights[:3]) and cut[0] == tree.heights[2]


@pytest.mark.parametrize("k", [1, 4, 90])
def test_each_merge_leaves_one_style_for_each_cluster_and_the_cut_changes_none(k):
    tree = kt.hierarchy(MOONS[::3], k, linkage="average")
    picture, n = Picture.of(tree), len(tree.points)
    for step in range(0, n, 7):
        looks, firsts = picture.labels(step), tree.grouping(step)
        grouped = np.bincount(firsts)[firsts] > 1
        assert ((looks >= 0) == grouped).all() and (looks == looks[firsts]).all()
        assert k == 90 or len(set(looks[grouped])) == len(set(firsts[grouped]))
    before, after = picture.labels(n - k), picture.labels(n)
    assert (before == after)[before >= 0].all()


@pytest.mark.parametrize("n", [8, 20, 40])
@pytest.mark.parametrize("kind", ["tree", "distances", "density"])
def test_a_site_gets_only_the_names_that_the_opening_picture_prints(n, kind):
    table = MOONS[["x", "y"]][:n].copy()
    table.iloc[1:4] = table.iloc[0]  # points on one spot share a label, which is cut short
    table.index = names = [f"Name{row:02}z" for row in range(n)]
    distances = table[[]].assign(**dict(zip(names, cdist(table, table), strict=True)))
    make = {
        "tree": lambda: kt.hierarchy(table, 2),
        "distances": lambda: kt.hierarchy(distances, 2, **GIVEN),
        "density": lambda: kt.dbscan(table, 0.5, 2),
    }
    player = play(make[kind]())
    player.workings(5)
    printed = " ".join(label.words for label in player.scene.pictures[0].point_labels())
    published = captured(player)
    stored = base64.b64decode(published["pickle"])
    clicked = pickle.loads(stored).handle({"type": "explain", "point": 0})
    for text in published["view"], stored.decode("latin-1"), clicked:
        assert set(re.findall(r"Name\d+z", text)) <= set(re.findall(r"Name\d+z", printed))
    assert ("Name05z" in published["view"]) == (n <= 30)


def test_a_site_keeps_the_names_under_the_leaves():
    assert "{B1, C2}" in captured(play(kt.hierarchy(DISTANCES, 3, **GIVEN)))["view"]


def test_the_dendrograms_table_waits_for_each_merge():
    chart = Picture.of(kt.hierarchy([0, 1, 5, 11], 2, **SINGLE)).chart
    assert [row[2] for row in chart.numbers_at(2)["rows"]] == ["1", "4"]


def test_outliers_do_not_flatten_the_chart_for_choosing_eps():
    found = kt.dbscan(kt.load("outliers"), 0.1)
    chart, distances = Picture.of(found).chart, np.sort(found.core_distances)
    assert distances[299] < chart.y.high < 1 < distances[300]
    assert chart.series[0].items[:, 1].tolist() == [*distances[:300], chart.y.high]


def test_core_border_and_noise_look_different():
    found = kt.dbscan(MOONS, 0.13)
    ax, noise = kt.plot(found), found.labels < 0
    drawn = [(line.get_mfc(), len(line.get_xdata())) for line in ax.lines if line.get_visible()]
    assert sum(n for colour, n in drawn if colour == CROSS["colour"]) == noise.sum() > 0
    assert sum(n for colour, n in drawn if colour == PAPER) == (found.kinds == "border").sum() > 0
    assert [text.get_text() for text in ax.get_legend().texts][:3] == ["core", "border", "noise"]


@pytest.mark.parametrize("features", [2, 3, 5])
@pytest.mark.parametrize("power", [1, 2])
def test_a_circle_reaches_as_far_as_a_neighbour_can_look(features, power):
    points = np.random.default_rng(0).normal(size=(30, features))
    projection = Picture.of(kt.kmeans(points, 1)).projection
    outline = projection.ball(2, manhattan=power == 1)
    if features <= 3:
        assert np.linalg.norm(outline, power, axis=1) == pytest.approx(2)
    else:
        farthest = np.linalg.norm(projection.directions, np.inf if power == 1 else 2, axis=0)
        assert abs(outline).max(axis=0) == pytest.approx(2 * farthest)


def test_a_comparison_with_k_means_pairs_colours_and_counts_noise_as_disagreement():
    points = np.array([*range(6), *range(20, 26), 40, np.nan])
    found = kt.dbscan(points, 4, standardize=False)
    scene = Scene.of((kt.kmeans(points, 2, init=[25, 0], standardize=False), found))
    assert scene.pictures[1].styles[:2] == scene.pictures[0].styles[::-1]
    assert scene.pictures[0].marked.tolist() == [12] and "WSS" not in scene.verdict
    assert scene.titles == ["Run A: k-means", "Run B: DBSCAN"]


def test_a_picture_that_has_ended_keeps_its_last_arithmetic():
    both = compare(kt.hierarchy(MOONS, 2), kt.dbscan(MOONS, 0.13), point=3, step=250)
    _, ended = json.loads(both.view())["workings"]["pictures"]
    assert {panel["verdict"] for panel in ended} == {kt.explain(both.runs[1], 3).panel["verdict"]}


def test_a_chart_alone_in_matplotlib():
    ax = Figure().add_subplot()
    chart_axes(ax, BARS, 10)
    ChartPainter(ax, BARS).show()
    boxes = [path.get_extents().bounds for path in ax.collections[0].get_paths()]
    assert np.allclose(boxes, [(0.1, 0, 0.8, 10), (1.1, 0, 0.8, 5)])


@pytest.fixture
def quiet_page(page):
    errors = []
    page.on("pageerror", errors.append)
    page.set_viewport_size({"width": 1366, "height": 768})
    yield page
    assert errors == []


def test_a_chart_alone_in_the_browser(quiet_page):
    quiet_page.set_content(f'<style>{web.style()}</style><main class="kt-player"></main>')
    quiet_page.add_script_tag(content=web.script())
    player = quiet_page.locator("main")
    quiet_page.evaluate(
        """(packed) => {
            const chart = new ChartView();
            chart.load(unpack(packed));
            document.querySelector("main").append(chart.node);
        }""",
        pack_chart(BARS),
    )
    expect(player.get_by_role("img", name="a is twice b")).to_be_visible()
    assert (
        player.locator("path").first.get_attribute("d").endswith("M55.00,100.00H95.00V50.00H55.00Z")
    )
    player.get_by_text("As a table").click()
    expect(player.get_by_role("row", name="b 5")).to_be_visible()


def test_a_tree_grows_and_its_table_shrinks(quiet_page):
    player = mount(quiet_page, play(tree := kt.hierarchy(EIGHT, 3)))
    for step in 5, 2:
        player.locator(".kt-stage").press("Home")
        for _ in range(step):
            quiet_page.keyboard.press("ArrowRight")
        at_step(player, step)
        assert (
            sum(
                path.get_attribute("d").count("M")
                for path in player.locator(".kt-chart path").all()
            )
            == step
        )
        expect(player.locator(".kt-working tr")).to_have_count(9 - step)
        assert player.evaluate(OVERFLOWS) == []
    quiet_page.mouse.click(*where(player, Picture.of(tree), EIGHT.iloc[3]))
    expect(player.locator(".kt-working")).to_contain_text("Point 3")


def test_with_only_distances_the_leaves_are_the_points(quiet_page):
    player = mount(quiet_page, shown := play(kt.hierarchy(DISTANCES, 3, **GIVEN), step=4))
    (picture,) = shown.scene.pictures
    quiet_page.mouse.click(*spot(player, *picture.views[0].fractions(picture.positions[5])))
    expect(player.locator(".kt-working")).to_contain_text("Point 5")
    expect(player.locator(".kt-chart")).to_be_hidden()


def test_density_beside_k_means(quiet_page):
    player = mount(quiet_page, compare(kt.kmeans(MOONS, 2), kt.dbscan(MOONS, 0.13), point=4))
    player.get_by_label("Lines").check()
    player.locator(".kt-stage").press("End")
    expect(player.locator(".kt-legend").last).to_contain_text("border")
    expect(player.get_by_role("img", name="Clusters grow in turn")).to_be_visible()
    expect(player.locator(".kt-working").last).to_contain_text("Counting itself")
