import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from metricslab import Scores, compare_auc
from tests.metrics.cases import hanley_mcneil, same, seeded
from tests.metrics.coverage import paired_rates


@seeded
@given(st.integers(0, 10_000), st.integers(10, 30), st.integers(10, 30), st.integers(2, 50))
def test_agrees_with_delongs_covariance_matrix_over_all_pairs(seed, m, n, values):
    random = np.random.default_rng(seed)
    truth = random.permutation([True] * m + [False] * n)
    scores = random.integers(values, size=(2, m + n)) + truth
    wins = (np.sign(scores[:, truth, None] - scores[:, None, ~truth]) + 1) / 2
    covariance = np.cov(wins.mean(axis=2)) / m + np.cov(wins.mean(axis=1)) / n
    difference, error = wins[0].mean() - wins[1].mean(), np.sqrt([1, -1] @ covariance @ [1, -1])
    result = compare_auc(Scores(truth, scores[0]), Scores(truth, scores[1]), level=0.9)
    assert result.difference == same(difference)
    assert result.p_value == same(2 * stats.norm.sf(abs(difference) / error))
    low, high = stats.norm.interval(0.9, difference, error)
    assert -1 <= result.interval.low <= low + 1e-12 and high - 1e-12 <= result.interval.high <= 1
    if difference:
        assert min(result.interval, key=abs) == same(min(low, high, key=abs))
    mirror = compare_auc(Scores(truth, scores[1]), Scores(truth, scores[0]), level=0.9)
    assert result.interval == same((-mirror.interval.high, -mirror.interval.low))


def test_against_a_constant_the_standard_error_is_hanley_and_mcneils_tables():
    truth, ratings = hanley_mcneil()
    result = compare_auc(Scores(truth, ratings), Scores(truth, 0 * ratings))
    assert round((result.difference - result.interval.low) / 1.96, 4) == 0.0307
    assert repr(result).startswith("Comparison(difference=0.3932, interval=Interval(low=0.333,")


@pytest.mark.parametrize("positives", [10, 50])
@pytest.mark.parametrize("shapes", [("normal", "normal"), ("normal", "wide")])
def test_equal_models_raise_about_five_false_alarms_in_a_hundred(shapes, positives):
    assert 0.02 < paired_rates(shapes, (0.75, 0.75), positives, 100, runs=1000)[0] < 0.09


@pytest.mark.parametrize("aucs", [(0.75, 0.6), (0.99, 0.95)])
def test_the_interval_covers_even_near_an_auc_of_1(aucs):
    assert 0.89 < paired_rates(("normal", "wide"), aucs, 20, 160, runs=500)[1] < 0.98


def test_the_same_ranking_is_no_evidence_of_a_difference():
    truth, ratings = hanley_mcneil()
    result = compare_auc(Scores(truth, ratings), Scores(truth, np.exp(ratings)))
    assert (result.difference, result.p_value) == (0, 1)
    assert "no spread" in result.interval.reason


@pytest.mark.parametrize(("positives", "reason"), [(0, "Too few"), (9, "Too few"), (10, "spread")])
def test_no_verdict_without_a_variance_to_trust(positives, reason):
    truth = np.arange(20) < positives
    result = compare_auc(Scores(truth, truth), Scores(truth, ~truth))
    assert np.isnan([result.p_value, *result.interval]).all()
    assert reason in repr(result)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (Scores([1, 0, 1], [1, 2, 3]), "not on the same cases"),
        (Scores([0, 1], [1, 2]), "not on the same cases"),
        ([1, 2, 3], "Pass two Scores"),
    ],
)
def test_scores_on_other_cases_are_refused(other, message):
    with pytest.raises(ValueError, match=message):
        compare_auc(Scores([0, 1, 1], [1, 2, 3]), other)
