import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import metricslab as ml
from metricslab.exercises import Choose, Compute, kinds

TEN_THIRTEENTHS = Compute(text="?", answer=10 / 13)


@pytest.mark.parametrize(
    "answer",
    [0.769, 10 / 13, "10/13", " 10 / 13 ", "76.9%", "76,9 %", "0,769", ".769", 0.7689, 0.77, "77%"]
    + [np.float32(0.769), np.float64(10 / 13), np.array(0.769), Fraction(10, 13), Decimal("0.769")]
    + [
        "０．７７",
        "７７％",
        "１０／１３",
        "0。769",
        "０，７６９",
        "= 0.769.",
        "7.69e-1",
        "“0.769”",
    ],
)
def test_what_a_teacher_would_accept(answer):
    assert TEN_THIRTEENTHS.mark(answer).state == "right"


@pytest.mark.parametrize("answer", [0.7728, "0.75", 0.7, 1, 0, "-0.769", "13/10", "769%", "0.769%"])
def test_what_a_teacher_would_not(answer):
    assert TEN_THIRTEENTHS.mark(answer).state == "wrong"


@pytest.mark.parametrize(
    ("answer", "query"),
    [(76.9, "Do you mean 76.9%?"), (0.8, "too rough"), ("0.76", "too rough")]
    + [(text, "does not read") for text in ("1/0", "nan", "1e999", "9" * 5000, True, [0.769])]
    + [("__import__('sys').exit()", "does not read"), ("20/(20+6)", "does not read")],
)
def test_an_unclear_answer_is_queried_and_not_marked(answer, query):
    result = TEN_THIRTEENTHS.mark(answer)
    assert result.state == "not attempted" and query in repr(result)


@pytest.mark.parametrize("answer", [0.77, "77%"])
def test_digits_that_fit_a_mistake_too_need_another(answer):
    assert "another digit" in repr(ml.exercise("f1-slip").mark(answer))


def test_an_exact_answer_needs_no_more_digits():
    question = Compute(text="?", answer=4 / 5, mistakes={"No.": 0.83})
    assert question.mark(0.8).state == "right"
    assert question.mark(0.83).mistake == "No."


def test_a_small_answer_is_not_met_by_zero_or_its_neighbour():
    question = Compute(text="?", answer=0.0004)
    assert [question.mark(a).state == "right" for a in ("0.04%", "0.00", "0.001")] == [1, 0, 0]


def test_a_count_is_exact_and_may_have_thousands():
    question = Compute(text="?", answer=1200)
    assert {question.mark(a).state for a in ("1,200", "1 200", 1200.0, "１２００")} == {"right"}
    assert {question.mark(a).state for a in (1201, "1199.9", "1,2")} == {"wrong"}


@pytest.mark.parametrize("answer", ["b", " B ", "(b)", "b.", "（Ｂ）", "b、"])
def test_a_letter(answer):
    question = Choose(text="?", options={"no": "Because.", "yes": "Indeed."}, answer="B")
    assert question.mark(answer).state == "right"
    assert all(question.mark(other).unclear for other in ("c", "ab", "()", 2))


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("0123456789.,/%e- ") | st.floats())
def test_no_typed_answer_raises(answer):
    for name in ("f1-by-hand", "cost-by-hand", "pr-slip", "roc-threshold", "f1-function"):
        assert ml.exercise(name).mark(answer).state in ("not attempted", "right", "wrong")


def test_a_threshold_says_why_it_falls_short():
    question = ml.exercise("recall-threshold")
    assert "0.948 (201 of 212)" in repr(question.mark(0.2))
    assert "not met" in repr(question.mark(0.2))
    assert "does better" in repr(question.mark(0.1))


def test_a_stub_is_not_attempted_but_a_missing_return_is_wrong():
    def stub(tp, fp, fn, tn): ...

    def documented(tp, fp, fn, tn):
        """Later."""
        return ...

    def forgetful(tp, fp, fn, tn):
        tp / (tp + fp)

    question = ml.exercise("precision-function")
    assert question.mark(stub).state == question.mark(documented).state == "not attempted"
    assert question.mark(forgetful).state == "wrong"
    assert "`return`" in repr(question.mark(forgetful))


def test_an_error_shows_the_learners_line_and_the_case():
    def precision(fn, tn, fp, tp):
        return tp / (tp + fp)

    result = ml.exercise("precision-function").mark(precision)
    assert result.state == "raised"
    for part in ("return tp / (tp + fp)", "ZeroDivisionError", "tp=0, fp=0, fn=3", 'float("nan")'):
        assert part in repr(result)


def test_zero_for_undefined_is_wrong():
    result = ml.exercise("precision-function").mark(lambda a, b, c, d: a / (a + b) if a else 0)
    assert result.state == "wrong" and "returned 0, but should return nan" in repr(result)


def test_a_function_cannot_spoil_the_cases():
    question = ml.exercise("auc-function")
    question.mark(lambda positives, negatives: positives.clear())
    assert question.cases[0]["positives"] == [0.8, 0.3]


def test_a_learners_text_stays_text():
    html = ml.exercise("f1-function").mark(lambda *counts: "<b>$x$ `y`")._repr_html_()
    assert "&lt;b&gt;<span>$</span>x<span>$</span> `y`" in html


def test_progress_follows_the_last_check(monkeypatch):
    monkeypatch.setattr(kinds, "latest", {})
    ml.exercise("f1-by-hand").check("0.675")
    ml.exercise("f1-by-hand").check("0.6")
    ml.exercise("f1-slip").check("0.7728")
    assert repr(ml.progress("f1")).splitlines()[:5] == [
        "Core exercises done: 1 of 3",
        "Exercise | Kind | So far",
        "f1-by-hand | core | ✓ done",
        "f1-slip | core | ✗ look at it again",
        "f1-function | optional | ○ not attempted",
    ]


def test_unknown_names_get_a_way_out():
    with pytest.raises(ValueError, match="Do you mean 'f1-by-hand'"):
        ml.exercise("f1_by_hand")
    with pytest.raises(ValueError, match="start, accuracy"):
        ml.progress("04")


def test_exercises_load_no_drawing_library():
    code = (
        "import sys, metricslab as ml; ml.exercise('pr-threshold').check(0.1)._repr_html_();"
        "sys.exit('matplotlib' in sys.modules or 'ipywidgets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
