"""The four counts, and every metric that is made from them."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from metricslab.language import _
from metricslab.metrics.inputs import (
    as_count,
    as_vector,
    check_lengths,
    distinct_labels,
    two_classes,
)
from metricslab.metrics.intervals import DRAWS, Interval, plausible_counts, tail

# One number, or an array of them: the same formulas then serve every threshold at once.
Numbers = Any

# The metrics that have an interval: the counts that move each one up, and those that move it down.
MOVED_BY = {
    "accuracy": ("tp tn", "fp fn"),
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "fpr": ("fp", "tn"),
    "f1": ("tp", "fp fn"),
    "balanced_accuracy": ("tp tn", "fp fn"),
    "mcc": ("tp tn", "fp fn"),
    "base_rate": ("tp fn", "fp tn"),
}


def ratio(part: Numbers, whole: Numbers) -> Numbers:
    """part / whole, where 0 / 0 is undefined: NaN, never a silent 0 or 1."""
    with np.errstate(invalid="ignore"):
        share = np.divide(part, whole)
    return share if np.ndim(share) else float(share)


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """How often each of the four outcomes happened."""

    tp: Numbers  # true positives: flagged, and really positive
    fp: Numbers  # false positives: flagged, but really negative (false alarms)
    fn: Numbers  # false negatives: not flagged, but really positive (misses)
    tn: Numbers  # true negatives: not flagged, and really negative

    def __post_init__(self) -> None:
        counts = {name: as_count(value, name) for name, value in vars(self).items()}
        if len({getattr(count, "shape", ()) for count in counts.values()} - {()}) > 1:
            raise ValueError(_("tp, fp, fn and tn differ in length. Pass arrays of one length."))
        vars(self).update(counts)

    @classmethod
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None) -> Self:
        """Count the outcomes. Labels other than 0/1, False/True or -1/1 need `positive`."""
        truth, predicted = as_vector(y_true, "y_true"), as_vector(y_pred, "y_pred")
        check_lengths(y_true=truth, y_pred=predicted)
        seen = distinct_labels(truth, "y_true") | distinct_labels(predicted, "y_pred")
        positive = two_classes(seen, positive)[1]
        real, flagged = truth == positive, predicted == positive
        return cls(
            tp=np.count_nonzero(flagged & real),
            fp=np.count_nonzero(flagged & ~real),
            fn=np.count_nonzero(~flagged & real),
            tn=np.count_nonzero(~flagged & ~real),
        )

    @property
    def positives(self) -> Numbers:
        """How many cases are really positive."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Numbers:
        """How many cases are really negative."""
        return self.tn + self.fp

    @property
    def flagged(self) -> Numbers:
        """How many cases the model calls positive."""
        return self.tp + self.fp

    @property
    def total(self) -> Numbers:
        """How many cases there are."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def base_rate(self) -> Numbers:
        """Of all cases, the share that is really positive."""
        return ratio(self.positives, self.total)

    @property
    def accuracy(self) -> Numbers:
        """Of all cases, the share that the model gets right."""
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Numbers:
        """Of the flagged cases, the share that is really positive."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Numbers:
        """Of the real positives, the share that is flagged. Also called sensitivity and TPR."""
        return ratio(self.tp, self.tp + self.fn)

    tpr = recall

    @property
    def specificity(self) -> Numbers:
        """Of the real negatives, the share that is left alone."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> Numbers:
        """The false positive rate: of the real negatives, the share that is flagged."""
        return ratio(self.fp, self.fp + self.tn)

    @property
    def balanced_accuracy(self) -> Numbers:
        """The accuracy that the model would have if both classes were equally common."""
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> Numbers:
        """The harmonic mean of precision and recall: 2TP / (2TP + FP + FN)."""
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Numbers:
        """Like F1, but a miss weighs beta² times as much as a false alarm."""
        if not (isinstance(beta, Real) and 0 <= float(beta) < 1e100):
            raise ValueError(_("beta is {beta!r}. Pass a number, such as 2.").format(beta=beta))
        weight = float(beta) ** 2
        return ratio((1 + weight) * self.tp, (1 + weight) * self.tp + self.fp + weight * self.fn)

    @property
    def mcc(self) -> Numbers:
        """Matthews correlation: 1 is perfect, 0 is no better than chance, -1 is always wrong."""
        tp, fp, fn, tn = (1.0 * n for n in (self.tp, self.fp, self.fn, self.tn))  # ints overflow
        predicted, real = (tp + fp) * (tn + fn), (tp + fn) * (tn + fp)
        return ratio(tp * tn - fp * fn, np.sqrt(predicted * real))

    def interval(self, metric: str, level: float = 0.95) -> Interval:
        """Where a metric, such as "recall", probably lies for all cases like these."""
        if not isinstance(metric, str) or metric not in MOVED_BY:
            message = _("There is no interval for {metric!r}. Pass one of: {metrics}.")
            raise ValueError(message.format(metric=metric, metrics=", ".join(map(repr, MOVED_BY))))
        if np.ndim(self.total):
            raise ValueError(_("These counts are arrays. Pass single counts for an interval."))
        chance, estimate = tail(level), getattr(self, metric)
        if np.isnan(estimate):
            return Interval(reason=_("The metric is undefined (0 / 0), so it has no interval."))
        up, down = (cells.split() for cells in MOVED_BY[metric])
        draws = max(DRAWS, round(50 / chance))  # at least 50 beyond each end
        tables = Confusion(**plausible_counts(vars(self), up, down, draws))
        low, high = np.nanquantile(getattr(tables, metric), [chance, 1 - chance])
        return Interval((min(low, estimate), max(high, estimate)))
