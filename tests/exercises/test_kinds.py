import re
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import metricslab as ml
from metricslab.exercises import Choose, Compute, FindThreshold
from metricslab.language import speaking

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
        "10 of 13",
        "10 out of 13",
        "1,000 of 1,300",
        "800 of 1,040",
        "76.9 percent",
        "77 per cent",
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
    [(76.9, "write 0.125"), (0.8, "not exact enough"), ("0.76", "not exact enough")]
    + [(text, "not one number") for text in ("1/0", "nan", "1e999", "9" * 5000, True, [0.769])]
    + [("__import__('sys').exit()", "not one number"), ("(8+2)/13", "Calculate it")]
    + [("20/(20+6)", "Calculate it"), ("77", "write 0.125")]
    + [(text, "forget to divide") for text in ("40", "9.5", "370", "10 cases")]
    + [
        (text, "not one number") for text in ("3 thousand", "2 out", "3 fifths", "3万", "4个百分点")
    ],
)
def test_an_unclear_answer_is_queried_and_not_marked(answer, query):
    result = TEN_THIRTEENTHS.mark(answer)
    assert result.state == "not attempted" and query in repr(result)


@pytest.mark.parametrize("answer", [0.77, "77%"])
def test_digits_that_fit_a_mistake_too_need_another(answer):
    assert "another digit" in repr(replace(TEN_THIRTEENTHS, mistakes={"No.": 0.7728}).mark(answer))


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


KINDS = ["f1-by-hand", "cost-by-hand", "pr-slip", "roc-threshold", "f1-function", "draw-roc"]
ONE_OF_EACH = [ml.exercise(name) for name in KINDS]


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("0123456789.,/%e- ") | st.floats())
def test_no_typed_answer_raises(answer):
    assert {q.mark(answer).state for q in ONE_OF_EACH} <= {"not attempted", "right", "wrong"}


def test_a_threshold_says_why_it_falls_short():
    question = ml.exercise("recall-threshold")
    assert re.search(r"TP = 201, .* FN = 11, and recall is 0.948\.", repr(question.mark(0.2)))
    assert "recall is 0.948113." in repr(replace(question, minimum=0.9482).mark(0.2))
    assert "recall must be at least 0.95" in repr(question.mark(0.2))
    assert "not met" in repr(question.mark(0.5))
    assert "at most 0.94" in repr(replace(question, maximum=0.94, minimum=0).mark(0.2))
    assert "does better" in repr(question.mark(0.1))


def test_with_no_step_only_the_very_best_threshold_passes():
    scores = ml.Scores([0, 1, 1, 0, 1], [-3, 0.411, 0.412, 0.41, 7])
    q = FindThreshold(text="?", scores=scores, goal=lambda c: c.tp, metric="precision", minimum=1)
    passing = [t for t in (0.41, 0.4105, 0.411, 0.412) if q.mark(t).state == "right"]
    assert passing == [0.4105, 0.411]
    assert replace(q, step=0.5).mark(0.5).state == "right"


def test_a_count_may_have_its_unit_but_a_threshold_is_no_count():
    question = ml.exercise("first-try")
    assert {question.mark(a).state for a in ("4 mistakes", "4个", "4 次", "4个错误")} == {"right"}
    assert ml.exercise("cost-by-hand").mark("390 coins").state == "right"
    assert question.mark("0.4").unclear and "is a threshold" in repr(question.mark("0.4"))


def test_a_known_mistake_in_percent_is_asked_about():
    assert "write 0.125" in repr(ml.exercise("accuracy-by-hand").mark("20"))


def test_titles():
    titles = [ml.exercise(name).card().title for name in ("auc-by-hand", "which-column")]
    assert titles == [
        "Exercise: AUC by hand",
        "Optional exercise: Which column holds the scores?",
    ]
    assert TEN_THIRTEENTHS.card().title == "Exercise"


def test_unknown_names_get_a_way_out():
    with pytest.raises(ValueError, match="Do you mean 'f1-by-hand'"):
        ml.exercise("f1_by_hand")
    with pytest.raises(ValueError, match="start, accuracy"):
        ml.progress("04")


def test_exercises_load_no_drawing_library():
    code = (
        "import sys, metricslab as ml; ml.exercise('pr-threshold').check(0.1)._repr_html_();"
        "sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_option_may_be_named_in_full_or_by_its_short_form():
    question = ml.exercise("name-the-outcome")
    assert {question.mark(a).state for a in ("FN", "False negative.")} == {"right"}
    assert {question.mark(a).state for a in ("fp", "a")} == {"wrong"}
    assert all(question.mark(a).unclear for a in ("negative", "false neg", "not FN", "n"))
    assert ml.exercise("pr-slip").mark("0.23").state == "right"
    with pytest.raises(ValueError, match="one letter"):
        question.read("FN")  # as the worksheet reads it


@pytest.mark.parametrize("spoken", ["en", "zh"])
def test_a_word_or_two_out_of_an_option_is_not_marked(spoken):
    with speaking(spoken):
        for q in (ml.exercise(name) for name in ("accuracy-new-case", "auc-slip", "tuning-slip")):
            words = re.findall(r"[a-zA-Z]{2,}|[一-龥]{2}", " ".join(q.options))
            assert all(q.mark(a).unclear for a in [*words, *map(" ".join, pairwise(words))])


@pytest.mark.parametrize(
    ("state", "answers"),
    [
        ("right", ["0.7692", "0.76923", "0.76919", "76.92%", "50/65"]),
        ("wrong", ["0.7701", "0.7683", "0.7693", "0.7691", "0.7690", "77.01%", "0.768", "77/100"]),
        ("not attempted", ["0.769", "0.77", "76.9%", "0.8"]),
    ],
)
def test_the_places_that_are_asked_for_must_be_right(state, answers):
    assert {ml.exercise("f1-slip").mark(answer).state for answer in answers} == {state}


@pytest.mark.parametrize(
    ("answer", "typed"),
    [(25, "25%"), (25, "0.25"), (25, "1/4"), (25.0, "25%"), (76.92, "76.9%"), (150, "150%")],
)
def test_a_percentage_for_a_plain_number_is_asked_about(answer, typed):
    question = Compute(text="What percentage?", answer=answer)
    assert question.mark(typed).unclear and "no % sign" in repr(question.mark(typed))
    assert question.mark(answer).state == "right" and question.mark("40%").state == "wrong"


@pytest.mark.parametrize("answer", ["UURURU", "u u r u r u", "↑↑→↑→↑", "上，上，右，上，右，上"])
def test_a_curve_is_typed_as_its_steps(answer):
    assert ml.exercise("draw-roc").mark(answer).state == "right"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("UUURRU", "step 3. That case is negative"),
        ("URUUUR", "step 2. That case is positive"),
        ("URURUU", "from the lowest score"),
        ("RRURUR", "swapped"),
        ("UURUR", "4 steps up and 2 to the right"),
        ("0.625", "U for up"),
    ],
)
def test_a_wrong_curve_is_explained(answer, message):
    result = ml.exercise("draw-roc").mark(answer)
    assert result.state != "right" and message in repr(result)


def test_a_verdict_shows_the_learners_own_curve():
    first, second = (ml.exercise("draw-roc").mark(a) for a in ("RRUUUU", "RUUUUR"))
    assert "(0, 0), (0.5, 0), (1, 0), (1, 0.25), (1, 0.5), (1, 0.75), (1, 1)" in repr(first)
    assert len({re.search('src="(.*?)"', r._repr_html_())[1] for r in (first, second)}) == 2
