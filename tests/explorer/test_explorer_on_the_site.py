"""`explore` in a page, on a phone."""

import json

import pytest
from exploring import (
    MESSY_FILES,
    choose,
    download,
    go,
    messy,
    saved_labels,
    scripts_labels,
    settled,
    to_report,
)
from playwright.sync_api import expect
from sites import code, need_parts, prose, served, write_notebook
from visiting import PHONE, axe_faults, exercise, saved_work, submit, visiting, write

import kmeans_teach as kt
from kmeans_teach.cli import main
from kmeans_teach.site import build

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need_parts()
    folder = tmp_path_factory.mktemp("explore")
    (folder / "private.csv").write_text("name,a,b\nSecret,1,2\nHidden,3,5\n")
    lesson = write_notebook(
        folder / "project.ipynb",
        prose("# A project\n\n## Your file"),
        code("import kmeans_teach as kt\nexplorer = kt.explore('private.csv')\nexplorer"),
        code('report = explorer\nkt.mark("10.4", report)', "exercise"),
        code("print('anything')", "exercise"),
    )
    return build([lesson], folder / "site")


@pytest.fixture
def visit(browser, site):
    with served(site) as address, visiting(browser, address) as open_page:
        yield lambda: open_page("project.html", **PHONE)


def test_an_instructors_file_is_not_published_unasked(site):
    files = [*site.glob("files/*"), *site.glob("*.html")]
    assert len(files) > 3 and not any(b"Secret" in file.read_bytes() for file in files)


def test_a_report_with_large_numbers_and_many_clusters_fits_on_paper(visit, tmp_path):
    rows = [f"{n**3 * 1_234_567}.5,{n % 9}.5" for n in range(30, 90)]
    (file := tmp_path / "wide.csv").write_text("\n".join(["Product,Unemployment rate", *rows]))
    root = visit().locator(".kt-explore")
    choose(root, file)
    go(root, 3)
    root.get_by_role("radio", name="8", exact=True).check()
    go(root, 7)
    report = root.page.context.new_page()
    report.set_content(download(root, "report").decode())
    report.set_viewport_size({"width": 700, "height": 1000})  # A4, inside its margins
    report.emulate_media(media="print")
    assert report.evaluate("document.documentElement.scrollWidth") <= 700
    names = report.get_by_role("rowheader", name="Unemployment rate")
    lines = """(cells) => cells.map((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
    })"""
    assert max(names.evaluate_all(lines)) <= 2


def test_from_a_file_to_the_gradebook(visit, tmp_path):
    text = kt.practice_file().read_text("utf-8").replace("Mean ride", MARKUP.replace('"', "'"))
    (file := tmp_path / "mine.csv").write_bytes(text.replace("North", "Côte").encode("cp1252"))
    page, fetched = visit(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    root = page.locator(".kt-explore")

    def look(step):
        assert axe_faults(page) == {} and page.evaluate("document.body.scrollWidth") <= 390
        assert root.locator("img").count() == 0

    downloads = to_report(root, file, look)
    expect(root.get_by_role("button", name="Download the script")).to_be_focused()
    assert not any("excel" in address for address in fetched)
    assert saved_labels(downloads["table"]) == scripts_labels(downloads["script"], file, tmp_path)
    assert "Laurel" not in page.evaluate("JSON.stringify({ ...localStorage })")

    page.reload()
    expect(root).to_contain_text("Choose mine.csv again", timeout=120_000)
    assert "All five parts are there" in submit(exercise(page, '"10.4"'))
    root.locator(".kt-steps button").nth(4).press("Enter")
    expect(root.locator("h3")).to_be_focused()
    expect(root.get_by_label("Name of cluster 2")).to_have_value("<b>high</b> mine")
    choose(root, file)
    expect(root.locator(".kt-outdated")).to_have_count(0)
    go(root, 3)
    root.get_by_role("radio", name="3", exact=True).press("ArrowRight")
    settled(root)
    go(root, 5)
    expect(root.locator(".kt-outdated")).to_have_count(3)
    assert axe_faults(page) == {}

    (handed_in := tmp_path / "class").mkdir()
    (handed_in / "ada.json").write_text(json.dumps(saved_work(page)))
    assert main(["marks", str(handed_in), "-o", str(tmp_path / "marks.csv")]) == 0
    marks = (tmp_path / "marks.html").read_text("utf-8")
    assert "My question for" in marks and "(Out of date.) low mine" in marks
    assert "Laurel" not in marks and "<img" not in marks

    report = page.context.new_page()
    report.set_content(downloads["report"].decode())
    expect(report.locator("main")).to_contain_text('My limits for "mine.csv"')
    expect(report.get_by_role("heading", name="<b>high</b> mine")).to_be_visible()
    assert report.locator("script, link").count() == 0 and report.locator("svg").count() == 3
    assert report.locator("img").evaluate("picture => picture.naturalWidth") > 500
    assert axe_faults(report) == {}


def test_words_survive_a_failed_start_and_a_stop(visit, tmp_path):
    (file := tmp_path / "mine.csv").write_text("a,b\n1,2\n3,5\n9,9\n")
    page = visit()
    root = page.locator(".kt-explore")
    go(root, 6)
    root.get_by_label("Question.").fill("Why?")
    page.context.route("**/sizes.json", lambda route: route.fulfill(body="damaged"))
    page.reload()
    expect(root).to_contain_text("Python could not start")
    page.context.unroute("**/sizes.json")
    choose(root, file)
    go(root, 6)
    expect(root.get_by_label("Question.")).to_have_value("Why?")

    write(form := exercise(page, "anything"), "while True: pass")
    form.locator(".button").click()
    form.locator(".stop").click()
    settled(root)
    go(root, 2)
    expect(root).to_contain_text("2 features and 3 rows")


def test_the_excel_reader_comes_with_the_first_workbook(visit, tmp_path):
    kt.load("farms").to_excel(tmp_path / "farms.xlsx")
    root = visit().locator(".kt-explore")
    choose(root, tmp_path / "farms.xlsx")
    expect(root).to_contain_text("Read 18 rows and 4 columns.")


def test_the_editors_read_and_judge(visit):
    form = exercise(visit(), "anything")
    lines = [
        "table = kt.read_table(kt.practice_file())",
        "run = kt.kmeans(table, kt.choose_k(table, range(1, 6)).suggested_k)",
        "print(kt.profile(run)['size'], len(kt.diagnose(run)), round(kt.silhouette(run).mean, 4))",
        "print(kt.kmeans(kt.load('penguins'), 3, groups='species').sizes)",
    ]
    write(form, "\n".join(lines))
    run = kt.kmeans(kt.read_table(kt.practice_file()), 3)
    sizes = kt.kmeans(kt.load("penguins"), 3, groups="species").sizes
    assert submit(form) == f"{run.sizes} 0 {round(kt.silhouette(run).mean, 4)}\n{sizes}"


@pytest.mark.thorough
@pytest.mark.parametrize("name", MESSY_FILES)
def test_a_messy_file_goes_to_its_report(visit, name, tmp_path):
    file, page = messy(name), visit()

    def look(step):
        assert page.evaluate("document.body.scrollWidth") <= 390

    downloads = to_report(page.locator(".kt-explore"), file, look)
    assert saved_labels(downloads["table"]) == scripts_labels(downloads["script"], file, tmp_path)
