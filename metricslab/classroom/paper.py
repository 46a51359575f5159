"""Which questions a student gets, and with which numbers.

Hand-ins hold answers only, and the grader sets the questions again, perhaps years later. So
nothing here may change what it gives. To set other questions, add a format and keep this one.
"""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from itertools import count, islice, pairwise
from typing import Any, NamedTuple

from metricslab.classroom.codes import ClassCode, plain
from metricslab.exercises.bank import LESSONS
from metricslab.exercises.kinds import Choose, Compute

FORMAT = "1"
MOST_QUESTIONS = 10
APART = 0.02  # the least gap between the answer and any known mistake, and between two mistakes
SMALLEST = 0.05  # below this, two decimals would not pin an answer down

Numbers = dict[str, Any]


class Dice:
    """Random numbers from SHA-256, since Python and numpy may change theirs in any release."""

    def __init__(self, *seed: str) -> None:
        self.seed, self.throws = "\n".join(seed), count()

    def __call__(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        digest = sha256(f"{self.seed}\n{next(self.throws)}".encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def shuffled(self, items: Any) -> list[Any]:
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
    return {
        "total": total,
        "positives": positives,
        "tp": positives - roll(2, 6),
        "fp": roll(50, 160),
    }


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


class Topic(NamedTuple):
    """An exercise of the lessons, and how to draw numbers for it. A choice is shuffled instead."""

    lesson: int
    name: str
    draw: Callable[[Dice], Numbers] | None = None
    mistakes: int = 0  # how many to keep: one appended to the exercise later must not alter a draw


# A class gets the first ten that belong to its lessons.
TOPICS = [
    Topic(1, "accuracy-by-hand", counts, 4),
    Topic(2, "precision-by-hand", counts, 4),
    Topic(3, "recall-by-hand", counts, 4),
    Topic(4, "f1-by-hand", counts, 6),
    Topic(5, "auc-by-hand", scores_with_a_tie, 3),
    Topic(6, "ap-by-hand", ranked_list, 4),
    Topic(7, "cost-by-hand", lambda roll: counts(roll) | costs(roll), 5),
    Topic(8, "macro-by-hand", animals, 3),
    Topic(9, "auc-below-half", lambda roll: {"percent": roll(3, 35)}, 3),
    Topic(2, "precision-new-case", travellers, 5),
    Topic(6, "pr-new-case", banknotes, 4),
    Topic(5, "fpr-by-hand", counts, 5),
    Topic(3, "recall-new-case"),
    Topic(1, "baseline-by-hand", rare, 3),
    Topic(4, "f1-new-case", rare, 5),
    Topic(3, "specificity-by-hand", counts, 4),
    Topic(6, "pr-baseline", class_sizes, 4),
    Topic(7, "cost-threshold", costs, 3),
    Topic(8, "class-recall-by-hand", animals, 4),
    Topic(8, "micro-by-hand", animals, 3),
    Topic(1, "accuracy-new-case"),
    Topic(4, "f1-tn-slip"),
    Topic(2, "precision-slip"),
    Topic(5, "roc-new-case"),
    Topic(7, "tuning-slip"),
    Topic(9, "read-the-report"),
    Topic(9, "which-column"),
]


def topics(code: ClassCode) -> list[Topic]:
    """What every student of this class is asked about, in the order of the lessons."""
    chosen = [topic for topic in TOPICS if topic.lesson in code.lessons][:MOST_QUESTIONS]
    return sorted(chosen, key=lambda topic: topic.lesson)


def questions(code: ClassCode, student_id: str) -> list[Compute | Choose]:
    """One student's questions, in the language in use."""
    return [
        _question(topic, Dice(FORMAT, str(code), plain(student_id), topic.name))
        for topic in topics(code)
    ]


def _question(topic: Topic, roll: Dice) -> Compute | Choose:
    make: Any = list(LESSONS.values())[topic.lesson][topic.name]
    if topic.draw is None:
        q = make()
        order = roll.shuffled(zip(q.letters, q.options.items(), strict=True))
        right = [letter for letter, _option in order].index(q.answer)
        return replace(
            q, options=dict(option for _letter, option in order), answer=q.letters[right]
        )
    while True:
        q = make(**topic.draw(roll))
        mistakes = dict(islice(q.mistakes.items(), topic.mistakes))
        values = sorted([q.answer, *mistakes.values()])
        # The margin keeps a gap of exactly 0.02 from depending on a machine's last binary digit.
        if q.answer >= SMALLEST and all(
            high - low > APART + 1e-9 for low, high in pairwise(values)
        ):
            return replace(q, mistakes=mistakes)
