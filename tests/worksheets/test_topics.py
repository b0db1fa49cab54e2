"""Every topic, worked from what its sheet prints, against its key, its CSV and both banks."""

import csv
import re
import shutil
import subprocess
from base64 import b64decode
from fractions import Fraction
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.metrics import silhouette_samples

import kmeans_teach as kt
from kmeans_teach.cli import main

SHEETS = 8


def tables(article):
    return [
        np.array([[cell.text.strip() for cell in row(["th", "td"])] for row in table("tr")][1:])
        for table in article("table")
    ]


def places(cells):
    return np.array([re.findall(r"-?[\d.]+", cell.replace("−", "-")) for cell in cells], float)


def winner(values):
    assert np.diff(np.sort(values))[0] > 0.01
    return int(np.argmin(values))


def scaling(sheet):
    values = tables(sheet)[0][:, 1:3].astype(float)
    z = zscore(values, ddof=1)
    answers = [*z.flat, *np.column_stack([values.mean(0), values.std(0, ddof=1)]).flat]
    for points in values, z:
        squares = cdist(points[:1], points[1:], "sqeuclidean")[0]
        answers += [*squares, "BCDE"[winner(squares)]]
    assert answers[-1] != answers[-6] and values.min() > 17
    return answers


def starts(sheet):
    first, _, endings = tables(sheet)
    points, answers = dict(zip(first[:, 0], places(first[:, 1]), strict=True)), []
    every = list(points.values())
    picks = [points[name] for name in re.findall(r"pick was (\w)", sheet.text)]
    for picked in picks[:1], picks:
        squares = cdist(every, picked, "sqeuclidean").min(axis=1)
        answers += [*np.column_stack([squares, 100 * squares / squares.sum()]).flat, squares.sum()]
    totals = []
    for row in endings:
        groups = [[points[name] for name in cell.split(", ")] for cell in row[1:4]]
        squares = cdist(np.vstack(groups), [np.mean(g, axis=0) for g in groups], "sqeuclidean")
        assert list(map(winner, squares)) == [c for c, g in enumerate(groups) for _ in g]
        totals.append(squares.min(axis=1).sum())
    return [*answers, *totals, winner(totals) + 1]


def silhouette(sheet):
    (table,) = tables(sheet)
    x, labels = table[:, 1:3].astype(float).T
    scores, answers = silhouette_samples(x[:, None], labels), []
    for own, label, score in zip(x, labels, scores, strict=True):
        a = np.mean(abs(x - own)[(labels == label) & (x != own)])
        b = min(np.mean(abs(x - own)[labels == other]) for other in set(labels) - {label})
        answers += [a, b, round(score, 2)]
    assert round(scores.mean(), 2) == round(scores.round(2).mean(), 2)
    return [*answers, round(scores.mean(), 2), table[winner(scores), 0]]


def profile(sheet):
    curve, clusters, _ = tables(sheet)
    wss = curve[:, 1].astype(float)
    # The usual three ways to find an elbow must agree.
    (elbow,) = {
        np.diff(wss, 2).argmax() + 2,
        np.diff(np.log(wss), 2).argmax() + 2,
        (np.linspace(wss[0], wss[-1], len(wss)) - wss).argmax() + 1,
    }
    sizes, age, visits, spend = clusters[:, 1:5].astype(float).T
    answers = [*-np.diff(wss), elbow, 100 * (1 - wss[elbow - 1] / wss[0]), *sizes * spend]
    answers += [winner(-sizes * spend), np.average(spend, weights=sizes)]
    assert set(visits.argsort()[2:]) == {age.argmin(), age.argmax()}
    assert set(visits.argsort()[:2]) == {spend.argmin(), spend.argmax()}
    return [*answers, winner(age), winner(-age), winner(-spend), winner(spend)]


def steps(sheet):
    points = places(tables(sheet)[0][:, 1])
    centroids, answers = places(re.findall(r"is at (\(.*?\))", sheet.text)), []
    power = 1 if "Work out each point's squared" in sheet.text else 0.5
    before = None
    while True:
        squares = cdist(points, centroids, "sqeuclidean")
        labels = squares.argmin(axis=1)
        asked = [squares**power, labels] if before is None else [labels]
        answers += [*np.column_stack(asked).flat, squares.min(axis=1).sum()]
        if np.array_equal(labels, before):
            return answers
        before, centroids = labels, pd.DataFrame(points).groupby(labels).mean().to_numpy()
        answers += [*centroids.flat]


def same(typed, answers, within=1e-9):
    return all(
        text == x if isinstance(x, str) else abs(float(text.replace("−", "-")) - x) <= within
        for text, x in zip(typed, answers, strict=True)
    )


def assert_banks_accept(answers, cloze, item, within):
    boxes = re.findall(
        r"\{1:(?:NUMERICAL|SHORTANSWER):=([^:}]+)", cloze.findtext(".//*[@format]/text")
    )
    assert same(boxes, answers, within)
    blanks = item.findall(".//{*}response_lid")
    names = [blank.get("ident").removeprefix("response_") for blank in blanks]
    assert re.findall(r"\[(\w+)\]", item.findtext(".//{*}mattext")) == names
    assert len(set(names)) == len(names)
    for blank, answer in zip(blanks, answers, strict=True):
        forms = [x.text.replace(",", ".") for x in blank.findall("{*}render_choice//{*}mattext")]
        assert (answer if isinstance(answer, str) else f"{round(answer, 2):zg}") in forms
        assert same(forms, [answer] * len(forms), 0.00501)


