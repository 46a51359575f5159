import re

import numpy as np
import pandas as pd
import pytest

import metricslab as ml
from metricslab.reports.findings import LESSONS
from tests import notebooks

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
        ([ml.datasets.mammograms()], "97.7% of cases are negative, so accuracy says little"),
        ([ml.datasets.mammograms()], "AUC is 0.919 but average precision is 0.615"),
        ([ml.datasets.mammograms()], "would raise F1 from 0.533 to 0.618"),
        ([np.arange(400) < 9, SCORE], "only 9 positives"),
        ([np.arange(400) > 8, SCORE], "97.8% of cases are positive"),
        ([TRUTH, np.where(SCORE > 0.5, 0.9, 0.1)], "two values: they look like labels"),
        ([ml.Scores(TRUTH, SCORE > 0.5)], "two values: they look like labels"),
        ([TRUTH, np.full(400, 0.3)], "Every case has the same score"),
        ([TRUTH, 1 - SCORE], "AUC is below 0.5"),
        ([TRUTH, (np.arange(400) // 2) / 200], "no better than guessing"),
        ([TRUTH, (SCORE + 2 * TRUTH) / 3], "The ranking is perfect"),
        ([TRUTH, SCORE / 10], "Nothing is flagged"),
        ([[0, 0, 0], [0.1, 0.2, 0.7]], "all of one class"),
        ([list("abc"), list("abb")], "never predicts these classes: 'c'"),
        ([list("abc"), list("abC")], "never occur in the truth: 'C'"),
        ([list("ab"), list("ab")], "pass positive= with one of: 'a', 'b'"),
        (ml.datasets.page_blocks()[:2], "Macro F1 is 0.776 but micro F1 is 0.960"),
    ],
)
def test_a_sentence_appears_for_its_data_and_not_for_healthy_data(page, arguments, sentence):
    assert sentence in page(*arguments)
    assert sentence not in page(TRUTH, SCORE)


def test_random_scores_get_no_false_leads():
    for score in np.random.default_rng(1).random((8, 400)):
        said = repr(ml.report(TRUTH, score))
        assert "no better than guessing" in said and not re.search("raise F1|below 0.5", said)


def test_scores_get_metrics_intervals_baselines_and_still_pictures(page):
    shown = re.sub("<[^>]+>", " ", page(ml.datasets.tumours()))
    low, high = ml.datasets.tumours().at(0.5).interval("recall")
    assert re.search(rf"recall +0\.811 +{low:.3f} to {high:.3f} +0\.000 +1\.000", shown)
    assert re.search(r"accuracy +0\.891 .* 0\.627 +0\.373", shown)
    assert re.search(r"average precision +0\.937 +– +0\.373", shown)
    assert "“malignant”: 212 (37.3%)" in shown


def test_the_page_needs_nothing_else_and_links_only_to_lessons(page):
    shown = page(ml.datasets.mammograms())
    assert "<script" not in shown and re.findall('src="(.{10})', shown) == ["data:image"]
    assert {*re.findall('href="(.*?)"', shown)} <= {f"{name}.ipynb" for name in LESSONS}
    assert all((notebooks.FOLDER / f"{name}.ipynb").exists() for name in LESSONS)


def test_too_few_cases_for_an_auc_interval_says_so(page):
    assert "Too few cases" in page(ml.datasets.inbox())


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


@pytest.mark.parametrize(("scale", "shift", "threshold"), [(1, 0, 0.5), (8, -4, 0)])
def test_the_threshold_suits_the_scores(scale, shift, threshold):
    assert ml.report(TRUTH, scale * SCORE + shift).threshold == threshold
    assert "threshold: 0.25" in repr(ml.report(TRUTH, SCORE, threshold=0.25))


def test_a_files_names_and_labels_stay_text(page, tmp_path):
    path = tmp_path / "a&b.csv"
    path.write_text("<u>真$</u>,p\n<b>猫</b>,0.9\n$x$,0.2\n$x$,0.6\n", "utf-8")
    shown = page(path, truth="<u>真$</u>", score="p", positive="<b>猫</b>")
    assert "a&amp;b.csv" in shown and "&lt;u&gt;真" in shown and "&lt;b&gt;猫" in shown
    assert "<u>" not in shown and "<b>猫" not in shown and "$x$" not in shown


def test_saving_replaces_only_an_unedited_report(tmp_path):
    report, path = ml.report(TRUTH, SCORE), tmp_path / "report.html"
    report.save(path)
    report.save(path)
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
        ([TRUTH, np.c_[1 - SCORE, SCORE]], {}, "positive class's column"),
        ([[0, 1, 2], np.eye(3)], {}, "predicted label"),
        ([SCORE, TRUTH], {}, "a score, not a label"),
        ([TRUTH, SCORE[1:]], {}, "400 values"),
        ([TRUTH, ["0.5", "0.7"] * 200], {}, "never match"),
        ([TRUTH, TRUTH], {"threshold": 0.3}, "Leave out threshold"),
        ([ml.datasets.inbox()], {"positive": "good email"}, "already settled"),
        ([["a", "b"], [0.1, 0.2]], {}, "positive="),
        ([["a", "b"], ["a", "b"]], {"positive": "c"}, "not among the labels"),
    ],
)
def test_bad_input_names_the_way_out(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        ml.report(*arguments, **options)
