"""The saved table is the student's own, cell for cell, with the right cluster on each row."""

import csv
import datetime
import io
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook

import kmeans_teach as kt

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
TOWNS = "town,rain,sun\nNîmes,1.50,20\nSète,2.25,21\nLyon,,30\nNice,9.5,70\nPau,8.5,75\n"


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def upload(text, encoding="utf-8"):
    return {"name": "mine.csv", "content": text.encode(encoding)}


@pytest.fixture
def saved(tmp_path):
    def save(run, source, separator=","):
        raw = kt.save(run, tmp_path / "out.csv", source=source).read_bytes()
        assert raw.startswith(b"\xef\xbb\xbf")
        return cells(raw.decode("utf-8-sig"), separator)

    return save


@pytest.mark.parametrize(
    "name", ["twenty_digits", "late_zeros", "as_written", "other_flags", "codes", "units_in_cells"]
)
def test_every_cell_is_as_it_was_written(name, saved):
    source = SAMPLES / f"{name}.csv"
    run = kt.kmeans(kt.read_table(source), 2, restarts=1)
    rows = saved(run, source)
    assert [row[:-1] for row in rows] == cells(source.read_text())
    assert [row[-1] for row in rows] == ["cluster", *map(str, run.labels)]


def test_odd_headings_and_cells_are_kept(saved):
    text = ',x,x,"two\r\nlines",cluster\r\n a ,1,-5,"say ""hi""\nthen",k\r\nb,2 ,+7,-,l\r\n'
    rows = saved(kt.kmeans(kt.read_table(upload(text)), 2), upload(text))
    assert [row[:-1] for row in rows] == cells(text) and rows[0][-1] == "cluster_2"


@pytest.mark.parametrize(
    ("separator", "mark", "expected"),
    [(";", ",", ";"), (";", ".", ";"), ("\t", ".", ","), ("\t", ",", ";"), ("|", ".", ",")],
)
def test_the_separator_suits_excel_and_the_numbers(separator, mark, expected, saved):
    text = TOWNS.replace(",", separator).replace(".", mark)
    source = upload("Weather\n\n" + text + "Source: made up\n", "cp1252")
    rows = saved(kt.kmeans(kt.read_table(source), 2), source, expected)
    assert [row[:-1] for row in rows] == cells(text, separator)


@pytest.mark.parametrize("name", ["=1+1", "@risk", "-low", "+1 or more"])
def test_a_cluster_name_is_never_a_formula(name, saved):
    run = kt.kmeans(kt.read_table(upload(TOWNS)), 2).named([name, "wet"])
    assert [row[-2:] for row in saved(run, upload(TOWNS))[2:5]] == [
        ["0", f"'{name}"],
        ["-1", ""],
        ["1", "wet"],
    ]


def test_a_workbook_is_saved_from_the_sheet_that_was_read(saved):
    book, stream = Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("new")):
        sheet.append(["zip", "day", "x", "y", "note"])
        sheet.append(["06587", datetime.date(2024, 1, 31), 45, -1.25, "=2+2"])
        sheet.append(["10115", None, len(sheet.title), 1e-7, "-"])
        sheet["E2"].data_type = "s"
    book.save(stream)
    source = {"name": "mine.xlsx", "content": stream.getvalue()}
    assert saved(kt.kmeans(kt.read_table(source, sheet="new"), 2), source)[1:] == [
        ["06587", "2024-01-31", "45", "-1.25", "'=2+2", "1"],
        ["10115", "", "3", "1e-07", "-", "0"],
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.dropna().sort_values("sun", ascending=False).reset_index(drop=True),
        lambda table: table.set_index("town").iloc[::-1],
        lambda table: (table.set_index("town").prod(axis=1, skipna=False)).rename("both")[::-1],
        lambda table: pd.read_csv(io.StringIO(TOWNS)),
    ],
)
def test_rows_are_found_after_sorting_and_filtering(change, saved):
    run = kt.kmeans(change(kt.read_table(upload(TOWNS))), 2)
    labels = [int(row[-1]) for row in saved(run, upload(TOWNS))[1:]]
    assert labels in ([0, 0, -1, 1, 1], [1, 1, -1, 0, 0])


@pytest.mark.parametrize(
    "other", [TOWNS.replace("9.5", "9.6"), TOWNS.replace("70", "7"), "a,b\n1,2\n5,1\n3,4\n"]
)
@pytest.mark.parametrize("named", [False, True])
def test_another_table_is_refused(other, named, tmp_path):
    table = kt.read_table(upload(TOWNS))
    run = kt.kmeans(table.set_index("town") if named else table, 2)
    with pytest.raises(ValueError, match="not the table that was clustered"):
        kt.save(run, tmp_path / "out.csv", source=upload(other))
    assert list(tmp_path.iterdir()) == []


def test_the_source_is_needed_and_never_replaced(tmp_path):
    (path := tmp_path / "towns.csv").write_text(TOWNS, encoding="utf-8")
    table = kt.read_table(path)
    run = kt.kmeans(table, 2)
    for source in (None, table):
        with pytest.raises(ValueError, match="give the file or the upload"):
            kt.save(run, tmp_path / "out.csv", source=source)
    with pytest.raises(ValueError, match="replace your own file"):
        kt.save(run, path, source=str(path))
    with pytest.raises(ValueError, match="source= is for"):
        kt.save(run, tmp_path / "out.png", source=path)


MESSY = Path(__file__).resolve().parents[3] / "shared" / "data" / "messy"


@pytest.mark.skipif(not MESSY.is_dir(), reason="../shared/data/messy is not here")
@pytest.mark.parametrize(
    ("name", "options", "columns", "said"),
    [
        ("Temp_Tunisie.csv", {"sep": ";", "encoding": "cp1252"}, None, "Windows text"),
        ("marketing_campaign.csv", {"sep": ";"}, None, "Z_CostContact and Z_Revenue (constant)"),
        ("world-data-2023.csv", {}, ["GDP", "Population"], "missing value"),
        ("worldbank_fossil_electricity.csv", {"skiprows": 4}, ["1990", "2010"], "above the table"),
        (
            "EastWestAirlines.xlsx",
            {"sheet_name": "data", "engine": "openpyxl"},
            None,
            "ID# (identifier)",
        ),
    ],
)
def test_files_that_students_bring(name, options, columns, said, saved):
    run = kt.kmeans(kt.read_table(MESSY / name), 2, columns=columns, restarts=1)
    read = pd.read_excel if name.endswith("xlsx") else pd.read_csv
    expected = read(MESSY / name, dtype=str, na_filter=False, **options)
    _, *rows = saved(run, MESSY / name, options.get("sep", ","))
    assert [row[:-1] for row in rows] == expected.to_numpy()[:, : len(rows[0]) - 1].tolist()
    assert [int(row[-1]) for row in rows] == run.labels.tolist() and said in " ".join(run.notes)
