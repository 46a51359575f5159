import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import metricslab as ml

pytestmark = pytest.mark.filterwarnings("error")

RANDOM = np.random.default_rng(0)
TRUTH = np.arange(400) % 2
SCORE = 1 / (1 + np.exp(1 - 2 * TRUTH - RANDOM.normal(size=400)))


@pytest.fixture
def page(tmp_path):
    def saved(*arguments, **options):
        ml.report(*arguments, **options).save(tmp_path / "report.html")
        return (tmp_path / "report.html").read_text("utf-8")

    return saved


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (
            [ml.datasets.mammograms()],
            "97.7% of cases are of one class, so an accuracy of 0.984 says",
        ),
        ([ml.datasets.mammograms()], "AUC is 0.919 but average precision is 0.615"),
        ([ml.datasets.mammograms()], "would raise F1 from 0.533 to 0.6"),
        (
            [ml.Confusion(tp=15, fp=0, fn=15, tn=900)],
            "very uncertain: precision 0.796 to 1.000; rec",
        ),
        ([ml.Confusion(tp=99, fp=3, fn=1, tn=99)], "false alarms: 3 of 4"),
        ([np.arange(400) > 8, SCORE], "no better than always giving the commonest answer, 0.978"),
        ([list("aaaabc"), list("abcbbc")], "Accuracy is 0.500: no better than always giving"),
        ([list("abc"), list("bca")], "Every prediction is wrong"),
        ([TRUTH, np.where(SCORE > 0.5, 0.9, 0.1)], "only two values"),
        ([ml.Scores(TRUTH, SCORE > 0.5)], "only two values"),
        ([TRUTH, np.full(400, 0.3)], "Every case has the same score"),
        ([TRUTH, 1 - SCORE], "which is below 0.5"),
        ([TRUTH, (np.arange(400) // 2) / 200], "no better than guessing"),
        ([TRUTH, (SCORE + 2 * TRUTH) / 3], "a perfect ranking"),
        ([[0, 1, 0, 1], [0.6, 0.4, 0.7, 0.1]], "random scores could also give an AUC of 0.000"),
        ([[0] * 99 + [1] * 3, range(102, 0, -1)], "which is below 0.5"),
        ([TRUTH, SCORE / 10], "Nothing is flagged"),
        ([[0, 0, 0], [0.1, 0.2, 0.7]], "all of one class"),
        ([list("abc"), list("abb")], "never predicts these classes: 'c'"),
        ([list("abc"), list("abd")], "never occur in the truth: 'd'"),
        ([list("ab"), list("ab")], "pass positive= with one of: 'a', 'b'"),
        (ml.datasets.page_blocks()[:2], "Macro F1 is 0.776 but micro F1 is 0.960"),
    ],
)
def test_a_sentence_appears_for_its_data_and_not_for_healthy_data(arguments, sentence):
    assert sentence in repr(ml.report(*arguments))
    assert sentence not in repr(ml.report(TRUTH, SCORE))


def test_a_perfect_model_gets_no_warning_that_its_numbers_deny():
    assert ml.report(ml.Confusion(tp=29, fp=0, fn=0, tn=900)).findings == []


def test_luck_and_near_ties_get_no_remark():
    assert "other class" not in repr(ml.report([0, 1, 0, 1], [0.6, 0.4, 0.7, 0.1]))
    assert "perfect" not in repr(ml.report([0, 1], [0.2, 0.7]))
    assert "Most mistakes" not in repr(ml.report(ml.Confusion(tp=99, fp=51, fn=50, tn=99)))


def test_no_advice_rests_on_a_ranking_that_may_be_luck():
    shown = repr(ml.report([0] * 75 + [1] + [0] * 24, np.arange(100) / 100))
    assert "random scores could" in shown and not re.search("raise F1|average precision is", shown)


def test_advice_can_be_followed(page):
    s = ml.datasets.mammograms()
    t, best = re.search(
        r"Threshold (\S+), in place of 0.5, would raise F1 from \S+ to (\S+)\. ", repr(ml.report(s))
    ).groups()
    assert f"{ml.report(s, threshold=float(t)).counts.f1:.3f}" == best
    assert "undefined=" not in page(list("abc"), list("abb"))


def test_random_scores_get_no_false_leads():
    for score in np.random.default_rng(1).random((4, 400)):
        shown = repr(ml.report(TRUTH, score))
        assert "no better than guessing" in shown and not re.search("raise F1|below 0.5", shown)


def test_scores_get_metrics_intervals_and_baselines(page):
    shown = re.sub("<[^>]+>", " ", page(ml.datasets.tumours()))
    low, high = ml.datasets.tumours().at(0.5).interval("recall")
    assert re.search(rf"recall +0\.811 +{low:.3f} to {high:.3f} +0\.000 +1\.000", shown)
    assert re.search(r"accuracy +0\.891 .* 0\.627 +0\.373", shown)
    assert re.search(r"average precision +0\.937 +0\.373", shown)
    assert "“malignant”: 212 (37.3%)" in shown


def test_the_page_needs_nothing_else_and_has_every_threshold(page):
    shown = page(ml.datasets.mammograms(), title="<March>")
    assert not re.search('(href|src)="(?!data:)', shown) and "See lesson" not in shown
    assert "<h1>&lt;March&gt;</h1>" in shown and 'type="range"' in shown
    assert len({*re.findall(r"At threshold (\S+),", shown)}) > 20


def test_a_lesson_is_a_link_only_where_its_notebook_is(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(
        "IPython.display.display", lambda data, raw: shown.append(data["text/html"])
    )
    monkeypatch.chdir(tmp_path)
    report = ml.report(ml.Confusion(tp=90, fp=1, fn=10, tn=99))
    report._ipython_display_()
    (tmp_path / "03_recall.ipynb").touch()
    report._ipython_display_()
    assert "(See lesson 3.)" in shown[0] and '<a href="03_recall.ipynb">lesson 3</a>' in shown[1]


def test_predict_proba_is_taken_as_it_comes():
    both, words = np.c_[1 - SCORE, SCORE], np.array(["no", "ok"])[TRUTH]
    auc = pytest.approx(roc_auc_score(TRUTH, SCORE))
    assert ml.report(TRUTH, both).result.roc_auc == auc
    assert ml.report(TRUTH, np.log(both)).result.roc_auc == auc
    assert (
        ml.report(words, both[:, ::-1], classes=["ok", "no"], positive="ok").result.roc_auc == auc
    )
    truth, _labels, table, classes = ml.datasets.page_blocks()
    report = ml.report(truth, table, classes=classes)
    assert report.result.accuracy == np.mean(np.array(classes)[table.argmax(axis=1)] == truth)
    assert report.headline["macro AUC"] == pytest.approx(ml.multiclass_auc(truth, table, classes))
    one = ml.report(truth, table, classes=classes, positive=classes[2]).result
    assert one.roc_auc == pytest.approx(roc_auc_score(truth == classes[2], table[:, 2]))


def test_models_stand_side_by_side_with_their_paired_comparison(page):
    a, b = ml.Scores(TRUTH, SCORE), ml.Scores(TRUTH, SCORE + np.cos(np.arange(400)))
    c = ml.Scores(TRUTH, SCORE + np.sin(np.arange(400)) / 1000)
    shown, gap = page({"weak": b, "<a>": a}), ml.compare_auc(a, b)
    assert "“&lt;a&gt;” ranks better than “weak”" in shown and shown.count("<img") == 2
    assert f"<b>{gap.difference:.3f}</b><br><small>{gap.interval.low:.3f} to" in shown
    assert "do not show whether" in repr(ml.report({"a": a, "c": c}))


def text_of(html):
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def test_each_model_is_judged_at_its_own_threshold_with_counts_and_baselines():
    models = {"a": ml.Scores(TRUTH, SCORE), "always say no": ml.Scores(TRUTH, SCORE / 4)}
    report = ml.report(models, threshold={"always say no": 0.1, "a": 0.8})
    a, b = (ml.Confusion.from_labels(TRUTH, t <= SCORE) for t in (0.8, 0.4))
    assert report.counts == {"a": a, "always say no": b}
    shown = text_of(report.sections["Each model at its threshold"])
    assert f"threshold 0.8 0.1 – – TP hit {a.tp} {b.tp} 0 200 FN miss {a.fn} {b.fn} 200 0" in shown
    assert re.search(rf"recall {a.recall:.3f} .* {b.recall:.3f} .* 0.000 1.000 specificity", shown)
    assert "“a” · At threshold 0.8: The model misses" in repr(report)
    assert ml.report(models, threshold=0.8).counts["a"] == a


def test_no_remark_argues_against_a_threshold_that_was_chosen():
    s = ml.datasets.mammograms()
    assert "raise F1" in repr(ml.report(s))
    assert "raise F1" not in repr(ml.report(s, threshold=0.5))
    assert "raise F1" not in repr(ml.report(ml.datasets.tumours(), threshold=1 / 6))
    own = pd.DataFrame({"y": s.y_true, "score": s.y_score, "pred": s.y_score >= 0.5})
    assert "raise F1" not in repr(ml.report(own))


def test_a_model_that_misses_most_positives_is_told_so():
    remarks = repr(ml.report(ml.Confusion(tp=200, fn=800, fp=1500, tn=97_500)))
    assert "misses 80.0% of the positives: 800 of 1,000" in remarks and "false alarms" in remarks
    assert "of the positives" not in repr(ml.report(ml.Confusion(tp=50, fn=50, fp=9, tn=99)))


def test_the_saved_page_names_its_threshold_and_needs_no_python(page, tmp_path):
    shown = text_of(page(ml.datasets.tumours()).partition("<main>")[2].partition("</noscript")[0])
    assert "0.950 ROC AUC 0.891 accuracy At threshold 0.5 0.887 precision At threshold 0.5" in shown
    assert "At threshold 0.5: Most mistakes" in shown and "At threshold 0.5 not flagged" in shown
    assert "Open the file in a web browser" in shown and "=" not in shown
    (tmp_path / "gbk.csv").write_bytes(
        ("y,pred\n" + "正常,正常\n垃圾邮件,正常\n" * 20).encode("gbk")
    )
    for source in [{"a": ml.Scores(TRUTH, SCORE)}, tmp_path / "gbk.csv"]:
        assert "=" in repr(ml.report(source))
        assert "=" not in text_of(page(source).partition("<main>")[2])


def test_saving_says_which_data_it_wrote(page, tmp_path, capsys):
    (tmp_path / "mine.csv").write_text("y,score\n1,0.8\n0,0.3\n")
    page(tmp_path / "mine.csv")
    assert re.search("file: mine.csv\n.*cases: 2\n", capsys.readouterr().out, re.DOTALL)


@pytest.mark.parametrize(
    ("truth", "output", "job"),
    [
        (["no", "Yes", "yes", "no"], [0.1, 0.8, 0.3, 0.6], "score"),
        (["no", "yes", "yes", "no"], ["N", "Y", "N", "N"], "pred"),
        (["no", "yes", "yes", "no"], [0, 1, 0, 0], "pred"),
        (["no", "yes", "yes", "no"], [-1, 1, -1, -1], "pred"),
        ([0, 1, 1, 0], ["0", "1", "0", "0"], "pred"),
        (["cat", "dog", "fox", "fox"], ["Cat", "dog ", "FOX", "dog"], "pred"),
    ],
)
def test_labels_mean_the_same_in_arrays_as_in_a_table(truth, output, job):
    table, arrays = ml.report(pd.DataFrame({"y": truth, job: output})), ml.report(truth, output)
    assert (arrays.headline, arrays.notes) == (table.headline, table.notes)
    assert arrays.headline["accuracy"] == (0.5 if job == "score" else 0.75)


def test_yes_is_positive_in_predict_proba_too():
    words, both = np.array(["no", "yes"])[TRUTH], np.c_[SCORE, 1 - SCORE]
    assert ml.report(words, both, classes=["yes", "no"]).counts == ml.report(TRUTH, SCORE).counts
    assert ml.report(TRUTH, both[:, ::-1], positive="yes").counts == ml.report(TRUTH, SCORE).counts


def test_too_few_cases_for_an_auc_interval_says_so():
    assert (
        "Too few cases" in ml.report(ml.datasets.inbox()).sections["Ranking, over all thresholds"]
    )


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, lambda v: np.reshape(v, (-1, 1))])
def test_labels_and_scores_are_told_apart_in_any_container(wrap):
    truth, c = wrap([0, 0, 1, 1]), ml.Confusion(tp=1, fp=0, fn=1, tn=2)
    assert ml.report(truth, wrap([0, 0, 0, 1])).result == c
    assert ml.report(truth, wrap([0.0, 0.0, 0.0, 1.0])).result == c
    assert ml.report(wrap(list("nnyy")), wrap(list("nnny")), positive="y").result == c
    assert ml.report(truth, wrap([0, 0.2, 0.3, 1])).result.at(0.5) == c
    assert ml.report(wrap(list("nnyy")), wrap([1, 2, 3, 4]), positive="y").result.roc_auc == 1


