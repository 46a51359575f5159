from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from metricslab import Confusion, Scores
from metricslab.language import listed

TRUTH = [0, 1, 1]


@pytest.mark.parametrize(
    "scores",
    [
        [0.1, np.nan, 0.3],
        [0.1, None, 0.3],
        [0.1, Decimal("NaN"), 0.3],
        pd.array([0.1, None, 0.3], dtype="Float64"),
        pd.array([1, None, 3], dtype="Int64"),
        pd.array([True, None, False], dtype="boolean"),
        pd.Series([0.1, None, 0.3], dtype="category", index=[7, 8, 9]),
        np.ma.array([0.1, 0.2, 0.3], mask=[0, 1, 0]),
    ],
)
def test_a_missing_score_is_found_by_position(scores):
    with pytest.raises(ValueError, match="y_score has a missing value at position 1"):
        Scores(TRUTH, scores)


@pytest.mark.parametrize(
    "labels",
    [
        [0, np.nan, 1],
        [0, None, 1],
        ["a", np.nan, "b"],
        ["a", " ", "b"],
        np.array(["a", "", "b"]),
        pd.array(["a", None, "b"], dtype="string"),
        pd.array([True, None, False], dtype="boolean"),
        pd.Categorical(["a", None, "b"]),
    ],
)
def test_a_missing_label_is_found_by_position(labels):
    with pytest.raises(ValueError, match="y_true has a missing value at position 1"):
        Scores(labels, [1, 2, 3])
    with pytest.raises(ValueError, match="y_pred has a missing value at position 1"):
        Confusion.from_labels(TRUTH, labels)


@pytest.mark.parametrize(
    ("truth", "scores", "message"),
    [
        (TRUTH, [0.1, np.inf, 0.3], "infinite at position 1"),
        (TRUTH, [0.1, 0.2, -np.inf], "infinite at position 2"),
        (TRUTH, [0, 10**400, 1], "too large for a float at position 1"),
        (TRUTH, np.full((3, 2), 0.5), r"shape \(3, 2\). Pass one column"),
        (TRUTH, [[0.1, 0.2, 0.3]], r"shape \(1, 3\)"),
        (TRUTH, [[0.1], [0.2, 0.3], [0.4]], "rows of y_score differ"),
        (TRUTH, [0.1, 0.2], "y_true has 3 values but y_score has 2"),
        (TRUTH, 0.5, "y_score is a single float"),
        (TRUTH, {0.1, 0.2, 0.3}, "y_score is a single set"),
        (TRUTH, ["0.1", "0.2", "0.3"], "'0.1' at position 0, which is not a number"),
        (TRUTH, [1j, 2, 3], "not a number"),
        (TRUTH, [0.5, 2**53, 2**53 + 1], "too large for a float at position 2"),
        (TRUTH, np.array([0, -(2**53) - 1, 1]), "too large for a float at position 1"),
        (TRUTH, pd.array([0, 1, 2**60], dtype="Int64"), "too large for a float at position 2"),
        (TRUTH, [0, 1, 1 + Decimal("1e-20")], "cannot tell them apart"),
        ([], [], "y_true is empty"),
        ("011", TRUTH, "y_true is a single str"),
        ([1.0, 0.25, 0.5], TRUTH, "0.25 at position 1, which is a score"),
        (pd.Series([[0], [1], [1]]), TRUTH, "holds lists"),
        ([0, 1, 2], TRUTH, "found 3: 0, 1, 2"),
        ([1, "1", 0], TRUTH, "found 3: '1', 0, 1"),
        (["cancer", "healthy", "healthy"], TRUTH, "'cancer', 'healthy'.*positive="),
        ([1, 2, 2], TRUTH, "are 1, 2.*positive="),
        (["0", "1", "1"], TRUTH, "positive="),
    ],
)
def test_bad_input_is_named(truth, scores, message):
    with pytest.raises(ValueError, match=message):
        Scores(truth, scores)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [(["a", "b"], "c"), (["Spam", "Spam"], "spam"), ([1, 1], "1"), ([0, 1], [1]), ([0, 1], 2)],
)
def test_a_positive_that_is_not_a_label_is_refused(labels, positive):
    with pytest.raises(ValueError, match="not among the labels"):
        Confusion.from_labels(labels, labels, positive=positive)


@pytest.mark.parametrize(
    "scores",
    [
        [Decimal("0.1"), Decimal("0.2"), Decimal("0.3")],
        [Fraction(1, 3), Fraction(1, 2), 1],
        [2**53 - 2, 2**53 - 1, 2**53],
        [1e30, 1e31, 1e300],
        range(3),
    ],
)
def test_unusual_numbers_keep_their_order(scores):
    assert Scores([0, 1, 0], scores).roc_auc == 0.5
    assert Scores(TRUTH, scores).roc_auc == 1


def test_a_long_list_of_labels_is_cut_short():
    assert listed("abcd", most=2) == "'a', 'b', …"
