"""Whole columns decide what a cell is, no digit is lost, and a doubt comes as a question."""

import csv
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

import kmeans_teach as kt
from kmeans_teach.data.reading.grid import Ambiguous
from kmeans_teach.data.reading.tables import read_file

SAMPLES = Path(__file__).parent / "samples"


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return kt.read_table({"name": "upload", "content": content}, **options)


@pytest.mark.parametrize(
    ("name", "shape", "features", "said"),
    [
        ("twenty_digits.csv", (12, 5), ["Age", "minutes", "texts"], "SIM"),
        ("late_zeros.csv", (None, 3), ["rooms", "rent"], "Zip"),
        ("as_written.csv", (12, 5), ["Paid", "Answer", "hours", "score"], "'refused' in row 5"),
        ("long_comment.arff", (12, 3), ["width", "mass"], "Use"),
        ("other_flags.csv", (12, 3), ["2019", "2020"], "'ip' after a number"),
        ("short_counter.csv", (6, 3), ["X1", "X2"], "Obs. (identifier)"),
        ("reason_code.csv", (None, 3), ["Reason", "hours", "distance"], "counters: Reason."),
        ("split_footnote.csv", (12, 3), ["height", "span"], "3 rows below"),
    ],
)
def test_files_that_are_easy_to_misread(name, shape, features, said):
    table = kt.read_table(SAMPLES / name)
    run = kt.kmeans(table, 2, restarts=1)
    assert table.shape == (shape[0] or (SAMPLES / name).read_text().count("\n") - 1, shape[1])
    assert run.columns == features and said in " ".join(run.notes)


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("twenty_digits.csv", "SIM"),
        ("twenty_digits.csv", "Card number"),
        ("late_zeros.csv", "Zip"),
        ("as_written.csv", "Section"),
    ],
)
def test_identifiers_keep_every_digit(name, column):
    written = [row[column] for row in csv.DictReader((SAMPLES / name).read_text().splitlines())]
    table = kt.read_table(SAMPLES / name)
    assert [str(cell).replace("<NA>", "") for cell in table[column]] == written


@pytest.mark.parametrize("late", ["00731", "9007199254740993", "9" * 25, "+447700900123"])
@pytest.mark.parametrize("gap", ["", ",1.5\n"])
def test_one_cell_far_down_decides_its_column(late, gap):
    table = read("a,b\n" + "123,1.5\n" * 3_001 + gap + f"{late},1.5\n" + "123,1.5\n" * 9)
    assert str(table["a"].iloc[-10]) == late


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Section", ["1.1", "1.2", "1.10", "2.1"]),
        ("Version", ["3.11", "3.10", "3.8", "3.9"]),
        ("InvoiceNo", [*map(str, range(536_000, 536_300)), "C536379"]),
        ("ID", [*map(str, range(100, 112)), "112b"]),
        ("item code", [*map(str, range(3_001)), "1.10", "5"]),
    ],
)
def test_codes_are_kept_wherever_the_telling_cell_is(name, cells):
    table = read(f"{name},x\n" + "".join(f"{cell},1.5\n" for cell in cells))
    assert table[name].tolist() == cells


@pytest.mark.parametrize("flag", [*"bcdefinprsuz", "bdep"])
def test_any_flag_is_a_flag(flag):
    table = read(f"geo,x\nA,1.5 {flag}\nB,2\nC,: {flag}\nD,: m\n")
    assert table["x"].fillna(0).tolist() == [1.5, 2, 0, 0]


@pytest.mark.parametrize("unit", ["m", "bn", "in", "k"])
def test_a_unit_after_some_numbers_is_no_flag(unit):
    assert read(f"x\n900\n1.5 {unit}\n2 {unit}\n800\n700\n")["x"][1] == f"1.5 {unit}"


def test_long_comments_above_a_table():
    table = read("# A note, with commas, and more, of them\n" * 700 + "a;b\n1;2,5\n3;4\n")
    assert table.to_dict("list") == {"a": [1, 3], "b": [2.5, 4]}
    assert "700 rows above" in table.attrs["notes"][0]


def test_a_survey_with_one_reply():
    assert kt.read_table(SAMPLES / "survey_one_reply.csv").to_dict("list") == {
        "Q1": [20],
        "Q2": [3],
    }


def test_a_file_of_distances_is_refused():
    with pytest.raises(ValueError, match="table of distances"):
        kt.kmeans(kt.read_table(SAMPLES / "distance_matrix.csv"), 2)


