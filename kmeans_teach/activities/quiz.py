"""A player that reveals a step only once the student has predicted it."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..algorithm.checks import as_centroids
from ..run import Run, as_run, kmeans
from ..scene.picture import Label, Picture
from ..scene.projection import Projection
from ..scene.scene import Scene
from ..words import listing
from .controls import Control, button
from .player import Event, Player
from .questions import Question, WhereTo, WhichCentroid, questions


def quiz(run: Run, *, axes: Any = None) -> "Quiz":
    """Predict each step on the picture, then watch it. The result's ``score`` is (right, asked).

    With more than two features, ``axes`` names a pair. A picture of two cannot tell what the
    others do, so the quiz is on a run from the same start that uses that pair alone.
    """
    if as_run(run).method.one_at_a_time or run.n_swaps:
        raise ValueError(
            "A quiz asks about whole assigns and updates, so it cannot follow single points or "
            'swaps. Use method="lloyd", without swaps=True.'
        )
    features, note = Projection(run, axes).features, ""
    if features is None or len(features) > 2:
        raise ValueError(
            "A quiz is answered on a flat picture, so it needs at most two features. "
            f"Choose a pair, such as axes={run.columns[:2]!r}."
        )
    if features != list(range(len(run.columns))):
        run = _on_pair(run, features)
        note = f"Clustered on {listing(run.columns)} alone, from the same start."
    if not (asked := questions(run)):
        raise ValueError("This run is too short to ask about. Try a larger k, or init='rows'.")
    return Quiz(run, asked, note)


def _on_pair(run: Run, features: list[int]) -> Run:
    columns, options = [run.columns[f] for f in features], run.options
    if isinstance(options["log"], list):
        options["log"] = [name for name in options["log"] if name in columns]
    if options["standardize"] is run.scaler:  # someone else's scaler, which takes whole rows
        options["standardize"] = True
    start = run.scaler.undo(run.steps[0].centroids)[:, features]
    return kmeans(run.features, run.k, columns=columns, init=start, **options).named(run.names)


class Quiz(Player):
    """``question`` is the one being asked, if any; ``answer`` and ``advance`` work from Python."""

    kind = "quiz"

    def __init__(self, run: Run, asked: list[Question], note: str = "") -> None:
        self.run, self.questions, self.note = run, asked, note
        super().__init__(Scene([Picture.of(run).stopping(0)]))
        self.restart()

    def restart(self) -> None:
        """Go back to the first question, with no score."""
        self.results: list[bool] = []
        self.number = 1  # of the questions that have been put
        self.question: Question | None = None
        self.finished = False
        self._ask(self.questions[0], reached=0)

    @property
    def score(self) -> tuple[int, int]:
        return sum(self.results), len(self.results)

    def answer(self, answer: Any) -> bool:
        """Commit to a cluster's number, a position in original units, or True or False."""
        if (question := self.question) is None:
            raise ValueError("No question is open. Call advance() for the next one.")
        guess = None
        if isinstance(question, WhereTo):
            answer = guess = self.run.scaler.apply(as_centroids(answer, len(self.run.columns)))[0]
        elif isinstance(question, WhichCentroid) and answer not in range(self.run.k):
            raise ValueError(f"Answer with a cluster's number, from 0 to {self.run.k - 1}.")
        right, feedback = question.judge(answer)
        self.results.append(right)
        self.status = ("Right.", feedback, "right") if right else ("Not quite.", feedback, "wrong")
        self._reveal(question, guess)
        return right

    def advance(self) -> None:
        """Show the answer to an open question, unscored; or go on to the next; or to the end."""
        if question := self.question:
            self.status = ("The answer.", question.judge(question.right_answer)[1], "asking")
            self._reveal(question)
        elif self.number < len(self.questions):
            self.number += 1
            reached = self.run.steps.outline[len(self.scene) - 1].iteration
            self._ask(self.questions[self.number - 1], reached)
        elif not self.finished:
            self.finish()

    def finish(self) -> None:
        """Skip any questions that are left, and show the whole run."""
        self.question, self.number, self.finished = None, len(self.questions), True
        self.status = ("That is the end.", "You can now replay the whole run.", "right")
        self.show(Scene.of(self.run), -1)

    def _ask(self, question: Question, reached: int) -> None:
        """Only the steps so far are sent, so the browser never holds the future."""
        row = getattr(question, "row", None)
        picture = replace(Picture.of(self.run, point=row), shaded=False)
        if row is not None:  # where it is drawn, which with one feature is off the axis
            (position,) = picture.positions[picture.rows == row]
            picture = replace(picture, pinned=(Label(position, "this point"),))
        prompt = question.prompt
        if question.before.iteration > reached:
            prompt = f"We skip ahead to iteration {question.before.iteration}. {prompt}"
        self.question, self.status = question, (f"Question {self.number}.", prompt, "asking")
        self.show(Scene([picture.stopping(question.step - 1)]), -1)

    def _reveal(self, question: Question, guess: Any = None) -> None:
        row = getattr(question, "row", None)
        picture = Picture.of(self.run, point=row)
        if guess is not None:
            picture = picture.pinning(guess, "your guess")
        self.question = None
        self.show(Scene([picture.stopping(question.step)], row), -1)

    def respond(self, event: Event) -> None:
        if event.get("turn", self.turn) != self.turn:
            return  # meant for a question that has gone, as the second half of a double click is
        name = event.get("name")
        moves = {"forward": self.advance, "skip": self.finish, "restart": self.restart}
        choices = {choice["name"]: choice for choice in self._choices()}
        if name in moves:
            moves[name]()
        elif name in choices:
            self.answer(choices[name].get("answer", [event.get("value")]))
        elif event["type"] == "click" and self.question:
            self._click(self.question, event)
        elif not self.question:
            super().respond(event)

    def _click(self, question: Question, event: Event) -> None:
        run = self.run
        if isinstance(question, WhereTo) and event["row"] is not None:  # right on top of a point
            self.answer(run.features.values[run.features.locate(event["row"])])
        elif isinstance(question, WhereTo):
            at = self.scene.pictures[0].views[-1].positions(np.array(event["at"][-1]))
            self.answer(run.scaler.undo(at[: len(run.columns)]))
        elif isinstance(question, WhichCentroid) and event["handle"] is not None:
            self.answer(event["handle"])
        elif isinstance(question, WhichCentroid):
            self.status = ("That missed the centroids.", question.prompt, "asking")

    @property
    def has_table(self) -> bool:
        return False

    def _choices(self) -> list[Control]:
        return self.question.choices if self.question else []

    def controls(self) -> list[Control]:
        forward = "Show me" if self.question else "Continue"
        begun = self.number > 1 or not self.question
        return [
            button("forward", forward, "answers", enabled=not self.finished),
            *self._choices(),
            button("restart", "Start the quiz again", "choices", enabled=begun) | {"quiet": True},
            button("skip", "Skip the rest", "choices", enabled=not self.finished) | {"quiet": True},
            *self.painting_controls(),
        ]

    def words_and_controls(self) -> dict[str, Any]:
        shown, (lead, text, mood) = super().words_and_controls(), self.status
        score = "Score: {} of {}".format(*self.score) if self.results else ""
        shown["status"] = {"lead": lead, "text": text, "mood": mood, "score": score}
        right, answered = self.score
        shown["work"] = {"right": right, "answered": answered, "questions": len(self.questions)}
        if self.question:
            shown["status"]["facts"] = self.question.facts
            shown["tool"], shown["hint"] = "point", "Answer above the picture, or click on it."
            shown["keys"] = "A digit or Shift + arrows move the cursor; Enter clicks there."
        shown["hint"] = f"{self.note} {shown['hint']}".strip()
        return shown

    def __repr__(self) -> str:
        return f"Quiz on {self.run.method.title}, {self.run.headline}"
