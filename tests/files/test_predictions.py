import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from metricslab import PerClass, Scores
from metricslab.files import read_labels, read_predictions, read_scores

BOTH = " / 1,1,0.9 / 0,1,0.6 / 1,0,0.4 / 0,0,0.1"
CONFIDENT = " / 1,1,0.9 / 0,1,0.6 / 1,0,0.7 / 0,0,0.95"
PER_CLASS = " / cat,0.8,0.2 / dog,0.3,0.7 / dog,0.6,0.4"


@pytest.mark.parametrize(
    "header",
    [
        "y_true,y_pred,y_prob",
        " True Label ,Predicted-Label,PROBABILITY",
        "truth,.pred_class,.pred_1",
        "groundtruth,label,score",
        "label,prediction,confidence",
        "target,target (predicted),score",
        "标注类别名称,预测类别,概率",
    ],
)
def test_columns_are_found_by_name(saved, header):
    path = saved(header + BOTH)
    assert read_scores(path).y_score.tolist() == [0.9, 0.6, 0.4, 0.1]
    assert read_scores(path).roc_auc == 0.75
    assert read_labels(path).matrix.tolist() == [[1, 1], [1, 1]]


def test_scores_are_preferred_unless_labels_are_named(saved):
    path = saved("Sick,y_pred,y_prob" + BOTH)
    read = read_predictions(path, truth="sick")
    assert isinstance(read.result, Scores)
    assert (read.truth, read.column, read.positive, read.rows) == ("Sick", "y_prob", 1, 4)
    read = read_predictions(path, truth="sick", predicted="y_pred", positive="0")
    assert isinstance(read.result, PerClass)
    assert (read.column, read.positive, read.notes) == ("y_pred", 0, ())


def test_many_classes_use_the_labels(saved):
    read = read_predictions(saved("truth,pred,confidence / a,a,0.9 / b,c,0.4 / c,c,0.8"))
    assert (read.result.accuracy, read.positive) == (2 / 3, None)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("prediction,target / 0.2,0 / 0.7,1", "prediction"),
        ("label,score,probability / 0,-1.4,0.2 / 1,0.8,0.7", "probability"),
        ("label,0,1 / 0,0.8,0.2 / 1,0.3,0.7", "1"),
        ("label,p_-1,p_1 / -1,0.8,0.2 / 1,0.3,0.7", "p_1"),
        ("label,prob_spam / ham,0.2 / spam,0.7", "prob_spam"),
    ],
)
def test_the_positive_class_score_is_chosen(saved, text, column):
    read = read_predictions(saved(text))
    assert (read.column, read.result.y_score.tolist()) == (column, [0.2, 0.7])
    assert read.result.y_true.tolist() == [False, True]


@pytest.mark.parametrize("header", ["truth,cat,dog", "truth,P(cat),P(dog)"])
def test_a_column_for_each_class(saved, header):
    path = saved(header + PER_CLASS)
    assert read_scores(path, positive="Dog").y_score.tolist() == [0.2, 0.7, 0.4]
    assert read_scores(path, positive="cat").y_score.tolist() == [0.8, 0.3, 0.6]
    assert read_scores(path, score=header.split(",")[1]).classes == ("dog", "cat")


@pytest.mark.parametrize("name", ["confidence", "prediction_score", "score"])
@pytest.mark.parametrize("is_named", [False, True])
def test_confidence_in_the_predicted_class_is_turned_round(saved, name, is_named):
    path, score = saved(f"truth,pred,{name}" + CONFIDENT), name if is_named else None
    read = read_predictions(path, score=score)
    assert read.result.y_score.tolist() == [0.9, 0.6, 0.3, 0.05]
    assert "turned round" in read.notes[0]
    assert read_scores(path, score=score, positive=0).y_score.tolist() == [0.1, 0.4, 0.7, 0.95]


def test_confidence_out_of_a_hundred(saved):
    path = saved("truth,pred,confidence / 1,1,90 / 0,1,60 / 1,0,70")
    assert read_scores(path).y_score.tolist() == [90, 60, 30]


def test_high_scores_cut_at_a_high_threshold_stand_once_named(saved):
    path = saved("truth,pred,score / 1,1,0.9 / 0,0,0.6 / 1,0,0.7")
    with pytest.raises(ValueError, match="pass score='score'"):
        read_scores(path)
    assert read_scores(path, score="score").y_score.tolist() == [0.9, 0.6, 0.7]


def test_a_gap_in_labels_that_are_not_needed_is_no_obstacle(saved):
    assert read_scores(saved("truth,pred,score / 1,,0.9 / 0,0,0.2")).roc_auc == 1


