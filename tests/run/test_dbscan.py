"""``dbscan``, against scikit-learn, and noise kept apart from rows that were left out."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.metrics import silhouette_samples
from sklearn.neighbors import NearestNeighbors

import kmeans_teach as kt

TABLE = pd.DataFrame({"x": [0, 1, 2, 10, 11, 12, 30, np.nan], "spend": [1] * 6 + [4, 9]})
KINDS = ["border", "core", "border"] * 2 + ["noise", "left out"]


def small(table=TABLE):
    return kt.dbscan(table, 1, 3, columns=["x"], standardize=False)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "precomputed"])
@pytest.mark.parametrize("seed", range(12))
def test_labels_and_core_points_are_scikit_learns(metric, seed):
    rng = np.random.default_rng(seed)
    # A grid has duplicates, distances of exactly eps, and borders that two clusters reach.
    points = rng.integers(22, size=(200, 2)) if seed % 2 else rng.uniform(0, 9, size=(200, 3))
    data = cdist(points, points) if metric == "precomputed" else points
    eps, least = rng.choice([1, 1.5, 2]), int(rng.integers(1, 8))
    found = kt.dbscan(data, eps, least, metric=metric, standardize=False)
    model = DBSCAN(eps, min_samples=least, metric=metric).fit(data)
    assert found.labels.tolist() == model.labels_.tolist()
    assert np.flatnonzero(found.kinds == "core").tolist() == model.core_sample_indices_.tolist()
    gaps = NearestNeighbors(n_neighbors=least, metric=metric).fit(data).kneighbors(data)[0]
    assert found.core_distances == pytest.approx(gaps[:, -1])


def test_a_distance_that_is_eps_on_paper_counts():
    assert kt.dbscan([0.3, 0.4], 0.1, 2, standardize=False).labels.tolist() == [0, 0]


def test_noise_is_not_a_row_that_was_left_out(tmp_path):
    found = small()
    assert found.kinds.tolist() == KINDS and np.flatnonzero(found.noise).tolist() == [6]
    assert "1 noise point" in repr(found) and "Left out 1 row" in repr(found)
    assert "not counted as noise: 1 row" in kt.narrate(found)[-1]
    assert found.attach(TABLE[::-1])["cluster_kind"].tolist() == KINDS[::-1]
    assert small(TABLE[:6]).attach(TABLE)["cluster_kind"].tolist()[6:] == ["left out"] * 2
    TABLE.to_csv(source := tmp_path / "in.csv", index=False)
    named = small(kt.read_table(source)).named(["low", "high"])
    saved = pd.read_csv(kt.save(named, tmp_path / "out.csv", source=source))
    assert saved["cluster_kind"].tolist() == KINDS
    assert saved["cluster_name"].fillna("").tolist() == ["low"] * 3 + ["high"] * 3 + ["", ""]
    crosses = [
        line for line in kt.scatter(TABLE, found).axes[0].lines if line.get_mec() == "#6e7781"
    ]
    assert [line.get_xdata().tolist() for line in crosses] == [[30]]


def test_noise_is_in_no_mean_and_has_no_silhouette():
    found = small()
    profile = kt.profile(found, describe=TABLE[["spend"]])
    assert profile["x"].tolist() == [1, 11] and profile["wss"].tolist() == pytest.approx([2, 2])
    assert profile["spend (share)"].tolist() == [0.3, 0.3]
    assert profile.separation["x"] == pytest.approx(150 / 154)
    assert "Noise, in no cluster: 1 point" in repr(profile) and "Left out 1 row" in repr(profile)
    silhouette, truth = kt.silhouette(found), silhouette_samples(TABLE[["x"]][:6], found.labels[:6])
    assert silhouette.values == pytest.approx([*truth, np.nan], nan_ok=True)
    assert "without the 1 noise point;" in repr(silhouette)
    assert kt.silhouette(found, 2).value == pytest.approx(truth[2])
    with pytest.raises(ValueError, match="it is noise"):
        kt.silhouette(found, 6)


@pytest.mark.parametrize(("least", "advice"), [(2, "Raise eps"), (9, "Lower min_samples")])
def test_nothing_but_noise(least, advice):
    found = kt.dbscan([0, 5, 10], 0.1, least)
    assert found.k == 0 and advice in repr(found)
    for judge in kt.profile, kt.silhouette:
        with pytest.raises(ValueError, match="Every point is noise"):
            judge(found)


@pytest.mark.parametrize("eps", [0, -1, np.nan, np.inf, "0.5", None, True, [1]])
def test_eps_is_a_distance(eps):
    with pytest.raises(ValueError, match="eps is a distance"):
        kt.dbscan([0, 1], eps)


def test_the_limit():
    with pytest.raises(ValueError, match=r"at most 5,000.*scikit-learn"):
        kt.dbscan(np.arange(5001), 1)
