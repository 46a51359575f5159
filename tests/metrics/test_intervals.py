import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from metricslab import Confusion, Scores, datasets
from metricslab.metrics.confusion import MOVED_BY
from metricslab.metrics.intervals import Interval
from tests.metrics.cases import hanley_mcneil, same, scored, seeded
from tests.metrics.coverage import SHAPES, auc_coverage, count_coverage, table


def test_an_interval_is_a_pair_that_can_say_why_it_is_missing():
    given, missing = Interval((0.25, 2 / 3)), Interval(reason="Too few.")
    assert given == (given.low, given.high) == (0.25, 2 / 3)
    assert repr(given) == "Interval(low=0.25, high=0.6667)"
    assert np.isnan(missing).all()
    for clone in (missing, copy.deepcopy(missing), pickle.loads(pickle.dumps(missing))):
        assert repr(clone) == "Interval(reason='Too few.')"


@pytest.mark.parametrize(("hits", "n"), [(5, 5), (0, 5), (1, 20), (25, 30), (4000, 10_000)])
@pytest.mark.parametrize("level", [0.8, 0.95, 0.999])
def test_a_share_gets_the_mid_p_interval(hits, n, level):
    def end(chance):
        def gap(p):
            return stats.binom.sf(hits, n, p) + stats.binom.pmf(hits, n, p) / 2 - chance

        return optimize.brentq(gap, 0, 1)

    low = end((1 - level) / 2) if hits else 0
    high = end((1 + level) / 2) if hits < n else 1
    expected, misses = same((low, high), abs=0.04 * (high - low)), n - hits
    assert table((hits, misses, 3, 10**9)).interval("precision", level) == expected
    assert table((hits, 0, misses, 0)).interval("recall", level) == expected
    assert table((0, misses, 0, hits)).interval("accuracy", level) == expected


def test_intervals_are_the_same_everywhere():
    assert table((25, 5, 10, 70)).interval("f1") == same((0.635866, 0.867494), abs=1e-6)


@pytest.mark.parametrize("metric", MOVED_BY)
def test_moved_by_matches_the_formulas(metric):
    changes = {
        cell: getattr(table(one_more + 5), metric) - getattr(table([5] * 4), metric)
        for cell, one_more in zip(["tp", "fp", "fn", "tn"], np.eye(4), strict=True)
    }
    up, down = (" ".join(c for c in changes if sign * changes[c] > 0) for sign in (1, -1))
    assert MOVED_BY[metric] == (up, down)


@seeded
@given(st.tuples(*[st.sampled_from([0, 0, 1, 5, 300, 10**9])] * 4), st.sampled_from([*MOVED_BY]))
def test_a_count_interval_has_width_holds_the_estimate_and_stays_in_range(counts, metric):
    estimate, interval = getattr(table(counts), metric), table(counts).interval(metric)
    if np.isnan(estimate):
        assert "undefined" in interval.reason
    else:
        assert (-1 if metric == "mcc" else 0) <= interval.low <= estimate <= interval.high <= 1
        assert interval.low < interval.high


@pytest.mark.parametrize("metric", ["precision", "f1", "balanced_accuracy", "mcc"])
@pytest.mark.parametrize("model", [(400, 100, 100, 400), (40, 20, 10, 930)])
def test_count_intervals_cover(metric, model):
    assert count_coverage(metric, model, cases=40, runs=300) >= 0.91


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("auc", "positives"), [(0.75, 10), (0.95, 10), (0.99, 30)])
def test_auc_intervals_cover(shape, auc, positives):
    assert auc_coverage(shape, auc, positives, 8 * positives, runs=500) >= 0.89


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_auc_intervals_are_no_wider_than_they_need_be(level):
    assert auc_coverage("normal", 0.8, 200, 200, 2000, level) == same(level, abs=0.025)


def test_hanley_and_mcneil_get_an_interval_of_about_two_standard_errors_each_way():
    low, high = Scores(*hanley_mcneil()).roc_auc_interval()
    assert (round(low, 3), round(high, 3)) == (0.815, 0.941)
    assert (high - low) / 2 / 1.96 == same(0.0307, rel=0.05)


@pytest.mark.parametrize("data", [datasets.spam, datasets.tumours, datasets.mammograms])
def test_the_bundled_sets_get_intervals(data):
    s = data()
    assert s.roc_auc - 0.04 < s.roc_auc_interval().low < s.roc_auc < s.roc_auc_interval().high


@seeded
@given(scored(most=100))
def test_an_auc_interval_has_width_holds_the_estimate_and_stays_in_range(data):
    s = Scores(*data)
    interval = s.roc_auc_interval()
    if min(len(s.positives), len(s.negatives)) < 10:
        assert "Too few cases" in interval.reason
    else:
        assert 0 <= interval.low <= s.roc_auc <= interval.high <= 1
        mirror = Scores(*data, positive=0).roc_auc_interval()
        assert interval == same((1 - mirror.high, 1 - mirror.low))
        assert interval.low < interval.high


def test_perfect_separation_leaves_room_for_doubt():
    assert Scores([0] * 10 + [1] * 10, range(20)).roc_auc_interval() == same((0.722, 1), abs=1e-3)
    assert "positives: 9" in Scores([0] * 11 + [1] * 9, range(20)).roc_auc_interval().reason


@pytest.mark.parametrize("level", [0, 1, 95, -0.5, np.nan, "0.95", None, 0.9999999])
def test_a_bad_level_is_refused_even_where_there_is_no_interval(level):
    with pytest.raises(ValueError, match="level is"):
        table((0, 0, 0, 0)).interval("f1", level)
    with pytest.raises(ValueError, match="level is"):
        Scores([0, 1], [0, 1]).roc_auc_interval(level)


def test_an_unknown_metric_or_an_array_is_refused():
    with pytest.raises(ValueError, match="no interval for 'auc'.*'precision'"):
        table((1, 1, 1, 1)).interval("auc")
    with pytest.raises(ValueError, match="arrays"):
        Confusion(tp=[1, 2], fp=1, fn=1, tn=1).interval("f1")
