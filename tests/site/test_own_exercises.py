"""An instructor's own exercises: what the build finds out, and how they are marked in the page."""

import pickle
from contextlib import redirect_stdout
from io import StringIO

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_markdown_cell
from plain_host import served
from playwright.sync_api import expect
from sites import code, need_parts, prose, write_notebook
from visiting import saved_work, submit, write

from kmeans_teach.site import build
from kmeans_teach.site.exercise_code import blanks, solved
from kmeans_teach.site.notebooks import tags

DATA = """import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
import kmeans_teach as kt
table = pd.DataFrame({"x": [0.0, 1, 10, 11], "y": [0.0, 1, 0, 1]}, ["Row1", "Row2", "Row3", "Row4"])
points, salaries, extra = table.to_numpy(), np.array([31415.0, 92653]), np.array([7, 8])
run = kt.kmeans(table, 2, standardize=False)"""
MARKING = """def squared(p, q, power=2):
    return ((np.array(p) - q) ** power).sum()
def spread(values):
    return np.ptp(values) + 0 * salaries[0]
def above(limit):
    return lambda answer: answer > limit or "Too small."
def far(point: pd.Series):
    import math
    return math.sqrt(min(squared(point, p) for p in points)) > 100
kt.exercise("3.1", table.x.mean(), traps={22: "That is the sum."}, why="Well done.")
kt.exercise("one", "b")
kt.exercise("many", {"a", "c"}, choices="abc")
kt.exercise("groups", KMeans(2, n_init=3).fit(table))
kt.exercise("spread", spread, cases=[[1, 5], [2, 2]])
kt.exercise("big", above(5), traps={lambda a: a < 0: "Negative.", lambda a: a == 0: "Zero."})
kt.exercise("far", far)
kt.exercise("wss", run.wss)
kt.exercise("pandas", lambda answer: answer in table.index)
kt.exercise("drawn", 1)"""


def exercise(source, solution=None):
    return [code(source, "exercise"), *([code(solution, "solution")] if solution else [])]


def box(id, solution):
    return exercise(f'answer = ...\nkt.mark("{id}", answer)', solution)


