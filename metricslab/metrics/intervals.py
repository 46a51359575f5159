"""Confidence intervals: how far a metric might move on other cases like these.

docs/intervals.md names the methods, and measures how often they hold the true value.
"""

import math
from dataclasses import replace
from numbers import Real
from typing import Any, Self

import numpy as np

from metricslab.language import _

Counts = Any  # a Confusion, whose module imports this one

HIGHEST_LEVEL = 0.9999
FEWEST_CASES = 10  # in each class, for DeLong's variance to mean much

# Each metric that is a share: the cases that it is a share of.
SHARE_OF = {
    "accuracy": "total",
    "precision": "flagged",
    "recall": "positives",
    "specificity": "negatives",
    "fpr": "negatives",
    "base_rate": "total",
}
METRICS = [*SHARE_OF, "f1", "balanced_accuracy", "mcc"]


class Interval(tuple[float, float]):
    """The pair (low, high). Where none can be given, both are NaN and `reason` says why."""

    low: float
    high: float
    reason: str

    def __new__(cls, ends: tuple[float, float] = (math.nan, math.nan), reason: str = "") -> Self:
        interval = super().__new__(cls, map(float, ends))
        interval.low, interval.high = interval
        interval.reason = reason
        return interval

    def __repr__(self) -> str:
        if self.reason:
            return f"Interval(reason={self.reason!r})"
        return f"Interval(low={self.low:.4g}, high={self.high:.4g})"


def wilson(share: float, n: float, z: float) -> tuple[float, float]:
    """Wilson's interval for a share of n cases. For a level of 95%, z is 1.96."""
    centre = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * math.sqrt(share * (1 - share) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return centre - margin, centre + margin


def of_counts(c: Counts, metric: str, level: float) -> Interval:
    """The interval of one of METRICS."""
    if not isinstance(metric, str) or metric not in METRICS:
        message = _("There is no interval for {metric!r}. Pass one of: {metrics}.")
        raise ValueError(message.format(metric=metric, metrics=", ".join(map(repr, METRICS))))
    if np.ndim(c.total):
        raise ValueError(_("These counts are arrays. Pass single counts for an interval."))
    z, estimate = z_value(level), getattr(c, metric)
    if math.isnan(estimate):
        return Interval(reason=_("The metric is undefined (0 / 0), so it has no interval."))
    if metric in SHARE_OF:
        return _around(estimate, wilson(estimate, getattr(c, SHARE_OF[metric]), z))
    method = {"f1": _f1, "balanced_accuracy": _balanced_accuracy, "mcc": _mcc}[metric]
    return _around(estimate, method(c, z), lowest=-1 if metric == "mcc" else 0)


def _f1(c: Counts, z: float) -> tuple[float, float]:
    """J = TP / (TP + FP + FN) is a share, and F1 = 2J / (1 + J)."""
    n = c.tp + c.fp + c.fn
    low, high = wilson(c.tp / n, n, z)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def _balanced_accuracy(c: Counts, z: float) -> tuple[float, float]:
    """Newcombe's method: on each side, square and add the margins of the two Wilson intervals."""
    shares = c.recall, c.specificity
    ends = wilson(c.recall, c.positives, z), wilson(c.specificity, c.negatives, z)
    below, above = (math.dist(shares, side) / 2 for side in zip(*ends, strict=True))
    return c.balanced_accuracy - below, c.balanced_accuracy + above


def _mcc(c: Counts, z: float) -> tuple[float, float]:
    """The large-sample interval of a phi coefficient, after adding half a case to each count."""
    # Doubling keeps the counts whole, and changes no share.
    padded = replace(c, **{outcome: 2 * count + 1 for outcome, count in vars(c).items()})
    phi, n = padded.mcc, c.total + 2
    rows, columns = _skew(padded.base_rate), _skew(padded.flagged / padded.total)
    variance = 1 - phi**2 + (phi + phi**3 / 2) * rows * columns
    variance -= 0.75 * phi**2 * (rows**2 + columns**2)
    margin = z * math.sqrt(max(variance, 0) / n)
    return phi - margin, phi + margin


def _skew(share: float) -> float:
    return (1 - 2 * share) / math.sqrt(share * (1 - share))


def of_auc(
    auc: float, of_positives: np.ndarray, of_negatives: np.ndarray, level: float
) -> Interval:
    """Wilson's interval, on the sample size at which a share would have DeLong's variance.

    The arrays say how many cases of the other class each case outranks.
    """
    z, m, n = z_value(level), len(of_positives), len(of_negatives)
    if reason := too_few(m, n):
        return Interval(reason=reason)
    variance = delong_variance(of_positives / n, of_negatives / m)
    # A variance near 0 may be luck, so the sample size is shrunk towards the size of the classes.
    class_size = 2 / (1 / m + 1 / n)
    shrinkage = 0.5 / class_size
    sample_size = (auc * (1 - auc) + shrinkage) / (variance + shrinkage / class_size)
    return _around(auc, wilson(auc, sample_size, z))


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


def z_value(level: float) -> float:
    """How many standard errors an interval spans on each side: 1.96 for a level of 0.95."""
    from statistics import NormalDist  # here, since it would slow down `import metricslab`

    if not (isinstance(level, Real) and 0 < level <= HIGHEST_LEVEL):
        message = _("level is {level!r}. Pass a number above 0 and up to {most}, such as 0.95.")
        raise ValueError(message.format(level=level, most=HIGHEST_LEVEL))
    return NormalDist().inv_cdf((1 + float(level)) / 2)


def _around(estimate: float, ends: tuple[float, float], lowest: float = 0) -> Interval:
    """An interval that holds its estimate, and only values that the metric can take."""
    return Interval((np.clip(ends[0], lowest, estimate), np.clip(ends[1], estimate, 1)))
