"""A model's scores beside the truth: every threshold, both curves and their summaries."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.language import _
from metricslab.metrics.confusion import Confusion, Numbers, ratio
from metricslab.metrics.inputs import (
    as_scores,
    as_vector,
    check_lengths,
    distinct_labels,
    two_classes,
)
from metricslab.metrics.intervals import Interval, auc_interval, delong_variance, tail, too_few

Rule = Callable[[Confusion], Numbers]


@dataclass(frozen=True, eq=False)
class Curve:
    """The point (x[i], y[i]) is what thresholds[i] gives, from the highest threshold down."""

    x: np.ndarray
    y: np.ndarray
    thresholds: np.ndarray


class Scores:
    """The true class and the model's score of each case. A higher score says "positive"."""

    def __init__(self, y_true: ArrayLike, y_score: ArrayLike, positive: Any = None) -> None:
        labels = as_vector(y_true, "y_true")
        self.classes = two_classes(distinct_labels(labels, "y_true"), positive)
        self.y_true: np.ndarray = labels == self.classes[1]
        self.y_score = as_scores(y_score)
        check_lengths(y_true=self.y_true, y_score=self.y_score)
        # Each class's scores from low to high. Everything below is read off these two.
        self.positives = np.compress(self.y_true, self.y_score)
        self.negatives = np.compress(~self.y_true, self.y_score)
        self.positives.sort()
        self.negatives.sort()
        for array in (self.y_true, self.y_score, self.positives, self.negatives):
            array.flags.writeable = False  # an edit to one would put it at odds with the others

    def __len__(self) -> int:
        return len(self.y_true)

    def __repr__(self) -> str:
        return f"Scores(positives={len(self.positives)}, negatives={len(self.negatives)})"

    def at(self, threshold: Numbers) -> Confusion:
        """The outcomes when every case with score >= threshold is flagged."""
        threshold = self._comparable(threshold)
        fn = np.searchsorted(self.positives, threshold)  # how many lie below the threshold
        tn = np.searchsorted(self.negatives, threshold)
        return self._outcomes(fn, tn)

    @cached_property
    def thresholds(self) -> np.ndarray:
        """Every threshold that matters: infinity, which flags nobody, then each distinct score."""
        distinct = self._tally[0][::-1]
        exact = distinct.dtype if distinct.dtype.kind == "f" else object
        thresholds = np.insert(distinct.astype(exact, copy=False), 0, np.inf)
        thresholds.flags.writeable = False
        return thresholds

    def roc_curve(self) -> Curve:
        """Recall (y) against the false positive rate (x), from (0, 0) to (1, 1)."""
        c = self._sweep()
        return Curve(x=c.fpr, y=c.recall, thresholds=self.thresholds)

    def pr_curve(self) -> Curve:
        """Precision (y) against recall (x), at each threshold that flags something."""
        c = self._sweep()
        return Curve(x=c.recall[1:], y=c.precision[1:], thresholds=self.thresholds[1:])

    @cached_property
    def roc_auc(self) -> float:
        """The share of (positive, negative) pairs in which the positive scores higher."""
        scores, below = tally(self.positives)
        wins = (outranked(scores, self.negatives) * np.diff(below)).sum()
        return ratio(wins, len(self.positives) * len(self.negatives))

    def roc_auc_interval(self, level: float = 0.95) -> Interval:
        """Where the AUC probably lies for all cases like these, from DeLong's variance."""
        tail(level)
        m, n = len(self.positives), len(self.negatives)
        if reason := too_few(m, n):
            return Interval(reason=reason)
        variance = delong_variance(
            outranked(self.positives, self.negatives) / n,
            outranked(self.negatives, self.positives) / m,
        )
        return auc_interval(self.roc_auc, variance, m, n, level)

    @cached_property
    def average_precision(self) -> float:
        """The precision at the moment each positive is flagged, averaged over the positives."""
        scores, below = tally(self.positives)
        precision = self._outcomes(below[:-1], np.searchsorted(self.negatives, scores)).precision
        return ratio((precision * np.diff(below)).sum(), len(self.positives))

    def best_threshold(self, goal: Rule, where: Rule | None = None) -> float:
        """The threshold that makes `goal` largest, among those for which `where` holds.

        Both are functions of a Confusion. Of equally good thresholds, the highest wins.
        """
        c = self._sweep()
        values = _at_every_threshold(goal, c)
        if where is not None:
            values = np.where(np.abs(_at_every_threshold(where, c)) > 0, values, np.nan)
        best = np.fmax.reduce(values)  # skips NaN
        if np.isnan(best):
            message = _("No threshold gives a defined goal and meets where=. Ask for less.")
            raise ValueError(message)
        as_good = values >= best * (1 - np.sign(best) * 1e-14)  # equal, but for rounding
        return self.thresholds.item(np.argmax(as_good))

    @cached_property
    def _tally(self) -> tuple[np.ndarray, np.ndarray]:
        return tally(np.sort(self.y_score))

    def _sweep(self) -> Confusion:
        """The same as `self.at(self.thresholds)`, found faster by keeping running totals."""
        distinct, cases_below = self._tally
        scores, below = tally(self.positives)
        # Going up, the positives at each score turn into misses at the next threshold.
        fn = np.zeros_like(cases_below)
        fn[1:][np.searchsorted(distinct, scores)] = np.diff(below)
        fn.cumsum(out=fn)
        return self._outcomes(fn=fn[::-1], tn=(cases_below - fn)[::-1])

    def _outcomes(self, fn: Numbers, tn: Numbers) -> Confusion:
        return Confusion(tp=len(self.positives) - fn, fp=len(self.negatives) - tn, fn=fn, tn=tn)

    def _comparable(self, threshold: Numbers) -> np.ndarray:
        """The threshold in the precision that numpy's `y_score >= threshold` would use."""
        array = np.asarray(threshold)
        numeric = array.dtype.kind in "biuf" or all(isinstance(t, Real) for t in array.flat)
        if not numeric or np.any(array != array):
            message = _("The threshold is {threshold!r}. Pass a number, such as 0.5.")
            raise ValueError(message.format(threshold=threshold))
        if type(threshold) in (int, float) and self.y_score.dtype.kind == "f":
            with np.errstate(over="ignore"):
                return array.astype(self.y_score.dtype)
        if {array.dtype.kind, self.y_score.dtype.kind} == {"i", "u"}:
            return array.astype(object)  # searchsorted would round both sides to floats
        return array


