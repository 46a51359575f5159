"""Names decide, values never do: one model, saved in many ways, is read rightly or not at all."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import metricslab as ml
from metricslab.tools.files import names

pytestmark = pytest.mark.filterwarnings("error")

RANDOM, N = np.random.default_rng(1), 200
Y = (RANDOM.random(N) < 0.35) * 1
MARGIN = 2.1 * Y + RANDOM.normal(size=N) - 1.3
P = (1 / (1 + np.exp(-2 * MARGIN))).round(9)
OTHER = 1 / (1 + np.exp(-MARGIN - RANDOM.normal(size=N)))
HALF, TUNED, BY_FOLD = ((cut <= P) * 1 for cut in (0.5, 0.2, np.resize([0.2, 0.5, 0.7], N)))
CONFIDENCE, HIGH = np.maximum(P, 1 - P), 0.5 + 0.4 * P.round(9)
FEATURES = {"id": range(N), "age": RANDOM.integers(18, 80, N), "paid": RANDOM.integers(0, 2, N)}
PETS, K = np.array(["cat", "dog", "fish"]), RANDOM.integers(0, 3, N)
TABLE = np.exp(RANDOM.normal(size=(N, 3)) + 2 * np.eye(3)[K])
TABLE /= TABLE.sum(axis=1, keepdims=True)
TOP = TABLE.argmax(axis=1)
EACH = {"p_cat": TABLE[:, 0], "p_dog": TABLE[:, 1], "p_fish": TABLE[:, 2]}
BY_PET = {"fish": "p_fish", "Cat": "p_cat", "dog": "p_dog"}

# The right results: AUC, and accuracy.
AUC = roc_auc_score(Y, P)
AT_HALF, AT_TUNED, NO_CUT = (AUC, np.mean(Y == HALF)), (AUC, np.mean(Y == TUNED)), (AUC, None)
LABELS, MANY_LABELS = (None, np.mean(Y == HALF)), (None, np.mean(K == TOP))
MANY = roc_auc_score(K, TABLE, multi_class="ovr"), np.mean(K == TOP)
NAMED = {"truth": "y", "score": "p"}


def table(*more, **columns):
    return pd.DataFrame(dict(*more) | columns)


def words(flags, no="ham", yes="spam"):
    return np.where(flags, yes, no)


def stacked(name, values, **columns):
    parts = [table({name: v}, **columns, y=Y, p=p) for v, p in zip(values, [P, OTHER], strict=True)]
    return pd.concat(parts, ignore_index=True)


def result(report):
    shown = report.headline
    return pytest.approx((shown.get("ROC AUC", shown.get("macro AUC")), shown.get("accuracy")))


def asked(source, read=ml.report, **arguments):
    with pytest.raises(ValueError, match="Each row must be one case") as error:
        read(source, **arguments)
    return str(error.value)


def changed(question, df, *answers):
    """The table after the question's lines of pandas, with each ? filled in."""
    code = "\n".join(re.findall(r"^    (df = .*)$", question, re.MULTILINE))
    for answer in answers:
        code = re.sub(r"'\?'|\?", repr(answer), code, count=1)
    scope = {"ml": ml, "df": df}
    exec(code, scope)
    return scope["df"]


