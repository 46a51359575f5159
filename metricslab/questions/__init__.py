"""The lessons' exercises. Each module ends by declaring its own.

A question that takes numbers defaults to the lesson's. The worksheet passes it a student's own.
"""

from difflib import get_close_matches

from metricslab.exercises.question import Question
from metricslab.exercises.tally import Progress
from metricslab.language import _
from metricslab.questions import (
    accuracy,
    choosing,
    f1,
    many_classes,
    pr,
    precision,
    recall,
    review,
    roc,
    start,
    your_model,
)

_IN_ORDER = (
    start,
    accuracy,
    precision,
    recall,
    f1,
    roc,
    pr,
    review,
    choosing,
    many_classes,
    your_model,
)
LESSONS = {module.LESSON.name: module.LESSON for module in _IN_ORDER}
EXERCISES = {
    declared.name: declared
    for lesson in LESSONS.values()
    for declared in (*lesson.exercises, *lesson.practice)
}


def exercise(name: str) -> Question:
    """One of the lessons' exercises. In a notebook it shows with its own controls.

    >>> ml.exercise("first-try").check("20").state
    'wrong'
    """
    if name not in EXERCISES:
        nearest = get_close_matches(str(name), EXERCISES, n=1, cutoff=0)[0]
        message = _("There is no exercise {name!r}. Do you mean {nearest!r}?")
        raise ValueError(message.format(name=name, nearest=nearest))
    return EXERCISES[name].question()


def progress(lesson: str | None = None) -> Progress:
    """What is done in a lesson, or in all of them. Answers are kept beside the lessons.

    >>> ml.progress("start")
    Core exercises done: ... of 1
    ...
    """
    if lesson is not None and lesson not in LESSONS:
        message = _("There is no lesson {lesson!r}. Pass one of: {lessons}.")
        raise ValueError(message.format(lesson=lesson, lessons=", ".join(LESSONS)))
    return Progress(LESSONS, lesson)
