"""``from_sklearn`` on ``AgglomerativeClustering`` and ``DBSCAN``."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kmeans_teach as kt

GRID = np.random.default_rng(0).integers(9, size=(70, 2)) / 10  # ties, duplicates and rounding
FARMS = kt.load("farms")


@pytest.mark.parametrize("dtype", [float, np.float32])
@pytest.mark.parametrize(
    "options",
    [
        *({"linkage": name} for name in ("ward", "single", "complete", "average")),
        {"linkage": "average", "metric": "l1"},
        {"linkage": "complete", "metric": "precomputed"},
        {"n_clusters": None, "distance_threshold": 0.5},
    ],
)
def test_a_hierarchy_has_the_models_merges_and_numbers(options, dtype):
    data = (cdist(GRID, GRID) if options.get("metric") == "precomputed" else GRID).astype(dtype)
    model = AgglomerativeClustering(**{"n_clusters": 5, "compute_distances": True} | options).fit(
        data
    )
    tree = kt.from_sklearn(model, data)
    assert tree.labels.tolist() == model.labels_.tolist()
    assert tree.linkage_matrix[:, :2].tolist() == np.sort(model.children_).tolist()
    assert tree.heights == pytest.approx(model.distances_)
    assert len(set(zip(tree.labels, tree.cut(tree.k).labels, strict=True))) == tree.k


@pytest.mark.parametrize("options", [{}, {"metric": "manhattan"}, {"algorithm": "brute"}])
def test_dbscan_follows_the_models_rounding_and_says_so(options):
    model = DBSCAN(0.1, min_samples=4, **options).fit(GRID)
    found = kt.from_sklearn(model, GRID)
    assert found.labels.tolist() == model.labels_.tolist()
    assert np.flatnonzero(found.is_core).tolist() == model.core_sample_indices_.tolist()
    assert [len(found.neighbours(point)) for point in range(70)] == found.counts.tolist()
    assert "rounding errors decided" in repr(kt.explain(found, next(iter(found.overruled))))


@pytest.mark.parametrize("last", [AgglomerativeClustering(3), DBSCAN(0.8, min_samples=3)])
def test_in_a_pipeline(last):
    model = make_pipeline(StandardScaler(), last).fit(FARMS)
    result = kt.from_sklearn(model, FARMS)
    assert result.columns == list(FARMS) and result.scaler.name == "standardised"
    assert result.attach(FARMS[::-1])["cluster"].tolist() == last.labels_[::-1].tolist()
    mixed = kt.from_sklearn(make_pipeline(StandardScaler(), PCA(2), last).fit(FARMS), FARMS)
    assert mixed.columns == ["pca0", "pca1"] and mixed.labels.tolist() == last.labels_.tolist()


@pytest.mark.parametrize(
    ("model", "data", "message"),
    [
        (DBSCAN(0.2), GRID[::-1], "come out differently"),
        (DBSCAN(0.2), GRID + 1, "come out differently"),
        (AgglomerativeClustering(), GRID[:9], "come out differently"),
        (AgglomerativeClustering(), GRID * [1, 9], "come out differently"),
        (DBSCAN(metric="chebyshev"), GRID, "precomputed"),
        (AgglomerativeClustering(connectivity=np.ones((70, 70))), GRID, "connectivity"),
    ],
)
def test_refusals(model, data, message):
    with pytest.raises(ValueError, match=message):
        kt.from_sklearn(model.fit(GRID), data)
