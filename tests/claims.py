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
from sklearn.model_selection import TunedThresholdClassifierCV, check_cv

import metricslab as ml

INBOX, SPAM = ml.datasets.inbox(), ml.datasets.spam()
TUMOURS, SPOTS = ml.datasets.tumours(), ml.datasets.mammograms()
PERFECT, GUESSING = ml.Scores([0, 1], [0, 1]), ml.Scores([0, 1], [0, 0])
EXAMPLE = ml.Confusion(tp=25, fp=5, fn=10, tn=70)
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
    yield "title", always_no(SPOTS).accuracy, len(INBOX)


def accuracy(made):
    test, (_, slider, crowd), c = made.test, made.explorers, INBOX.at(USUAL)
    each = INBOX.at(np.array(slider.slider.stops))
    assert max(np.diff(each.fp)) <= 0 <= min(np.diff(each.fn)) and c.fp + c.fn == 5
    yield "emails", c.total, USUAL
    outcomes = zip(INBOX.y_true, INBOX.y_score >= USUAL, strict=True)
    spam_and_flagged = dict(zip(INBOX.texts, outcomes, strict=True))
    assert spam_and_flagged["Fly free"] == (False, True)
    assert spam_and_flagged["[SA] Job Update"] == (True, False)
    yield "outcomes", (c.tn, c.fp, c.fn, c.tp)
    yield "accuracy", (c.tp, c.tn, c.total, c.accuracy)

    lazy = INBOX.at(slider.slider.stops[-1])
    assert lazy.flagged == 0
    yield "nothing-explained", (lazy.accuracy, lazy.recall, lazy.tn, lazy.total)

    ill, people, own, baseline = reading(crowd, crowd.slider.stops[0])
    c = SPOTS.at(USUAL)
    yield "rare", (test.recall, test.fpr, people, ill)
    spots = c.total, c.positives, always_no(SPOTS).accuracy
    found, alarms = round(test.recall * ill), round(test.fpr * (people - ill))
    yield "mammograms", (people - ill, baseline, found, ill, alarms, own), spots
    yield "hidden", c.accuracy, (c.tp, c.fn)


def precision(made):
    test, (slider, _, crowd), c = made.test, made.explorers, INBOX.at(USUAL)
    yield "story", c.total
    yield "precision", (c.tp, c.fp, c.flagged, c.precision)

    steps = low, high, top = [stop(slider, t) for t in (0.62, 0.84, 0.91)]
    before, after, c = (INBOX.at(t) for t in steps)
    assert before.fp == after.fp and (c.tp, c.fp) == (2, 0)
    assert math.isnan(INBOX.at(slider.slider.stops[-1]).precision)
    yield "sure", top
    fall = low, high, before.tp - after.tp, before.precision, after.precision
    yield "blind", (c.precision, c.fn), fall
    yield "many", len(SPAM)

    ill, people, tp, fp, share = reading(crowd, crowd.slider.stops[0])
    half, _, *counts = reading(crowd, crowd.slider.start)
    yield "base-rate", (test.recall, test.fpr, half, people - half, *counts), (ill, people)
    assert round(share, 1) == 1 / 10
    yield "counted", (1, 10), test.recall, (tp, ill, test.fpr, people - ill, fp, tp + fp, share)
    with warns(UserWarning):
        yield "sklearn", precision_score(INBOX.y_true, np.zeros(len(INBOX), bool))


def recall(made):
    (slider, tradeoff), c = made.explorers, INBOX.at(USUAL)
    yield "story", c.total
    no_hits = replace(c, tp=0)
    yield "recall", (c.tp, c.fn, c.positives, c.recall), no_hits.recall, no_hits.precision

    lowest = slider.slider.stops[0]
    everyone, sideways = TUMOURS.at(lowest), (c.tp, c.fp, c.fn, c.tn)
    rates = c.tp, c.fn, c.recall, c.tn, c.fp, c.specificity
    yield "specificity", (lowest, everyone.recall, everyone.fp), sideways, rates
    c = TUMOURS.at(USUAL)
    yield "clinic", (c.total, c.positives), USUAL, c.fn, everyone.recall

    low, lower = stop(tradeoff, 0.2), stop(tradeoff, 0.02)
    more, most = TUMOURS.at(low), TUMOURS.at(lower)
    assert most.fn == 0
    yield "trade-off", (USUAL, low), more.tp - c.tp
    added, wanted = more.fp - c.fp, 0.9
    assert sum(TUMOURS.at(TUMOURS.thresholds).recall >= wanted) > 100
    last = lower, more.fn, most.fp - more.fp
    yield "price", (round(added, -1), c.fp, more.fp, added, more.tp - c.tp), last, wanted
    assert TUMOURS.at(TUMOURS.best_threshold("f1")).f1 > c.f1
    yield "summary", everyone.recall, USUAL


