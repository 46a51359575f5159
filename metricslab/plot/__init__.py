"""Still pictures. Each draws on the `ax` that you pass, or else on a new Picture."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from metricslab.display.words import class_names, number, score_text
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.plot import counts, curves, expect, marks
from metricslab.plot.lineup import lineup
from metricslab.plot.picture import WIDTH, Picture, panel

__all__ = ["cases", "matrix", "pr", "pr_shortcut", "roc"]

Models = Scores | Mapping[Any, Scores]


def cases(scores: Scores, threshold: float | None = None, ax: Axes | None = None) -> Picture | Axes:
    """The cases lined up by score, cut at the threshold if one is given."""
    expect.scores(scores)
    negative, positive = class_names(scores.classes)
    alt = _(
        "{n:,} cases lined up by score: “{negative}” in the upper row, “{positive}” in the lower."
    )
    alt = alt.format(n=len(scores), negative=negative, positive=positive)
    if threshold is not None:
        alt += " " + _("A line marks the threshold {t}.").format(t=score_text(threshold))
    result, ax = _canvas(ax, alt, (WIDTH, 160), (125, 30, 665, 100))
    lineup(scores, ax).draw_threshold(threshold)
    return result


def matrix(c: Confusion | PerClass, ax: Axes | None = None) -> Picture | Axes:
    """The confusion matrix: a row for each true class, a column for each predicted one."""
    if isinstance(c, PerClass):
        table = expect.class_matrix(c)
        alt = _(
            "A confusion matrix of {n} classes, with {right:,} of {total:,} cases on its diagonal."
        )
        alt = alt.format(n=len(c.classes), right=table.trace(), total=table.sum())
        width, height = 58 * len(c.classes), 34 * len(c.classes)
        result, ax = _canvas(ax, alt, (width + 175, height + 62), (160, 50, width, height))
        counts.class_matrix(ax, table, c.classes)
        return result
    c = expect.confusion(c)
    alt = _("A confusion matrix: TN {tn}, FP {fp}, FN {fn}, TP {tp}.").format(**vars(c))
    result, ax = _canvas(ax, alt, (490, 172), (125, 30, 350, 132))
    counts.matrix_frame(ax)
    counts.matrix_counts(ax, c)
    return result


def roc(scores: Models, ax: Axes | None = None) -> Picture | Axes:
    """The ROC curve of one model, or of several: {"name": scores, ...}."""
    return _curves(scores, ax, _("ROC curve"), curves.roc_frame, curves.roc_line, "AUC", "roc_auc")


def pr(scores: Models, ax: Axes | None = None) -> Picture | Axes:
    """The precision-recall curve of one model, or of several: {"name": scores, ...}."""

    def frame(ax: Axes, title: str) -> None:
        curves.pr_frame(ax, title)
        for model in {len(s.positives) / len(s): s for s in _named(scores).values()}.values():
            curves.pr_baseline(ax, model)

    return _curves(scores, ax, _("PR curve"), frame, curves.pr_line, "AP", "average_precision")


def pr_shortcut(scores: Scores, ax: Axes | None = None) -> Picture | Axes:
    """A PR curve's steps, beside the misleading straight lines between its points."""
    expect.scores(scores)
    alt = _("A PR curve drawn as steps, and as straight lines between the same points.")
    result, ax = _canvas(ax, alt, (700, 340), (70, 34, 250, 250))
    c = curves.corners(scores)
    curves.pr_frame(ax, _("PR curve"))
    curves.pr_line(ax, scores)
    colour, dashes = marks.SERIES[1]
    marks.line(ax, c.recall, c.precision, colour, linestyle=dashes)
    marks.points(ax, c.recall, c.precision, marks.INK, "o", 9)
    legend(
        ax,
        [_("steps"), _("straight line: no threshold gives these points")],
        beside=result is not ax,
    )
    return result


def _curves(
    scores: Models,
    ax: Axes | None,
    title: str,
    frame: Callable[..., None],
    draw: Callable[..., None],
    short: str,
    summary: str,
) -> Picture | Axes:
    models = _named(scores)
    figures = [f"{short} {number(getattr(model, summary))}" for model in models.values()]
    entries = [
        f"{name}: {figure}".removeprefix(": ") for figure, name in zip(figures, models, strict=True)
    ]
    alone = isinstance(scores, Scores)
    result, ax = _canvas(
        ax, f"{title}: {'; '.join(entries)}", (350 if alone else 640, 340), (70, 34, 250, 250)
    )
    frame(ax, f"{title}: {figures[0]}" if alone else title)
    for i, model in enumerate(models.values()):
        colour, dashes = marks.SERIES[i]
        draw(ax, model, colour, linestyle=dashes)
    if not alone:
        legend(ax, entries, beside=result is not ax)
    return result


def _named(scores: Models) -> Mapping[Any, Scores]:
    models = scores if isinstance(scores, Mapping) else {"": scores}
    if not 1 <= len(models) <= len(marks.SERIES):
        message = _("{n} curves cannot be told apart in one picture. Pass from 1 to {most}.")
        raise ValueError(message.format(n=len(models), most=len(marks.SERIES)))
    for model in models.values():
        expect.scores(model)
    return models


def legend(ax: Axes, entries: list[str], beside: bool) -> None:
    """Beside our own pictures; inside a caller's axes, where there may be no room beside."""
    left, top = (1.08, 0.95) if beside else (0.3, 0.09 * len(entries))
    for i, (entry, (colour, dashes)) in enumerate(zip(entries, marks.SERIES, strict=False)):
        y = top - i * (0.11 if beside else 0.09)
        marks.line(ax, np.array([0, 0.13]) + left, [y, y], colour, 2.5, linestyle=dashes)
        room = ax.figure.bbox.width - ax.bbox.x1 - 70 if beside else 0.55 * marks.size_of(ax)[0]
        marks.label(ax, left + 0.16, y, entry, "left", fit=room)


def _canvas(
    ax: Axes | None, alt: str, size: tuple[int, int], place: tuple[int, int, int, int]
) -> tuple[Picture | Axes, Axes]:
    """What to return, and what to draw on."""
    if ax is not None:
        return ax, ax
    picture = Picture(*size, alt)
    return picture, panel(picture, *place)
