"""Lesson 09."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from metricslab.display.feedback import Code
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.language import N_, _
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.questions import draws, many_classes
from metricslab.questions.sections import reread

TENTHS = np.arange(1, 10) / 10

COST_CODE = """\
def cost(y_true, y_score, threshold):
    c = ml.Scores(y_true, y_score).at(threshold)
    return 5 * c.fp + c.fn"""

CHEAPEST_CODE = """\
def cheapest(y_true, y_score):
    best = 0.1
    for threshold in [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]:
        if cost(y_true, y_score, threshold) < cost(y_true, y_score, best):
            best = threshold
    return best"""


def cost(y_true: Any, y_score: Any, threshold: Any, alarm: int = 5, miss: int = 1) -> Any:
    c = Scores(y_true, y_score).at(threshold)
    return alarm * c.fp + miss * c.fn


def lab_cost() -> WriteFunction:
    emails = {
        "y_true": np.array([0, 1, 0, 1, 1, 0, 1]),
        "y_score": np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9]),
    }
    return WriteFunction(
        title=_("The cost of a threshold"),
        text=_(
            "Write `cost(y_true, y_score, threshold)`, which returns 5 × FP + FN. "
            "The first two inputs are numpy arrays."
        ),
        answer=cost,
        cases=[emails | {"threshold": threshold} for threshold in (0.6, 0.25, 0.7, 0, 1)],
        mistakes={
            _("FP and FN are swapped. A false alarm, FP, is the mistake that costs 5."): (
                partial(cost, alarm=1, miss=5)
            ),
            _("That is the number of mistakes. Give each its cost."): partial(cost, alarm=1),
            _("A score equal to the threshold is flagged too. Write `>=`."): (
                lambda threshold, **emails: cost(**emails, threshold=threshold + 0.01)
            ),
            _("You cut at 0.5. Use the threshold that is passed in."): (
                lambda threshold, **emails: cost(**emails, threshold=0.5)
            ),
        },
        tip=_(
            "`c = ml.Scores(y_true, y_score).at(threshold)` counts the outcomes. Then use `c.fp` "
            "and `c.fn`."
        ),
        code=COST_CODE,
        working=_(
            'Now try `cost(y_train, validation["logistic"], 0.5)`, and then a higher threshold.'
        ),
    )


def lab_threshold() -> WriteFunction:
    costs = partial(cost, threshold=TENTHS)
    cases = [
        ([0, 1, 0, 1, 1], [0.15, 0.35, 0.65, 0.75, 0.95]),
        ([0, 0, 1, 1, 1], [0.15, 0.25, 0.35, 0.55, 0.85]),
        ([1, 1, 0, 1], [0.45, 0.55, 0.85, 0.95]),
        ([0, 1, 1], [0.05, 0.15, 0.45]),
    ]
    return WriteFunction(
        title=_("Search for the cheapest threshold"),
        text=_(
            "Write `cheapest(y_true, y_score)`. It tries the thresholds 0.1, 0.2 and so on up to "
            "0.9 with your `cost`, and returns the one that costs least."
        ),
        answer=lambda **emails: TENTHS[costs(**emails).argmin()],
        cases=[{"y_true": np.array(truth), "y_score": np.array(score)} for truth, score in cases],
        mistakes={
            _("That is the lowest cost. Return the threshold that gives it."): (
                lambda **emails: costs(**emails).min()
            ),
            _("That threshold costs the most. You want the one that costs least."): (
                lambda **emails: TENTHS[costs(**emails).argmax()]
            ),
        },
        tip=_(
            "Finish `cost` first. Then loop over a list of the thresholds (`range` gives only "
            "whole numbers), and remember the best one so far."
        ),
        code=CHEAPEST_CODE,
        helpers={"cost": lab_cost()},
        working=_(
            'Now try `cheapest(y_train, validation["logistic"])`. Never pass it the test set: '
            "choosing a threshold is part of training."
        ),
    )


def classification_report(p: PerClass) -> Code:
    """The text that scikit-learn's function of this name prints."""
    metrics, total = ["precision", "recall", "f1"], p.counts.positives.sum()

    def line(name: object, values: Sequence[float | str], support: object) -> str:
        cells = [value if isinstance(value, str) else f"{value:.2f}" for value in values]
        return f"{name:>12} " + "".join(f" {cell:>9}" for cell in [*cells, support])

    lines = [line("", ["precision", "recall", "f1-score"], "support"), ""]
    lines += [line(k, [getattr(p[k], m) for m in metrics], p[k].positives) for k in p.classes]
    lines += ["", line("accuracy", ["", "", p.accuracy], total)]
    for average in ("macro", "weighted"):
        lines.append(line(f"{average} avg", [getattr(p, m)(average) for m in metrics], total))
    return Code("\n".join(lines))


