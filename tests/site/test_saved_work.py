"""Work outlasts other tabs, reloads and rebuilds, and feedback is about what is on the screen."""

import pytest
from plain_host import served
from playwright.sync_api import expect
from site_example import FARTHEST, NEAREST, build_homework, homework
from sites import code, prose
from visiting import (
    activity,
    another_tab,
    answer,
    changes,
    exercise,
    saved_work,
    submit,
    visiting,
    write,
)

SOLVED = f"{NEAREST}\nkt.check(assign=assign)"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with served(build_homework(tmp_path_factory.mktemp("work"), homework().values())) as address:
        yield address


@pytest.fixture
def page(address, browser):
    with visiting(browser, address) as visit:
        yield visit("homework.html")


def press(found, name):
    changes(found, found.get_by_role("button", name=name).click)


def test_a_second_tab_follows_the_first_and_undoes_nothing(page):
    tab = another_tab(page)
    there, quiz_there = exercise(tab, "assign"), activity(tab, "quiz")
    there.scroll_into_view_if_needed()
    there.locator("textarea").wait_for()

    write(exercise(page, "assign"), SOLVED)
    submit(exercise(page, "assign"))
    page.get_by_label("Your prediction").first.fill("the egg")
    quiz = activity(page, "quiz")
    press(quiz, "Show me")
    press(quiz, "Continue")

    expect(there.locator("textarea")).to_have_value(SOLVED)
    there.locator("textarea").press("Control+End")
    there.locator("textarea").press("Space")
    assert submit(there).startswith("Right")
    tab.get_by_text("The lesson goes on").first.click()
    quiz_there.get_by_text("Question 2.").wait_for()
    press(quiz_there, "Show me")
    press(quiz_there, "Continue")

    page.reload()
    exercise(page, "assign").scroll_into_view_if_needed()
    expect(exercise(page, "assign").locator("textarea")).to_have_value(f"{SOLVED} ")
    expect(page.get_by_label("Your prediction").first).to_have_value("the egg")
    activity(page, "quiz").get_by_text("Question 3.").wait_for()


def test_right_shows_only_beside_the_answer_that_was_right(page):
    box, editor = exercise(page, "2.1"), exercise(page, "assign")
    answer(page, "2.1", "13")
    expect(box.locator(".right")).to_be_visible()
    box.locator("input").fill("14")
    expect(box.locator(".right")).to_have_count(0)

    write(editor, SOLVED)
    submit(editor)
    expect(editor.locator(".right")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    editor.get_by_text("Start again").click()
    expect(editor.locator(".right")).to_have_count(0)

    page.reload()
    expect(box.locator("input")).to_have_value("14")
    expect(page.locator(".feedback .right")).to_have_count(0)
    editor.locator("textarea").wait_for()
    editor.get_by_text("Bring back my right answer").click()
    expect(editor.locator("textarea")).to_have_value(SOLVED)


def test_a_later_exercise_uses_the_code_on_the_screen(page):
    editor, later = exercise(page, "assign"), exercise(page, "Try anything")
    write(later, "assign(np.array([[0.0]]), np.array([[1.0], [9.0]]))")
    for source, result in (NEAREST, "[0]"), (FARTHEST, "[1]"), ("def (", "NameError"):
        write(editor, source)  # and never run
        assert result in submit(later)


def test_a_quiz_and_a_playground_are_as_they_were_before_python_starts(page):
    quiz = activity(page, "quiz")
    press(quiz, "Show me")
    press(quiz, "Continue")
    ground = activity(page, "playground")
    opening = ground.locator(".kt-folds code").text_content()
    ground.get_by_text("More settings").click()
    press(ground, "New start")
    moved = ground.locator(".kt-folds code").text_content()
    assert moved != opening

    page.context.route("**/packages.bin", lambda route: None)  # Python never arrives
    page.reload()
    expect(activity(page, "playground").locator(".kt-folds code")).to_have_text(moved)
    activity(page, "quiz").get_by_text("Question 2.").wait_for()
    quiz.get_by_role("button", name="Show me").click()
    page.locator(".toast progress").wait_for()

    tab = page.context.new_page()
    url = page.url
    page.close()
    tab.context.unroute("**/packages.bin")
    tab.goto(url)
    quiz = activity(tab, "quiz")
    assert "The answer." in quiz.locator(".kt-status").inner_text()
    press(quiz, "Continue")
    quiz.get_by_text("Question 3.").wait_for()
    ground = activity(tab, "playground")
    expect(ground.locator(".kt-folds code")).to_have_text(moved)
    ground.get_by_text("Reset the playground").click()
    expect(ground.locator(".kt-folds code")).to_have_text(opening)


def test_inserting_and_rewording_misplace_nothing(browser, tmp_path):
    cells = homework()
    site = build_homework(tmp_path, cells.values())
    with served(site) as address, visiting(browser, address) as visit:
        page = visit("homework.html")
        write(exercise(page, "assign"), SOLVED)
        submit(exercise(page, "assign"))
        answer(page, "2.1", "13")
        write(exercise(page, "Try anything"), "mine = 1")
        press(activity(page, "quiz"), "Show me")
        for place, guess in enumerate(["egg", "hen"]):
            page.get_by_label("Your prediction").nth(place).fill(guess)
            page.get_by_text("The lesson goes on").nth(place).click()

        cells["second"].source = "> **Predict.** And what follows it?"
        cells["first"].id = "another-cell"
        inserted = [
            prose("## Exercise 1"),
            code("def update(points, labels, centroids): ...\nkt.check(update=update)", "exercise"),
            code('wss = ...\nkt.mark("2.6", wss)', "exercise"),
            code("# Something new.", "exercise"),
            code("kt.quiz(kt.kmeans(kt.load('eight_points'), 3, init='rows', restarts=1))"),
            prose("> **Predict.** Is this new?"),
        ]
        cells["heading"].source = "## Exercise 2"
        old = list(cells.values())
        build_homework(tmp_path, old[:2] + inserted + old[2:])
        page.reload()
        page.get_by_text("Show the whole lesson").click()

        for marking, text in ("assign", SOLVED), ("Try anything", "mine = 1"):
            exercise(page, marking).scroll_into_view_if_needed()
            expect(exercise(page, marking).locator("textarea")).to_have_value(text)
        for marking in "update", "Something new":
            form = exercise(page, marking)
            form.scroll_into_view_if_needed()
            expect(form.locator("textarea")).to_have_value(form.get_attribute("data-source"))
        values = "(boxes) => boxes.map((box) => box.value)"
        assert page.locator(".blank input").evaluate_all(values) == ["", "13"]
        assert page.get_by_label("Your prediction").evaluate_all(values) == ["", "egg", "hen"]
        for place, words in enumerate(["Question 1.", "The answer."]):
            quiz = page.locator("[data-kind=quiz]").nth(place)
            quiz.scroll_into_view_if_needed()
            quiz.get_by_text(words).wait_for()
        work = saved_work(page)["lessons"]["homework"]["exercises"]
        assert [name for name in work if work[name].get("tries")] == ["2", "2.1"]
