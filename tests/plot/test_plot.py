import io
import re
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import metricslab as ml
from metricslab.display.outcomes import OUTCOMES
from metricslab.language import speaking
from metricslab.plot import counts, curves, marks
from metricslab.plot.picture import Picture
from metricslab.plot.text import short_count, short_names, text_width
from tests.drawn import TEXT, drawing, forms, in_cell, marked, shaded_area, texts, words

pytestmark = pytest.mark.filterwarnings("error")

INBOX, TUMOURS, SPAM = ml.datasets.inbox(), ml.datasets.tumours(), ml.datasets.spam()
PETS = ml.PerClass.from_matrix([[50, 2, 3], [14, 6, 0], [7, 8, 90]], ["cat", "dog", "hen"])
STILLS = [
    (ml.plot.cases, INBOX),
    (ml.plot.cases, SPAM),
    (ml.plot.matrix, INBOX.at(0.5)),
    (ml.plot.matrix, ml.PerClass.from_labels(["$\\a$", "b", "c"], ["$\\a$", "c", "c"])),
    (ml.plot.roc, {"$\\oops$": INBOX, "<b>": INBOX}),
    (ml.plot.pr, INBOX),
    (ml.plot.pr, ml.Scores([0, 0], [0.1, 0.2])),
    (ml.plot.pr_shortcut, INBOX),
]


@pytest.mark.parametrize(("draw", "subject"), STILLS)
def test_a_still_has_alt_text_and_is_the_same_under_any_style(draw, subject):
    shown = draw(subject).as_html()
    assert re.match(r'<img alt="[^"]{12,}"', shown) and len([*drawing(shown).iter(TEXT)]) > 5
    with matplotlib.rc_context({"font.size": 30, "axes.grid": True, "path.simplify": False}):
        assert draw(subject).as_html() == shown


@pytest.mark.parametrize(("draw", "subject"), STILLS)
def test_a_still_saves_and_draws_on_the_callers_axes_too(draw, subject):
    ax = Figure(layout="constrained").subplots()
    assert draw(subject, ax=ax) is ax and ax.get_yticklabels()
    for figure in (ax.figure, draw(subject)):
        figure.savefig(io.BytesIO(), format="png", dpi=30)


def test_a_still_saved_at_any_resolution_keeps_its_labels_in_place():
    picture = ml.plot.pr(INBOX)
    before = words(picture)
    picture.set_dpi(2 * picture.dpi)
    for (_, x, y, _), (_, twice_x, twice_y, _) in zip(before, words(picture), strict=True):
        assert (twice_x, twice_y) == pytest.approx((2 * x, 2 * y), abs=0.3)
    assert picture.get_tightbbox().size == pytest.approx(picture.get_size_inches())


def test_each_count_is_in_the_cell_of_its_true_class_and_its_prediction():
    picture = ml.plot.matrix(ml.Confusion(tp=25, fp=5, fn=10, tn=70))
    cells = [[in_cell(picture, row, column) for column in ("not flagged", "flagged")]
             for row in ("negative", "positive")]  # fmt: skip
    assert cells == [["70", "5"], ["10", "25"]]
    for picture in forms(ml.plot.matrix(PETS)):
        cells = [[int(in_cell(picture, r, c)) for c in PETS.classes] for r in PETS.classes]
        assert cells == PETS.matrix.tolist()
        turned = {text: upright for text, _, _, upright in words(picture)}
        assert turned["true class"] and not turned["predicted class"]


def test_a_matrix_is_shaded_by_each_cells_share_of_its_row():
    strengths = [cell.get_facecolor()[3] for cell in ml.plot.matrix(PETS).axes[0].patches]
    shares = PETS.matrix / PETS.matrix.sum(axis=1, keepdims=True)
    assert np.argsort(strengths).tolist() == np.argsort(shares.ravel()).tolist()


