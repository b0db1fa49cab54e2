"""An instructor's lesson and talk, with one of everything that a site can hold."""

import pandas as pd
from nbformat.v4 import new_output
from sites import code, need_parts, prose, write_notebook

from kmeans_teach.site import build

START = [[40, 215], [50, 205], [45, 180]]
BLOBS = [[5, 1], [5, 7], [8, 13], [10, 8], [9, 4]]
NEAREST = """def assign(points, centroids):
    return [int(((centroids - point) ** 2).sum(axis=1).argmin()) for point in points]"""
FARTHEST = NEAREST.replace("argmin", "argmax")


def lesson():
    saved = code("staff = pd.read_csv('staff.csv')\nstaff.iloc[:2, 1:3]")
    saved.outputs = [new_output("stream", text="stale output")]
    return [
        prose("# A lesson\n\n**Why $W^2$?**"),
        code("import pandas as pd\n\nimport kmeans_teach as kt"),
        code(
            "features = ['bill_length_mm', 'flipper_length_mm']\n"
            f"run = kt.kmeans(kt.load('penguins'), 3, columns=features, init={START})\n"
            "kt.play(run)"
        ),
        saved,
        prose("> **Predict.** What is the answer?\n\nThe answer is twelve.\n\n## Exercise"),
        code('distance = ...\nkt.mark("2.1", distance)', "exercise"),
        code("# Solution\ndistance = 2 * 6.5", "solution"),
        prose("## Write it"),
        code("def assign(points, centroids): ...\nkt.check(assign=assign)", "exercise"),
        code("# Use your assign here.", "exercise"),
        code("sizes = staff.describe()", "exercise"),
        code("kt.quiz(run)"),
        code("kt.playground('shop_visits')"),
        code("own = kt.kmeans(staff, 2, columns=staff.columns[1:3])\nkt.compare(own, own)"),
    ]


def talk():
    return [
        prose("# A talk", slide="slide"),
        code("import kmeans_teach as kt\nskipped_name = 1", slide="skip"),
        prose("## Watch\n\n> **Predict.** Where will it go?", slide="slide"),
        code("kt.play(kt.kmeans([0, 1, 9, 10], 2, init=[0, 1]))"),
        prose("Only for the speaker", slide="notes"),
        prose("To the mean.", slide="fragment"),
        prose("## Count\n\n> **Predict.** How many?", slide="slide"),
        code("print('forty' + '-two')"),
    ]


def homework():
    """The cells of a short lesson by name, so that a test can rearrange them."""
    return {
        "title": prose("# Homework\n\n[The next lesson](more.ipynb)"),
        "imports": code("import kmeans_teach as kt"),
        "heading": prose("## Exercise 1"),
        "assign": code("def assign(points, centroids): ...\nkt.check(assign=assign)", "exercise"),
        "distance": code('distance = ...\nkt.mark("2.1", distance)', "exercise"),
        "free": code("# Try anything.", "exercise"),
        "quiz": code(
            "features = ['bill_length_mm', 'flipper_length_mm']\n"
            f"kt.quiz(kt.kmeans(kt.load('penguins'), 3, columns=features, init={START}))"
        ),
        "playground": code("kt.playground('shop_visits')"),
        "first": prose("> **Predict.** Which comes first?\n\nThe egg."),
        "second": prose("> **Predict.** Which comes second?\n\nThe hen."),
    }


def build_homework(folder, cells, **options):
    need_parts()
    more = [prose("# More"), code("import kmeans_teach as kt")]
    more += [code('distance = ...\nkt.mark("12.1", distance)', "exercise")]
    notebooks = [
        write_notebook(folder / "homework.ipynb", *cells),
        write_notebook(folder / "more.ipynb", *more),
    ]
    return build(notebooks, folder / "public/site", **options)


def build_example(folder):
    need_parts()
    rows = pd.Series(range(40))
    staff = {"email": rows.map("{}@private".format), "Price <b>$</b> in $": rows % 7}
    staff |= {"age": rows**2 % 11, "salary": 987654.321}
    pd.DataFrame(staff).to_csv(folder / "staff.csv", index=False)
    notebooks = [
        write_notebook(folder / "lesson.ipynb", *lesson(), widgets={"old": "widget state"}),
        write_notebook(folder / "talk.ipynb", *talk()),
        write_notebook(
            folder / "drag.ipynb", code(f"import kmeans_teach as kt\nkt.playground(init={BLOBS})")
        ),
    ]
    return build(notebooks, folder / "public/course", "https://github.com/owner/name")
