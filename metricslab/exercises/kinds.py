"""The four kinds of question, and how each one judges an answer."""

import copy
import dis
import math
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from string import ascii_lowercase
from typing import Any

from metricslab.display.feedback import Block, Card, Code, Verbatim
from metricslab.exercises.answers import Typed, Unclear, read_letter, read_number, read_share, tidy
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Rule, Scores
from metricslab.metrics.stops import stops

NOT_ATTEMPTED, RIGHT, WRONG, RAISED = "not attempted", "right", "wrong", "raised"

ROUNDED_STEPS = 0.001  # how far working to three decimals can carry an answer
TWO_DECIMALS = 0.005  # the coarsest rounding that still identifies an answer

latest: dict[str, str] = {}  # the state of each exercise's last check, for progress()


def shown(value: float) -> str:
    """A share as the cards write it."""
    return _("undefined") if math.isnan(value) else f"{round(value, 3):g}"


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on an answer. One that is too unclear to mark counts as not attempted."""

    state: str
    blocks: Sequence[Block]
    mistake: str = ""  # the known mistake that explains a wrong answer
    unclear: bool = False

    def card(self) -> Card:
        title, tone = {
            NOT_ATTEMPTED: (_("? Not marked yet") if self.unclear else "", "note"),
            RIGHT: (_("✓ Right"), "good"),
            WRONG: (_("✗ Not right"), "bad"),
            RAISED: (_("! Your code raised an error"), "bad"),
        }[self.state]
        return Card(title, [self.mistake, *self.blocks], tone)

    def __repr__(self) -> str:
        return repr(self.card())

    def _repr_html_(self) -> str:
        return self.card()._repr_html_()


@dataclass(frozen=True, kw_only=True, repr=False)
class Question(ABC):
    """What every kind has: the question, a tip for hint() and the working for solution()."""

    text: str
    table: Sequence[Sequence[object]] = ()
    tip: str = ""
    working: str = ""
    name: str = ""
    core: bool = True

    def check(self, answer: Any = None) -> Result:
        """Say whether the answer is right and, if it comes from a known mistake, which."""
        latest[self.name] = (result := self.mark(answer)).state
        return result

    def hint(self) -> Card:
        """A nudge in the right direction."""
        return Card(_("Hint"), [self.tip or _("This exercise has no hint.")])

    def solution(self) -> Card:
        """The worked answer."""
        return Card(_("Solution"), self.explained())

    def mark(self, answer: Any) -> Result:
        """Like check(), but leaves no trace in progress()."""
        if not tidy(answer):
            line = _(
                "Type your answer between the quotes and run the cell. "
                'Stuck? Replace `.check("")` with `.hint()` or `.solution()`.'
            )
            return Result(NOT_ATTEMPTED, [line])
        try:
            return self.judge(answer)
        except Unclear as query:
            return Result(NOT_ATTEMPTED, [str(query)], unclear=True)

    @abstractmethod
    def judge(self, answer: Any) -> Result:
        """The verdict on an answer that is not blank."""

    def asked(self) -> list[Block]:
        return [self.text, self.table]

    def explained(self) -> list[Block]:
        return [self.working]

    def card(self) -> Card:
        title = _("Core exercise {name}") if self.core else _("Optional exercise {name}")
        return Card(title.format(name=self.name).strip(), self.asked(), "question")

    def __repr__(self) -> str:
        return repr(self.card())

    def _repr_html_(self) -> str:
        return self.card()._repr_html_()


@dataclass(frozen=True, kw_only=True, repr=False)
class Compute(Question):
    """Work out a number. An int answer is a count, and must be met exactly."""

    answer: float
    mistakes: Mapping[str, float] = field(default_factory=dict)  # what to say: the number it gives

    def read(self, answer: Any) -> Typed:
        if isinstance(self.answer, int):
            return read_number(answer, whole=True)
        return read_share(answer) if 0 <= self.answer <= 1 else read_number(answer)

    def judge(self, answer: Any) -> Result:
        typed, count = self.read(answer), isinstance(self.answer, int)

        def fits(target: float) -> bool:
            rounding = min(typed.rounding, TWO_DECIMALS, abs(target) / 10)
            room = 0 if count else max(rounding, min(ROUNDED_STEPS, abs(target) / 50))
            return abs(typed.value - target) <= room + 1e-12

        error = abs(typed.value - self.answer)
        fitting = [said for said, value in self.mistakes.items() if fits(value)]
        mistake = min(fitting, key=lambda said: abs(typed.value - self.mistakes[said]), default="")
        if error < 1e-12 or (fits(self.answer) and not mistake):
            return Result(RIGHT, self.explained())
        if fits(self.answer):
            raise Unclear(_("That fits the answer and a common mistake too. Give another digit."))
        if mistake:
            return Result(WRONG, [], mistake)
        if not count and error <= max(typed.rounding, min(2 * typed.rounding, 0.01)):
            raise Unclear(_("That is too rough to tell. Give three decimal places, or a fraction."))
        if not count and error < 0.01:
            return Result(WRONG, [_("Close. Check each step, and round only at the end.")])
        return Result(WRONG, [_("Go through it once more, or ask for a `.hint()`.")])

    def explained(self) -> list[Block]:
        return [self.working or shown(self.answer)]


@dataclass(frozen=True, kw_only=True, repr=False)
class Choose(Question):
    """Pick one option, by its letter."""

    options: Mapping[str, str]  # each option: why it is right or wrong
    answer: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "answer", self.read(self.answer))

    @property
    def letters(self) -> str:
        return ascii_lowercase[: len(self.options)]

    def read(self, answer: Any) -> str:
        return read_letter(answer, self.letters)

    def judge(self, answer: Any) -> Result:
        letter = self.read(answer)
        reason = list(self.options.values())[self.letters.index(letter)]
        return Result(RIGHT, [reason]) if letter == self.answer else Result(WRONG, [], reason)

    def asked(self) -> list[Block]:
        options = zip(self.letters, self.options, strict=True)
        return [*super().asked(), *(f"({letter}) {option}" for letter, option in options)]

    def explained(self) -> list[Block]:
        return [
            self.working,
            *(
                f"{'✓' if letter == self.answer else '✗'} ({letter}) {reason}"
                for letter, reason in zip(self.letters, self.options.values(), strict=True)
            ),
        ]


@dataclass(frozen=True, kw_only=True, repr=False)
class FindThreshold(Question):
    """Find a threshold that meets `where` and does as well on `goal` as any stop of the slider."""

    scores: Scores
    goal: Rule
    where: Rule
    describe: Callable[[Confusion], str]  # one sentence on what a threshold gives

    @property
    def answer(self) -> float:
        allowed = [t for t in stops(self.scores) if self.where(self.scores.at(t))]
        return max(allowed, key=lambda t: self.goal(self.scores.at(t)))

    def judge(self, answer: Any) -> Result:
        c = self.scores.at(read_number(answer).value)
        if not self.where(c):
            return Result(WRONG, [self.describe(c), _("So the condition is not met.")])
        if not self.goal(c) >= self.goal(self.scores.at(self.answer)):
            better = _("The condition is met, but another threshold meets it and does better.")
            return Result(WRONG, [self.describe(c), better])
        return Result(RIGHT, [self.describe(c), self.working])

    def explained(self) -> list[Block]:
        best = _("The slider's best stop is {threshold:g}.").format(threshold=self.answer)
        return [best, self.describe(self.scores.at(self.answer)), self.working]


@dataclass(frozen=True, kw_only=True, repr=False)
class WriteFunction(Question):
    """Write a function that agrees with `answer` on every case."""

    answer: Callable[..., float]
    cases: Sequence[Mapping[str, Any]]  # the arguments of each call, in order
    code: str  # the worked solution
    mistakes: Mapping[str, Callable[..., float]] = field(default_factory=dict)

    def mark(self, answer: Any) -> Result:
        if not tidy(answer) or _is_stub(answer):
            line = _(
                "Replace the `...` with your code and run the cell. "
                "Stuck? Replace `.check(…)` with `.hint()` or `.solution()`."
            )
            return Result(NOT_ATTEMPTED, [line])
        if not callable(answer):
            query = _("Pass the function itself: its name, with no quotes or brackets.")
            return Result(NOT_ATTEMPTED, [query], unclear=True)
        return self.judge(answer)

    def judge(self, answer: Any) -> Result:
        for case in self.cases:
            call = ", ".join(f"{name}={value}" for name, value in case.items())
            expected = self.answer(**case)
            undefined = _('This case is 0/0, so return `float("nan")`.')
            advice = undefined if math.isnan(expected) else ""
            try:
                got = _call(answer, case)
            except Exception as error:
                where = _("It was called with {call}.").format(call=call)
                return Result(RAISED, [where, _own_line(error, answer), advice])
            if not _same(got, expected):
                message = _("With {call} it returned {got}, but should return {expected}.")
                seen = f"{float(got):.6g}" if isinstance(got, Real) else repr(got)[:60]
                failure = Verbatim(message.format(call=call, got=seen, expected=f"{expected:.6g}"))
                if got is None and not advice:
                    advice = _("A function gives None unless it reaches a `return`.")
                known = (said for said, f in self.mistakes.items() if _same(got, f(**case)))
                return Result(WRONG, [failure, advice], "" if advice else next(known, ""))
        passed = _("It gave the right value in all {n} cases.").format(n=len(self.cases))
        return Result(RIGHT, [passed, self.working])

    def explained(self) -> list[Block]:
        return [Code(self.code), self.working]


def _is_stub(function: Any) -> bool:
    """Whether the function's body does nothing at all."""
    if not hasattr(function, "__code__"):
        return False
    steps = [s for s in dis.get_instructions(function) if s.opname not in ("RESUME", "NOP")]
    return all(step.argval is None or step.argval is ... for step in steps)


def _call(function: Any, case: Mapping[str, Any]) -> Any:
    """Call by name if the learner kept the names, in whatever order; otherwise by position."""
    case = copy.deepcopy(case)
    code = getattr(function, "__code__", None)
    if code and set(code.co_varnames[code.co_posonlyargcount : code.co_argcount]) == set(case):
        return function(**case)
    return function(*case.values())


def _same(got: Any, expected: float) -> bool:
    if not isinstance(got, Real):
        return False
    return math.isnan(got) if math.isnan(expected) else abs(float(got) - expected) < 1e-6


def _own_line(error: Exception, function: Any) -> Code:
    """The error, under the last line of the learner's own code that led to it."""
    home = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == home]
    lines = [_("line {n}: {code}").format(n=f.lineno, code=f.line) for f in frames[-1:]]
    return Code("\n".join([*lines, f"{type(error).__name__}: {error}"]))
