"""What a report holds for each kind of result: each metric with its interval, beside a baseline."""

from collections.abc import Mapping
from itertools import combinations
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from metricslab import explore, plot
from metricslab.display import tables
from metricslab.display.digits import number, percent, score_text
from metricslab.display.formulas import NAMES
from metricslab.display.markup import table, text
from metricslab.display.outcomes import OUTCOMES
from metricslab.display.stops import like_probabilities, shortest
from metricslab.display.tables import span
from metricslab.language import _, listed
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.delong import Comparison, compare_auc
from metricslab.metrics.intervals import Interval
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.plot import expect
from metricslab.tools.reports import findings
from metricslab.tools.reports.page import Report

METRICS = ["accuracy", "precision", "recall", "specificity", "f1", "mcc"]
USUAL = 0.5  # the threshold for scores from 0 to 1, if none is chosen

Column = dict[str, str]  # from each metric's name to its cell


class Judged(NamedTuple):
    """The counts that a model with scores is judged by, if there are any."""

    counts: Confusion | None
    threshold: float | None  # one that gives these counts
    source: str  # where it came from
    basis: str = ""  # a few words to put beside every number that is made from the counts
    is_default: bool = False  # whether nobody chose the threshold


def of_scores(page: Report, s: Scores, threshold: Any, own: Confusion | None = None) -> None:
    """`own` is what the model's own predicted labels give."""
    judged, interval = _judge(s, threshold, own), s.roc_auc_interval()
    page.result, page.counts, page.basis = s, judged.counts, judged.basis
    page.facts |= _counted(s.at(np.inf), s.classes) | {_("threshold"): judged.source}
    page.explorer = explore.threshold(s, "curves", start=judged.threshold)
    page.findings = list(findings.about_scores(s, judged.counts, interval, judged.basis))
    if own and threshold is not None:
        page.notes.append(_("The threshold was used, and not the model's own predicted labels."))
    if judged.is_default:
        page.tips.append(_("To choose the threshold yourself, pass threshold=."))
    page.headline = {"ROC AUC": s.roc_auc}
    if c := judged.counts:
        if judged.is_default:
            page.findings += findings.about_default(s, USUAL, interval)
        _add_counts(page, c, s.classes)
    else:
        page.headline[_("average precision")] = s.average_precision
    page.sections[_("Ranking, over all thresholds")] = _rankings({_("model"): (s, interval)})


def of_counts(page: Report, c: Confusion, classes: tuple[Any, Any], threshold: Any) -> None:
    _refuse(threshold)
    if not expect.confusion(c).total:
        raise ValueError(_("The matrix holds only zeros. Pass the counts of at least one case."))
    page.result = page.counts = c
    page.facts |= _counted(c, classes)
    page.findings = list(findings.about_counts(c))
    _add_counts(page, c, classes)


def of_classes(page: Report, p: PerClass, each: dict[Any, Scores], threshold: Any) -> None:
    """`each` holds each class's scores against the rest, where there are any."""
    _refuse(threshold)
    total, sizes = int(p.counts.total[0]), p.counts.positives
    page.result, page.findings = p, list(findings.about_classes(p))
    page.facts |= {_("cases"): f"{total:,}", _("classes"): f"{len(p):,}"}
    if p.matrix is not None and len(p) == 2:
        tip = _("To judge how well it finds one class, pass positive= with one of: {classes}.")
        page.tips.append(tip.format(classes=listed(p.classes)))
    right = round(p.accuracy * total)
    interval = Confusion(tp=right, fp=0, fn=total - right, tn=0).interval("accuracy")
    name = _("all labels right") if p.matrix is None else _("accuracy")
    page.headline = {name: p.accuracy, _("macro F1"): p.f1("macro")}
    model, baseline = {name: _cell(p.accuracy, interval)}, {name: number(sizes.max() / total)}
    if aucs := [s.roc_auc for s in each.values() if len(s.positives)]:
        page.headline[_("macro AUC")] = auc = sum(aucs) / len(aucs)
        name = _("macro AUC, of each class against the rest")
        model[name], baseline[name] = _cell(auc), number(0.5)
    always = _("always say “{name}”").format(name=p.classes[sizes.argmax()])
    metrics = _side_by_side({_("model"): model}, {} if p.matrix is None else {always: baseline})
    page.sections[_("Metrics")] = metrics + tables.per_class(p, intervals=True)
    if p.matrix is not None:
        page.sections[_("Where the mistakes go")] = _mistakes(p)


def of_models(page: Report, models: Mapping[Any, Scores], threshold: Any) -> None:
    """Several models on the same cases. `threshold` is one for all, or a dict with one for each."""
    curves: list[Any] = [plot.roc(models), plot.pr(models)]
    chosen = threshold if isinstance(threshold, Mapping) else dict.fromkeys(models, threshold)
    if set(chosen) != set(models):
        message = _("threshold= needs one number for each of these models: {names}.")
        raise ValueError(message.format(names=listed(models)))
    ranked = sorted(models, key=lambda name: -models[name].roc_auc)
    pairs = {(a, b): compare_auc(models[a], models[b]) for a, b in combinations(ranked, 2)}
    best = models[ranked[0]]
    page.result, page.findings = models, list(findings.about_models(ranked[0], pairs))
    page.facts |= _counted(best.at(np.inf), best.classes)
    judged = {name: _judge(s, chosen[name]) for name, s in models.items()}
    page.counts = {name: each.counts for name, each in judged.items()}
    rankings = {name: (s, s.roc_auc_interval()) for name, s in models.items()}
    for name, (s, interval) in rankings.items():
        page.headline[f"AUC · {name}"] = s.roc_auc
        page.facts[_("threshold") + f" · {name}"] = judged[name].source
        remarks = findings.about_scores(s, judged[name].counts, interval, judged[name].basis)
        remark = _("“{name}” · {sentence}")
        page.findings += [(n, remark.format(name=name, sentence=each)) for n, each in remarks]
    if any(each.is_default for each in judged.values()):
        tip = _("To judge each model at its own threshold, pass threshold={example}.")
        page.tips.append(tip.format(example=dict.fromkeys(models, USUAL)))
    page.sections[_("Each model at its threshold")] = _at_thresholds(judged, best.at(np.inf))
    page.sections[_("Ranking, over all thresholds")] = _rankings(rankings)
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


