"""The kinds of question whose answer is typed or chosen, and how each one judges it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import Any, NamedTuple

from metricslab.display.digits import number, score_text
from metricslab.display.feedback import Block
from metricslab.display.formulas import NAMES
from metricslab.exercises.answers import Typed, Unclear, is_option, read_letter, read_number, tidy
from metricslab.exercises.question import RIGHT, Question, Result, query
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Rule, Scores

ROUNDED_STEPS = 0.001  # how far working to three decimals can carry an answer
TWO_DECIMALS = 0.005  # the coarsest rounding that still identifies an answer
NEAR = 0.01  # a miss by less than this is called close
SLACK = 1e-12  # the error in a float


class Range(NamedTuple):
    """The numbers from low to high, both included."""

    low: float
    high: float

    def __and__(self, other: "Range") -> "Range":
        return Range(max(self.low, other.low), min(self.high, other.high))


ANY = Range(-math.inf, math.inf)
ABOVE_ONE = Range(math.nextafter(1, 2), math.inf)
BELOW_ONE = Range(math.nextafter(0, 1), math.nextafter(1, 0))


def around(centre: float, radius: float) -> Range:
    """Every float within the radius. A sum may round to one just outside, which is left out."""
    ends = centre - radius, centre + radius
    return Range(*(x if abs(x - centre) <= radius else math.nextafter(x, centre) for x in ends))


@dataclass(frozen=True, kw_only=True, repr=False)
class Compute(Question):
    """Calculate a number. An int answer is a count, and must be met exactly.

    >>> from metricslab.exercises import Compute
    >>> Compute(text="5 of 20 alarms were real. Precision?", answer=5 / 20).mark("25%").state
    'right'
    """

    answer: float
    mistakes: Mapping[str, float] = field(default_factory=dict)  # what to say: the number it gives
    places: int = 0  # how many decimal places must be right, if the text asks for so many
    if_below_one: str = ""  # what to ask, when a count is due, of a number between 0 and 1

    @property
    def is_count(self) -> bool:
        return isinstance(self.answer, int)

    @property
    def is_share(self) -> bool:
        return not self.is_count and 0 <= self.answer <= 1

    @property
    def answer_text(self) -> str:
        return number(self.answer) if self.is_share else score_text(round(self.answer, 3))

    @property
    def form(self) -> str:
        if self.is_count:
            return _("Give a whole number.")
        if self.places:
            return _("Give {n} decimal places, or an exact fraction.").format(n=self.places)
        return _("Give three decimal places, like 0.125, or an exact fraction, like 1/8.")

    def read(self, answer: object) -> Typed:
        """For the worksheet, so its queries give no sign of what is right."""
        typed = read_number(answer, whole=self.is_count)
        if self.is_share and typed.bare and typed.value > 1:
            raise Unclear(_too_big())
        return typed

    def judge(self, answer: object) -> Result:
        value, rounding, bare = read_number(answer, whole=self.is_count)
        return next(
            result for (low, high), result in self.ranges(rounding, bare) if low <= value <= high
        )

    def ranges(self, rounding: float, bare: bool) -> Iterator[tuple[Range, Result]]:
        """The verdicts on numbers that are written in one way. The first that fits counts."""
        right = Result(RIGHT, self.explained())
        fitting = self._fitting(self.answer, rounding)
        mistakes = {why: self._fitting(value, rounding) for why, value in self.mistakes.items()}
        if self.if_below_one:
            yield BELOW_ONE, query(self.if_below_one)
        if self.is_share and bare:
            yield ABOVE_ONE, query(_too_big())
        yield around(self.answer, SLACK), right
        if rounding > self._last_place > 0:
            places = _("Give {n} decimal places.").format(n=self.places)
            yield around(self.answer, rounding), query(places)
        both = query(_("That fits the answer and a common mistake too. Give another digit."))
        for mistaken in mistakes.values():
            yield fitting & mistaken, both
        yield fitting, right
        for why, mistaken in mistakes.items():
            yield mistaken, self.wrong(mistake=why)
        if self.answer >= 1 and not self.is_share and (self.answer <= 100 or not bare):
            plain = _("Give a plain number, with no % sign. If you mean 12.5%, write 12.5.")
            yield around(self.answer / 100, TWO_DECIMALS), query(plain)
        if not self.is_count:
            rough = max(rounding, min(2 * rounding, NEAR))
            if not self.places and self.answer + rough > fitting.high:
                more = _("That is not exact enough to mark. Round to three decimal places.")
                yield around(self.answer, rough), query(more)
            close = _("Close. Check each step, and round only at the end.")
            yield around(self.answer, math.nextafter(NEAR, 0)), self.wrong(close)
        yield ANY, self.wrong(_("Go through it once more."))

    @property
    def _last_place(self) -> float:
        """How far rounding to the places that are asked for may move the answer."""
        return 10.0**-self.places / 2 if self.places else 0

    def _fitting(self, target: float, rounding: float) -> Range:
        """The numbers that pass for the target: rightly rounded, or worked in rounded steps."""
        rounded = min(rounding, TWO_DECIMALS, abs(target) / 10)
        worked = self._last_place or min(ROUNDED_STEPS, abs(target) / 50)
        return around(target, SLACK if self.is_count else max(rounded, worked) + SLACK)

    def explained(self) -> list[Block]:
        return [self.working or self.answer_text]


def _too_big() -> str:
    return _("The answer lies from 0 to 1. Did you forget to divide? For 12.5%, write 0.125.")


@dataclass(frozen=True, kw_only=True, repr=False)
class Choose(Question):
    """Pick one option, by its letter.

    >>> from metricslab.exercises import Choose
    >>> options = {"FP": "That is a false alarm.", "FN": "It was positive, and not flagged."}
    >>> Choose(text="What is a miss?", options=options, answer="b").mark("a").mistake
    'That is a false alarm.'
    """

    options: Mapping[str, str]  # each option: why it is right or wrong
    answer: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "answer", self.read(self.answer))

    @property
    def letters(self) -> str:
        return ascii_lowercase[: len(self.options)]

    @property
    def choices(self) -> dict[str, str]:
        return dict(zip(self.letters, self.options, strict=True))

    @property
    def answer_text(self) -> str:
        return self.answer

    @property
    def form(self) -> str:
        return _("Answer with one letter.")

    def repeats(self, earlier: Sequence[Question]) -> bool:
        """An option's words may never come again, but its letter has to, once all are used."""
        same_words = any(q.choices[q.answer_text] == self.choices[self.answer] for q in earlier)
        return same_words or super().repeats(earlier[1 - len(self.options) :])

    def read(self, answer: object) -> str:
        return read_letter(answer, self.letters)

    def judge(self, answer: object) -> Result:
        named = [letter for letter, option in self.choices.items() if is_option(answer, option)]
        letter = named[0] if len(named) == 1 and len(tidy(answer)) > 1 else self.read(answer)
        reason = self.options[self.choices[letter]]
        return Result(RIGHT, [reason]) if letter == self.answer else self.wrong(mistake=reason)

    def explained(self) -> list[Block]:
        reasons = [
            f"{'✓' if letter == self.answer else '✗'} ({letter}) {self.options[option]}"
            for letter, option in self.choices.items()
        ]
        return [self.working, *reasons]


