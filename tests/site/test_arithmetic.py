"""The arithmetic that a site carries, so that a click need not wait for Python."""

import gzip
import json
from base64 import b64decode

import numpy as np

import kmeans_teach as kt
from kmeans_teach.activities.player import play
from kmeans_teach.site import arithmetic
from kmeans_teach.site.portable import captured


def opened(pieces):
    return [json.loads(gzip.decompress(b64decode(piece))) for _, piece in pieces]


def test_it_is_what_python_would_answer_and_names_no_row(penguins, tmp_path, monkeypatch):
    monkeypatch.setenv("KMEANS_TEACH_PARTS", str(tmp_path))
    table = penguins[:60].set_axis([f"SECRET {row}" for row in range(60)])
    run = kt.kmeans(table, 3)
    pieces = arithmetic.worked_out(b64decode(captured(play(run))["pickle"]))
    files = opened(pieces)
    assert [first for first, _ in pieces] == [file[0]["row"] for file in files]
    assert "SECRET" not in str(files)
    found = {workings["row"]: workings["pictures"][0] for file in files for workings in file}
    assert list(found) == run.features.rows.tolist()
    for step in range(len(run.steps)):
        assert found[41][step]["lines"] == kt.explain(run, 41, step).working()["lines"]


def test_a_large_run_has_the_steps_round_its_first_and_a_huge_one_has_none(monkeypatch):
    monkeypatch.setattr(arithmetic, "MOST_PANELS", 100)
    points = np.random.default_rng(0).random((101, 2))
    run = kt.kmeans(points[:30], 4, init=points[:4] / 9)
    workings = opened(arithmetic.pieces(play(run, step=4)))[0][0]
    assert (workings["first"], len(workings["pictures"][0])) == (3, 3)
    assert arithmetic.pieces(play(kt.kmeans(points, 2))) == []
