"""What a step looks like, as data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

import kmeans_teach as kt
from kmeans_teach.scene.picture import Picture
from kmeans_teach.scene.scene import Scene

starts = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=7)


@given(starts, st.sampled_from(["euclidean", "manhattan"]), st.booleans())
def test_regions_hold_exactly_the_nearest_points(start, metric, standardize):
    points = np.random.default_rng(0).random((200, 2)) * [4, 9]
    run = kt.kmeans(points, len(start), init=start, metric=metric, standardize=standardize)
    picture = Picture.of(run)
    view = picture.views[0]
    distances = cdist(run.points, run.steps[0].centroids, metric.replace("manhattan", "cityblock"))
    nearest = distances.round(9).argmin(axis=1)
    corners, counts = picture.regions(view, slice(1))
    for cluster, polygon in enumerate(np.split(corners, counts.cumsum()[:-1])):
        spots = view.fractions(picture.positions)
        inside = Path(polygon).contains_points(spots) if len(polygon) else np.zeros(200, bool)
        assert inside.tolist() == (nearest == cluster).tolist()


def test_ticks_under_logs_are_in_original_units():
    values = np.random.default_rng(0).lognormal(4, 1.5, (200, 2))
    view = Picture.of(kt.kmeans(values, 3, log=True)).views[0]
    logs = np.log1p(values[:, 0])
    assert {"10", "100", "1,000"} <= {label for _, label in view.ticks(0)}
    for position, label in view.ticks(0):
        value = float(label.replace(",", ""))
        assert position == pytest.approx((np.log1p(value) - logs.mean()) / logs.std(ddof=1))


def test_components_say_what_they_are_made_of(penguins):
    run = kt.kmeans(penguins, 3)
    weights = abs(PCA(2).fit(run.points).components_)
    for label, row in zip(Picture.of(run).projection.labels, weights, strict=True):
        assert label.splitlines()[1].startswith(f"{row.max():.2g} {run.columns[row.argmax()]}")


def test_three_features_are_a_cube_with_equal_sides():
    picture = Picture.of(kt.kmeans(kt.load("farms"), 3))
    view = picture.views[0]
    assert picture.projection.labels == picture.run.columns and not picture.regions(view)[1].any()
    assert view.high - view.low == pytest.approx([view.high[0] - view.low[0]] * 3)
    assert abs(view.fractions(picture.positions) - 0.5).max() <= 0.5


def test_a_start_from_groups_shows_them_and_rings_who_leaves():
    run = kt.kmeans([0, 1, 2, 10, 11], 2, groups=list("AABBB"))
    picture = Picture.of(run)
    assert picture.labels(0).tolist() == [0, 0, 1, 1, 1] and picture.tags == ["A", "B"]
    assert picture.frames[1].ringed and picture.frames[1].moved.tolist() == [2]


def test_each_frame_has_its_own_steps_centroids_and_labels_across_a_swap():
    start = [[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]]
    run = kt.kmeans(kt.load("blobs"), 5, init=start, swaps=True)
    picture = Picture.of(run)
    assert "swap" in [step.kind for step in run.steps]
    for index, (frame, step) in enumerate(zip(picture.frames, run.steps, strict=True)):
        assert picture.centroid_sets[frame.centroid_set].tolist() == step.centroids.tolist()
        assert index == 0 or picture.labels(index).tolist() == step.labels.tolist()


def test_few_points_are_labelled_and_those_on_one_spot_share():
    table = kt.load("eight_points")
    table.loc["D"] = table.loc["A1"]
    picture = Picture.of(kt.kmeans(table, 3, standardize=False))
    labels = {words: at.tolist() for at, words in picture.point_labels()}
    assert len(labels) == 8 and labels["A1, D"] == [2, 10] and labels["C2"] == [4, 9]


def test_a_comparison_never_pairs_the_wrong_rows(penguins):
    run, in_order = kt.kmeans(penguins, 3), penguins.sort_values("body_mass_g")
    for table in in_order, in_order.reset_index(drop=True):
        with pytest.raises(ValueError, match=r"order|same table"):
            Scene.of((run, kt.kmeans(table, 3)))


def test_costs_of_different_kinds_are_not_compared(run):
    manhattan = kt.kmeans(run.features, 3, metric="manhattan")
    assert "cannot be compared" in Scene.of((run, manhattan)).verdict
