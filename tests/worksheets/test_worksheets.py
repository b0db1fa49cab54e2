"""Worksheets, keys and question banks, redone from what they print."""

import csv
import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from sites import AXE, need_parts

import kmeans_teach as kt
from kmeans_teach.worksheets import typesetting
from kmeans_teach.worksheets.class_set import class_set
from kmeans_teach.worksheets.fonts import family_with, width
from kmeans_teach.worksheets.handout import handout

EXAM = {"init": ["A1", "B1", "C1"], "standardize": False}


def printed(sheet):
    return [words for _, words, *_ in sheet.figure().artists[0].pieces]


def numbers(text):
    found = re.findall(r"-?\d[\d,]*\.?\d*", re.sub("[,;] ", " ", text.replace("−", "-")))
    return np.array([Fraction(x.replace(",", "")) for x in found])


def by_hand(points, centroids, power):
    """Every answer, in exact fractions, under the names that the banks and the CSV use."""
    points, centroids = (np.array([numbers(x) for x in xs]) for xs in (points, centroids))
    answers = {}
    for turn in "iteration1", "iteration2", "iteration3":
        table = (abs(points[:, None] - centroids) ** power).sum(axis=2)
        assert all(sorted(row)[0] < sorted(row)[1] for row in table)
        labels = table.argmin(axis=1)
        for letter, row, label in zip("ABCDEFGHIJKLMNOP", table, labels, strict=False):
            if turn == "iteration1":
                answers |= {f"{turn}_{letter}_to_{c}": d for c, d in enumerate(row)}
            answers[f"{turn}_{letter}_cluster"] = label
        answers[f"{turn}_{'WSS' if power == 2 else 'cost'}"] = table.min(axis=1).sum()
        centroids = np.array([points[labels == c].mean(axis=0) for c in range(len(centroids))])
        for c, centroid in enumerate(centroids if turn != "iteration3" else []):
            answers |= {f"{turn}_centroid_{c}_{'xy'[f]}": x for f, x in enumerate(centroid)}
    return {name: float(answer) for name, answer in answers.items()}


def test_a_seed_always_gives_the_same_sheet():
    assert repr(kt.worksheet(1)) == (
        "Sheet 1: A (8, 6), B (8, 8), C (2, 2), D (2, 3), E (2, 1), F (7, 7), G (3, 9)\n"
        "Start: 0 (4, 9), 1 (8, 2)"
    )


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize(("points", "k"), [(5, 2), (7, 2), (16, 2), (7, 3), (9, 4), (16, 4)])
def test_generated_sheets_suit_a_pencil(points, k, features, metric):
    sheet = kt.worksheet(3, points=points, k=k, features=features, metric=metric)
    assert sheet.start.shape == (k, features) and not (sheet.points % 1).any()
    assert len(np.unique(sheet.points, axis=0)) == points
    steps = list(kt.steps(sheet.points, sheet.start, metric=metric))
    assert len(steps) == 6 and steps[-1].converged
    assert not any((step.centroids % 0.5).any() for step in steps)
    by_hand(sheet.solution.points, sheet.solution.iterations[0].centroids, 1 + (metric[0] == "e"))


def test_only_the_key_has_the_answers():
    sheet = kt.worksheet(1)
    blank, key = (" ".join(printed(page)) for page in (sheet, sheet.key))
    for answer in "14.5 = 24", "moves to", "switched)", "(6.5, 7.5)":
        assert answer in key and answer not in blank


@pytest.mark.parametrize(
    ("center", "end", "cost"),
    [
        ("mean", ["(3.667, 9)", "(7, 4.333)", "(1.5, 3.5)"], "12.67"),
        ("median", ["(4, 9)", "(7, 4)", "(1.5, 3.5)"], "12"),
        ("medoid", ["(2, 10)", "(7, 5)", "(1, 2)"], "16"),
    ],
)
def test_the_exam_question_has_its_model_answer(center, end, cost):
    run = kt.kmeans(kt.load("eight_points"), 3, metric="manhattan", center=center, **EXAM)
    key = kt.worksheet(run.named("PQR")).key
    assert "A2|(2, 5)|5|6|4|R" in "|".join(printed(key))
    words = " ".join(printed(key))
    assert "P is at {}, Q is at {} and R is at {}".format(*end) in words
    assert f"= {cost} Cluster P has" in words and f"Iteration {run.n_iter}" in words


