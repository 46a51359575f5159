"""Pictures of counts: confusion matrices, and a crowd of cases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslab.display.formulas import FRACTIONS
from metricslab.display.outcomes import OUTCOMES, class_names, used_by
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.plot import marks
from metricslab.plot.picture import NARROW, Picture
from metricslab.plot.text import short_count, short_names, text_width, widest

MATRIX_HEIGHT = 132
CROWD_ROWS = 25


def place_for_matrix(picture: Picture, classes: tuple[Any, Any] = (0, 1)) -> Axes:
    """Axes that fill a narrow picture, with room for the headings."""
    left = min(widest(class_names(classes), 13), 76) + 12
    return picture.chart(left, 24, picture.width - left - 8, picture.height - 30)


def grid(ax: Axes, rows: Sequence[Any], columns: Sequence[Any]) -> None:
    """Rows named at the left, and columns at the top."""
    marks.blank(ax, (0, len(columns)), (len(rows), 0))
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    for axis, names in [(ax.yaxis, rows), (ax.xaxis, columns)]:
        axis.set_ticks(np.arange(len(names)) + 0.5, short_names(names, 300), parse_math=False)


def matrix_frame(ax: Axes, classes: tuple[Any, Any] = (0, 1), metric: str | None = None) -> None:
    """The four cells without their counts. Those that the metric ignores are faded."""
    grid(ax, class_names(classes), [_("not flagged"), _("flagged")])
    width, used = marks.size_of(ax)[0] / 2, used_by(metric)
    for key, outcome in OUTCOMES.items():
        x, y = int(outcome.flagged), int(outcome.positive)
        colour = outcome.colour if key in used else marks.FADED
        marks.box(ax, (x + 0.015, x + 0.985), (y + 0.035, y + 0.965), colour, 0.13)
        if metric and key.upper() in FRACTIONS[metric].top:
            marks.outline(ax, (x + 0.015, x + 0.985), (y + 0.035, y + 0.965), colour, 2)
        marks.outcomes(ax, [x + 12 / width], [y + 0.68], key, 9, colour)
        colour = colour if key in used else marks.GREY
        marks.label(ax, x, y + 0.27, _(outcome.meaning), "left", 12, colour, (7, 0), width - 8)
        marks.label(ax, x, y + 0.68, key.upper(), "left", 13, colour, (21, 0))


def matrix_counts(ax: Axes, c: Confusion, metric: str | None = None) -> None:
    """The counts that go into matrix_frame."""
    room = marks.size_of(ax)[0] / 2 - 52
    for key, outcome in OUTCOMES.items():
        x, y = outcome.flagged + 1, outcome.positive + 0.68
        text = short_count(getattr(c, key), room)
        style: Any = {"weight": "bold"} if key in used_by(metric) else {"colour": marks.GREY}
        marks.label(ax, x, y, text, "right", 19, shift=(-9, 0), fit=room, **style)


def crowd_frame(ax: Axes, size: int) -> None:
    """So many cases, all as true negatives."""
    marks.blank(ax, (-0.5, size / CROWD_ROWS - 0.5), (CROWD_ROWS - 0.5, -0.5))
    marks.outcomes(ax, *np.divmod(np.arange(size), CROWD_ROWS), key="tn", size=5, colour="#9db4cf")


def crowd_counts(ax: Axes, c: Confusion) -> None:
    """The other cases, over crowd_frame, so that the positives, and the flagged, stand together."""
    column, row = divmod(c.total - c.tn, CROWD_ROWS)
    x, y = [0, column + 1, column + 1, column, column, 0], [0, 0, row, row, CROWD_ROWS, CROWD_ROWS]
    marks.area(ax, np.subtract(x, 0.5), np.subtract(y, 0.5), "white")
    places = np.split(np.arange(c.total - c.tn), [c.fn, c.positives])
    for key, place in zip(["fn", "tp", "fp"], places, strict=True):
        marks.outcomes(ax, *np.divmod(place, CROWD_ROWS), key=key, size=6)


def class_matrix_place(classes: Sequence[Any], width: int, row: float) -> tuple[float, ...]:
    """Where class_matrix's axes go in a picture of this width, for rows so high."""
    n = len(classes)
    most_if_narrow = 88 if n < 8 else 58
    most = 170 if width > NARROW else most_if_narrow
    names = widest(short_names(classes, most))
    left = names + 34
    across = min(width - left - 6, 100 * n)
    upright = min(names, 120) + 8 if names + 4 > across / n else 20
    return left, upright + 24, across, n * row


def class_matrix(ax: Axes, counts: np.ndarray, classes: Sequence[Any], shade: bool = True) -> None:
    """A confusion matrix of many classes, with each cell shaded by its share of its row."""
    grid(ax, classes, classes)
    ax.set(xlabel=_("predicted class"), ylabel=_("true class"))
    width = marks.size_of(ax)[0] / len(classes)
    if widest(map(str, classes), 13) > width:
        ax.tick_params("x", labelrotation=90)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) * shade
    for (row, column), count in np.ndenumerate(counts):
        # The power lets a small share show. The jump at 0.5 keeps every count easy to read.
        strength = 0.04 + 0.8 * shares[row, column] ** 0.7
        dark = strength > 0.5
        cell = (column + 0.02, column + 0.98), (row + 0.04, row + 0.96)
        marks.box(ax, *cell, marks.ACCENT, strength + 0.15 * dark)
        colour = "white" if dark else marks.INK if count else marks.GREY
        text, bold = short_count(count, width - 4), text_width(f"{count:,}", 15) < width
        style: Any = {"weight": "bold"} if bold and row == column else {}
        marks.label(ax, column + 0.5, row + 0.5, text, "center", 14, colour, fit=width - 6, **style)
