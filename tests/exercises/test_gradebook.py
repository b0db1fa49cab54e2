"""``kmeans-teach marks`` and ``my_work``: the table and the page say just what each student did."""

import csv
import io
import json
import zipfile
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from sites import code, prose

import kmeans_teach as kt
from kmeans_teach.checking.tries import TRIES
from kmeans_teach.cli import main
from kmeans_teach.work_output import WORK

SQUARED = "That is the squared distance."


def tries(*answers, start=1):
    return [
        {"time": time, "right": a == "13", "answer": a, "mistake": SQUARED if a == "169" else ""}
        for time, a in enumerate(answers, start)
    ]


def work(student, *answers, course="Stats", lesson="two", id="2.1", start=1, **more):
    exercises = {id: {"tries": tries(*answers, start=start)}, "2.6": {"tries": []}}
    lessons = {lesson: {"title": lesson.title(), "exercises": exercises, **more}}
    whole = {"format": "kmeans-teach work", "version": 1, "student": student, "course": course}
    return json.dumps(whole | {"lessons": lessons})


def notebook(*answers, id="2.5", title="Two"):
    cell = code(f"kt.mark({id!r}, x)", "exercise")
    entry = {"version": 1, "exercise": id, "tries": tries(*answers)}
    cell.outputs = [nbformat.v4.new_output("display_data", {WORK: entry})] if answers else []
    return nbformat.writes(nbformat.v4.new_notebook(cells=[prose(f"# {title}"), cell]))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


@pytest.fixture(params=["folder", "zip"])
def marks(request, tmp_path, capsys):
    def run(files):
        source = tmp_path / ("all.zip" if request.param == "zip" else "all")
        for name, contents in files.items() if request.param == "folder" else []:
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(contents.encode() if type(contents) is str else contents)
        if request.param == "zip":
            source.write_bytes(zipped(files))
        assert main(["marks", str(source), "-o", str(tmp_path / "marks.csv")]) == 0
        with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as file:
            rows = [list(row) for row in csv.reader(file)]
        page = BeautifulSoup((tmp_path / "marks.html").read_text("utf-8"), "html.parser")
        return rows, page, capsys.readouterr().out

    return run


def words(element):
    return " ".join(element.get_text(" ").split())


def test_a_class_from_moodle_and_canvas(marks):
    rows, page, printed = marks(
        {
            "Student 1_11_assignsubmission_file/work.json": work("2027001", "169", "17", "169"),
            "Student 1_11_assignsubmission_file/later.json": work("2027001", "13", start=9),
            "Student 1_11_assignsubmission_file/02.ipynb": notebook("1"),
            "Student 1_12_assignsubmission_file_/work.json": work("2027002", "13"),
            "Élève 3_13_assignsubmission_file_both.zip": zipped({"a/b.ipynb": notebook("13")}),
            "student4_LATE_14_9001_kmeans-work-1.json": work("Student 4", "169"),
            "student4_14_9002_02_the_arithmetic.ipynb": notebook("2", "13"),
            "__MACOSX/._a.json": b"\0",
        }
    )
    assert rows == [
        ["student", "name typed", "platform id", "2.1", "2.5", "2.6", "total"],
        ["Student 1", "2027001", "11", "1", "0", "", "1"],
        ["Student 1", "2027002", "12", "1", "", "", "1"],
        ["student4", "Student 4", "14", "0", "1", "", "1"],
        ["Élève 3", "", "13", "", "1", "", "1"],
    ]
    figures = [words(row) for row in page.select(".figures")]
    assert figures == ["2.1 3 2 1 of 3", "2.5 3 2 not known", "2.6 0 0"]
    card = words(page.select_one(".card"))
    assert "169 (2 students) 17 (1 student)" in card and f"{SQUARED} (2 students)" in card
    assert "2.1: right after 3 wrong tries 13" in words(page.select_one("details"))
    assert "Not counted" not in printed and "Go over 2.1 and 2.5 first." in printed


def test_groups_and_anonymous_marking(marks):
    rows, _, printed = marks(
        {
            "Default group_assignsubmission_file/a.json": work("Student 1", "13"),
            "Default group_assignsubmission_file/b.json": work("Student 2", "17"),
            "Participant_31_assignsubmission_file_a.json": work("", "1"),
            "anon_x7Kq2_905_a.json": work("", "2"),
            "LATE_anon_x7Kq2_906_b.ipynb": notebook("13"),
            "anon_B3fgh_907_a.json": work("", "3"),
        }
    )
    assert [[row[0], row[2], row[-1]] for row in rows[1:]] == [
        ["anon", "B3fgh", "0"],
        ["anon", "x7Kq2", "1"],
        ["Default group", "", "1"],
        ["Participant", "31", "0"],
    ]
    assert "signed “Student 2”, and is counted with the work of “Student 1”" in printed


