import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from metricslab import Scores, datasets
from metricslab.display.stops import stops, threshold_text
from tests.metrics.cases import scored, seeded


def check(s):
    found = stops(s)
    assert all(low < high for low, high in pairwise(found))
    assert (s.at(found[0]).flagged, s.at(found[-1]).flagged) == (len(s), 0)
    assert len(found) <= 45
    if len(s.thresholds) <= 41:
        assert len({s.at(t).flagged for t in found}) == len(s.thresholds), "an outcome is skipped"


@settings(seeded, max_examples=400)
@given(scored(most=300))
def test_any_scores_get_usable_stops(data):
    check(Scores(*data))


@pytest.mark.parametrize("n", [1, 5, 100])
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "longdouble"])
def test_neighbouring_scores_at_the_ends_of_a_dtype(dtype, n):
    limits = np.finfo("float64" if dtype == "longdouble" else dtype)
    for start, towards in [(limits.max, 0), (limits.min, 9), (0, 9), (1, 9)]:
        scores = np.full(n, start, dtype=dtype)
        for i in range(1, n):
            scores[i] = np.nextafter(scores[i - 1], scores.dtype.type(towards))
        check(Scores(np.arange(n) % 2, scores))


@pytest.mark.parametrize("model", ["logistic", "forest"])
def test_crowded_scores_get_stops_where_they_crowd(model):
    s = datasets.mammograms(model)
    check(s)
    assert np.abs(np.diff(s.at(stops(s)).recall)).max() < 0.25
    assert {0.5, 0.0015} <= set(stops(s, include=[0.0015]))


@pytest.mark.parametrize(
    ("s", "quoted"),
    [
        (datasets.inbox(), [0.4, 0.46, 0.5, 0.62, 0.84, 0.91]),
        (datasets.tumours(), [0, 0.02, 0.2, 0.5]),
        (datasets.mammograms(), [0.05]),
        (datasets.mammograms("naive_bayes"), [0.999]),
        (datasets.spam(), [0.001, 1]),
        (datasets.spam("naive_bayes"), [0.001, 0.999]),
    ],
)
def test_probabilities_get_plain_stops_and_those_that_the_lessons_quote(s, quoted):
    check(s)
    assert set(quoted) <= set(stops(s))
    for stop in stops(s):
        assert re.fullmatch(r"0|0\.\d{1,3}|1|above 1", threshold_text(s, stop))


def test_many_probabilities_keep_every_multiple_of_0_05():
    for s in (datasets.spam(), datasets.tumours(), datasets.mammograms()):
        assert {n / 20 for n in range(21)} <= set(stops(s))


def test_tiny_probabilities_of_both_classes_are_still_told_apart():
    s = Scores(np.arange(200) % 2, [*np.geomspace(1e-9, 1e-4, 199), 0.9])
    assert np.abs(np.diff(s.at(stops(s)).recall)).max() <= 0.26
