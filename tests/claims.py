"""Every number in the English lessons' prose, worked out again. test_prose.py does the checking.

Each function gets what its lesson's cells made (their variables, and `explorers` in order). For
each cell that holds numbers, it yields the cell's id and those numbers, in any order. A tuple must
keep its order, as in "from 22 to 78". What the prose says without numbers is a plain assert.
"""

import math
import re
from dataclasses import replace
from statistics import harmonic_mean, mean

import numpy as np
from pytest import approx, warns
from sklearn.datasets import load_digits
from sklearn.metrics import precision_score
from sklearn.model_selection import check_cv

import metricslab as ml
from metricslab.questions.choosing import cost_threshold

INBOX, SPAM = ml.datasets.inbox(), ml.datasets.spam()
TUMOURS, SPOTS = ml.datasets.tumours(), ml.datasets.mammograms()
PERFECT, GUESSING = ml.Scores([0, 1], [0, 1]), ml.Scores([0, 1], [0, 0])
USUAL = 0.5


def stop(explorer, value):
    """The value, once it is clear that the learner can slide to it."""
    assert value in explorer.slider.stops
    return value


def reading(explorer, value):
    """The numbers in the sentence below the picture."""
    written = re.findall(r"(?<!\w)\d+(?:[.,]\d+)*", explorer.sentence(stop(explorer, value)))
    return [float(number.replace(",", "")) for number in written]


def always_no(scores):
    return scores.at(math.inf)


def always_yes(scores):
    return scores.at(-math.inf)


def cheapest(scores, miss):
    return scores.best_threshold(lambda c: -(c.fp + miss * c.fn))


def start(made):
    c = INBOX.at(INBOX.thresholds)
    assert min(c.fp + c.fn) > 0  # no threshold is perfect
    yield "00-00", always_no(SPOTS).accuracy, len(INBOX)


def accuracy(made):
    test, (slider, crowd), c = made.test, made.explorers, INBOX.at(USUAL)
    yield "01-00", c.total, USUAL
    yield "01-02", (c.tn, c.fp, c.fn, c.tp)
    yield "01-04", c.tp, c.tn, (c.tp + c.tn, c.total), (c.accuracy, 1 - c.accuracy)

    stops = np.array(slider.slider.stops)
    each, lazy = INBOX.at(stops), INBOX.at(stops[-1])
    assert lazy.flagged == 0 and max(np.diff(each.tp)) <= 0 and max(np.diff(each.fp)) <= 0
    low, *_, high = stops[each.accuracy == max(each.accuracy)]
    mistakes = INBOX.at(low).fp, INBOX.at(low).fn, INBOX.at(high).fp, INBOX.at(high).fn
    yield "01-10", lazy.accuracy, lazy.tn, c.accuracy, (low, high), max(each.accuracy), mistakes

    rows = {ill: reading(crowd, ill) for ill in crowd.slider.stops}
    _, people, own, baseline = rows[min(rows)]
    beaten = [ill for ill, (*_, own, baseline) in rows.items() if baseline > own]
    assert beaten == [ill for ill in rows if ill <= max(beaten)]
    c = SPOTS.at(USUAL)
    yield "01-12", (test.recall, test.fpr), people, crowd.slider.start
    yield "01-14", max(beaten), (own, baseline), c.total, c.positives, always_no(SPOTS).accuracy
    yield "01-16", c.accuracy, (c.tp, c.fn)


def precision(made):
    test, (slider, _, crowd), c = made.test, made.explorers, INBOX.at(USUAL)
    yield "02-00", c.total
    yield "02-02", c.flagged, (c.tp, c.fp), c.precision

    steps = low, high, top = [stop(slider, t) for t in (0.62, 0.84, 0.91)]
    before, after, c = (INBOX.at(t) for t in steps)
    assert before.precision > after.precision and math.isnan(always_no(INBOX).precision)
    fall = low, high, before.precision, after.precision
    yield "02-07", fall, top, c.precision, (c.fn, c.positives)
    yield "02-10", len(INBOX), len(SPAM)

    ill, people, tp, fp, share = reading(crowd, crowd.slider.stops[0])
    assert test.base_rate == 1 / 2
    yield "02-13", (test.recall, test.fpr), test.precision, (ill, people)
    yield "02-15", share, (tp, ill), test.fpr, test.recall, people - ill, fp, tp + fp
    with warns(UserWarning):
        yield "02-17", precision_score(INBOX.y_true, np.zeros(len(INBOX), bool))


