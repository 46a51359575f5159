"""Still pictures. Each draws on the `ax` that you pass, or else on a new Picture."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslab.display.digits import number, score_text
from metricslab.display.formulas import FRACTIONS, NAMES
from metricslab.display.outcomes import class_names
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.plot import counts, curves, expect, lineup, marks
from metricslab.plot.chart import LINE
from metricslab.plot.inbox import emails
from metricslab.plot.picture import NARROW, WIDE, Picture
from metricslab.plot.text import short_names

__all__ = ["blank", "cases", "emails", "matrix", "pr", "pr_shortcut", "roc"]

WIDTHS = (WIDE, NARROW)
Models = Scores | Mapping[Any, Scores]


def cases(
    scores: Scores, threshold: float | None = None, ax: Axes | None = None, show: str | None = None
) -> Picture | Axes:
    """The cases lined up by score, cut at the threshold. `show` fades what that metric ignores.

    >>> picture = ml.plot.cases(ml.datasets.inbox(), threshold=0.5, show="precision")
    """
    expect.scores_to_line_up(scores)
    negative, positive = class_names(scores.classes)
    alt = _(
        "{n:,} cases lined up by score: “{negative}” in the upper row, “{positive}” in the lower."
    )
    alt = alt.format(n=len(scores), negative=negative, positive=positive)
    if threshold is not None:
        expect.confusion(scores.at(threshold))
        alt += " " + _("A line marks the threshold {t}.").format(t=score_text(threshold))
    if show is not None:
        expect.choice("show", show, list(FRACTIONS))
        if threshold is None:
            raise ValueError(_("show= needs a threshold. Pass one, such as threshold=0.5."))
        alt += " " + _("The cases that {metric} ignores are faded.").format(metric=_(NAMES[show]))

    pictures = (Picture(width, lineup.height_for(scores), alt) for width in WIDTHS)
    targets = [ax] if ax else [lineup.place_for(scores, picture) for picture in pictures]
    for rows in (lineup.line_up(scores, target) for target in targets):
        if threshold is None:
            rows.draw_uncut()
        else:
            rows.draw_threshold(threshold, show)
    return ax or _in_both_widths(targets)


def matrix(c: Confusion | PerClass, ax: Axes | None = None) -> Picture | Axes:
    """The confusion matrix: a row for each true class, a column for each predicted one.

    >>> picture = ml.plot.matrix(ml.Confusion(tp=25, fp=5, fn=10, tn=70))
    """
    if isinstance(c, PerClass):
        return _class_matrix(c, ax)
    alt = _("A confusion matrix: TN {tn}, FP {fp}, FN {fn}, TP {tp}.")
    picture = Picture(NARROW, counts.MATRIX_HEIGHT, alt.format(**vars(expect.confusion(c))))
    target = ax or counts.place_for_matrix(picture)
    counts.matrix_frame(target)
    counts.matrix_counts(target, c)
    return ax or picture


def roc(
    scores: Models, ax: Axes | None = None, areas: bool = True, max_fpr: float = 1
) -> Picture | Axes:
    """The ROC curve of one model, or of several: {"name": scores, ...}.

    `areas=False` leaves AUC out. `max_fpr` zooms in on the left edge.

    >>> picture = ml.plot.roc({"logistic": ml.datasets.spam()}, max_fpr=0.05)
    """
    expect.between("max_fpr", max_fpr, 0.0001, 1)
    models = expect.models(scores)
    notes = [f"AUC {number(s.roc_auc)}" if areas else "" for s in models.values()]
    frame = partial(curves.roc_frame, max_fpr=max_fpr)
    result, ax, styles = _chart(ax, _("ROC curve"), list(models), notes, frame)
    shade = curves.SHADE if areas and len(models) == 1 else 0
    for model, style in zip(models.values(), styles, strict=True):
        curves.roc_line(ax, curves.corners(model), shade, **style)
    return _with_legend(result, ax, "lower right")


def pr(scores: Models, ax: Axes | None = None, areas: bool = True) -> Picture | Axes:
    """The precision-recall curve of one model, or of several. `areas=False` leaves AP out.

    >>> picture = ml.plot.pr(ml.datasets.mammograms())
    """
    models = expect.models(scores)
    notes = [f"AP {number(s.average_precision)}" if areas else "" for s in models.values()]
    result, ax, styles = _chart(ax, _("PR curve"), list(models), notes, curves.pr_frame)
    shade = curves.SHADE if areas and len(models) == 1 else 0
    for model, style in zip(models.values(), styles, strict=True):
        curves.pr_line(ax, curves.corners(model), shade, **style)
        curves.pr_baseline(ax, model)
    return _with_legend(result, ax, "best")


def pr_shortcut(scores: Scores, ax: Axes | None = None) -> Picture | Axes:
    """A PR curve's steps, beside the misleading straight lines between its points.

    >>> picture = ml.plot.pr_shortcut(ml.datasets.inbox())
    """
    c, notes = curves.corners(expect.scores(scores)), [_("steps"), _("straight line (misleading)")]
    result, ax, (steps, straight) = _chart(ax, _("PR curve"), ["", ""], notes, curves.pr_frame)
    curves.pr_line(ax, c, **steps)
    marks.line(ax, c.recall, c.precision, gid="curve", **straight)
    marks.points(ax, c.recall, c.precision, marks.INK, "o", 7)
    return _with_legend(result, ax, "best")


def blank(alt: str, entries: int = 3) -> tuple[Picture, Axes]:
    """A picture with one empty chart for lines of your own, and room for a legend's entries.

    >>> picture, ax = ml.plot.blank("A rising line")
    >>> lines = ax.plot([0, 1], [0, 1])
    """
    picture = Picture(NARROW, 318 + LINE * entries, alt)
    return picture, picture.chart(60, 28, 244, 244)


def _class_matrix(p: PerClass, ax: Axes | None) -> Picture | Axes:
    table = expect.class_matrix(p)
    alt = _("A confusion matrix of {n} classes, with {right:,} of {total:,} cases on its diagonal.")
    alt = alt.format(n=len(p.classes), right=table.trace(), total=table.sum())

    if ax:
        counts.class_matrix(ax, table, p.classes)
        return ax
    charts = []
    for width in WIDTHS:
        left, top, across, down = counts.class_matrix_place(p.classes, width, 28)
        chart = Picture(width, top + down + 28, alt).chart(left, top, across, down)
        key = _("Darker: a larger share of its row")
        marks.label(chart, 0, len(table), key, "left", 12, marks.GREY, (0, -14))
        counts.class_matrix(chart, table, p.classes)
        charts.append(chart)
    return _in_both_widths(charts)


def _in_both_widths(axes: list[Any]) -> Picture:
    wide, narrow = (ax.figure for ax in axes)
    wide.narrow = narrow
    return wide


def _chart(
    ax: Axes | None, title: str, names: list[Any], notes: list[str], frame: Callable[[Axes], None]
) -> tuple[Picture | Axes, Axes, list[dict[str, Any]]]:
    """What to return, what to draw on, and each curve's style. An earlier call's curves count."""
    first = sum(line.get_gid() == "curve" for line in ax.lines) if ax else 0
    if first + len(names) > len(marks.SERIES):
        message = _("More than {most} curves cannot be told apart in one picture. Pass fewer.")
        raise ValueError(message.format(most=len(marks.SERIES)))
    parts = zip(short_names(names, np.inf if ax else 185), notes, strict=True)
    entries = [" · ".join(filter(None, entry)).lstrip("_") for entry in parts]
    result: Picture | Axes | None = ax
    if result is None or ax is None:
        result, ax = blank(f"{title}: {'; '.join(entries)}".rstrip(": "), sum(map(bool, entries)))
        ax.set_title(title)
    if not first:
        frame(ax)
    looks = zip(marks.SERIES[first:], entries, strict=False)
    return result, ax, [{"colour": c, "linestyle": d, "label": e} for (c, d), e in looks]


def _with_legend(result: Picture | Axes, ax: Axes, place: Any) -> Picture | Axes:
    if ax.get_legend_handles_labels()[0]:
        for text in ax.legend(loc=place).get_texts():
            text.set_parse_math(False)
    return result
