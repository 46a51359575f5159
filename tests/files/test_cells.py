import numpy as np
import pandas as pd
import pytest

from metricslab import read_labels, read_scores


def with_scores(cells):
    return "truth;score / " + " / ".join(f"{i % 2};{cell}" for i, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["7%", "57,5 %", "0"], [0.07, 0.575, 0]),
        (["1E-3", " −2.5 ", "０.５"], [0.001, -2.5, 0.5]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["0"] * 200 + ["0.125"], [0] * 200 + [0.125]),
        (["0.1", "0.10000000000000002"], [0.1, 0.10000000000000002]),
    ],
)
def test_numbers(saved, cells, numbers):
    assert read_scores(saved(with_scores(cells))).y_score.tolist() == numbers


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        *((["0.1", bad], "'score' .* in row 3") for bad in ["", "NaN", "inf", "1_0", "1 250"]),
        (["?", "0.1", "?"], r"\(2 in all\): 2, 4"),
        (["?"] * 21, r"\(21 in all\): 2, 3, .* 21, …"),
        (["?"] * 20, r" 21\.$"),
        (["0.1", "?"], r"there\.$"),
        (["0.5", "(0.7)"], "row 3. Each case needs a number"),
        (["7%", "45"], "row 3.*% sign"),
        (["1", "1,234"], "row 3.*thousands"),
        (["987", "1,234"], "row 3.*thousands"),
        (["987", "1.234"], "row 3.*thousands"),
        (["0,5", "1.234"], "row 3.*thousands"),
        (["987"] * 200 + ["1.234"], "row 202.*thousands"),
    ],
)
def test_doubtful_numbers(saved, cells, message):
    with pytest.raises(ValueError, match=message):
        read_scores(saved(with_scores(cells)))


@pytest.mark.parametrize(
    ("no", "yes"),
    [("no", "Yes"), ("FALSE", "TRUE"), ("N", "Y"), ("F", "T"), ("否", "是"), (0, 1), (-1, 1)],
)
def test_yes_is_positive_and_keeps_its_spelling(saved, no, yes):
    scores = read_scores(saved(f"truth,y_prob / {yes},0.9 / {no},0.2"))
    assert scores.classes == (no, yes)
    assert scores.roc_auc == 1


@pytest.mark.parametrize(
    ("rows", "classes", "matrix"),
    [
        ("1.0,1 / 0.0,1 / 0e+00,0", (0, 1), [[1, 1], [0, 1]]),
        ("CAT,cat  / cat, Cat. / cat,dog / dog,dog", ("cat", "dog"), [[2, 1], [0, 1]]),
        ("yes,1 / no,1 / no,0", ("no", "yes"), [[1, 1], [0, 1]]),
        ("None,None / Mild,None", ("Mild", "None"), [[0, 1], [0, 1]]),
        ("NA,NA / EU,NA", ("EU", "NA"), [[0, 1], [0, 1]]),
        ("+,+ / -,+", ("+", "-"), [[1, 0], [1, 0]]),
        ("7,7 / 007,7 / 007,007", ("007", "7"), [[1, 1], [0, 1]]),
        ("T,T / F,N / N,F", ("F", "N", "T"), [[0, 1, 0], [1, 0, 0], [0, 0, 1]]),
        ("M,m / m,B / M,M / B,b", ("B", "M"), [[1, 0], [1, 2]]),
        ("a,A / b,b / c,c", (*"abc",), np.eye(3).tolist()),
        ("a,a / A,A / b,b / B,B / ox,Ox", (*"ABab", "ox"), np.eye(5).tolist()),
        ("0,0 / -1,0", (-1, 0), [[0, 1], [0, 1]]),
        ("no,yes", ("no", "yes"), [[0, 1], [0, 0]]),
        ("a,a / b,b / a,c / a,d", (*"abcd",), [[1, 0, 1, 1], [0, 1, 0, 0], [0] * 4, [0] * 4]),
        ("cat ,cat / dog,dog", ("cat", "dog"), [[1, 0], [0, 1]]),
        ("+1,+1 / +0,+1", (0, 1), [[0, 1], [0, 1]]),
        ("a,a / b,c / b,b", (*"abc",), [[1, 0, 0], [0, 1, 1], [0, 0, 0]]),
        ("1,1 / x,1 / x,x", ("1", "x"), [[1, 0], [1, 1]]),
        ("-1,-1 / 0,1 / 1,1", (-1, 0, 1), [[1, 0, 0], [0, 0, 1], [0, 0, 1]]),
        ('1,1 / "1,000",1', ("1", "1,000"), [[1, 0], [1, 0]]),
        ("a,a / A,a / b,b / B,B / c,c", (*"ABabc",), [[0, 0, 1, 0, 0], *np.eye(5)[1:].tolist()]),
        ("pos,pos / neg,neg / mid,neg", ("mid", "neg", "pos"), [[0, 1, 0], [0, 1, 0], [0, 0, 1]]),
    ],
)
def test_labels(saved, rows, classes, matrix):
    result = read_labels(saved("truth,pred / " + rows))
    assert (result.classes, result.matrix.tolist()) == (classes, matrix)