def recall(made):
    (slider, tradeoff), c = made.explorers, INBOX.at(USUAL)
    yield "03-00", c.total
    yield "03-02", c.positives, (c.tp, c.fn), c.recall

    c, lowest = TUMOURS.at(USUAL), slider.slider.stops[0]
    everyone = TUMOURS.at(lowest)
    yield "03-05", (c.total, c.positives), USUAL, c.fn, everyone.recall
    yield "03-07", lowest, everyone.recall, everyone.fp, always_no(TUMOURS).balanced_accuracy

    low, lower = stop(tradeoff, 0.2), stop(tradeoff, 0.02)
    more, most = TUMOURS.at(low), TUMOURS.at(lower)
    assert round((more.fp - c.fp) / (more.tp - c.tp)) == 2 and most.fn == 0
    yield "03-09", (USUAL, low), more.tp - c.tp
    yield "03-11", more.fp - c.fp, (c.fp, more.fp), (c.fn, more.fn), lower, most.fp - more.fp
    yield "03-13", check_cv(None).get_n_splits()
    assert TUMOURS.at(TUMOURS.best_threshold("f1")).f1 > c.f1
    yield "03-15", everyone.recall, USUAL


def f1(made):
    means, counts, beta = made.explorers
    c = INBOX.at(INBOX.y_score.max())
    p, r, held = c.precision, c.recall, reading(means, means.slider.start)[0]
    assert c.f1 == approx(harmonic_mean([p, r]))
    yield "04-00", c.total
    lowest = harmonic_mean([held, 0])
    yield "04-02", p, 1 / r, mean([p, r]), mean([1 / p, 1 / r]), c.f1, held, lowest

    c = made.example
    assert (made.p, made.r) == (c.precision, c.recall)
    yield "04-04", mean([held, 0]), c.total, (c.tp, c.fp, c.fn, c.tn)
    yield "04-06", (2 * c.tp, 2 * c.tp, c.fp, c.fn), replace(c, tp=0).f1

    extra, many = stop(counts, 10), counts.slider.stops[-1]
    easy, alarms = replace(c, tn=c.tn + many), replace(c, fp=c.fp + extra)
    assert alarms.f1 == replace(c, fn=c.fn + extra).f1 == replace(alarms, tn=c.tn - extra).f1
    lost = replace(c, tp=c.tp - extra, fn=c.fn + extra)
    baselines = always_yes(SPOTS).recall, always_yes(SPOTS).f1, always_yes(GUESSING).f1
    yield "04-09", extra
    misses = 2 * lost.tp, 2 * lost.tp + lost.fp + lost.fn, lost.f1
    yield "04-11", many, (c.accuracy, easy.accuracy), easy.f1, extra, alarms.f1, misses, baselines

    low, even, high = 0.5, 1, 2
    assert c.precision > c.fbeta(low) > c.fbeta(even) == c.f1 > c.fbeta(high) > c.recall
    yield "04-14", (high, low), even
    yield "04-16", *((reading(beta, b)[1], b) for b in (low, even, high))