def test_each_choice_answers_its_question():
    book, stream = Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("new")):
        for row in (["x", "y"], ["1,234", 2], [len(sheet.title), 4]):
            sheet.append(row)
    book.save(stream)
    with pytest.raises(Ambiguous) as first:
        read(stream.getvalue())
    assert (first.value.keyword, list(first.value.choices.values())) == ("sheet", ["Sheet", "new"])
    with pytest.raises(Ambiguous, match="decimal=") as second:
        read(stream.getvalue(), sheet="new")
    assert len(second.value.choices) == 2
    for label, value in second.value.choices.items():
        table = read(stream.getvalue(), sheet="new", **{second.value.keyword: value})
        assert table["x"].tolist() == [float(label), 3]

    assert read("Title\n1,2,3\n4,5,6\n").attrs["doubted_header"] == 1
    assert read("x,y\n1,2\n").attrs["doubted_header"] is None


def test_a_text_file_needs_neither_pandas_nor_the_excel_reader():
    program = """if True:
        import sys
        sys.modules.update(pandas=None, python_calamine=None, tqdm=None)
        import kmeans_teach as kt
        print(kt.kmeans(kt.read_table(kt.practice_file()).set_index("Station"), 3))"""
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program]).decode()
    expected = kt.kmeans(kt.read_table(kt.practice_file()).set_index("Station"), 3)
    assert printed.splitlines() == repr(expected).splitlines()


def long_file(first="x,y,count", odd="", end="\n"):
    rows = [f"{row % 89 / 8 - 5},{row**0.5!r},{row % 7 - 2}" for row in range(2_501)]
    rows[1_234] = odd or rows[1_234]  # which the sample passes over
    return end.join([first, *rows, ""]).encode()


@pytest.mark.parametrize(
    ("content", "quick"),
    [
        (long_file(), True),
        (long_file('\ufeff"größe","y, in cm",order id', end="\r\n"), True),
        (long_file(odd="-0.0,1e-07,9007199254740993"), True),
        (long_file(odd="\n1,2,3"), True),
        *((long_file(odd=odd), True) for odd in ["1,,3", ",,3"]),
        (long_file().replace(b",", b"\t"), True),
        (long_file(odd=",2.5,3").translate(bytes.maketrans(b",.", b";,")), True),
        (long_file(odd="1,2.5,3").replace(b",", b";").replace(b";2.5;", b";2,5;"), False),
        *((long_file(odd=odd), False) for odd in ["1,2,3.5", "1,2,007", "1,2,", "1,2", "1,-,3"]),
        *((long_file(odd=odd), False) for odd in ["1,2,+447700900123", f"1,2,{'9' * 25}", ",,"]),
        *((long_file(first), False) for first in ["1.5,2,3", "Title\nx,y,z", "x,item code,z"]),
        (long_file(odd=f"1,2,{2**63 - 1}"), False),
        (long_file() + b"1205.5,83358.13,2496\n", False),  # the sum of the others
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_long_file_of_numbers_is_read_as_any_other(content, quick, monkeypatch):
    monkeypatch.setattr("kmeans_teach.data.reading.tables.LONG_FILE", 1_000)
    source = {"name": "upload", "content": content}
    table, by_cell = read_file(source, as_written=False), read_file(source)
    assert (table.written is None) == quick and table.attrs == by_cell.attrs
    assert table.for_user().equals(by_cell.for_user())


@pytest.mark.parametrize(("separator", "decimal"), [",.", ";,", "\t.", "\t,"])
def test_a_long_file_with_gaps_is_read_as_pandas_wrote_it(separator, decimal, monkeypatch):
    monkeypatch.setattr("kmeans_teach.data.reading.tables.LONG_FILE", 1_000)
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(2_500, 6)).round(3), columns=list("abcdef"))
    table = table.mask(rng.random(table.shape) < 0.15)
    source = {"content": table.to_csv(sep=separator, decimal=decimal, index=False).encode()}
    quick = read_file(source, as_written=False)
    assert quick.written is None and quick.for_user().equals(table)


@pytest.mark.parametrize(
    "content", [long_file("1,2,3"), long_file("x,y,z\r1,2,3")], ids=["no header", "a lone CR"]
)
def test_a_long_file_keeps_a_row_of_numbers_in_its_first_line(content, monkeypatch):
    monkeypatch.setattr("kmeans_teach.data.reading.tables.LONG_FILE", 1_000)
    table = read(content, header=0 if b"x" in content else None)
    assert len(table) == 2_502 and table.iloc[0].tolist() == [1, 2, 3]