CELLS = [
    prose("# Week 3"),
    code(DATA),
    code(MARKING, "marking"),
    *exercise('kt.mark("3.1", ...)', "kt.mark('3.1', table.x.mean())"),
    prose("### Which?\n\n- **a.** The first.\n- **b.** The *second*."),
    *exercise('# Your answer here\nanswer = "..."\nkt.mark("one", answer)', '"b"'),
    *box("many", 'solution = {"a", "c"}'),
    *box("groups", "answer = KMeans(2, n_init=3).fit(table).labels_"),
    prose("Try it on `extra`, but not on `table`. <!-- `salaries` -->"),
    new_markdown_cell("Check it on `salaries`.", metadata={"tags": ["remove-cell"]}),
    *exercise(
        'def width(values):\n    ...\n\nkt.mark("spread", width)',
        "def width(values):\n    return max(values) - min(values)",
    ),
    *box("big", "answer = 6"),
    *box("far", None),
    *exercise(
        '# Use squared.\ntotal = ...\nkt.mark("wss", total)',
        "total = width([0]) + sum(map(squared, points, run.centroids[run.labels]))",
    ),
    *box("pandas", 'answer = "Row1"'),
    *exercise('kt.plot(run)\nk = ...\nkt.mark("drawn", k)', "k = 1"),
    *exercise("from sklearn.cluster import DBSCAN"),
    *exercise("table.head()"),
    *exercise("%time 1"),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    need_parts()
    folder = tmp_path_factory.mktemp("own")
    with redirect_stdout(StringIO()) as printed:
        site = build([write_notebook(folder / "week3.ipynb", *CELLS)], folder / "site")
    return site, [line.strip() for line in printed.getvalue().splitlines()]


def test_the_build_gives_the_true_reason_for_each_exercise_that_will_not_work(built):
    reasons = [
        line.split(" will not work in the page. ") for line in built[1] if "will not" in line
    ]
    assert dict(reasons) == {
        "Exercise pandas": "It uses `table`, which needs pandas.",
        "Exercise drawn": "It needs matplotlib.",
        "The exercise from sklearn.cluster import DBSCAN": "It needs scikit-learn.",
        "The exercise table.head()": "It uses `table`, which needs pandas.",
        "The exercise %time 1": "It is not plain Python.",
    }
    assert [line.split()[1] for line in built[1] if "no solution" in line] == ["far"]


def test_only_what_exercises_need_is_published_and_it_is_listed(built):
    site, lines = built
    parcels = [file.read_bytes() for file in site.glob("files/*.bin")]
    names = {name for parcel in parcels for name, _ in pickle.loads(parcel)}
    assert names == {"", "_left_out", "extra", "points", "run", "squared"}
    secrets = b"Row1", np.float64(31415).tobytes()
    assert not any(secret in parcel for parcel in parcels for secret in secrets)
    assert "That is the sum" not in (site / "week3.html").read_text("utf-8")
    assert (
        "Exercise wss publishes its marking, `points` (an array of 4 × 2), "
        "`run` (a run on 4 rows of x and y) and `squared`." in lines
    )


def test_each_kind_is_marked_in_the_page(built, page):
    def check(id, feedback, text=None):
        form = page.locator(f"form[data-source*='\"{id}\"']")
        form.scroll_into_view_if_needed()
        if text is not None:
            form.locator("input, textarea").fill(text)
        form.locator(".button").click()
        expect(form.locator(".feedback")).to_contain_text(feedback, timeout=90_000)

    with served(built[0]) as address:
        page.goto(f"{address}week3.html")
        check("3.1", "That is the sum.", "22")
        check("3.1", "Right. Well done.", "5,5")
        page.get_by_role("radio", name="a. The first.").check()
        check("one", "Not yet.")
        page.get_by_role("radio", name="b. The second.").check()
        check("one", "Right.")
        page.get_by_role("checkbox", name="a.").check()
        check("many", "Not yet.")
        page.get_by_role("checkbox", name="c.").check()
        check("many", "Right.")
        check("groups", "in 1 row", "0 1 1 1")
        check("groups", "Right.", "5 5 2 2")
        width = 'def width(v): return {}\nprint(extra)\nkt.mark("spread", width)'
        check("spread", "width([1, 5]) should give 4, but gives 5", width.format("max(v)"))
        check("spread", "[7 8]", width.format("np.ptp(v)"))
        for text, feedback in ("-1", "Negative."), ("0", "Zero."), ("2", "small"), ("3^2", "Right"):
            check("big", feedback, text)
        check("far", "Not yet.", "(1, 2)")
        check("far", "Right.", "500 500")
        check("wss", "The lesson's `salaries` is not given to this exercise.", "salaries")
        check("wss", "NameError: name 'salary' is not defined", "salary")
        check("wss", "Right.", 'kt.mark("wss", run.wss * squared(points[1], [1, width([0])]))')
        asks = saved_work(page)["lessons"]["week3"]["exercises"]["one"]["asks"]
        assert asks == "Which? a. The first. b. The *second*."


@pytest.mark.parametrize(
    ("marking", "solution", "message"),
    [
        ("kt.exercise('3.1', 4)", "answer = 5", "solution is not marked right"),
        ("pass", "answer = 5", "the course's 3.1"),
        ("kt.exercise('3.1', lambda a: a.total)", "5", "test stops with AttributeError"),
    ],
)
def test_a_solution_that_is_not_right_stops_the_build(tmp_path, marking, solution, message):
    need_parts()
    cells = [code(f"import kmeans_teach as kt\n{marking}"), *box("3.1", solution)]
    with pytest.raises(ValueError, match=f"bad.ipynb, cell 2 .*{message}"):
        build([write_notebook(tmp_path / "bad.ipynb", *cells)], tmp_path / "site")


@pytest.mark.parametrize(
    ("source", "solution"),
    [
        ("x = ...\nkt.mark('1', x)", "x = 6"),
        ("x = ...\nkt.mark('1', x)", "a = 2\nprint('It is', a * 3)"),
        ("x = ...\nkt.mark('1', x)", "def solution():\n    return 6"),
        ("x = ...\nkt.mark('1', x)", "y = 6\nkt.mark('1', y)"),
        ("x = 0  # change this\nkt.mark('1', x)", "6"),
        ("kt.mark('1', ...)", "2 * 3"),
        ("kt.mark('1', ...)", "kt.mark('1', answer=6)"),
        ("x = None\nkt.mark('1', x)", "kt.mark('1', 6)"),
        ("a = ...\nb = ...\nkt.mark('1', a * b)", "both = 2, 3"),
        ("n = 3\ndef f(n):\n    pass\ny = f(n)\nkt.mark('1', y)", "def f(n):\n    return 2 * n"),
        ("def f(n):\n    pass\nkt.mark('1', f(3))", "def mine(n):\n    return 2 * n"),
    ],
)
def test_each_way_to_write_a_solution(source, solution):
    before, marking, _ = solved(source, solution)
    namespace = {}
    exec(before, namespace)
    assert eval(marking.replace("kt.mark", ""), namespace) == ("1", 6)


@pytest.mark.parametrize("nothing", ["...", "None", '""', "'...'", "[..., ...]", "[(..., ...)]"])
def test_each_way_to_leave_a_place_for_the_answer(nothing):
    expected = [("answer", "in cm")], "kt.mark('1', answer)"
    assert blanks(f"answer = {nothing}  # in cm\nkt.mark('1', answer)") == expected
    assert blanks(f"kt.mark('1', {nothing})  # in cm") == expected


def test_a_lesson_that_was_written_in_a_hurry(tmp_path, capsys, page):
    need_parts()
    cells = [
        code("import kmeans_teach as kt"),
        code('kt.exercise("a", 3)\nkt.exercise("b", 4)', "marking"),
        code('kt.mark("b", ...)'),
        *exercise('x = ...\ny = x + 1\nkt.mark("a", y)', "x = 2"),
        *box("a", "answer = 3"),
        new_markdown_cell("Why?\n\nBecause.", metadata={"jupyter": {"source_hidden": True}}),
        new_markdown_cell("## The end", metadata={"jupyter": {"source_hidden": True}}),
    ]
    site = build([write_notebook(tmp_path / "week.ipynb", *cells)], tmp_path / "site")
    printed = capsys.readouterr().out
    assert "Exercise b will not work in the page. Tag cell 3 exercise." in printed
    assert "Exercise a is in two cells." in printed

    download = nbformat.read(site / "notebooks/week.ipynb", 4).cells
    failing = [cell.source for cell in download if "raises-exception" in tags(cell)]
    assert failing == [cells[3].source]
    folded = [cell for cell in download if {"marking", "solution"} & set(tags(cell))]
    assert all(cell.metadata.jupyter.source_hidden for cell in folded)
    assert [cell.source.split("\n")[0] for cell in folded] == ["# Marking", *["# Solution"] * 2]

    with served(site) as address:
        page.goto(address)
        expect(page.get_by_text("Because.")).to_be_hidden()
        expect(page.get_by_role("heading", name="The end")).to_be_visible()
        first, second = page.locator("form.exercise").all()
        write(first, 'kt.mark("a", 1)')
        second.locator("input").fill("3")
        assert [submit(first), submit(second)] == ["Not yet.", "Right."]
        records = saved_work(page)["lessons"]["week"]["exercises"]
    assert {id: it["tries"][0]["right"] for id, it in records.items()} == {"a": False, "a-2": True}


def test_only_bare_answers_become_boxes():
    assert blanks("a = ...\nb = ...  # a list\nkt.mark('1', [a, b])")[0] == [
        ("a", ""),
        ("b", "a list"),
    ]
    for rest in "x = 1\nkt.mark('1', a)", "kt.mark('1', 2 * a)", "kt.mark('1', [a, run])":
        assert blanks(f"a = ...\n{rest}")[0] == []
