"""What the questions about the four counts share."""

from collections.abc import Callable, Mapping
from itertools import product

from metricslab.display.formulas import NAMES
from metricslab.exercises.functions import WriteFunction
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Rule

# Two ordinary cases, no cases at all, and then every other way for counts to be 0.
CASES = [
    {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    for tp, fp, fn, tn in [
        (7, 2, 12, 34),
        (40, 25, 10, 5),
        (0, 0, 0, 0),
        *filter(any, product((6, 0), (4, 0), (5, 0), (11, 0))),
    ]
]


def matrix(c: Confusion) -> list[list[object]]:
    """The confusion matrix. Its cells are not named: finding TP and FP is part of the task."""
    return [
        ["", _("Not flagged"), _("Flagged")],
        [_("Really negative"), c.tn, c.fp],
        [_("Really positive"), c.fn, c.tp],
    ]


def write_metric(
    name: str, part: str, whole: str, tip: str, working: str, mistakes: Mapping[str, Rule]
) -> WriteFunction:
    """Ask for the function `name`, which is part / whole."""

    def of_counts(rule: Rule) -> Callable[..., float]:
        return lambda **counts: rule(Confusion(**counts))

    def of_code(code: str) -> Callable[..., float]:
        return lambda **counts: eval(code, {}, counts)  # our own code, never a learner's

    # The same formula, as it is often mistyped.
    top = part.strip("()")
    mistyped = {
        _("Put brackets around the bottom: `a / b + c` means `(a / b) + c`."): f"{part} / {whole}",
        _("Put brackets around the top: `a + b / c` means `a + (b / c)`."): f"{top} / ({whole})",
        _("Put brackets around the top and the bottom: Python divides before it adds."): (
            f"{top} / {whole}"
        ),
        _("That is the top of the fraction alone. It still has to be divided."): part,
        _("The fraction is upside down."): f"({whole}) / ({part})",
    }
    return WriteFunction(
        title=_("Write {name} in Python").format(name=_(NAMES[name])),
        text=_(
            "Write the function `{name}(tp, fp, fn, tn)`. If the bottom of the fraction is 0, "
            'return `float("nan")`. That means "not a number": it is Python\'s way to say that '
            "there is no answer."
        ).format(name=name),
        answer=of_counts(lambda c: getattr(c, name)),
        cases=CASES,
        mistakes={why: of_counts(rule) for why, rule in mistakes.items()}
        | {why: of_code(code) for why, code in mistyped.items()},
        tip=tip,
        code=(
            f"def {name}(tp, fp, fn, tn):\n"
            f"    if {whole} == 0:\n"
            '        return float("nan")\n'
            f"    return {part} / ({whole})"
        ),
        working=working,
    )


def values(mistakes: Mapping[str, Rule], c: Confusion) -> dict[str, float]:
    """The number that each mistake gives for these counts."""
    return {why: rule(c) for why, rule in mistakes.items()}
