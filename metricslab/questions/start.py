"""Lesson 00."""

from metricslab import datasets
from metricslab.exercises.kinds import Compute
from metricslab.exercises.lessons import Exercise, Lesson
from metricslab.language import N_, _


def first_try() -> Compute:
    inbox = datasets.inbox()
    best, middle = inbox.at(inbox.best_threshold(lambda c: c.accuracy)), inbox.at(0.5)
    fewest = best.fp + best.fn
    return Compute(
        title=_("The fewest mistakes"),
        text=_(
            "Drag the line across the 20 emails, from one end to the other. What is the smallest "
            "number of mistakes that you can get?"
        ),
        needs_lesson=True,
        answer=fewest,
        mistakes={
            _("That is the count at 0.5. The middle is not the best place: try either side."): (
                middle.fp + middle.fn
            ),
            _("Count both kinds of mistake: good emails blocked, and spam let through."): 0,
            _("That is how many emails it gets right. Count the others."): best.total - fewest,
        },
        if_below_one=_("That is a threshold. How many mistakes are there at that threshold?"),
        tip=_("At each threshold, add the false alarms and the misses."),
        working=_(
            "The fewest is {n}. Some good emails score higher than some spam, so at every "
            "threshold, some email is on the wrong side."
        ).format(n=fewest),
    )


LESSON = Lesson(
    name="start",
    title=N_("Start here"),
    notebook="00_start_here.ipynb",
    exercises=[Exercise("first-try", first_try)],
)
