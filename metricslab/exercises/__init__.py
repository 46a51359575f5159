"""Exercises that name the mistake behind a wrong answer. The lessons' own are in questions/."""

from IPython import get_ipython

from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute, FindThreshold
from metricslab.exercises.question import Question, Result
from metricslab.exercises.tally import Progress

__all__ = ["Choose", "Compute", "FindThreshold", "WriteFunction"]


def _show(shown: Question | Result | Progress) -> None:
    from metricslab.exercises.form import show  # only now, as it loads ipywidgets

    show(shown)


if shell := get_ipython():
    for kind in (Question, Result, Progress):
        shell.display_formatter.ipython_display_formatter.for_type(kind, _show)
