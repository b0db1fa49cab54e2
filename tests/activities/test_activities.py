"""The player, playground and quiz as plain Python. The browser tests drive them for real."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kmeans_teach as kt
from kmeans_teach.activities.player import play
from kmeans_teach.activities.playground import Playground, playground
from kmeans_teach.activities.questions import AnyChange, WhereTo, WhichCentroid, questions
from kmeans_teach.activities.quiz import quiz
from kmeans_teach.widgets import playground as playground_host


def send(activity, kind, **details):
    return json.loads(activity.handle({"type": kind, **details}))


def click(activity, x, y, handle=None, kind="click", near=None):
    return send(activity, kind, at=[[x, y]], handle=handle, row=None, near=near)


def controls(activity):
    return {control["name"]: control for control in json.loads(activity.view())["controls"]}


def use(activity, name, choice=None):
    """Press a button, tick a box, or choose the option with these words."""
    control = controls(activity)[name]
    value = control["options"].index(choice) if "options" in control else choice
    return send(activity, "control", name=name, value=value)


def assert_reproducible(activity, **names):
    again, run = eval(activity.code, {"kt": kt, **names}), activity.run
    assert "\n" not in activity.code
    assert (again.cost, len(again.steps)) == (run.cost, len(run.steps))


def test_activities_run_with_numpy_as_the_only_library():
    code = """
import json, sys

class OnlyNumPy:
    def find_spec(self, name, *rest):
        if name.split(".")[0] not in {"numpy", "kmeans_teach", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumPy())
import kmeans_teach as kt

ground = kt.playground("penguins")
for control in json.loads(ground.view())["controls"]:
    for value in range(2 if control["name"] in ("k", "across", "up") else 99):
        if value < len(control.get("options", "a")):
            ground.handle({"type": "control", "name": control["name"], "value": value})
run = kt.playground(init="rows").run
other = kt.kmeans(run.features, 2)
for activity in kt.play(run), kt.compare(run, other), ground:
    print(json.loads(activity.handle({"type": "explain", "point": 1}))["workings"]["row"])
asking = kt.quiz(run)
while not asking.finished:
    asking.handle({"type": "control", "name": "forward"})
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["1"] * 3 and not done.returncode, done.stderr


def test_a_long_run_sends_arithmetic_around_the_step():
    points = np.random.default_rng(0).random((1500, 2))
    player = play(kt.kmeans(points, 5, init=points[:5], method="macqueen"))
    update = send(player, "explain", point=7, step=len(player.scene) - 1)
    (workings,) = update["workings"]["pictures"]
    assert update["workings"]["first"] > 0 and len(workings) < 400 and "scene" not in update
    assert workings[-1] == kt.explain(player.runs[0], 7).working()


def test_a_step_that_does_not_exist_is_refused(run):
    player = kt.play(run, step=2)
    for step in 99, 1.5, "end":
        with pytest.raises(ValueError, match=f"There is no step {step!r}. Choose 0 to"):
            player.step = step
    assert player.step == 2


def test_a_point_can_be_set_by_label_or_from_the_end():
    player = kt.play(kt.kmeans(kt.load("eight_points"), 3))
    for given_row, row in ("A2", 1), (-1, 7), (3, 3), (None, None):
        player.point = given_row
        assert player.point == row
    with pytest.raises(ValueError, match="no point 8"):
        player.point = 8


def test_choosing_axes(penguins):
    player = play(kt.kmeans(penguins, 3), step=2, point=5)
    use(player, "across", "bill_depth_mm")
    assert player.scene.axes == ["bill_depth_mm", "bill_length_mm"]
    use(player, "depth", "body_mass_g")
    assert player.scene.axes == ["bill_depth_mm", "body_mass_g", "bill_length_mm"]
    use(player, "up", "body_mass_g")
    assert player.scene.axes == ["bill_depth_mm", "bill_length_mm", "body_mass_g"]
    use(player, "across", "components")
    assert (player.scene.axes, player.step, player.point) == ("components", 2, 5)


