"""`explore` as a plain object: its numbers, its work, and its downloads."""

import json
import subprocess
import sys
from base64 import b64encode
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from exploring import MESSY_FILES, YEARS, downloaded, messy, saved_labels, scripts_labels, send

import kmeans_teach as kt
from kmeans_teach.data import limits
from kmeans_teach.explorer.activity import Explorer
from kmeans_teach.explorer.analysis import File

SAMPLES = sorted((Path(__file__).parents[1] / "data/samples").iterdir())


def opened(source, step=0):
    explorer = Explorer(File.of(source))
    send(explorer, "go", step=step)
    return explorer


def upload(explorer, name, contents):
    piece = b64encode(contents).decode()
    return send(explorer, "file", name=name, size=len(contents), at=0, piece=piece)


def elements(tree):
    if isinstance(tree, list):
        yield tree
        for child in tree[2:]:
            yield from elements(child)


def words(tree):
    return tree if isinstance(tree, str) else "".join(map(words, tree[2:]))


def page(explorer):
    return json.loads(explorer.view())["page"]


def press(explorer, label):
    (button,) = (
        one for one in elements(page(explorer)) if one[0] == "button" and words(one) == label
    )
    return send(explorer, **json.loads(button[1]["data-event"]))


def write(explorer, part, text):
    return send(explorer, "write", part=part, text=text, subject=explorer.work.subject(part))


def test_it_gives_the_numbers_that_the_functions_give():
    explorer, table = opened(kt.practice_file(), step=2), kt.read_table(kt.practice_file())
    send(explorer, "tick", name="logs", column="Mean ride", value=True)
    send(explorer, "set", name="scaling", value="minmax")
    options = {"standardize": "minmax", "log": ["Mean ride"]}
    choice = kt.choose_k(table, range(1, 9), **options)
    wss, silhouettes, _ = (one[1]["chart"] for one in elements(page(explorer)) if one[0] == "chart")
    for chart, column in (wss, "wss"), (silhouettes, "silhouette"):
        shown = [float(value) for _, value in chart["numbers"]["rows"]]
        assert shown == pytest.approx(choice.table[column].dropna().tolist(), abs=0.001)
    assert "".join(choice.verdict) in words(page(explorer))

    send(explorer, "set", name="k", value="8")
    run = kt.kmeans(table, 8, **options)
    assert explorer.run.labels.tolist() == run.labels.tolist() and explorer.table.equals(table)
    assert explorer.run.attach(explorer.table)["cluster"].tolist() == run.labels.tolist()
    assert kt.diagnose(run)[0].evidence in words(send(explorer, "go", step=3)["page"])
    fold = next(e for e in elements(send(explorer, "go", step=4)["page"]) if e[0] == "details")
    rows = [one for one in elements(fold) if one[0] == "tr" and words(one[2]) == "Mean ride"]
    means = [float(words(cell)) for row in rows for cell in row[3:]]
    expected = [*kt.profile(run)["Mean ride"], table.dropna()["Mean ride"].mean()]
    assert means == pytest.approx(expected, abs=0.01)


def test_the_default_k_suits_few_rows():
    explorer = opened(messy("Temp_Tunisie.csv"))
    assert explorer.run.k <= 4 < kt.choose_k(explorer.table, range(1, 9)).elbow


def test_the_diagnosis_can_be_followed():
    explorer = opened(kt.practice_file(), step=3)
    send(explorer, "set", name="k", value="7")
    assert "No fault was found" in words(press(explorer, "Use that k")["page"])
    assert explorer.run.k == 3


def test_an_outlier_is_given_its_row_in_the_file():
    lines = ["Rents by street", "", "x,y", *(f"{n % 7}.5,{n % 5}.5" for n in range(60))]
    lines[30], lines[40] = "", "900.5,1.5"
    explorer = Explorer()
    upload(explorer, "rents.csv", "\n".join(lines).encode())
    shown = words(send(explorer, "go", step=3)["page"])
    assert "point 36." in shown and "In your file, look at row 41." in shown


