import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

import metricslab as ml
from metricslab.plot import curves, marks
from metricslab.plot.picture import Picture, panel

pytestmark = pytest.mark.filterwarnings("error")

INBOX = ml.datasets.inbox()
STILLS = [
    (ml.plot.cases, INBOX),
    (ml.plot.cases, ml.datasets.spam()),
    (ml.plot.matrix, INBOX.at(0.5)),
    (ml.plot.matrix, ml.PerClass.from_labels(["$a$", "b", "c"], ["$a$", "c", "c"])),
    (ml.plot.roc, {"$\\oops$": INBOX, "<b>": INBOX}),
    (ml.plot.pr, INBOX),
    (ml.plot.pr, ml.Scores([0, 0], [0.1, 0.2])),
    (ml.plot.pr_shortcut, INBOX),
]


def drawing(picture):
    source = re.search(r'base64,([^"]+)', picture.as_html())[1]
    return ElementTree.fromstring(base64.b64decode(source))


def curve_on(ax):
    return next(line for line in ax.lines if line.get_gid() == "curve").get_xydata()


@pytest.mark.parametrize(("draw", "noun"), STILLS)
def test_a_still_has_alt_text_and_is_the_same_each_time(draw, noun):
    assert len(drawing(draw(noun))) > 5
    assert re.match(r'<img alt="[^"]{12,}"', draw(noun).as_html())
    assert draw(noun).as_html() == draw(noun).as_html()


@pytest.mark.parametrize(("draw", "noun"), STILLS)
def test_a_still_draws_on_the_callers_axes_too(draw, noun):
    ax = Figure().subplots()
    assert draw(noun, ax=ax) is ax and ax.texts
    ax.figure.savefig(io.BytesIO(), format="png")


def test_a_second_call_on_the_same_axes_adds_a_curve_that_can_be_told_apart():
    ax = ml.plot.roc(INBOX, ax=Figure().subplots())
    ml.plot.roc({"spam": ml.datasets.spam()}, ax=ax)
    labels = [text.get_text() for text in ax.texts]
    assert {"AUC 0.870", "spam · AUC 0.971"} < set(labels) and labels.count("guessing") == 1
    assert len({line.get_linestyle() for line in ax.lines if line.get_gid()}) == 2
    with pytest.raises(ValueError, match="More than 5 curves"):
        ml.plot.roc(dict.fromkeys("abcd", INBOX), ax=ax)


def test_roc_joins_the_true_points_with_a_diagonal_for_a_tie():
    drawn, curve = curve_on(ml.plot.roc(INBOX).axes[0]), INBOX.roc_curve()
    assert {*map(tuple, drawn)} == {*zip(curve.x, curve.y, strict=True)}
    assert np.trapezoid(drawn[:, 1], drawn[:, 0]) == pytest.approx(INBOX.roc_auc)


@pytest.mark.parametrize("scores", [INBOX, ml.datasets.mammograms(), ml.datasets.spam()])
def test_the_area_under_the_pr_steps_is_average_precision(scores):
    x, y = curve_on(ml.plot.pr(scores).axes[0]).T
    assert np.all((np.diff(x) == 0) | (np.diff(y) == 0))
    exact = len(scores.positives) <= curves.MOST_STEPS
    assert np.trapezoid(y, x) == pytest.approx(
        scores.average_precision, abs=1e-12 if exact else 0.002
    )


def test_svg_puts_things_where_matplotlib_does():
    picture = Picture(200, 100, "a test")
    ax = marks.blank(panel(picture, 20, 10, 100, 50))
    marks.line(ax, [0, 1], [0, 1], "#ff00ff")
    marks.box(ax, (0, 0.5), (0, 1), "#0000ff", 0.2)
    marks.points(ax, [1], [0], "#00ff00", "s", 10)
    marks.label(ax, 0.5, 0.5, "中 & <b>", size=20)
    _background, box, line, square, text = drawing(picture)
    assert line.get("d").startswith("M20 60L120 10") and line.get("stroke") == "#ff00ff"
    assert (box.get("d"), box.get("fill")) == ("M20 60L70 60L70 10L20 10Z", "#0000ff33")
    assert square.get("d") == "M120 60m-5 5l10 0l0 -10l-10 0z"
    assert (text.get("x"), text.get("text-anchor"), text.text) == ("70.0", "middle", "中 & <b>")