def test_what_was_done_to_labels_is_said(saved, capsys):
    read_labels(saved("truth,pred / Cat,cat / None,None"))
    assert capsys.readouterr().err.splitlines() == [
        "The labels 'Cat', 'cat' were read as one class.",
        "'None' was read as a class, not as a missing value.",
    ]


@pytest.mark.parametrize("positive", [1, "1", 1.0, True])
@pytest.mark.parametrize(("no", "yes"), [("0.0", "1.0"), ("no", "yes"), ("False", "True")])
def test_positive_is_matched_by_meaning(saved, no, yes, positive):
    scores = read_scores(saved(f"truth,score / {no},0.2 / {yes},0.9"), positive=positive)
    assert scores.y_true.tolist() == [False, True]


@pytest.mark.parametrize(
    ("label", "classes"), [("0", (0, 1)), ("no", ("no", "yes")), ("false", ("false", "true"))]
)
def test_a_file_without_positives(saved, label, classes):
    assert read_scores(saved(f"truth,score / {label},0.2")).classes == classes
    assert read_scores(saved(f"truth,score / {label},0.2"), positive=1).classes == classes


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        *((f"cat,cat / {gap},cat", "row 3.*needs a label") for gap in ["", "?", "nan", "#DIV/0!"]),
        ("1,1 / 0,0 / 1,NA", "'pred' holds 'NA' in row 4"),
        ("yes,yes / None,no", "row 3.*needs a label"),
        ("1,1 / 0.5,0", "row 3.*a score, not a label"),
        ("cat,0 / dog,1 / cow,2", "same codes"),
        ("1,0 / 2,1", "same codes"),
        ("1,1 / 0,0 / 1,87 / 1,55 / 0,12", "same codes"),
    ],
)
def test_doubtful_labels(saved, rows, message):
    with pytest.raises(ValueError, match=message):
        read_labels(saved("truth,pred / " + rows))


def test_the_positive_class_may_be_no_but_not_a_stranger(saved):
    path = saved("truth,score / no,0.2 / yes,0.9")
    assert read_scores(path, positive=0).classes == ("yes", "no")
    with pytest.raises(ValueError, match="not among the labels"):
        read_scores(path, positive="spam")
    with pytest.raises(ValueError, match="Say which one"):
        read_scores(saved("truth,score / None,0.2 / Mild,0.9"))


def test_the_values_of_a_data_frame():
    assert read_scores(pd.DataFrame({"y": [False], "score": [0.2]})).classes[1] is True
    with pytest.raises(ValueError, match="row 1.*needs a label"):
        read_labels(pd.DataFrame({"y": pd.array(["cat", None], "string"), "pred": "cat"}))


def test_ids_are_not_taken_for_classes():
    ids = pd.DataFrame({"truth": range(2001), "pred": range(2001)})
    assert len(read_labels(ids[1:])) == 2000
    with pytest.raises(ValueError, match="over 2,000 different values"):
        read_labels(ids)