READ = {
    "standard names": (table(id=range(N), y_true=Y, y_score=P), {}, AT_HALF),
    "in any case": (table({"Row ID": range(N), "True-Label": Y, "Y.PROB": P}), {}, AT_HALF),
    "IDs": (table({"Unnamed: 0": range(N)}, userID=range(N), y=Y, prob=P), {}, AT_HALF),
    "Chinese": (table(编号=range(N), 真实类别=words(Y, "否", "是"), 得分=P), {}, AT_HALF),
    "labels only": (table(actual=Y, predicted=HALF), {}, LABELS),
    "a little below a half": (table(y=Y, prob=0.49 + P / 2), {"threshold": 0.74}, AT_HALF),
    "own labels": (table(y=Y, pred=TUNED, prob=P), {}, AT_TUNED),
    "own labels, all alike": (table(y=Y, pred=0 * Y, prob=P), {}, (AUC, 1 - Y.mean())),
    "a threshold": (table(y=Y, pred=TUNED, prob=P), {"threshold": 0.5}, AT_HALF),
    "rounded": (
        table(y=Y, pred=HALF, prob=P.round(1)),
        {},
        (roc_auc_score(Y, P.round(1)), LABELS[1]),
    ),
    "percent": (table(y=Y, prob=1 + 99 * P), {}, NO_CUT),
    "high scores that agree": (table(y=Y, pred=TUNED, score=HIGH), {}, AT_TUNED),
    "high scores, named": (table(y=Y, score=HIGH), {"score": "score"}, (AUC, Y.mean())),
    "the truth named": (table(ill=Y, score=P), {"truth": "ILL"}, AT_HALF),
    "both named": (table(FEATURES, y=Y, label=HALF, score=OTHER, p=P), NAMED, AT_HALF),
    "labels beside a named score": (table(FEATURES, y=Y, p=P, pred=TUNED), NAMED, AT_TUNED),
    "unknown labels are unused": (table(y=Y, p=P, decision=TUNED), NAMED, AT_HALF),
    "named labels stand alone": (table(y=Y, new=HALF, prob=OTHER), {"predicted": "new"}, LABELS),
    "named, they need not agree": (
        table(y=Y, p=P, pred=BY_FOLD),
        NAMED | {"predicted": "pred"},
        (AUC, np.mean(Y == BY_FOLD)),
    ),
    "never turned round": (table(y=Y, p=1 - P), NAMED, (1 - AUC, 1 - LABELS[1])),
    "an exact name first": (table(y=Y, P=OTHER, p=P), NAMED, AT_HALF),
    "confidence": (table(y=Y, pred=HALF, c=CONFIDENCE), {"confidence": "c"}, AT_HALF),
    "in percent": (table(y=Y, pred=HALF, c=100 * CONFIDENCE), {"confidence": "c"}, AT_HALF),
    "among many": (table(y=K, pred=TOP, c=TABLE.max(axis=1)), {"confidence": "c"}, MANY_LABELS),
    "each class": (table(EACH, pet=PETS[K]), {"truth": "pet", "score": BY_PET}, MANY),
    "each class, with labels": (
        table(EACH, y=PETS[K], own=PETS[K]),
        {"score": BY_PET, "predicted": "own"},
        (MANY[0], 1),
    ),
    "each of two": (table(y=Y, a=P, b=1 - P), {"score": {1: "a", 0: "b"}}, AT_HALF),
    "folds": (table(fold=np.arange(N) % 5, y=Y, p=P), NAMED, AT_HALF),
    "numbered folds": (table(fold_id=np.arange(N) % 5, y=Y, p=P), NAMED, AT_HALF),
    "another model's column": (table(y=Y, p=P, model_b=OTHER, word_count=K), NAMED, AT_HALF),
    "a text that starts with total": (
        table(text=["total waste", *range(1, N)], y=Y, p=P),
        NAMED,
        AT_HALF,
    ),
    "one set": (table(split="test", count=1, y=Y, p=P), NAMED, AT_HALF),
    "blank IDs": (table(id=[None, None, *range(N - 2)], y=Y, prob=P), {}, AT_HALF),
    "an empty column": (table(notes=None, y=Y, prob=P), {}, AT_HALF),
    "average as a value": (table(grade=["average"] * N, y=Y, p=P), NAMED, AT_HALF),
    "a model's column": (table(y=Y, model=HALF), {"predicted": "model"}, LABELS),
}


@pytest.mark.parametrize("name", READ)
def test_a_table_is_read_by_its_names(saved, name):
    df, arguments, right = READ[name]
    assert result(ml.report(df, **arguments)) == right
    assert result(ml.report(saved(df), **arguments)) == right