def test_the_page_has_each_question_as_most_files_word_it(marks):
    def asking(question, answer):
        book = json.loads(notebook(answer))
        book["cells"].insert(1, prose(f"### Exercise 2.5: {question} <!-- a note -->"))
        return json.dumps(book)

    site = work("Student 1", "17").replace('"tries"', '"asks": "How far?", "tries"', 1)
    changed, same = asking("No idea", "1"), (asking("Which **`k`**?", a) for a in "23")
    _, page, _ = marks({f"{n}.json": file for n, file in enumerate([changed, *same, site])})
    assert [words(it) for it in page.select(".card .question")] == ["Which k?", "How far?"]


def test_a_solution_that_marks_itself_earns_the_student_nothing(marks, tmp_path, monkeypatch):
    book = json.loads(notebook("13", "17"))
    solution = code("kt.mark('2.5', 13)", "solution")
    solution.outputs = json.loads(notebook("13"))["cells"][1]["outputs"]
    book["cells"][1]["outputs"][0]["data"][WORK]["tries"][0]["cell"] = solution.id
    book["cells"].append(solution)
    assert marks({"a.ipynb": json.dumps(book)})[0][1] == ["a", "", "", "0", "0"]
    (tmp_path / "a.ipynb").write_text(json.dumps(book))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(TRIES, "2.5", [{"right": True, "cell": solution.id}])
    assert kt.my_work().lessons == {"Two": {"2.5": False}}


