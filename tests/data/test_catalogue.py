"""Each data set is what its description says, and shows what a lesson needs it to show."""

import hashlib
import logging
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pooch
import pytest
from pandas.testing import assert_frame_equal
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
from sklearn.datasets import load_sample_image
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

import kmeans_teach as kt
from kmeans_teach.data import catalogue, customers, downloads, shapes

PUBLISHED = Path(__file__).resolve().parents[3] / "shared" / "data" / "published"


def agreement(name, model, standardize=True):
    """1 if the model finds the true groups, about 0 if it does no better than chance."""
    table = kt.load(name)
    points = table.iloc[:, :2]
    points = (points - points.mean()) / points.std() if standardize else points
    return adjusted_rand_score(table.iloc[:, 2], model.fit_predict(points.to_numpy(float)))


def best_kmeans(k):
    return KMeans(k, n_init=30, random_state=0)


@pytest.mark.parametrize("name", catalogue.OFFLINE)
def test_each_table_is_fresh(name):
    table = kt.load(name)
    before = table.copy()
    table.iloc[0] = table.iloc[-1]
    assert_frame_equal(kt.load(name), before)
    assert catalogue.is_cached(name)


@pytest.mark.parametrize(
    ("name", "rows", "features"),
    [("farms", 18, 3), ("penguins", 344, 4), ("iris", 150, 4), ("digits", 1797, 64)],
)
def test_only_the_measurements_are_numeric(name, rows, features):
    assert kt.load(name).select_dtypes("number").shape == (rows, features)


def test_farms_have_the_published_centres():
    farms = kt.load("farms")
    assert (farms.index.name, list(farms.index)) == ("farm", list(range(1, 19)))
    centres = [(3.383, 14.5, 4.467), (7.75, 45, 10.717), (13.667, 76.667, 17.917)]
    np.testing.assert_allclose(farms.to_numpy().reshape(3, 6, 3).mean(axis=1), centres, atol=1e-3)


def test_the_photo_can_be_rebuilt_from_its_index():
    red = kt.load("photo")["red"].unstack("column").to_numpy()
    assert red.shape == (107, 160)
    blocks = load_sample_image("china.jpg")[:424, :, 0].reshape(106, 4, 160, 4)
    np.testing.assert_allclose(red[:106], blocks.mean(axis=(1, 3)), atol=1)


def test_bad_arguments():
    with pytest.raises(ValueError, match=r"'pengiuns'.*penguins.*one_blob.*businesses"):
        kt.load("pengiuns")
    with pytest.raises(ValueError, match="seed must"):
        kt.load("blobs", seed=1.5)


def test_shop_visits_is_what_its_generator_draws():
    assert_frame_equal(
        kt.load("shop_visits"), pd.DataFrame(customers.shop_visits(np.random.default_rng(0)))
    )


def test_shop_visits_needs_standardising():
    assert agreement("shop_visits", best_kmeans(4)) == 1
    assert agreement("shop_visits", best_kmeans(4), standardize=False) < 0.5


def test_the_gym_has_four_habits_and_height_is_none_of_them():
    members = kt.load("gym_members").drop(columns="plan")
    labels = best_kmeans(4).fit_predict((members - members.mean()) / members.std())
    assert sorted(np.bincount(labels)) == [30, 30, 35, 45]
    explained = members.groupby(labels).transform("mean").var() / members.var()
    assert explained.pop("height_cm") < 0.05 and explained.min() > 0.85


def test_the_customers_segments_appear_only_after_logarithms():
    orders = kt.load("transactions")
    orders["age"] = (orders["date"].max() - orders["date"]).dt.days
    table = orders.groupby("customer").agg({"age": "min", "date": "size", "amount": "sum"})

    def miscount(values):
        labels = best_kmeans(4).fit_predict((values - values.mean()) / values.std())
        return abs(np.sort(np.bincount(labels)) - [60, 120, 210, 210]).sum()

    assert miscount(np.log1p(table)) < 10 and miscount(table) > 200


