"""``watch``: the verdict of ``check`` in the player, with the student's steps beside ours."""

from dataclasses import replace
from typing import Any

from ..activities.player import Player
from ..data.catalogue import load_features
from ..hosts import shown
from ..run import Run, as_run, kmeans
from ..scene.scene import Scene
from ..words import count
from .checker import Feedback, try_each, verdict
from .first_mistake import Trial
from .replaying import replay_loop, replay_steps
from .student_functions import Function, Mistake

MOST_POINTS = 5_000


def watch(
    assign: Function | None = None,
    update: Function | None = None,
    loop: Function | None = None,
    run: Run | None = None,
) -> Any:
    """Play your own steps, mistakes included, beside the right ones.

    Give ``assign``, ``update`` or both, and ours stands in for the other; or give ``loop``. They
    are as for ``check``, and so is the verdict. A mistake is played on the case that shows it. If
    nothing can be played, the result is a message that says why.

    ``run`` is tried before the cases of ``check``, from its own points and start. Without it, right
    functions are played on the shop's customers.
    """
    if assign is None and update is None and loop is None:
        return Feedback("Nothing to watch yet. Try kt.watch(assign=assign, update=update).")
    trials = try_each(assign, update, loop, None if run is None else _comparable(run))
    feedback = verdict(trials)
    try:
        if feedback:
            return shown(_player(run or _shop(), trials, feedback.message, 0))
        if feedback.run:
            # Ours stands in for their other function, so that the run reaches this mistake.
            return shown(_player(feedback.run, trials[-1:], trials[-1].summary, feedback.step))
    except Mistake as mistake:
        if feedback:  # it has passed on small cases, but may be too slow for this one
            feedback = Feedback(mistake.message, mistake=mistake)
    return replace(feedback, message=f"There is nothing to play yet. {feedback.message}")


def _player(right: Run, trials: list[Trial], words: str, step: int) -> Player:
    callers = {trial.caller.name: trial.caller for trial in trials}
    if "loop" in callers:
        yours = replay_loop(right, trials[-1])
    else:
        yours = replay_steps(right, callers.get("assign"), callers.get("update"))
    scene = Scene.of((yours, right), titles=("Your steps", "The right steps"))
    # The two share a start, so a cluster keeps its colour. But each has its own frame, or a
    # centroid that flies off would shrink the right run to a dot.
    styles = scene.pictures[0].styles
    pictures = [replace(p.framing(p.positions), styles=styles) for p in scene.pictures]
    words = ending = " ".join(words.split())
    if differing := len(pictures[0].marked):
        ending += f" The runs end up disagreeing on {count(differing, 'point')}, outlined in bold."
    return Player(Scene(pictures, preface=words, verdict=ending), step)


def _shop() -> Run:
    """The shop's customers, from a poor start."""
    return kmeans(load_features("shop_visits"), 4, init=[[90, 8], [110, 13], [130, 6], [140, 10]])


def _comparable(run: Run) -> Run:
    if as_run(run).method.one_at_a_time or run.n_swaps:
        raise ValueError('Only plain steps can be compared. Use method="lloyd", without swaps.')
    if len(run.points) > MOST_POINTS:
        raise ValueError(f"watch takes a run of at most {MOST_POINTS:,} points. Cluster a sample.")
    return run