def test_signing_keeps_the_tries_of_a_cell_that_has_lost_its_output(marks, tmp_path, monkeypatch):
    cells = [
        prose("### Exercise 2.2"),
        code("kt.check(assign=mistyped)", "exercise"),
        code("kt.mark('2.1', mistyped)", "exercise"),
        code("kt.mark('2.6', ...)", "exercise"),
        code("kt.mark('2.6', 16)", "solution"),
        code("kt.check(assign=ours)"),
        signing := code("kt.my_work('Student 1')"),
    ]
    right = [[{"right": True, "cell": cell.id}] for cell in cells]
    so_far = {cells[1].id: right[1], "2.1": right[2], cells[5].id: right[5]}
    so_far["2.6"] = [*right[4], {"right": True}]
    for key, kept in so_far.items():
        monkeypatch.setitem(TRIES, key, kept)
    shown = []
    shell = SimpleNamespace(display_pub=SimpleNamespace(publish=shown.append))
    monkeypatch.setattr("kmeans_teach.checking.tries._notebook_shell", lambda: shell)
    monkeypatch.chdir(tmp_path)
    kt.my_work("Student 1")
    signing.outputs = [nbformat.v4.new_output("display_data", data) for data in shown]
    rows, _, _ = marks({"a.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells))})
    assert [row[3:] for row in rows] == [["2.1", "2.2", "2.6", "total"], ["1", "1", "", "2"]]


def test_a_notebook_whose_title_has_markdown_joins_its_lesson(marks):
    rows, _, _ = marks(
        {
            "a.json": work("A", "13", lesson="k-means", id="1"),
            "b.json": work("B", "17", lesson="k-medians", id="1"),
            "c.ipynb": notebook("13", id="1", title="$K$-**Medians**"),
        }
    )
    assert [name for name in rows[0] if name[0] == "1"] == ["1 (k-means)", "1 (k-medians)"]
    assert dict(zip(rows[0], rows[3], strict=True))["1 (k-medians)"] == "1"


@pytest.mark.parametrize("first, second", [("A", "B"), ("", "")])
def test_names_that_only_look_like_those_of_canvas(marks, first, second):
    rows, _, _ = marks(
        {"week_3_2027_a.json": work(first, "13"), "week_3_2027_b.json": work(second, "17")}
    )
    assert [row[-1] for row in rows[1:]] == ["1", "0"]


def test_files_that_no_platform_has_named(marks):
    rows, _, _ = marks(
        {
            "class/a.json": work("Student  1", "17"),
            "class/b.json": work("student 1", "13", start=5),
            "class/student2/work.json": work("Student 2", "13"),
            "class/student2/lessons/02.ipynb": notebook("13"),
            "class/student3/02.ipynb": notebook("1"),
            "class/student3/02 (1).ipynb": notebook("1", "13"),
            "class/week 2/student4.ipynb": notebook("3"),
            "class/week 2/student5.ipynb": notebook(),
        }
    )
    assert [[row[0], *row[3:5]] for row in rows[1:]] == [
        ["Student 1", "1", ""],
        ["Student 2", "1", "1"],
        ["student3", "", "1"],
        ["student4", "", "0"],
        ["student5", "", ""],
    ]


def test_an_id_that_two_lessons_use_has_two_columns(marks):
    rows, _, _ = marks(
        {
            "a.json": work("Student 1", "13", id="1", lesson="one"),
            "b.json": work("Student 2", "17", id="1"),
            "student3.ipynb": notebook("13", id="1"),
        }
    )
    columns = {column[0]: column[1:] for column in zip(*rows, strict=True)}
    assert columns["1 (one)"] == ("1", "", "") and columns["1 (two)"] == ("", "0", "1")


def test_each_bad_file_is_named_and_the_rest_are_counted(marks):
    good = work("Student 1", "13")
    bad = {
        "cut.json": good[:50],
        "essay.pdf": b"%PDF",
        "other.json": "[1, 2]",
        "deep.json": "[" * 100_000,
        "changed.json": good.replace("true", '"yes"'),
        "newer.json": good.replace('"version": 1', '"version": 2'),
        "biology.json": work("Student 9", "13", course="Biology", lesson="cells"),
        "empty.ipynb": nbformat.writes(nbformat.v4.new_notebook()),
        "student1 (1).json": good,
        "huge.json": good + " " * 5_000_000,
        "broken.zip": b"PK",
        "bomb.zip": zipped({"bomb.ipynb": " " * 20_000_000}),
        "bzip.zip": zipped({"b.json": good + " "}, zipfile.ZIP_BZIP2),
        "nested.zip": zipped({"a.zip": zipped({"b.zip": zipped({"c.json": good})})}),
    }
    rows, page, printed = marks(
        {"student1.json": good, "student2.json": work("Student 2", "17"), **bad}
    )
    assert [[row[0], row[3]] for row in rows[1:]] == [["Student 1", "1"], ["Student 2", "0"]]
    assert [name for name in bad if f"Not counted: {name}" not in printed] == []
    assert len(page.select("li")) == len(bad)


def test_one_file_from_two_students_is_counted_for_both_and_named(marks):
    same = work("Student 1", "13")
    rows, _, printed = marks({"student1_1_501_w.json": same, "student2_2_502_w.json": same})
    assert len(rows) == 3
    assert "check: student2_2_502_w.json. It is a copy of student1_1_501_w.json" in printed


def test_text_stays_text(marks):
    tag = "<img src=x onerror=alert(1)>{{ 7 * 7 }}\ud800"
    more = {"predictions": {"p": {"text": tag}}, "reports": {"r": {"parts": {tag: tag}}}}
    rows, page, _ = marks({"a.json": work(" =1+1;@A1", tag, course=tag, id="-2+3", **more)})
    assert rows[1][0] == "'=1+1;'@A1" and "'-2+3" in rows[0]
    assert not page.select("img, script") and words(page.select_one("dl")).count(tag[:-1]) == 4


def test_no_work_is_an_error_and_writes_nothing(tmp_path, capsys):
    assert main(["marks", str(tmp_path), "-o", str(tmp_path / "marks.csv")]) == 1
    assert "no student's work" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_notebook_that_was_run_carries_its_record(tmp_path, monkeypatch):
    assign = "def assign(p, c):\n    return [((c - x) ** 2).sum(axis=1).argmax() for x in p]"
    cells = [
        prose("# Two"),
        code("import kmeans_teach as kt\nkt.mark('2.1', 169)"),
        code("print(kt.mark('2.1', '169^0.5'))", "exercise"),
        prose("### Exercise 2.2"),
        code(f"{assign}\nprint(kt.check(assign=assign))", "exercise"),
        code("kt.mark('2.6', ...)", "exercise"),
        code("kt.mark('12.1', 17)", "exercise"),
        code("quiz = kt.quiz(kt.kmeans([[0, 0], [1, 0], [9, 9], [9, 8]], 2))\nquiz"),
        code("print('right:', quiz.answer(0))"),
        code("kt.my_work('Student 1')"),
    ]
    book = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(book, resources={"metadata": {"path": tmp_path}}).execute()
    nbformat.write(book, tmp_path / "upload.ipynb")
    monkeypatch.chdir(tmp_path)
    assert main(["marks", "."]) == 0
    assert (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines() == [
        "student,name typed,platform id,2.1,2.2,2.6,12.1,total",
        "Student 1,Student 1,,1,0,,1,2",
    ]
    page = BeautifulSoup((tmp_path / "marks.html").read_text("utf-8"), "html.parser")
    assert assign in page.get_text() and len(page.select(".card .mistake")) == 2
    right = book.cells[-2].outputs[0].text == "right: True\n"
    assert f"{right:d} right, of 1 answered" in page.get_text()
    assert repr(kt.my_work()).startswith("Two   2 of 4   to do: 2.2 and 2.6")
    kt.mark("2.6", 16)
    assert repr(kt.my_work()).startswith("Two   3 of 4   to do: 2.2\n")
