"""A quiz in a notebook, which can also be answered from Python."""

from typing import Any

from ..activities.questions import Question
from ..activities.quiz import Quiz
from .host import Host


class QuizHost(Host[Quiz]):
    @property
    def score(self) -> tuple[int, int]:
        return self.activity.score

    @property
    def question(self) -> Question | None:
        return self.activity.question

    def answer(self, answer: Any) -> bool:
        right = self.activity.answer(answer)
        self.refresh()
        return right

    def advance(self) -> None:
        self.activity.advance()
        self.refresh()

    def restart(self) -> None:
        self.activity.restart()
        self.refresh()

    def finish(self) -> None:
        self.activity.finish()
        self.refresh()
