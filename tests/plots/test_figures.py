"""Stills, films and files."""

import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from drawing import pixels_of
from matplotlib.figure import Figure
from PIL import Image

import kmeans_teach as kt
from kmeans_teach.plots.stills import poster
from kmeans_teach.scene.palette import COLOURS, PAPER, SHADE, mix
from kmeans_teach.scene.scene import Scene

NASTY = ["</script><b>cost $", "$ per \\frac{ $ <!--"]


@pytest.fixture(scope="module")
def short():
    return kt.kmeans(kt.load("shop_visits"), 4, init=[[90, 8], [110, 13], [130, 6], [140, 10]])


@pytest.fixture(scope="module")
def nasty():
    table = pd.DataFrame([[0, 0], [1, 0], [5, 5]], ["<i>$a$", "b", "c"], NASTY)
    return kt.kmeans(table.assign(secret="hush"), 2)


@pytest.fixture(scope="module")
def skewed():
    values = np.random.default_rng(0).lognormal([3, 1], [2, 1], size=(60, 2))
    return pd.DataFrame(values, columns=["spend", "visits"])


def colour_at(pixels, ax, xy):
    x, y = ax.transData.transform(xy)
    return "#" + bytes(pixels[int(len(pixels) - y), int(x)].tolist()).hex()


def points_by_colour(ax):
    lines = [line for line in ax.lines if line.get_visible() and len(line.get_xdata()) > 1]
    return {line.get_mfc(): line.get_xydata() for line in lines if line.get_ls() == "None"}


def words_on(ax):
    return [text.get_text() for text in ax.texts]


@pytest.mark.parametrize("standardize", [True, False])
def test_what_looks_nearest_is_nearest(penguins, standardize):
    run = kt.kmeans(penguins, 3, columns=["bill_length_mm", "body_mass_g"], standardize=standardize)
    ax = kt.plot(run)
    ax.figure.canvas.draw()
    point, centroids = map(ax.transData.transform, (run.features.values[0], run.centroids))
    ratios = np.linalg.norm(centroids - point, axis=1) / kt.explain(run, 0).distances
    assert ratios == pytest.approx(ratios[0])


def test_under_logs_the_axes_are_in_original_units_and_still_true_to_distance(skewed):
    run = kt.kmeans(skewed, 3, log=True)
    ax = kt.plot(run)
    ax.figure.canvas.draw()
    assert points_by_colour(ax)[COLOURS[1]] == pytest.approx(skewed[run.labels == 1].to_numpy())
    point, centroids = map(ax.transData.transform, (skewed.iloc[0], run.centroids))
    ratios = np.linalg.norm(centroids - point, axis=1) / kt.explain(run, 0).distances
    assert ratios == pytest.approx(ratios[0])


def test_the_exam_points_have_their_names_and_manhattans_regions():
    options = {"init": ["A1", "B1", "C1"], "metric": "manhattan", "standardize": False}
    run = kt.kmeans(kt.load("eight_points"), 3, **options)
    ax = kt.plot(run.named(["A", "B", "C"]), 1)
    assert {"A1", "A2", "B3", "C2", "A", "B", "C"} <= set(words_on(ax))
    # (9, 2) is 10 from B1 and 8 from C1 by the streets, though nearer to B1 as the crow flies.
    assert colour_at(pixels_of(ax.figure), ax, (9, 2)) == mix(PAPER, COLOURS[2], SHADE)
    assert "far north" in words_on(kt.plot(run.named(["far north", "east", "west"])))


@pytest.mark.parametrize("data", ["eight_points", [0, 2, 3, 10, 11, 14, 20, 4, 5]])
def test_point_labels_keep_apart_and_inside_the_frame(data):
    run = kt.kmeans(kt.load(data) if isinstance(data, str) else data, 3, init="rows", restarts=1)
    ax = kt.plot(run)
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts[: len(run.points)]]
    assert all(box.count_overlaps(boxes) == 1 and ax.bbox.containsy(box.y1) for box in boxes)


def test_a_cube_is_seen_from_the_chosen_angle_with_far_points_smaller():
    points = np.random.default_rng(0).random((200, 3))
    run = kt.kmeans(points, 1, standardize=False)
    for angle, right, away in [
        ((0, 0), points[:, 0], points[:, 1]),
        ((90, 0), -points[:, 1], points[:, 0]),
    ]:
        lines = [line for line in kt.plot(run, angle=angle).lines if len(line.get_xdata()) > 2]
        seen = np.vstack([line.get_xydata() for line in lines])
        sizes = np.concatenate([[line.get_ms()] * len(line.get_xdata()) for line in lines])
        order, rows = seen[:, 1].argsort(), points[:, 2].argsort()
        assert np.corrcoef(seen[order, 0], right[rows])[0, 1] == pytest.approx(1)
        assert np.corrcoef(sizes[order], away[rows])[0, 1] < -0.9
        assert (np.diff(sizes) >= 0).all()  # near ones are painted last
    with pytest.raises(ValueError, match="two numbers of degrees"):
        kt.plot(run, angle=30)