def test_many_classes_and_many_labels_get_their_own_reports(page):
    assert "always say “text”" in page(*ml.datasets.page_blocks()[:2])
    assert "all labels right" in page(*ml.datasets.digits()[:2])
    assert "most often mistaken for" in page(range(50), [0, *range(49)])
    one = ml.report(*ml.datasets.page_blocks()[:2], positive="graphic").result
    assert (one.tp, one.fp, one.fn) == (16, 5, 12)


def test_no_threshold_is_invented():
    assert "threshold: 0.5, the usual one" in repr(ml.report(TRUTH, SCORE))
    for scores in (100 * SCORE, 1.2 * SCORE - 0.1):
        report = ml.report(TRUTH, scores)
        assert report.counts is None and report.explorer and "pass threshold=" in repr(report)
        assert [*report.headline] == ["ROC AUC", "average precision"]
    report = ml.report(TRUTH, SCORE, threshold=0.20495976678555686)
    assert "threshold: 0.205\n" in repr(report)
    assert report.counts == ml.Scores(TRUTH, SCORE).at(0.20495976678555686)


def test_a_files_names_and_labels_stay_text(page, tmp_path):
    path = tmp_path / "a&b.csv"
    path.write_text("<u>真$</u>,p\n<b>猫</b>,0.9\n$x$,0.2\n$x$,0.6\n", "utf-8")
    shown = page(path, truth="<u>真$</u>", score="p", positive="<b>猫</b>")
    assert "a&amp;b.csv" in shown and "&lt;u&gt;真" in shown and "&lt;b&gt;猫" in shown
    assert "<u>" not in shown and "<b>猫" not in shown
    assert "$x$" not in shown.partition("<form")[0]  # the text, where MathJax would look