def test_a_constant_feature_has_no_bar_and_small_costs_keep_their_digits():
    rows = "".join(f"{x / 100},0.1\n" for x in (1, 2, 4, 21, 22, 25, 27))
    explorer = Explorer()
    upload(explorer, "small.csv", f"x,level\n{rows}".encode())
    send(explorer, "set", name="features", value=["x", "level"])
    send(explorer, "set", name="scaling", value="none")
    send(explorer, "go", step=2)
    wss = next(one[1]["chart"] for one in elements(page(explorer)) if one[0] == "chart")
    assert wss["numbers"]["rows"][0] == ["1", "0.081371"]
    send(explorer, "go", step=4)
    bars = [one[1]["aria-label"] for one in elements(page(explorer)) if one[1].get("role") == "img"]
    assert set(bars[1::2]) == {"0 standard deviations above the average"}


def test_words_for_other_clusters_are_kept_and_marked():
    explorer = opened("farms", step=4)
    for cluster, name in enumerate(["small", "medium", "large"]):
        write(explorer, f"name of cluster {cluster}", name)
    for part in "question", "method":
        write(explorer, part, "Some words.")
    assert explorer.run.names == ["small", "medium", "large"] and kt.mark("10.2", explorer)

    # Another scaling gives the same clusters of farms, by another method.
    assert send(explorer, "set", name="scaling", value="minmax")["work"]["outdated"] == ["method"]
    view = send(explorer, "set", name="k", value="2")
    assert len(view["work"]["outdated"]) == 4 and "question" not in view["work"]["outdated"]
    assert words(view["page"]).count("Out of date") == 3 and "large" in words(view["page"])
    assert not explorer.run.has_names and b"small" not in downloaded(explorer, "table")
    assert "out of date" in kt.mark("10.2", explorer).message
    send(explorer, "go", step=6)
    report = words(send(explorer, "download", what="report")["download"]["page"])
    assert "other clusters or settings: small" in report

    send(explorer, "set", name="k", value="3")
    assert explorer.run.names == ["small", "medium", "large"]
    send(explorer, "go", step=5)
    assert press(explorer, "It still fits")["work"]["outdated"] == []


def test_saved_work_has_no_rows_and_comes_back_with_its_file():
    contents, first, second = kt.practice_file().read_bytes() + b"\n", Explorer(), Explorer()
    upload(first, "mine.csv", contents)
    send(first, "tick", name="features", column="Mean ride", value=False)
    send(first, "go", step=5)
    saved = write(first, "data", "Seventy stations.")["work"]
    cells = {*first.table["Station"], *first.table["Station No"].astype(str)}
    assert not any(f"{cell}" in json.dumps(saved["parts"] | saved["settings"]) for cell in cells)
    assert len(json.dumps(saved)) < 1000

    view = send(second, "work", work=saved)
    assert view["work"] == saved and second.run is None
    assert "Choose mine.csv again" in words(view["page"])
    assert "Seventy stations." in [one[1].get("value") for one in elements(view["page"])]
    assert upload(second, "mine.csv", contents)["work"] == saved
    assert second.run.columns == ["Morning hires", "Evening hires", "Weekend share"]
    assert send(second, "ours", name="penguins")["work"]["outdated"] == ["data"]
    assert send(second, "work", work={})["work"]["parts"] == {} and second.table is None


@pytest.mark.parametrize("value", [None, 7, -1, "x", ["x"], [1], {"x": 1}, {"x": "y"}])
def test_damaged_work_still_opens(value):
    saved = send(opened("farms"), "go", step=4)["work"]
    for name in saved:
        assert send(Explorer(), "work", work=saved | {name: value})["page"]
    for name in saved["settings"]:
        settings = saved["settings"] | {name: value}
        assert send(Explorer(), "work", work=saved | {"settings": settings, "step": 1})["page"]


def test_an_ambiguous_file_asks(tmp_path):
    book = openpyxl.Workbook()
    for sheet in book.active, book.create_sheet("Other"):
        for row in [
            ["a", "b"],
            *[[f"{n},234", n * len(sheet.parent.worksheets)] for n in (3, 5, 9)],
        ]:
            sheet.append(row)
    book.save(tmp_path / "two.xlsx")
    explorer = opened(tmp_path / "two.xlsx")
    assert "Which sheet" in words(page(explorer)) and explorer.table is None
    assert "What number is 3,234" in words(press(explorer, "Other")["page"])
    press(explorer, "3.234")
    assert explorer.table["a"].tolist() == [3.234, 5.234, 9.234]


