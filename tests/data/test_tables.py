"""However a table was saved, read_table gives that table, or says why it cannot."""

import datetime
import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from ipywidgets import FileUpload
from openpyxl import Workbook, load_workbook
from pandas.testing import assert_frame_equal
from PIL import ExifTags, Image

import kmeans_teach as kt
from kmeans_teach.data import limits

SAMPLES = Path(__file__).parent / "samples"
MESSY = Path(__file__).resolve().parents[3] / "shared" / "data" / "messy"
CLEAN = "town,rain,people\nNîmes,803.5,1500\nSète,1234.25,42\nLyon,-7.5,2300000\n"
TOWNS = pd.read_csv(io.StringIO(CLEAN))
HEADER, ROWS = CLEAN.split("\n", 1)
LONG = 400  # More rows than the reader looks at to learn a file's layout.


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return kt.read_table({"name": "upload", "content": content}, **options)


def notes(table):
    return " ".join(table.attrs["notes"])


def workbook(**sheets):
    book, stream = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


TOWN_CELLS = [list(TOWNS), *TOWNS.to_numpy().tolist()]
SAME_TABLE = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "white space": CLEAN.replace(",", "   "),
    "padding": CLEAN.replace(",", " , "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("803.5", '"803,5"').replace("1234.25", '"1234,25"')
    .replace("-7.5", '"-7,5"'),
    "thousands commas": CLEAN.replace("1234.25", '"1,234.25"').replace("1500", '"1,500"')
    .replace("2300000", '"2,300,000"'),
    "thousands points": "town;rain;people\nNîmes;803,5;1.500\nSète;1.234,25;42\n"
    "Lyon;-7,5;2.300.000",
    "thousands spaces": CLEAN.replace("1500", "1\u202f500").replace("2300000", "2 300 000"),
    "lakhs": CLEAN.replace("2300000", '"₹23,00,000"').encode(),
    "currency": CLEAN.replace("803.5", "$803.50 ").replace("-7.5", "-$7.50"),
    "percent": CLEAN.replace(".5,", ".5%,").replace(".25", ".25 %"),
    "unicode minus": CLEAN.replace("-", "−").encode(),
    "brackets": CLEAN.replace("-7.5", "(7.5)"),
    "trailing minus": CLEAN.replace("-7.5", "7.5-"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on data": HEADER + "\n" + ROWS.replace("\n", ",\n"),
    "leading separators": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "uneven tabs": CLEAN.replace(",", "\t").replace("\t42", "\t\t42"),
    "ARFF": "% rain, 2024\n@relation r\n@attribute town string\n@ATTRIBUTE 'rain' real\n\n"
    "@attribute people numeric\n@data\n% the south\n" + ROWS.replace("Lyon", "'Lyon'"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "workbook": workbook(towns=TOWN_CELLS),
    "offset workbook": workbook(towns=[[], *([None, *row] for row in TOWN_CELLS)]),
    "numbers stored as text": workbook(towns=[list(map(str, row)) for row in TOWN_CELLS]),
}  # fmt: skip


@pytest.mark.parametrize("name", SAME_TABLE)
def test_other_spellings_give_the_same_table_and_no_notes(name):
    table = read(SAME_TABLE[name])
    assert_frame_equal(table, TOWNS)
    assert table.attrs["notes"] == []


def test_windows_text_is_noted_and_encoding_overrules_it():
    table = read(CLEAN.encode("cp1252"))
    assert_frame_equal(table, TOWNS)
    assert "encoding=" in notes(table)
    assert_frame_equal(read(CLEAN.replace("-", "−"), encoding="utf-8"), TOWNS)
    assert list(read("город,x\nОмск,1\n".encode("cp1251"), encoding="cp1251")) == ["город", "x"]


SURROUNDED = {
    "title": ("Rain, by town\n\n" + CLEAN, "above the table: 'Rain, by town'"),
    "padded title": ("Rain,,\n" + CLEAN, "1 row above"),
    "many titles": ("a\nb\nc\nd\ne\n" + CLEAN, "5 rows above"),
    "details": ("Year,2024\nRows,3\n\n" + CLEAN, "2 rows above"),
    "comma in title": ("Rain, by town\n" + CLEAN.replace(",", ";"), "1 row above"),
    "group names": ("place,counts,counts\n" + CLEAN, "1 row above"),
    "units": (f"{HEADER}\n,mm,persons\n{ROWS}", "1 row under the header"),
    "signs as units": (f"{HEADER}\n,%,$\n{ROWS}", "1 row under the header"),
    "dashes as units": (f"{HEADER}\n,-,-\n{ROWS}", "1 row under the header"),
    "source": (CLEAN + "Source: INSEE, 2024, table 3, page 4\n", "below the table"),
    "footnotes": (CLEAN + "\nProvisional\n* see the annex\n", "2 rows below"),
    "total": (CLEAN + "Total,2030.25,2301542\n", "below the table: 'Total"),
    "total, mean and source": (CLEAN + "Sum,1,2\nMean,3,4\n\nFrom INSEE\n", "3 rows below"),
    "workbook": (workbook(s=[["Rain"], [], *TOWN_CELLS, ["Total", 1, 2]]), "1 row below"),
}


@pytest.mark.parametrize("name", SURROUNDED)
def test_what_surrounds_the_table_is_left_out_and_noted(name):
    content, note = SURROUNDED[name]
    table = read(content)
    assert_frame_equal(table, TOWNS)
    assert note in notes(table)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.234,5.678\n2.345,6.789\n",
        "x\n1.234\n2.345\n",
        "x,y\n1,234\n2,345\n",
        "x,y\n1,2\n",
        "x,y\n1,1\n2,2\n3,3\n6,6\n",
        ",x\n0,1.5\n1,2.5\n",
        ",name,city\n0,Elm,Leeds\n1,Oak,York\n",
        "place,x\n12 High St,1\n14 Low Rd,2\n",
        "mass,x\n1 kg,1\n500 g,2\n",
        "name,100 m,400 m\nAnn,11.2,52.5\nBob,10.9,50.1\n",
        "name,city\nAnn,Leeds\nBob,York\n",
        "full name\nAnn Lee\nBob Roy\n",
        "name,born,died\nAnn,1901,1980\nBob,1920,1999\n",
        "name,sales,cost\nAnn,1900,2000\nBob,350,420\nCy,10,20\n",
        "name,x,y\nAnn,,\nBob,1.5,2\nCy,3,4\nDi,,\n",
        "x,y\nNA,NA\n1.5,2\n3,4\nNA,NA\n",
        "day,x\n2024-01-31,1\n31/01/2024,2\n31.01.2024,3\n12:30,4\n",
        "rating,x\nGood,1\nGood,5\nAverage,3\n",
        "film,x\nUp,1\nAlien: Resurrection,2\n",
        "tags,x\na;b;c,1\nd;e;f,2\n",
        "member,x\nTrue,1\nFalse,2\n",
        "x,y\ninf,1e-20\n-inf,3e+20\n",
        "stamp,x\n1700000000000000001,1\n1700000000000000003,2\n",
    ],
)
def test_clean_files_read_as_in_pandas(text):
    table = read(text)
    assert_frame_equal(table, pd.read_csv(io.StringIO(text)))
    assert table.attrs["notes"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_named_encoding_is_used(encoding):
    assert_frame_equal(read(CLEAN.encode("utf-8-sig"), encoding=encoding), TOWNS)


def test_a_file_without_a_header_keeps_its_first_row():
    table = read(ROWS)
    assert_frame_equal(table, TOWNS.set_axis(["column_1", "column_2", "column_3"], axis=1))
    assert "header=0" in notes(table)
    assert read("1,5;2,5\n3,5;4,5\n").to_numpy().tolist() == [[1.5, 2.5], [3.5, 4.5]]
    assert read("2,rows\n1,2,3,4,5\n6,7,8,9,0\n").shape == (2, 5)
    assert read("Title\n1,2,3\n4,5,6\n").to_numpy().tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("names", ["land,1990,2000", "1990,2000,2010", "0,1,2", "id,age,10"])
def test_numbers_can_be_column_names(names):
    table = read(f"{names}\n7,1.5,2\n8,3.5,4\n")
    assert list(table) == names.split(",")
    assert "header=None" in notes(table)


def test_header_overrules_the_guess():
    assert list(read("name,10,20\na,1,2\nb,3,4\n", header=0)) == ["name", "10", "20"]
    assert list(read("Title\n\n10,20\n1,2\n", header=2)) == ["10", "20"]
    assert len(read("1990,2000\n1,2\n3,4\n", header=None)) == 3


def test_names_are_tidied_and_made_distinct():
    table = read('x,x,x.1,"two\nlines"\n1,2,3,4\n5,6,7,8\n')
    assert list(table) == ["x", "x.2", "x.1", "two lines"]
    assert "'x' is repeated" in notes(table)


def test_row_names_as_r_writes_them():
    table = read('"mpg" "cyl"\n"Fiat 128" 32.4 4\n"Valiant" 18.1 6\n')
    assert table["mpg"].tolist() == [32.4, 18.1]
    assert "one name short" in notes(table)


@pytest.mark.parametrize(
    ("content", "value", "with_point", "with_comma"),
    [
        ("x;y\n1.234;5\n2.345;6\n", "1.234", 1.234, 1234),
        ("x\ty\n1,234\t5\n2,345\t6\n", "1,234", 1234, 1.234),
        ("x;y;z\n1,234;0,5;0.5\n7;1;1\n", "1,234", 1234, 1.234),
        ('x,y\n1.234,"1,5"\n2.345,6\n', "1.234", 1.234, 1234),
        (workbook(s=[["x", "y"], ["1,234", 0.5], [7, 1.5]]), "1,234", 1234, 1.234),
    ],
    ids=["semicolons", "tabs", "conflicting evidence", "one stray comma", "workbook"],
)
def test_a_number_with_two_readings_is_not_guessed(content, value, with_point, with_comma):
    with pytest.raises(ValueError, match=rf"'{value}' in row 2 of the column 'x'.*decimal="):
        read(content)
    assert read(content, decimal=".")["x"][0] == with_point
    assert read(content, decimal=",")["x"][0] == with_comma


def test_evidence_elsewhere_settles_the_decimal_mark():
    assert read("x;y\n1.234;0,5\n7;1\n")["x"][0] == 1234
    assert read("x;y\n1.234;0.5\n7;1\n")["x"][0] == 1.234
    assert read(workbook(s=[["x", "y"], [1.234, "0,5"], [7, "1"]]))["x"][0] == 1.234
    table = read('x,y\n"1,234",5\n7,6\n')
    assert table["x"][0] == 1234
    assert 'decimal=","' in notes(table)


def test_one_column_with_decimal_commas():
    table = read("height in m\n1,75\n1,8\n")
    assert table["height in m"].tolist() == [1.75, 1.8]
    assert 'separator=","' in notes(table)
    assert read("Title\nx,y\n1,75\n1,8\n2,3\n")["y"].tolist() == [75, 8, 3]


@pytest.mark.parametrize("marker", ["", "NA", "n/a", "NULL", "?", "-", "..", "#DIV/0!", "$ -"])
def test_missing_value_markers(marker):
    np.testing.assert_equal(read(f"x,y\n1,5\n{marker},6\n3,7\n")["x"].to_numpy(), [1, np.nan, 3])


def test_missing_names_further_markers():
    table = read("x,y\n-999,refused\n2,refused\n3,7\n", missing=[-999, "refused"])
    np.testing.assert_equal(table.to_numpy(), [[np.nan, np.nan], [2, np.nan], [3, 7]])


def test_na_is_namibia_among_country_codes_and_missing_elsewhere():
    table = read("code,sex,cover,x\nZA,F,None,1\nNA,NA,Full,2\n")
    assert table["code"].tolist() == ["ZA", "NA"]
    assert table["cover"].tolist() == ["None", "Full"]
    assert table["sex"].isna().tolist() == [False, True]
    assert table.attrs["notes"] == ["In sex, 'NA' was read as missing."]


@pytest.mark.parametrize("typo", ["2O", "13%912", "7$000"])
def test_one_typo_costs_one_cell(typo):
    table = read(f"x,y\n10,1\n\n{typo},2\n30,3\n")
    np.testing.assert_equal(table["x"].to_numpy(), [10, np.nan, 30])
    assert f"In x, {typo!r} in row 4 is not a number" in notes(table)


def test_many_words_among_numbers_keep_the_column_as_text():
    table = read("children,y\n0,1\n3+,2\n1,3\n3+,4\n2,5\n")
    assert table["children"].tolist() == ["0", "3+", "1", "3+", "2"]
    assert "'3+' in row 3" in notes(table)


def test_codes_keep_their_leading_zeros():
    table = read("zip,x\n90210,1\n02134,2\n")
    assert table["zip"].tolist() == ["90210", "02134"]
    assert "zip" in notes(table)


@pytest.mark.parametrize("cells", ["$5,1\n€6,2", "50%,1\n0.5,2"])
def test_mixed_units_are_noted(cells):
    assert "units differ" in notes(read(f"x,y\n{cells}\n"))


@pytest.mark.parametrize("text", ["{rows}World,21,40\n", "World,21,40\n{rows}"])
def test_a_sum_is_found_whatever_its_label(text):
    table = read("land,x,y\n" + text.format(rows="a,1,9\nb,5,8\nc,7,3\nd,8,20\n"))
    assert table["land"].tolist() == list("abcd")
    assert "sum of the others" in notes(table)


def test_subtotals_are_pointed_out():
    assert "(row 4 and 6)" in notes(read("k,x\na,1\nb,2\nTotal,3\nc,4\nTotal,4\n"))


def test_a_row_of_empty_cells_is_kept_only_in_a_table_with_gaps():
    table = read("x,y\n1,\n,\n\n3,4\n5,6\n,\n")
    np.testing.assert_equal(table["x"].to_numpy(), [1, np.nan, 3, 5])
    assert "no values (row 3)" in notes(table)


@pytest.mark.parametrize("before", [0, 2, LONG])
@pytest.mark.parametrize("row", ["1,2,3", "1,2,3,4,5"])
def test_a_long_row_is_refused(before, row):
    with pytest.raises(ValueError, match=f"Row {before + 2} has more cells"):
        read("x,y\n" + "1,2\n" * before + f"{row}\n" + "3,4\n" * 3)


@pytest.mark.parametrize("before", [1, LONG])
def test_a_short_row_is_noted_but_an_empty_cell_is_not(before):
    top = "x,y,z\n" + '1,"a,\nb",3\n' * before
    assert f"too few cells, starting at row {before + 2}" in notes(read(top + "4,c\n5,d,6\n"))
    assert "too few" not in notes(read(top + "4,c,\n5,d,6\n"))


def test_a_long_row_hidden_by_trailing_separators_is_noted():
    assert "row 3 has not moved" in notes(read("x,y,\n1,2,\n3,4,5\n6,7,\n"))


def test_stray_quotation_marks():
    with pytest.raises(ValueError, match="never closed"):
        read('name,x\nAnn,1\n"Oak,2\nCy,3\n')
    assert "stray quotation mark" in notes(read('name,x\nAnn,1\n"Oak,2\nCy",3\nDi,4\n'))


def test_surprises_far_down_a_file():
    top = "x;y\n" + "1;2\n" * LONG
    assert read(top + "2,5;3\n")["x"].iloc[-1] == 2.5
    assert len(read(top + "Total;800\n")) == LONG
    assert f"'oops' in row {LONG + 2}" in notes(read(top + "oops;3\n"))
    with pytest.raises(ValueError, match="decimal="):
        read(top + "2.500;3\n")


def test_a_file_read_in_several_chunks():
    table = read("x,y\n" + "1.125,2\n" * 400_000 + "$3.5,4\n")
    assert table.sum().tolist() == [450_003.5, 800_004]


def test_the_sheet_with_the_numbers_is_chosen():
    table = read(workbook(about=[["Made in", 2024], ["by us"]], empty=[], towns=TOWN_CELLS))
    assert_frame_equal(table, TOWNS)
    assert table.attrs["notes"] == ["Read the sheet 'towns' and left out 'about'."]


def test_several_tables_need_a_sheet():
    book = workbook(old=TOWN_CELLS[:3], new=TOWN_CELLS)
    with pytest.raises(ValueError, match=r"'old' and 'new'.*sheet="):
        read(book)
    assert (len(read(book, sheet="new")), len(read(book, sheet=0))) == (3, 2)
    with pytest.raises(ValueError, match=r"no sheet 'newer'\. Choose 'old' or 'new'"):
        read(book, sheet="newer")


def test_a_hidden_sheet_is_read_only_by_name():
    book, stream = (
        load_workbook(io.BytesIO(workbook(new=TOWN_CELLS, old=TOWN_CELLS[:3]))),
        io.BytesIO(),
    )
    book["old"].sheet_state = "hidden"
    book.save(stream)
    assert (len(read(stream.getvalue())), len(read(stream.getvalue(), sheet="old"))) == (3, 2)


def test_dates_in_a_workbook_do_not_become_numbers():
    table = read(workbook(s=[["day", "x"], [datetime.date(2024, 1, 31), 1]]))
    assert table["day"].tolist() == ["2024-01-31"]


def test_paths_and_uploads(tmp_path):
    path = tmp_path / "my towns.csv"
    path.write_text(CLEAN, encoding="utf-8")
    upload = FileUpload()
    with pytest.raises(ValueError, match=r"holds no file.*Run All"):
        kt.read_table(upload)
    sent = {"name": path.name, "type": "", "size": 1, "last_modified": 0}
    upload.set_state({"value": [{**sent, "content": memoryview(path.read_bytes())}]})
    for source in (path, str(path), upload, upload.value, upload.value[0]):
        assert_frame_equal(kt.read_table(source), TOWNS)
        assert kt.read_table(source).attrs["file"] == "my towns.csv"
    with pytest.raises(ValueError, match="2 files"):
        kt.read_table(upload.value * 2)
    for source in (tmp_path / "no.csv", tmp_path):
        with pytest.raises(ValueError, match="Cannot open"):
            kt.read_table(source)
    with pytest.raises(ValueError, match="not DataFrame"):
        kt.read_table(TOWNS)


def test_an_upload_from_ipywidgets_7():
    value = {"towns.csv": {"metadata": {"name": "towns.csv"}, "content": CLEAN.encode()}}
    assert_frame_equal(kt.read_table(value), TOWNS)
    assert kt.read_table(value).attrs["file"] == "towns.csv"
    with pytest.raises(ValueError, match="holds no file"):
        kt.read_table({})


def zipped():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("towns.csv", CLEAN)
    return stream.getvalue()


BAD = {
    "empty": ("", {}, "empty"),
    "empty workbook": (workbook(s=[]), {}, "empty"),
    "header only": ("x,y\n", {}, "no rows"),
    "web page": ("\n<!DOCTYPE html>\n<html>a,b</html>", {}, "not a CSV"),
    "JSON": ('[{"x": 1, "y": 2}]', {}, "not a CSV"),
    "binary": (bytes(range(256)) * 4, {}, "not a CSV"),
    "zip": (zipped(), {}, "unpack"),
    "sheet of a CSV": (CLEAN, {"sheet": 0}, "leave out sheet="),
    "header too far": (CLEAN, {"header": 9}, "row 10"),
    "header as text": (CLEAN, {"header": "yes"}, "header must"),
    "wrong encoding": (CLEAN, {"encoding": "ascii"}, "as ascii"),
    "unknown encoding": (CLEAN, {"encoding": "excel"}, "as excel"),
    "decimal": (CLEAN, {"decimal": ";"}, "decimal must"),
    "separator": (CLEAN, {"separator": "tab"}, "separator must"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_names_its_cause(name):
    content, options, cause = BAD[name]
    with pytest.raises(ValueError, match=cause):
        read(content, **options)


@pytest.mark.parametrize(
    ("name", "shape", "features", "first"),
    [
        ("id_short_name.csv", (12, 3), 2, 10.4),
        ("id_key_name.csv", (12, 3), 2, 10.4),
        ("id_one_repeat.csv", (12, 3), 2, 10.4),
        ("class_label.csv", (12, 3), 2, 10.4),
        ("spaces_then_tab.data", (12, 4), 3, 10.4),
        ("double_tabs.txt", (12, 3), 3, 10.4),
        ("three_decimals.dat", (12, 2), 2, 2.15),
        ("plain.arff", (12, 4), 3, 10.4),
        ("flagged_values.csv", (12, 5), 4, 10.4),
        ("units_in_cells.csv", (12, 2), 2, 10.4),
        ("flagged_last_row.csv", (12, 4), 2, 10.4),
        ("absent_first_and_last.csv", (12, 3), 2, 10.4),
        ("origin_last.csv", (7, 2), 2, 1),
        ("three_header_rows.tab", (12, 3), 2, 10.4),
        ("survey_three_headers.csv", (12, 4), 3, 30),
    ],
)
def test_the_shapes_that_real_files_take(name, shape, features, first):
    table = kt.read_table(SAMPLES / name)
    values = kt.kmeans(table, 3, restarts=1).features.values
    assert (table.shape, values.shape[1], values[0, 0]) == (shape, features, first)


def test_an_identifier_with_no_name_is_pointed_out():
    assert "counters: column_1" in repr(kt.kmeans(kt.read_table(SAMPLES / "id_no_header.csv"), 3))


@pytest.mark.parametrize("name", ["long_ids.csv", "codes.csv", "na_region.csv"])
def test_identifiers_and_codes_are_written_back_as_they_were_read(name):
    table = kt.read_table(SAMPLES / name)
    run = kt.kmeans(table, 3)
    saved = run.attach(table).to_csv(index=False).splitlines()
    assert [line.rsplit(",", 1)[0] for line in saved] == (SAMPLES / name).read_text().splitlines()
    assert run.columns == ["spend", "visits"]


@pytest.mark.parametrize("row", ["Elm,absent,sick", "Elm,DNF,DNF", "Bosnia and the rest of it,,"])
def test_a_row_at_either_end_that_may_be_data_is_kept(row):
    assert len(read(f"{HEADER}\n{row}\n{ROWS}")) == len(read(f"{CLEAN}{row}\n")) == 4


def test_the_practice_file():
    table = kt.read_table(kt.practice_file())
    run = kt.kmeans(table, 3)
    assert table.shape == (72, 8) and table["Mean ride"][0] == 13.9
    assert run.columns == list(table)[4:]


def picture(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return {"name": "mine", "content": stream.getvalue()}


def test_a_photo_is_turned_upright_and_reduced():
    sideways, exif = Image.new("RGB", (640, 320), "blue"), Image.Exif()
    sideways.paste("red", (0, 0, 320, 320))
    exif[ExifTags.Base.Orientation] = 6  # The left side is the top.
    photo = kt.read_photo(picture(sideways, "JPEG", exif=exif))
    assert photo.index.levshape == (160, 80) and "to 80 × 160" in notes(photo)
    np.testing.assert_allclose(photo.loc[[(0, 79), (159, 0)]], [[255, 0, 0], [0, 0, 255]], atol=3)


@pytest.mark.parametrize(
    ("mode", "colour", "seen"),
    [("L", 90, 90), ("I;16", 90 * 257, 90), ("RGBA", (0, 0, 0, 0), 255), ("LA", (0, 51), 204)],
)
def test_grey_and_transparent_photos(mode, colour, seen):
    photo = kt.read_photo(picture(Image.new(mode, (3, 2), colour)))
    assert photo.to_numpy().tolist() == [[seen] * 3] * 6 and notes(photo) == ""


def test_a_table_is_not_a_photo():
    with pytest.raises(ValueError, match="not a picture"):
        kt.read_photo(kt.practice_file())


def test_limits(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="5,001 columns"):
        read(",".join(["1"] * 5_001))
    with pytest.raises(ValueError, match="5,000,000 rows"):
        read("x\n" + "1\n" * 5_001_000)

    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert len(read(CLEAN)) == 3
    with pytest.raises(ValueError, match="3 rows"):
        read(CLEAN + "Nice,1,2\n")

    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    (tmp_path / "big.csv").write_bytes(CLEAN.encode())
    for source in (tmp_path / "big.csv", {"content": CLEAN.encode()}):
        with pytest.raises(ValueError, match="MB, which is the limit"):
            kt.read_table(source)


@pytest.mark.skipif(not MESSY.is_dir(), reason="../shared/data/messy is not here")
@pytest.mark.parametrize(
    ("name", "shape", "numeric", "column"),
    [
        ("Temp_Tunisie.csv", (16, 16), 14, "Janv"),
        ("marketing_campaign.csv", (2240, 29), 26, "Income"),
        ("world-data-2023.csv", (195, 35), 29, "GDP"),
        ("worldbank_fossil_electricity.csv", (266, 66), 62, "1990"),
        ("EastWestAirlines.xlsx", (3999, 12), 12, "Balance"),
    ],
)
def test_files_that_students_bring(name, shape, numeric, column):
    table = kt.read_table(MESSY / name)
    numbers = table.select_dtypes("number")
    assert (table.shape, numbers.shape[1]) == (shape, numeric)
    assert column in numbers
    if column == "Janv":
        assert table["Janv"][0] == 12.3


def test_a_starred_number_is_kept():
    table = read("name,height\nAl,170*\nBo,180\nCy,160.5 **\nDi,150†\n")
    assert table["height"].tolist() == [170, 180, 160.5, 150]
    assert "after a number was ignored" in notes(table)
