"""Lesson 01."""

from metricslab.display.digits import number
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.lessons import Exercise, Lesson
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion, ratio
from metricslab.metrics.scores import Rule
from metricslab.questions import draws
from metricslab.questions.counts import matrix, values, write_metric


def name_the_outcome() -> Choose:
    return Choose(
        title=_("Name the outcome"),
        text=_(
            "A bank's model should flag payments that are made with stolen cards. A thief pays "
            "with a stolen card, and the model does not flag the payment. Which outcome is that?"
        ),
        options={
            _("A true positive (TP)"): _(
                "A TP is a thief's payment that was flagged. This one was not flagged."
            ),
            _("A false positive (FP)"): _(
                "An FP is a false alarm, or Type I error: an honest payment that was flagged. "
                "This payment was a thief's, and it was not flagged."
            ),
            _("A false negative (FN)"): _(
                'The model said "negative", and that was false: a miss, or Type II error. The '
                "second word is always what the model said, and the first is whether it was "
                "right."
            ),
            _("A true negative (TN)"): _(
                'The model did say "negative", but wrongly. A TN is an honest payment that is not '
                "flagged."
            ),
        },
        answer="c",
        tip=_("Did the model say positive or negative? And was what it said true or false?"),
    )


def mistakes() -> dict[str, Rule]:
    return {
        _("That is the share that the model gets wrong."): lambda c: 1 - c.accuracy,
        _("You left out TN. A negative that is not flagged is a right answer too."): (
            lambda c: ratio(c.tp, c.total)
        ),
        _("You left out TP. Flagging a positive is a right answer too."): (
            lambda c: ratio(c.tn, c.total)
        ),
        _("You looked at the flagged cases only. Accuracy counts every case."): (
            lambda c: c.precision
        ),
    }


def by_hand(tp: int = 12, fp: int = 6, fn: int = 4, tn: int = 28) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    return Compute(
        title=_("Accuracy by hand"),
        text=_("A classifier flags damaged apples. What is its accuracy?"),
        table=matrix(c),
        answer=c.accuracy,
        mistakes=values(mistakes(), c),
        tip=_("Two of the four boxes hold right answers. Add them, and divide by all the apples."),
        working=_(
            "It is right about {tp} damaged apples (TP) and {tn} good ones (TN). Accuracy = ({tp} "
            "+ {tn}) / {total} = {answer}."
        ).format(tp=tp, tn=tn, total=c.total, answer=number(c.accuracy)),
    )


def function() -> WriteFunction:
    return write_metric(
        "accuracy",
        "(tp + tn)",
        "tp + fp + fn + tn",
        tip=_("Divide the right answers by all the cases, with brackets around each sum."),
        working=_("Accuracy is 0/0 only when there are no cases at all."),
        mistakes=mistakes(),
    )


def baseline_by_hand(positives: int = 30, total: int = 400) -> Compute:
    c = Confusion(tp=0, fp=0, fn=positives, tn=total - positives)
    return Compute(
        title=_("The model that does nothing"),
        text=_(
            "Of {total} parcels, {positives} will arrive late. A model never flags a parcel as "
            "late. What is its accuracy?"
        ).format(total=total, positives=positives),
        answer=c.accuracy,
        mistakes={
            _("That is the base rate. This model gets exactly those cases wrong."): c.base_rate,
            _("It finds no late parcel, but it is right about all the others."): 0,
            _(
                "That is what guessing at random gives. This model always gives the more common "
                "answer."
            ): 0.5,
        },
        tip=_("Nothing is flagged, so TP and FP are 0. How many parcels are true negatives?"),
        working=_(
            "It is right about every parcel that is on time: {tn} / {total} = {answer}. This is "
            "the baseline: always give the more common answer. When positives are rare, it is "
            "high."
        ).format(tn=c.tn, total=total, answer=number(c.accuracy)),
    )


def new_case() -> Choose:
    return Choose(
        title=_("A camera for cracked bottles"),
        text=_(
            "In a factory, one bottle in 100 has a crack. A seller offers a camera that flags "
            'cracked bottles "with 98% accuracy". Which of these must be true of the camera?'
        ),
        options={
            _("It finds 98 of every 100 cracked bottles."): _(
                "Accuracy counts all bottles, and nearly all are good. A camera could miss every "
                "crack and still be right 98% of the time."
            ),
            _("A camera that flags nothing makes fewer mistakes."): _(
                "Flagging nothing has an accuracy of 99%. The seller's camera may still be worth "
                "having, if its mistakes are cheap false alarms, but accuracy cannot tell you. "
                "Ask for the matrix."
            ),
            _("Of every 100 bottles that it flags, 98 are cracked."): _(
                "Accuracy counts the bottles that are not flagged too. Most of the flags could be "
                "false alarms."
            ),
            _("It makes about as many false alarms as misses."): _(
                "Accuracy adds the two kinds of mistake together, so it cannot say how many there "
                "are of each."
            ),
        },
        answer="b",
        tip=_("First calculate the baseline: the accuracy of a camera that flags nothing."),
    )


LESSON = Lesson(
    name="accuracy",
    title=N_("Accuracy"),
    notebook="01_accuracy.ipynb",
    exercises=[
        Exercise("name-the-outcome", name_the_outcome),
        Exercise("accuracy-by-hand", by_hand, draws.counts),
        Exercise("accuracy-function", function, core=False),
        Exercise("accuracy-new-case", new_case),
    ],
    practice=[Exercise("baseline-by-hand", baseline_by_hand, draws.rare, core=False)],
)
