"""Exercises that name the mistake behind a wrong answer."""

from dataclasses import replace
from difflib import get_close_matches

from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute, FindThreshold
from metricslab.exercises.question import Question
from metricslab.exercises.tally import Progress
from metricslab.language import _
from metricslab.questions import EXERCISES, LESSONS, OPTIONAL

__all__ = ["Choose", "Compute", "FindThreshold", "WriteFunction", "exercise", "progress"]


def exercise(name: str) -> Question:
    """One of the lessons' exercises. In a notebook it shows with its own controls.

    >>> ml.exercise("first-try").check("20").state
    'wrong'
    """
    if name not in EXERCISES:
        nearest = get_close_matches(str(name), EXERCISES, n=1, cutoff=0)[0]
        message = _("There is no exercise {name!r}. Do you mean {nearest!r}?")
        raise ValueError(message.format(name=name, nearest=nearest))
    return replace(EXERCISES[name](), name=name, core=name not in OPTIONAL)


def progress(lesson: str | None = None) -> Progress:
    """What is done in a lesson, or in all of them. Answers are kept beside the lessons.

    >>> ml.progress("start")
    Core exercises done: ... of 1
    ...
    """
    if lesson is not None and lesson not in LESSONS:
        message = _("There is no lesson {lesson!r}. Pass one of: {lessons}.")
        raise ValueError(message.format(lesson=lesson, lessons=", ".join(LESSONS)))
    return Progress(lesson)
