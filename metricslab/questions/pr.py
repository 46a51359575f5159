"""Lesson 06."""

from collections.abc import Sequence
from dataclasses import replace

from metricslab import datasets
from metricslab.display.digits import number
from metricslab.exercises.kinds import Choose, Compute, FindThreshold
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Scores
from metricslab.questions import draws, roc
from metricslab.questions.sections import reread


def ap_by_hand(places: Sequence[int] = (1, 4, 5), length: int = 7) -> Compute:
    ranks = range(1, length + 1)
    s = Scores([rank in places for rank in ranks], [-rank for rank in ranks])
    precision = s.pr_curve().y
    return Compute(
        title=_("Average precision by hand"),
        text=_(
            "A search engine lists {n} pages, highest score first. The useful pages (✓) are the "
            "positives. What is the average precision?"
        ).format(n=length),
        table=[
            [_("Place in the list"), _("Useful?")],
            *([r, "✓" if r in places else "✗"] for r in ranks),
        ],
        answer=s.average_precision,
        mistakes={
            _("You used every place in the list. Use only the places that hold a positive."): (
                precision.mean()
            ),
            _("You divided by all the pages, not by the number of positives."): (
                s.average_precision * len(places) / length
            ),
            _("That is the precision at the last positive alone."): precision[max(places) - 1],
            _("That is the base rate: the precision of the whole list."): precision[-1],
        },
        tip=_(
            "Go down the list. At each ✓, calculate the precision so far: the number of ✓ so far, "
            "divided by the number of pages so far. Then take the average of these precisions."
        ),
        working=_(
            "Calculate the precision at each useful page, and take the average: ({terms}) / {n} = "
            "{answer}."
        ).format(
            terms=" + ".join(f"{found}/{rank}" for found, rank in enumerate(sorted(places), 1)),
            n=len(places),
            answer=number(s.average_precision),
        ),
    )


def baseline(positives: int = 150, negatives: int = 600) -> Compute:
    c = Confusion(tp=positives, fp=negatives, fn=0, tn=0)
    return Compute(
        title=_("The PR curve of random scores"),
        text=_(
            "A shop has {positives} customers who will stop buying (the positives), and "
            "{negatives} who will not. A useless model gives every customer a random score. Its "
            "PR curve is nearly flat. About how high is this curve?"
        ).format(positives=positives, negatives=negatives),
        answer=c.base_rate,
        mistakes={
            _("0.5 is the baseline of ROC AUC. The PR baseline depends on the data."): 0.5,
            _("You divided by the negatives, not by all the cases."): positives / negatives,
            _("That is the share of negatives."): 1 - c.base_rate,
            _("Even random flags are sometimes right."): 0,
        },
        tip=_(
            "The model flags customers at random. If you pick a customer at random, what is the "
            "chance of a positive?"
        ),
        working=_(
            "The flags are random, so the share of positives among them is the base rate: "
            "{positives} / {total} = {answer}. Always compare an average precision with the base "
            "rate."
        ).format(positives=positives, total=c.total, answer=number(c.base_rate)),
    )


def threshold() -> FindThreshold:
    return FindThreshold(
        title=_("A threshold from the PR curve"),
        text=_(
            "On the mammograms, at least half of the flagged spots must be real. "
            "Which threshold gives the highest recall with a precision of at least 0.5?"
        ),
        scores=datasets.mammograms(),
        step=0.05,
        goal=lambda c: c.recall,
        metric="precision",
        minimum=0.5,
        tip=_("Follow the PR curve to the right, and stop before it drops below 0.5."),
        working=_(
            "A minimum for precision is a horizontal line. Take the rightmost point above it."
        ),
    )


def slip() -> Choose:
    return Choose(
        title=_("Between two PR points"),
        text=_(
            "Find the error. There are 20 positives. One threshold gives TP = 4 and FP = 0. The "
            "next adds a block of tied scores, making TP = 20 and FP = 80. A report joins the two "
            "PR points with a straight line, and promises precision 0.6 at recall 0.6. "
            "If you flag half of the block at random, what precision can you expect?"
        ),
        options={
            _("About 0.80"): _("Half of the block is 48 cases, and at most 16 are positive."),
            _("About 0.60"): _(
                "That is the straight line. Counts grow evenly through the block, but precision "
                "is a ratio of counts, and it does not."
            ),
            _("About 0.23"): _(
                "Half of the block adds 8 TP and 40 FP: recall is 12 / 20 = 0.6, but precision is "
                "12 / 52 = 0.23. This is why PR curves are drawn as steps."
            ),
            _("About 0.10"): _(
                "You halved the last precision, 0.2. Taking half of the block halves both its TP "
                "and its FP."
            ),
        },
        answer="c",
        tip=_(
            "The block holds 16 positives and 80 negatives. Add half of each to the first point."
        ),
    )


def new_case(tpr: int = 80, fpr: int = 5, positives: int = 50, negatives: int = 4000) -> Compute:
    """The two rates are in percent."""
    tp, fp = positives * tpr // 100, negatives * fpr // 100
    c = Confusion(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)
    return Compute(
        title=_("From the test to the bank"),
        text=_(
            "A machine flags fake banknotes. In a test, half of the banknotes were fake, and the "
            "machine had a TPR of {tpr}% and an FPR of {fpr}%. A bank will use it on {positives} "
            "fake banknotes and {negatives} real ones. TPR and FPR stay the same. What precision "
            "should the bank expect?"
        ).format(tpr=tpr, fpr=fpr, positives=positives, negatives=negatives),
        answer=c.precision,
        mistakes={
            _("That is the precision when half were fake. It falls when positives get rarer."): (
                tpr / (tpr + fpr)
            ),
            _("That is the TPR. Precision divides by the flagged cases."): c.recall,
            _("You divided by the false alarms alone. Add the true positives to them."): tp / fp,
            _("That is the base rate: the precision of random flags."): c.base_rate,
        },
        tip=_("Use the TPR to count the bank's TP. Then use the FPR to count its FP."),
        working=_(
            "TP is {tpr}% of {positives} = {tp}, and FP is {fpr}% of {negatives} = {fp}. "
            "Precision = {tp} / {flagged} = {answer}. TPR and FPR are the same as before, but now "
            "most flags are false alarms."
        ).format(
            tpr=tpr,
            fpr=fpr,
            positives=positives,
            negatives=negatives,
            tp=tp,
            fp=fp,
            flagged=c.flagged,
            answer=number(c.precision),
        ),
    )


def remember(tp: int = 30, fp: int = 8, fn: int = 10, tn: int = 72) -> Compute:
    text = _(
        "A model flags logins that look like attacks. An honest user logs in. What is the chance "
        "that this login is flagged?"
    )
    question = roc.fpr_by_hand(tp, fp, fn, tn)
    return replace(question, title=_("Locked out"), text=text, reread=reread("fpr"))


LESSON = Lesson(
    name="pr",
    title=N_("PR"),
    notebook="06_pr.ipynb",
    exercises=[
        opening("remember-06", remember, draws.counts),
        Exercise("ap-by-hand", ap_by_hand, draws.ranked_list),
        Exercise("pr-baseline", baseline, draws.class_sizes),
        Exercise("pr-new-case", new_case, draws.banknotes),
    ],
    practice=[
        Exercise("pr-threshold", threshold, core=False),
        Exercise("pr-slip", slip, core=False),
    ],
)