def read_report(tp: int = 32, fp: int = 8, fn: int = 18, tn: int = 192) -> Compute:
    p = PerClass.from_matrix([[tn, fp], [fn, tp]], [0, 1])
    c = p[1]
    return Compute(
        title=_("Read a classification report"),
        text=_(
            "scikit-learn's `classification_report` printed these four columns for a fraud model. "
            "The last one is `support`. If you cannot see it, scroll sideways. Class 1 is fraud. "
            "How many of the frauds did the model miss?"
        ),
        table=classification_report(p),
        answer=fn,
        mistakes={
            _("That is how many it found. The rest are the misses."): tp,
            _("That is the support: all the actual frauds, found or missed."): c.positives,
            _("Those are the errors on class 0, the false alarms. Use the row of class 1."): fp,
            _("You used precision, which is a share of the flagged cases. Use recall."): (
                round(c.positives * (1 - round(c.precision, 2)))
            ),
        },
        if_below_one=_("That is a share. How many cases is it?"),
        tip=_("Support is the number of cases that are actually in a class. What share was found?"),
        working=_(
            "The row of class 1 has support {n}, so there are {n} frauds. Its recall is "
            "{recall:.2f}, so the model found {recall:.2f} × {n} = {tp}, and missed {fn}."
        ).format(n=c.positives, recall=c.recall, tp=tp, fn=fn),
    )


def read_the_report() -> Choose:
    return Choose(
        title=_("Sum up a report"),
        text=_(
            "A report on 2,000 cases, of which 100 are positive, holds these numbers at a "
            "threshold of 0.5. Which summary is fair?"
        ),
        table=[
            ["", _("Model"), _("Do-nothing baseline")],
            [_("Accuracy"), "0.96", "0.95"],
            [_("Precision"), "0.83", _("undefined")],
            [_("Recall"), "0.25", "0"],
            [_("ROC AUC"), "0.94", "0.50"],
        ],
        options={
            _("It is right 96% of the time, so it is ready to be used."): _(
                "Doing nothing is right 95% of the time, and the model misses 75 of the 100."
            ),
            _("It barely beats doing nothing, so it has learnt nothing."): _(
                "That is true only of accuracy. An AUC of 0.94 shows that it puts the cases in a "
                "good order."
            ),
            _("It raises too many false alarms; try a higher threshold."): _(
                "Five flags in six are right. The trouble is misses, and that would add more."
            ),
            _("Its order is good but it misses a lot; try a lower threshold."): _(
                "AUC says that the order is good, and recall says that 0.5 finds only a quarter "
                "of the positives. A lower threshold, chosen on a validation set, finds more."
            ),
        },
        answer="d",
        tip=_("Which metric does not depend on the threshold? Which of the others is weakest?"),
    )


