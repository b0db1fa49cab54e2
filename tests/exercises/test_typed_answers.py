"""Text gets the same mark in a notebook and in an answer box, and never a Python error."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kmeans_teach as kt
from kmeans_teach.exercises.typed import readings
from kmeans_teach.site import in_page

STUCK = [[2, 4], [5, 12], [12, 11], [10, 2], [12, 2]]
RIGHT = {
    "1.1": ["3", "03", "3.", "iteration = 3", "Iteration 3", "３"],
    "1.2": [
        "(120,10) (500,40)",
        "[[120,10] [500,40]]",
        "(120,10)(500,40)",
        "120 10; 500 40",
        "(120, 10) and (500, 40)",
        str(np.array([[120.0, 10], [500, 40]])),
        repr(np.array([[120.0, 10], [500, 40]])),
        "np.array([[120, 10], [500, 40]])  # far away",
    ],
    "1.3": ["-20 -18 -15 -13 -10 0", "0,2,5,7,10,20", "−20, −18, −15, −13, −10, 0,"],
    "2.1": [
        "169^0.5",
        "√169",
        "√(5² + 12²)",
        "math.sqrt(169)",
        "sqrt(169) = 13",
        "15 -2",
        "26 ÷ 2",
        "13,0",
        '"13"',
        "math.dist((2, 3), (7, 15))",
    ],
    "3.1": [
        f"kt.kmeans(kt.load('blobs'), columns=['x', 'y'], k=5, init={STUCK})",
        f"kt.kmeans(kt.load('blobs'), k=5, init={STUCK}, swaps=True)",
        f"init={STUCK}",
    ],
    "3.2": ["90%", "9 in 10", ".9", "0,9", "≈ 0.9", "9e-1"],
    "4.1": ["“flipper_length_mm”", "The flipper length.", "`flipper_length_mm`"],
    "4.3": ["b", "'b'", "B)", "option b", "‘b’"],
    "4.4": ["0; 0,025; 0,075; 1", "0 0,025 0,075 1", "np.array([0, 10, 30, 400]) / 400"],
    "4.6": ["€500", "500 Euros", "(36,000,000 / 144) ^ 0.5", "sqrt(250 000)"],
    "5.1": ["0,75", "(8 − 2) / 8", "(8 -2)/8"],
    "5.4": ["b d", "['b', 'd']", "d,b"],
    "6.1": ["0.7376", "73,8 %", "(51 - 13.38) / 51"],
    "10.2": ["[“a b”, “it’s c”, “d”]", "‘a’, ‘b’, ‘c’", "quiet, busy, k = high", '"a" "b" "c"'],
}
WRONG = {
    "2.1": [
        "13,000",
        "1,3",
        "not 13",
        "13 13",
        "1/0",
        "9**9**9",
        "sqrt(-1)",
        "13 +",
        "(13",
        "1½",
        "1if 2",
        "mean([])",
    ],
    "4.6": ["500,000", "500 000", "500 thousand"],
    "6.1": ["0.737", "0.739"],
    "4.3": ["exit()", "a", "input()", "b or c", "sum", "[1][3]", "None", "()", "\0"],
    "10.2": ['["x near 1"] * 3', '["a"] * 10**9', "[" * 300],
}


def in_a_box(exercise, text):
    source = f"answer = _typed({text!r})\nkt.mark({exercise!r}, answer)"
    return json.loads(in_page.run(source))


@pytest.mark.parametrize(("answers", "kind"), [(RIGHT, "right"), (WRONG, "wrong")])
def test_the_same_text_gets_the_same_mark_in_a_notebook_and_in_a_box(answers, kind):
    for exercise, texts in answers.items():
        for text in texts:
            shown = {"kind": kind, "text": kt.mark(exercise, text).message}
            assert in_a_box(exercise, text)[0] == shown, text


@settings(max_examples=150)
@given(st.text("0123456789.,;-+*/^%()[]'\" =abe√", max_size=14) | st.text(max_size=6))
def test_no_typing_gives_a_python_error(text):
    for exercise in "1.3", "2.1", "4.1", "5.4", "10.2", "12.2":
        output = in_a_box(exercise, text)[0]
        assert output["kind"] in ("right", "wrong") and "Error" not in output["text"]


@given(st.lists(st.integers(-9999, 9999).map(lambda n: n / 100), min_size=2, max_size=6))
def test_a_list_reads_back_however_it_is_written(values):
    texts = list(map(str, values))
    for text in " ".join(texts), ",".join(texts), "; ".join(texts).replace(".", ","):
        assert values in readings(text)


def test_a_decimal_comma_without_quotes():
    assert kt.mark("5.1", (0, 75)) and kt.mark("12.2", (2, 4))
    assert "Give one number" in repr(kt.mark("4.6", (500, 000)))


def test_a_try_is_recorded_as_it_was_understood():
    for text in "13^2", "169.0", "169":
        tried = in_a_box("2.1", text)[-1]
        assert tried.pop("time") and tried == {
            "kind": "try",
            "exercise": "2.1",
            "right": False,
            "answer": "169",
            "mistake": "That is the squared distance. Take its root.",
        }
    assert [output["kind"] for output in in_a_box("2.1", " ")] == ["wrong"]


def test_input_inside_a_marked_function_gets_a_sentence():
    kt.exercise("own", abs, cases=[-1])
    for marking in "kt.mark('own', lambda x: input())", "kt.check(assign=lambda p, c: input())":
        assert "Write the value in your code" in json.loads(in_page.run(marking))[0]["text"]


def test_input_gets_a_sentence():
    (output,) = json.loads(in_page.run("k = int(input('How many? '))"))
    assert output == {"kind": "error", "text": in_page.NO_INPUT}


def test_each_run_starts_afresh_from_the_exercises_above():
    def texts(source, *earlier):
        above = json.dumps([[code, ""] for code in earlier])
        return [output.get("text") for output in json.loads(in_page.run(source, "", above))]

    box = 'k = _typed("3")\nkt.mark("1.1", k)'
    assert texts("double(k)", box, "def double(x): return 2 * x\nprint(1)\n1 / 0") == ["6"]
    assert "NameError" in texts("double(1)")[0]
    assert "ZeroDivisionError" in texts("x", "x = 1 / 0")[1]