@pytest.mark.parametrize("positive", [1, "1", 1.0, True])
@pytest.mark.parametrize(("no", "yes"), [("0.0", "1.0"), ("no", "yes"), ("False", "True")])
def test_positive_is_matched_by_meaning(saved, no, yes, positive):
    scores = read_scores(saved(f"truth,score / {no},0.2 / {yes},0.9"), positive=positive)
    assert scores.y_true.tolist() == [False, True]


@pytest.mark.parametrize(("label", "classes"), [("0", (0, 1)), ("no", ("no", "yes"))])
def test_a_file_without_positives(saved, label, classes):
    assert read_scores(saved(f"truth,score / {label},0.2")).classes == classes


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("sick,pred,score" + BOTH, {}, "truth= with one of: 'pred', 'score', 'sick'"),
        ("truth,actual,score" + BOTH, {}, "truth= with one of: 'actual', 'truth'"),
        ("bought,Label,Score" + CONFIDENT, {}, "truth= with one of: 'Label', 'bought'"),
        ("bought,Label,Score" + BOTH, {}, "truth= with one of: 'Label', 'bought'"),
        ("class,lived,pred / 1,1,1 / 2,0,0 / 3,1,0", {}, "truth= with one of: 'class', 'lived'"),
        ("truth,a,b" + BOTH, {}, "score= for scores, or predicted= for labels"),
        ("truth,pred,y_hat / 1,1,0 / 0,0,0", {}, "predicted= with one of: 'pred', 'y_hat'"),
        ("truth,prob,score / 1,0.9,0.8 / 0,0.2,0.3", {}, "score= with one of: 'prob', 'score'"),
        ("truth,score_1,score_2 / 1,0.9,0.8 / 0,0.2,0.3", {}, "Pass score="),
        ("truth,score_1,score_2 / 1,0.9,0.8 / 2,0.2,0.3", {"positive": 2}, "Pass score="),
        ("truth,pred,score" + BOTH, {"score": "risk"}, "no column 'risk'.*'pred'"),
        ("truth,score,score" + BOTH, {"score": "score"}, "More than one column"),
        ("truth,pred,score" + BOTH, {"truth": "truth", "score": "truth"}, "named twice"),
        ("truth,cat,dog" + PER_CLASS, {}, "positive= with one of: 'cat', 'dog'"),
        ("truth,score / 1,0.2 / 2,0.9", {}, "positive= with one of: 1, 2"),
        ("truth,cat,dog" + PER_CLASS, {"positive": "cow"}, "not among the labels"),
        (
            "truth,cat,dog" + PER_CLASS,
            {"score": "cat", "positive": "dog"},
            "scores the class 'cat'",
        ),
        ("truth,prob_0 / 1,0.2 / 0,0.9", {}, "scores the class 0"),
        ("truth,pred,score" + BOTH, {"positive": 0}, "other class's score"),
        ("truth,confidence / 1,0.9 / 0,0.8", {}, "may be the confidence"),
        ("truth,said,confidence" + CONFIDENT, {"score": "confidence"}, "cannot be turned"),
        ("truth,pred,confidence" + CONFIDENT + " / 1,0,0.4", {}, "cannot be turned"),
        ("truth,pred,score" + CONFIDENT + " / 1,,0.8", {}, "Row 6 of column 'pred'"),
        ("truth,score / a,0.1 / b,0.2 / c,0.3 / a,0.1 / b,0.2", {"score": "score"}, "Row 4.*3 lab"),
        ("truth,p_x,p_y / 0,0.1,0.9 / 1,0.2,0.8 / 2,0.3,0.7", {}, "no predicted labels"),
    ],
)
def test_what_is_not_certain_is_asked(saved, text, arguments, message):
    with pytest.raises(ValueError, match=message):
        read_predictions(saved(text), **arguments)


NAMES = st.sampled_from(["truth", "label", "pred", "score", "confidence", "p_1", "0", "a", ""])
CELLS = st.sampled_from(["0", "1", "1", "0.7", "0.5", "yes", "no", "a", "", "NA", "9%", '"', "inf"])


@settings(
    derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), max_examples=300
)
@given(st.tuples(NAMES, NAMES), st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=4))
def test_any_table_is_refused_or_read_with_every_row(saved, header, rows):
    path = saved("\n".join(map(",".join, [("y_true", *header), *rows])))
    try:
        read = read_predictions(path)
    except ValueError as error:
        assert type(error) is ValueError and str(error).endswith(".")
    else:
        if '"' not in path.read_text(encoding="utf-8"):
            assert read.rows == sum(map(any, rows))
