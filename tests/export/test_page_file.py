"""The player as one HTML file."""

import base64
import gzip
import json
import re

import numpy as np
import pandas as pd
import pytest

import kmeans_teach as kt

NASTY = ["</script><b>cost $", "$ per \\frac{ $ <!--"]


@pytest.fixture(scope="module")
def nasty():
    table = pd.DataFrame([[0, 0], [1, 0], [5, 5]], ["<i>$a$", "b", "c"], NASTY)
    return kt.kmeans(table.assign(secret="hush"), 2)


def test_html_holds_only_what_was_clustered(nasty, tmp_path):
    page = kt.save(nasty, tmp_path / "run.html").read_text(encoding="utf-8")
    assert page.count("</script>") == 2 and "<b>" not in page
    contents = json.loads(re.search('id="contents">(.*?)</script>', page)[1])
    hidden = b"".join(gzip.decompress(base64.b64decode(z)) for z in contents["arithmetic"].values())
    assert "<i>$a$" in hidden.decode() and not re.search("secret|hush", page + hidden.decode())


@pytest.mark.parametrize(("features", "k"), [(2, 3), (6, 10)])
def test_200_points_fit_in_2_mb(tmp_path, features, k):
    points = np.random.default_rng(1).normal(size=(200, features))
    run = kt.kmeans(points, k, init="partition", restarts=1)
    assert kt.save(run, tmp_path / "run.html").stat().st_size < 2e6
