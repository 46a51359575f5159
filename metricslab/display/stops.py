"""The few round thresholds that a slider stops at."""

import math
from collections.abc import Iterable

import numpy as np

from metricslab.display.digits import score_text
from metricslab.language import _
from metricslab.metrics.scores import Scores

FEW_SCORES = 40  # up to here, every distinct score gets a stop of its own
MOST_STOPS = 42
CROWDED = 0.05  # the share of a class that may lie between two neighbouring stops
MIXED = 0.25  # a gap that holds this share of each class is worth a stop of many digits


@np.errstate(over="ignore")  # a stop past the largest float16 or float32 acts as infinity
def stops(scores: Scores, include: Iterable[float] = ()) -> list[float]:
    """Rising thresholds, from one that flags everybody to one that flags nobody."""
    distinct = scores.thresholds[:0:-1]
    grid, decimals = _even_grid(scores, distinct.item(0), distinct.item(-1))
    if len(distinct) > FEW_SCORES:
        return sorted({*_refined(scores, grid, decimals + 1), *include})
    lower = [-math.inf, *distinct[:-1]]
    each = [_short(*pair, digits=3) for pair in zip(lower, distinct, strict=True)]
    usual = [0.5] if 0.5 in grid else []
    return sorted({*each, grid[-1], *usual, *include})


def threshold_text(scores: Scores, threshold: float) -> str:
    """A threshold as it is shown. Only one above 1 flags none of probabilities that reach 1."""
    return _("above 1") if threshold > 1 and like_probabilities(scores) else score_text(threshold)


def usual_threshold(scores: Scores) -> float:
    """0.5 for what may be probabilities, 0 for margins and logits, or else the middle score."""
    if like_probabilities(scores):
        return 0.5
    if scores.y_score.min() < 0 < scores.y_score.max():
        return 0.0
    distinct = scores.thresholds[1:]
    return shortest(scores, distinct[(len(distinct) - 1) // 2])


def shortest(scores: Scores, threshold: float) -> float:
    """A threshold of few digits that flags just the same cases."""
    distinct = scores.thresholds[::-1]
    i = np.count_nonzero(distinct < threshold)
    if i == len(distinct) - 1:
        return stops(scores)[-1]
    return _short(distinct[i - 1] if i else -math.inf, distinct[i], digits=2)


def extent(low: float, high: float) -> tuple[float, float]:
    """The range that a slider and its picture cover: 0 to 1 if the scores fill much of that."""
    return (0, 1) if 0 <= low <= 0.5 <= high <= 1 and high - low >= 0.2 else (low, high)


def like_probabilities(scores: Scores) -> bool:
    """Whether every score lies from 0 to 1."""
    return bool(scores.y_score.min() >= 0 and scores.y_score.max() <= 1)


def _even_grid(scores: Scores, low: float, high: float) -> tuple[list[float], int]:
    """Up to twenty round steps, from `low` or below to above `high`, and their decimals."""
    start, end = extent(low, high)
    least = end / 20 - start / 20  # divided first, so that it cannot overflow
    if not least:  # all the scores are the same
        least = abs(end) / 20 or 0.05
    least = max(least, 1e-300)
    power = math.floor(math.log10(least))
    step = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= least * 0.99)
    steps = range(math.floor(start / step), math.floor(end / step) + 3)
    grid = sorted({round(i * step, -power) for i in steps if math.isfinite(i * step)})
    flagged = {t: scores.at(t).flagged for t in grid}
    first = next((t for t in grid if flagged[t] == len(scores)), low)
    last = next((t for t in grid if flagged[t] == 0), math.inf)
    return [first, *(t for t in grid if first < t < last), last], -power


def _refined(scores: Scores, grid: list[float], decimals: int) -> list[float]:
    """An even grid skips the places where scores crowd, so split its fullest gap again and again.

    New stops keep to so many decimals, unless the choice between the classes lies deeper.
    """
    found, distinct, finest = list(grid), scores.thresholds[:0:-1], 10.0**-decimals
    while len(found) < MOST_STOPS:
        thresholds = np.array(found, dtype=distinct.dtype)
        edges, c = np.searchsorted(distinct, thresholds), scores.at(thresholds)
        shares = -np.diff([c.recall, c.fpr])  # of each class, in each gap
        wide = np.diff(found) > 1.5 * finest
        can_split = (np.diff(edges) > 1) & (wide | (shares > MIXED).all(axis=0))
        crowd = np.fmax(*shares) * can_split
        gap = int(crowd.argmax())
        if crowd[gap] <= CROWDED:
            break
        inside = distinct[edges[gap] : edges[gap + 1]]
        third = (len(inside) - 1) // 3
        stop = _short(inside[third], inside[-1 - third])
        if wide[gap]:
            stop = round(min(max(stop, found[gap] + finest), found[gap + 1] - finest), decimals)
        found.insert(gap + 1, stop)
    return found


def _short(low: float, high: float, digits: int = 1) -> float:
    """A number of few digits that is above `low` and no more than `high`."""
    for length in range(digits, 18):
        for near in (high, low / 2 + high / 2):
            number = float(f"{near:.{length}g}")
            if low < number <= high:
                return number
    return high
