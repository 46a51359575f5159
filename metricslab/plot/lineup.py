"""The cases lined up by score in two rows, which a threshold cuts into the four outcomes."""

from abc import ABC, abstractmethod

import numpy as np
from matplotlib.axes import Axes

from metricslab.display.outcomes import OUTCOMES, class_names, used_by
from metricslab.display.stops import extent
from metricslab.language import _
from metricslab.metrics.confusion import Numbers
from metricslab.metrics.scores import Scores
from metricslab.plot import marks
from metricslab.plot.picture import NARROW, Picture
from metricslab.plot.text import short_count, short_scores, text_width, widest

FEW_CASES = 24  # up to here, each case is drawn large enough to count
HEADING = 22  # the room above the rows
NEUTRAL = [marks.GREY, marks.ACCENT]  # for the two classes, until a threshold gives them outcomes


def height_for(scores: Scores) -> int:
    """How high a picture of just the line-up is."""
    return 144 if len(scores) <= FEW_CASES else 216


def place_for(scores: Scores, picture: Picture, height: float | None = None) -> Axes:
    """Axes across the top of a picture, with room for the classes' names."""
    names = min(widest(class_names(scores.classes), 13), 76 if picture.width == NARROW else 120)
    left = max(names + 12, 58)
    if len(scores) <= FEW_CASES:
        below = np.clip(widest(short_scores(scores.thresholds[1:])) + 14, 40, 60)  # if upright
        return picture.chart(
            left, 4, picture.width - left - 12, height or picture.height - 4 - below
        )
    return picture.chart(left, 4, picture.width - left - 62, height or picture.height - 30)


def line_up(scores: Scores, ax: Axes) -> "Lineup":
    """Draw the part that no threshold changes, and return what draws the rest."""
    if len(scores) <= FEW_CASES:
        return Columns(scores, ax)
    low, high = extent(float(scores.y_score.min()), float(scores.y_score.max()))
    if high - low <= 1e-12 * abs(low):  # all tied, as far as an axis can tell
        low, high = low - (abs(low) or 1), high + (abs(low) or 1)
    return Histograms(scores, ax, (low, high))


class Lineup(ABC):
    """Negatives above and positives below, so that the quarters lie as in the confusion matrix."""

    def __init__(self, scores: Scores, ax: Axes, span: tuple[float, float]) -> None:
        self.scores, self.ax, self.span = scores, ax, span
        self.row_height = max(marks.size_of(ax)[1] - HEADING, HEADING) / 2
        top = -HEADING / self.row_height
        ax.set(xlim=span, ylim=(2, top), frame_on=False, xlabel=_("score"))
        ax.set_yticks([0.55, 1.55], class_names(scores.classes), parse_math=False)
        ax.tick_params(length=0)
        marks.line(ax, [*span, np.nan, *span], [1, 1, np.nan, 2, 2], marks.FAINT, 1, zorder=0)
        self.set_ticks(ax)

    @abstractmethod
    def set_ticks(self, ax: Axes) -> None:
        """Write the scores along these axes."""

    @abstractmethod
    def place(self, threshold: Numbers) -> Numbers:
        """How far along the axis a threshold falls."""

    @abstractmethod
    def samples(self) -> np.ndarray:
        """Enough thresholds to draw a metric as a curve along the axis."""

    @abstractmethod
    def draw_cases(self, key: str, threshold: float, colour: str) -> None:
        """The cases that have this outcome."""

    def draw_uncut(self) -> None:
        """The cases with no threshold."""
        for key, colour in zip(["tn", "fn"], NEUTRAL, strict=True):
            self.draw_cases(key, np.inf, colour)

    def draw_threshold(self, threshold: float, metric: str | None = None) -> None:
        """The line, and the outcome on each side of it. What the metric ignores is faded."""
        x, used = float(self.place(threshold)), used_by(metric)
        corners = []
        for key, outcome in OUTCOMES.items():
            row, end = int(outcome.positive), self.span[outcome.flagged]
            if key in used:
                marks.box(self.ax, (x, end), (row, row + 1), outcome.colour, 0.11)
                corners += [(x, row), (end, row + 1)]
            self.draw_cases(key, threshold, outcome.colour if key in used else marks.FADED)
        if len(used) == 2:
            sides = np.transpose([np.min(corners, axis=0), np.max(corners, axis=0)])
            marks.outline(self.ax, sides[0], sides[1], marks.ACCENT, 2)
        top = self.ax.get_ylim()[1]
        marks.line(self.ax, [x, x], [2, top], width=2.5, zorder=3, gid="threshold")
        left, right = marks.room_beside(self.ax, x)
        no, yes = _("← not flagged"), _("flagged →")
        clear = 16  # of the handle that an explorer puts on the line
        if left > text_width(no, 13) + clear:
            marks.label(self.ax, x, top / 2, no, "right", colour=marks.GREY, shift=(-clear, 0))
        if right > text_width(yes, 14) + clear:
            marks.label(self.ax, x, top / 2, yes, "left", shift=(clear, 0), weight="bold")


