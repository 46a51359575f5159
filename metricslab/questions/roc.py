"""Lesson 05."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from metricslab import datasets
from metricslab.display.digits import number
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute, FindThreshold
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.exercises.steps import DrawRoc, curve_image
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion, ratio
from metricslab.metrics.scores import Scores, outranked
from metricslab.questions import draws, recall
from metricslab.questions.counts import matrix
from metricslab.questions.sections import reread

Side = Sequence[float]  # the scores of one class


def fpr_by_hand(tp: int = 32, fp: int = 18, fn: int = 8, tn: int = 102) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    return Compute(
        title=_("FPR by hand"),
        text=_("A model flags logins that look like attacks. What is its false positive rate?"),
        table=matrix(c),
        answer=c.fpr,
        mistakes={
            _("You divided by the flagged cases. FPR divides by the real negatives."): (
                1 - c.precision
            ),
            _("That is specificity. FPR is the rest of the negatives."): c.specificity,
            _("You divided by all the cases, not by the real negatives."): fp / c.total,
            _("That is the share of the positives that are missed."): 1 - c.recall,
            _("That is the TPR, the curve's other axis."): c.recall,
        },
        tip=_('You need only the row "Really negative". What share of it is flagged?'),
        working=_(
            "There are {fp} + {tn} = {negatives} honest logins, and {fp} are flagged. "
            "FPR = {fp} / {negatives} = {answer}."
        ).format(fp=fp, tn=tn, negatives=c.negatives, answer=number(c.fpr)),
    )


def auc(positives: Side, negatives: Side) -> float:
    return Scores.from_sides(positives=positives, negatives=negatives).roc_auc


def auc_mistakes(positives: Side, negatives: Side) -> dict[str, float]:
    gaps = np.subtract.outer(positives, negatives)
    return {
        _("You counted a tie as a loss. It counts as half."): ratio(np.sum(gaps > 0), gaps.size),
        _("You counted a tie as a win. It counts as half."): ratio(np.sum(gaps >= 0), gaps.size),
        _("You counted the pairs that the negative wins."): 1 - auc(positives, negatives),
    }


def auc_by_hand(
    positives: Side = (0.9, 0.6, 0.4), negatives: Side = (0.7, 0.4, 0.3, 0.1)
) -> Compute:
    wins = outranked(np.array(positives), np.sort(negatives))
    answer = auc(positives, negatives)
    return Compute(
        title=_("AUC by hand"),
        text=_(
            "The positives score {positives}. The negatives score {negatives}. What is the AUC?"
        ).format(positives=list(positives), negatives=list(negatives)),
        answer=answer,
        mistakes=auc_mistakes(positives, negatives),
        tip=_(
            "For each positive, count the negatives that score lower; a tie counts as half. "
            "Divide the total by the number of pairs."
        ),
        working=_(
            "There are {m} × {n} pairs of one positive and one negative. The positive wins a pair "
            "if its score is higher, and a tie counts as half. The positives win {wins} = "
            "{won:g} pairs, so AUC = {won:g} / {pairs} = {answer}."
        ).format(
            wins=" + ".join(f"{win:g}" for win in wins),
            won=wins.sum(),
            m=len(positives),
            n=len(negatives),
            pairs=len(positives) * len(negatives),
            answer=number(answer),
        ),
    )


def draw_roc(steps: str = "UURURU", scores: Side = (0.9, 0.8, 0.65, 0.5, 0.3, 0.2)) -> DrawRoc:
    classes = [_("positive") if step == "U" else _("negative") for step in steps]
    return DrawRoc(
        title=_("Draw an ROC curve"),
        text=_(
            "Draw the ROC curve for the cases in this table. Start at (0, 0), where nothing is "
            "flagged. Then flag the cases one at a time, highest score first. For each case, the "
            "curve takes one step."
        ),
        table=[[_("Score"), _("Actual class")], *zip(scores, classes, strict=True)],
        answer=steps,
        tip=_("Start with the highest score. If you flag that case, does TPR rise, or FPR?"),
        working=_(
            "Go from the highest score down. Each positive raises TPR by 1/{up}, which is a step "
            "up (U). Each negative raises FPR by 1/{right}, which is a step to the right (R). So "
            "the steps are {steps}."
        ).format(
            up=steps.count("U"),
            right=steps.count("R"),
            steps=" ".join(steps),
        ),
    )


def read_two_curves(
    height: int = 65, limit: float = 0.25, early: str = "B", top: int = 95
) -> Choose:
    """The curve of the model `early` rises first, to `height` percent, and is then overtaken."""
    first, second = [height - 20, height, height + 10, 90], [8, height - 25, top, 100]
    curves = {name: first if name == early else second for name in "AB"}
    points = {
        (name, fpr): recalls[i] / 100
        for name, recalls in curves.items()
        for i, fpr in [(1, 0.25), (2, 0.5)]
    }
    best = max(curves, key=lambda name: points[name, limit])

    def reason(name: str, fpr: float) -> str:
        if fpr > limit:
            return _("That point has an FPR of {fpr}, which is over the limit.").format(fpr=fpr)
        if fpr < limit:
            return _("That point has an FPR of only {fpr}. You may go further.").format(fpr=fpr)
        if name != best:
            return _("You read this curve correctly, but at that FPR the other one is higher.")
        return _(
            "At that FPR, this curve is the higher one. The curves cross, so neither model is "
            "better everywhere, and AUC cannot choose for you."
        )

    def cases(recalls: list[int]) -> Scores:
        """Five tied scores, whose points lie at FPR 0.05, 0.25, 0.5, 0.75 and 1."""
        positives = np.repeat([5, 4, 3, 2, 1], np.diff([0, *recalls, 100]))
        negatives = np.repeat([5, 4, 3, 2, 1], [5, 20, 25, 25, 25])
        return Scores.from_sides(positives=positives, negatives=negatives)

    alt = _(
        "Two ROC curves that cross. At FPR 0.25, A has recall {0} and B has {2}. "
        "At FPR 0.5, A has {1} and B has {3}."
    ).format(*points.values())
    option = _("Model {name}, with a recall of about {recall:.2f}")
    return Choose(
        title=_("Read two curves"),
        text=_(
            "Here are the ROC curves of two models. You can flag at most {limit:.0%} of the "
            "negatives. Which model can then find more positives, and what is its recall?"
        ).format(limit=limit),
        picture=lambda: curve_image("roc", {name: cases(curves[name]) for name in curves}, alt),
        options={
            option.format(name=name, recall=recall): reason(name, fpr)
            for (name, fpr), recall in points.items()
        },
        answer="abcd"[list(points).index((best, limit))],
        tip=_(
            "The share of the negatives that are flagged is the FPR. Find that FPR along the "
            "bottom of the picture, and go straight up."
        ),
    )


AUC_CODE = """\
def auc(positives, negatives):
    if len(positives) == 0 or len(negatives) == 0:
        return float("nan")
    wins = 0
    for p in positives:
        for n in negatives:
            if p > n:
                wins += 1
            elif p == n:
                wins += 0.5
    return wins / (len(positives) * len(negatives))"""


def auc_function() -> WriteFunction:
    cases: list[tuple[Side, Side]] = [
        ([0.8, 0.3], [0.5, 0.2, 0.1]),
        ([0.2, 0.9, 0.5], [0.5, 0.1]),
        ([0.1], [0.4, 0.6]),
        ([0.5, 0.5], [0.5, 0.5]),
        ([-1, 12], [3, -4]),
        ([0.6, 0.6, 0.2], [0.4, 0.4, 0.9]),
        ([0.7], []),
        ([], [0.7]),
    ]

    def mistakes(positives: Side, negatives: Side) -> dict[str, float]:
        won = auc(positives, negatives) * len(positives) * len(negatives)
        return auc_mistakes(positives, negatives) | {
            _("That is the number of pairs won. Divide it by the number of pairs."): won,
            _("You divided by the number of cases. There are positives × negatives pairs."): (
                won / (len(positives) + len(negatives))
            ),
            _("Put brackets around the bottom: `a / b * c` means `(a / b) * c`."): (
                won / len(positives) * len(negatives)
            ),
        }

    return WriteFunction(
        title=_("AUC in Python"),
        text=_(
            "Write `auc(positives, negatives)`, which takes two lists of scores. "
            'If either is empty there are no pairs, and AUC is 0/0: return `float("nan")`.'
        ),
        answer=auc,
        cases=[{"positives": p, "negatives": n} for p, n in cases],
        mistakes={
            why: lambda why=why, **sides: mistakes(**sides)[why] for why in mistakes(*cases[0])
        },
        tip=_("One loop inside another visits every pair. Add 1 for a win and 0.5 for a tie."),
        code=AUC_CODE,
        working=_("No threshold appears in it: AUC depends only on the order of the scores."),
    )


def threshold() -> FindThreshold:
    return FindThreshold(
        title=_("A limit on false alarms"),
        text=_(
            "The clinic can accept false alarms on at most a tenth of the benign tumours. Which "
            "threshold gives the highest TPR with an FPR of at most 0.10?"
        ),
        scores=datasets.tumours(),
        step=0.05,
        goal=lambda c: c.recall,
        metric="fpr",
        maximum=0.10,
        tip=_("Follow the curve upwards, and stop at the last point before FPR passes 0.10."),
        working=_("A limit on FPR is a vertical line. Take the highest point to the left of it."),
    )


def slip() -> Choose:
    return Choose(
        title=_("AUC from 0s and 1s"),
        text=_(
            "Find the error. A colleague turns the scores into 0 and 1 at a threshold of 0.5, "
            "calculates AUC from those, and reports it as the model's AUC. What is wrong?"
        ),
        options={
            _("Nothing, since 0 and 1 keep the order of the scores."): _(
                "They do not keep it: 0.51 and 0.99 become a tie, and so do 0.01 and 0.49."
            ),
            _("The threshold should have been the one with the best F1."): _(
                "Any threshold loses the order of the scores. AUC needs none."
            ),
            _("With only two values, the AUC always comes out as 0.5."): _(
                "It is 0.5 when all scores are equal. With two values it is the mean of TPR and "
                "specificity."
            ),
            _("It measures a single threshold, and not the order of scores."): _(
                "The curve shrinks to one point, joined to the corners by straight lines, and "
                "its area is usually too low. Pass the scores themselves."
            ),
        },
        answer="d",
        tip=_("How many different thresholds are left, once every score is 0 or 1?"),
    )


def new_case() -> Choose:
    return Choose(
        title=_("Every score is divided by 2"),
        text=_(
            "A model that flags broken engines has an AUC of 0.90, with scores from 0 to 0.8. "
            "After an update, every score is half of what it was. The threshold stays at 0.5. "
            "What happens?"
        ),
        options={
            _("AUC stays at 0.90, and recall falls to 0."): _(
                "The order is the same, so AUC is too. But no score now reaches 0.5, so nothing "
                "is flagged. A high AUC says that the order is good. It does not say that your "
                "threshold is good."
            ),
            _("AUC falls to 0.45, and recall falls to 0."): _(
                "AUC counts pairs that are in the right order, and dividing by the same number "
                "changes no order."
            ),
            _("AUC stays at 0.90, and recall is unchanged."): _(
                "Recall depends on the threshold, and the highest score is now 0.4."
            ),
            _("AUC falls to 0.45, and recall drops by half."): _(
                "Neither of them is divided when the scores are. AUC depends on their order, and "
                "recall on how many reach the threshold."
            ),
        },
        answer="a",
        tip=_("Does any pair change its order? And what is the highest score now?"),
    )


def remember(tp: int = 45, fp: int = 30, fn: int = 5, tn: int = 70) -> Compute:
    text = _(
        "A model flags photographs of railway track that seem to show a crack. What share of the "
        "real cracks does it find?"
    )
    question = recall.by_hand(tp, fp, fn, tn)
    return replace(question, title=_("Cracks in the track"), text=text, reread=reread("recall"))


LESSON = Lesson(
    name="roc",
    title=N_("ROC"),
    notebook="05_roc.ipynb",
    exercises=[
        opening("remember-05", remember, draws.counts),
        Exercise("draw-roc", draw_roc, draws.short_ranking),
        Exercise("auc-by-hand", auc_by_hand, draws.scores_with_a_tie),
        Exercise("read-two-curves", read_two_curves, draws.crossing_curves),
        Exercise("roc-new-case", new_case),
    ],
    practice=[
        Exercise("fpr-by-hand", fpr_by_hand, draws.counts, core=False),
        Exercise("auc-function", auc_function, core=False),
        Exercise("roc-threshold", threshold, core=False),
        Exercise("auc-slip", slip, core=False),
    ],
)