@pytest.mark.parametrize("name", shapes.SHAPES)
def test_shapes_follow_the_seed_and_have_even_spreads(name):
    table = kt.load(name)
    assert not table.equals(kt.load(name, seed=1))
    assert table["x"].std() == pytest.approx(table["y"].std(), rel=0.15)


def test_blobs_are_clear_but_random_rows_often_get_stuck():
    assert agreement("blobs", best_kmeans(5)) == 1
    starts = [KMeans(5, init="random", n_init=1, random_state=seed) for seed in range(60)]
    assert np.mean([agreement("blobs", start) < 0.9 for start in starts]) > 0.4


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("name", "k", "remedy"),
    [
        ("unequal_sizes", 3, AgglomerativeClustering(3, linkage="single")),
        ("unequal_spreads", 3, GaussianMixture(3, n_init=10, random_state=0)),
        ("stretched", 3, GaussianMixture(3, n_init=10, random_state=0)),
        ("rings", 2, DBSCAN(0.3)),
        ("moons", 2, DBSCAN(0.3)),
        ("outliers", 3, DBSCAN(0.3)),
    ],
)
def test_kmeans_fails_where_another_method_succeeds(name, k, remedy, standardize):
    assert agreement(name, best_kmeans(k), standardize) < 0.6
    assert agreement(name, remedy) > 0.95


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Stand in for GitHub on the loopback address. Yields the file served as "businesses"."""
    content = b"Company,Sales\nA,1\nB,2\n"
    file = tmp_path / "site" / "owner" / "repo" / "abc" / "a folder" / "firms.csv"
    file.parent.mkdir(parents=True)
    file.write_bytes(content)
    digest = hashlib.sha256(content).hexdigest()
    source = downloads.Download("owner/repo", "abc", "a folder/firms.csv", digest, "Company")

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path / "site")) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{site.server_port}")
        monkeypatch.setitem(catalogue.DOWNLOADS, "businesses", source)
        monkeypatch.setenv("KMEANS_TEACH_DATA", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield file
        site.shutdown()


def test_a_download_is_quiet_and_happens_once(served, monkeypatch):
    logged, handler = [], logging.Handler()
    handler.emit = logged.append
    monkeypatch.setattr(pooch.get_logger(), "handlers", [handler])
    assert not catalogue.is_cached("businesses")
    assert kt.load("businesses")["Sales"].to_dict() == {"A": 1, "B": 2}
    assert logged == []
    served.unlink()
    assert catalogue.is_cached("businesses")
    assert len(kt.load("businesses")) == 2


def test_a_changed_copy_is_downloaded_again(served, tmp_path):
    kt.load("businesses")
    (tmp_path / "cache" / "firms.csv").write_text("Company,Sales\nA,99\n")
    assert not catalogue.is_cached("businesses")
    assert len(kt.load("businesses")) == 2


def test_a_wrong_download_is_refused(served):
    served.write_text("Please sign in to the campus network")
    with pytest.raises(ValueError, match="not the published file"):
        kt.load("businesses")


def test_offline_the_error_says_where_to_put_the_file(served, tmp_path, monkeypatch):
    def no_network(*args, **kwargs):
        raise OSError("Network is unreachable")

    monkeypatch.setattr("socket.socket.connect", no_network)
    with pytest.raises(ValueError, match="out of reach") as error:
        kt.load("businesses")
    assert str(tmp_path.resolve() / "cache" / "firms.csv") in str(error.value)


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="../shared/data/published is not here")
@pytest.mark.parametrize(
    ("name", "shape"),
    [("website_visits", (106, 2)), ("mall_customers", (200, 5)), ("businesses", (22, 5))],
)
def test_the_published_files_serve_as_a_cache(name, shape, monkeypatch):
    monkeypatch.setenv("KMEANS_TEACH_DATA", str(PUBLISHED))
    assert catalogue.is_cached(name)  # Checked first, so that a wrong hash never reaches GitHub.
    assert kt.load(name).shape == shape