class Columns(Lineup):
    """A few cases, with a labelled column for each score. Tied cases share one, never to part."""

    def __init__(self, scores: Scores, ax: Axes) -> None:
        c = scores.at(scores.thresholds[::-1])
        self._below, self._sizes = c.tn + c.fn, np.diff([c.tn, c.fn])
        self._edges = np.append(0, self._sizes.max(axis=0).cumsum())
        super().__init__(scores, ax, (0, self._edges[-1]))

    def set_ticks(self, ax: Axes) -> None:
        middles = (self._edges[:-1] + self._edges[1:]) / 2
        ax.set_xticks(middles, short_scores(self.samples()[:-1]))
        if marks.size_of(ax)[0] / len(middles) < 36:
            ax.tick_params("x", labelrotation=90)

    def place(self, threshold: Numbers) -> Numbers:
        c = self.scores.at(threshold)
        return self._edges[np.searchsorted(self._below, c.tn + c.fn)]

    def samples(self) -> np.ndarray:
        return self.scores.thresholds[::-1]

    def draw_cases(self, key: str, threshold: float, colour: str) -> None:
        row, size = int(OUTCOMES[key].positive), 0.75 * marks.size_of(self.ax)[0] / self.span[1]
        columns = zip(self._edges, self._sizes[row], strict=False)
        x = np.array([edge + i + 0.5 for edge, n in columns for i in range(n)])
        x = x[(x > self.place(threshold)) == OUTCOMES[key].flagged]
        marks.outcomes(self.ax, x, np.full(len(x), row + 0.5), key, min(17, size), colour)


class Histograms(Lineup):
    """Many cases, as each class's distribution. Each row has a scale of its own."""

    def __init__(self, scores: Scores, ax: Axes, span: tuple[float, float], bars: int = 20) -> None:
        super().__init__(scores, ax, span)
        # Without their rounding error, so that a score of 0.15 is in the bar that starts there.
        self._edges = np.array([float(f"{edge:.14g}") for edge in np.linspace(*span, bars + 1)])

    def set_ticks(self, ax: Axes) -> None:
        """The usual ticks will do."""

    def place(self, threshold: Numbers) -> Numbers:
        return np.clip(np.asarray(threshold, dtype=float), *self.span)

    def samples(self) -> np.ndarray:
        return np.linspace(*self.span, 201)

    def draw_cases(self, key: str, threshold: float, colour: str) -> None:
        outcome, x = OUTCOMES[key], float(self.place(threshold))
        side = self.scores.positives if outcome.positive else self.scores.negatives
        within = (x, self.span[1]) if outcome.flagged else (self.span[0], x)
        n = getattr(self.scores.at(threshold), key)
        ranks = (len(side) - n, len(side)) if outcome.flagged else (0, n)
        self.draw_bars(side, int(outcome.positive), colour, within, ranks, outcome.flagged)

    def draw_threshold(self, threshold: float, metric: str | None = None) -> None:
        super().draw_threshold(threshold, metric)
        x, c = float(self.place(threshold)), self.scores.at(threshold)
        for key, outcome in OUTCOMES.items() if metric is None else ():
            room = marks.room_beside(self.ax, x)[outcome.flagged] - 8
            text = f"{key.upper()} {short_count(getattr(c, key), room - 20)}"
            align, shift = ("left", (6, -9)) if outcome.flagged else ("right", (-6, -9))
            marks.label(self.ax, x, outcome.positive, text, align, 13, outcome.colour, shift, room)

    def draw_bars(
        self,
        ranked: np.ndarray,
        row: int,
        colour: str,
        within: tuple[float, float] = (-np.inf, np.inf),
        ranks: tuple[float, float] = (0, np.inf),
        solid: bool = False,
    ) -> None:
        """The histogram of these sorted scores: the bars that hold these ranks, cut to `within`."""
        edges = self._edges
        inner = edges[1:-1].astype(ranked.dtype)
        below = np.array([0, *np.searchsorted(ranked, inner), len(ranked)])
        counts, held = np.diff(below), np.diff(np.clip(below, *ranks))
        # Scores often pile up at one end. That bar is drawn broken, or it would flatten the rest.
        second, tallest = np.sort(counts)[-2:]
        top = min(tallest, 2.5 * second) or tallest or 1
        room = 1 - 18 / self.row_height  # the counts go above the bars
        heights = room * np.clip(counts / top, 0.03, 1)
        gap = (edges[1] - edges[0]) / 25
        left, right = np.clip([edges[:-1] + gap, edges[1:] - gap], *within)
        if (shown := (held > 0) & (left < right)).any():
            x = np.column_stack([left, left, right, right])[shown].ravel()
            y = row + 1 - np.outer(heights, [0, 1, 1, 0])[shown].ravel()
            marks.area(self.ax, x, y, colour, 1 if solid else 0.6)
        for i in np.flatnonzero(shown & (counts > top)):
            marks.line(self.ax, edges[i : i + 2], row + 1 - room * np.array([0.7, 0.8]), "white", 3)