def test_a_page_refuses_a_large_file_and_points_to_the_notebook(monkeypatch):
    monkeypatch.setattr(limits, "IN_A_PAGE", True)
    views = [
        send(Explorer(), "file", name="a.csv", size=20_000_001, at=0, piece=""),
        upload(Explorer(), "a.csv", b"1\n" * 101_000),
        upload(Explorer(), "a.csv", (b"1," * 99 + b"1\n") * 11_000),
    ]
    assert all("notebook" in view["status"] and "100,000 rows" in view["status"] for view in views)


def assert_the_script_agrees(explorer, file, folder):
    for step in range(7):
        send(explorer, "go", step=step)
    labels = explorer.run.labels.tolist()
    assert saved_labels(downloaded(explorer, "table")) == labels
    assert scripts_labels(downloaded(explorer, "script"), file, folder) == labels
    assert send(explorer, "download", what="report")["download"]["page"]


@pytest.mark.parametrize("name", MESSY_FILES)
def test_the_script_gets_the_labels_of_a_messy_file(name, tmp_path):
    explorer = opened(messy(name))
    if "worldbank" in name:
        send(explorer, "set", name="features", value=YEARS)
    send(explorer, "set", name="k", value="4")
    assert_the_script_agrees(explorer, messy(name), tmp_path)


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.name)
def test_every_awkward_sample_reaches_its_script_or_says_why_not(file, tmp_path):
    explorer = opened(file)
    if file.stem in ("distance_matrix", "survey_one_reply"):
        assert "Go to step 2" in words(send(explorer, "go", step=6)["page"])
    else:
        assert_the_script_agrees(explorer, file, tmp_path)


@pytest.mark.parametrize("scaling", ["standardise", "minmax", "none"])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_files_text_stays_text_in_the_script(ending, scaling, tmp_path):
    rng = np.random.default_rng(0)
    rows = [['"""; 1 / 0 #', "{k} \\", "it's\n'); 1 / 0"]]
    for a, b, c in rng.lognormal(7, 1, (150, 3)):
        rows += [[f"${a:,.2f}", f"({b:.1f})" if b < 500 else round(b), f"{c:.1f} kg"], []]
    rows[5][1], rows[7][1], rows[9][0] = "-999", date(2020, 1, 5), "N/A"
    file = tmp_path / f"it's {{k}}.{ending}"
    if ending == "csv":
        file.write_text(
            "\n".join(
                ",".join(f'"{str(c).replace(chr(34), 2 * chr(34))}"' for c in row) for row in rows
            )
        )
    else:
        book = openpyxl.Workbook()
        book.active.title = "it's a sheet"
        for row in rows:
            book.active.append(row)
        book.save(file)
    explorer = opened(file)
    send(explorer, "read", name="missing", value="-999")
    send(explorer, "set", name="scaling", value=scaling)
    send(explorer, "tick", name="logs", column=rows[0][0], value=True)
    send(explorer, "set", name="k", value="6")
    assert len(explorer.run.columns) == 3 and (explorer.run.labels < 0).sum() >= 3
    labels = scripts_labels(downloaded(explorer, "script"), file, tmp_path)
    assert [label for label in labels if label >= 0] == explorer.run.steps[-1].labels.tolist()


def test_a_dataframe_can_be_explored(tmp_path):
    explorer = opened(kt.load("penguins"))
    (tmp_path / "table.csv").write_bytes(explorer.run and downloaded(explorer, "file"))
    assert_the_script_agrees(explorer, tmp_path / "table.csv", tmp_path)


def test_it_and_what_it_calls_need_only_the_pages_libraries():
    code = """
import sys
sys.modules.update(dict.fromkeys("pandas matplotlib scipy sklearn anywidget tqdm jinja2".split()))
import kmeans_teach as kt
explorer = kt.explore("penguins")
assert explorer.run.k > 1 and all(map(explorer.download, ["table", "report", "script"]))
print(kt.kmeans(explorer.table, 3, groups="species").names)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "['Adelie', 'Chinstrap', 'Gentoo']\n", done.stderr
