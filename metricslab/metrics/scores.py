"""A model's scores beside the truth: every threshold, both curves and their summaries."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from metricslab.language import _
from metricslab.metrics import inputs, intervals
from metricslab.metrics.confusion import Confusion, Numbers, ratio

Rule = Callable[[Confusion], Numbers]


@dataclass(frozen=True, eq=False)
class Curve:
    """The point (x[i], y[i]) is what thresholds[i] gives, from the highest threshold down."""

    x: np.ndarray
    y: np.ndarray
    thresholds: np.ndarray


class Scores:
    """The true class and the model's score of each case. A higher score says "positive".

    >>> Scores(["ham", "spam", "spam"], [0.1, 0.4, 0.9], positive="spam")
    Scores(positives=2, negatives=1)
    """

    def __init__(self, y_true: ArrayLike, y_score: ArrayLike, positive: Any = None) -> None:
        self.classes, self.y_true, self.y_score = inputs.as_cases(y_true, y_score, positive)
        # Each class's scores from low to high. Everything below is read off these two.
        self.positives = _in_order(self.y_score.compress(self.y_true))
        self.negatives = _in_order(self.y_score.compress(~self.y_true))

    def at(self, threshold: Numbers) -> Confusion:
        """The outcomes when every case with score >= threshold is flagged.

        >>> Scores([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).at(0.4)
        Confusion(tp=2, fp=1, fn=0, tn=1)
        """
        threshold = inputs.as_threshold(threshold, self.y_score.dtype)
        fn = np.searchsorted(self.positives, threshold)  # how many lie below the threshold
        tn = np.searchsorted(self.negatives, threshold)
        return Confusion(tp=len(self.positives) - fn, fp=len(self.negatives) - tn, fn=fn, tn=tn)

    def roc_curve(self) -> Curve:
        """Recall (y) against the false positive rate (x), from (0, 0) to (1, 1).

        >>> Scores([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).roc_curve().y
        array([0. , 0.5, 0.5, 1. , 1. ])
        """
        c = self.at(self.thresholds)
        return Curve(x=c.fpr, y=c.recall, thresholds=self.thresholds)

    def pr_curve(self) -> Curve:
        """Precision (y) against recall (x), at each threshold that flags something.

        >>> Scores([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).pr_curve().y.round(2)
        array([1.  , 0.5 , 0.67, 0.5 ])
        """
        c = self.at(self.thresholds[1:])
        return Curve(x=c.recall, y=c.precision, thresholds=self.thresholds[1:])

    @cached_property
    def roc_auc(self) -> float:
        """The share of (positive, negative) pairs in which the positive scores higher.

        >>> Scores([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).roc_auc
        0.75
        """
        scores, counts = _tally(self.positives)
        wins = np.sum(counts * outranked(scores, self.negatives))
        return ratio(wins, len(self.positives) * len(self.negatives))

    @cached_property
    def average_precision(self) -> float:
        """The precision at the moment each positive is flagged, averaged over the positives.

        >>> Scores([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).average_precision
        0.833...
        """
        scores, counts = _tally(self.positives)
        tp = np.cumsum(counts[::-1])[::-1]  # with each of these scores as the threshold
        fp = len(self.negatives) - np.searchsorted(self.negatives, scores)
        precisions = Confusion(tp=tp, fp=fp, fn=0, tn=0).precision  # which ignores FN and TN
        return ratio(np.sum(counts * precisions), len(self.positives))

    @cached_property
    def thresholds(self) -> np.ndarray:
        """Every threshold that matters: infinity, which flags nobody, then each distinct score."""
        distinct = np.unique(self.y_score)[::-1]
        return inputs.read_only(np.insert(distinct, 0, np.inf))

    def best_threshold(self, goal: str | Rule, where: Rule | None = None) -> float:
        """The highest threshold that makes `goal` largest, among those for which `where` holds.

        >>> s = Scores([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
        >>> s.best_threshold("f1"), s.best_threshold("recall", where=lambda c: c.fp == 0)
        (0.4, 0.9)
        """
        c = self.at(self.thresholds)
        values = inputs.values_of(goal, c)
        if where is not None:
            values = np.where(np.abs(inputs.values_of(where, c)) > 0, values, np.nan)
        best = np.fmax.reduce(values)  # skips NaN
        if np.isnan(best):
            message = _("No threshold gives a defined goal and meets where=. Ask for less.")
            raise ValueError(message)
        as_good = values >= best * (1 - np.sign(best) * 1e-14)  # equal, but for rounding
        return self.thresholds.item(np.argmax(as_good))

    def roc_auc_interval(self, level: float = 0.95) -> intervals.Interval:
        """The confidence interval: where the AUC probably lies for all cases like these.

        >>> Scores([0, 1] * 20, range(40)).roc_auc_interval()
        Interval(low=0.3..., high=0.6...)
        """
        of_positives = outranked(self.positives, self.negatives)
        of_negatives = outranked(self.negatives, self.positives)
        return intervals.of_auc(self.roc_auc, of_positives, of_negatives, level)

    @classmethod
    def from_sides(cls, positives: Any, negatives: Any, classes: tuple[Any, Any] = (0, 1)) -> Self:
        """From each class's scores. `classes` names the negative class, then the positive.

        >>> Scores.from_sides(positives=[0.4, 0.9], negatives=[0.1, 0.6]).roc_auc
        0.75
        """
        y_true = np.repeat([False, True], [len(negatives), len(positives)])
        scores = cls(y_true, np.concatenate([negatives, positives]))
        scores.classes = classes
        return scores

    def __len__(self) -> int:
        return len(self.y_true)

    def __repr__(self) -> str:
        return f"Scores(positives={len(self.positives)}, negatives={len(self.negatives)})"


def outranked(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """For each score, how many of the sorted `rivals` lie below it. A tie counts as half."""
    below = np.searchsorted(rivals, scores)
    wins = below.astype(float)
    if len(rivals):  # searching is slow, so search again only where the next rival is a tie
        tied = rivals.take(below, mode="clip") == scores
        wins[tied] += (np.searchsorted(rivals, scores[tied], side="right") - below[tied]) / 2
    return wins


def _tally(ranked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values of a sorted array, and how often each occurs."""
    is_new = np.ones(len(ranked), dtype=bool)
    is_new[1:] = ranked[1:] != ranked[:-1]
    return ranked[is_new], np.diff(np.flatnonzero(is_new), append=len(ranked))


def _in_order(scores: np.ndarray) -> np.ndarray:
    scores.sort()  # in place: on millions of scores, a copy takes noticeable time
    return inputs.read_only(scores)
