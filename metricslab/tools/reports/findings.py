"""The few sentences that are true of this model, each with its numbers and its lesson."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from metricslab.display.digits import number, percent, score_text
from metricslab.display.formulas import NAMES
from metricslab.display.stops import stops
from metricslab.display.tables import span
from metricslab.language import _, listed
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.delong import Comparison
from metricslab.metrics.intervals import Interval
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores

LOPSIDED = 0.8  # the share of the largest class
GAP = 0.05  # between two numbers, to be worth a remark
WIDE = 0.2  # for an interval
MOST = 0.6  # the share of the mistakes that one kind must have

Findings = Iterator[tuple[int, str]]  # the number of a lesson, and a sentence


def about_scores(s: Scores, c: Confusion | None, interval: Interval, basis: str) -> Findings:
    """What the ranking says, and then the counts if there are any. `basis` names their source."""
    yield from _about_ranking(s, interval)
    if not (len(s.positives) and len(s.negatives)):
        yield from about_counts(s.at(np.inf))
    elif c:
        for lesson, sentence in about_counts(c):
            yield lesson, _("{basis}: {sentence}").format(basis=basis, sentence=sentence)
    if _may_be_luck(s, interval):
        return
    is_rare = len(s.negatives) > LOPSIDED * len(s)
    if is_rare and s.roc_auc > 0.7 and s.roc_auc - s.average_precision > 0.2:
        sentence = _(
            "AUC is {auc} but average precision is {ap}: with positives this rare, AUC says little "
            "about precision."
        )
        yield 6, sentence.format(auc=number(s.roc_auc), ap=number(s.average_precision))


def about_default(s: Scores, threshold: float, interval: Interval) -> Findings:
    """Whether a threshold that nobody chose is a poor one."""
    if _may_be_luck(s, interval) or s.roc_auc < 0.5:
        return
    best = max(stops(s), key=lambda t: s.at(t).f1)  # one that the slider reaches
    now, then = s.at(threshold).f1, s.at(best).f1
    if then > max(now, s.at(-np.inf).f1) + GAP:  # flagging everything is no gain
        sentence = _(
            "Threshold {best}, in place of {usual}, would raise F1 from {now} to {then}. It was "
            "chosen on these cases, so check it on others."
        )
        thresholds = {"best": score_text(best), "usual": score_text(threshold)}
        yield 7, sentence.format(now=number(now), then=number(then), **thresholds)


def _may_be_luck(s: Scores, interval: Interval) -> bool:
    """Whether random scores could give this AUC."""
    if not interval.reason:
        return interval.low <= 0.5 <= interval.high
    # Too few cases for an interval, so allow two standard errors of Mann and Whitney's.
    m, n = len(s.positives), len(s.negatives)
    return not abs(s.roc_auc - 0.5) * math.sqrt(12 * m * n / (m + n + 1)) >= 2


def _about_ranking(s: Scores, interval: Interval) -> Findings:
    values = len(s.thresholds) - 1
    if values == 1:
        yield 5, _("Every case has the same score, so the scores rank nothing.")
    if values == 1 or math.isnan(s.roc_auc):
        return
    if values == 2:
        yield 5, _("The scores have only two values, like labels, so the curves say little.")
    may_be_luck = _may_be_luck(s, interval)
    if may_be_luck and not interval.reason:
        sentence = _(
            "The interval for AUC, {span}, includes 0.5: this may be no better than guessing."
        )
        yield 7, sentence.format(span=span(interval))
    elif may_be_luck:
        sentence = _("With so few cases, random scores could also give an AUC of {auc}.")
        yield 7, sentence.format(auc=number(s.roc_auc))
    elif s.roc_auc < 0.5:
        sentence = _("AUC is {auc}, which is below 0.5. Are these the scores of the other class?")
        yield 5, sentence.format(auc=number(s.roc_auc))
    elif s.roc_auc == 1:
        sentence = _(
            "AUC is 1: a perfect ranking. Check that the model did not train on these cases."
        )
        yield 7, sentence


def about_counts(c: Confusion) -> Findings:
    """What the four counts say."""
    if not (c.positives and c.negatives):
        yield 1, _("These cases are all of one class: a fair test needs both.")
        return
    yield from _about_accuracy(c.accuracy, max(c.positives, c.negatives) / c.total)
    if c.recall < 0.5:
        sentence = _("The model misses {share} of the positives: {k:,} of {n:,}.")
        yield 3, sentence.format(share=percent(c.fn / c.positives), k=c.fn, n=c.positives)
    mistakes = c.fp + c.fn
    if not c.flagged:
        yield 2, _("Nothing is flagged, so precision is undefined.")
    elif c.fp > max(MOST * mistakes, 1):
        yield 2, _("Most mistakes are false alarms: {k:,} of {n:,}.").format(k=c.fp, n=mistakes)
    elif c.fn > max(MOST * mistakes, 1) and c.recall >= 0.5:
        yield 3, _("Most mistakes are misses: {k:,} of {n:,}.").format(k=c.fn, n=mistakes)
    intervals = {_(NAMES[m]): c.interval(m) for m in ("precision", "recall", "specificity")}
    if wide := [f"{name} {span(i)}" for name, i in intervals.items() if _is_wide(i)]:
        sentence = _("Some metrics rest on few cases, and are very uncertain: {spans}.")
        yield 7, sentence.format(spans=_("; ").join(wide))


def _about_accuracy(accuracy: float, commonest: float) -> Findings:
    shown = {"accuracy": number(accuracy), "lazy": number(commonest), "share": percent(commonest)}
    if accuracy == 0:
        yield 1, _("Every prediction is wrong. Do the labels mean the same in both columns?")
    elif accuracy <= commonest < 1:
        sentence = _(
            "Accuracy is {accuracy}: no better than always giving the commonest answer, {lazy}. "
            "Look at each class's recall too."
        )
        yield 1, sentence.format(**shown)
    elif commonest >= LOPSIDED and 1 - accuracy > (1 - commonest) / 3:
        sentence = _("{share} of cases are of one class, so an accuracy of {accuracy} says little.")
        yield 1, sentence.format(**shown)


def about_classes(p: PerClass) -> Findings:
    """What the classes say, one against the rest."""
    c, classes = p.counts, np.array(p.classes, dtype=object)
    if p.matrix is not None:
        yield from _about_accuracy(p.accuracy, c.base_rate.max())
    if absent := listed(classes[c.positives == 0]):
        yield 8, _("These classes never occur in the truth: {classes}.").format(classes=absent)
    if ignored := listed(classes[(c.flagged == 0) & (c.positives > 0)]):
        yield 8, _("The model never predicts these classes: {classes}.").format(classes=ignored)
    if unsure := listed(name for name in p if _is_wide(p[name].interval("recall"))):
        sentence = _("These classes have so few cases that recall is very uncertain: {classes}.")
        yield 8, sentence.format(classes=unsure)
    micro, macro = p.f1("micro"), p.f1("macro")
    if micro > macro + GAP:
        sentence = _("Macro F1 is {macro} but micro F1 is {micro}: some classes do much worse.")
        yield 8, sentence.format(macro=number(macro), micro=number(micro))
    lowest, highest = np.fmin.reduce(c.f1), np.fmax.reduce(c.f1)  # these skip NaN
    if lowest < highest:
        sentence = _("The lowest F1 is {f1}, for class {classes}.")
        yield 8, sentence.format(classes=listed(classes[c.f1 == lowest]), f1=number(lowest))


def about_models(best: Any, pairs: dict[Any, Comparison]) -> Findings:
    """How the model with the highest AUC compares with each of the others."""
    for (first, other), gap in pairs.items():
        if first != best or gap.interval.reason:
            continue
        if gap.interval.low > 0:
            sentence = _("“{best}” ranks better than “{other}”: its AUC is {gap} higher ({span}).")
        else:
            sentence = _(
                "These cases do not show whether “{best}” or “{other}” ranks better: the interval "
                "for the difference in AUC, {span}, includes 0."
            )
        shown = {"gap": number(gap.difference), "span": span(gap.interval)}
        yield 7, sentence.format(best=best, other=other, **shown)
    if len(pairs) > 1:
        yield 7, _("The more pairs you compare, the more likely that one differs by luck.")


def _is_wide(interval: Interval) -> bool:
    return interval.high - interval.low > WIDE
