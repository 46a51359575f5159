"""How far a metric might move on other cases like these. docs/intervals.md measures the methods."""

import math
from numbers import Real
from typing import Self

import numpy as np

from metricslab.language import _

DRAWS = 20_000
FEWEST_CASES = 10  # in each class, for DeLong's variance to mean much


class Interval(tuple[float, float]):
    """The pair (low, high). Where none can be given, both are NaN and `reason` says why."""

    reason: str

    def __new__(cls, ends: tuple[float, float] = (math.nan, math.nan), reason: str = "") -> Self:
        interval = super().__new__(cls, (float(ends[0]), float(ends[1])))
        interval.reason = reason
        return interval

    @property
    def low(self) -> float:
        """The lower end."""
        return self[0]

    @property
    def high(self) -> float:
        """The upper end."""
        return self[1]

    def __repr__(self) -> str:
        if self.reason:
            return f"Interval(reason={self.reason!r})"
        return f"Interval(low={self.low:.4g}, high={self.high:.4g})"


def tail(level: float) -> float:
    """The chance that an interval leaves on each side: 0.025 for a level of 0.95."""
    if not (isinstance(level, Real) and 0 < level < 1):
        message = _("level is {level!r}. Pass a number between 0 and 1, such as 0.95.")
        raise ValueError(message.format(level=level))
    return (1 - float(level)) / 2


def plausible_counts(counts: dict[str, int], up: str, down: str) -> dict[str, np.ndarray]:
    """Many large tables of counts, in proportions that could well have given these counts.

    Each table imagines one more case: half of them in the cells that move the metric `up`, half
    in those that move it `down`. So 5 out of 5 still leaves room for doubt.
    """
    hopeful = np.arange(DRAWS) % 2
    tables = {}
    for seed, (cell, count) in enumerate(counts.items()):
        extra = hopeful * (cell in up) / len(up.split())
        extra += (1 - hopeful) * (cell in down) / len(down.split())
        # Unlike numpy's newer generators, RandomState gives the same draws in every version.
        weight = np.random.RandomState(seed).standard_gamma(count + extra)
        tables[cell] = np.ceil(weight / sum(counts.values()) * 2.0**52)
    return tables


def delong_variance(of_positives: np.ndarray, of_negatives: np.ndarray) -> float:
    """The variance of an AUC, from the share of its pairs that each case puts in order."""
    return float(sum(share.var(ddof=1) / len(share) for share in (of_positives, of_negatives)))


def too_few(positives: int, negatives: int) -> str:
    """Why DeLong's variance cannot be trusted on so few cases, or "" if it can."""
    if min(positives, negatives) >= FEWEST_CASES:
        return ""
    message = _(
        "Too few cases for an interval: it needs {fewest} of each class "
        "(positives: {positives}, negatives: {negatives})."
    )
    return message.format(fewest=FEWEST_CASES, positives=positives, negatives=negatives)


def auc_interval(auc: float, variance: float, m: int, n: int, level: float) -> Interval:
    """An interval that is symmetric in the log-odds of the AUC."""
    from statistics import NormalDist

    z = -NormalDist().inv_cdf(tail(level))
    if variance == 0:
        return Interval(reason=_("The scores show no spread to build an interval from."))
    factor = math.exp(z * math.sqrt(variance) / (auc * (1 - auc)))
    return Interval((auc / (auc + (1 - auc) * factor), auc / (auc + (1 - auc) / factor)))
