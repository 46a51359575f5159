"""Lesson 08."""

from collections.abc import Sequence

from metricslab.display.digits import number
from metricslab.display.feedback import Code
from metricslab.exercises.kinds import Choose, Compute
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.per_class import PerClass
from metricslab.questions.counts import Exercises

Counts = Sequence[Sequence[int]]  # a row for each true class, a column for each prediction


def table(counts: Counts) -> list[list[object]]:
    truths = [_("Really a deer"), _("Really a fox"), _("Really a lynx")]
    return [
        ["", _("Called a deer"), _("Called a fox"), _("Called a lynx")],
        *([truth, *row] for truth, row in zip(truths, counts, strict=True)),
    ]


def class_recall_by_hand(counts: Counts = ((45, 3, 2), (6, 15, 4), (1, 2, 12))) -> Compute:
    p = PerClass.from_matrix(counts, range(3))
    fox = p[1]
    return Compute(
        title=_("Recall for one class"),
        text=_("A forest camera names the animals that it sees. What is its recall for foxes?"),
        table=table(counts),
        answer=fox.recall,
        mistakes={
            _("That is the precision for foxes: you used the column, not the row."): fox.precision,
            _("That is the accuracy over all three classes."): p.accuracy,
            _("You divided by all the animals, not by the real foxes."): fox.tp / fox.total,
            _("That is the share of the foxes that are missed."): 1 - fox.recall,
        },
        tip=_("Let fox be positive, and the other two negative. Where are all the real foxes?"),
        working=_(
            "The fox row holds {real} animals, and {tp} are called a fox. "
            "Recall = {tp} / {real} = {answer}."
        ).format(real=fox.positives, tp=fox.tp, answer=number(fox.recall)),
    )


def macro_by_hand(counts: Counts = ((54, 5, 1), (8, 21, 1), (2, 6, 2))) -> Compute:
    p = PerClass.from_matrix(counts, range(3))
    c = p.counts
    return Compute(
        title=_("Macro recall by hand"),
        text=_("A forest camera named these animals in one night. What is its macro recall?"),
        table=table(counts),
        answer=p.recall("macro"),
        mistakes={
            _(
                "That is the micro or weighted average, where each animal has one vote. "
                "In the macro average, each class has one."
            ): p.recall("micro"),
            _("That is macro precision: you used the columns, not the rows."): p.precision("macro"),
            _("That is the recall of the worst class alone."): c.recall.min(),
        },
        tip=_("Work out the recall of each row, then take the plain mean of the three."),
        working=_(
            "Take the mean of the three recalls: ({terms}) / 3 = {answer}. The few lynxes count "
            "as much as all the deer."
        ).format(
            terms=" + ".join(f"{tp}/{real}" for tp, real in zip(c.tp, c.positives, strict=True)),
            answer=number(p.recall("macro")),
        ),
    )


def micro_by_hand(counts: Counts = ((45, 3, 2), (5, 12, 3), (3, 4, 3))) -> Compute:
    p = PerClass.from_matrix(counts, range(3))
    pooled = Confusion(**{name: count.sum() for name, count in vars(p.counts).items()})
    return Compute(
        title=_("Micro F1 by hand"),
        text=_("A forest camera gives each animal one name. What is its micro F1?"),
        table=table(counts),
        answer=pooled.f1,
        mistakes={
            _("That is macro F1. For micro, add up the counts first."): p.f1("macro"),
            _("You counted each error once. It is an FN for one class and an FP for another."): (
                2 * pooled.tp / (2 * pooled.tp + pooled.fn)
            ),
            _("That is the error rate: the share that the model gets wrong."): 1 - pooled.f1,
        },
        tip=_("Add up TP over the three classes, then FP, then FN. Put the totals into F1."),
        working=_(
            "In all, TP = {tp}, FP = {fp} and FN = {fn}, so micro F1 = 2 × {tp} / (2 × {tp} + {fp} "
            "+ {fn}) = {answer}. With one label for each case, it always equals accuracy."
        ).format(**vars(pooled), answer=number(pooled.f1)),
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
            "Class 1 is fraud. How many of the frauds did the model miss?"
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


def macro_slip() -> Choose:
    return Choose(
        title=_("Two kinds of macro F1"),
        text=_(
            "One class has precision 0.9 and recall 0.1. The other has precision 0.1 and recall "
            '0.9. For "macro F1", Student A reports 0.18 and Student B reports 0.50. '
            "Why do they differ?"
        ),
        options={
            _("A averaged the classes equally; B weighted them by size."): _(
                "Both classes have F1 = 0.18, so any weighting of them gives 0.18."
            ),
            _("A took the F1 of the means; B took the mean of the F1s."): _(
                "It is the other way round. Each class has F1 = 0.18, so their mean is 0.18."
            ),
            _("A took the mean of the F1s; B took the F1 of the means."): _(
                "Mean precision and mean recall are both 0.5, and their F1 hides two poor "
                "classes. Books use both forms, so say which you mean. scikit-learn uses A's."
            ),
            _("A used the right counts; B swapped FP and FN in both."): _(
                "That swaps precision with recall, which leaves F1 as it was."
            ),
        },
        answer="c",
        tip=_("Work out each class's F1. Then work out mean precision and mean recall."),
    )


def new_case() -> Choose:
    return Choose(
        title=_("Micro up, macro down"),
        text=_(
            "A model sorts calls to a help line into ten topics. After an update, micro F1 rises "
            "from 0.90 to 0.92, while macro F1 falls from 0.80 to 0.65. What most likely happened?"
        ),
        options={
            _("It got better on rare topics, and worse on common ones."): _(
                "Then micro would fall, since most calls are on common topics."
            ),
            _("It got better on common topics, and worse on rare ones."): _(
                "Micro follows the calls, and macro follows the topics. Look at each class: a "
                "rare topic, perhaps an urgent one, may now be missed every time."
            ),
            _("It got a little better on every one of the ten topics."): _(
                "Then the mean over the topics, macro F1, would rise too."
            ),
            _("It is an error: one cannot rise while the other falls."): _(
                "It can. One gives each call a vote, and the other gives each topic a vote."
            ),
        },
        answer="b",
        tip=_("Which average would notice if a topic with five calls went wrong?"),
    )


EXERCISES: Exercises = {
    "class-recall-by-hand": class_recall_by_hand,
    "macro-by-hand": macro_by_hand,
    "micro-by-hand": micro_by_hand,
    "read-classification-report": read_report,
    "macro-slip": macro_slip,
    "classes-new-case": new_case,
}
