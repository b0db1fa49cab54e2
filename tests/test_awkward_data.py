"""Every public function, on the data that people give it by accident."""

import numpy as np
import pandas as pd
import pytest

import kmeans_teach as kt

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
}


def drawn(result):
    png = result._repr_png_()
    return png is None or png[0].startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@pytest.mark.parametrize("case", CASES)
def test_everything_works_or_says_why_not(case, tmp_path):
    data, k, options = CASES[case]
    run = kt.kmeans(data, k, **options)
    assert run.sizes.sum() == len(data)
    assert run.cluster_wss.sum() == pytest.approx(run.wss)
    assert not run.converged or run.predict(data).tolist() == run.labels.tolist()

    reports = [kt.silhouette(run), kt.profile(run), kt.diagnose(run)]
    reports.append(kt.choose_k(data, range(1, 4), **options))
    if "init" not in options:
        reports.append(kt.restarts(data, k, tries=3, **options))
    player = kt.compare(run, run, point=0)
    playground = kt.playground(data, k, standardize=run.standardize)
    playground.outlier.click()
    texts = [*map(repr, [run, kt.explain(run, 0), player, playground, *reports]), *kt.narrate(run)]
    assert not [text for text in texts if "nan" in text.lower().split() or "inf" in text.split()]
    assert "NaN" not in player.stage.workings + player.stage.scene["panes"][0]["frames"]
    assert all(map(drawn, [*reports, kt.plot(run, point=0), kt.storyboard(run, most=3)]))
    assert drawn(kt.scatter(data, run))
    for ending in "html", "gif":
        assert kt.save(run, tmp_path / f"a.{ending}", seconds=0.05).stat().st_size > 5000

    try:
        quiz = kt.quiz(run)
    except ValueError as error:
        assert "two features" in str(error) or "too short" in str(error)
    else:
        assert quiz.question
