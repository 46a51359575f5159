"""The few plain sentences that apply to this model and these cases."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from metricslab.display.words import number, percent, score_text
from metricslab.language import N_, _, ngettext
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.inputs import listed
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.metrics.stops import shortest

LESSONS = {
    "01_accuracy": N_("lesson 1, accuracy"),
    "02_precision": N_("lesson 2, precision"),
    "03_recall": N_("lesson 3, recall"),
    "04_f1": N_("lesson 4, F1"),
    "05_roc": N_("lesson 5, ROC"),
    "06_pr": N_("lesson 6, PR"),
    "07_choosing": N_("lesson 7, choosing"),
    "08_many_classes": N_("lesson 8, many classes"),
}
FEW = 30  # cases of one class
LOPSIDED = 0.8  # the share of the larger class
GAP = 0.05  # between two figures, to be worth a remark


class Finding(NamedTuple):
    sentence: str
    lesson: str


def about_scores(s: Scores, threshold: float) -> Iterator[Finding]:
    """What the ranking says, most serious first, and then the counts at the threshold."""
    c, values = s.at(threshold), len(s.thresholds) - 1
    if values == 1:
        yield Finding(_("Every case has the same score, so the scores rank nothing."), "05_roc")
    if values == 2:
        sentence = _(
            "These scores have two values: they look like labels. AUC and the curves need the "
            "model's scores."
        )
        yield Finding(sentence, "05_roc")
    if s.roc_auc < 0.5:
        sentence = _(
            "AUC is below 0.5: is the positive class the right one, and do higher scores point to "
            "it?"
        )
        yield Finding(sentence, "05_roc")
    elif s.roc_auc_interval().low <= 0.5:
        yield Finding(
            _("The interval for AUC includes 0.5: this may be no better than guessing."),
            "07_choosing",
        )
    if s.roc_auc == 1 and values > 2:
        sentence = _("The ranking is perfect. Check that the model did not train on these cases.")
        yield Finding(sentence, "07_choosing")
    yield from about_counts(c)
    if c.base_rate < 1 - LOPSIDED and s.roc_auc - s.average_precision > 4 * GAP and s.roc_auc > 0.7:
        sentence = _(
            "AUC is {auc} but average precision is {ap}: with positives this rare, a small share "
            "of the negatives makes many false alarms."
        )
        yield Finding(
            sentence.format(auc=number(s.roc_auc), ap=number(s.average_precision)), "06_pr"
        )
    if c.positives and s.roc_auc > 0.5:
        best = shortest(s, s.best_threshold(lambda c: c.f1))
        if s.at(best).f1 - c.f1 > GAP:
            sentence = _(
                "Threshold {t} would raise F1 from {now} to {best} on these cases. Tuned on them, "
                "that figure flatters: check it on others."
            )
            yield Finding(
                sentence.format(t=score_text(best), now=number(c.f1), best=number(s.at(best).f1)),
                "07_choosing",
            )


def about_counts(c: Confusion) -> Iterator[Finding]:
    """What the four counts say."""
    if not (c.positives and c.negatives):
        yield Finding(
            _(
                "These cases are all of one class, so they cannot show whether the model tells "
                "two apart."
            ),
            "01_accuracy",
        )
        return
    larger = max(c.base_rate, 1 - c.base_rate)
    if larger >= LOPSIDED:
        sentence = (
            _("{share} of cases are negative, so accuracy says little.")
            if c.base_rate < 0.5
            else _("{share} of cases are positive, so accuracy, precision and F1 say little.")
        )
        yield Finding(sentence.format(share=percent(larger)), "01_accuracy")
    if c.tp + c.tn <= max(c.positives, c.negatives):
        yield Finding(
            _("Accuracy is no higher than that of giving every case the same answer."),
            "01_accuracy",
        )
    if c.positives < FEW:
        sentence = ngettext(
            "There is only {n} positive, so recall and the curves are very uncertain.",
            "There are only {n} positives, so recall and the curves are very uncertain.",
            c.positives,
        )
        yield Finding(sentence.format(n=c.positives), "07_choosing")
    if c.negatives < FEW:
        sentence = ngettext(
            "There is only {n} negative, so specificity and the curves are very uncertain.",
            "There are only {n} negatives, so specificity and the curves are very uncertain.",
            c.negatives,
        )
        yield Finding(sentence.format(n=c.negatives), "07_choosing")
    if not c.flagged:
        yield Finding(_("Nothing is flagged, so precision is undefined."), "02_precision")
    elif c.fp > c.fn:
        sentence = _(
            "Most mistakes are false alarms: {fp:,} of the {flagged:,} flagged cases are really "
            "negative."
        )
        yield Finding(sentence.format(fp=c.fp, flagged=c.flagged), "02_precision")
    elif c.fn > c.fp:
        sentence = _(
            "Most mistakes are misses: {fn:,} of the {positives:,} positives are not flagged."
        )
        yield Finding(sentence.format(fn=c.fn, positives=c.positives), "03_recall")


def about_classes(p: PerClass) -> Iterator[Finding]:
    """What the classes say, one against the rest."""
    c, classes = p.counts, np.array(p.classes, dtype=object)
    largest = int(c.positives.argmax())
    if p.matrix is not None and c.base_rate[largest] >= LOPSIDED:
        sentence = _("{share} of cases are “{name}”, so accuracy says little.")
        yield Finding(
            sentence.format(share=percent(c.base_rate[largest]), name=classes[largest]),
            "01_accuracy",
        )
    if p.matrix is not None and len(classes) == 2:
        sentence = _(
            "To judge the model at finding one of these two classes, pass positive= with one of: "
            "{classes}."
        )
        yield Finding(sentence.format(classes=listed(classes)), "01_accuracy")
    for which, sentence, lesson in [
        (
            c.positives == 0,
            _("These classes never occur in the truth: {classes}. Check their spelling."),
            "08_many_classes",
        ),
        (
            (c.flagged == 0) & (c.positives > 0),
            _("The model never predicts these classes: {classes}."),
            "08_many_classes",
        ),
        (
            (c.positives < FEW) & (c.positives > 0),
            _(
                "These classes have fewer than {few} cases, so their figures are very uncertain: "
                "{classes}."
            ),
            "07_choosing",
        ),
    ]:
        if which.any():
            yield Finding(sentence.format(classes=listed(classes[which], most=5), few=FEW), lesson)
    if p.f1("micro") - p.f1("macro") > GAP:
        sentence = _(
            "Macro F1 is {macro} but micro F1 is {micro}: the model does worse on the smaller "
            "classes."
        )
        yield Finding(
            sentence.format(macro=number(p.f1("macro")), micro=number(p.f1("micro"))),
            "08_many_classes",
        )
    if not math.isnan(lowest := np.fmin.reduce(c.f1)) and lowest < np.fmax.reduce(c.f1):
        sentence = _("The weakest class is “{name}”, with F1 {f1}.")
        yield Finding(
            sentence.format(name=classes[np.nanargmin(c.f1)], f1=number(lowest)), "08_many_classes"
        )