# A table, what was named, a part of the cause, and the arguments that the question shows.
UNKNOWN = "no standard name: "
ASKED = {
    "a flag for right": (
        table(actual=Y, model=HALF, prediction_correct=Y == HALF),
        {},
        UNKNOWN + "'model', 'prediction_correct'",
        "truth='actual', score='?'",
    ),
    "part of a name": (table({"y": Y, "prob.0": 1 - P}), {}, UNKNOWN, "truth='y', score='?'"),
    "more than a name": (table(y=Y, case_score=P), {}, UNKNOWN, "truth='y', score='?'"),
    "a baseline's label": (
        table(label=HALF, churned=Y, p=P),
        {"score": "p"},
        UNKNOWN + "'churned'",
        "truth='label'",
    ),
    "a feature called score": (
        table(y=Y, score=HIGH, xgb=P),
        {"truth": "y"},
        UNKNOWN,
        "score='score'",
    ),
    "outputs named, but not the truth": (
        table(label=HALF, churned=Y, p=P, own=HALF),
        {"score": "p", "predicted": "own"},
        UNKNOWN + "'churned'",
        "truth='label'",
    ),
    "old and new": (table(y=Y, old_pred=TUNED, new=HALF), {}, UNKNOWN, "truth='y', score='?'"),
    "a confidence": (
        table(y=Y, pred=HALF, confidence=CONFIDENCE),
        {},
        UNKNOWN + "'confidence'",
        "truth='y', predicted='pred'",
    ),
    "two truths": (table(y=Y, label=HALF, prob=P), {}, "for truth=", "truth='?', score='prob'"),
    "two scores": (table(y=Y, score=MARGIN, prob=P), {}, "for score=", "truth='y', score='?'"),
    "named and standard": (table(y=Y, p=P, prob=P), {"score": "p"}, "for score=", "truth='y'"),
    "two predictions": (table(y=Y, p=P, pred=Y, y_pred=Y), NAMED, "each be", "predicted='?'"),
    "no truth": (
        table(pred=HALF, prob=P),
        {},
        "Which",
        "truth='?', score='prob', predicted='pred'",
    ),
    "no output": (table(id=range(N), y=Y), {}, "Which", "truth='y', score='?'"),
    "scores as labels": (table(y=Y, prediction=P), {}, "not a label", "truth='y', score='?'"),
    "no threshold": (
        table(y=Y, pred=HALF, score=CONFIDENCE),
        {},
        "No threshold",
        "truth='y', predicted='pred'",
    ),
    "the other class": (
        table(y=Y, pred=HALF, prob=1 - P),
        {"truth": "y"},
        "No threshold",
        "predicted='pred'",
    ),
    "high scores": (table(y=Y, score=[0.5, *HIGH[1:]]), {}, "a half", "truth='y', score='?'"),
    "high percents": (table(y=Y, score=100 * HIGH), {}, "a half", "truth='y', score='?'"),
    "high, with one label": (
        table(y=Y, pred=0 * Y, score=HIGH),
        {},
        "a half",
        "truth='y', predicted='pred'",
    ),
    "one score for many": (
        table(y=K, pred=TOP, score=P),
        {},
        "suits only two",
        "truth='y', predicted='pred'",
    ),
    "a lone confidence": (table(y=Y, c=CONFIDENCE), {"confidence": "c"}, "predicted=", "truth='y'"),
}


@pytest.mark.parametrize("name", ASKED)
def test_the_question_shows_arguments_to_add_and_never_a_call(name):
    df, named, cause, arguments = ASKED[name]
    question = asked(df, **named)
    assert cause in question.splitlines()[0] and "ml." not in question
    assert question.splitlines()[-4] == "    " + arguments


def test_values_never_change_what_is_suggested():
    for scores in (P, 1 - P, RANDOM.random(N)):
        question = asked(table(actual=Y, a=scores, b=HALF))
        assert "    truth='actual', score='?'\n" in question and "positive=" not in question


def test_the_question_lists_the_columns_with_values_from_all_over():
    question = asked(table(ill=sorted(Y), note="a\n" + "b" * 99, age=range(N)))
    assert "    'ill': 0, 1\n    'note': 'a\\nbbb" in question and "b" * 30 not in question
    assert "    'age': 0, 4, 8, 12\n" in question
    wide = asked(pd.DataFrame(np.ones((3, 3000), int)))
    assert "    19: 1\n    … and 2,960 more\n    2980: 1\n" in wide


