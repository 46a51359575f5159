"""The kind of question whose answer is a function: try it on some cases, and name its slip."""

import copy
import dis
import inspect
import math
import re
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

from metricslab.display import advice
from metricslab.display.feedback import Block, Code, Verbatim
from metricslab.exercises.answers import Unclear, tidy
from metricslab.exercises.question import NOT_ATTEMPTED, RAISED, RIGHT, WRONG, Question, Result
from metricslab.language import _

Case = Mapping[str, Any]  # the arguments of one call, in order
Function = Callable[..., Any]


class Trial(NamedTuple):
    case: Case
    expected: float
    got: Any  # what the function returned, or the error that it raised

    @property
    def passed(self) -> bool:
        return _same(self.got, self.expected)


@dataclass(frozen=True, kw_only=True, repr=False)
class WriteFunction(Question):
    """Write a function that agrees with `answer` on every case.

    >>> ml.exercise("recall-function").mark(lambda tp, fp, fn, tn: tp / (tp + fp)).state
    'wrong'
    """

    answer: Function
    cases: Sequence[Case]
    code: str  # the worked solution
    mistakes: Mapping[str, Function] = field(default_factory=dict)  # named if it fits every case
    helpers: Mapping[str, "WriteFunction"] = field(default_factory=dict)  # that it calls, by name

    @property
    def answer_text(self) -> str:
        return self.code

    def mark(self, answer: Any) -> Result:
        if not tidy(answer):
            return Result(NOT_ATTEMPTED, [_("Put your function's name inside `check()`.")])
        if _is_stub(answer):
            return Result(NOT_ATTEMPTED, [_("Replace the `...` with your code.")])
        return super().mark(answer)

    def judge(self, answer: Any) -> Result:
        if not callable(answer):
            raise Unclear(_("Pass the function itself: its name, with no quotes or brackets."))
        function = answer if inspect.isfunction(answer) else lambda *values: answer(*values)
        inputs = _inputs(function, list(self.cases[0]))
        by_name = bool(inputs) and all(inputs.values())
        trials = []
        # The 0/0 cases come last: a function that fails only there has the right formula.
        for case in sorted(self.cases, key=lambda case: math.isnan(self.answer(**case))):
            if by_name:
                got = _outcome(function, **{theirs: case[ours] for theirs, ours in inputs.items()})
            else:
                got = _outcome(function, *case.values())
            trials.append(Trial(case, self.answer(**case), got))
        if all(trial.passed for trial in trials):
            passed = _("It gave the right value in all {n} cases.").format(n=len(trials))
            return Result(RIGHT, [passed, self.working])
        if inputs and not by_name and not trials[0].passed:  # it may be right for another order
            ask = _("That does not give the right value yet. First name its inputs `{names}`.")
            raise Unclear(ask.format(names=", ".join(self.cases[0])))
        self._check_helpers(function)
        return self._failure(function, trials)

    def _check_helpers(self, function: Function) -> None:
        """A function is not to blame for an earlier one that it is meant to call."""
        for name, exercise in self.helpers.items():
            helper = function.__globals__.get(name)
            if helper is not None and exercise.mark(helper).state != RIGHT:
                ask = _(
                    "This function needs your `{name}`, which is not right yet. Finish `{name}` "
                    "and run its cell. Then run this cell again."
                )
                raise Unclear(ask.format(name=name))

    def _failure(self, function: Function, trials: list[Trial]) -> Result:
        failed = next(trial for trial in trials if not trial.passed)
        case, expected, got = failed
        slip = next(self._slips(function, failed, trials), "")
        call = ", ".join(f"{name}={value}" for name, value in case.items())
        if isinstance(got, Exception):
            where = [_("It was called with {call}.").format(call=call), _own_line(got, function)]
            # With a test for 0/0 that works elsewhere, the test is wrong and the code is sound.
            guarded = isinstance(got, ZeroDivisionError) and _has_guard(trials)
            return Result(WRONG if guarded else RAISED, where, slip, error=got)
        message = _("With {call} it returned {got}, but should return {expected}.")
        seen = f"{float(got):.6g}" if isinstance(got, Real) else repr(got)[:60]
        failure = Verbatim(message.format(call=call, got=seen, expected=f"{expected:.6g}"))
        return self.wrong(failure, mistake=slip)

    def _slips(self, function: Function, failed: Trial, trials: list[Trial]) -> Iterator[str]:
        """What would explain the failed trial, the likeliest first."""
        case, expected, got = failed
        divided_by_zero = isinstance(got, ZeroDivisionError)
        if isinstance(got, NameError) and got.name:
            yield _unknown_name(got.name, case)
        if not isinstance(got, Real | Exception):
            yield _not_a_number(got, printed="print" in function.__code__.co_names)
        if math.isnan(expected) and (divided_by_zero or isinstance(got, Real)):
            yield _zero_by_zero(failed, trials)
        defined = [trial for trial in trials if not math.isnan(trial.expected)]
        for why, mistaken in [*self.mistakes.items(), *_usual_mistakes(self.answer)]:
            if all(_same(_or_nan(t.got), _or_nan(_outcome(mistaken, **t.case))) for t in defined):
                yield why
        if _same(got, math.nan):
            yield _("This case has a value. If you test for 0/0, your test catches too much.")
        if divided_by_zero:
            yield _("Your code divides by zero here, but this case has a value. Check the formula.")
        for name in _outside_values(function):
            yield _(
                "`{name}` comes from outside your function, so it is the same in every case. "
                "If it should change, calculate it inside, from `{inputs}`."
            ).format(name=name, inputs=", ".join(case))
        if isinstance(got, Exception):
            yield from advice.slip(got)

    def explained(self) -> list[Block]:
        return [Code(self.code), self.working]


