"""What runs in a lesson's kernel, so that sliders and exercises come out in their web form."""

import inspect
import textwrap
from typing import Any

from IPython import get_ipython
from IPython.display import display

from metricslab.display.feedback import Card
from metricslab.exercises.question import Question, Result
from metricslab.exercises.tally import Progress
from metricslab.explore.explorer import Explorer
from metricslab.language import get_language, set_language
from metricslab.tools.web.exercise import exercise
from metricslab.tools.web.page import PART
from metricslab.tools.web.slider import slider

_answers: set[str] = set()  # the code of each cell that holds a question, or someone's answer
_numbers: dict[str, int] = {}  # each exercise's place in the lesson, by key


def start(language: str, package: Any) -> None:
    """Run before the lesson's first cell."""
    set_language(language)
    formatter = get_ipython().display_formatter.ipython_display_formatter
    formatter.for_type(Explorer, lambda explorer: _send(html=slider(explorer, shared="")))
    formatter.for_type(Question, _ask)
    formatter.for_type(Progress, lambda progress: _send(tally=progress.lesson))
    formatter.for_type(Card, lambda hint_or_solution: _hide_this_cell())
    formatter.for_type(Result, lambda verdict: _hide_this_cell())
    Question.__new__ = _new  # type: ignore[method-assign, assignment]
    Question.check = _check  # type: ignore[method-assign, assignment]
    package.worksheet = _worksheet


def finish() -> None:
    """Run after its last cell."""
    _send(language=get_language(), answers=list(_answers))


def _new(kind: type, **fields: Any) -> Any:
    _hide_this_cell()
    return object.__new__(kind)


def _ask(question: Question, code: str = "", **more: bool) -> None:
    _hide_this_cell()
    number = _numbers.setdefault(question.key, len(_numbers) + 1)
    _send(**exercise(question, number, code), **more)


def _check(question: Question, answer: Any = None) -> Result:
    """In place of check(): ask the question, with the function to finish but nobody's attempt."""
    result, code = question.mark(answer), ""
    if inspect.isfunction(answer) and answer.__name__ != "<lambda>":
        source, cells = inspect.getsource(answer), get_ipython().history_manager.input_hist_raw
        _answers.update(cell.strip() for cell in cells if source.strip() in cell)
        code = f"def {answer.__name__}{inspect.signature(answer)}:\n    ..."
        if not result.answered:
            code = textwrap.dedent(source)
    _ask(question, code, answered=True)
    return result


def _worksheet(*arguments: Any, **keywords: Any) -> None:
    _send(worksheet=True)
    raise RuntimeError("A worksheet is not published, so the rest need not run.")


def _hide_this_cell() -> None:
    _answers.add(get_ipython().get_parent()["content"]["code"].strip())


def _send(**content: Any) -> None:
    display({PART: content}, raw=True)