def test_a_small_run_has_its_table_of_distances():
    options = {"init": ["A1", "B1", "C1"], "metric": "manhattan", "standardize": False}
    player = play(kt.kmeans(kt.load("eight_points"), 3, **options))
    table = json.loads(player.view())["scene"]["pictures"][0]["tables"][1]
    assert table["rows"][1] == ["A2", "5", "6", "4"] and controls(player)["table"]["value"]
    assert table["winners"] == [0, 2, 1, 1, 1, 1, 2, 1]


@pytest.mark.parametrize("source", ["variable", "expression", "array", "name"])
def test_every_playground_control_changes_the_run_and_its_code(penguins, source):
    tables = {"array": penguins.iloc[:, 2:6].to_numpy(), "name": "penguins"}
    table = tables.get(source, penguins)
    ground = playground(table)
    ground.variable = None if source == "expression" else "table"

    def tool(name, *where, **details):
        use(ground, "tool", name)
        click(ground, *where, **details)

    changes = [
        lambda: click(ground, 0.9, 0.1, 0, "drop"),
        lambda: tool("Add centroid", 0.5, 0.5),
        lambda: tool("Remove", 0, 0, 1),
        lambda: tool("Remove", 0, 0, near=10),
        lambda: tool("Draw points", 0.3, 0.8),
        *(lambda name=name: use(ground, name) for name in ("outlier", "again", "swaps")),
        lambda: use(ground, "scaling", "none"),
        lambda: use(ground, "scaling", "min-max"),
        lambda: use(ground, "log", True),
        lambda: use(ground, "method", "Hartigan"),
        lambda: use(ground, "method", "Manhattan, medians"),
        lambda: use(ground, "k", "5"),
        lambda: use(ground, "init", "box"),
        lambda: use(ground, "up", controls(ground)["up"]["options"][3]),
        lambda: use(ground, "data", "moons"),
        lambda: use(ground, "data", "blank page"),
    ]
    codes = [ground.code]
    for change in changes:
        change()
        codes.append(ground.code)
        assert_reproducible(ground, table=table, data="another table")
        assert ground.runs == [ground.run] and not ground.objection
    assert len(set(codes)) == len(codes)
    for code in codes[-2::-1]:
        use(ground, "undo")
        assert ground.code == code
    assert not controls(ground)["undo"]["enabled"]


def test_the_line_of_code_names_only_a_variable_that_holds_the_table(penguins, monkeypatch):
    variables = {"data": penguins.iloc[::-1], "birds": penguins.copy()}
    monkeypatch.setattr(
        playground_host, "get_ipython", lambda: type("Shell", (), {"user_ns": variables})
    )
    ground = kt.playground(penguins)
    assert ground.code.startswith("kt.kmeans(birds, ")
    variables["birds"]["bill_depth_mm"] *= 2
    assert_reproducible(ground)


def test_rows_keep_their_numbers_and_drawn_points_survive_a_change_of_axes(penguins):
    ground = playground(penguins, 3)
    use(ground, "tool", "Draw points")
    click(ground, 0.3, 0.8)
    use(ground, "tool", "Remove")
    click(ground, 0, 0, near=4)
    before = ground.run
    assert before.features.rows[:4].tolist() == [0, 1, 2, 5] and before.features.rows[-1] == 344
    use(ground, "across", "bill_depth_mm")
    assert ground.run.features.values.tolist() == before.features.values[:, ::-1].tolist()
    assert ground.run.labels.tolist() == before.labels.tolist()
    use(ground, "up", "body_mass_g")
    use(ground, "up", "bill_length_mm")
    assert ground.run.features.values[-1].tolist() == before.features.values[-1, ::-1].tolist()


def test_a_playground_describes_its_points_as_a_new_one_would_after_each_change():
    ground = playground("penguins")
    for change in [
        lambda: click(ground, 0.3, 0.3, handle=0, kind="drop"),
        lambda: click(ground, 2.0, 2.0, handle=0, kind="drop"),  # which widens the frame
        lambda: use(ground, "outlier"),
        lambda: use(ground, "log", True),
        lambda: use(ground, "scaling", "none"),
        lambda: use(ground, "undo"),
    ]:
        assert change()["scene"] == json.loads(Playground(ground.experiment).view())["scene"]


