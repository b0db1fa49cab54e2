"""A fitted scikit-learn model becomes a run that is exactly that model."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import preprocessing as prep
from sklearn.base import clone
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_sample_image, load_wine
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

import kmeans_teach as kt

WINE = load_wine(as_frame=True).data
X = WINE.to_numpy()
BIRDS = kt.load("penguins")
MEASURES = list(BIRDS.select_dtypes("number"))


def assert_is_the_model(run, model):
    assert_array_equal(run.labels, model.labels_)
    assert_array_equal(run.steps[-1].centroids, model.cluster_centers_)
    assert (run.wss, run.n_iter) == (model.inertia_, model.n_iter_)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"n_init": 5},
        {"init": "random"},
        {"tol": 0.05, "n_init": 3},
        {"max_iter": 2, "init": "random", "n_init": 2},
        {"algorithm": "elkan"},
        {"init": X[:5]},
        {"init": np.vstack([X[:3], X[:2] + 5000])},  # two clusters start empty
        {"init": lambda points, k, random_state: random_state.permutation(points)[:k]},
    ],
)
def test_every_update_is_the_models_own(options, seed):
    model = KMeans(5, random_state=seed, **options).fit(X)
    run = kt.from_sklearn(model, X)
    assert_is_the_model(run, model)
    assert "model" not in run.init and min(run.restart_wss) == pytest.approx(model.inertia_)
    assert run.steps[-1].iteration == model.n_iter_ + ("once more" in " ".join(run.notes))
    for step in [step for step in run.steps if step.kind == "update"][:3]:
        so_far = KMeans(5, init=run.steps[0].centroids, max_iter=step.iteration, tol=0).fit(X)
        assert_allclose(step.centroids, so_far.cluster_centers_)
    assert len(kt.narrate(run)) == len(run.steps)


@pytest.mark.parametrize("ending", [{"tol": 0.3}, {"max_iter": 1}])
@pytest.mark.parametrize("seed", [0, None])
def test_a_model_that_stopped_early_stays_stopped(ending, seed):
    points = np.random.default_rng(0).normal(size=(2000, 2))
    model = KMeans(6, random_state=seed, **ending).fit(points)
    run = kt.from_sklearn(model, points)
    assert_is_the_model(run, model)
    assert [run.ending] == list(ending)


@pytest.mark.parametrize("data", [X.astype("float32"), X.round().astype(int), sparse.csr_array(X)])
def test_other_kinds_of_array(data):
    model = KMeans(3, random_state=0).fit(data)
    run = kt.from_sklearn(model, data)
    assert_is_the_model(run, model)
    assert run.init == "greedy-k-means++"


def test_without_a_seed_only_the_end_is_shown():
    model = KMeans(3, tol=0).fit(WINE)
    run = kt.from_sklearn(model, WINE)
    assert_is_the_model(run, model)
    assert run.converged and "random_state=0" in repr(run)
    assert_allclose(run.steps[0].centroids, model.cluster_centers_)


UNDOABLE = {
    "standard": [prep.StandardScaler()],
    "min-max": [prep.MinMaxScaler((-1, 1))],
    "robust": ["passthrough", prep.RobustScaler()],
    "logs": [prep.FunctionTransformer(np.log1p), prep.StandardScaler(with_mean=False)],
    "power": [prep.PowerTransformer()],
    "columns": [
        make_column_transformer(
            (make_pipeline(prep.FunctionTransformer(np.log), prep.MaxAbsScaler()), ["proline"]),
            (prep.StandardScaler(), [6, 0]),
        )
    ],
}


@pytest.mark.parametrize("name", UNDOABLE)
def test_a_pipeline_is_shown_in_original_units(name):
    model = clone(make_pipeline(*UNDOABLE[name], KMeans(3, random_state=0))).fit(WINE)
    run = pickle.loads(pickle.dumps(kt.from_sklearn(model, WINE.assign(cellar="north"))))
    assert_is_the_model(run, model[-1])
    assert_array_equal(run.features.values, WINE[run.columns])
    centres = WINE[:3].assign(**dict(zip(run.columns, run.centroids.T, strict=True)))
    assert_allclose(model[:-1].transform(centres), model[-1].cluster_centers_, atol=1e-9)
    assert_array_equal(run.predict(WINE * 1.1), model.predict(WINE * 1.1))


def test_a_pipeline_whose_scaler_is_switched_off():
    model = make_pipeline("passthrough", KMeans(3, random_state=0)).fit(WINE)
    run = kt.from_sklearn(model, WINE)
    assert_is_the_model(run, model[-1])
    assert_array_equal(run.predict(WINE * 1.1), model.predict(WINE * 1.1))


def test_gaps_show_the_values_that_the_pipeline_filled_in():
    model = make_pipeline(SimpleImputer(), prep.StandardScaler(), KMeans(3, random_state=0))
    run = kt.from_sklearn(model.fit(BIRDS[MEASURES]), BIRDS)
    assert_allclose(run.features.values[3], BIRDS[MEASURES].mean())
    assert "filled in 8 missing values" in run.notes[0]
    assert_array_equal(run.predict(BIRDS), model.predict(BIRDS[MEASURES]))


@pytest.mark.parametrize(
    "step",
    [
        PCA(4),
        prep.Normalizer(),
        make_column_transformer((prep.OneHotEncoder(), ["island"]), ("passthrough", MEASURES)),
    ],
)
def test_a_pipeline_that_mixes_features_says_so_and_still_predicts(step):
    birds = BIRDS.dropna()
    given = birds if hasattr(step, "transformers") else birds[MEASURES]
    model = make_pipeline(step, KMeans(3, random_state=0)).fit(given)
    run = kt.from_sklearn(model, birds)
    assert "pipeline's output" in run.notes[0]
    assert "unscaled" not in repr(run)
    assert run.predict(birds.iloc[-1]).tolist() == [model[-1].labels_[-1]]
    with pytest.raises(ValueError, match=r"kt\.plot"):
        kt.scatter(birds, by=run, centroids=True)
    assert_array_equal(run.predict(birds), model[-1].labels_)
    assert_array_equal(run.attach(birds[::-1])["cluster"], model[-1].labels_[::-1])


def test_pca_on_wide_data():
    points = np.random.default_rng(0).normal(size=(600, 100))
    model = make_pipeline(PCA(2, random_state=0), KMeans(3, random_state=0)).fit(points)
    assert_is_the_model(kt.from_sklearn(model, points), model[-1])
    with pytest.raises(ValueError, match="fitted on"):
        kt.from_sklearn(model, points + 1)


FITTED = KMeans(3, random_state=0).fit(X)


@pytest.mark.parametrize(
    ("model", "data", "words"),
    [
        (FITTED, X[:100], "178 rows"),
        (FITTED, X[:, :2], "13 features"),
        (FITTED, X[::-1], "same order"),
        (FITTED, X * 1.0001, "on this data it would be"),
        (FITTED, np.where(X > 1500, np.nan, X), "fitted on"),
        (FITTED, "wine.csv", "cannot take"),
        (KMeans(3).fit(WINE), BIRDS, "no column 'alcohol'"),
        (KMeans(3).fit(X, sample_weight=X[:, 0]), X, "sample_weight"),
        (KMeans(3), X, "not been fitted"),
        (MiniBatchKMeans(3), X, "not a MiniBatchKMeans"),
    ],
)
def test_refusals(model, data, words):
    with pytest.raises(ValueError, match=words):
        kt.from_sklearn(model, data)


def test_a_model_given_as_a_run_is_pointed_here():
    with pytest.raises(ValueError, match="from_sklearn"):
        kt.narrate(FITTED)


@pytest.mark.parametrize("take", [kt.worksheet, lambda model: kt.scatter(X, by=model)])
def test_so_is_one_given_in_place_of_a_seed_or_labels(take):
    with pytest.raises(ValueError, match="from_sklearn"):
        take(FITTED)


NINE = np.array([[1, 1], [2, 7], [4, 3], [5, 4], [9, 9], [8, 2], [7, 6], [3, 9], [10, 1]])


def test_the_mean_beside_an_empty_cluster_is_the_one_that_was_taken():
    model = KMeans(3, init=[[1, 1], [50, 50], [9, 9]], max_iter=1).fit(NINE)
    run = kt.from_sklearn(model, NINE)
    assert_allclose(model.cluster_centers_[1:], [[10, 1], [19 / 3, 8]])
    assert repr(kt.explain(run, 4, 2)).splitlines()[-3:-1] == [
        "An empty cluster took point 8. Centroid 2 is now the mean of its 3 other points:",
        "x0: (9 + 7 + 3) / 3 = 19 / 3 = 6.333",
    ]
    assert "leaves point 8 out of the other means" in kt.narrate(run)[2]
    with pytest.raises(ValueError, match="scikit-learn's rules"):
        kt.worksheet(run)


@pytest.mark.parametrize("steps", [[], [prep.StandardScaler()]])
def test_a_sheet_asks_for_the_last_assign_of_a_model_that_stopped(steps):
    points = [[0], [1], [3], [4.5], [10], [20]]
    start = make_pipeline(*steps, prep.FunctionTransformer()).fit_transform(points)[:2]
    model = make_pipeline(*steps, KMeans(2, init=start, max_iter=1)).fit(points)
    solution = kt.worksheet(kt.from_sklearn(model, points)).solution
    assert "Repeat, and stop after 2 assigns." in solution.instructions()
    assert_array_equal(solution.iterations[-1].step.labels, model[-1].labels_)


def test_a_scaler_of_some_columns_is_called_partial():
    some = make_column_transformer((prep.StandardScaler(), ["hue"]), remainder="passthrough")
    run = kt.from_sklearn(make_pipeline(some, KMeans(3, random_state=0)).fit(WINE), WINE)
    assert "13 features, partly standardised" in repr(run)


def test_ties_are_told_as_the_model_settled_them():
    by_rounding = 0
    for seed in range(12):
        points = np.random.default_rng(seed).integers(0, 4, (21, 2))
        run = kt.from_sklearn(
            KMeans(3, init="random", n_init=1, random_state=0).fit(points), points
        )
        start, labels = run.steps[0].centroids.round(), run.steps[1].labels
        lowest = ((points[:, np.newaxis] - start) ** 2).sum(axis=2).argmin(axis=1)
        assert_array_equal(kt.explain(run, step=0).table["nearest"], labels)
        assert ("rounding errors" in kt.narrate(run)[1]) == (labels != lowest).any()
        for point in np.flatnonzero(labels != lowest):
            by_rounding += 1
            ending = f"a rounding error decides and the point will join cluster {labels[point]}."
            assert repr(kt.explain(run, point, 0)).endswith(ending)
    assert by_rounding


@pytest.mark.parametrize("kind", [np.uint8, np.float32])
def test_a_photo_is_replayed_with_every_step(kind):
    pixels = load_sample_image("china.jpg").reshape(-1, 3).astype(kind)
    model = KMeans(4, random_state=0).fit(pixels)
    run = kt.from_sklearn(model, pixels)
    assert_is_the_model(run, model)
    halfway = KMeans(4, random_state=0, max_iter=2).fit(pixels)
    assert_allclose(run.steps[4].centroids, halfway.cluster_centers_, rtol=1e-6)


@pytest.mark.parametrize(
    "scaler", [prep.MinMaxScaler(clip=True), prep.QuantileTransformer(n_quantiles=50)]
)
def test_rows_outside_the_range_are_predicted_as_the_model_does(scaler):
    model = make_pipeline(scaler, KMeans(4, random_state=0)).fit(WINE)
    new = WINE * np.random.default_rng(0).lognormal(size=WINE.shape)
    run = kt.from_sklearn(model, WINE)
    assert_array_equal(run.predict(new), model.predict(new))
    assert_array_equal(run.predict(new.to_numpy()), model.predict(new))


def test_the_first_step_says_why_nothing_moves():
    assert "random_state=0" in kt.narrate(kt.from_sklearn(KMeans(3).fit(X), X))[0]
