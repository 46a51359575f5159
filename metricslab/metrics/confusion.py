"""The four counts, and every metric that is made from them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from metricslab.metrics import inputs, intervals

# One number, or an array of them: the same formulas then serve every threshold at once.
Numbers = Any


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """The confusion matrix: how often each of the four outcomes happened.

    >>> c = Confusion(tp=6, fp=2, fn=4, tn=8)
    >>> c.positives, c.negatives, c.flagged, c.total, c.base_rate
    (10, 10, 8, 20, 0.5)
    """

    tp: Numbers  # true positives: flagged (predicted positive), and really positive
    fp: Numbers  # false positives: flagged, but really negative (false alarms)
    fn: Numbers  # false negatives: not flagged, but really positive (misses)
    tn: Numbers  # true negatives: not flagged, and really negative

    @property
    def accuracy(self) -> Numbers:
        """Of all cases, the share that the model gets right.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).accuracy
        0.7
        """
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Numbers:
        """Of the flagged cases, the share that is really positive.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).precision
        0.75
        """
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Numbers:
        """Of the real positives, the share that is flagged. Also called sensitivity and TPR.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).recall
        0.6
        """
        return ratio(self.tp, self.tp + self.fn)

    tpr = recall

    @property
    def specificity(self) -> Numbers:
        """Of the real negatives, the share that is not flagged.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).specificity
        0.8
        """
        return ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> Numbers:
        """The false positive rate: of the real negatives, the share that is flagged.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).fpr
        0.2
        """
        return ratio(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> Numbers:
        """The harmonic mean of precision and recall: 2TP / (2TP + FP + FN).

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).f1
        0.666...
        """
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Numbers:
        """Like F1, but FN weighs beta² times as much as FP.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).fbeta(2)
        0.625
        """
        weight = inputs.as_beta(beta) ** 2
        return ratio((1 + weight) * self.tp, (1 + weight) * self.tp + self.fp + weight * self.fn)

    @property
    def balanced_accuracy(self) -> Numbers:
        """The accuracy that the model would have if both classes were equally common.

        >>> Confusion(tp=0, fp=0, fn=1, tn=99).balanced_accuracy
        0.5
        """
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> Numbers:
        """Matthews correlation: 1 is perfect, 0 is no better than chance, -1 is always wrong.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).mcc
        0.408...
        """
        tp, fp, fn, tn = (1.0 * n for n in (self.tp, self.fp, self.fn, self.tn))  # ints overflow
        predicted, real = (tp + fp) * (tn + fn), (tp + fn) * (tn + fp)
        return ratio(tp * tn - fp * fn, np.sqrt(predicted * real))

    @property
    def base_rate(self) -> Numbers:
        """Of all cases, the share that is really positive. Also called prevalence."""
        return ratio(self.positives, self.total)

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
        """How many cases are predicted positive."""
        return self.tp + self.fp

    @property
    def total(self) -> Numbers:
        """How many cases there are."""
        return self.tp + self.fp + self.fn + self.tn

    def interval(self, metric: str, level: float = 0.95) -> intervals.Interval:
        """The confidence interval: where a metric probably lies for all cases like these.

        >>> Confusion(tp=6, fp=2, fn=4, tn=8).interval("recall")
        Interval(low=0.3127, high=0.8318)
        """
        return intervals.of_counts(self, metric, level)

    @classmethod
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None) -> Self:
        """Count the outcomes. Labels other than 0/1, False/True or -1/1 need `positive`.

        >>> Confusion.from_labels(["spam", "spam", "ham"], ["spam", "ham", "ham"], positive="spam")
        Confusion(tp=1, fp=0, fn=1, tn=1)
        """
        real, flagged = inputs.as_yes_or_no(y_true, y_pred, positive)
        return cls(
            tp=np.count_nonzero(flagged & real),
            fp=np.count_nonzero(flagged & ~real),
            fn=np.count_nonzero(~flagged & real),
            tn=np.count_nonzero(~flagged & ~real),
        )

    def __post_init__(self) -> None:
        vars(self).update(inputs.as_counts(**vars(self)))


def ratio(part: Numbers, whole: Numbers) -> Numbers:
    """part / whole, where 0 / 0 is undefined: NaN, never a silent 0 or 1."""
    with np.errstate(invalid="ignore"):
        share = np.divide(part, whole)
    return share if np.ndim(share) else float(share)
