"""Explorers of more than two classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.display.digits import number
from metricslab.display.formulas import explained
from metricslab.display.outcomes import OUTCOMES
from metricslab.display.tables import AVERAGES
from metricslab.explore import panels
from metricslab.explore.explorer import Explorer, Slider
from metricslab.explore.layers import Move, half
from metricslab.language import _
from metricslab.metrics.per_class import PerClass, against_rest
from metricslab.plot import counts, expect, marks
from metricslab.plot.picture import NARROW, Picture
from metricslab.plot.text import short_count, short_names


def one_class(y_true: ArrayLike, y_pred: ArrayLike, y_score: ArrayLike, classes: Any) -> Explorer:
    """Pick a class to set against the rest. y_score has a column for each of `classes`.

    >>> pages = ml.datasets.page_blocks()
    >>> explorer = ml.explore.one_class(pages.y_true, pages.y_pred, pages.y_score, pages.classes)
    """
    p = PerClass.from_labels(y_true, y_pred, classes)
    table, n = expect.class_matrix(p), len(p.classes)
    scores = list(against_rest(y_true, y_score, classes).values())
    place = counts.class_matrix_place(p.classes, NARROW, max(16, 120 / max(n, 4)))

    def matrix(picture: Picture) -> Move:
        ax, key = picture.chart(*place), picture.chart(8, picture.height - 24, 316, 20)
        counts.class_matrix(ax, table, p.classes, shade=False)
        marks.blank(key)
        starts = {"tp": 0.03, "fn": 0.27, "fp": 0.62}
        words = {"tp": "TP {n}", "fn": _("FN {n} (row)"), "fp": _("FP {n} (column)")}
        for name, x in starts.items():
            marks.outcomes(key, [x], [0.5], name, 10)

        def move(i: int) -> None:
            marks.box(ax, (i, i + 1), (i, i + 1), OUTCOMES["tp"].colour, 0.3)
            for others in [(0, i), (i + 1, n)]:
                marks.box(ax, others, (i, i + 1), OUTCOMES["fn"].colour, 0.18)
                marks.box(ax, (i, i + 1), others, OUTCOMES["fp"].colour, 0.2)
            for name, x in starts.items():
                text = words[name].format(n=short_count(getattr(p[p.classes[i]], name), 36))
                marks.label(key, x, 0.5, text, "left", 12, OUTCOMES[name].colour, (9, 0))

        return move

    def sentence(i: int) -> str:
        values = {m: explained(p[p.classes[i]], m) for m in ("precision", "recall", "f1")}
        return _(
            "For “{name}” against the rest, precision is {precision}, recall is {recall} and "
            "F1 is {f1}."
        ).format(name=p.classes[i], **values)

    alt = _("A confusion matrix with one class's row and column lit, and that class's ROC curve.")
    names = short_names(p.classes, 95)
    slider = Slider(_("class"), range(n), n - 1, lambda i: names[i])
    curve = panels.roc(lambda i: scores[i], pale=scores, height=244)
    return Explorer(alt, slider, [half(matrix, place[1] + place[3] + 30), curve], sentence)


def rare_class(p: PerClass, name: Any) -> Explorer:
    """Change how many cases of one class are found, and watch the three averages of F1.

    >>> p = ml.PerClass.from_matrix([[90, 2], [5, 3]], ["common", "rare"])
    >>> explorer = ml.explore.rare_class(p, "rare")
    """
    table = expect.class_matrix(p)
    expect.choice("name", name, p.classes)
    row, size, hits = p.classes.index(name), p[name].positives, p[name].tp
    if len(p.classes) < 2 or not size:
        message = _("Pass a class that has cases, with at least one other class to mistake it for.")
        raise ValueError(message)
    mistakes = np.where(np.arange(len(table)) == row, 0, table[row])
    largest = max(set(range(len(table))) - {row}, key=lambda i: p.counts.positives[i])

    def with_hits(found: int) -> PerClass:
        # The model's own misses stay or become hits. Further ones go to the largest class.
        changed = table.copy()
        changed[row] = np.diff(np.minimum(mistakes.cumsum(), size - found), prepend=0)
        changed[row, largest] += max(0, hits - found)
        changed[row, row] = found
        return PerClass.from_matrix(changed, p.classes)

    def sentence(found: int) -> str:
        values = {average: number(with_hits(found).f1(average)) for average in AVERAGES}
        return _(
            "With {found:,} of the {size:,} “{name}” cases found, macro F1 is {macro} and "
            "micro F1 is {micro}."
        ).format(found=found, size=size, name=name, **values)

    stops = sorted({hits, *(size * i // 28 for i in range(29))})
    alt = _("A bar for each class's F1, and bars for their macro, weighted and micro averages.")
    sizes = zip(short_names(p.classes, 92), p.counts.positives, strict=True)
    each_class = panels.bars(
        [f"{label} ({short_count(n, 36)})" for label, n in sizes],
        lambda found: with_hits(found).counts.f1,
        _("F1 of each class"),
        [marks.ACCENT if i == row else marks.FADED for i in range(len(table))],
    )
    averages = panels.bars(
        [_(average) for average in AVERAGES.values()],
        lambda found: [with_hits(found).f1(average) for average in AVERAGES],
        _("F1 of the model"),
    )
    slider = Slider(_("cases found"), stops, hits, "{:,}".format)
    return Explorer(alt, slider, [each_class, averages], sentence)
