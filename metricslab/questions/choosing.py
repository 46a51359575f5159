"""Lesson 07."""

from metricslab.display.digits import number
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion
from metricslab.questions import draws
from metricslab.questions.counts import matrix
from metricslab.questions.sections import reread


def cost_by_hand(
    tp: int = 26, fp: int = 30, fn: int = 4, tn: int = 140, alarm: int = 5, miss: int = 60
) -> Compute:
    cost = alarm * fp + miss * fn
    return Compute(
        title=_("Cost by hand"),
        text=_(
            "A model flags pumps that are about to fail. A false alarm costs {alarm} coins, for a "
            "wasted visit, and a miss costs {miss}. How many coins do its mistakes cost in all?"
        ).format(alarm=alarm, miss=miss),
        table=matrix(Confusion(tp=tp, fp=fp, fn=fn, tn=tn)),
        answer=cost,
        mistakes={
            _("FP and FN are swapped. A miss is a real positive that is not flagged."): (
                alarm * fn + miss * fp
            ),
            _("That is the number of mistakes. Give each its cost."): fp + fn,
            _("That is the misses alone. Add the false alarms."): miss * fn,
            _("That is the false alarms alone. Add the misses."): alarm * fp,
            _(
                "You gave every flag a cost. Among the flags, only the false alarms are mistakes."
            ): cost + alarm * tp,
        },
        tip=_("Find FP and FN in the matrix, and multiply each by its own cost."),
        working=_(
            "FP = {fp} and FN = {fn}, so the cost is {fp} × {alarm} + {fn} × {miss} = {cost}."
        ).format(fp=fp, fn=fn, alarm=alarm, miss=miss, cost=cost),
    )


def cost_threshold(alarm: int = 4, miss: int = 6) -> Compute:
    answer = alarm / (alarm + miss)
    return Compute(
        title=_("The cheapest threshold"),
        text=_(
            "A forecast's scores are calibrated: a score of 0.3 means a 30% chance of frost. A "
            "false alarm costs a farmer {alarm} coins, and a miss costs {miss}. Which threshold "
            "is cheapest on average?"
        ).format(alarm=alarm, miss=miss),
        answer=answer,
        mistakes={
            _("0.5 is cheapest only when the two mistakes cost the same."): 0.5,
            _("The costs are swapped. Costly misses need a low threshold."): 1 - answer,
            _("You divided by the cost of a miss, not by the sum of both costs."): alarm / miss,
        },
        tip=_(
            "At a score p, flagging is a false alarm with chance 1 − p, and not flagging is a miss "
            "with chance p. At which p do the two choices cost the same?"
        ),
        working=_(
            "Flagging costs (1 − p) × {alarm} on average, and not flagging costs p × {miss}. "
            "They are equal at p = {alarm} / ({alarm} + {miss}) = {answer}. Flag from there up."
        ).format(alarm=alarm, miss=miss, answer=number(answer)),
    )


def tuning_slip() -> Choose:
    return Choose(
        title=_("The best of 200 thresholds"),
        text=_(
            'Find the error. A report says: "We tried 200 thresholds on the test set. The best '
            'gave F1 = 0.84, so we expect 0.84 on new cases." What should they have done?'
        ),
        options={
            _("Try more thresholds, to be sure of finding the very best one."): _(
                "More tries fit the luck of these cases even more closely. That is overfitting."
            ),
            _("Choose on a validation set, then measure on the test set."): _(
                "The best of 200 tries is partly lucky, and the luck will not come again. Choose "
                "on a validation set or by cross-validation, and keep the test set out of every "
                "choice."
            ),
            _("Keep the threshold at 0.5, since tuning it is never fair."): _(
                "Tuning is fair, and often helps. It just needs cases of its own."
            ),
            _("Choose on the test set, then measure on it a second time."): _(
                "The same cases hold the same luck, and would give 0.84 again."
            ),
        },
        answer="b",
        tip=_("Which cases chose the threshold, and which cases judged it?"),
    )


def interval_reading() -> Choose:
    return Choose(
        title=_("A narrower interval"),
        text=_(
            "A model finds 9 of the 10 positives in a test set: recall 0.90, with a 95% "
            "confidence interval from about 0.6 to nearly 1. What would narrow that interval "
            "most?"
        ),
        options={
            _("Adding 5,000 negatives to the test set"): _(
                "Recall is counted among the positives, and there would still be only 10."
            ),
            _("Running the model on the same cases 100 times"): _(
                "The doubt comes from which cases were drawn. The same ones add nothing."
            ),
            _("Asking for a 99% interval in place of 95%"): _(
                "To be surer of holding the true recall, an interval must be wider."
            ),
            _("Adding another 200 positives to the test set"): _(
                "The width depends on the bottom of the fraction, which for recall is the "
                "positives. Four times as many make it about half as wide."
            ),
        },
        answer="d",
        tip=_("Which cases appear in the formula for recall?"),
    )


def new_case() -> Choose:
    return Choose(
        title=_("A metric for an insurer"),
        text=_(
            "An insurer gets 50,000 claims a month, and about 1 in 100 is fraud. Its staff can "
            "check 200 a month, no more. Which metric should decide between two models?"
        ),
        options={
            _("Precision among the 200 highest scores"): _(
                "Only those 200 will be checked, so the better model is the one that puts more "
                "fraud among them. Choose the metric that fits the decision."
            ),
            _("ROC AUC over all of the 50,000 claims"): _(
                "AUC judges the order of all the claims, but the staff will see only the top 0.4%."
            ),
            _("Accuracy at each model's best threshold"): _(
                "Doing nothing has an accuracy of 99%, and that threshold need not flag 200 claims."
            ),
            _("Recall at the usual threshold of 0.5"): _(
                "A model could win by flagging thousands of claims that nobody has time to open."
            ),
        },
        answer="a",
        tip=_("Which claims will anyone act on?"),
    )


def remember(seen: int = 300, unseen: int = 50, percent: int = 82) -> Compute:
    right = unseen * percent // 100
    return Compute(
        title=_("Tomorrow's photographs"),
        text=_(
            "A model learnt from {seen} photographs of leaves, and it now gets all of them right. "
            "Of {unseen} other photographs, it gets {right} right. Tomorrow it will see new "
            "photographs. What share of them do you expect it to get right?"
        ).format(seen=seen, unseen=unseen, right=right),
        answer=right / unseen,
        mistakes={
            _("The model learnt from those photographs, so they are too easy for it."): 1,
            _("You counted the photographs that it learnt from too. Leave those out."): (
                (seen + right) / (seen + unseen)
            ),
            _("That is the share that the model gets wrong."): 1 - right / unseen,
        },
        tip=_("Which photographs were new to the model, as tomorrow's will be?"),
        working=_(
            "Only the photographs that it did not learn from are a fair test set. On those, its "
            "accuracy is {right} / {unseen} = {answer}."
        ).format(right=right, unseen=unseen, answer=number(right / unseen)),
        reread=reread("accuracy"),
    )


LESSON = Lesson(
    name="choosing",
    title=N_("Choosing"),
    notebook="07_choosing.ipynb",
    exercises=[
        opening("remember-07", remember, draws.old_and_new_photographs),
        Exercise("cost-by-hand", cost_by_hand, draws.counts_and_costs),
        Exercise("tuning-slip", tuning_slip),
        Exercise("interval-reading", interval_reading, core=False),
        Exercise("choosing-new-case", new_case),
    ],
    practice=[Exercise("cost-threshold", cost_threshold, draws.costs, core=False)],
)
