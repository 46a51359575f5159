"""New numbers for an exercise: for Try another, the worksheet, papers and the web pages.

Hand-ins hold answers only, and the grader sets the questions again, perhaps years later. So
nothing here may change what it gives for an exercise that the worksheet asks.
"""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from itertools import count, pairwise
from typing import Any, TypeVar

from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.question import Question

APART = 0.02  # the least gap between the answer and any known mistake, and between two mistakes
SMALLEST = 0.05  # below this, two decimals would not pin an answer down
MOST_ATTEMPTS = 500  # a small exercise runs out of new answers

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


def variants(question: Question, most: int = 20) -> list[Question]:
    """The question, and then the same with new numbers, for as long as they give new answers."""
    found = [question]
    for attempt in range(MOST_ATTEMPTS):
        if len(found) >= most or not question.drawn:
            break
        new = question.drawn("practice", question.name, str(attempt))
        if not new.repeats(found):
            found.append(new)
    return found


def shuffled(q: Choose, roll: Dice) -> Choose:
    order = roll.shuffled(q.options)
    right = order.index(q.choices[q.answer])
    options = {option: q.options[option] for option in order}
    return replace(q, options=options, answer=q.letters[right])


def well_posed(q: Compute) -> bool:
    """Whether two decimals tell the answer and each mistake apart."""
    values = sorted([q.answer, *q.mistakes.values()])
    # The margin keeps a gap of exactly 0.02 from depending on a machine's last binary digit.
    return q.answer >= SMALLEST and all(high - low > APART + 1e-9 for low, high in pairwise(values))
