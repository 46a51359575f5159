"""Lesson 02."""

from dataclasses import replace

from metricslab import datasets
from metricslab.display.digits import number
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import Choose, Compute, FindThreshold
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion, ratio
from metricslab.metrics.scores import Rule
from metricslab.questions import accuracy, draws
from metricslab.questions.counts import matrix, values, write_metric
from metricslab.questions.sections import reread


def mistakes() -> dict[str, Rule]:
    return {
        _(
            "That is recall (lesson 3): you divided by the real positives, "
            "or swapped FP and FN. Precision divides by the flagged cases."
        ): lambda c: c.recall,
        _("That is accuracy. Precision looks only at the flagged cases."): lambda c: c.accuracy,
        _("That is the share of the flags that are false alarms."): lambda c: 1 - c.precision,
        _("You divided by all the cases, not by the flagged ones."): lambda c: ratio(c.tp, c.total),
    }


def by_hand(tp: int = 21, fp: int = 7, fn: int = 14, tn: int = 108) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    return Compute(
        title=_("Precision by hand"),
        text=_("A forum's model flags rude comments. What is its precision?"),
        table=matrix(c),
        answer=c.precision,
        mistakes=values(mistakes(), c),
        tip=_('You need only the column "Flagged". What share of it is really positive?'),
        working=_(
            "It flags {tp} + {fp} = {flagged} comments, and {tp} of them are rude. "
            "Precision = {tp} / {flagged} = {answer}."
        ).format(tp=tp, fp=fp, flagged=c.flagged, answer=number(c.precision)),
    )


def function() -> WriteFunction:
    return write_metric(
        "precision",
        "tp",
        "tp + fp",
        tip=_("Two of the four counts are enough. Before dividing, ask if anything is flagged."),
        working=_("The function never uses `fn` or `tn`: precision sees only the flagged cases."),
        mistakes=mistakes(),
    )


def slip() -> Choose:
    return Choose(
        title=_("What precision ignores"),
        text=_(
            'An article says: "A model can have high precision and still miss most of the '
            'positives, because precision ignores TN." Is that the right reason? Choose the true '
            "statement."
        ),
        options={
            _("The real reason is that precision ignores FP."): _(
                "That would mean that precision ignores false alarms, but they are in its formula: "
                "TP / (TP + FP). The article is about misses."
            ),
            _("The real reason is that precision ignores TP."): _(
                "TP is in the formula twice: TP / (TP + FP)."
            ),
            _("A model with high precision cannot miss most positives."): _(
                "It can. Flag one sure case and miss a thousand, and precision is 1."
            ),
            _("The real reason is that precision ignores FN."): _(
                "A missed positive is an FN. Precision does ignore TN as well, but a TN is a "
                "negative, so none of them is a miss."
            ),
        },
        answer="d",
        tip=_("In which box of the matrix is a missed positive counted?"),
    )


def threshold() -> FindThreshold:
    return FindThreshold(
        title=_("A threshold for high precision"),
        text=_(
            "On all 4,601 emails, precision must be at least 0.95. You also want to flag as much "
            "spam as possible. Which threshold should you use?"
        ),
        scores=datasets.spam(),
        step=0.05,
        goal=lambda c: c.tp,
        metric="precision",
        minimum=0.95,
        tip=_(
            "Start at 0.5 and raise the threshold. Look for the lowest one with a precision of "
            "0.95 or more."
        ),
        working=_("A higher threshold is not needed, and it would miss more spam."),
    )


def new_case(total: int = 2000, positives: int = 20, tp: int = 18, fp: int = 102) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=positives - tp, tn=total - positives - fp)
    return Compute(
        title=_("The dog at the airport"),
        text=_(
            "Of {total} travellers, {positives} carry forbidden food. A trained dog barks at {tp} "
            "travellers who carry such food, and at {fp} travellers who do not. The dog barks at "
            "the traveller in front of you. What is the chance that this traveller carries "
            "forbidden food?"
        ).format(total=total, positives=positives, tp=tp, fp=fp),
        answer=c.precision,
        mistakes={
            _(
                "You divided by the travellers who carry food. You know only that the dog barked, "
                "so divide by everyone that it barks at."
            ): c.recall,
            _("That is accuracy, which is high because most travellers rightly pass."): c.accuracy,
            _("That is the base rate: the chance before the dog barked."): c.base_rate,
            _("You divided by the false alarms alone. Add the true positives to them."): tp / fp,
            _("That is the chance that the bark is a false alarm."): 1 - c.precision,
        },
        tip=_("A bark is a flag. In total, how many travellers does the dog bark at?"),
        working=_(
            "The dog barks at {tp} + {fp} = {flagged} travellers, so the chance is its precision, "
            "or positive predictive value: {tp} / {flagged} = {answer}. The dog is good. But "
            "very few travellers carry food, so most barks are false alarms."
        ).format(tp=tp, fp=fp, flagged=c.flagged, answer=number(c.precision)),
    )


def remember(positives: int = 20, total: int = 250) -> Compute:
    text = _(
        "Of {total} parcels, {positives} will arrive late. A lazy model says that every parcel "
        "will be on time. For what share of the parcels is it right?"
    ).format(total=total, positives=positives)
    question = accuracy.baseline_by_hand(positives, total)
    return replace(question, title=_("Late parcels"), text=text, reread=reread("baseline"))


LESSON = Lesson(
    name="precision",
    title=N_("Precision"),
    notebook="02_precision.ipynb",
    exercises=[
        opening("remember-02", remember, draws.rare),
        Exercise("precision-by-hand", by_hand, draws.counts),
        Exercise("precision-slip", slip),
        Exercise("precision-function", function, core=False),
        Exercise("precision-threshold", threshold, core=False),
        Exercise("precision-new-case", new_case, draws.travellers),
    ],
)
