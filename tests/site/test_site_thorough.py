"""The whole course as a site, and one pass through a site in Firefox and in WebKit."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from auditing import faults, get_feedback, reveal, slide_faults
from bs4 import BeautifulSoup
from notebook_rules import published
from other_browsers import BROWSERS
from plain_host import served
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from site_example import BLOBS, NEAREST, START, build_example
from sites import missing, need_parts
from visiting import PHONE, visiting

import kmeans_teach as kt
from kmeans_teach.data.bundled import bundled
from kmeans_teach.data.catalogue import DOWNLOADS
from kmeans_teach.site import build

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    need_parts()
    if not published():  # the build would try to download them
        missing("lesson 8's tables are not cached: run it once, or set KMEANS_TEACH_DATA")
    return build([], tmp_path_factory.mktemp("course") / "site")


def parsed(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def test_every_notebook_has_a_page_whose_links_all_lead_somewhere(course):
    for notebook in bundled("notebooks").glob("*.ipynb"):
        page = parsed(course / f"{notebook.stem}.html")
        for attribute in "href", "src", "data-view", "data-pickle":
            for tag in page.select(f"[{attribute}]"):
                address = urlsplit(tag[attribute])
                if address.scheme:
                    assert tag.name == "a"
                else:
                    assert (course / unquote(address.path)).exists()


def test_lesson_8_has_figures_but_no_rows(course):
    page = parsed(course / "08_case_studies.html")
    assert page.select("figure")
    assert not page.select(".activity")
    text = " ".join(page.get_text(" ").split())
    for name in DOWNLOADS:
        rows = [" ".join(map(str, row)) for row in kt.load(name).itertuples()]
        assert [row for row in rows if f" {row} " in text] == []


def test_every_figure_has_a_description(course):
    for file in course.glob("*.html"):
        for figure in parsed(file)("figure"):
            words = " ".join(picture["alt"] for picture in figure("img"))
            assert len(words) > 40, f"{file.name}: {words}"


OTHER_PAGES = ["index", "licences", "glossary-of-terms", "running-the-notebooks"]
LESSONS = sorted(path.stem for path in bundled("notebooks").glob("[0-9]*.ipynb"))


@pytest.mark.parametrize("name", [*OTHER_PAGES, *LESSONS])
def test_each_page_passes_axe_and_fits_a_phone(course, browser, name):
    """In light colours on a phone, and then in dark ones on a laptop."""
    with served(course) as address, visiting(browser, address) as visit:
        page = visit(f"{name}.html", **PHONE)
        reveal(page)
        get_feedback(page)
        assert faults(page) == {}
        page.set_viewport_size({"width": 1366, "height": 768})
        page.emulate_media(color_scheme="dark")
        assert faults(page) == {}


def test_each_slide_passes_axe(course, browser):
    with served(course) as address, visiting(browser, address) as visit:
        assert slide_faults(visit("lecture.html", python=False)) == {}


def test_an_exported_player_passes_axe_and_fits_a_phone(run, page, tmp_path):
    need_parts()
    page.set_viewport_size(PHONE["viewport"])
    page.goto(kt.save(run, tmp_path / "run.html", point=0).as_uri())
    page.locator("[data-step]").wait_for()
    assert faults(page) == {}


def hand_in(form, solution):
    """A solution defines one name: a function such as assign_solution, or an answer."""
    exec(solution, names := {})
    name = list(names)[-1]
    form.scroll_into_view_if_needed()
    if form.locator(".choices").count():
        for letter in names[name]:
            form.locator(f"input[value={letter}]").check()
    elif boxes := form.locator("input").all():
        answers = names[name] if len(boxes) > 1 else [names[name]]
        for box, answer in zip(boxes, answers, strict=True):
            box.fill(repr(answer))
    else:
        *opening, marking = form.get_attribute("data-source").splitlines()
        wanted = re.search(r"(\w+)\)$", marking)[1]
        answer = f"{name}()" if re.search(rf"def {name}\(\)", solution) else name
        form.locator("textarea").fill(
            "\n".join([*opening, solution, f"{wanted} = {answer}", marking])
        )
    form.locator(".button").click()
    form.page.locator("form[aria-busy]").wait_for(state="detached")


def test_most_exercises_work_in_the_page(course):
    pages = (parsed(course / f"{name}.html") for name in LESSONS)
    assert sum(len(page.select("form.exercise + * + .folded code")) for page in pages) >= 30


@pytest.mark.parametrize("name", LESSONS)
def test_each_solution_passes_in_the_page(course, page, name):
    """Also wakes every activity, which shows that the page's Python can unpack it."""
    with served(course) as address:
        page.goto(f"{address}{name}.html")
        page.get_by_text("Show the whole lesson").click()
        for found in page.locator(".activity").all():
            found.scroll_into_view_if_needed()
            if (kind := found.get_attribute("data-kind")) == "quiz":
                found.get_by_role("button", name="Show me").click()
                answer = found.get_by_text("The answer.")
            elif kind == "explore":
                answer = found.locator(".kt-steps")
            else:
                found.locator("[data-step]").press("ArrowDown")
                answer = found.locator(".kt-stage:not([data-row='-1'])")
            answer.or_(found.locator(".kt-failed")).first.wait_for()
            assert found.locator(".kt-failed").all_inner_texts() == []
        for form in page.locator("form.exercise").all():
            solution = form.locator("xpath=following-sibling::*[2][@class='folded']//code")
            if solution.count():
                hand_in(form, solution.text_content())
                assert form.locator(".right").count(), form.inner_text()


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    with served(build_example(tmp_path_factory.mktemp("example"))) as address:
        yield address


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, text=""):
        """The first element that matches and holds this text, once there is one."""
        script = "return [...document.querySelectorAll(arguments[0])]"
        script += ".find((element) => element.textContent.includes(arguments[1]))"
        wait = WebDriverWait(self.driver, 120, poll_frequency=0.1)
        return wait.until(lambda d: d.execute_script(script, selector, text), f"no {selector}")

    def reach(self, selector, text=""):
        """Scroll to it, and wait until it holds still: a click would miss a moving button."""
        element = self.find(selector, text)
        script = """const [element, done] = arguments;
            let last, still = 0;
            (function look() {
                element.scrollIntoView({ block: "center" });
                const place = `${scrollY} ${element.getBoundingClientRect().top}`;
                [last, still] = [place, place === last ? still + 1 : 0];
                still < 5 ? setTimeout(look, 50) : done();
            })();"""
        self.driver.execute_async_script(script, element)
        return element

    def point(self, kind, *places):
        """Press at the first of these fractions of the frame, and release at the last."""
        canvas = self.reach(f"[data-kind={kind}] canvas[data-frame]")
        left, top, width, height = map(float, canvas.get_attribute("data-frame").split())
        left, top = left - canvas.rect["width"] / 2, top - canvas.rect["height"] / 2
        first, *rest = [(int(left + x * width), int(top + (1 - y) * height)) for x, y in places]
        actions = ActionChains(self.driver).move_to_element_with_offset(canvas, *first)
        actions.click_and_hold()
        for place in rest:
            actions.move_to_element_with_offset(canvas, *place)
        actions.release().perform()