def f1(made):
    means, counts, beta = made.explorers
    c = INBOX.at(INBOX.y_score.max())
    p, r, held = c.precision, c.recall, reading(means, means.slider.start)[0]
    assert c.f1 == approx(harmonic_mean([p, r]))
    yield "story", c.total
    lowest = harmonic_mean([held, 0])
    yield "means", p, 1 / r, 2, mean([p, r]), mean([1 / p, 1 / r]), c.f1, held, lowest

    c = made.example
    assert c == EXAMPLE and (made.p, made.r) == (c.precision, c.recall)
    sums = 2, c.tp, 2 * c.tp, 2 * c.tp + c.fp + c.fn, c.f1
    yield "counts", (lowest, mean([held, 0])), (c.tp, c.fp, c.fn, c.tn), sums

    extra, many = stop(counts, 10), counts.slider.stops[-1]
    easy, alarms = replace(c, tn=c.tn + many), replace(c, fp=c.fp + extra)
    assert alarms.f1 == replace(c, fn=c.fn + extra).f1 and easy.f1 == c.f1
    yield "leaves-out", many
    yield "ignores", (c.accuracy, easy.accuracy, easy.f1), extra, alarms.f1
    lazy = always_yes(INBOX)
    sums = lazy.total, lazy.tp, lazy.fp, 2 * lazy.tp, lazy.fn, lazy.f1
    yield "baseline", sums, (always_yes(SPOTS).recall, always_yes(SPOTS).f1), always_no(INBOX).f1

    low, even, high = 0.5, 1, 2
    assert c.precision > c.fbeta(low) > c.fbeta(even) == c.f1 > c.fbeta(high) > c.recall
    yield "beta", (high, low, even)
    yield "summary", *((reading(beta, b)[1], b) for b in (even, high))


def roc(made):
    (sweep, _, separation), c = made.explorers, INBOX.at(USUAL)
    (tie,) = np.intersect1d(INBOX.positives, INBOX.negatives)
    assert sweep.slider.start == min(t for t in INBOX.thresholds if t > tie)  # it comes next
    assert INBOX.y_true[::-1][:4].tolist() == [True, True, False, True]
    rates = (c.tp, c.positives, c.recall), (c.fp, c.negatives, c.fpr)
    steps = (1, c.positives, 1, c.negatives), INBOX.at(sweep.slider.start).flagged
    yield "rates", c.fpr + c.specificity, USUAL, *rates, *steps, stop(sweep, tie)
    pairs = c.positives * c.negatives
    yield "area", (PERFECT.roc_auc, GUESSING.roc_auc), (c.positives, c.negatives, pairs)

    few = ml.Scores.from_sides([0.8, 0.3], [0.6, 0.3])
    assert made.wins == approx(INBOX.roc_auc * pairs)
    example = *few.positives[::-1], *few.negatives[::-1], 4, few.roc_auc * 4, few.roc_auc
    yield "pairs", (made.wins, pairs, INBOX.roc_auc), example
    yield "real", len(TUMOURS)
    curve, limit = TUMOURS.roc_curve(), 0.1
    yield "compare", (limit, max(curve.y[curve.x <= limit]))

    smaller = ml.Scores(TUMOURS.y_true, TUMOURS.y_score / 100)
    assert smaller.roc_auc == TUMOURS.roc_auc
    assert len(made.yes_or_no.roc_curve().x) == 3 and made.yes_or_no.roc_auc < TUMOURS.roc_auc
    divided = smaller.roc_auc, 100, USUAL, smaller.at(USUAL).recall
    yield "order", divided, tuple(made.yes_or_no.thresholds[1:])
    level, left = (reading(separation, gap)[-1] for gap in (0, separation.slider.stops[0]))
    assert left < level
    yield "summary", (level, ml.Scores([0, 1], [1, 0]).roc_auc)