def roc(made):
    (sweep, _, separation), c = made.explorers, INBOX.at(USUAL)
    (tie,) = np.intersect1d(INBOX.positives, INBOX.negatives)
    assert sweep.slider.start == min(t for t in INBOX.thresholds if t > tie)  # it comes next
    rates = (c.tp, c.positives, c.recall), (c.fp, c.negatives, c.fpr)
    yield "05-02", *rates, (1, c.positives, 1, c.negatives), stop(sweep, tie)
    pairs = c.positives * c.negatives
    assert made.wins == approx(INBOX.roc_auc * pairs)
    yield "05-04", (PERFECT.roc_auc, GUESSING.roc_auc), (c.positives, c.negatives), pairs, made.wins
    yield "05-08", len(TUMOURS)

    assert made.smaller.roc_auc == TUMOURS.roc_auc == approx(1 - made.backwards.roc_auc)
    assert len(made.yes_or_no.roc_curve().x) == 3  # two ends and one corner
    near = abs(SPOTS.y_score - 0.3) < 0.05
    promised, found = round(SPOTS.y_score[near].mean(), 1), SPOTS.y_true[near]
    yield "05-12", TUMOURS.y_score.max() / made.smaller.y_score.max()
    yield (
        "05-14",
        made.smaller.roc_auc,
        (promised, sum(found), len(found), found.mean()),
        GUESSING.roc_auc,
    )
    level, left = (reading(separation, gap)[-1] for gap in (0, separation.slider.stops[0]))
    assert left < level
    yield "05-18", level


def pr(made):
    sweep, curves, rarity = made.explorers
    assert INBOX.y_true[INBOX.y_score < sweep.slider.start][-2:].tolist() == [True, False]
    yield "06-00", SPOTS.roc_auc, len(INBOX)
    steps = [INBOX.at(score) for score in reversed(INBOX.positives)]
    yield "06-02", tuple(n for c in steps for n in (c.tp, c.flagged)), INBOX.average_precision

    c = SPOTS.at(threshold := stop(curves, 0.05))
    yield "06-05", c.positives, c.total, threshold, (c.recall, c.fpr)
    yield "06-07", c.precision, (c.fp, c.negatives, c.tp), len(SPAM)

    aucs, aps = zip(*(reading(rarity, size)[-2:] for size in rarity.slider.stops), strict=True)
    (auc,) = {round(auc, 2) for auc in aucs}
    yield "06-09", auc, (aps[-1], aps[0]), GUESSING.roc_auc
    yield "06-11", tuple(model.roc_auc for model in made.models.values())

    sure, everyone = (made.tied.at(t) for t in made.tied.pr_curve().thresholds)
    aps = tuple(model.average_precision for model in made.models.values())
    yield "06-13", aps, sure.tp, (sure.fn, sure.tn)
    hits, alarms = sure.fn // 2, sure.tn // 2
    c = ml.Confusion(tp=sure.tp + hits, fp=sure.fp + alarms, fn=hits, tn=alarms)
    line = np.interp(c.recall, [sure.recall, everyone.recall], [sure.precision, everyone.precision])
    yield "06-15", (line, c.recall), (hits, alarms), (c.tp, c.flagged), c.precision


def waste(scores, guess, miss):
    """What the threshold for a guessed cost of a miss costs, as a share above the lowest."""
    chosen, best = (scores.at(cheapest(scores, cost)) for cost in (guess, miss))
    return (chosen.fp + miss * chosen.fn) / (best.fp + miss * best.fn) - 1


