"""A site publishes only what its author saw. Every byte of it is searched for planted secrets."""

import gzip
import io
import pickle
import re
import zipfile
from base64 import b64decode, b64encode
from contextlib import redirect_stdout

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_raw_cell
from sites import code, need_parts, prose, write_notebook
from sklearn.cluster import KMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kmeans_teach as kt
from kmeans_teach.site import build, portable
from kmeans_teach.site.markdown import without_unseen

RNG = np.random.default_rng(0)
STAFF = pd.DataFrame(
    {"hours": RNG.normal(size=60), "quiz": RNG.normal(size=60), "SECRETpay": RNG.random(60)},
    index=pd.Index([f"SECRET{row}" for row in range(60)], name="name"),
)
PAIR = ["hours", "quiz"]


def unpacked(contents):
    """These bytes, and all that is zipped or encoded inside them."""
    yield contents
    if contents.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    elif contents.startswith(b"\x1f\x8b"):
        yield gzip.decompress(contents)
    elif contents.startswith(b"{"):
        for text in re.findall(rb"(?:[A-Za-z0-9+/]{4}){6,}(?:[\w+/]{2}==|[\w+/]{3}=)?", contents):
            yield from unpacked(b64decode(text))


def hidden(cell, **metadata):
    cell.metadata.update(metadata)
    return cell


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    need_parts()
    folder = tmp_path_factory.mktemp("private")
    STAFF.to_csv(folder / "staff.csv")
    (folder / ".env").write_text("SECRET")
    (folder / "open.csv").write_text("a,b\n1,2\n")
    write_notebook(folder / "exam.ipynb", prose("SECRET"))
    pictured = prose("Text <!-- ![a](attachment:old.png) -->")
    pictured.attachments = {"old.png": {"image/png": b64encode(b"SECRET" * 9).decode()}}
    cells = [
        prose("# Marks <!-- SECRET -->\n\n<!-- SECRET\n\nSECRET -->\n\n[//]: # (SECRET)\n\nShown"),
        prose('<div hidden><div>SECRET</div>SECRET</div>\n\n<b style="display: none">SECRET</b>'),
        prose("[Ours](open.csv), [keys](.env), [exam](exam.ipynb) <script>SECRET</script>"),
        pictured,
        new_raw_cell("SECRET"),
        hidden(prose("SECRET"), tags=["remove-cell"]),
        code(
            "import pandas, kmeans_teach as kt\ntable = pandas.read_csv('staff.csv', index_col=0)"
        ),
        code("key = 'SECRET'\nprint(key)", "remove_cell"),
        code("print('seen' + ' output')  # SECRET", "remove-input"),
        code("table", "remove-output"),
        hidden(code("table"), collapsed=True),
        hidden(code("kt.playground(table.iloc[:9])"), jupyter={"outputs_hidden": True}),
        hidden(code("run = kt.kmeans(table, 2, columns=['hours', 'quiz'])"), grader="SECRET"),
        code("kt.play(run)"),
        code("kt.quiz(run)"),
        code("kt.compare(run, run)"),
        code("kt.playground(table)"),
        code("named = table.iloc[:, :2].rename(lambda name: 'OPEN' + name[6:])"),
        code("kt.play(kt.kmeans(named, 2))", "publish-names"),
        code("kt.play(kt.kmeans(table.iloc[:, :2], 3))"),
        code("answer = 'for marking'", "marking"),
    ]
    notebook = write_notebook(folder / "marks.ipynb", *cells, author="SECRET")
    (folder / "site/.draft-x1y2z3ab/new").mkdir(parents=True)
    (folder / "site/.draft-x1y2z3ab/new/old.html").write_text("SECRET")
    with redirect_stdout(io.StringIO()) as printed:
        return build([notebook], folder / "site"), printed.getvalue()


def test_no_byte_of_a_site_holds_a_secret(built):
    secrets = [b"SECRET", STAFF.SECRETpay.to_numpy()[7].tobytes()]
    wanted = [b"OPEN59", b"seen output", STAFF.hours.to_numpy()[7].tobytes()[2:]]
    found = set()
    for file in (file for file in built[0].rglob("*") if file.is_file()):
        for contents in unpacked(file.read_bytes()):
            # Python's own library has the word, in a part of the site that no notebook touches.
            if not file.parent.name.startswith("python-"):
                assert not any(secret in contents for secret in secrets), file
            assert b"SECRET7" not in contents
            found |= {word for word in wanted if word in contents}
    assert found == set(wanted)


def test_the_build_lists_what_it_published(built):
    assert set(re.findall(r"Published: (.*)\.", built[1])) == {
        "in a player, 60 rows of hours and quiz",
        "in a quiz, 60 rows of hours and quiz",
        "in a playground, 60 rows of hours and quiz",
        "in a player, 60 rows of hours and quiz, with row names",
        "the file open.csv",
    }
    assert "needs staff.csv, which is not published" in built[1]
    assert "The download has no cell 8." in built[1]


