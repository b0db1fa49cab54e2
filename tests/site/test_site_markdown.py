"""What Jupyter shows of a notebook's Markdown, the page shows; and the build names the rest."""

from base64 import b64encode

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output
from sites import code, need_parts

from kmeans_teach.site.listings import code as listing
from kmeans_teach.site.listings import printed
from kmeans_teach.site.markup import Converter
from kmeans_teach.site.maths import typeset


@pytest.fixture
def converter(tmp_path):
    (tmp_path / "images").mkdir()
    (tmp_path / "images/my pic.png").write_bytes(b"a picture")
    (tmp_path / "week").mkdir()
    return Converter(tmp_path, ["other one"])


def shown(converter, markdown, attachments=None):
    return BeautifulSoup("".join(map(str, converter.prose(markdown, attachments))), "html.parser")


def drawn(converter, *cells):
    need_parts()
    html, problems = typeset("".join(str(shown(converter, cell)) for cell in cells))
    return BeautifulSoup(html, "html.parser"), problems


def test_macros_hold_for_later_cells_and_equations_are_numbered_through_the_page(converter):
    page, problems = drawn(
        converter,
        r"$\newcommand{\R}{\mathbb{R}} \DeclareMathOperator{\cost}{cost}$ See \eqref{last}.",
        r"\begin{align} a &= \R \\ b &< \cost(x) \end{align}",
        r"\begin{equation} c \mbox{ if so} \end{equation}",
        r"\begin{eqnarray} d &=& 1 \label{last} \end{eqnarray}",
    )
    assert problems == [] and len(page.select(".maths > mjx-container > svg")) == 5
    numbers = [row.mtd.get_text() for row in page("mlabeledtr")]
    assert numbers == ["(1)", "(2)", "(3)", "(4)"]
    assert page("math")[1].get_text() == "(4)"
    assert page.find("mi", mathvariant="double-struck").text == "R" and page.find(
        "mi", string="cost"
    )


def test_a_formula_that_fails_is_named_and_the_others_are_drawn(converter):
    page, problems = drawn(
        converter, r"$\nosuch$ $\frac{a$ $b$ $\eqref{x}$ $\href{javascript:a}{b}$"
    )
    assert [formula.code.text for formula in page.select(".maths:has(code)")][:2] == [
        r"\nosuch",
        r"\frac{a",
    ]
    assert len(problems) == 4 and "Undefined control sequence" in problems[0]
    assert page("math")[0].text == "b" and not page.select("[href^=javascript]")


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        ("$a_1 * b_1 * c < d$", ["a_1 * b_1 * c < d"]),
        ('<div class="alert">$x_1$</div>', ["x_1"]),
        ("| a |\n|---|\n| $|x|$ |", ["|x|"]),
        ("> $$\n> a\n> $$", ["\na\n"]),
        ("$$\na\n> b\n$$", ["\na\n> b\n"]),
        (r"\\(a\\) and \\[b\\]", ["a", "b"]),
        (r"From \$5 to \$6", []),
        ("`$a$`\n\n```\n$b$\n```\n\n    $c$", []),
        ("$5 here\n\nand $6 there", []),
    ],
)
def test_formulas_are_found_where_jupyter_finds_them(converter, markdown, formulas):
    page = shown(converter, markdown)
    assert [formula.text for formula in page.select(".maths")] == formulas
    assert formulas or page.get_text().count("$") == markdown.count("$")


@pytest.mark.parametrize(
    "markdown",
    [
        '<img src="attachment:image 1.png" width="100">',
        "![x](attachment:image%201.png)",
        "![x](images/my%20pic.png)",
        "![x](<images/my pic.png>)",
        '<center><img src="./week/../images/my pic.png" width="100"></center>',
        f"![x](data:image/png;base64,{b64encode(b'a picture').decode()})",
    ],
)
def test_pictures_are_published(converter, markdown):
    attachments = {"image 1.png": {"image/png": b64encode(b"a picture").decode()}}
    picture = shown(converter, markdown, attachments).img
    assert converter.files == {picture["src"]: b"a picture"} and converter.problems == []
    assert picture.parent.name in ("p", "center")  # or the page's column would stretch it
    assert picture.get("width") == ("100" if "width" in markdown else None)


def test_a_badge_keeps_its_link_and_a_missing_picture_is_named(converter):
    markdown = (
        "[![Binder](https://b.invalid/b.svg)](https://b.invalid/go) ![Map](attachment:map.png)"
    )
    page = shown(converter, markdown)
    assert [(a["href"], a.text) for a in page("a")] == [("https://b.invalid/go", "Binder")]
    assert "Map" in page.text and not page.img
    assert ["b.svg" in converter.problems[0], "map.png" in converter.problems[1]] == [True, True]


def test_prose_runs_nothing_and_fetches_nothing_from_elsewhere(converter):
    markdown = (
        '<script>a()</script><b onclick="a()">Bold</b><svg><script>a()</script></svg>\n\n'
        '![Far](https://a.invalid/a.png) [Run](javascript:a) <iframe src="https://a.invalid/film">'
        '</iframe> [Data](data.csv) [Root](/etc/hostname) <a href="data:text/html,a">Page</a> '
        "[Next](other%20one.ipynb#A-Part)"
    )
    page = shown(converter, markdown)
    assert [a["href"] for a in page("a", href=True)] == [
        "https://a.invalid/a.png",
        "https://a.invalid/film",
        "other%20one.html#a-part",
    ]
    assert not any(word in str(page) for word in ("script", "onclick", "src="))
    assert converter.files == {} and "data.csv" in " ".join(converter.problems)


def test_markdown_that_a_cell_displays_is_shown_as_markdown(converter):
    cell = code("Markdown('**a**')")
    cell.outputs = [new_output("display_data", {"text/markdown": "**a**"})]
    assert converter.outputs(cell) == ["<p><strong>a</strong></p>"]


@pytest.mark.parametrize("show", [listing, printed])
def test_code_and_printed_text_stay_text(show):
    text = 'if a < b:\n    print("<b>&amp;</b>")   # <i>\n\nx = """\n  y"""\n'
    assert BeautifulSoup(show(text), "html.parser").get_text() == text
