"""New numbers for an exercise: for Try another, the worksheet, papers and the web pages.

Hand-ins hold answers only, and the grader sets the questions again, perhaps years later. So
nothing here may change what it gives for an exercise that the worksheet asks.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import sha256
from itertools import count, pairwise
from typing import Any, TypeVar

from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.question import RIGHT, Question
from metricslab.exercises.steps import ranked
from metricslab.questions import EXERCISES

APART = 0.02  # the least gap between the answer and any known mistake, and between two mistakes
SMALLEST = 0.05  # below this, two decimals would not pin an answer down

Numbers = dict[str, Any]
T = TypeVar("T")


class Dice:
    """Random numbers from SHA-256, since Python and numpy may change theirs in any release."""

    def __init__(self, *seed: str) -> None:
        self.seed, self.throws = "\n".join(seed), count()

    def __call__(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        digest = sha256(f"{self.seed}\n{next(self.throws)}".encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self(0, len(rest) - 1)) for _item in range(len(rest))]


def counts(roll: Dice) -> Numbers:
    return {"tp": roll(12, 60), "fp": roll(3, 40), "fn": roll(3, 40), "tn": roll(45, 160)}


def costs(roll: Dice) -> Numbers:
    return {"alarm": roll(2, 9), "miss": roll(12, 60)}


def rare(roll: Dice) -> Numbers:
    return {"positives": roll(16, 90), "total": 10 * roll(25, 60)}


def class_sizes(roll: Dice) -> Numbers:
    return {"positives": 5 * roll(12, 50), "negatives": 10 * roll(40, 120)}


def travellers(roll: Dice) -> Numbers:
    total, positives = 500 * roll(3, 8), roll(20, 45)
    tp, fp = positives - roll(2, 6), roll(50, 160)
    return {"total": total, "positives": positives, "tp": tp, "fp": fp}


def banknotes(roll: Dice) -> Numbers:
    rates = {"tpr": 5 * roll(14, 19), "fpr": roll(3, 9)}
    return rates | {"positives": 20 * roll(2, 6), "negatives": 500 * roll(8, 18)}


def scores_with_a_tie(roll: Dice) -> Numbers:
    tie, *others = roll.shuffled(range(1, 20))[: roll(7, 9)]
    positives, negatives = (
        [step / 20 for step in sorted([tie, *side], reverse=True)]
        for side in sorted([others[:3], others[3:]], key=lambda side: -sum(side) / len(side))
    )
    return {"positives": positives, "negatives": negatives}


def ranked_list(roll: Dice) -> Numbers:
    length = roll(8, 10)
    return {"places": sorted(roll.shuffled(range(1, length))[: roll(3, 4)]), "length": length}


def animals(roll: Dice) -> Numbers:
    deer = [roll(40, 70), roll(2, 9), roll(1, 5)]
    foxes = [roll(3, 9), roll(12, 28), roll(1, 6)]
    return {"counts": [deer, foxes, [roll(1, 4), roll(2, 6), roll(2, 6)]]}


def short_ranking(roll: Dice) -> Numbers:
    """Better than guessing, but not perfect. Halves and quarters lie on the picture's grid."""
    steps = ""
    while not steps or not 0.5 < ranked(steps).roc_auc < 1:
        steps = "".join(roll.shuffled("UURR" + "UR"[roll(0, 1)] * 2))
    scores = sorted(roll.shuffled(range(1, 20))[:6], reverse=True)
    return {"steps": steps, "scores": [step / 20 for step in scores]}


def crossing_curves(roll: Dice) -> Numbers:
    return {"height": 5 * roll(11, 14), "limit": roll(1, 2) / 4, "early": "AB"[roll(0, 1)]}


def frauds(roll: Dice) -> Numbers:
    """With 50 positives, recall is exact to two decimals."""
    tp, fp = roll(27, 46), roll(3, 40)
    return {"tp": tp, "fp": fp, "fn": 50 - tp, "tn": 100 * roll(2, 5) - fp}


# What each gives is passed to the exercise's function in bank/.
DRAWS: dict[str, Callable[[Dice], Numbers]] = {
    "accuracy-by-hand": counts,
    "baseline-by-hand": rare,
    "precision-by-hand": counts,
    "precision-new-case": travellers,
    "recall-by-hand": counts,
    "specificity-by-hand": counts,
    "matrix-other-way": counts,
    "f1-by-hand": counts,
    "f1-new-case": rare,
    "auc-by-hand": scores_with_a_tie,
    "fpr-by-hand": counts,
    "draw-roc": short_ranking,
    "read-two-curves": crossing_curves,
    "ap-by-hand": ranked_list,
    "pr-new-case": banknotes,
    "pr-baseline": class_sizes,
    "cost-by-hand": lambda roll: counts(roll) | costs(roll),
    "cost-threshold": costs,
    "macro-by-hand": animals,
    "class-recall-by-hand": animals,
    "micro-by-hand": animals,
    "read-classification-report": frauds,
    "auc-below-half": lambda roll: {"percent": roll(3, 35)},
}


def drawn(name: str, *seed: str) -> Any:
    """The exercise with the numbers that this seed gives. A choice with none is shuffled."""
    roll = Dice(*seed)
    if name not in DRAWS:
        return replace(_shuffled(EXERCISES[name](), roll), name=name)
    while True:
        q = EXERCISES[name](**DRAWS[name](roll))
        if not isinstance(q, Compute) or _well_posed(q):
            return replace(q, name=name)


def another(q: Question, n: int) -> Question | None:
    """The exercise's nth set of new numbers, or None if it has none. Set 0 is the lesson's."""
    if n == 0:
        return q
    if q.name not in DRAWS:
        return None
    # Neither the lesson's answer nor the one before may pass: the learner may have read it.
    first = last = EXERCISES[q.name]()
    tries = (drawn(q.name, "practice", q.name, str(i)) for i in count())
    for _set in range(n):
        known = (first.answer_text, last.answer_text)
        last = next(new for new in tries if RIGHT not in {new.mark(k).state for k in known})
    return replace(last, core=q.core)


def _shuffled(q: Choose, roll: Dice) -> Choose:
    order = roll.shuffled(q.options)
    right = order.index(q.choices[q.answer])
    options = {option: q.options[option] for option in order}
    return replace(q, options=options, answer=q.letters[right])


def _well_posed(q: Compute) -> bool:
    values = sorted([q.answer, *q.mistakes.values()])
    # The margin keeps a gap of exactly 0.02 from depending on a machine's last binary digit.
    return q.answer >= SMALLEST and all(high - low > APART + 1e-9 for low, high in pairwise(values))