def test_an_outlier_is_far_out_but_possible(penguins):
    ground = playground(penguins, columns=["flipper_length_mm", "body_mass_g"])
    for _ in range(8):
        use(ground, "outlier")
    values = ground.run.features.values
    assert (values[-8:] >= values[:-8].max(axis=0)).all() and not (values[-8:] % 1).any()
    assert (abs(values[-8:] - values[:-8].mean(0)) / values[:-8].std(0)).max(axis=1).min() > 8


def test_swaps_repair_a_stuck_start():
    ground = playground("blobs", init=[[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]])
    assert "Stuck! WSS 33.61, against a best of 9.381" in repr(ground)
    update = use(ground, "swaps")
    assert "9.381 after 1 swap, the best found" in update["status"]["text"]
    assert ground.run.steps[update["step"] + 1].kind == "swap"


def test_a_refused_change_leaves_the_playground_as_it_was():
    ground = playground([[0, 0], [1, 1], [5, 5]], 3)
    before = ground.run
    assert "only 3 distinct points" in use(ground, "k", "4")["status"]["text"]
    assert ground.run is before and controls(ground)["k"]["value"] == 2


def test_a_chosen_point_does_not_outlive_its_data():
    ground = playground()
    send(ground, "explain", point=250)
    assert len(use(ground, "k", "2")["workings"]["pictures"][0][0]["lines"]) == 2
    assert use(ground, "data", "farms")["workings"] is None


def test_a_position_travels():
    here, there = playground("penguins"), playground()
    use(here, "outlier")
    use(here, "method", "medoids")
    send(there, "position", position=json.loads(json.dumps(here.position())))
    assert there.code == here.code


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=6,
)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@settings(max_examples=60)
@given(st.sampled_from(list(playground("blank page").position())), junk)
def test_a_damaged_position_works_or_gets_a_message(part, value):
    ground = playground("blank page")
    before = ground.run
    update = send(ground, "position", position=ground.position() | {part: value})
    assert ("scene" in update) == (ground.run is not before) == (not ground.objection)


def test_the_quiz_never_sends_the_future(run):
    asking = quiz(run)
    while question := asking.question:
        view = json.loads(asking.view())
        (picture,) = view["scene"]["pictures"]
        assert len(picture["frames"]) == question.step and view["workings"] is None
        assert not picture["views"][0]["corners"]["Float32Array"]
        assert send(asking, "explain", point=0)["workings"] is None
        after = run.steps[question.step]
        if isinstance(question, WhichCentroid):
            assert asking.answer(kt.explain(run, question.row, question.step).nearest)
        elif isinstance(question, WhereTo):
            assert asking.answer(run.scaler.undo(after.centroids[question.cluster]))
        else:
            assert asking.answer(not after.converged)
        assert asking.step == question.step
        asking.advance()
    assert asking.score == (len(asking.questions),) * 2
    assert {type(question) for question in asking.questions} == {WhichCentroid, WhereTo, AnyChange}


@pytest.mark.parametrize("seed", range(6))
def test_the_quiz_skips_ahead_only_to_an_iteration_that_is_not_on_screen(seed):
    asking = quiz(kt.kmeans(kt.load("uniform"), 3, init="rows", restarts=1, seed=seed))
    while not asking.finished:
        before = asking.scene.pictures[0].frames[-1].heading.split(":")[0]
        asking.advance()
        now = asking.scene.pictures[0].frames[-1].heading.split(":")[0]
        assert not asking.question or ("skip ahead" in asking.status[1]) == (now != before)
    assert asking.score == (0, 0)


def test_an_answer_to_a_question_that_has_gone_is_not_scored(run):
    asking = quiz(run)
    while not isinstance(asking.question, AnyChange):
        asking.advance()
    send(asking, "control", name="no", turn=asking.turn - 1)
    assert asking.score == (0, 0)
    send(asking, "control", name="no", turn=asking.turn)
    assert asking.score[1] == 1


