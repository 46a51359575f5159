"""Lesson 04."""

from dataclasses import replace

from metricslab.display.digits import number
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion, ratio
from metricslab.metrics.scores import Rule
from metricslab.questions import draws, recall
from metricslab.questions.counts import values, write_metric
from metricslab.questions.sections import reread


def mistakes() -> dict[str, Rule]:
    return {
        _(
            "That is the arithmetic mean. F1 is the harmonic mean, which is nearer to the lower "
            "one."
        ): (lambda c: (c.precision + c.recall) / 2),
        _("That is half of F1: the 2 on top is missing."): lambda c: c.f1 / 2,
        _("You counted TP once. F1 counts it twice, on the top and on the bottom."): (
            lambda c: ratio(c.tp, c.tp + c.fp + c.fn)
        ),
        _("That is precision alone. F1 combines it with recall."): lambda c: c.precision,
        _("That is recall alone. F1 combines it with precision."): lambda c: c.recall,
    }


def by_hand(tp: int = 18, fp: int = 2, fn: int = 22, tn: int = 58) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    return Compute(
        title=_("F1 by hand"),
        text=_(
            "A model flags fake reviews, with TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}. "
            "What is its F1?"
        ).format(**vars(c)),
        answer=c.f1,
        mistakes=values(mistakes(), c) | {_("That is accuracy. F1 does not use TN."): c.accuracy},
        tip=_("Find precision P and recall R, then 2PR / (P + R). Or use 2TP / (2TP + FP + FN)."),
        working=_(
            "F1 = 2 × {tp} / (2 × {tp} + {fp} + {fn}) = {answer}. It lies between precision, "
            "{precision}, and recall, {recall}, nearer to the lower one."
        ).format(
            **vars(c), answer=number(c.f1), precision=number(c.precision), recall=number(c.recall)
        ),
    )


def slip() -> Compute:
    c = Confusion(tp=25, fp=5, fn=10, tn=70)
    return Compute(
        title=_("Check an article's F1"),
        text=_(
            "An article calculates F1 for TP = 25, FP = 5 and FN = 10. Its steps are below, and "
            "two of them are wrong. Do each step again yourself. What is F1, to four decimal "
            "places?"
        ),
        table=[
            [_("Step"), _("The article writes")],
            [_("Precision"), "25 / 30 = 0.8333"],
            [_("Recall"), "25 / 35 = 0.7143"],
            ["P×R", "0.8333 × 0.7143 = 0.5972"],
            ["P+R", "0.8333 + 0.7143 = 1.5476"],
            ["F1", "2 × 0.5972 / 1.5476 = 0.7728"],
        ],
        answer=c.f1,
        places=4,
        mistakes={
            _("That is the article's result. Check its product, 0.8333 × 0.7143."): 0.7728,
            _("You corrected the division, but kept the article's 0.5972. Check that too."): (
                2 * 0.5972 / 1.5476
            ),
            _("That is the arithmetic mean, which happens to be close here."): (
                (c.precision + c.recall) / 2
            ),
            _("That is the correct product. Now use it to calculate F1."): c.precision * c.recall,
        },
        tip=_("Multiply precision by recall yourself. Then check with 2TP / (2TP + FP + FN)."),
        working=_(
            "First, 0.8333 × 0.7143 is 0.5952, not 0.5972. Second, the article's own numbers give "
            "0.7718, not 0.7728. The right value is F1 = 2 × 0.5952 / 1.5476 = 0.7692. "
            "The counts give it with no rounding on the way: 50 / 65."
        ),
    )


def function() -> WriteFunction:
    through_both = _(
        "When TP is 0 and there are mistakes, F1 is 0, although 2PR / (P + R) has no value. Use "
        "the counts, and test only the bottom of 2TP / (2TP + FP + FN)."
    )
    question = write_metric(
        "f1",
        "2 * tp",
        "2 * tp + fp + fn",
        tip=_(
            "Use the formula with the counts. The formula with precision and recall does not work "
            "when TP is 0."
        ),
        working=_(
            "If TP = 0 and the model makes a mistake, this function gives 0. The formula 2PR / (P "
            "+ R) would have no value."
        ),
        mistakes=mistakes()
        | {through_both: lambda c: ratio(2 * c.precision * c.recall, c.precision + c.recall)},
    )
    text = _(
        "Write `f1(tp, fp, fn, tn)` from the counts, as 2TP / (2TP + FP + FN). In Python, 2TP is "
        '`2 * tp`. If the bottom of the fraction is 0, return `float("nan")`.'
    )
    return replace(question, text=text)


def tn_slip() -> Choose:
    return Choose(
        title=_("What F1 cannot see"),
        text=_(
            "You add new cases to a test set, and calculate F1 again. Which change leaves F1 the "
            "same?"
        ),
        options={
            _("Adding 100 negatives, all of them flagged"): _(
                "Those are false alarms. FP is in the formula, so F1 falls."
            ),
            _("Adding 100 negatives, none of them flagged"): _(
                "Those are TN, the one count that F1 leaves out. False alarms do lower F1. It "
                "cannot see how many negatives were rightly unflagged."
            ),
            _("Adding 100 positives, all of them flagged"): _("Those are TP, so F1 rises."),
            _("Adding 100 positives, none of them flagged"): _("Those are misses, so F1 falls."),
        },
        answer="b",
        tip=_(
            "Each change adds to one of TP, FP, FN and TN. Which of them is not in 2TP / (2TP + "
            "FP + FN)?"
        ),
    )


def new_case(positives: int = 60, total: int = 200) -> Compute:
    c = Confusion(tp=positives, fp=total - positives, fn=0, tn=0)
    return Compute(
        title=_("The bird contest"),
        text=_(
            "In a contest, teams must flag the photographs that show a bird. There are {total} "
            "photographs, and {positives} of them show a bird. One team simply flags all {total}. "
            "What is its F1?"
        ).format(positives=positives, total=total),
        answer=c.f1,
        mistakes={
            _("It has no skill, but it does have true positives, so F1 is above 0."): 0,
            _("That is precision alone. F1 combines it with recall."): c.precision,
            _("That is recall alone. F1 combines it with precision."): c.recall,
            _("That is the arithmetic mean, which rewards this trick far more than F1 does."): (
                (c.precision + c.recall) / 2
            ),
            _("That is half of F1: the 2 on top is missing."): c.f1 / 2,
        },
        tip=_("Every bird is a TP, every other photograph is an FP, and nothing is missed."),
        working=_(
            "TP = {tp}, FP = {fp} and FN = 0, so F1 = 2 × {tp} / (2 × {tp} + {fp}) = {answer}. "
            "F1 has a baseline too: compare a real model's F1 with this, not with 0."
        ).format(**vars(c), answer=number(c.f1)),
    )


def remember(tp: int = 18, fp: int = 20, fn: int = 2, tn: int = 60) -> Compute:
    text = _(
        "A quick test flags people who may have flu. What share of the healthy people are not "
        "flagged?"
    )
    question = recall.specificity_by_hand(tp, fp, fn, tn)
    return replace(question, title=_("A test for flu"), text=text, reread=reread("specificity"))


LESSON = Lesson(
    name="f1",
    title=N_("F1"),
    notebook="04_f1.ipynb",
    exercises=[
        opening("remember-04", remember, draws.counts),
        Exercise("f1-by-hand", by_hand, draws.counts),
        Exercise("f1-function", function, core=False),
        Exercise("f1-tn-slip", tn_slip),
        Exercise("f1-slip", slip, core=False),
        Exercise("f1-new-case", new_case, draws.rare),
    ],
)