@pytest.mark.parametrize("seed", range(30))
def test_an_instructors_own_key_survives_a_calculator(seed):
    rng = np.random.default_rng(seed)
    table = rng.normal(size=(rng.integers(5, 20), rng.integers(1, 5))) * 10.0 ** rng.integers(-1, 4)
    metric, center = rng.choice(["euclidean", "manhattan"]), rng.choice(["mean", "medoid"])
    options = {"metric": str(metric), "center": str(center), "standardize": seed % 3 == 0}
    run = kt.kmeans(table.round(rng.choice([2, 9])), 3, init="box", restarts=1, **options)
    sheet, power = kt.worksheet(run), 2 if metric == "euclidean" else 1
    assert (sheet.run.labels == run.labels).all()

    def gives(value, text):
        return abs(value - numbers(text)[0]) < 0.5 / 10 ** len(text.partition(".")[2])

    points = np.array([numbers(point) for point in sheet.solution.points])
    for iteration in sheet.solution.iterations:
        centroids = np.array([numbers(centroid) for centroid in iteration.centroids])
        redone = (abs(points[:, None] - centroids) ** power).sum(axis=2) ** (1 / power)
        assert all(map(gives, redone.flat, np.ravel(iteration.distances)))
        _, terms, total = iteration.cost.split(" = ")
        winners = redone.min(axis=1) ** (2 if run.method.lowers_wss else 1)
        assert all(map(gives, winners, terms.split(" + "))) and gives(numbers(terms).sum(), total)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_a_long_run_goes_on_to_more_pages_with_its_names_as_text(tmp_path):
    table = pd.DataFrame({"$x_$ <b>": np.geomspace(1, 900, 30).round(1)})
    run = kt.kmeans(table, 3, init=[1, 1.3, 1.6], standardize=False)
    for sheet in kt.worksheet(run), kt.worksheet(1):
        path = sheet.key.save(tmp_path / "key.pdf")
        text = subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")
        assert len(re.findall(r"Iteration\s+\d+", text)) == sheet.run.n_iter
        assert f"difference in {sheet.run.columns[0]}" in " ".join(text.split())
        assert (text.count("\f") > 1) == (sheet.seed is None)


@pytest.mark.parametrize("features", [1, 2])
def test_the_largest_question_is_within_the_limits_of_canvas(features, tmp_path):
    path = kt.worksheet(1, points=16, k=4, features=features).save(tmp_path / "bank.zip")
    with ZipFile(path) as package:
        assert b"moves to the mean" in package.read(package.namelist()[1])


def test_the_largest_run_stays_on_the_paper_with_its_names_in_full():
    rows = [f"the {n}th village along the northern road" for n in range(30)]
    columns = [f"metres travelled on the way to school in week {n}" for n in range(4)]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 4)), rows, columns)
    run = kt.kmeans(table, 6, max_iter=1, restarts=1).named(
        [f"the {n}s who walk" for n in range(6)]
    )
    pages = handout(kt.worksheet(run).question, "", worked=True, split=True, built_in=False)
    for (x, y), words, *_ in (piece for page in pages for piece in page.artists[0].pieces):
        assert y < 11.2 and x > 0.5 and x + width(words) < 7.8
        assert not re.search(r"\w…|…\w", words)


def cities():
    table = pd.DataFrame({"x": [1, 2, 8, 9], "<i>y": [1, 3, 7, 9]}, ["北京", "上海", "Oslo", "Rio"])
    return kt.worksheet(kt.kmeans(table, 2, standardize=False))


@pytest.mark.skipif(not family_with("北"), reason="needs a Chinese font")
@pytest.mark.filterwarnings("error:Glyph")
def test_other_scripts_are_set_in_a_font_that_has_them(tmp_path):
    assert b"LastResort" not in cities().key.save(tmp_path / "key.pdf").read_bytes()