def pr(made):
    sweep, curves, rarity = made.explorers
    assert not INBOX.y_true[INBOX.y_score < sweep.slider.start][-1]  # a good email comes next
    yield "story", SPOTS.roc_auc, len(INBOX)
    steps = [INBOX.at(score) for score in reversed(INBOX.positives)]
    yield "heights", tuple(n for c in steps for n in (c.tp, c.flagged)), INBOX.average_precision

    c = SPOTS.at(threshold := stop(curves, 0.05))
    yield "views", (c.positives, c.total, threshold, c.recall, c.fpr)
    assert round(4 * c.precision) == 1
    counts = c.recall, c.positives, c.tp, c.negatives, c.fpr, c.fp, c.precision
    yield "few-flags", counts, len(SPAM)

    aucs, aps = zip(*(reading(rarity, size)[-2:] for size in rarity.slider.stops), strict=True)
    (auc,) = {round(auc, 2) for auc in aucs}
    c = INBOX.at(USUAL)
    example = c.positives, c.negatives, c.total, c.base_rate
    yield "baseline", (aps[-1], aps[0], auc), example, GUESSING.roc_auc
    yield "two-models", tuple(model.roc_auc for model in made.models.values())

    a, b = (model.y_true[np.argsort(model.y_score)[-100:]] for model in made.models.values())
    assert a.sum() > b.sum()  # fewer false alarms among the highest scores
    sure, everyone = (made.tied.at(t) for t in made.tied.pr_curve().thresholds)
    aps = tuple(model.average_precision for model in made.models.values())
    high, low = made.tied.thresholds[1:]
    yield "steps", aps, (high, sure.tp, low, sure.fn, sure.tn)
    hits, alarms = sure.fn // 2, sure.tn // 2
    c = ml.Confusion(tp=sure.tp + hits, fp=sure.fp + alarms, fn=hits, tn=alarms)
    found = c.tp, c.positives, sure.fn
    line = np.interp(c.recall, [sure.recall, everyone.recall], [sure.precision, everyone.precision])
    yield "summary", (line, c.recall), found, (hits, alarms), (c.tp, c.flagged), c.precision


def review(made):
    return []


def waste(scores, guess, miss):
    """What the threshold for a guessed cost of a miss costs, as a share above the lowest."""
    chosen, best = (scores.at(cheapest(scores, cost)) for cost in (guess, miss))
    return (chosen.fp + miss * chosen.fn) / (best.fp + miss * best.fn) - 1


def choosing(made):
    small, (cost, sample_size), c = made.small, made.explorers, TUMOURS.at(USUAL)
    alarm, miss, best, _, _, lowest, _, usual = reading(cost, 5)
    assert TUMOURS.at(best) == TUMOURS.at(cheapest(TUMOURS, miss))
    yield "costs", (alarm, miss, USUAL, c.fp, c.fn, alarm * c.fp + miss * c.fn), 2  # twice
    truths = range(3, 11)
    worst = max(waste(data, miss, truth) for data in (TUMOURS, SPAM, SPOTS) for truth in truths)
    yield "cheapest", USUAL, (best, lowest, usual), (miss, truths[0], truths[-1], worst)

    bayes, high = ml.datasets.mammograms("naive_bayes"), 0.9
    sure = bayes.roc_auc, bayes.at(high).flagged, high, bayes.at(high).precision
    yield "calibrated", (alarm, miss, alarm / (alarm + miss)), sure
    assert check_cv(None).get_n_splits() == 5

    level, first = 0.95, small.interval("recall")
    assert first == small.interval("recall", level)
    yield "sure", (small.tp, small.positives, small.recall, level, *first)
    wide, narrow = (np.diff(reading(sample_size, cases)[-2:]) for cases in (500, 2000))
    assert narrow / wide == approx(0.5, abs=0.02)
    cases, positives, *_, low, high = reading(sample_size, 1000)
    yield "interval", (cases, round(low, 2), round(high, 2), positives)

    one_in, models = 200, (made.logistic, made.bayes)
    caught = [max(roc.y[roc.x <= 1 / one_in]) for roc in map(ml.Scores.roc_curve, models)]
    assert caught[0] < caught[1] and ml.compare_auc(*models).interval.low > 0
    yield "better", tuple(model.roc_auc for model in models)
    yield "luck", (1, one_in), 1 / one_in, ml.compare_auc(SPAM, SPAM).difference

    eager, swapped = made.eager, made.swapped
    assert (eager.mcc, eager.balanced_accuracy) == approx((swapped.mcc, swapped.balanced_accuracy))
    assert eager.f1 > 5 * swapped.f1
    coin, wrong = ml.Confusion(tp=1, fp=1, fn=1, tn=1), ml.Confusion(tp=0, fp=1, fn=1, tn=0)
    yield "both", (coin.balanced_accuracy, PERFECT.at(1).mcc, coin.mcc, wrong.mcc, EXAMPLE.mcc)


