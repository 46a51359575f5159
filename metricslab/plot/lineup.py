"""The cases lined up by score in two rows, which a threshold cuts into the four outcomes."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from metricslab.display.words import OUTCOMES, class_names
from metricslab.language import _
from metricslab.metrics.scores import Scores
from metricslab.plot import marks

FEW_CASES = 24  # up to here each case gets a place and a label of its own
MOST_DOTS = 400  # in each row


def spread(ranked: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the sorted scores, evenly spaced by rank."""
    if len(ranked) <= most:
        return ranked
    return ranked[((np.arange(most) + 0.5) * len(ranked) / most).astype(int)]


class Lineup:
    """Negatives above and positives below, so that the quarters lie as in the confusion matrix."""

    def __init__(self, scores: Scores, ax: Axes, span: tuple[float, float] | None = None) -> None:
        self.scores, self.ax, self.few = scores, ax, len(scores) <= FEW_CASES
        if self.few:
            self._order = np.argsort(scores.y_score, kind="stable")
            self._ranked = scores.y_score[self._order]
            self.span = (0.0, float(len(scores)))
        else:
            low, high = float(scores.y_score.min()), float(scores.y_score.max())
            if 0 <= low <= 0.5 <= high <= 1:
                low, high = 0, 1
            self.span = span or (low, high if high > low else low + (abs(low) or 1))
        marks.blank(ax, self.span, (2, 0))
        marks.line(ax, self.span, [1, 1], marks.FAINT, 1)
        for row, name in enumerate(class_names(scores.classes)):
            marks.label(ax, self.span[0], row + 0.5, name, "right", shift=(-12, 0), fit=105)
        marks.label(ax, self.span[0], 2, _("score"), "right", 14, marks.GREY, shift=(-18, -13))
        marks.ticks(
            ax, self.ticks(), {}, size=min(14, marks.size_of(ax)[0] / len(self.ticks()) / 2.2)
        )

    def ticks(self) -> dict[float, str]:
        """Where scores are written along the axis."""
        if self.few:
            form = ".2f" if 0.05 < np.abs(self._ranked).max() < 10 else ".2g"
            return {i + 0.5: format(score, form) for i, score in enumerate(self._ranked.tolist())}
        low, high = self.span
        places = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
        return {place: f"{place:.6g}" for place in places if low <= place <= high}

    def place(self, threshold: np.ndarray | float) -> np.ndarray:
        """How far along the axis a threshold falls."""
        if self.few:
            c = self.scores.at(threshold)
            return np.asarray(c.total - c.flagged)
        return np.clip(np.asarray(threshold, dtype=float), *self.span)

    def samples(self) -> np.ndarray:
        """Enough thresholds to draw a metric as a curve along the axis."""
        return self.scores.thresholds[::-1] if self.few else np.linspace(*self.span, 301)

    def draw_dots(self, scores: Scores | None = None) -> None:
        """The part that no threshold changes: where there are many cases, a cloud of them."""
        if self.few:
            return
        scores = scores or self.scores
        for row, (side, marker) in enumerate([(scores.negatives, "s"), (scores.positives, "^")]):
            each = math.ceil(len(side) / MOST_DOTS) or 1  # how many cases a dot stands for
            x = side[each // 2 :: each]
            y = row + 0.14 + 0.72 * (np.arange(len(x)) * 0.618034 % 1)  # scattered, but repeatably
            marks.points(
                self.ax, x, y, marks.INK, marker, 4 + 2 * row, markeredgewidth=0, alpha=0.6
            )
            if each > 1:
                note = _("1 dot = {n:,}").format(n=each)
                marks.label(
                    self.ax, self.span[1], row + 0.5, note, "left", 13, marks.GREY, (9, 0), 80
                )

    def draw_unjudged(self) -> None:
        """A few cases before any threshold has given them an outcome."""
        if self.few:
            rows = self.scores.y_true[self._order]
            for row, (marker, size) in enumerate([("s", 17), ("^", 20)]):
                x = np.flatnonzero(rows == row) + 0.5
                marks.points(self.ax, x, np.full(len(x), row + 0.5), marks.GREY, marker, size)

    def draw_threshold(self, threshold: float) -> None:
        """The line, and the outcome on each side of it."""
        x = float(self.place(threshold))
        for key, outcome in OUTCOMES.items():
            row, end = int(outcome.positive), self.span[outcome.flagged]
            marks.box(self.ax, (x, end), (row, row + 1), outcome.colour, 0.1 if self.few else 0.2)
            if self.few:
                places = np.arange(len(self.scores)) + 0.5
                same = self.scores.y_true[self._order] == outcome.positive
                places = places[same & ((places > x) == outcome.flagged)]
                size = min(20, 0.7 * marks.size_of(self.ax)[0] / len(self.scores))
                marks.outcomes(self.ax, places, np.full(len(places), row + 0.5), key, size)
        marks.line(self.ax, [x, x], [2, -0.45], width=3, solid_capstyle="butt")
        marks.label(self.ax, x, 0, _("← not flagged"), "right", shift=(-8, 12))
        marks.label(self.ax, x, 0, _("flagged →"), "left", shift=(8, 12), weight="bold")