def tally(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values among sorted scores, and how many scores lie below each, then in all.

    For 2, 2, 5, 9, 9 that is (2, 5, 9) and (0, 2, 3, 5).
    """
    is_new = np.ones(len(scores) + 1, dtype=bool)
    is_new[1:-1] = scores[1:] != scores[:-1]
    below = np.flatnonzero(is_new)
    return scores[below[:-1]], below


def outranked(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """For each score, how many of the sorted `rivals` lie below it. A tie counts as half."""
    below = np.searchsorted(rivals, scores, side="left")
    if len(rivals) and np.any(rivals.take(below, mode="clip") == scores):  # any ties?
        return (below + np.searchsorted(rivals, scores, side="right")) / 2
    return below.astype(float)


def _at_every_threshold(rule: Rule, c: Confusion) -> np.ndarray:
    if not callable(rule):
        message = _("Pass a function of the counts, such as lambda c: c.f1, not {rule!r}.")
        raise ValueError(message.format(rule=rule))
    try:
        return np.broadcast_to(np.asarray(rule(c), dtype=float), c.tp.shape)
    except (TypeError, ValueError) as error:
        message = _(
            "Your function failed ({error}). It gets arrays, with one entry for each threshold, "
            "so if, and, min and max do not work in it. Put a condition in where=, as in "
            "where=lambda c: c.recall >= 0.95. Join conditions with &, and use np.minimum for min."
        )
        raise ValueError(message.format(error=error)) from error