def test_letters_that_no_font_has_are_refused_on_paper_but_not_in_html(tmp_path, monkeypatch):
    monkeypatch.setattr(typesetting, "family_with", lambda letter: letter != "北")
    with pytest.raises(ValueError, match=r"北京.*sheet\.html"):
        cities().save(tmp_path / "sheet.pdf")
    assert not list(tmp_path.iterdir())
    page = cities().save(tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert "北京 at (1, 1)" in page and "<i>" not in page


def test_the_web_pages_pass_axe_and_fit_a_phone(page, tmp_path):
    need_parts()
    axe = AXE.files("axe.min.js")["axe.min.js"].decode()
    page.set_viewport_size({"width": 320, "height": 800})
    topics = "steps", "scaling", "starts", "silhouette", "profile"
    for sheet in cities(), *(kt.worksheet(1, topic=topic) for topic in topics):
        for shown in sheet, sheet.key:
            page.goto(shown.save(tmp_path / "sheet.html").as_uri())
            page.evaluate(axe)
            result = page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
            assert result["violations"] == []
            assert page.evaluate("document.documentElement.scrollWidth") <= 320
            assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")


def test_what_cannot_be_a_sheet_is_refused(tmp_path):
    few = [0, 1, 5, 9]
    huge = kt.kmeans(np.multiply(few, 1e9), 2, standardize=False)
    for make, words in [
        (lambda: kt.worksheet(kt.kmeans(np.arange(31), 2)), "30 points"),
        (lambda: kt.worksheet(kt.kmeans(few, 2, method="macqueen")), "lloyd"),
        (lambda: kt.worksheet(kt.kmeans(few, 2), k=3), "its own"),
        (lambda: kt.worksheet(few), "or a run"),
        (lambda: kt.worksheet(huge).save(tmp_path / "bank.xml"), "Change the units"),
        (lambda: kt.worksheet(topic="scale"), "scaling"),
        (lambda: kt.worksheet(topic="scaling", k=3), "Only the topic steps"),
        (lambda: kt.worksheet(kt.kmeans(few, 2), topic="starts"), "its own steps"),
        (lambda: kt.worksheet(k=4), "from 9 to 16"),
        (lambda: kt.worksheet(features=3), "one or two"),
        (lambda: class_set(1, 1, tmp_path / "sheets.png"), "'.pdf'"),
        (lambda: class_set(1, 1, tmp_path, qti=tmp_path / "bank.xml"), "'.zip'"),
    ]:
        with pytest.raises(ValueError, match=words):
            make()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("design", [{}, {"points": 8, "k": 3, "metric": "manhattan"}])
def test_the_banks_and_the_csv_have_the_answers_to_their_own_questions(design, tmp_path):
    banks = {"moodle": tmp_path / "bank.xml", "qti": tmp_path / "bank.zip"}
    paths = class_set(3, 5, tmp_path / "sheets.pdf", **banks, **design)
    assert [p.name for p in paths[:3]] == ["sheets.pdf", "sheets-keys.pdf", "sheets-answers.csv"]
    assert paths[0].read_bytes().startswith(b"%PDF")
    rows = list(csv.DictReader(paths[2].read_text().splitlines()))
    category, *clozes = ElementTree.parse(banks["moodle"]).getroot()
    assert category.findtext("category/text").startswith("$course$/")
    with ZipFile(banks["qti"]) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        quiz = ElementTree.fromstring(package.read(manifest.find(".//{*}file").get("href")))
    (group,) = quiz.findall("{*}assessment/{*}section/{*}section")
    assert group.findtext(".//{*}selection_number") == "1"
    assert len({row["points"] for row in rows}) == 3

    for row, cloze, item in zip(rows, clozes, group.findall("{*}item"), strict=True):
        points, start = row["points"].split("; "), row["start"].split("; ")
        answers = by_hand(points, start, power=1 if design else 2)
        assert {name: float(row[name]) for name in list(row)[3:]} == answers

        moodle, canvas = cloze.findtext("questiontext/text"), item.findtext(".//{*}mattext")
        assert all(spot in moodle and spot in canvas for spot in points + start)
        boxes = re.findall(r"\{1:NUMERICAL:=([\d.]+):0\.01\}", moodle)
        assert list(map(float, boxes)) == list(answers.values())
        assert re.findall(r"\[(\w+)\]", canvas) == list(answers)
        for name, blank in zip(answers, item.findall(".//{*}response_lid"), strict=True):
            spellings = [x.text for x in blank.findall("{*}render_choice//{*}mattext")]
            assert blank.get("ident") == f"response_{name}"
            assert {float(x.replace(",", ".")) for x in spellings} == {answers[name]}
        key = cloze.findtext("generalfeedback/text")
        assert "moves to the mean" in key and key == item.findtext("{*}itemfeedback//{*}mattext")
