"""The explorer that builds a curve, and the area under it, case by case."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslab.display.digits import number
from metricslab.display.formulas import explained
from metricslab.display.outcomes import class_names
from metricslab.display.stops import threshold_text
from metricslab.explore import panels
from metricslab.explore.explorer import Explorer
from metricslab.explore.inbox import last_flagged
from metricslab.explore.layers import Move, full
from metricslab.explore.thresholds import threshold_slider
from metricslab.language import _
from metricslab.metrics.scores import Scores, outranked
from metricslab.plot import curves, expect, marks
from metricslab.plot.lineup import FEW_CASES
from metricslab.plot.picture import NARROW, Picture
from metricslab.plot.text import short_scores, widest


def sweep(scores: Scores, start: float | None = None, show: str = "roc") -> Explorer:
    """Lower the threshold case by case, building the "roc" or the "pr" curve and its area.

    >>> explorer = ml.explore.sweep(ml.datasets.inbox(), show="pr")
    """
    expect.both_classes(expect.scores_to_line_up(scores).at(0))
    expect.choice("show", show, ["roc", "pr"])
    if show == "pr":
        alt = _("A PR curve built case by case. Each positive adds a strip to the area under it.")
        draw, sentence = _pr, _pr_sentence(scores)
    else:
        alt = _("An ROC curve built case by case, on a grid with a box for each pair of cases.")
        sampled = len(scores) > FEW_CASES  # or else the boxes would be too small to count
        if sampled:
            positives = curves.spread(scores.positives, FEW_CASES // 2)
            negatives = curves.spread(scores.negatives, FEW_CASES // 2)
            scores = Scores.from_sides(positives, negatives, scores.classes)
        draw, sentence = _roc, partial(_roc_sentence, scores, sampled)
    above = (116, 128) if len(scores) <= FEW_CASES else (156, 156)
    caption = last_flagged(scores)
    curve = full(partial(draw, scores), 226 if caption else 258, 280)  # to fit a laptop's screen
    shown = [*caption, full(panels.cases(scores), *above), curve]
    return Explorer(alt, threshold_slider(scores, start), shown, sentence)


def _place(picture: Picture, top: int) -> Axes:
    left, width = (56, 216) if picture.width == NARROW else (150, 380)
    return picture.chart(left, top, width, picture.height - top - 42)


def _roc(scores: Scores, picture: Picture) -> Move:
    ax = _place(picture, 62 if picture.width == NARROW else 42)
    curves.roc_frame(ax)
    ax.set(frame_on=False, xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    across, up = len(scores.negatives), len(scores.positives)
    for x in np.linspace(0, 1, across + 1):
        marks.line(ax, [x, x], [0, 1], marks.FADED, 0.8, zorder=0)
    for y in np.linspace(0, 1, up + 1):
        marks.line(ax, [0, 1], [y, y], marks.FADED, 0.8, zorder=0)
    # A column for each negative and a row for each positive, highest scores first.
    distinct = list(scores.thresholds[1:])
    written = dict(zip(distinct, short_scores(distinct), strict=True))
    columns, rows = (
        [written[s] for s in side[::-1]] for side in (scores.negatives, scores.positives)
    )
    negative, positive = (_("score: {name}").format(name=n) for n in class_names(scores.classes))
    room = marks.margins(ax)[3] - 20
    taken = marks.label_row(ax, (np.arange(across) + 0.5) / across, columns, True, room)
    marks.label(ax, 0.5, 1, negative, shift=(0, taken + 12), fit=220)
    room = min(widest(rows), marks.margins(ax)[2] - 22)
    for i in range(0, up, math.ceil(up / 12)):
        marks.label(ax, 1, (i + 0.5) / up, rows[i], "left", 12, marks.GREY, (6, 0), room)
    marks.label(ax, 1, 0.5, positive, shift=(room + 15, 0), fit=170, rotation=90)

    def move(t: float) -> None:
        curves.roc_line(ax, curves.corners(scores, t), shade=0.25, width=3)
        marks.dot(ax, scores.at(t).fpr, scores.at(t).recall)

    return move


def _roc_sentence(scores: Scores, sampled: bool, t: float) -> str:
    c = scores.at(t)
    won = c.fp * c.positives - outranked(scores.negatives[c.tn :], scores.positives).sum()
    sentence = _(
        "At threshold {t}, the curve has gone {tp} of {up} steps up and {fp} of {across} "
        "steps right. Shaded so far: {won:g} of {pairs} pairs."
    )
    sizes = {"up": c.positives, "across": c.negatives, "pairs": c.positives * c.negatives}
    sentence = sentence.format(t=threshold_text(scores, t), won=won, **sizes, **vars(c))
    return sentence + (" " + _("These are a sample of your cases.") if sampled else "")


def _pr(scores: Scores, picture: Picture) -> Move:
    ax = _place(picture, 16)
    curves.pr_frame(ax)
    n = len(scores.positives)
    countable = len(scores) <= FEW_CASES
    turned: Any = {"rotation": 90} if marks.size_of(ax)[0] / n < 34 else {}

    def move(t: float) -> None:
        c = scores.at(t)
        curves.pr_line(ax, curves.corners(scores, t), shade=0.25, width=3)
        for i, score in enumerate(scores.positives[::-1][: c.tp] if countable else []):
            found, edge = scores.at(score), (i + 1) / n
            marks.line(ax, [edge, edge], [0, found.precision], "white", 1.5, zorder=1.5)
            if n <= 14:
                fraction = f"{found.tp}/{found.flagged}"
                marks.label(ax, (i + 0.5) / n, 0, fraction, shift=(0, 22), **turned)
        marks.dot(ax, c.recall, c.precision)

    return move


def _pr_sentence(scores: Scores) -> Callable[[float], str]:
    strips = scores.at(scores.positives).precision / len(scores.positives)

    def sentence(t: float) -> str:
        c = scores.at(t)
        return _(
            "At threshold {t}, recall is {recall} and precision is {precision}. "
            "Area so far: {area}."
        ).format(
            t=threshold_text(scores, t),
            recall=number(c.recall),
            precision=explained(c, "precision"),
            area=number(strips[c.fn :].sum()),
        )

    return sentence