@pytest.mark.parametrize(
    "names",
    [
        [f"Customer complaint about {what}" for what in ("billing", "bills", "delivery")],
        ["a very long name for a class", "a very long name for a class too", "b"],
        [f"{'长' * 30}{end}" for end in "甲乙丙"],
        [f"region_{'x' * 40}_{i}_{'y' * 40}_{j}" for i in (1, 2) for j in (1, 2)],
        list(range(10)),
    ],
)
def test_classes_have_names_that_can_be_told_apart_on_both_sides(names):
    p = ml.PerClass.from_matrix(np.full((len(names),) * 2, 77), names)
    for picture in forms(ml.plot.matrix(p)):
        shown = [word for word in words(picture) if word[0] != "77"]
        left, top = marks.margins(picture.axes[0])[::3]
        rows = {text for text, x, y, upright in shown if x < left - 1 and not upright}
        columns = {text for text, x, y, _ in shown if y < top} - {"predicted class"}
        assert len(rows) == len(columns) == len(names)
    assert all(text_width(name) <= 81 for name in short_names(names, 80))


def test_a_count_is_rounded_only_where_it_does_not_fit():
    forms = [short_count(1_234_567, room) for room in (70, 55, 35, 25)]
    assert forms == ["1,234,567", "1234567", "1.2M", "1M"]


@pytest.mark.parametrize(
    ("draw", "across", "up"),
    [
        (ml.plot.roc, "false positive rate (FPR)", "recall (TPR)"),
        (ml.plot.pr, "recall", "precision"),
    ],
)
def test_each_axis_is_named_for_what_it_shows(draw, across, up):
    turned = {text: upright for text, _, _, upright in words(draw(INBOX))}
    assert turned[up] and not turned[across]


def test_roc_joins_the_true_points_and_shades_auc():
    ax, curve = ml.plot.roc(INBOX).axes[0], INBOX.roc_curve()
    assert {*map(tuple, marked(ax, "curve")[0])} == {*zip(curve.x, curve.y, strict=True)}
    assert shaded_area(ax) == pytest.approx(83.5 / 96)


@pytest.mark.parametrize("scores", [INBOX, ml.datasets.mammograms(), SPAM])
def test_pr_steps_shade_average_precision_and_guessing_gives_the_base_rate(scores):
    ax = ml.plot.pr(scores).axes[0]
    x, y = marked(ax, "curve")[0].T
    assert np.all((np.diff(x) == 0) | (np.diff(y) == 0))
    error = 1e-12 if len(scores.positives) <= curves.MOST_STEPS else 0.002
    assert shaded_area(ax) == pytest.approx(scores.average_precision, abs=error)
    assert marked(ax, "baseline")[0][:, 1] == pytest.approx([scores.y_true.mean()] * 2)


@pytest.mark.parametrize("draw", [ml.plot.roc, ml.plot.pr])
def test_the_areas_can_be_kept_back_for_a_question(draw):
    picture = draw({"A": INBOX}, areas=False)
    assert "A" in texts(picture) and not picture.axes[0].patches
    assert not re.search("AUC|AP|0.8", picture.alt + " ".join(texts(picture)))


def test_zooming_in_shows_where_the_spam_curves_cross_and_nothing_beyond():
    picture = ml.plot.roc({"a": SPAM, "b": ml.datasets.spam("naive_bayes")}, max_fpr=0.05)
    a, b = (np.interp([0.005, 0.04], *xy.T) for xy in marked(picture.axes[0], "curve"))
    assert a[0] < b[0] and a[1] > b[1] and "0.05" in texts(picture)
    across = re.findall(r"[MLH]([\d.]+)", picture.svg().split("/>", 1)[1])
    assert max(map(float, across)) <= picture.axes[0].bbox.x1 + 2


