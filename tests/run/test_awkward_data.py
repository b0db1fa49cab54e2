"""Every public function, on the data that people give it by accident."""

import re

import numpy as np
import pandas as pd
import pytest

import kmeans_teach as kt

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
RNG = np.random.default_rng(0)
CLOUD = RNG.normal(size=(40, 2))
RAW = {"standardize": False}
CASES = {
    "one row": (pd.DataFrame({"a": [1.0], "b": [2.0]}), 1, {}),
    "one feature": (CLOUD[:, 0], 2, {}),
    "k is 1": (CLOUD, 1, {}),
    "k is n": (CLOUD[:5], 5, {}),
    "k is 30": (CLOUD, 30, {}),
    "duplicates": ([[0, 0], [1, 1], [5, 2]] * 20, 3, {}),
    "all alike": ([[3, 3, 3]] * 6, 1, RAW),
    "on a line": (np.column_stack([CLOUD[:, 0], np.ones(40)]), 2, RAW),
    "huge": (CLOUD * 1e300, 2, {}),
    "huge, unscaled": (CLOUD * 1e120, 2, RAW),
    "tiny": (CLOUD * 1e-300, 2, {}),
    "tiny, unscaled": (CLOUD * 1e-120, 2, RAW),
    "timestamps": (CLOUD + 1.7e12, 2, RAW),
    "500 features": (RNG.normal(size=(30, 500)), 3, {}),
    "names": (pd.DataFrame(CLOUD, columns=["Ёлка " * 60, "μήκος\n($)"]), 2, {}),
    "unconverged": (CLOUD, 4, {"max_iter": 1}),
    "hartigan": (CLOUD, 3, {"method": "hartigan", "init": "partition", "restarts": 1}),
    "a flat cube": (np.column_stack([CLOUD, np.ones(40)]), 2, {"standardize": "minmax"}),
    "logs of zeros": (np.column_stack([np.zeros(40), abs(CLOUD)]), 2, {"log": True}),
    "logs beside thousands": (abs(CLOUD) * 1e4, 2, {"log": [0], **RAW}),
    "logs of huge values": (abs(CLOUD) * 1e300, 2, {"log": True}),
    "medians of ties": (CLOUD.round(), 3, {"metric": "manhattan", "center": "median", **RAW}),
    "medoids of one feature": (CLOUD[:9, 0], 3, {"center": "medoid"}),
    "an empty cluster": (CLOUD, 3, {"metric": "manhattan", "init": [[0, 0], [1, 1], [50, 50]]}),
    "swaps": (CLOUD, 6, {"swaps": True, "init": "partition", "restarts": 1}),
}
OUTLIER = {"type": "control", "name": "outlier", "value": True}
NOT_A_NUMBER = re.compile(r"\b(nan|inf|infinity)\b", re.IGNORECASE)


def test_the_check_would_catch_a_missing_number():
    assert all(map(NOT_A_NUMBER.search, ["WSS is nan.", "(−inf)²", "nan%", '{"cost": NaN}']))
    assert not NOT_A_NUMBER.search("finance information")


def drawn(result):
    png = result._repr_png_()
    return png is None or png[0].startswith(b"\x89PNG")


def reports_on(run, data, options):
    options = {
        name: value for name, value in options.items() if name not in ("init", "restarts", "swaps")
    }
    reports = [kt.silhouette(run), kt.profile(run), kt.diagnose(run)]
    return [
        *reports,
        kt.choose_k(data, range(1, 4), **options),
        kt.restarts(data, run.k, tries=3, **options),
    ]


@pytest.mark.parametrize("case", CASES)
def test_everything_works_or_says_why_not(case):
    data, k, options = CASES[case]
    run = kt.kmeans(data, k, **options)
    assert run.sizes.sum() == len(data)
    assert run.cluster_wss.sum() == pytest.approx(run.wss)
    assert not run.converged or run.predict(data).tolist() == run.labels.tolist()

    player = kt.compare(run, run, point=0)
    playground = kt.playground(data, k, standardize=run.standardize)
    results = [run, kt.explain(run, 0), kt.explain(run, 0, 2), kt.explain(run), player, playground]
    texts = [*map(repr, results + reports_on(run, data, options)), *kt.narrate(run)]
    texts += [player.activity.view(), playground.activity.handle(OUTLIER)]
    assert not [text for text in texts if NOT_A_NUMBER.search(text)]
    assert drawn(kt.plot(run, point=0))

    try:
        quiz = kt.quiz(run)
    except ValueError as error:
        assert re.search("two features|too short|single points or swaps", str(error))
    else:
        assert quiz.question


@pytest.mark.thorough
@pytest.mark.parametrize("case", CASES)
def test_every_picture_and_file_can_be_made(case, tmp_path):
    data, k, options = CASES[case]
    run = kt.kmeans(data, k, **options)
    figures = [kt.storyboard(run, most=3), kt.scatter(data, run, centroids=True)]
    assert all(map(drawn, reports_on(run, data, options) + figures))
    for ending in "html", "gif":
        assert kt.save(run, tmp_path / f"a.{ending}", seconds=0.05).stat().st_size > 5000