def _judge(s: Scores, given: Any, own: Confusion | None = None) -> Judged:
    """By the given threshold, the model's own labels or the usual threshold. None is made up."""
    if given is not None and not isinstance(given, Real):
        message = _("The threshold is {threshold!r}. Pass a number, such as 0.5.")
        raise ValueError(message.format(threshold=given))
    at = _("At threshold {t}")
    if given is not None:
        rounded = (float(f"{float(given):.{digits}g}") for digits in range(4, 17))
        short: Any = next((t for t in rounded if s.at(t) == s.at(given)), given)
        return Judged(s.at(given), short, score_text(short), at.format(t=score_text(short)))
    if own:
        basis = _("With the model's own labels")
        lowest = np.sort(s.y_score)[-own.flagged] if own.flagged else np.inf
        for t in (USUAL, 0, shortest(s, lowest)):
            if s.at(t) == own:
                source = _("the model's own predicted labels, which give the same counts as {t}")
                return Judged(own, t, source.format(t=score_text(t)), basis)
        return Judged(own, None, _("the model's own predicted labels"), basis)
    if like_probabilities(s):
        source = _("0.5, the usual one for scores from 0 to 1")
        return Judged(s.at(USUAL), USUAL, source, at.format(t=USUAL), is_default=True)
    return Judged(None, None, _("none, as the scores are not all from 0 to 1"), is_default=True)


def _counted(c: Confusion, classes: tuple[Any, Any]) -> dict[str, str]:
    share = _("“{name}”: {n:,} ({share})")
    share = share.format(name=classes[1], n=c.positives, share=percent(c.base_rate))
    return {_("cases"): f"{c.total:,}", _("positive class"): share}


def _add_counts(page: Report, c: Confusion, classes: Any) -> None:
    """The matrix, and its metrics beside the baselines."""
    page.headline |= {_(NAMES[metric]): getattr(c, metric) for metric in METRICS[:3]}
    baselines = {name: _plain_metrics(always) for name, always in _baselines(c).items()}
    metrics = _side_by_side({_("model"): _metrics(c)}, baselines)
    page.sections[page.basis or _("Metrics")] = tables.matrix(c, classes) + metrics


def _at_thresholds(judged: dict[Any, Judged], cases: Confusion) -> str:
    """The counts and metrics of each model that has a threshold, beside the baselines."""
    columns = {}
    for name, model in judged.items():
        if model.counts and model.threshold is not None:
            threshold = {_("threshold"): score_text(model.threshold)}
            columns[name] = threshold | _outcomes(model.counts) | _metrics(model.counts)
    baselines = {name: _outcomes(c) | _plain_metrics(c) for name, c in _baselines(cases).items()}
    return _side_by_side(columns, baselines) if columns else ""


def _baselines(c: Confusion) -> dict[str, Confusion]:
    return {
        _("always say no"): Confusion(tp=0, fp=0, fn=c.positives, tn=c.negatives),
        _("always say yes"): Confusion(tp=c.positives, fp=c.negatives, fn=0, tn=0),
    }


def _outcomes(c: Confusion) -> Column:
    return {
        f"{key.upper()} <small>{_(outcome.meaning)}</small>": f"{getattr(c, key):,}"
        for key, outcome in reversed(OUTCOMES.items())
    }


def _metrics(c: Confusion) -> Column:
    return {_(NAMES[metric]): _cell(getattr(c, metric), c.interval(metric)) for metric in METRICS}


def _plain_metrics(c: Confusion) -> Column:
    return {_(NAMES[metric]): number(getattr(c, metric)) for metric in METRICS}


def _rankings(models: dict[Any, tuple[Scores, Interval]]) -> str:
    """What needs no threshold, beside what random scores would get."""
    columns, ap = {}, _("average precision")
    for name, (s, interval) in models.items():
        columns[name] = {"ROC AUC": _cell(s.roc_auc, interval), ap: _cell(s.average_precision)}
    s, interval = next(iter(models.values()))  # all have the same cases
    guessing = {"ROC AUC": number(0.5), ap: number(len(s.positives) / len(s))}
    return _side_by_side(columns, {_("guessing"): guessing}) + _small(interval.reason)


def _cell(value: float, interval: Interval | None = None) -> str:
    """A model's number is bold, above its interval if it has one."""
    if interval is None or interval.reason:
        return f"<b>{number(value)}</b>"
    return f"<b>{number(value)}</b><br><small>{span(interval)}</small>"


def _side_by_side(models: dict[Any, Column], baselines: dict[str, Column]) -> str:
    columns = [*models.values(), *baselines.values()]
    rows = [[name, *(column.get(name, "–") for column in columns)] for name in columns[0]]
    # A name such as gradient_boosting may break, so that the last columns stay in view.
    head = ["", *(text(name).replace("_", "_<wbr>") for name in [*models, *baselines])]
    return table(head, rows) + _small(_("Small numbers are 95% intervals."))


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
