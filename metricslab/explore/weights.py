"""Explorers of how misses and false alarms are weighed into one number."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from metricslab.display.digits import number, score_text
from metricslab.display.formulas import NAMES, explained
from metricslab.display.stops import shortest, threshold_text, usual_threshold
from metricslab.explore import panels
from metricslab.explore.explorer import Choice, Explorer, Slider
from metricslab.explore.layers import Move, full, half
from metricslab.language import _
from metricslab.metrics.confusion import Confusion, Numbers
from metricslab.metrics.scores import Scores
from metricslab.plot import curves, expect, marks
from metricslab.plot.picture import Picture

BETAS = [0.1, 0.2, 0.25, 0.33, 0.5, 0.7, 1, 1.4, 2, 3, 4, 5, 10]
COSTS = [0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100]
EXTRA = [0, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000]


def counts(c: Confusion) -> Explorer:
    """Add cases to one of the four counts, and see which metrics notice.

    >>> explorer = ml.explore.counts(ml.Confusion(tp=25, fp=5, fn=10, tn=70))
    """
    expect.confusion(c)
    metrics = ["accuracy", "precision", "recall", "f1"]

    def with_more(extra: int, key: str) -> Confusion:
        return replace(c, **{key: getattr(c, key) + extra})

    def values(extra: int, key: str) -> list[Numbers]:
        return [getattr(with_more(extra, key), metric) for metric in metrics]

    def sentence(extra: int, key: str) -> str:
        written = {metric: explained(with_more(extra, key), metric) for metric in metrics}
        return _(
            "With {extra:,} more {count}, accuracy is {accuracy}, precision {precision}, recall "
            "{recall} and F1 {f1}."
        ).format(extra=extra, count=key.upper(), **written)

    unit = 10 ** max(0, len(str(c.total)) - 3)  # so that a step shows, however large the counts
    slider = Slider(_("extra cases"), [unit * n for n in EXTRA], 0, "+{:,}".format)
    choice = Choice(_("add to"), {key.upper(): key for key in ("tp", "fp", "fn", "tn")})
    alt = _("A confusion matrix, with bars for its accuracy, precision, recall and F1.")
    bars = panels.bars([_(NAMES[metric]) for metric in metrics], values, ticks=values(0, "tp"))
    return Explorer(alt, slider, [panels.matrix(with_more), bars], sentence, choice)


def means(precision: float = 0.9) -> Explorer:
    """Hold precision and move recall, to compare their harmonic mean with the arithmetic one.

    >>> explorer = ml.explore.means(precision=0.9)
    """
    expect.between("precision", precision, 0.01, 1)
    p = round(precision * 1000)

    def values(percent: int) -> dict[str, float]:
        c = Confusion(tp=p * percent, fp=(1000 - p) * percent, fn=p * (100 - percent), tn=0)
        mean = (c.precision + c.recall) / 2
        return {"p": c.precision, "r": c.recall, "arithmetic": mean, "harmonic": c.f1}

    def plane(picture: Picture) -> Move:
        ax = curves.square(picture)
        _f1_plane(ax)
        marks.line(ax, [0, 1], [p / 1000] * 2, marks.INK, 1, linestyle=":")

        def move(percent: int) -> None:
            marks.line(ax, *_same_f1(values(percent)["harmonic"]), marks.ACCENT, 2.5)
            marks.dot(ax, percent / 100, p / 1000)

        return move

    def sentence(percent: int) -> str:
        return _(
            "With precision {p} and recall {r}, the arithmetic mean is {arithmetic} and the "
            "harmonic mean is {harmonic}."
        ).format(**{name: number(value) for name, value in values(percent).items()})

    slider = Slider(_("recall"), [1, 2, *range(5, 101, 5)], 50, lambda n: f"{n / 100:g}")
    alt = _("F1 at every precision and recall. It is high only where both are high.")
    names = [_("precision"), _("recall"), _("arithmetic mean"), _("harmonic mean (F1)")]
    colours = [marks.FADED, marks.FADED, marks.SERIES[1][0], marks.ACCENT]
    bars = panels.bars(names, lambda percent: values(percent).values(), colours=colours)
    return Explorer(alt, slider, [half(plane, curves.HEIGHT), bars], sentence)


def _f1_plane(ax: Axes) -> None:
    curves.pr_frame(ax)
    ax.set(frame_on=False, title=_("Curves of equal F1"))
    marks.box(ax, (0, 1), (0, 1), marks.ACCENT, 0.04)
    marks.label(ax, 1, 0.8, "F1", "left", 13, marks.ACCENT, (5, 0), weight="bold")
    for f1 in (0.2, 0.4, 0.6, 0.8):
        recall, precision = _same_f1(f1)
        marks.area(ax, [*recall, 1], [*precision, 1], marks.ACCENT, 0.11)
        marks.label(ax, 1, precision[-1], f"{f1}", "left", 13, marks.ACCENT, (5, 0))


def _same_f1(f1: float) -> tuple[np.ndarray, np.ndarray]:
    """Recalls and precisions that give this F1: upside down, they add up to 2 / F1."""
    recall = np.geomspace(f1 / (2 - f1), f1, 14)
    precision = 1 / (2 / f1 - 1 / recall)
    return np.append(recall, precision[::-1]), np.append(precision, recall[::-1])


def beta(scores: Scores) -> Explorer:
    """Change how much recall counts in F-beta, and watch the best threshold move.

    >>> explorer = ml.explore.beta(ml.datasets.tumours())
    """
    best = _best_thresholds(scores, lambda c, beta: c.fbeta(beta))

    def draw(picture: Picture) -> Move:
        cases, below = panels.cases_over_chart(scores, picture)
        below.set(ylabel="Fβ", title=_("Fβ at each threshold"))
        x, sampled = cases.place(cases.samples()), scores.at(cases.samples())

        def move(beta: float) -> None:
            cases.draw_threshold(best(beta))
            marks.line(below, x, sampled.fbeta(beta), marks.ACCENT, 2.2)
            marks.dot(below, float(cases.place(best(beta))), scores.at(best(beta)).fbeta(beta))

        return move

    def sentence(beta: float) -> str:
        c = scores.at(best(beta))
        values = {"precision": number(c.precision), "recall": number(c.recall)}
        return _(
            "With β = {beta}, Fβ is highest at threshold {t}, where precision is {precision} "
            "and recall is {recall}."
        ).format(beta=beta, t=threshold_text(scores, best(beta)), **values)

    alt = _(
        "Cases lined up by score, above F-beta at each threshold, with its highest point marked."
    )
    return Explorer(alt, Slider("β", BETAS, 1), [full(draw, panels.WITH_CHART)], sentence)


def cost(scores: Scores) -> Explorer:
    """Change what a miss costs, counted in false alarms, and watch the cheapest threshold move.

    >>> explorer = ml.explore.cost(ml.datasets.tumours())
    """

    def total(c: Confusion, miss: float) -> Numbers:
        return c.fp + miss * c.fn

    best, usual = _best_thresholds(scores, lambda c, miss: -total(c, miss)), usual_threshold(scores)

    def draw(picture: Picture) -> Move:
        cases, below = panels.cases_over_chart(scores, picture)
        below.set(ylim=(0, 4), title=_("cost ÷ lowest cost"))
        below.set_yticks(range(5), ["0", "×1", "×2", "×3", "×4"])
        marks.line(below, [cases.place(usual)] * 2, [0, 4], marks.GREY, 1.2, linestyle="--")
        x, sampled = cases.place(cases.samples()), scores.at(cases.samples())

        def move(miss: float) -> None:
            lowest = total(scores.at(best(miss)), miss)
            cases.draw_threshold(best(miss))
            marks.line(below, x, total(sampled, miss) / (lowest or min(miss, 1)), marks.ACCENT, 2.2)
            marks.dot(below, float(cases.place(best(miss))), bool(lowest))

        return move

    def sentence(miss: float) -> str:
        c = scores.at(best(miss))
        costs = {"lowest": total(c, miss), "cost": total(scores.at(usual), miss)}
        thresholds = {"t": threshold_text(scores, best(miss)), "usual": score_text(usual)}
        return _(
            "If a false alarm costs 1 and a miss {miss}, the cheapest threshold is {t}: "
            "false alarms {fp:,}, misses {fn:,}, cost {lowest:,.10g}. "
            "At {usual} (dashed) the cost is {cost:,.10g}."
        ).format(miss=miss, **thresholds, **costs, **vars(c))

    alt = _(
        "Cases lined up by score, above the cost at each threshold, with its lowest point marked."
    )
    return Explorer(
        alt, Slider(_("cost of a miss"), COSTS, 1), [full(draw, panels.WITH_CHART)], sentence
    )


def _best_thresholds(
    scores: Scores, goal: Callable[[Confusion, float], Numbers]
) -> Callable[[float], float]:
    """What gives the best threshold for each value of the slider, and looks for it only once."""
    expect.both_classes(expect.scores_to_line_up(scores).at(0))
    return cache(lambda value: shortest(scores, scores.best_threshold(lambda c: goal(c, value))))