def test_a_projection_says_so_and_has_no_regions(penguins):
    for axes in None, ["body_mass_g", "bill_depth_mm"]:
        picture = Scene.of(kt.kmeans(penguins, 3), axes).pictures[0]
        assert "projection of 4 features" in picture.notes(picture.views[0])[0]
        assert not picture.regions(picture.views[0])[1].any()


def test_a_large_run_draws_a_sample_that_includes_the_chosen_point():
    points = np.random.default_rng(0).random((120_000, 2))
    run = kt.kmeans(points, 2, init=points[:2], max_iter=3)
    picture = Scene.of(run, point=119_999).pictures[0]
    assert 119_999 in picture.rows and len(picture.rows) <= 50_001
    assert "sample" in picture.notes(picture.views[0])[0]
    assert picture.labels(6).tolist() == run.labels[picture.rows].tolist()


def test_a_comparison_matches_colours_and_marks_disagreements():
    points = [0, 1, 4.9, 10, 11]
    a, b = (kt.kmeans(points, 2, init=start) for start in ([0, 11], [7, 0]))
    scene = Scene.of((a, b))
    assert scene.pictures[1].styles == scene.pictures[0].styles[::-1]
    assert scene.pictures[0].marked.tolist() == [2] and "WSS ends at" in scene.verdict
    unscaled = Scene.of((a, kt.kmeans(points, 2, standardize=False)))
    assert "cannot be compared" in unscaled.verdict and "ends at" not in unscaled.verdict
    with pytest.raises(ValueError, match="different numbers of rows"):
        kt.compare(a, kt.kmeans([1, 2], 2))


def test_plot_draws_on_given_axes_with_the_arithmetic(run):
    ax = Figure().add_subplot()
    assert kt.plot(run, 1, point=0, ax=ax) is ax
    words = " ".join(words_on(ax))
    assert all(line["result"] in words for line in kt.explain(run, 0, 1).working()["lines"])


def test_storyboard_ends_on_the_last_step(run):
    titles = [ax.get_title("left") for ax in kt.storyboard(run, most=4).axes]
    assert len(titles) == 4 and "Start" in titles[0] and "converged" in titles[-1]


def test_a_storyboard_keeps_a_swap_and_says_what_it_skips():
    run = kt.kmeans([0, 1, 2, 3, 20, 21, 40, 41], 3, init=[0, 3, 30], swaps=True)
    figure = kt.storyboard(run, most=4)
    assert ": swap" in figure.axes[2].get_title("left")
    assert "Steps 1 to 2 and 5 to 6 are not shown." in figure.texts[0].get_text()
    assert "Step 5 is not shown." in kt.storyboard(run, most=7).texts[0].get_text()


def test_nothing_in_a_storyboard_of_one_feature_overlaps():
    figure = kt.storyboard(kt.kmeans([0, 1, 2, 3, 20, 21, 40, 41], 3, init=[0, 1, 2]), point=1)
    figure.canvas.draw()
    boxes = [ax.get_tightbbox() for ax in figure.axes]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_the_poster_is_what_the_player_opens_on(run):
    player = kt.play(run, step=2)
    assert poster(player.scene, player.step).axes[0].get_label().startswith("Iteration 1: update")


@pytest.mark.parametrize("by", ["run", "series", "column"])
def test_scatter_colours_each_row_by_its_own_group(skewed, by):
    run = kt.kmeans(skewed, 2, log=True)
    table = skewed.assign(kind=run.labels)
    grouping = {"run": run, "series": table["kind"], "column": "kind"}[by]
    shuffled = (skewed if by == "run" else table).sort_values("visits")
    (ax,) = kt.scatter(shuffled, grouping).axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("spend", "visits")
    assert np.sort(points_by_colour(ax)[COLOURS[1]][:, 0]) == pytest.approx(
        np.sort(skewed["spend"][run.labels == 1])
    )


def test_scatter_keeps_a_feature_that_the_groups_were_worked_out_from(skewed):
    assert kt.scatter(skewed, skewed["spend"] > 20).axes[0].get_xlabel() == "spend"


@pytest.mark.parametrize(
    "options", [{}, {"log": True}, {"metric": "manhattan", "standardize": False}]
)
def test_scatter_shades_where_each_centroid_wins(options):
    table = pd.DataFrame(np.random.default_rng(0).random((40, 2)) * [9, 4], columns=["a", "b"])
    run = kt.kmeans(table, 3, **options)
    (ax,) = kt.scatter(table, run, columns=["b", "a"], centroids=True).axes
    spots = table[["b", "a"]].to_numpy()
    for cluster, region in enumerate(ax.collections[0].get_paths()):
        assert region.contains_points(spots).tolist() == (run.labels == cluster).tolist()
        assert ax.texts[cluster].get_position() == pytest.approx(run.centroids[cluster, ::-1])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"by": "nope"}, "not a column"),
        ({"by": [0, 1]}, "one label for each"),
        ({"by": pd.Series(0, range(100, 160))}, "index"),
        ({"centroids": True}, "needs a run"),
    ],
)
def test_scatter_refuses(skewed, options, words):
    with pytest.raises(ValueError, match=words):
        kt.scatter(skewed, **options)


