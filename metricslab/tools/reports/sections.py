"""What a report holds for each kind of result: each metric with its interval, beside a baseline."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from metricslab import explore, plot
from metricslab.display import tables
from metricslab.display.digits import number, percent, score_text
from metricslab.display.formulas import NAMES
from metricslab.display.markup import table, text
from metricslab.display.stops import shortest
from metricslab.display.tables import span
from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.delong import Comparison, compare_auc
from metricslab.metrics.intervals import Interval
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.plot import expect
from metricslab.tools.reports import findings
from metricslab.tools.reports.page import Report

METRICS = ["accuracy", "precision", "recall", "specificity", "f1", "mcc"]

Column = dict[str, str]  # from each metric's name to its cell


def of_scores(page: Report, s: Scores, threshold: Any, own: Confusion | None = None) -> None:
    """`own` is what the model's own predicted labels give."""
    start, said = _threshold(s, threshold, own)
    c = own if start is None else s.at(start)
    page.result, page.counts = s, c
    page.threshold = start if threshold is None else threshold
    unflagged = s.at(np.inf)
    page.facts |= _counted(unflagged, s.classes) | {_("threshold"): said}
    if own and threshold is not None:
        page.notes.append(_("The threshold was used, and not the model's own predicted labels."))
    page.explorer = explore.threshold(s, "curves", start=start)
    interval = s.roc_auc_interval()
    page.findings = list(findings.about_scores(s, c, interval))
    page.headline = {"ROC AUC": s.roc_auc}
    ranking = _ranking(s, interval)
    guessing = {"ROC AUC": number(0.5), _("average precision"): number(unflagged.base_rate)}
    if c:
        _add_counts(page, c, s.classes, ranking, guessing)
    else:
        page.headline[_("average precision")] = s.average_precision
        page.sections[_("Metrics")] = _side_by_side({_("model"): ranking, _("guessing"): guessing})
    page.sections[_("Metrics")] += _small(interval.reason)


def of_counts(page: Report, c: Confusion, classes: tuple[Any, Any], threshold: Any) -> None:
    _refuse(threshold)
    if not expect.confusion(c).total:
        raise ValueError(_("The matrix holds only zeros. Pass the counts of at least one case."))
    page.result = page.counts = c
    page.facts |= _counted(c, classes)
    page.findings = list(findings.about_counts(c))
    _add_counts(page, c, classes, {}, {})


def of_classes(page: Report, p: PerClass, each: dict[Any, Scores], threshold: Any) -> None:
    """`each` holds each class's scores against the rest, where there are any."""
    _refuse(threshold)
    total, sizes = int(p.counts.total[0]), p.counts.positives
    page.result, page.findings = p, list(findings.about_classes(p))
    page.facts |= {_("cases"): f"{total:,}", _("classes"): f"{len(p):,}"}
    right = round(p.accuracy * total)
    interval = Confusion(tp=right, fp=0, fn=total - right, tn=0).interval("accuracy")
    name = _("all labels right") if p.matrix is None else _("accuracy")
    page.headline = {name: p.accuracy, _("macro F1"): p.f1("macro")}
    model, baseline = {name: _cell(p.accuracy, interval)}, {name: number(sizes.max() / total)}
    if aucs := [s.roc_auc for s in each.values() if len(s.positives)]:
        page.headline[_("macro AUC")] = auc = sum(aucs) / len(aucs)
        name = _("macro AUC, of each class against the rest")
        model[name], baseline[name] = _cell(auc), number(0.5)
    columns = {_("model"): model}
    if p.matrix is not None:
        columns[_("always say “{name}”").format(name=p.classes[sizes.argmax()])] = baseline
    page.sections[_("Metrics")] = _side_by_side(columns) + tables.per_class(p, intervals=True)
    if p.matrix is not None:
        page.sections[_("Where the mistakes go")] = _mistakes(p)


def of_models(page: Report, models: Mapping[Any, Scores], threshold: Any) -> None:
    """Several models on the same cases."""
    curves: list[Any] = [plot.roc(models), plot.pr(models)]
    ranked = sorted(models, key=lambda name: -models[name].roc_auc)
    pairs = {(a, b): compare_auc(models[a], models[b]) for a, b in combinations(ranked, 2)}
    best = models[ranked[0]]
    page.result, page.findings = models, list(findings.about_models(models, ranked[0], pairs))
    page.facts |= _counted(best.at(np.inf), best.classes)
    columns, sources = {}, {}
    for name, s in models.items():
        cut, sources[_("threshold") + f" · {name}"] = _threshold(s, threshold, None)
        page.headline[f"AUC · {name}"] = s.roc_auc
        columns[name] = _ranking(s, s.roc_auc_interval())
        if cut is not None:
            columns[name] |= _counts(s.at(cut))
    said = set(sources.values())
    page.facts |= sources if len(said) > 1 else {_("threshold"): said.pop()}
    page.sections[_("Metrics")] = _side_by_side(columns)
    page.sections[_("Paired comparison")] = _compared(pairs) if pairs else ""
    pictures = "".join(curve.as_html() for curve in curves)
    page.sections[_("Curves")] = f'<div style="display:flex;flex-wrap:wrap">{pictures}</div>'


