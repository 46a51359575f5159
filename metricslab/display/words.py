"""The names, colours and shapes of things, so that every table and picture agrees."""

import html
import math
import re
from typing import Any, NamedTuple

from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion


class Outcome(NamedTuple):
    """Triangles are positives and squares negatives; flagged cases are filled in."""

    meaning: str
    colour: str
    symbol: str
    positive: bool
    flagged: bool


# In the order of the matrix as scikit-learn lays it out: a row for each true class.
OUTCOMES = {
    "tn": Outcome(N_("rightly left alone"), "#3d6a9e", "□", positive=False, flagged=False),
    "fp": Outcome(N_("false alarm"), "#c24e00", "■", positive=False, flagged=True),
    "fn": Outcome(N_("miss"), "#a62a7c", "△", positive=True, flagged=False),
    "tp": Outcome(N_("hit"), "#00785a", "▲", positive=True, flagged=True),
}

NAMES = {
    "accuracy": N_("accuracy"),
    "precision": N_("precision"),
    "recall": N_("recall"),
    "specificity": N_("specificity"),
    "fpr": N_("false positive rate"),
    "f1": "F1",
    "balanced_accuracy": N_("balanced accuracy"),
    "mcc": "MCC",
}


class Fraction(NamedTuple):
    """A metric as it is written on the board. The tests hold it equal to Confusion's value."""

    top: str
    bottom: str
    undefined_because: str

    def filled_in(self, c: Confusion) -> tuple[str, str]:
        def fill(side: str) -> str:
            return re.sub("[TF][PN]", lambda name: str(getattr(c, name[0].lower())), side)

        return fill(self.top), fill(self.bottom)

    def in_line(self, c: Confusion | None = None) -> str:
        """On one line: in symbols, or with the counts of `c`."""
        sides = self.filled_in(c) if c else (self.top, self.bottom)
        return " / ".join(f"({side})" if "+" in side else side for side in sides)


FRACTIONS = {
    "accuracy": Fraction("TP + TN", "TP + FP + FN + TN", N_("there are no cases")),
    "precision": Fraction("TP", "TP + FP", N_("nothing is flagged")),
    "recall": Fraction("TP", "TP + FN", N_("there are no positives")),
    "specificity": Fraction("TN", "TN + FP", N_("there are no negatives")),
    "fpr": Fraction("FP", "FP + TN", N_("there are no negatives")),
    "f1": Fraction("2×TP", "2×TP + FP + FN", N_("there are no positives and nothing is flagged")),
}


def text(value: Any) -> str:
    """Any value as HTML that shows it as text. Each $ stands alone, out of MathJax's reach."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(str(value), quote=False))


def number(value: float) -> str:
    """Three decimals, or more where three would pass a near miss off as 0 or 1."""
    if math.isnan(value):
        return _("undefined")
    digits = next((n for n in range(3, 9) if round(value, n) not in (0, 1)), 3)
    return f"{value:.{digits}f}"


def percent(share: float) -> str:
    """A share as a percentage, as fine as `number`."""
    return number(share) if math.isnan(share) else f"{share:.{len(number(share)) - 4}%}"


def explained(c: Confusion, metric: str) -> str:
    """The metric's value, or "undefined" with the reason."""
    value = getattr(c, metric)
    if math.isnan(value) and metric in FRACTIONS:
        return _("undefined, as {reason}").format(reason=_(FRACTIONS[metric].undefined_because))
    if math.isnan(value):
        return _("undefined, as a row or column of the matrix is empty")
    return number(value)


def score_text(score: float) -> str:
    """A score or threshold with every digit that it needs, so that it can be typed back in."""
    return str(score).removesuffix(".0")


def class_names(classes: tuple[Any, Any] = (0, 1)) -> tuple[str, str]:
    """What to call the negative and the positive class."""
    negative, positive = classes
    if positive == 1 and negative in (0, -1, None):
        return _("negative"), _("positive")
    return _("negative") if negative is None else str(negative), str(positive)