@pytest.mark.parametrize("white", [255, 1])
def test_repaint_gives_a_photo_its_own_colours(tmp_path, white):
    photo = np.zeros((6, 4, 3), np.uint8)
    photo[:2], photo[2:] = (200, 30, 0), (0, 60, 250)
    Image.fromarray(photo).save(tmp_path / "flag.png")
    pixels = kt.read_photo(tmp_path / "flag.png") * (white / 255)
    for ax in kt.repaint(kt.kmeans(pixels, 2, columns=["blue", "green", "red"])).axes:
        assert np.asarray(ax.images[0].get_array()) == pytest.approx(photo / 255)


def test_a_saved_player_keeps_its_axes_point_picks_and_stretch(penguins, tmp_path):
    run = kt.kmeans(penguins, 3, standardize=False)
    options = {"axes": ["body_mass_g", "bill_depth_mm"], "point": 5, "picks": True, "stretch": True}
    player = kt.play(run, **options)
    for name in "a.png", "a.html":
        saved = kt.save(player, tmp_path / name).read_bytes()
        assert saved == kt.save(run, tmp_path / name, **options).read_bytes()
    assert saved != kt.save(player, tmp_path / name, stretch=False).read_bytes()


def test_a_quiz_or_a_playground_is_never_saved_as_a_plain_player(run, tmp_path):
    for activity in kt.quiz(run), kt.playground():
        with pytest.raises(ValueError, match="kmeans-teach site"):
            kt.save(activity, tmp_path / "a.html")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("draw", [kt.plot, kt.worksheet, lambda run: kt.scatter(run.points, run)])
def test_save_takes_a_figure_or_a_worksheet(draw, tmp_path):
    drawn = draw(kt.kmeans([[0, 1], [1, 1], [7, 5], [8, 6]], 2, standardize=False))
    assert np.asarray(Image.open(kt.save(drawn, tmp_path / "a.png")).convert("L")).std() > 5
    assert kt.save(drawn, tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(ValueError, match="svg"):
        kt.save(drawn, tmp_path / "a.gif")


def test_save_takes_any_result_with_a_picture(run, tmp_path):
    assert kt.save(kt.silhouette(run), tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_names_stay_text_on_a_users_own_axes():
    table = pd.DataFrame([[0, 0], [1, 0], [5, 5]], columns=["Price_$ % of cost_$", "$\\frac{$"])
    ax = kt.plot(kt.kmeans(table, 2).named(["$^$", "a$_$"]), 2, point=0, ax=Figure().add_subplot())
    ax.figure.savefig(io.BytesIO(), format="png")  # as maths, each of these would raise
    assert ax.get_xlabel() == "Price_$ % of cost_$" and "a$_$" in words_on(ax)


def test_names_stay_text(nasty, tmp_path):
    svg = kt.save((nasty, nasty), tmp_path / "run.svg", point=0)
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    for result in kt.plot(nasty, point=0), kt.storyboard(nasty), kt.profile(nasty, NASTY):
        assert result._repr_png_()[0].startswith(b"\x89PNG")  # as maths, "\frac{" would raise
    assert "<b>" not in kt.profile(nasty, NASTY)._numbers()["text/html"]


@pytest.mark.parametrize(("name", "words"), [("a.avi", "'.gif'"), ("no/a.gif", "no folder")])
def test_save_refuses(short, tmp_path, name, words):
    with pytest.raises(ValueError, match=words):
        kt.save(short, tmp_path / name)


def test_a_comparison_frames_each_run_in_its_own_units():
    points = np.random.default_rng(0).random((40, 2))
    for picture in Scene.of([kt.kmeans(points, 3), kt.kmeans(points * 1024, 3)]).pictures:
        placed = picture.views[0].fractions(picture.positions)
        assert placed.min() >= 0 and placed.max() <= 1 and np.ptp(placed, axis=0).max() > 0.8


def test_a_large_cost_is_written_in_full_with_nothing_under_the_title(penguins):
    figure = kt.choose_k(penguins, ks=range(1, 4), standardize=False, gaps=False).figure()
    figure.draw_without_rendering()
    costs = figure.axes[0].yaxis
    assert "100,000,000" in [label.get_text() for label in costs.get_ticklabels()]
    assert costs.get_offset_text().get_text() == ""


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_a_long_list_of_distances_stays_on_the_slide(linkage, tmp_path):
    places = np.array([1.01, 2.13, 3.37, 4.71, 5.99, 7.43, 100])
    tree = kt.hierarchy(abs(places - places[:, None]), 2, linkage=linkage, metric="precomputed")
    with Image.open(kt.save(tree, tmp_path / "cut.png", point=0)) as picture:
        right_edge = np.asarray(picture.convert("L"))[:, -8:]
    assert right_edge.min() == right_edge.max()
