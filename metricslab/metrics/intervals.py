"""How far a metric might move on other cases like these. docs/intervals.md measures the methods."""

import math
from numbers import Real
from typing import Self

import numpy as np

from metricslab.language import _

DRAWS = 20_000
HIGHEST_LEVEL = 0.9999  # beyond it, too few draws would fall outside the interval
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
    if not (isinstance(level, Real) and 0 < level <= HIGHEST_LEVEL):
        message = _("level is {level!r}. Pass a number above 0 and up to {most}, such as 0.95.")
        raise ValueError(message.format(level=level, most=HIGHEST_LEVEL))
    return (1 - float(level)) / 2


def normal_cut(level: float) -> float:
    """How many standard errors an interval reaches to each side: 1.96 for a level of 0.95."""
    from statistics import NormalDist  # here, since it would slow down `import metricslab`

    return -NormalDist().inv_cdf(tail(level))


def plausible_counts(
    counts: dict[str, int], up: list[str], down: list[str], draws: int
) -> dict[str, np.ndarray]:
    """Many large tables of counts, in proportions that could well have given these counts.

    Each table imagines one more case: half of them in the cells that move the metric `up`, half
    in those that move it `down`. So 5 out of 5 still leaves room for doubt.
    """
    weights = {}
    for seed, (cell, count) in enumerate(counts.items()):
        shapes = [count + (cell in cells) / len(cells) for cells in (up, down)]
        # Unlike numpy's newer generators, RandomState gives the same draws in every version.
        random = np.random.RandomState(seed)
        weights[cell] = np.concatenate([random.standard_gamma(a, draws // 2) for a in shapes])
    total = sum(weights.values())
    return {cell: (weight / total * 2.0**60).astype(np.int64) for cell, weight in weights.items()}


def delong_variance(of_positives: np.ndarray, of_negatives: np.ndarray) -> float:
    """The variance of an AUC, from the share of its pairs that each case puts in order."""
    return float(sum(share.var(ddof=1) / len(share) for share in (of_positives, of_negatives)))


def too_few(positives: int, negatives: int) -> str:
    """Why DeLong's variance cannot be trusted on so few cases, or "" if it can."""
    if min(positives, negatives) >= FEWEST_CASES:
        return ""
    message = _(
        "Too few cases for an interval on AUC: it needs {fewest} of each class "
        "(positives: {positives}, negatives: {negatives})."
    )
    return message.format(fewest=FEWEST_CASES, positives=positives, negatives=negatives)


def auc_interval(auc: float, variance: float, m: int, n: int, level: float) -> Interval:
    """Wilson's interval for a share, on as many coin tosses as would give the AUC's variance.

    With m positives and n negatives, a variance that is tiny or 0 may be luck. So the number of
    tosses is pulled towards the harmonic mean of m and n, by a pull that fades as they grow.
    """
    cases = 2 / (1 / m + 1 / n)
    pull = 0.5 / cases
    tosses = (auc * (1 - auc) + pull) / (variance + pull / cases)
    k = normal_cut(level) ** 2 / tosses
    middle, reach = auc + k / 2, math.sqrt(k * auc * (1 - auc) + k * k / 4)
    low, high = (middle - reach) / (1 + k), (middle + reach) / (1 + k)
    return Interval((np.clip(low, 0, auc), np.clip(high, auc, 1)))  # rounding may overshoot