@dataclass(frozen=True, kw_only=True, repr=False)
class FindThreshold(Question):
    """Find a threshold that keeps `metric` in bounds, and does as well on `goal` as any other.

    >>> ml.exercise("recall-threshold").mark("0.5").mistake
    'The condition is not met: recall must be at least 0.95.'
    """

    scores: Scores
    goal: Rule
    metric: str
    minimum: float = 0
    maximum: float = 1
    step: float = 0  # if given, it is enough to do as well as the best multiple of this

    def where(self, c: Confusion) -> Any:
        value = getattr(c, self.metric)
        return (self.minimum <= value) & (value <= self.maximum)

    @cached_property
    def answer(self) -> float:
        if not self.step:
            return self.scores.best_threshold(self.goal, self.where)
        first = math.floor(self.scores.y_score.min() / self.step)
        last = math.ceil(self.scores.y_score.max() / self.step)
        multiples = (round(n * self.step, 12) for n in range(first, last + 1))
        allowed = [t for t in multiples if self.where(self.scores.at(t))]
        return max(allowed, key=lambda t: self.goal(self.scores.at(t)))

    @property
    def form(self) -> str:
        if not self.step:
            return ""
        return _("It is enough to try the multiples of {step:g}.").format(step=self.step)

    @property
    def answer_text(self) -> str:
        return score_text(self.answer)

    def judge(self, answer: object) -> Result:
        threshold = read_number(answer).value
        return self.verdict(threshold, self._gives(threshold))

    def verdict(self, threshold: float, counts: str = "") -> Result:
        """The verdict, around a sentence on what the threshold gives."""
        c = self.scores.at(threshold)
        if not self.where(c):
            if getattr(c, self.metric) > self.maximum:
                why = _("The condition is not met: {metric} must be at most {maximum:g}.")
            else:
                why = _("The condition is not met: {metric} must be at least {minimum:g}.")
            why = why.format(metric=self._metric_name, minimum=self.minimum, maximum=self.maximum)
            return self.wrong(counts, mistake=why)
        if not self.goal(c) >= self.goal(self.scores.at(self.answer)):
            if self.answer < threshold:
                better = _("The condition is met, but a lower threshold meets it and does better.")
            else:
                better = _("The condition is met, but a higher threshold meets it and does better.")
            return self.wrong(counts, mistake=better)
        return Result(RIGHT, [counts, self.working])

    def _gives(self, threshold: float) -> str:
        t, c = score_text(threshold), self.scores.at(threshold)
        gives = _("At threshold {t}, TP = {tp}, FP = {fp} and FN = {fn}, and {metric} is {value}.")
        value = number(getattr(c, self.metric))
        if value in (number(self.minimum), number(self.maximum)):  # a near miss must not look met
            value = f"{getattr(c, self.metric):.6g}"
        return gives.format(t=t, **vars(c), metric=self._metric_name, value=value)

    @property
    def _metric_name(self) -> str:
        return _(NAMES.get(self.metric, self.metric))

    def explained(self) -> list[Block]:
        best = _("A right answer is {threshold}.").format(threshold=self.answer_text)
        return [best, self._gives(self.answer), self.working]