def test_a_mistyped_name_is_not_offered_twice():
    question = asked(table(y=Y, prob=P), truth="y", score="porb")
    assert "no column 'porb'" in question and "Add this" not in question


def test_each_reader_asks_for_what_it_needs():
    assert "\n    truth='y', score='?'\n" in asked(table(y=Y, pred=HALF), ml.read_scores)
    assert asked(table(y=Y, prob=P), ml.read_labels).endswith("truth='y', predicted='?'")
    assert ml.read_labels(table(y=Y, pred=HALF, score=CONFIDENCE)).accuracy == LABELS[1]


@pytest.mark.parametrize(
    ("df", "cause", "answers"),
    [
        (stacked("Set", ["test", "train"]), "'test', 'train'", ["test"]),
        (stacked("model", ["a", None]), "mix different", ["a"]),
        (stacked("repeat", [1, 2]), "mix different", [1]),
        (stacked("Model Name", "ab"), "mix different", ["a"]),
        (stacked("data_split", ["test", "train"]), "mix different", ["test"]),
        (stacked("is_train", [False, True]), "mix different", [False]),
        (stacked("gene", "ab", ID_patient=range(N)), "'ID_patient'", ["gene", "a"]),
        (pd.concat({"a": table(y=Y, p=P), "b": table(y=Y, p=P).rename(str)}), "'a', 'b'", ["a"]),
        (table(y=[*Y, 1], p=[*P, 0.5]).rename({N: "Total (n=200)"}), "totals", []),
        (stacked("gene", "ab", patient_id=range(N)), "ID 0 .* 'patient_id'", ["gene", "a"]),
        (stacked("gene", "ab").set_axis([*range(N)] * 2), "'df.index'", ["gene", "a"]),
        (pd.concat({g: table(g=g, y=Y, p=P) for g in "ab"}), "'df.index'", ["g", "a"]),
        (table(y=Y, p=P, pred=BY_FOLD), "No threshold", []),
        (table(y=Y, p=P, prediction=OTHER), "not a label", []),
        (table(who=[*range(N), "Total:"], y=[*Y, 1], p=[*P, 0.5]), "Row 200 .* totals", []),
        (table(who=["平均", *range(N)], y=[1, *Y], p=[0.5, *P]), "Row 0 .* totals", []),
    ],
)
def test_named_columns_still_stop_and_the_line_of_pandas_works(df, cause, answers):
    question = asked(df, **NAMED)
    assert re.search(cause, question.splitlines()[0])
    assert result(ml.report(changed(question, df, *answers), **NAMED)) == AT_HALF
    assert len(ml.report(df["y"], df["p"]).result) == len(df)