def test_saving_says_what_it_wrote_and_loses_nothing(tmp_path, capsys):
    report, path = ml.report(ml.Confusion(tp=1, fp=2, fn=3, tn=4)), tmp_path / "report.html"
    report.save(path)
    report.save(path)
    first = path.read_bytes()
    ml.report(ml.Confusion(tp=4, fp=3, fn=2, tn=1)).save(path)
    assert first == (tmp_path / "report-old-1.html").read_bytes() != path.read_bytes()
    shown = capsys.readouterr().out
    assert shown.count(f"Saved {path}") == 3 and shown.count("report-old-1.html") == 1
    with pytest.raises(ValueError, match="ends in .html"):
        report.save(tmp_path / "report.pdf")
    for content in [path.read_bytes().replace(b"Metrics", b"My notes"), b"y_true,y_score\n"]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match="already there"):
            report.save(path)
        assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([TRUTH], {}, r"Pass report\(y_true, y_score\)"),
        ([TRUTH, SCORE], {"truth": "y"}, r"Pass report\("),
        ([TRUTH, np.c_[-SCORE, 3 * SCORE]], {}, "not probabilities"),
        ([list("abc"), np.eye(3)], {}, "classes=model.classes_"),
        ([np.eye(3), np.full((3, 3), 1 / 3)], {}, "argmax"),
        ([{"a": ml.Scores(TRUTH, SCORE), "b": ml.Scores(1 - TRUTH, SCORE)}], {}, "same cases"),
        ([{"a": SCORE}], {}, "Scores"),
        ([TRUTH, SCORE], {"threshold": [0.2, 0.3]}, "Pass a number"),
        ([[0, 1], [pd.NA, 0.5]], {}, "missing"),
        ([[0, 1], [1, pd.NA]], {}, "missing"),
        ([[TRUTH], [TRUTH]], {}, r"y_true.ravel\(\)"),
        ([[TRUTH], [SCORE]], {}, r"y_true.ravel\(\)"),
        ([TRUTH, [SCORE]], {}, r"y_score.ravel\(\)"),
        ([["a", "b"], [pd.NA, "b"]], {}, "missing"),
        ([TRUTH, np.zeros((400, 2))], {}, "all the same"),
        ([[0, 1, 2], np.zeros((3, 3))], {}, "all the same"),
        ([ml.Confusion(tp=0, fp=0, fn=0, tn=0)], {}, "only zeros"),
        ([[0, 1, 2], [0.1, 0.8, 0.3]], {"positive": 1}, "y_true == that_class"),
        ([TRUTH, {"a": SCORE}], {}, r"Scores\(y_true"),
        ([["ham", "spam"], [0, 1]], {"positive": "ham"}, "same codes"),
        ([list("abc"), [0, 1, 2]], {}, "same codes"),
        ([list("abc"), list("abb")], {"positive": "malignant"}, "Leave out positive="),
        ([[0, 1, 2], [0, 1, 1]], {"positive": 7}, "Leave out positive="),
        ([TRUTH, SCORE], {"threshold": {"a": 0.2}}, "Pass a number"),
        ([{"a": ml.Scores(TRUTH, SCORE)}], {"threshold": {"b": 0.2}}, "each of these models: 'a'"),
        ([{"a": ml.Scores(TRUTH, SCORE)}], {"threshold": {"a": "0.2"}}, "Pass a number"),
        ([SCORE, TRUTH], {}, "a score, not a label"),
        ([TRUTH, SCORE[1:]], {}, "400 values"),
        ([TRUTH, ["0.5", "0.7"] * 200], {}, "a score, not a label"),
        ([TRUTH, TRUTH], {"threshold": 0.3}, "Leave out threshold"),
        ([ml.datasets.inbox()], {"positive": "good email"}, "already settled"),
        ([["a", "b"], [0.1, 0.2]], {}, "positive="),
        ([["a", "b"], ["a", "b"]], {"positive": "c"}, "not among the labels"),
    ],
)
def test_bad_input_names_the_way_out(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        ml.report(*arguments, **options)
