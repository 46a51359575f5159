"""Lesson 03."""

from dataclasses import replace

from metricslab import datasets
from metricslab.display.digits import number
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute, FindThreshold
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion, ratio
from metricslab.metrics.scores import Rule
from metricslab.questions import draws, precision
from metricslab.questions.counts import matrix, values, write_metric
from metricslab.questions.sections import reread


def mistakes() -> dict[str, Rule]:
    return {
        _(
            "That is precision: you divided by the flagged cases, or swapped FP and FN. "
            "Recall divides by the real positives."
        ): lambda c: c.precision,
        _("That is accuracy. Recall looks only at the real positives."): lambda c: c.accuracy,
        _("That is the share of the positives that are missed."): lambda c: 1 - c.recall,
        _("You divided by all the cases, not by the real positives."): (
            lambda c: ratio(c.tp, c.total)
        ),
    }


def by_hand(tp: int = 34, fp: int = 26, fn: int = 6, tn: int = 54) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    return Compute(
        title=_("Recall by hand"),
        text=_(
            "A model looks at photographs of railway track, and flags those that seem to show a "
            "crack. What is its recall?"
        ),
        table=matrix(c),
        answer=c.recall,
        mistakes=values(mistakes(), c),
        tip=_('You need only the row "Really positive". What share of it is flagged?'),
        working=_(
            "There are {tp} + {fn} = {positives} real cracks, and it finds {tp}. "
            "Recall = {tp} / {positives} = {answer}."
        ).format(tp=tp, fn=fn, positives=c.positives, answer=number(c.recall)),
    )


def other_way(tp: int = 36, fp: int = 24, fn: int = 12, tn: int = 128) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    return Compute(
        title=_("A matrix the other way round"),
        text=_(
            "A textbook prints this confusion matrix for a classifier. Its rows and columns are "
            "not the same as in our lessons, so read the headings. What is the recall?"
        ),
        table=[
            ["", _("Actual positive"), _("Actual negative")],
            [_("Predicted positive"), tp, fp],
            [_("Predicted negative"), fn, tn],
        ],
        answer=c.recall,
        mistakes={
            _("That is precision. Here the actual positives are a column, not a row."): c.precision,
            _(
                "You used the bottom row, as in our lessons. In this table, that row holds the "
                "predicted negatives."
            ): (tn / (tn + fn)),
            _("That is accuracy. Recall looks only at the actual positives."): c.accuracy,
            _("That is the share of the positives that are missed."): 1 - c.recall,
        },
        tip=_('"Predicted positive" means flagged. Which two boxes hold the actual positives?'),
        working=_(
            "The actual positives are the first column: TP = {tp} and FN = {fn}. Recall = {tp} / "
            "{positives} = {answer}. Books arrange the table in different ways, so always read "
            "the headings first."
        ).format(tp=tp, fn=fn, positives=c.positives, answer=number(c.recall)),
    )


def function() -> WriteFunction:
    return write_metric(
        "recall",
        "tp",
        "tp + fn",
        tip=_("Every real positive is either found or missed. What if there are none?"),
        working=_("The function never uses `fp`: no number of false alarms can lower recall."),
        mistakes=mistakes(),
    )


def specificity_by_hand(tp: int = 27, fp: int = 24, fn: int = 3, tn: int = 56) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    return Compute(
        title=_("Specificity by hand"),
        text=_("A quick test flags people who may have flu. What is its specificity?"),
        table=matrix(c),
        answer=c.specificity,
        mistakes={
            _("That is recall, or sensitivity. Specificity is about the negatives."): c.recall,
            _(
                "That is the share of the negatives that are flagged. You need those that are not "
                "flagged."
            ): c.fpr,
            _("You divided by everyone who is not flagged, not by the real negatives."): (
                tn / (tn + fn)
            ),
            _("That is accuracy. Specificity looks only at the real negatives."): c.accuracy,
        },
        tip=_(
            "It is recall for the other class. What share of the healthy people are not flagged?"
        ),
        working=_(
            "There are {tn} + {fp} = {negatives} healthy people, and {tn} of them are not "
            "flagged. Specificity = {tn} / {negatives} = {answer}."
        ).format(tn=tn, fp=fp, negatives=c.negatives, answer=number(c.specificity)),
    )