@pytest.mark.parametrize(
    "df", [table(y=Y, p=P, store_id=K), table(y=Y, p=P).set_axis([*range(N // 2)] * 2)]
)
def test_cases_that_only_share_an_id_have_a_way_out(df):
    way_out = re.search(r"cases differ, pass (.*)\.\n", asked(df, **NAMED))[1]
    assert result(ml.report(eval(way_out), **NAMED)) == AT_HALF


def test_a_last_label_is_a_total_only_if_it_is_far_above_the_others():
    assert len(ml.read_labels(table(y=[0, 1, 1, 2], pred=[0, 1, 2, 2]))) == 3
    assert len(ml.read_labels(table(y=[0, 1, 1, 9], pred=[0, 1, 9, 9]))) == 3
    df = table(y=[0, 1, 1, 1, 3], pred=[1, 0, 1, 1, 3])
    assert ml.read_labels(changed(asked(df), df)).accuracy == 0.5


def test_a_blank_for_a_word_has_quotation_marks_and_one_for_a_number_has_none():
    assert "df[df['run'] == '?']" in asked(stacked("run", "ab"), **NAMED)
    assert "df[df['run'] == ?]" in asked(stacked("run", [1, 2]), **NAMED)


def test_a_table_of_counts_is_repeated_as_the_question_says(saved):
    path = saved(table(实际=Y, 判断=HALF).value_counts().reset_index(), "utf-16-le")
    named = {"truth": "实际", "predicted": "判断"}
    question = asked(path, encoding="utf-16-le", **named)
    assert result(ml.report(changed(question, None), **named)) == LABELS


def test_other_codes_are_replaced_as_the_question_says():
    df = table(y=words(Y), pred=np.sort(HALF))
    mended = changed(asked(df), df, "ham", "spam")
    assert ml.read_labels(mended).accuracy == np.mean(np.sort(HALF) == Y)


def test_several_models_come_from_one_table():
    df = table(FEATURES, ill=Y, pred=Y, a=P, b=OTHER)
    report = ml.report(df, truth="ill", score=["a", "b"], threshold={"a": 0.2, "b": 0.7})
    assert report.counts["a"] == ml.Confusion.from_labels(Y, TUNED)
    assert report.counts["b"] == ml.Confusion.from_labels(Y, OTHER >= 0.7)
    assert report.notes == ["Columns not used: 'age', 'paid', 'pred'."]
    assert report.facts["column of scores"] == "a, b"
    alone = ml.report(df, truth="ill", score=["a"], threshold={"a": 0.2})
    assert alone.counts == {"a": report.counts["a"]}


def test_a_model_gives_the_same_counts_beside_one_with_more_digits():
    df = table(y=[0, 1], a=np.float32([0.2, 0.7]), b=[0.1, 0.9])
    assert ml.report(df, score=["a", "b"], threshold=0.7).counts["a"].tp == 1


@pytest.mark.parametrize("whole", [1, 100])
def test_a_confidence_becomes_the_positive_classs_score_and_keeps_its_ties(whole):
    df = table(y=[0, 0, 1, 1], pred=[0, 0, 1, 1], c=np.array([1, 0.7, 0.3, 0]) * whole)
    scores = ml.read_scores(df, confidence="c").y_score
    assert scores.tolist() == [0, 0.3 * whole, 0.3 * whole, 0]


def test_totals_are_sought_only_near_the_ends():
    df = table(note=words(np.arange(N) == 5, "x", "sum"), y=Y, p=P)
    assert len(ml.read_scores(df, **NAMED)) == N
    assert "totals" in asked(df[1:], **NAMED)


def test_a_class_that_no_case_has_can_still_be_predicted():
    report = ml.report(table(EACH, y=PETS[K])[K < 2], score=BY_PET)
    assert report.result.accuracy == np.mean((K == TOP)[K < 2])


@pytest.mark.parametrize(
    ("df", "arguments", "message"),
    [
        (table(y=Y, p=P), {"truth": "y", "score": "y"}, "each column once"),
        (table(y=Y, p=P, c=P), {"score": "p", "confidence": "c"}, "not both"),
        (table(y=Y, p=P, c=P), NAMED | {"confidence": "c"}, "not both"),
        (table(y=Y, a_b=P, ab=P), {"truth": "y", "score": "AB"}, "no column 'AB'"),
        (table(y=Y, p=P), {"truth": "y", "score": []}, r"no column \[\]"),
        (table(y=words(Y), p=P), NAMED, "'ham', 'spam'.*positive="),
        (table(y=words(Y), pred=words(Y), c=P), {"confidence": "c"}, "'ham', 'spam'.*positive="),
        (table(y=words(Y), pred=words(HALF), prob=P), {"positive": "x"}, "not among the labels"),
        (table(y=K, pred=TOP), {"positive": "malignant"}, "Leave out positive= .* every class"),
        (table(y=Y, pred=HALF, c=10 * CONFIDENCE), {"confidence": "c"}, "runs from 0"),
        (table(y=Y, pred=HALF, c=[9.5, *CONFIDENCE[1:]]), {"confidence": "c"}, "'9.5' in row 0"),
        (table(y=Y, pred=HALF, c=-P), {"confidence": "c"}, "runs from 0"),
        (table(y=Y, pred=HALF, c=P + 100), {"confidence": "c"}, "runs from 0"),
        (table(y=Y, a=P, b=P), {"score": {"one": "a", "two": "b"}}, "pass a list"),
        (table(y=Y, a=-MARGIN, b=3 * MARGIN), {"score": {0: "a", 1: "b"}}, "not probabilities"),
        (table(y=Y, a=P, b=P, c=Y), {"score": ["a", "b"], "predicted": "c"}, "leave out predicted"),
        (table(y=Y, p=[[0.1, 0.9]] * N), NAMED, "needs a number"),
        (table(y=Y, p=P, words=[None] + [["a"]] * (N - 1)), {}, "no standard name"),
        (table(y=Y, p=P, words=["all"] + [np.ones(2)] * (N - 1)), {}, "no standard name"),
        (table(y=Y, p=P, words=[1] + [[2]] * (N - 1)), {}, "no standard name"),
        (table(y=Y, p=P), {"truth": pd.Series(Y), "score": "p"}, "no column"),
        (table(y=Y, p=pd.array([None, *Y[1:]], "Int64")), NAMED, "row 0.*needs a number"),
        (table(y=Y, p=[np.inf, *P[1:]]), NAMED, "row 0.*needs a number"),
        (table(y=Y, p=[None, None, *P[2:]], g=[None, None, *HALF[2:]]), NAMED, "'p'.*: 0, 1.$"),
    ],
)
def test_bad_input_names_the_way_out(df, arguments, message):
    with pytest.raises(ValueError, match=message):
        ml.report(df, **arguments)


def test_read_scores_takes_one_model():
    with pytest.raises(ValueError, match="use ml.report"):
        ml.read_scores(table(y=Y, a=P, b=P), score=["a", "b"])


def test_the_readers_say_what_they_skipped_merged_and_left(saved, capsys):
    path = saved("Title / id,y,p,q / 1,Yes,0.9,0.1 /  / id,y,p,q / 2,yes,0.6,0.2 / 3,no,0.1,0.3")
    ml.read_scores(path, **NAMED)
    assert capsys.readouterr().err.splitlines() == [
        "The text above row 2 was skipped.",
        "Rows skipped, as they are blank or repeat the header: 2.",
        "The labels 'Yes', 'yes' were read as one class.",
        "Columns not used: 'q'.",
    ]


def test_a_data_frame_of_any_types_is_read_and_left_as_it_was():
    df = table(y_true=pd.Categorical(Y > 0), y_pred=pd.array(HALF, "Int64"), y_prob=P)
    df = df.astype({"y_prob": "Float64"}).set_index("y_true")
    before = df.copy()
    assert result(ml.report(df)) == AT_HALF
    assert result(ml.report(table(id=range(N), y=Y, prob=P).set_index("id", drop=False))) == AT_HALF
    assert ml.read_scores(pd.DataFrame(np.c_[Y, P]), truth=0, score=1).roc_auc == pytest.approx(AUC)
    pd.testing.assert_frame_equal(df, before)


HEADINGS = st.sampled_from(["truth", "pred", "score", "id", "n", ""])
CELLS = st.sampled_from(["0", "1", "1", "0.7", "0.2", "yes", "no", "a", "", "NA", "9%", "inf"])


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), max_examples=40)
@given(st.tuples(*[HEADINGS] * 2), st.lists(st.tuples(*[CELLS] * 3), max_size=5))
def test_any_table_is_read_with_every_row_or_the_message_names_columns(saved, header, rows):
    path = saved("\n".join(map(",".join, [("y_true", *header), *rows])))
    try:
        scores = ml.read_scores(path)
    except ValueError as error:
        assert re.search("[Cc]olumn|positive=|no rows", str(error))
    else:
        assert len(scores) == sum(map(any, rows))


def test_the_manual_lists_every_standard_name():
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
    for job in names.JOBS:
        row = re.search(rf"^\| `{job}=` \| (.*)$", manual, re.MULTILINE)[1]
        assert re.findall("`(.+?)`", row) == names.STANDARD[job].split()