@pytest.mark.parametrize("name", BROWSERS)
def test_a_pass_in_another_browser(example, name, penguins):
    with BROWSERS[name]() as driver:
        driver.set_window_size(1300, 1000)
        visitor = Visitor(driver)

        driver.get(f"{example}drag.html")
        visitor.find(".kt-status", "Drag a dashed start")
        picture = kt.playground("blobs", init=BLOBS)
        picture = picture.scene.pictures[0]
        start = picture.views[-1].fractions(picture.centroid_sets[0])[0]
        visitor.point("playground", start, (0.3, 0.6), (0.3, 0.9))
        visitor.find(".kt-status", "Stuck")

        driver.get(f"{example}lesson.html")
        visitor.find(".maths svg")
        visitor.reach("[data-kind=player] button", "Next").click()
        visitor.point("player", (0.4, 0.3))
        row = int(visitor.find("[data-row]:not([data-row='-1'])").get_attribute("data-row"))
        run = kt.kmeans(penguins, 3, columns=["bill_length_mm", "flipper_length_mm"], init=START)
        for line in kt.explain(run, row, 1).working(50)["lines"]:
            visitor.find(".kt-working", f"{line['formula']} = {line['result']}")
        ActionChains(driver).send_keys(Keys.PAGE_DOWN).perform()
        visitor.find(".kt-heading", "Iteration 1: update")

        visitor.reach("summary", "Show me").click()
        visitor.reach(".editor")
        editor = visitor.find(".editor textarea")
        fill = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        driver.execute_script(fill, editor, f"{NEAREST}\nkt.check(assign=assign)")
        visitor.reach("button", "Run").click()
        exec(NEAREST, names := {})
        feedback = visitor.find(".feedback pre")
        assert feedback.get_property("textContent") == repr(kt.check(assign=names["assign"]))
        assert feedback.get_attribute("class") == "right"

        visitor.reach("[data-kind=quiz]")
        visitor.reach("[data-kind=quiz] button", "Show me").click()
        visitor.find("[data-kind=quiz] .kt-status", "The answer.")
        visitor.reach("[data-kind=quiz] button", "Continue").click()
        visitor.find("[data-kind=quiz] .kt-status", "Question 2.")

        driver.get(f"{example}talk.html#/1")
        visitor.find("[data-step='0']")
        ActionChains(driver).send_keys(Keys.PAGE_DOWN).perform()
        visitor.find("[data-step='1']")
