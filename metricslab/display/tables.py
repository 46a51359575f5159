"""Each result as HTML. Styles are inline, as an untrusted notebook drops any others."""

import math
from functools import singledispatch
from typing import Any

import numpy as np

from metricslab.display.digits import number, percent, score_text
from metricslab.display.formulas import FRACTIONS, NAMES, explained
from metricslab.display.markup import table, text
from metricslab.display.outcomes import OUTCOMES, class_names
from metricslab.language import N_, _, listed
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.intervals import Interval
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Curve, Scores

MOST_ROWS = 30
AVERAGES = {
    "macro": N_("macro average"),
    "weighted": N_("weighted average"),
    "micro": N_("micro average"),
}


def matrix(c: Confusion, classes: tuple[Any, Any] = (0, 1)) -> str:
    """The four counts, laid out as in the pictures."""
    cells = [
        f'<span style="color:{outcome.colour};background:white;padding:0 .25em;border-radius:3px">'
        f"{outcome.symbol}</span> {key.upper()} <b>{getattr(c, key):,}</b> {_(outcome.meaning)}"
        for key, outcome in OUTCOMES.items()
    ]
    negative, positive = (_("really {name}").format(name=text(n)) for n in class_names(classes))
    head = ["", _("not flagged"), _("flagged")]
    return table(head, [[negative, *cells[:2]], [positive, *cells[2:]]])


def span(interval: Interval) -> str:
    """An interval's two ends, or a dash where there is none."""
    if interval.reason:
        return "–"
    return _("{low} to {high}").format(low=number(interval.low), high=number(interval.high))


def _folded(summary: str, content: str) -> str:
    """Closed at first, so that an early lesson shows no term that it has yet to teach."""
    return f"<details><summary>{summary}</summary>{content}</details>"


@singledispatch
def as_html(result: Any) -> str | None:
    """The table that shows a Confusion, Scores, Curve or PerClass."""
    raise TypeError(f"No table shows a {type(result).__name__}.")


@as_html.register
def _confusion(c: Confusion) -> str | None:
    if np.ndim(c.total):
        return None  # arrays of counts are better read as plain text
    rows = [
        [_(NAMES[key]), f.in_line(), f.in_line(c), explained(c, key)]
        for key, f in FRACTIONS.items()
    ]
    return matrix(c) + _folded(_("Metrics from these counts"), table([], rows))


@as_html.register
def _scores(s: Scores) -> str:
    sides = zip(class_names(s.classes), (s.negatives, s.positives), strict=True)
    rows = [[text(name), f"{len(side):,}", percent(len(side) / len(s))] for name, side in sides]
    missing = _("undefined, as one class has no cases")
    summaries = [
        [name, missing if math.isnan(value) else number(value)]
        for name, value in [("ROC AUC", s.roc_auc), (_("average precision"), s.average_precision)]
    ]
    folded = _folded(_("Metrics from these scores"), table([], summaries))
    return table([_("true class"), _("cases"), _("share")], rows) + folded


@as_html.register
def _curve(curve: Curve) -> str:
    points = zip(curve.thresholds[:MOST_ROWS], curve.x, curve.y, strict=False)
    rows = [[score_text(t), number(x), number(y)] for t, x, y in points]
    if len(curve.x) > MOST_ROWS:
        rows.append([_("… and {n:,} more").format(n=len(curve.x) - MOST_ROWS)])
    return table([_("threshold"), "x", "y"], rows)


@as_html.register
def per_class(p: PerClass, intervals: bool = False) -> str:
    """Each class against the rest, and the three averages."""
    metrics = ["precision", "recall", "f1"]

    def cell(c: Confusion, metric: str) -> str:
        value = number(getattr(c, metric))
        return f"{value} <small>({span(c.interval(metric))})</small>" if intervals else value

    # Where not all fit, show the weakest: they are the ones to look at.
    weakest = np.sort(np.argsort(p.counts.f1, kind="stable")[:MOST_ROWS])
    rows = [
        [text(name), f"{p[name].positives:,}", *(cell(p[name], m) for m in metrics)]
        for name in (p.classes[i] for i in weakest)
    ]
    if len(p) > MOST_ROWS:
        rows.append([_("… and {n:,} more, with no lower F1").format(n=len(p) - MOST_ROWS)])
    for average, name in AVERAGES.items():
        rows.append([_(name), "", *(number(getattr(p, m)(average)) for m in metrics)])
    shown = table([_("class"), _("cases"), *(_(NAMES[m]) for m in metrics)], rows)
    for metric in metrics:
        undefined = [p.classes[i] for i in np.flatnonzero(np.isnan(getattr(p.counts, metric)))]
        if undefined:
            note = _(
                "For {classes}, {metric} is undefined, as {reason}. So is any average that "
                "counts it. scikit-learn counts it as 0, which makes the macro average {macro}."
            )
            reason = _(FRACTIONS[metric].undefined_because)
            macro = number(getattr(p, metric)("macro", undefined=0))
            note = note.format(
                classes=listed(undefined), metric=_(NAMES[metric]), reason=reason, macro=macro
            )
            shown += f"<p>{text(note)}</p>"
    return shown