@pytest.mark.parametrize("seed", range(8))
def test_no_question_is_asked_twice(seed):
    run = kt.kmeans(kt.load("shop_visits"), 4, init="rows", restarts=1, seed=seed)
    prompts = [question.prompt for question in questions(run)]
    assert len(set(prompts)) == len(prompts) > 0


def test_a_quiz_can_be_skipped_and_started_again(run):
    asking = quiz(run)
    opening = json.loads(asking.view())
    use(asking, "centroid 1")
    assert len(use(asking, "skip")["scene"]["pictures"][0]["frames"]) == len(run.steps)
    assert asking.finished and asking.score[1] == 1
    assert use(asking, "restart") | {"turn": 2} == opening


def test_the_marked_point_is_ringed_where_it_is_drawn():
    """With one feature, the points are spread above and below the axis."""
    asking = quiz(kt.kmeans(np.arange(100), 2, init=[10, 45]))
    (picture,) = asking.scene.pictures
    drawn = picture.positions[asking.question.row]
    assert drawn[1] != 0 and picture.pinned[0].position.tolist() == drawn.tolist()


def test_a_quiz_on_a_pair_of_a_wider_table(penguins):
    wide, pair = kt.kmeans(penguins, 3, init="rows", restarts=1), ["body_mass_g", "bill_depth_mm"]
    with pytest.raises(ValueError, match=r"Choose a pair, such as axes=\["):
        quiz(wide)
    asking = quiz(wide, axes=pair)
    start = pd.DataFrame(wide.scaler.undo(wide.steps[0].centroids), columns=wide.columns)[pair]
    assert asking.run.wss == pytest.approx(kt.kmeans(penguins, 3, columns=pair, init=start).wss)
    assert "body_mass_g and bill_depth_mm alone" in json.loads(asking.view())["hint"]


def test_a_quiz_cannot_follow_a_swap():
    with pytest.raises(ValueError, match="swaps"):
        quiz(kt.kmeans([0, 1, 2, 10, 11, 12, 20, 21, 22], 3, init=[0, 1, 15], swaps=True))


def test_feedback_names_the_mistake():
    points = [[0, 0], [8, 0], [8, 6], [0, 6], [30, 30]]
    run = kt.kmeans(points, 2, init=[[-8, 3], [30, 30]], standardize=False)
    move = WhereTo(run, 2, 0)
    assert "16 / 4 = 4" in move.judge(np.array([4, 3]))[1]
    assert "part of the way" in move.judge(np.array([-2, 3]))[1]
    assert "chose a data point" in move.judge(np.array([8, 6]))[1]
    run = kt.kmeans({"a": [0, 9], "b": [0, 9]}, 2, init=[[3, 3], [0, 5]], standardize=False)
    right, words = WhichCentroid(run, 1, 0).judge(1)
    assert not right and "judged by a alone" in words and "4.24 from centroid 0" in words


def test_feedback_is_in_the_runs_own_metric_and_names():
    options = {"init": ["A1", "B1", "C1"], "metric": "manhattan", "center": "median"}
    run = kt.kmeans(kt.load("eight_points"), 3, standardize=False, **options).named("PQR")
    assert "4 from centroid R and 5 from centroid P" in WhichCentroid(run, 1, 1).judge(0)[1]
    assert "the median of its 5 points" in WhereTo(run, 2, 1).judge(np.array([6, 5]))[1]


@pytest.mark.parametrize("seed", range(5))
def test_questions_are_close_calls_but_not_ties(seed):
    run = kt.kmeans(kt.load("uniform"), 3, init="rows", restarts=1, seed=seed)
    asked = [question for question in questions(run) if isinstance(question, WhichCentroid)]
    ratios = [np.divide(*np.sort(kt.explain(run, q.row, q.step).distances)[:2]) for q in asked]
    assert ratios and all(0.5 < ratio <= 0.97 for ratio in ratios)
