import html
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import metricslab as ml
from metricslab.explore.thresholds import SENTENCES
from metricslab.language import speaking
from tests.drawn import beside, drawing, in_cell, marked, pictures_at, shaded_area, texts

pytestmark = pytest.mark.filterwarnings("error")

INBOX, TUMOURS = ml.datasets.inbox(), ml.datasets.tumours()
TEST = ml.Confusion(tp=90, fn=10, fp=9, tn=91)
RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(300) < 0.3
NOISE = RANDOM.normal(size=300) + TRUTH
AWKWARD = {
    "logits": ml.Scores(TRUTH, 40 * NOISE),
    "tiny": ml.Scores(TRUTH, 1e-13 * NOISE),
    "vast": ml.Scores(TRUTH, 1e299 * NOISE),
    "far from zero": ml.Scores(TRUTH, 1e9 + NOISE),
    "half precision": ml.Scores(TRUTH, NOISE.astype(np.float16)),
    "labels as scores": ml.Scores(TRUTH, NOISE > 0.5),
    "all tied": ml.Scores(TRUTH, np.ones(300)),
    "two cases": ml.Scores([0, 1], [0.2, 0.7]),
    "perfect": ml.Scores(TRUTH, NOISE + 100 * TRUTH),
    "odd names": ml.Scores(np.where(TRUTH, "<b>$5$ 猫\x07", "x" * 500), NOISE, "<b>$5$ 猫\x07"),
}


def check(explorer):
    """Draw the first stop, the start and the last, and see that they are whole."""
    stops = explorer.slider.stops
    few = [stops[0], explorer.slider.start, stops[-1]]
    explorer.slider = explorer.slider._replace(stops=few)
    frames = explorer.frames()
    for frame in [frames.backdrop, *(frame for row in frames.frames for frame in row)]:
        layer = ElementTree.fromstring(f"<frame>{frame}</frame>")
        steps = " ".join(path.get("d") for path in layer.iter("path"))
        assert len(layer[0]) and not re.search("nan|inf", steps)
        assert not re.search(r"\bnan\b|[{}]", " ".join(layer.itertext()))


@pytest.mark.parametrize("kind", AWKWARD)
def test_explorers_take_a_learners_own_scores(kind):
    scores = AWKWARD[kind]
    for show in ["tradeoff", "curves"]:
        check(ml.explore.threshold(scores, show))
    check(ml.explore.sweep(scores, show="pr"))
    for make in [ml.explore.sweep, ml.explore.cost, ml.explore.rarity]:
        check(make(scores))


@pytest.mark.parametrize("show", SENTENCES)
def test_one_class_gives_undefined_and_no_crash(show):
    no_positives = ml.explore.threshold(ml.Scores([0] * 3, [0.1, 0.5, 0.8]), show)
    no_negatives = ml.explore.threshold(ml.Scores([1] * 300, NOISE), show)
    shows_fpr = show in ("roc", "curves")
    shows_recall = shows_fpr or show in ("recall", "f1", "tradeoff")
    assert ("undefined" in no_positives.sentence(0.5)) == shows_recall
    assert ("undefined" in no_negatives.sentence(0.5)) == shows_fpr
    check(no_positives)
    check(no_negatives)


def test_explorers_take_a_learners_own_counts_and_classes():
    c = ml.Confusion(tp=1, fp=0, fn=12_345, tn=987_654_321)
    billions = ml.PerClass.from_matrix(np.full((3, 3), 10**9), [0, 1, 2])
    check(ml.explore.base_rate(c, "precision"))
    check(ml.explore.sample_size(c, "precision"))
    check(ml.explore.counts(c))
    check(ml.explore.rare_class(billions, 1))
    check(ml.explore.one_class([0, 1, 2], [0, 0, 2], np.eye(3), [0, 1, 2]))