def which_column() -> Choose:
    return Choose(
        title=_("Which column holds the scores?"),
        text=_(
            "A scikit-learn model has `model.classes_` equal to `['fraud', 'honest']`, and you "
            "are looking for fraud. What do you pass as the scores?"
        ),
        options={
            "`model.predict_proba(X)[:, 0]`": _(
                "The columns follow `classes_`, and fraud comes first. The usual `[:, 1]` is right "
                "only when the positive class comes second."
            ),
            "`model.predict_proba(X)[:, 1]`": _(
                "That is the usual column, but here it holds the chance of being honest. The "
                "order would be upside down."
            ),
            "`model.predict_proba(X).max(axis=1)`": _(
                "That is how sure the model is, of either class. A surely honest case scores high."
            ),
            "`model.predict(X) == 'fraud'`": _(
                "Those are labels. They give one threshold's counts, but no order for the curves."
            ),
        },
        answer="a",
        tip=_("`predict_proba` has one column for each class, in the order of `classes_`."),
    )


def auc_below_half(percent: int = 13) -> Compute:
    auc = percent / 100
    return Compute(
        title=_("An AUC below 0.5"),
        text=_(
            "Your report shows an AUC of {auc:.2f}. You find that you passed each case's chance of "
            "being negative as its score. What will the AUC be with the right column?"
        ).format(auc=auc),
        answer=1 - auc,
        mistakes={
            _("AUC survives a change that keeps the order, but this one reverses it."): auc,
            _("0.5 means a random order. This model has a good order, but it is upside down."): 0.5,
            _("You added 0.5. Think of the pairs: every loss becomes a win."): 0.5 + auc,
        },
        tip=_("The right column reverses the order. What happens to each pair?"),
        working=_(
            "Every pair that was lost is now won, so AUC = 1 − {auc:.2f} = {answer:.2f}. "
            "An AUC far below 0.5 usually means a mix-up of columns or classes."
        ).format(auc=auc, answer=1 - auc),
    )


def new_case() -> Choose:
    return Choose(
        title=_("A perfect result"),
        text=_(
            "A colleague's report shows an AUC of 1.00 and no mistakes on 5,000 patients, for an "
            "illness that doctors find hard to spot. What do you ask first?"
        ),
        options={
            _("Would another threshold do better than 0.5 does?"): _(
                "With no mistakes, there is nothing for a threshold to improve."
            ),
            _("Would F1 be a fairer metric to report than AUC?"): _(
                "With no mistakes, F1 is 1 too. Every metric is perfect, so doubt the test itself."
            ),
            _("Did the model see these patients, or their answers?"): _(
                "A model can remember its training cases, or be given a column that gives the "
                "answer away. That is leakage, and no metric can prove it: ask where the scores "
                "came from."
            ),
            _("Was the test set too small for us to trust it?"): _(
                "Luck can give a perfect result on a few cases, but not on 5,000."
            ),
        },
        answer="c",
        tip=_("The arithmetic is right. What could make a test too easy?"),
    )


def remember(counts: many_classes.Counts = ((72, 7, 1), (3, 16, 1), (2, 4, 4))) -> Compute:
    text = _(
        "A forest camera named these animals. You want one number for the share of the real "
        "animals that it names rightly. Deer, foxes and lynxes must count equally, although "
        "lynxes are rare. Calculate that number."
    )
    question = many_classes.macro_by_hand(counts)
    return replace(question, title=_("A night in the forest"), text=text, reread=reread("macro"))


LESSON = Lesson(
    name="your_model",
    title=N_("Your model"),
    notebook="09_your_model.ipynb",
    exercises=[
        opening("remember-09", remember, draws.animals),
        Exercise("lab-cost", lab_cost),
        Exercise("lab-threshold", lab_threshold),
        Exercise("read-classification-report", read_report, draws.frauds),
        Exercise("report-new-case", new_case),
    ],
    practice=[
        Exercise("read-the-report", read_the_report, core=False),
        Exercise("auc-below-half", auc_below_half, draws.low_auc, core=False),
        Exercise("which-column", which_column, core=False),
    ],
)
