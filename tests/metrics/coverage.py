"""How often the intervals hold the true value. The tests run small parts of this.

python -m tests.metrics.coverage    prints the tables of docs/intervals.md
"""

from functools import cache
from itertools import product
from statistics import NormalDist

import numpy as np

import metricslab as ml

NORMAL = NormalDist()
SHAPES = ["normal", "wide", "narrow", "skewed", "all or nothing", "two values"]
AUCS = [0.6, 0.75, 0.9, 0.95, 0.99]


def draw_scores(random, shape, auc, truth, noise):
    """Scores whose true AUC is `auc`. Two models that share normal `noise` are correlated."""
    if shape in ("normal", "wide", "narrow"):
        spread = {"normal": 1, "wide": 2, "narrow": 0.5}[shape]
        return np.where(truth, NORMAL.inv_cdf(auc) * np.hypot(1, spread) + spread * noise, noise)
    if shape == "skewed":
        return random.exponential(np.where(truth, auc / (1 - auc), 1))
    if shape == "all or nothing":  # each positive either stands out or looks like a negative
        return noise + 100 * truth * (random.random(len(truth)) < 2 * auc - 1)
    return truth == (noise * np.where(truth, 1, -1) > NORMAL.inv_cdf(1 - auc))


def auc_coverage(shape, auc, positives, negatives, runs, level=0.95):
    random, truth = np.random.default_rng(0), np.repeat([True, False], [positives, negatives])
    held = 0
    for _ in range(runs):
        scores = draw_scores(random, shape, auc, truth, random.normal(size=len(truth)))
        low, high = ml.Scores(truth, scores).roc_auc_interval(level)
        held += low <= auc <= high
    return held / runs


def paired_rates(shapes, aucs, positives, negatives, runs):
    """For two correlated models: how often p < 0.05, and the coverage of the intervals given."""
    random, truth = np.random.default_rng(0), np.repeat([True, False], [positives, negatives])
    alarms, held = 0, []
    for _ in range(runs):
        shared, *own = random.normal(size=(3, len(truth)))
        models = [
            ml.Scores(truth, draw_scores(random, shape, auc, truth, (shared + noise) / 2**0.5))
            for shape, auc, noise in zip(shapes, aucs, own, strict=True)
        ]
        result = ml.compare_auc(*models)
        alarms += result.p_value < 0.05
        if not result.interval.reason:
            held.append(result.interval.low <= aucs[0] - aucs[1] <= result.interval.high)
    return alarms / runs, np.mean(held)


def table(counts):
    return ml.Confusion(**dict(zip(["tp", "fp", "fn", "tn"], counts, strict=True)))


@cache
def count_interval(metric, counts):
    return table(counts).interval(metric)


def count_coverage(metric, per_thousand, cases, runs):
    """Among the samples that get an interval, the share in which it holds the true value."""
    true = getattr(table(per_thousand), metric)
    samples = np.random.default_rng(0).multinomial(cases, np.divide(per_thousand, 1000), runs)
    intervals = [count_interval(metric, tuple(sample)) for sample in samples]
    return np.mean([i.low <= true <= i.high for i in intervals if not i.reason])


def summary(rates):
    return f"{np.mean(rates):.1%} ({min(rates):.1%} to {max(rates):.1%})"


def main():
    # TP, FP, FN and TN: fair, nearly perfect, rare positives, no better than chance, cautious.
    models = [(400, 100, 100, 400), (485, 10, 15, 490), (40, 20, 10, 930), (150, 350, 150, 350)]
    models.append((100, 5, 200, 695))
    print("| Metric | 20 cases | 100 cases | 1,000 cases |\n|---|---|---|---|")
    for metric in ["accuracy", "precision", "recall", "f1", "balanced_accuracy", "mcc"]:
        cells = [[count_coverage(metric, m, n, 1000) for m in models] for n in (20, 100, 1000)]
        print(f"| `{metric}` | {' | '.join(map(summary, cells))} |", flush=True)
    print("\n| Positives | AUC interval | Paired test, false alarms | Interval of the difference |")
    print("|---|---|---|---|")
    pairs = [("normal", "normal"), ("normal", "wide"), ("narrow", "two values")]
    for m in [10, 15, 20, 30, 50, 200]:
        sizes = [(m, m, 1000), (m, 8 * m, 1000)]
        single = [auc_coverage(shape, auc, *n) for shape, auc, n in product(SHAPES, AUCS, sizes)]
        equal = [paired_rates(p, (a, a), *n)[0] for p, a, n in product(pairs, AUCS[::2], sizes)]
        gaps = [(0.75, 0.6), (0.95, 0.85), (0.99, 0.95)]
        unequal = [paired_rates(p, a, *n)[1] for p, a, n in product(pairs, gaps, sizes)]
        print(f"| {m} | {' | '.join(map(summary, (single, equal, unequal)))} |", flush=True)


if __name__ == "__main__":
    main()
