"""ROC and PR curves, and the areas under them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslab.display.digits import number
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Scores
from metricslab.plot import marks
from metricslab.plot.picture import NARROW, Picture

UNIT = (-0.015, 1.015)  # a little more than 0 to 1, so that a curve along an edge is not cut
MOST_STEPS = 260  # for each class: about one for each pixel
HEIGHT, PAIR_HEIGHT = 280, 188  # of a picture with one square, and of a narrow one with two
SHADE = 0.14  # how strongly the area under a curve is coloured


def square(picture: Picture) -> Axes:
    """The axes for a narrow picture's one curve."""
    side = picture.height - 72
    return picture.chart(182 - side / 2, 28, side, side)


def squares(picture: Picture) -> list[Axes]:
    """The axes for two curves, side by side at any width so that they can be compared."""
    if picture.width == NARROW:
        return [picture.chart(left, 28, 116, 116) for left in (45, 208)]
    side = picture.height - 72
    return [picture.chart(left, 28, side, side) for left in (205 - side / 2, 495 - side / 2)]


def spread(ranked: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the sorted scores, evenly spaced by rank."""
    if len(ranked) <= most:
        return ranked
    return ranked[((np.arange(most) + 0.5) * len(ranked) / most).astype(int)]


def corners(scores: Scores, down_to: float = -np.inf) -> Confusion:
    """The counts at enough thresholds to draw a curve, however many cases there are.

    Every point is a true point of the curve, and no number that is shown comes from these.
    """
    c = scores.at(down_to)
    sides = (scores.positives[c.fn :], scores.negatives[c.tn :])
    # The highest scores all count: a PR curve swings most where few cases are flagged.
    picked = np.concatenate(
        [part for side in sides for part in (spread(side, MOST_STEPS), side[-30:], side[:1])]
    )
    if not len(picked):
        return scores.at(np.array([np.inf]))
    just_above = np.nextafter(picked, np.inf)
    return scores.at(np.unique([picked, just_above])[::-1])


def roc_with_auc(ax: Axes, scores: Scores) -> None:
    """The curve, with its area shaded and given in the title."""
    roc_line(ax, corners(scores))
    marks.title(ax, _("ROC: AUC {auc}").format(auc=number(scores.roc_auc)))


def pr_with_ap(ax: Axes, scores: Scores) -> None:
    """The curve and its baseline, with its area shaded and given in the title."""
    pr_line(ax, corners(scores))
    pr_baseline(ax, scores)
    marks.title(ax, _("PR: AP {ap}").format(ap=number(scores.average_precision)))


def roc_frame(ax: Axes, max_fpr: float = 1) -> None:
    """The square, with the diagonal that guessing gives."""
    small = marks.size_of(ax)[0] < 150
    ax.set(xlim=np.multiply(UNIT, max_fpr), ylim=UNIT, ylabel=_("recall (TPR)"))
    ax.set_xlabel("FPR" if small else _("false positive rate (FPR)"))
    marks.line(ax, [0, 1], [0, 1], marks.GREY, 1.2, linestyle="--")
    x, shift = 0.4 * max_fpr, (8, -13) if max_fpr > 0.4 else (4, 16)
    marks.label(ax, x, x, _("guessing"), "left", 12, marks.GREY, shift)


def roc_line(ax: Axes, c: Confusion, shade: float = SHADE, **style: Any) -> None:
    """Straight lines between the points: a tie is a diagonal."""
    _curve(ax, c.fpr, c.recall, shade, **style)


def pr_frame(ax: Axes) -> None:
    """The square."""
    ax.set(xlim=UNIT, ylim=UNIT, xlabel=_("recall"), ylabel=_("precision"))


def pr_baseline(ax: Axes, scores: Scores) -> None:
    """The precision that guessing gives: the share of positives."""
    share = len(scores.positives) / len(scores)
    if not any(line.get_gid() == "baseline" for line in ax.lines):  # name only the first
        shift = (5, 9 if share < 0.15 else -9)
        marks.label(ax, 0, share, _("guessing"), "left", 12, marks.GREY, shift)
    marks.line(ax, [0, 1], [share, share], marks.GREY, 1.2, linestyle="--", gid="baseline")


def pr_line(ax: Axes, c: Confusion, shade: float = SHADE, **style: Any) -> None:
    """Steps: each gain in recall is drawn at the precision of the threshold that made it."""
    _curve(ax, np.repeat(c.recall, 2)[1:-1], np.repeat(c.precision, 2)[2:], shade, **style)


def _curve(ax: Axes, x: Any, y: Any, shade: float, width: float = 2.2, **style: Any) -> None:
    if shade and len(x) and np.isfinite([x, y]).all():
        marks.area(ax, [x[0], *x, x[-1]], [0, *y, 0], marks.ACCENT, shade)
    marks.line(ax, x, y, style.pop("colour", marks.ACCENT), width, gid="curve", **style)
