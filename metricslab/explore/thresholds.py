"""Explorers that move the threshold."""

from functools import partial

from matplotlib.axes import Axes

from metricslab.display.digits import number
from metricslab.display.formulas import FRACTIONS, NAMES, explained
from metricslab.display.outcomes import OUTCOMES
from metricslab.display.stops import stops, threshold_text, usual_threshold
from metricslab.explore import panels
from metricslab.explore.explorer import Explorer, Slider
from metricslab.explore.inbox import last_flagged
from metricslab.explore.layers import Move, Panel, full, half
from metricslab.language import N_, _
from metricslab.metrics.scores import Scores
from metricslab.plot import curves, expect, lineup, marks
from metricslab.plot.picture import Picture

SENTENCES = {
    "mistakes": N_(
        "At threshold {t}: misses {fn:,}, false alarms {fp:,}. Mistakes in all: {wrong:,}."
    ),
    "accuracy": N_(
        "At threshold {t}, the model is right about {right:,} of {total:,} cases, so accuracy is "
        "{accuracy}."
    ),
    "precision": N_(
        "At threshold {t}, the model flags {flagged:,} and is right about {tp:,} of them, so "
        "precision is {precision}. Misses: {fn:,}."
    ),
    "recall": N_(
        "At threshold {t}, the model finds {tp:,} of the {positives:,} positives and misses "
        "{fn:,}, so recall is {recall}. False alarms: {fp:,}."
    ),
    "f1": N_("At threshold {t}, precision is {precision}, recall is {recall} and F1 is {f1}."),
    "tradeoff": N_(
        "At threshold {t}, recall is {recall} (misses: {fn:,}) and precision is {precision} "
        "(false alarms: {fp:,})."
    ),
    "roc": N_(
        "At threshold {t}, the model flags {tp:,} of {positives:,} positives (TPR {recall}) and "
        "{fp:,} of {negatives:,} negatives (FPR {fpr})."
    ),
    "curves": N_(
        "At threshold {t}, the model flags {fp:,} of {negatives:,} negatives (FPR {fpr}) and "
        "{tp:,} of {positives:,} positives (recall {recall}). It is right about {tp:,} of "
        "the {flagged:,} flagged (precision {precision})."
    ),
}
ALTS = {
    "mistakes": N_("Cases lined up by score, with a bar for each kind of mistake."),
    "tradeoff": N_("Cases lined up by score, above precision and recall at each threshold."),
    "roc": N_("Cases lined up by score, with the threshold's point on the ROC curve."),
    "curves": N_("Cases lined up by score, with the threshold's point on the ROC and PR curves."),
    "metric": N_(
        "Cases lined up by score, above their confusion matrix and the formula for {metric}."
    ),
}


def threshold(scores: Scores, show: str = "accuracy", start: float | None = None) -> Explorer:
    """Slide the threshold, from `start`, and watch what `show` names.

    That is "mistakes", "accuracy", "precision", "recall", "f1", "tradeoff" (precision and recall),
    "roc", or "curves" (ROC and PR).

    >>> explorer = ml.explore.threshold(ml.datasets.inbox(), show="precision")
    """
    expect.scores_to_line_up(scores)
    expect.choice("show", show, list(SENTENCES))

    def sentence(t: float) -> str:
        c = scores.at(t)
        totals = {name: getattr(c, name) for name in ("total", "flagged", "positives", "negatives")}
        values = {metric: explained(c, metric) for metric in FRACTIONS}
        sums = {"right": c.tp + c.tn, "wrong": c.fp + c.fn}
        fields = vars(c) | totals | values | sums
        return _(SENTENCES[show]).format(t=threshold_text(scores, t), **fields)

    alt = _(ALTS[show]) if show in ALTS else _(ALTS["metric"]).format(metric=_(NAMES[show]))
    shown = [*last_flagged(scores), *_panels(scores, show)]
    return Explorer(alt, threshold_slider(scores, start), shown, sentence)


def threshold_slider(scores: Scores, start: float | None) -> Slider:
    """A slider from flagging everything to flagging nothing."""
    start = usual_threshold(scores) if start is None else start
    expect.confusion(scores.at(start))  # refuses what is not one number
    written = partial(threshold_text, scores)
    return Slider(_("threshold"), stops(scores, include=[start]), start, written)


def _panels(scores: Scores, show: str) -> list[Panel]:
    height, cases = lineup.height_for(scores), panels.cases(scores)
    if show == "mistakes":
        bars = panels.bars(
            [_("■ false alarms"), _("△ misses")],
            lambda t: [scores.at(t).fp, scores.at(t).fn],
            colours=[OUTCOMES["fp"].colour, OUTCOMES["fn"].colour],
            most=max(len(scores.negatives), len(scores.positives)),
        )
        return [full(cases, height), bars]
    if show == "tradeoff":
        return [full(partial(_tradeoff, scores), panels.WITH_CHART)]
    if show == "roc":
        return [half(cases, height), half(lambda p: _roc(scores, curves.square(p)), curves.HEIGHT)]
    if show == "curves":
        return [full(cases, 156, 180), full(partial(_curves, scores), 226, curves.PAIR_HEIGHT)]
    return [
        full(panels.cases(scores, show), height, min(height, 176)),
        panels.matrix(scores.at, show, scores.classes),
        panels.fraction(scores.at, show),
    ]


def _tradeoff(scores: Scores, picture: Picture) -> Move:
    cases, below = panels.cases_over_chart(scores, picture)
    samples, middle = cases.samples(), sum(cases.span) / 2
    looks = list(zip(["precision", "recall"], "oD", "●◆", marks.SERIES, strict=False))
    for metric, _marker, _symbol, (colour, dashes) in looks:
        values = getattr(scores.at(samples), metric)
        marks.line(below, cases.place(samples), values, colour, 2.2, linestyle=dashes)

    def move(t: float) -> None:
        cases.draw_threshold(t)
        x = float(cases.place(t))
        marks.line(below, [x, x], [0, 1], width=1.2)
        for i, (metric, marker, symbol, (colour, _dashes)) in enumerate(looks):
            value = getattr(scores.at(t), metric)
            marks.dot(below, x, value, colour, marker)
            name, shift = f"{symbol} {_(NAMES[metric])} {number(value)}", (150 * i - 140, 17)
            marks.label(below, middle, 1, name, "left", 14, colour, shift, 138, weight="bold")

    return move


def _roc(scores: Scores, ax: Axes) -> Move:
    curves.roc_frame(ax)
    curves.roc_with_auc(ax, scores)
    return lambda t: marks.dot(ax, scores.at(t).fpr, scores.at(t).recall)


def _curves(scores: Scores, picture: Picture) -> Move:
    left, right = curves.squares(picture)
    move_on_roc = _roc(scores, left)
    curves.pr_frame(right)
    curves.pr_with_ap(right, scores)

    def move(t: float) -> None:
        move_on_roc(t)
        marks.dot(right, scores.at(t).recall, scores.at(t).precision)

    return move