def threshold() -> FindThreshold:
    return FindThreshold(
        title=_("A threshold for the clinic"),
        text=_(
            "On the tumours, a clinic needs a recall of at least 0.95. It also wants precision to "
            "be as high as possible. Which threshold should it use?"
        ),
        scores=datasets.tumours(),
        step=0.05,
        goal=lambda c: c.precision,
        metric="recall",
        minimum=0.95,
        tip=_("Lower the threshold from 0.5, and stop as soon as recall reaches 0.95."),
        working=_(
            "The threshold is far below 0.5: to have so few misses, you must accept many false "
            "alarms."
        ),
    )


def slip() -> Choose:
    return Choose(
        title=_("When recall is 0"),
        text=_(
            'Find the error. An article warns: "A model can have a recall of exactly 0 while its '
            'precision is high." If recall is 0, what can precision be?'
        ),
        options={
            _("Only 0 or undefined"): _(
                "Recall 0 means TP = 0, so precision is 0 / FP: 0, or undefined if nothing is "
                "flagged. The fair warning is that one can be near 0 while the other is high."
            ),
            _("Only 1 or undefined"): _(
                "A precision of 1 needs a true positive, and then recall would be above 0."
            ),
            _("Anything from 0 to 1"): _("They are not independent: both have TP on top."),
            _("Always undefined"): _(
                "Only if nothing is flagged. With some false alarms it is 0 / FP, which is 0."
            ),
        },
        answer="a",
        tip=_("What must TP be, if recall is 0? Put that into the formula for precision."),
    )


def new_case() -> Choose:
    return Choose(
        title=_("Poisonous mushrooms"),
        text=_(
            "A farm's model flags mushrooms that may be poisonous. An expert checks each flagged "
            "mushroom, which costs time and money. The other mushrooms are sold. What should the "
            "farm want from its model?"
        ),
        options={
            _("The highest precision, even if recall is only 0.5"): _(
                "That saves the expert's time, but up to half of the poisonous ones are sold."
            ),
            _("The highest accuracy, even if precision or recall is low"): _(
                "Accuracy treats a poisoned customer and an extra check as equally bad."
            ),
            _("Very high recall, and then the best possible precision"): _(
                "A miss can kill, while a false alarm costs one check. So set recall first, and "
                "then use precision to keep the expert's work small."
            ),
            _("A recall of 1, because the other metrics do not matter"): _(
                "Flagging every mushroom has a recall of 1, and then the model saves no work."
            ),
        },
        answer="c",
        tip=_(
            "Which is worse here, a miss or a false alarm? And what would happen if the model "
            "flagged every mushroom?"
        ),
    )


def remember(tp: int = 16, fp: int = 4, fn: int = 24, tn: int = 56) -> Compute:
    text = _(
        "A forum's model flags comments that look rude. You open one of the flagged comments. "
        "What is the chance that it is really rude?"
    )
    question = precision.by_hand(tp, fp, fn, tn)
    return replace(question, title=_("Rude comments"), text=text, reread=reread("precision"))


LESSON = Lesson(
    name="recall",
    title=N_("Recall"),
    notebook="03_recall.ipynb",
    exercises=[
        opening("remember-03", remember, draws.counts),
        Exercise("recall-by-hand", by_hand, draws.counts),
        Exercise("matrix-other-way", other_way, draws.counts),
        Exercise("recall-threshold", threshold, core=False),
        Exercise("recall-new-case", new_case),
    ],
    practice=[
        Exercise("recall-function", function, core=False),
        Exercise("specificity-by-hand", specificity_by_hand, draws.counts, core=False),
        Exercise("recall-slip", slip, core=False),
    ],
)