def _compared(pairs: dict[tuple, Comparison]) -> str:
    rows, notes = [], sorted({gap.interval.reason for gap in pairs.values()})
    for (a, b), gap in pairs.items():
        p_value = "&lt;&nbsp;0.001" if gap.p_value < 0.001 else number(gap.p_value)
        rows.append([text(f"{a} − {b}"), _cell(gap.difference, gap.interval), p_value])
    return table(["", _("difference in AUC"), _("p-value")], rows) + "".join(map(_small, notes))


def _refuse(threshold: Any) -> None:
    if threshold is not None:
        message = _("A threshold needs the scores of one positive class. Leave out threshold=.")
        raise ValueError(message)


def _threshold(s: Scores, given: Any, own: Confusion | None) -> tuple[Any, str]:
    """The threshold, in few digits, and where it came from. None is ever made up."""
    if given is not None:
        rounded = (float(f"{float(given):.{digits}g}") for digits in range(4, 17))
        short = next((t for t in rounded if s.at(t) == s.at(given)), given)
        return short, score_text(short)
    if own:
        lowest = np.sort(s.y_score)[-own.flagged] if own.flagged else np.inf
        for t in (0.5, 0, shortest(s, lowest)):
            if s.at(t) == own:
                said = _("the model's own predicted labels, which give the same counts as {t}")
                return t, said.format(t=score_text(t))
        return None, _("the model's own predicted labels")
    if s.y_score.min() >= 0 and s.y_score.max() <= 1:
        return 0.5, _("0.5, the usual one for scores from 0 to 1 (to change it, pass threshold=)")
    return None, _("none, as the scores are not all from 0 to 1 (to set one, pass threshold=)")


def _counted(c: Confusion, classes: tuple[Any, Any]) -> dict[str, str]:
    share = _("“{name}”: {n:,} ({share})")
    share = share.format(name=classes[1], n=c.positives, share=percent(c.base_rate))
    return {_("cases"): f"{c.total:,}", _("positive class"): share}


def _add_counts(page: Report, c: Confusion, classes: Any, ranking: Column, guess: Column) -> None:
    """The matrix, and its metrics beside two baselines. Rows for the ranking come last."""
    page.headline |= {_(NAMES[metric]): getattr(c, metric) for metric in METRICS[:3]}
    no = Confusion(tp=0, fp=0, fn=c.positives, tn=c.negatives)
    yes = Confusion(tp=c.positives, fp=c.negatives, fn=0, tn=0)
    columns = {_("model"): _counts(c) | ranking}
    for name, always in (_("always say no"), no), (_("always say yes"), yes):
        columns[name] = {_(NAMES[m]): number(getattr(always, m)) for m in METRICS} | guess
    page.sections[_("Metrics")] = tables.matrix(c, classes) + _side_by_side(columns)


def _counts(c: Confusion) -> Column:
    return {_(NAMES[metric]): _cell(getattr(c, metric), c.interval(metric)) for metric in METRICS}


def _ranking(s: Scores, auc: Interval) -> Column:
    return {"ROC AUC": _cell(s.roc_auc, auc), _("average precision"): _cell(s.average_precision)}


def _cell(value: float, interval: Interval | None = None) -> str:
    """A model's number is bold, above its interval if it has one."""
    if interval is None or interval.reason:
        return f"<b>{number(value)}</b>"
    return f"<b>{number(value)}</b><br><small>{span(interval)}</small>"


def _side_by_side(columns: dict[Any, Column]) -> str:
    names = dict.fromkeys(name for column in columns.values() for name in column)
    rows = [[name, *(column.get(name, "–") for column in columns.values())] for name in names]
    return table(["", *map(text, columns)], rows) + _small(_("Small numbers are 95% intervals."))


def _mistakes(p: Any) -> str:
    """The matrix, or the ten commonest mistakes if it is too large to draw."""
    if len(p) <= expect.LARGEST_MATRIX:
        picture: Any = plot.matrix(p)
        return picture.as_html()
    wrong = p.matrix - np.diag(p.matrix.diagonal())
    pairs = np.argwhere(wrong)[np.argsort(-wrong[wrong > 0], kind="stable")[:10]]
    rows = [[text(p.classes[i]), text(p.classes[j]), f"{wrong[i, j]:,}"] for i, j in pairs]
    return table([_("true class"), _("most often mistaken for"), _("cases")], rows) if rows else ""


def _small(sentence: str) -> str:
    return f"<p><small>{text(sentence)}</small></p>" if sentence else ""