@pytest.mark.parametrize(("show", "lit"), [("precision", {"tp", "fp"}), ("recall", {"tp", "fn"})])
def test_what_a_metric_ignores_is_faded(show, lit):
    for picture in forms(ml.plot.cases(INBOX, threshold=0.5, show=show)):
        cases = {line.get_gid(): line for line in picture.axes[0].lines}
        assert {key for key, o in OUTCOMES.items() if cases[key].get_color() == o.colour} == lit
        assert {key: len(cases[key].get_xdata()) for key in OUTCOMES} == vars(INBOX.at(0.5))
        line = cases["threshold"].get_xdata()[0]
        assert cases["fn"].get_xdata().max() < line < cases["tp"].get_xdata().min()
        assert cases["fp"].get_ydata()[0] < 1 < cases["tp"].get_ydata()[0]  # negatives on top


def test_many_cases_are_two_histograms_coloured_by_outcome():
    picture = ml.plot.cases(TUMOURS, threshold=0.5)
    assert {"TN 335", "FP 22", "FN 40", "TP 172"} <= set(texts(picture))
    bars = {to_hex(p.get_facecolor()): p.get_xy()[:-1] for p in picture.axes[0].patches}
    for outcome in OUTCOMES.values():
        x, y = bars[outcome.colour].T
        assert np.all((x > 0.5) == outcome.flagged) and y.max() == outcome.positive + 1
    heights = 1 - bars[OUTCOMES["tn"].colour][1::4, 1]
    counts = np.histogram(TUMOURS.negatives, 20, (0, 1))[0][:9]
    assert heights[:9] / heights[0] == pytest.approx(counts / counts[0])


def test_a_cut_bar_shows_no_outcome_that_no_case_has():
    picture = ml.plot.cases(TUMOURS, threshold=0.02)  # the lowest positive is in the first bar
    shapes = [p.get_facecolor() for p in picture.axes[0].patches]
    assert "FN 0" in texts(picture)
    bars = {to_hex(colour) for colour in shapes if colour[3] > 0.5}  # the quarters are paler
    assert bars == {OUTCOMES[key].colour for key in ("tn", "fp", "tp")}


def test_close_scores_are_told_apart():
    few = ml.Scores(np.arange(7) % 2, np.linspace(0.498, 0.504, 7))
    many = ml.Scores(np.arange(70) % 2, np.linspace(0.498, 0.504, 70))
    for picture in forms(ml.plot.cases(few)):
        assert {"0.498", "0.499", "0.500", "0.504"} <= set(texts(picture))
    assert np.ptp(ml.plot.cases(many).axes[0].get_xlim()) < 0.01


def test_the_callers_axes_can_be_zoomed_and_labelled_as_any_others():
    def pixels(ax):
        canvas = FigureCanvasAgg(ax.figure)
        canvas.draw()
        return np.array(canvas.buffer_rgba())[:, int(ax.bbox.x1) + 25 :]

    for draw in (ml.plot.roc, ml.plot.pr, ml.plot.cases):
        (ax, _), (empty, _) = Figure().subplots(1, 2), Figure().subplots(1, 2)
        draw(TUMOURS, ax=ax)
        ax.set(xlim=(0, 0.1), xlabel="mine")
        assert np.array_equal(pixels(ax), pixels(empty))  # nothing strays into the next subplot
        assert ax.axison and ax.xaxis.label.get_window_extent().width
        assert "0.04" in [label.get_text() for label in ax.get_xticklabels()]


def test_a_second_call_on_the_same_axes_adds_a_curve_that_can_be_told_apart():
    ax = ml.plot.roc(INBOX, ax=Figure().subplots())
    ml.plot.roc({"spam": SPAM}, ax=ax)
    assert [t.get_text() for t in ax.get_legend().get_texts()] == ["AUC 0.870", "spam · AUC 0.971"]
    assert [text.get_text() for text in ax.texts] == ["guessing"]
    assert len({line.get_linestyle() for line in ax.lines if line.get_gid()}) == 2
    with pytest.raises(ValueError, match="More than 5 curves"):
        ml.plot.roc(dict.fromkeys("abcd", INBOX), ax=ax)