def many_classes(made):
    pages, blocks, digits, (_, rare) = made.pages, made.blocks, made.digits, made.explorers
    c = blocks["graphic"]
    assert len(blocks) == 5
    yield "story", blocks.accuracy, c.total
    yield "rest", (c.tp, c.fn, c.fp), (c.positives, c.flagged)
    yield "lost", c.positives, c.total

    row, text = pages.classes.index("picture"), pages.classes.index("text")
    c, pictures = blocks["picture"], ml.Scores(pages.y_true == "picture", pages.y_score[:, row])
    assert pictures.roc_auc > 0.9
    yield "pictures", (0.9, c.recall, pictures.roc_auc, blocks.matrix[row, text], c.positives)

    pets = ml.PerClass.from_matrix([[90, 10], [8, 2]], ["cat", "dog"])
    cats, dogs = pets["cat"], pets["dog"]
    found = cats.tp, cats.positives, dogs.tp, dogs.positives, cats.recall, dogs.recall
    yield "averages", (*found, pets.recall("macro"), pets.recall("micro"))

    *_, macro, micro = reading(rare, rare.slider.stops[0])
    assert blocks.f1("micro") == approx(blocks.accuracy)
    yield "lost-explained", (blocks.f1("macro"), macro), (blocks.f1("micro"), micro)
    large = load_digits().target[digits.y_true[:, digits.classes.index("large")] == 1]
    assert made.labels.accuracy < made.labels.f1("micro") - 0.1
    yield "multilabel", len(digits.y_true), large.min()


def your_model(made):
    cost, search = (ml.exercise(name).answer for name in ("lab-cost", "lab-threshold"))
    alarm, miss = cost([0, 1], [1, 1], USUAL), cost([0, 1], [0, 0], USUAL)
    yield "split", (alarm, miss), made.X.shape, made.chosen.classes_[1]
    yield "finer", search(y_true=made.y_train, y_score=made.validation["logistic"])

    logistic, bayes = (
        cost(made.y_train, made.validation[m], t) for m, t in made.thresholds.items()
    )
    assert logistic < bayes and made.tuned.best_threshold_ == approx(made.threshold, abs=0.0005)
    unaimed = TunedThresholdClassifierCV(made.chosen).fit(made.X_train, made.y_train)
    assert unaimed.scoring == "balanced_accuracy"
    yield "tuned", (made.threshold, unaimed.best_threshold_)

    assert all(made.chosen.predict(made.X_test) == (made.y_score >= USUAL))
    c, level = made.result, 0.95
    missed = 1 - round(c.recall, 2)
    yield "test", USUAL
    yield "rows", (c.positives, c.recall, missed, round(missed * c.positives))
    alarms = c.fp, c.negatives, c.fpr, level, *c.interval("fpr", level)
    misses = c.fn, c.recall, *c.interval("recall", level)
    costs = alarm, c.fp, c.fn, cost(made.y_test, made.y_score, made.threshold)
    yield "conclusion", (made.threshold, c.total, *alarms, *misses, *costs)

    assert list(made.words[:2]) == ["george", "hp"]
    elsewhere = ml.Scores(made.y_test, made.chosen.predict_proba(made.elsewhere)[:, 1])
    trained_on = set(map(tuple, made.X_train.to_numpy()))
    new = np.array([tuple(row) not in trained_on for row in made.X_test.to_numpy()])
    others = ml.Scores(made.y_test[new], made.y_score[new]).at(made.threshold)
    repeats = c.total - others.total, others.total, others.recall
    yield "limits", (c.fp, elsewhere.at(made.threshold).fp), repeats

    assert made.seen > made.unseen + 0.05
    yield "read", made.report.result.at(USUAL).fn
    yield "next", always_no(SPOTS).accuracy
