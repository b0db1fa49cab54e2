"""A quiz in a notebook, which can also be answered from Python."""

import time
from typing import Any

from IPython.display import display

from ..activities.questions import Question
from ..activities.quiz import Quiz
from ..work_output import work_output
from .host import Host


class QuizHost(Host[Quiz]):
    _output = None  # which keeps the score in the saved notebook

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

    def _show(self, update: str, event_id: Any = None) -> None:
        super()._show(update, event_id)
        if self._output:
            self._output.update(self._record(), raw=True)

    def _record(self) -> dict[str, Any]:
        right, answered = self.score
        quiz = {"time": int(1000 * time.time()), "right": right, "answered": answered}
        return work_output(quizzes={f"quiz-{self._model_id}": quiz} if answered else {})

    def _ipython_display_(self) -> None:
        super()._ipython_display_()
        self._output = display(self._record(), raw=True, display_id=True)
