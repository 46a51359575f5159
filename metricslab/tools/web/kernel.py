"""What runs in a lesson's kernel, so that sliders and exercises come out in their web form."""

from typing import Any

from IPython import get_ipython
from IPython.display import display

from metricslab.display.feedback import Card
from metricslab.exercises.question import NOT_ATTEMPTED, Question, Result
from metricslab.exercises.tally import Progress
from metricslab.explore.explorer import Explorer
from metricslab.language import get_language, set_language
from metricslab.tools.web import code
from metricslab.tools.web.exercise import exercise
from metricslab.tools.web.page import OURS
from metricslab.tools.web.slider import slider

_checked: list[Any] = []  # every answer that was passed to check()
_answering: set[str] = set()  # the code of the cells that did so


def start(language: str) -> None:
    """Run before the lesson's first cell."""
    set_language(language)
    formatter = get_ipython().display_formatter.ipython_display_formatter
    formatter.for_type(Explorer, lambda explorer: _send(html=slider(explorer)))
    formatter.for_type(Question, lambda question: _send(**exercise(question)))
    formatter.for_type(Progress, lambda progress: _send(tally=progress.lesson))
    formatter.for_type(Card, lambda hint_or_solution: None)
    formatter.for_type(Result, lambda verdict: None)
    Question.check = _check  # type: ignore[method-assign, assignment]


def finish(sources: list[str], mentioned: list[str]) -> None:
    """Run after its last cell, when it is known what each name in the code stands for."""
    sources = ["" if source in _answering else source for source in sources]
    shown = code.shown(sources, get_ipython().user_ns, _checked, set(mentioned))
    _send(language=get_language(), code=shown)


def _check(question: Question, answer: Any = None) -> Result:
    """In place of check(): ask the question, and say that this cell holds someone's answer."""
    _checked.append(answer)
    _answering.add(get_ipython().get_parent()["content"]["code"])
    result = question.mark(answer)
    to_finish = code.unfinished(answer, attempted=result.state != NOT_ATTEMPTED)
    _send(**exercise(question, to_finish), answered=True)
    return result


def _send(**content: Any) -> None:
    display({OURS: content}, raw=True)