def _unknown_name(name: str, case: Case) -> str:
    if name.lower() in case and name != name.lower():
        message = _("To Python, capitals make another name. Write `{small}`, not `{name}`.")
    elif name.lower() == "nan":
        message = _('Python has no name `{name}`. Write `float("nan")`.')
    else:
        message = _(
            "Python does not know `{name}`. Check its spelling. Or define it first: calculate "
            "it from `{inputs}`, or import it."
        )
    return message.format(small=name.lower(), name=name, inputs=", ".join(case))


def _outside_values(function: Function) -> Iterator[str]:
    """The notebook's numbers that it reads, and its data too if it ignores one of its inputs."""
    steps = list(dis.get_instructions(function))
    mentioned = re.findall(r"\w+", " ".join(step.argrepr for step in steps))
    ignores_an_input = any(name not in mentioned for name in inspect.signature(function).parameters)
    for name in (step.argval for step in steps if step.opname == "LOAD_GLOBAL"):
        value = function.__globals__.get(name)
        if isinstance(value, Real) or (ignores_an_input and isinstance(value, Sized)):
            yield name


def _not_a_number(got: object, printed: bool) -> str:
    if got is None and printed:
        return _("`print` only shows a value. To hand a value back, use `return`.")
    if got is None:
        return _("Make sure that your function reaches a `return` with a number after it.")
    if isinstance(got, str):
        return _('That is text. Return a number, or `float("nan")` where there is none.')
    return _("Return just one number.")


def _zero_by_zero(failed: Trial, trials: list[Trial]) -> str:
    if _has_guard(trials):
        return _("Your test for 0/0 misses this case. Test the bottom of the fraction itself.")
    if isinstance(failed.got, Real):
        return _('This case is 0/0, so return `float("nan")`.')
    return _(
        "Your formula is right, and one case is left: 0/0. Before your `return`, add "
        '`if ...: return float("nan")`. In place of the dots, test whether the bottom of '
        "the fraction `== 0`."
    )


def _has_guard(trials: list[Trial]) -> bool:
    return any(math.isnan(trial.expected) and trial.passed for trial in trials)


def _usual_mistakes(answer: Function) -> Iterator[tuple[str, Function]]:
    """The right formula, with something done to its result."""
    percentage = _("That is a percentage. Return the share itself, without multiplying by 100.")
    yield percentage, lambda **case: 100 * answer(**case)
    floored = _("If you wrote `//`, write `/`: two slashes round down to a whole number.")
    yield floored, lambda **case: math.floor(answer(**case))
    rounded = _("That is rounded. Return the value with all its digits.")
    for places in range(1, 6):
        yield rounded, lambda places=places, **case: round(answer(**case), places)


def _inputs(function: Function, names: list[str]) -> dict[str, str]:
    """Which of our names each parameter stands for, or "" where that is not clear."""
    inputs: dict[str, str] = {}
    for p in inspect.signature(function).parameters.values():
        needed = p.default is p.empty or p.name.lower() in names
        if needed and p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY):
            meant = p.name if p.name in names else _meant(p.name, names)
            inputs[p.name] = "" if meant in inputs.values() else meant
    return inputs


def _meant(parameter: str, names: list[str]) -> str:
    """tp for TP, n_tp or true_positives; negatives for neg."""
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", parameter)] or [parameter]
    spellings = [parameter.lower(), "".join(word[0] for word in words), *words]
    same = [name for name in names if name.lower() in spellings]
    fitting = same or [name for name in names if name.startswith(words[0])]
    return fitting[0] if len(fitting) == 1 else ""


def _outcome(function: Function, /, *values: Any, **named: Any) -> Any:
    try:
        return function(*copy.deepcopy(values), **copy.deepcopy(named))
    except Exception as error:
        return error


def _or_nan(got: Any) -> Any:
    return math.nan if isinstance(got, ZeroDivisionError) else got


def _same(got: Any, expected: Any) -> bool:
    if not isinstance(got, Real) or not isinstance(expected, Real):
        return False
    return math.isnan(got) if math.isnan(expected) else math.isclose(got, expected, abs_tol=1e-6)


def _is_stub(answer: object) -> bool:
    """Whether it is a function whose body does nothing at all."""
    if not inspect.isfunction(answer):
        return False
    steps = [s for s in dis.get_instructions(answer) if s.opname not in ("RESUME", "NOP")]
    return all(step.argval is None or step.argval is ... for step in steps)


def _own_line(error: Exception, function: Function) -> Code:
    """The error, under the last line of the learner's own code that led to it."""
    home = function.__code__.co_filename
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == home]
    lines = [_("line {n}: {code}").format(n=f.lineno, code=f.line) for f in frames[-1:]]
    return Code("\n".join([*lines, f"{type(error).__name__}: {error}"]))