def choosing(made):
    small, (cost, sample_size), c = made.small, made.explorers, TUMOURS.at(USUAL)
    alarm, miss, best, _, _, lowest, _, usual = reading(cost, 5)
    assert TUMOURS.at(best) == TUMOURS.at(cheapest(TUMOURS, miss))
    yield "07-00", (alarm, miss), USUAL, (c.fp, c.fn), alarm * c.fp + miss * c.fn, 2  # twice
    truths = range(3, 11)
    worst = max(waste(data, miss, truth) for data in (TUMOURS, SPAM, SPOTS) for truth in truths)
    theory = (alarm, alarm + miss), cost_threshold(1, 5).answer, cost_threshold(1, 1).answer
    yield "07-02", best, (lowest, usual), miss, (truths[0], truths[-1]), worst, *theory

    level = 0.95
    assert small.base_rate == 1 / 4 and small.interval("recall") == small.interval("recall", level)
    cases, positives, *_, low, high = reading(sample_size, 1000)
    yield "07-06", (small.tp, small.positives), small.recall, level, (round(low, 2), round(high, 2))
    yield "07-08", (positives, cases), small.positives, tuple(small.interval("recall"))

    one_in, models = 200, (made.logistic, made.bayes)
    caught = [max(roc.y[roc.x <= 1 / one_in]) for roc in map(ml.Scores.roc_curve, models)]
    assert caught[0] < caught[1] and ml.compare_auc(*models).interval.low > 0
    yield "07-11", tuple(model.roc_auc for model in models)
    yield "07-13", (1, one_in), 1 / one_in, ml.compare_auc(SPAM, SPAM).difference

    assert made.eager.mcc == approx(made.swapped.mcc) and made.eager.f1 > 5 * made.swapped.f1
    coin, wrong = ml.Confusion(tp=1, fp=1, fn=1, tn=1), ml.Confusion(tp=0, fp=1, fn=1, tn=0)
    yield "07-15", (PERFECT.at(1).mcc, coin.mcc, wrong.mcc)


def many_classes(made):
    pages, blocks, digits, (_, rare) = made.pages, made.blocks, made.digits, made.explorers
    c = blocks["graphic"]
    assert len(blocks) == 5
    yield "08-00", blocks.accuracy, c.total
    yield "08-02", (c.tp, c.fn, c.fp), (c.positives, c.flagged)
    yield "08-08", c.positives, c.total, rare.slider.stops[0]

    row, text = pages.classes.index("picture"), pages.classes.index("text")
    assert blocks.counts.recall.argmin() == row
    c, pictures = blocks["picture"], ml.Scores(pages.y_true == "picture", pages.y_score[:, row])
    yield "08-04", c.recall, (blocks.matrix[row, text], c.positives), pictures.roc_auc

    *_, macro, micro = reading(rare, rare.slider.stops[0])
    assert blocks.f1("micro") == approx(blocks.accuracy)
    yield "08-10", (blocks.f1("macro"), macro), (blocks.f1("micro"), micro)
    large = load_digits().target[digits.y_true[:, digits.classes.index("large")] == 1]
    assert made.labels.accuracy < made.labels.f1("micro") - 0.1
    yield "08-14", len(digits.y_true), large.min()


def your_model(made):
    cost = ml.exercise("lab-cost").answer
    alarm, miss = cost([0, 1], [1, 1], USUAL), cost([0, 1], [0, 0], USUAL)
    assert made.best == cheapest(ml.Scores(made.y_train, made.validation), miss / alarm)
    yield "09-00", (alarm, miss), made.X.shape, made.chosen.classes_[1]
    logistic, bayes = (
        made.cross_val_score(model, made.X_train, made.y_train, scoring="roc_auc")
        for model in made.models.values()
    )
    assert all(logistic > bayes)
    yield "09-02", (len(logistic), len(logistic) - 1)

    test = ml.Scores(made.y_test, made.y_score)
    assert all(made.chosen.predict(made.X_test) == (made.y_score >= USUAL))
    c = test.at(made.threshold)
    yield "09-09", USUAL
    yield "09-11", (c.precision, c.recall)
    level, costs = 0.95, (c.fn, alarm, c.fp, c.fn, cost(made.y_test, made.y_score, made.threshold))
    recall = c.recall, level, *c.interval("recall", level)
    assert ml.compare_auc(*made.scores.values()).interval.low > 0
    even = ml.compare_auc(test, test).difference
    yield "09-18", even, made.threshold, c.total, (c.fp, c.negatives), recall, costs

    assert made.seen > made.unseen + 0.05 and made.own > made.other
    yield "09-20", len(made.groups)
    yield "09-24", made.report.result.at(USUAL).fn
    yield "09-28", always_no(SPOTS).accuracy