def qti_items(path):
    with ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        quiz, *pictures = (file.get("href") for file in manifest.findall(".//{*}file"))
        text = package.read(quiz).decode()
        assert re.findall(r'FILEBASE%24/([^"]+)', text) == pictures
        assert all(package.read(picture).startswith(b"\x89PNG") for picture in pictures)
    return ElementTree.fromstring(text).findall(".//{*}item")


@pytest.fixture(scope="module", params=[steps, scaling, starts, silhouette, profile])
def written(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    command = ["worksheet", "--topic", request.param.__name__, "--count", SHEETS, "--html"]
    command += ["-o", folder / "s.pdf", "--moodle", folder / "s.xml", "--qti", folder / "s.zip"]
    assert main(list(map(str, command))) == 0
    pages = (
        BeautifulSoup((folder / f"{n}.html").read_bytes(), "html.parser") for n in ("s", "s-keys")
    )
    return request.param, folder, *(page("article") for page in pages)


def test_the_csv_and_both_banks_have_the_answers_to_the_sheet(written):
    solve, folder, sheets, _ = written
    rows = list(csv.reader((folder / "s-answers.csv").read_text().splitlines()))[1:]
    clozes = ElementTree.parse(folder / "s.xml").findall("*[@type='cloze']")
    assert len({tuple(row[1:]) for row in rows}) == SHEETS
    for sheet, row, cloze, item in zip(
        sheets, rows, clozes, qti_items(folder / "s.zip"), strict=True
    ):
        answers = solve(sheet)
        assert same(row[-len(answers) :], answers)
        assert_banks_accept(answers, cloze, item, 0.00501 if solve is silhouette else 1e-9)
        # The bank's question can be worked from its own text too.
        assert solve(BeautifulSoup(cloze.findtext("questiontext/text"), "html.parser")) == answers
        assert (cloze.find("questiontext/file") is None) == (sheet.img is None)
        assert not sheet.img or b64decode(cloze.findtext("questiontext/file"))[1:4] == b"PNG"


def test_the_key_fills_the_sheet_and_its_sums_survive_a_calculator(written):
    solve, _, sheets, keys = written
    for sheet, key in zip(sheets, keys, strict=True):
        sums = [line for paragraph in key(class_="working") for line in paragraph.stripped_strings]
        chains = re.findall(r"[(\d−][-−\d\s.+×/()²]*(?: = [-−\d .+×/()²]*\d)+", "|".join(sums))
        assert len(chains) >= 3
        for chain in chains:
            chain = chain.translate(str.maketrans({"−": "-", "×": "*", "²": "**2"}))
            exact = re.sub(r"[\d.]+", r"Fraction('\g<0>')", chain)
            *sides, result = (eval(side, {"Fraction": Fraction}) for side in exact.split("="))
            assert all(round(side, 2) == result for side in sides), chain
        if solve is steps:  # whose key is checked in test_worksheets.py
            continue
        answers, in_tables = solve(sheet), iter(key("td"))
        cells = {id(cell.input): next(in_tables).text.strip() for cell in sheet("td")}
        for box, answer in zip(sheet.select("section input"), answers, strict=True):
            shown = answer if isinstance(answer, str) else f"{answer:zg}"
            if id(box) in cells:
                assert same([cells[id(box)]], [answer])
            else:
                assert re.search(rf"(is|=|,|number|Cluster) {shown}\b", " ".join(sums))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_each_pdf_page_has_the_numbers_of_its_web_page(written):
    _, folder, sheets, keys = written
    for name, articles in ("s", sheets), ("s-keys", keys):
        command = ["pdftotext", "-layout", folder / f"{name}.pdf", "-"]
        text = subprocess.check_output(command, encoding="utf-8").replace("–", "−")
        for page, article in zip(text.split("\f")[:-1], articles, strict=True):
            for row in (row for table in tables(article) for row in table):
                assert " ".join(filter(None, row)) in " ".join(page.split())


@pytest.mark.parametrize("names", [None, ["big {1:SA:=x}", "[iteration1_WSS] <b>", "small"]])
def test_an_instructors_own_run_is_a_bank_too(names, tmp_path):
    run = kt.kmeans(kt.load("eight_points"), 3, init=["A1", "B1", "C1"], standardize=False)
    sheet = kt.worksheet(run.named(names) if names else run)
    (cloze,) = ElementTree.parse(sheet.save(tmp_path / "s.xml")).findall("*[@type='cloze']")
    (item,) = qti_items(sheet.save(tmp_path / "s.zip"))
    text = BeautifulSoup(cloze.findtext("questiontext/text"), "html.parser")
    answers = steps(text)
    if names:  # they cannot be typed, so the clusters go by numbers from 1
        assert "type 1 for big {1:SA:=x}" in text.text and not text.b
        assert "{1:SA" not in cloze.findtext("questiontext/text")
        answers = [
            x + b.name.endswith("cluster")
            for x, b in zip(answers, sheet.question.blanks(), strict=True)
        ]
    assert_banks_accept(answers, cloze, item, 1e-4)
