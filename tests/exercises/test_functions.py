from itertools import combinations

import numpy as np
import pytest

import metricslab as ml
from metricslab.exercises import WriteFunction


def marked(name, body, inputs="tp, fp, fn, tn"):
    """As in a notebook whose earlier cells have left some names behind."""
    notebook = {"precision": 25 / 30, "recall": 25 / 35, "rate": lambda: 1, "np": np}
    exec(f"def f({inputs}):\n " + body.replace("; ", "\n "), notebook)
    return ml.exercise(f"{name}-function").mark(notebook["f"])


F1 = "return 2 * tp / (2 * tp + fp + fn)"
SHARES = "p = tp / (tp + fp); r = tp / (tp + fn); "
PAIRS = "wins = sum((p > n) + (p == n) / 2 for p in positives for n in negatives); "


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("precision", "return tp / (tp + fp)", "formula is right"),
        ("f1", F1, "formula is right"),
        ("recall", "return tp / tp + fn", "around the bottom"),
        ("accuracy", "return tp + tn / (tp + fp + fn + tn)", "around the top:"),
        ("accuracy", "return tp + tn / tp + tn + fp + fn", "the top and the bottom"),
        ("f1", "return 2 * tp / 2 * tp + fp + fn", "around the bottom"),
        ("accuracy", "return 100 * (tp + tn) / (tp + fp + fn + tn)", "a percentage"),
        ("accuracy", "return tp + tn", "top of the fraction alone"),
        ("recall", "return (tp + fn) / tp", "upside down"),
        ("recall", "return tp // (tp + fn)", "`//`"),
        ("recall", "return round(tp / (tp + fn), 2)", "rounded"),
        ("recall", "return f'{tp / (tp + fn)}'", "That is text"),
        ("recall", "return tp, tp + fn", "one number"),
        ("recall", "return TP / (TP + FN)", "Write `tp`, not `TP`"),
        ("recall", "print(tp / (tp + fn))", "`print` only shows"),
        ("recall", "return tp / (tp + fn) if tp + fn else nan", 'Write `float("nan")`'),
        ("recall", "return tp / (tp + fn) if tp else np.nan", "catches too much"),
        ("recall", "return tp / (tp + fn) if tp + fn else 0", "is 0/0"),
        ("precision", "return 1 / (1 + fp / tp)", "divides by zero here"),
        ("f1", SHARES + "return 2 * p * r / (p + r)", "When TP is 0"),
        ("f1", "if tp == 0: return np.nan; " + SHARES + "return 2*p*r/(p+r)", "When TP is 0"),
        ("f1", "return 2 * P * R / (P + R)", "not know `P`"),
        ("f1", "return 2 * precision * recall / (precision + recall)", "`precision` comes from"),
        ("f1", "return 2 * precision(tp, fp, fn, tn)", "`precision` comes from"),
        ("f1", "return 2 * rate", "function as a number"),
        ("f1", "return 2 * tp / ((tp + fp)(tp + fn))", "put `*` between"),
        ("f1", "rate = rate(); return rate", "choose another name"),
        ("auc", PAIRS + "return wins", "number of pairs won"),
        ("auc", PAIRS + "return wins / len(positives) * len(negatives)", "around the bottom"),
        ("auc", PAIRS + "return wins / len(positives + negatives)", "number of cases"),
    ],
)
def test_a_usual_slip_is_named(name, body, message):
    result = marked(name, body, "positives, negatives" if name == "auc" else "tp, fp, fn, tn")
    assert result.state != "right" and message in result.mistake


LOOP = """for t in np.arange(1, 10) / 10:
  c = cost(y_true, y_score, t)
  if c < low: best, low = t, c"""


def cheapest(body, cost=None):
    notebook = {"np": np, "ml": ml}
    exec(cost or ml.exercise("lab-cost").code, notebook)
    exec(f"def cheapest(y_true, y_score):\n {body}", notebook)
    return ml.exercise("lab-threshold").mark(notebook["cheapest"])


def test_a_mistake_is_named_only_if_it_fits_every_case():
    for start, end in [("low = 99", "  return best"), ("best, low = 0.1, 0", " return best")]:
        result = cheapest(f"{start}\n {LOOP}\n{end}")
        assert result.state == "wrong" and "costs the most" not in result.mistake
    dearest = f"low = -1\n {LOOP.replace('<', '>')}\n return best"
    assert "costs the most" in cheapest(dearest).mistake
    assert not marked("recall", "return 0.37").mistake  # the first case's 7/19, rounded