def test_a_blank_chart_shows_what_ordinary_matplotlib_code_draws():
    picture, ax = ml.plot.blank("A line")
    ax.plot([0, 10], [0, 1], color="#ff00ff", label="mine")
    ax.scatter([5], [0.5], color="#00ff00")
    ax.set(title="Title", xlabel="across", ylabel="up")
    ax.legend()
    assert {"Title", "across", "up", "mine", "10"} <= set(texts(picture))
    assert picture.svg().count('stroke="#ff00ff"') == 2 and 'fill="#00ff00"' in picture.svg()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.plot.cases(INBOX, show="recall"), "needs a threshold"),
        (lambda: ml.plot.cases(INBOX, 0.5, show="recal"), "Pass one of .*'recall'"),
        (lambda: ml.plot.cases(ml.Scores([0, 1], [-1e308, 1e308])), "Divide them"),
        (lambda: ml.plot.roc(INBOX, max_fpr=5), "from 0.0001 to 1"),
        (lambda: ml.plot.roc({}), "got a dict"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_svg_puts_things_where_matplotlib_does():
    picture = Picture(200, 100, "a test")
    marks.blank(ax := picture.chart(20, 10, 100, 50))
    marks.line(ax, [0, 1], [0, 1], "#ff00ff")
    marks.box(ax, (0, 0.5), (0, 1), "#0000ff", 0.2)
    marks.points(ax, [1, 0], [0, 0], "#00ff00", "s", 10)
    marks.label(ax, 0.5, 0.5, "中 & <b>", size=20)
    _background, box, line, squares, text = ElementTree.fromstring(picture.svg())
    assert (line.get("d"), line.get("stroke")) == ("M20 60L120 10", "#ff00ff")
    assert (box.get("d"), box.get("fill")) == ("M20 60h50v-50h-50Z", "#0000ff33")
    assert squares.get("d") == "m115 65l10 0l0 -10l-10 0zm-100 0l10 0l0 -10l-10 0z"
    assert (text.get("x"), text.get("text-anchor"), text.text) == ("70", "middle", "中 & <b>")


@pytest.mark.parametrize("classes", [("good email", "spam"), ("other spot", "calcification")])
def test_the_matrix_has_room_for_the_name_of_each_outcome(classes):
    picture = Picture(330, counts.MATRIX_HEIGHT)
    counts.matrix_frame(counts.place_for_matrix(picture, classes), classes)
    assert {outcome.meaning for outcome in OUTCOMES.values()} <= set(texts(picture))


def table_rows(table):
    rows = ElementTree.fromstring(table.html.replace("&nbsp;", " ").replace("<br>", " | "))
    return [["".join(cell.itertext()) for cell in row] for row in rows.iter("tr")][1:]


def test_emails_are_listed_from_the_top_and_cut_at_the_threshold():
    rows = table_rows(ml.plot.emails(INBOX, threshold=0.55))
    assert rows[1] == ["0.91", "GET OVER $500 CASH in 2 minutes!!!", "spam", "▲ hit"]
    assert rows[6:9] == [
        ["0.55", "Police pay damages to journalist", "good email", "■ false alarm"],
        ["↑ flagged · threshold 0.55 · not flagged ↓"],
        ["0.46", "Cd Rom 2000 How To Books", "spam", "△ miss"],
    ]
    assert [len(row) for row in table_rows(ml.plot.emails(INBOX))] == [3] * 20


def test_a_translated_subject_line_keeps_its_original():
    with speaking("zh"):
        rows = table_rows(ml.plot.emails(ml.datasets.inbox()))
    assert rows[2] == ["0.84", "免费坐飞机 | Fly free", "正常邮件"]


def test_emails_need_the_inbox_and_one_number():
    with pytest.raises(ValueError, match="Only the inbox"):
        ml.plot.emails(SPAM)
    with pytest.raises(ValueError, match="Pass a number"):
        ml.plot.emails(INBOX, "half")