def test_a_marking_cell_is_folded_in_the_download_and_is_not_on_the_page(built):
    assert "for marking" not in (built[0] / "marks.html").read_text(encoding="utf-8")
    last = nbformat.read(built[0] / "notebooks/marks.ipynb", 4).cells[-1]
    assert "for marking" in last.source and last.metadata.jupyter.source_hidden


def carried(host, *tags):
    captured = portable.captured(host.activity, tags)
    return b64decode(captured["pickle"]) + captured["view"].encode()


def names_in(contents):
    return set(re.findall(rb"SECRET\d+", contents))


@pytest.mark.parametrize("activity", [kt.play, kt.quiz])
def test_a_small_picture_keeps_the_names_that_it_prints(activity):
    table = STAFF[PAIR].iloc[:8].copy()
    table.iloc[7, 0] = np.nan
    run = kt.kmeans(table, 2, init=table.iloc[:2].to_numpy())
    assert names_in(carried(activity(run))) == {b"SECRET%d" % row for row in range(7)}


def test_a_name_that_the_picture_cuts_short_is_published_short():
    table = STAFF[PAIR].iloc[:8].rename(lambda name: f"{name[6:]}.somebody.MIDDLE@school.edu")
    contents = carried(kt.play(kt.kmeans(table, 2, init=table.iloc[:2].to_numpy())))
    assert b"3.somebody" in contents and b"MIDDLE" not in contents


def test_the_chosen_point_alone_keeps_its_name():
    player = kt.play(kt.kmeans(STAFF[PAIR], 2), point="SECRET3")
    assert names_in(carried(player)) == {b"SECRET3"}


def test_an_index_of_bare_numbers_is_not_published():
    table = STAFF[PAIR].set_axis(range(7_654_300, 7_654_360))
    copy = pickle.loads(carried(kt.play(kt.kmeans(table, 2))))
    assert list(copy.runs[0].features.index) == list(range(60))


def test_a_playground_keeps_the_pair_on_show_unless_its_cell_asks_for_more():
    playground = kt.playground(STAFF[["SECRETpay", *PAIR]], log=["SECRETpay"])
    playground.hear({"type": "control", "name": "across", "value": 2})
    assert b"SECRET" not in carried(playground)
    assert pickle.loads(carried(playground)).run.wss == playground.run.wss
    assert b"SECRETpay" in carried(playground, "publish-columns")
    assert not names_in(carried(playground, "publish-columns"))
    assert len(names_in(carried(playground, "publish-names"))) == 60


def test_a_playground_on_one_of_our_tables_keeps_all_its_columns():
    assert b"body_mass_g" in carried(kt.playground("penguins"))


def test_lessons_10_and_11_keep_their_made_up_names():
    stations = kt.read_table(kt.practice_file()).set_index("Station")
    customers = kt.load("transactions").groupby("customer")[["amount"]].sum()
    for table in stations, customers:
        assert table.index[40].encode() in carried(kt.play(kt.kmeans(table, 2)))
    assert b"C041" not in carried(kt.play(kt.kmeans(customers.iloc[:99], 2)))


def test_a_replayed_model_leaves_scikit_learn_behind():
    table = STAFF[PAIR].reset_index(drop=True)
    model = make_pipeline(StandardScaler(), KMeans(2, random_state=0)).fit(table)
    player = kt.play(kt.from_sklearn(model, table), point=3)
    assert b"sklearn" not in carried(player)
    assert pickle.loads(carried(player)).workings(5) == player.activity.workings(5)


def test_what_a_page_cannot_run_is_never_packed():
    player = kt.play(kt.kmeans(STAFF, 2))
    for player.activity.extra, name in (STAFF, "DataFrame"), (carried, "carried"):
        with pytest.raises(portable.NotPortable, match=f"does not have {name}"):
            carried(player)


@pytest.mark.parametrize(
    "markdown",
    [
        "```html\n<!-- a comment -->\n```",
        "    <!-- indented code -->",
        "A [link][1]\n\n[1]: https://example.invalid/",
        '<b title="none">Bold</b>',
    ],
)
def test_what_only_looks_like_a_comment_stays(markdown):
    assert without_unseen(markdown) == markdown


@pytest.mark.parametrize(
    "markdown",
    [
        "<!-- SECRET --> *raw*",
        "- a\n\n<!-- SECRET -->\n\n- b",
        "- a\n\n[//]: # (SECRET)\n\n- b",
        "- a\n<!--\n- SECRET\n\n- SECRET\n-->\n- b",
        "1. a\n   <!-- SECRET\n\n   SECRET -->\n2. b",
        "> a <!-- SECRET\n> SECRET -->",
        "| a |\n|---|\n| b <!-- SECRET --> |",
        "It costs $5 <!-- SECRET --> or so",
        "a <!-- `SECRET` $x$ ``` --> `b`",
        "<!--- SECRET --->a<!--SECRET--><!--SECRET-->",
        "a\r\n\r\n<!-- SECRET\r\n\r\nSECRET",
        "[comment]: <> (SECRET)\n[note]: # 'SECRET'\nText",
        "<span style='DISPLAY:NONE'>SECRET</span> a <P HIDDEN>SECRET</P>",
    ],
)
def test_every_kind_of_comment_goes(markdown):
    assert "SECRET" not in without_unseen(markdown)