@pytest.mark.parametrize("body", ["...", "return threshold", "return 1 / 0"])
def test_a_right_search_beside_a_wrong_cost_points_to_the_cost(body):
    search = f"low = 99\n {LOOP}\n return best"
    assert cheapest(search).state == "right"
    result = cheapest(search, cost=f"def cost(y_true, y_score, threshold): {body}")
    assert result.unclear and "Finish `cost`" in repr(result)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("for t in range(0.1, 1, 0.1): pass", "use a list"),
        ("return ml.Scores(y_true, y_score).at(0.5).FP", "no `.FP`"),
        ("return min(TRIED, key=lambda t: cost(y_true, y_score, 1 - t))", None),
        ("return cost(y_train, y_score, 0.5)", "`y_train` comes from outside"),
        ("return ml.Scores(y_true, y_score).at(0.5).fp", None),  # not the notebook's own fp
    ],
)
def test_the_labs_usual_slips_get_true_advice_or_none(body, message):
    earlier = "fp, y_train, TRIED = 3, np.ones(50), [0.1, 0.2]\n" + ml.exercise("lab-cost").code
    result = cheapest(body, cost=earlier)
    assert result.state in ("wrong", "raised")
    assert message in result.mistake if message else not result.mistake


def test_the_worked_auc_takes_a_lessons_arrays():
    notebook, inbox = {}, ml.datasets.inbox()
    exec(ml.exercise("auc-function").code, notebook)
    assert notebook["auc"](inbox.positives, inbox.negatives) == inbox.roc_auc


def test_an_unknown_slip_gets_no_name():
    assert not marked("accuracy", "return 3 + tp / tn").mistake


@pytest.mark.parametrize("name", ["accuracy", "precision", "recall", "f1"])
def test_only_the_right_guard_passes(name):
    *_def, test, _nan, formula = ml.exercise(f"{name}-function").code.split("\n")
    counts = ["tp", "fp", "fn", "tn"]
    for tested in (c for n in range(1, 5) for c in combinations(counts, n)):
        result = marked(name, f"if {'+'.join(tested)} == 0: return np.nan; {formula.strip()}")
        assert result.state == (
            "right" if {*tested} == {c for c in counts if c in test} else "wrong"
        )


@pytest.mark.parametrize(
    ("inputs", "tp", "fp"),
    [
        ("TP, TN, FP, FN", "TP", "FP"),
        ("fp, tp", "tp", "fp"),
        ("n_tn, n_fp, n_fn, n_tp", "n_tp", "n_fp"),
        ("true_pos, trueNeg, false_positives, false_neg", "true_pos", "false_positives"),
        ("a, b, c, d", "a", "b"),
        ("*, tp, fp, fn, tn", "tp", "fp"),
        ("tn, fn, fp, tp, digits=None", "tp", "fp"),
    ],
)
def test_inputs_may_have_other_names_and_another_order(inputs, tp, fp):
    body = f"return {tp} / ({tp} + {fp}) if {tp} + {fp} else np.nan"
    assert marked("precision", body, inputs).state == "right"


@pytest.mark.parametrize("inputs", ["a, tn, b, fn", "a"])
def test_inputs_that_cannot_be_told_apart_are_asked_about(inputs):
    result = marked("precision", "return a / (a + b)", inputs)
    assert result.unclear and "`tp, fp, fn, tn`" in repr(result)


def test_cases_may_hold_arrays_and_answers_need_not_be_shares():
    question = WriteFunction(
        text="?", answer=lambda y: y.sum(), cases=[{"y": np.array([2, 3])}], code=""
    )
    assert question.mark(lambda y: sum(y)).state == "right"
    assert question.mark(lambda y: len(y)).state == question.mark(lambda y: y).state == "wrong"


def test_a_stub_is_not_attempted_but_a_missing_return_is_wrong():
    def stub(tp, fp, fn, tn): ...

    def documented(tp, fp, fn, tn):
        """Later."""
        return ...

    def forgetful(tp, fp, fn, tn):
        tp / (tp + fp)

    question = ml.exercise("precision-function")
    assert question.mark(stub).state == question.mark(documented).state == "not attempted"
    assert "Replace the `...`" in repr(question.mark(stub))
    assert "name inside `check()`" in repr(question.mark(None))
    assert question.mark(forgetful).state == "wrong"
    assert "`return`" in repr(question.mark(forgetful))


def test_an_error_shows_the_learners_line_and_the_case():
    def precision(fn, tn, fp, tp):
        return tp / (tp + fp)

    result = ml.exercise("precision-function").mark(precision)
    assert result.state == "raised"
    for part in ("return tp / (tp + fp)", "ZeroDivisionError", "tp=0, fp=0, fn=0", 'float("nan")'):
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