@pytest.mark.parametrize("width", ["wide", "narrow"])
def test_the_dots_are_at_the_thresholds_rates(width):
    *_, both = pictures_at(ml.explore.threshold(INBOX, "curves"), 0.5, width=width)
    *_, alone = pictures_at(ml.explore.threshold(INBOX, "roc"), 0.5, width=width)
    *_, built = pictures_at(ml.explore.sweep(INBOX), 0.5, width=width)
    for ax in (both.axes[0], alone.axes[0], built.axes[0]):
        assert marked(ax, "dot")[0].tolist() == [[2 / 12, 5 / 8]]
        assert "FPR" in ax.get_xlabel() and "TPR" in ax.get_ylabel()
    assert marked(both.axes[1], "dot")[0].tolist() == [[5 / 8, 5 / 7]]
    assert shaded_area(both.axes[1]) == pytest.approx(INBOX.average_precision)


@pytest.mark.parametrize("width", ["wide", "narrow"])
@pytest.mark.parametrize("make", [ml.explore.threshold, ml.explore.sweep])
def test_the_inbox_names_the_email_that_was_flagged_last(make, width):
    def caption(t):
        return texts(pictures_at(make(INBOX), t, width=width)[0])

    right, wrong = (
        "▲ Last flagged, and rightly (spam):",
        "■ Last flagged, but wrongly (good email):",
    )
    assert caption(1) == ["No email is flagged."]
    assert caption(0.5) == [wrong, "Police pay damages to journalist"]
    assert caption(0.4) == [right, "Computer File Protection", wrong, "Phone companies compared"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_subject_line_is_cut_short(language):
    with speaking(language):
        explorer = ml.explore.threshold(ml.datasets.inbox(), "mistakes")
        frames = "".join(explorer.frames().frames[0])
    assert all(f">{subject}</text>" in frames for subject in INBOX.texts) and "…" not in frames


def test_only_a_live_threshold_line_has_a_handle():
    explorer = ml.explore.cost(TUMOURS)
    frames = explorer.frames()
    assert frames.draggable and all("metricslab-handle" in frame for frame in frames.frames[0])
    assert not ml.explore.means().frames().draggable
    still = drawing(explorer.picture().html)
    assert "cost ÷ lowest cost" in still.itertext() and not still.findall(".//{*}circle")


def test_a_picture_is_one_panel_at_the_start():
    explorer = ml.explore.sweep(INBOX, start=0.78, show="pr")
    curve, caption = (set(drawing(explorer.picture(i).html).itertext()) for i in (-1, 0))
    assert "3/4" in curve and "4/5" not in curve and explorer.picture().html.count("<img") == 1
    assert "Earn Extra Income**" in caption


def test_each_mistake_has_its_own_bar():
    *_, picture = pictures_at(ml.explore.threshold(INBOX, "mistakes"), 0.5)
    assert (beside(picture, "■ false alarms"), beside(picture, "△ misses")) == ("2", "3")
    assert [bar[1].tolist() for bar in marked(picture.axes[0], "bar")] == [[2, 0], [3, 1]]


def test_the_matrix_and_the_fraction_hold_the_thresholds_counts():
    _, matrix, fraction = pictures_at(ml.explore.threshold(TUMOURS, "recall"), 0.5)
    assert in_cell(matrix, "benign", "flagged") == "22"
    assert in_cell(matrix, "malignant", "not flagged") == "40"
    assert {"172", "172 + 40", "= 0.811"} <= set(texts(fraction))


def test_the_tradeoffs_dots_are_on_their_own_curves():
    (picture,) = pictures_at(ml.explore.threshold(TUMOURS, "tradeoff"), 0.5)
    assert {"● precision 0.887", "◆ recall 0.811"} <= set(texts(picture))
    lines = picture.axes[1].lines
    for curve, dot, value in zip(lines[:2], lines[-2:], [172 / 194, 172 / 212], strict=True):
        assert curve.get_color() == dot.get_color()
        assert dot.get_ydata()[0] == pytest.approx(value) == np.interp(0.5, *curve.get_data())


@pytest.mark.parametrize("t", [1, 0.7, 0.46, 0.4, 0.02])
def test_a_sweep_shades_the_area_that_its_sentence_gives(t):
    roc, pr = ml.explore.sweep(INBOX), ml.explore.sweep(INBOX, show="pr")
    rivals = INBOX.negatives[INBOX.negatives >= t, None]
    won = np.sum(INBOX.positives > rivals) + np.sum(INBOX.positives == rivals) / 2
    assert f"{won:g} of 96 pairs" in roc.sentence(t)
    assert shaded_area(pictures_at(roc, t)[-1].axes[0]) == pytest.approx(won / 96)
    fractions = ["1/1", "2/2", "3/4", "4/5", "5/6", "6/8", "7/10", "8/13"][: INBOX.at(t).tp]
    picture, area = pictures_at(pr, t)[-1], sum(map(eval, fractions)) / 8
    assert [text for text in texts(picture) if "/" in text] == fractions
    assert f"Area so far: {area:.3f}" in pr.sentence(t)
    assert not fractions or shaded_area(picture.axes[0]) == pytest.approx(area)


def test_the_f1_plane_has_true_curves_of_equal_f1():
    plane, bars = pictures_at(ml.explore.means(0.9), 10)
    ax = plane.axes[0]
    assert marked(ax, "dot")[0].tolist() == [[0.1, 0.9]] and ax.get_xlabel() == "recall"
    curves = [band.get_xy()[:-2] for band in ax.patches[1:]] + [ax.lines[1].get_xydata()]
    for (r, p), f1 in zip(map(np.transpose, curves), [0.2, 0.4, 0.6, 0.8, 0.18], strict=True):
        assert 2 * p * r / (p + r) == pytest.approx(f1)
    assert (beside(bars, "arithmetic mean"), beside(bars, "harmonic mean (F1)")) == (
        "0.500",
        "0.180",
    )


def test_counts_adds_to_the_chosen_count_alone():
    explorer = ml.explore.counts(ml.Confusion(tp=25, fp=5, fn=10, tn=70))
    matrix, bars = pictures_at(explorer, 10, "fp")
    assert in_cell(matrix, "negative", "flagged") == "15"
    assert (beside(bars, "precision"), beside(bars, "recall")) == ("0.625", "0.714")
    frames = explorer.frames()
    assert frames.options == ["TP", "FP", "FN", "TN"] and frames.labels[frames.start] == "+0"
    assert all("F1 0.769" in frame for frame in frames.frames[3])
    assert "F1 0.667" in frames.frames[2][frames.labels.index("+10")]


def test_the_crowd_has_a_mark_for_each_case_and_the_callers_words():
    explorer = ml.explore.base_rate(TEST, "precision", classes=("ham", "spam"))
    crowd = pictures_at(explorer, 10)[0].axes[0]
    assert [len(marked(crowd, key)[0]) for key in ("tp", "fn", "fp")] == [9, 1, 89]
    assert "flags 9 spam and 89 ham, so precision is 0.092" in explorer.sentence(10)
    assert explorer.slider.name == "spam in 1,000"
    assert not re.search(r"\bill\b|healthy", str(ml.explore.base_rate(TEST).frames()))


def test_rarer_positives_lower_the_baseline_and_the_shaded_area():
    (picture,) = pictures_at(ml.explore.rarity(ml.datasets.spam()), 36)
    roc, pr = picture.axes
    assert marked(pr, "baseline")[0][0, 1] == pytest.approx(36 / (36 + 2788))
    assert (shaded_area(roc), shaded_area(pr)) == pytest.approx((0.97, 0.363), abs=0.005)


def test_the_interval_that_is_drawn_is_the_test_sets():
    explorer = ml.explore.sample_size(ml.Confusion(tp=4, fp=1, fn=1, tn=14))
    drawn = marked(pictures_at(explorer, 100)[1].axes[0], "interval")[0][:, 1]
    assert drawn.tolist() == list(ml.Confusion(tp=20, fp=5, fn=5, tn=70).interval("recall"))


def test_one_class_counts_its_row_as_misses_and_its_column_as_false_alarms():
    pages = ml.datasets.page_blocks()
    explorer = ml.explore.one_class(pages.y_true, pages.y_pred, pages.y_score, pages.classes)
    matrix, curve = pictures_at(explorer, pages.classes.index("picture"))
    assert in_cell(matrix, "picture", "text") == "61" and "ROC: AUC 0.962" in texts(curve)
    assert {"TP 53", "FN 62 (row)", "FP 14 (column)"} <= set(texts(matrix))


def test_rare_class_turns_hits_into_misses_and_back():
    p = ml.PerClass.from_matrix([[90, 0, 0], [0, 20, 0], [2, 3, 5]], ["a", "b", "c"])
    for found, last_row in [(0, [7, 3, 0]), (5, [2, 3, 5]), (7, [2, 1, 7]), (10, [0, 0, 10])]:
        wanted = ml.PerClass.from_matrix([*p.matrix[:2], last_row], p.classes)
        averages = pictures_at(ml.explore.rare_class(p, "c"), found)[1]
        assert beside(averages, "macro average") == f"{wanted.f1('macro'):.3f}"


def test_a_threshold_that_a_sentence_names_gives_the_counts_that_it_names():
    scores = ml.datasets.mammograms("naive_bayes")  # its best thresholds crowd below 1
    explorer = ml.explore.cost(scores)
    for miss in explorer.slider.stops:
        sentence = explorer.sentence(miss).replace("above 1", "1.01")
        found = re.search(r"is (\S+): false alarms ([\d,]+), misses (\d+)", sentence)
        c = scores.at(float(found[1]))
        assert (f"{c.fp:,}", str(c.fn)) == (found[2], found[3])


def test_the_stop_that_flags_no_probability_is_named_in_words():
    explorer = ml.explore.threshold(ml.datasets.spam(), "precision")
    slider = explorer.slider
    assert [slider.written(stop) for stop in slider.stops[-2:]] == ["1", "above 1"]
    assert explorer.sentence(slider.stops[-1]).startswith("At threshold above 1, the model flags 0")


def test_thinning_for_drawing_changes_no_number():
    truth = RANDOM.random(100_000) < 0.1
    score = RANDOM.random(100_000) + 0.3 * truth
    explorer = ml.explore.threshold(ml.Scores(truth, score), "curves")
    for t in explorer.slider.stops[::5]:
        assert f"and {np.sum(truth & (score >= t)):,} of" in explorer.sentence(t)
    assert len(explorer.still()) < 60_000


def test_a_learners_labels_stay_text():
    assert "<b>$5$ 猫 " in texts(pictures_at(ml.explore.threshold(AWKWARD["odd names"]), 0)[0])
    p = ml.PerClass.from_labels(["<i>", "b"], ["<i>", "b"])
    assert html.escape("“<i>”") in ml.explore.rare_class(p, "<i>").frames().frames[0][0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: ml.explore.threshold([0.1, 0.9]), r"got a list.*ml\.Scores"),
        (lambda s: ml.explore.threshold(s, show="recal"), "Pass one of .*'recall'"),
        (lambda s: ml.explore.threshold(s, start="half"), "Pass a number"),
        (lambda s: ml.explore.sweep(s, show="auc"), "Pass one of .*'pr'"),
        (lambda s: ml.explore.cost(ml.Scores([0, 1], [-1e308, 1e308])), "Divide them"),
        (lambda s: ml.explore.base_rate(s), r"scores\.at\(0\.5\)"),
        (lambda s: ml.explore.base_rate(TEST, classes="no"), "two names"),
        (lambda s: ml.explore.means(90), "from 0.01 to 1"),
        (lambda s: ml.explore.cost(ml.Scores([0, 0], [1, 2])), "all of one class"),
        (lambda s: ml.explore.rare_class(ml.PerClass.from_labels([1], [1]), 1), "one other class"),
        (lambda s: ml.explore.rare_class(ml.PerClass.from_labels(*[range(13)] * 2), 0), "12 do"),
    ],
)
def test_bad_input_is_refused_before_anything_is_drawn(call, message):
    with pytest.raises(ValueError, match=message):
        call(INBOX)


def test_importing_loads_numpy_alone_and_drawing_changes_no_global_state():
    code = """if True:
        import sys, metricslab as ml
        ml.datasets.spam().roc_auc
        assert not {"matplotlib", "ipywidgets", "IPython", "sklearn"} & set(sys.modules)
        import matplotlib
        before = repr(dict.items(matplotlib.rcParams))
        ml.explore.means().frames()
        assert before == repr(dict.items(matplotlib.rcParams))
        assert not {"matplotlib.pyplot", "ipywidgets"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", code], check=True)
