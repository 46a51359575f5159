"""Lesson 08."""

from collections.abc import Sequence
from dataclasses import replace

from metricslab.display.digits import number
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.lessons import Exercise, Lesson, opening
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.per_class import PerClass
from metricslab.questions import choosing, draws
from metricslab.questions.sections import reread

Counts = Sequence[Sequence[int]]  # a row for each true class, a column for each prediction


def table(counts: Counts) -> list[list[object]]:
    truths = [_("Really a deer"), _("Really a fox"), _("Really a lynx")]
    return [
        ["", _("Called a deer"), _("Called a fox"), _("Called a lynx")],
        *([truth, *row] for truth, row in zip(truths, counts, strict=True)),
    ]


def class_recall_by_hand(counts: Counts = ((45, 3, 2), (5, 18, 2), (1, 2, 12))) -> Compute:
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
        tip=_("Calculate the recall of each row, then take the plain mean of the three."),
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
            _("That is the share that the model gets wrong."): 1 - pooled.f1,
        },
        tip=_("Add up TP over the three classes, then FP, then FN. Put the totals into F1."),
        working=_(
            "In all, TP = {tp}, FP = {fp} and FN = {fn}, so micro F1 = 2 × {tp} / (2 × {tp} + {fp} "
            "+ {fn}) = {answer}. With one label for each case, it always equals accuracy."
        ).format(**vars(pooled), answer=number(pooled.f1)),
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
        tip=_("Calculate each class's F1. Then calculate mean precision and mean recall."),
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


def remember(alarm: int = 3, miss: int = 9) -> Compute:
    text = _(
        "A forecast gives the true chance of frost each night. A farmer loses {alarm} coins if "
        "she covers her plants and there is no frost. She loses {miss} coins if frost comes and "
        "they are not covered. Above what chance of frost should she cover them?"
    ).format(alarm=alarm, miss=miss)
    question = choosing.cost_threshold(alarm, miss)
    return replace(question, title=_("A cold night"), text=text, reread=reread("costs"))


LESSON = Lesson(
    name="many_classes",
    title=N_("Many classes"),
    notebook="08_many_classes.ipynb",
    exercises=[
        opening("remember-08", remember, draws.costs),
        Exercise("class-recall-by-hand", class_recall_by_hand, draws.animals),
        Exercise("macro-by-hand", macro_by_hand, draws.animals),
        Exercise("classes-new-case", new_case),
    ],
    practice=[
        Exercise("micro-by-hand", micro_by_hand, draws.animals, core=False),
        Exercise("macro-slip", macro_slip, core=False),
    ],
)
