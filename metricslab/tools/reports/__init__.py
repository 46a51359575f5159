"""One page about your own model."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from metricslab.language import N_, _, listed
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.inputs import two_classes
from metricslab.metrics.per_class import PerClass, against_rest
from metricslab.metrics.scores import Scores
from metricslab.tools.reports import sections
from metricslab.tools.reports.outputs import Output, of_columns, read_arrays
from metricslab.tools.reports.page import Report

__all__ = ["Report", "report"]

ROLES = {
    "truth": N_("column of true labels"),
    "predicted": N_("column of predictions"),
    "score": N_("column of scores"),
    "confidence": N_("column of confidence"),
}


def report(
    y_true: Any,
    y_score: Any = None,
    *,
    truth: Any = None,
    score: Any = None,
    predicted: Any = None,
    confidence: Any = None,
    positive: Any = None,
    classes: Any = None,
    threshold: float | Mapping[Any, float] | None = None,
    title: str | None = None,
    encoding: str | None = None,
) -> Report:
    """Judge a model from a file, a DataFrame, or the true labels and the model's output.

    `truth`, `score`, `predicted` and `confidence` (in the predicted class) name a table's columns.
    `score` may be a list with a column for each model, or a dict with one for each class.
    `classes` names the columns of `predict_proba`. Several models may also come as a dict of
    `Scores`, and then `threshold` may be a dict too.

    >>> ml.report([0, 0, 1, 1], [0.1, 0.6, 0.7, 0.9], title="My model").counts
    Confusion(tp=2, fp=1, fn=0, tn=1)
    """
    page = Report(_("Model report") if title is None else str(title))
    columns = {"truth": truth, "score": score, "predicted": predicted, "confidence": confidence}
    is_file = isinstance(y_true, str | os.PathLike)
    is_result = isinstance(y_true, Scores | Confusion | PerClass | Mapping)

    if (is_file or hasattr(y_true, "columns")) and _left_out(y_score, classes):
        from metricslab.tools.files.predictions import Predictions  # only now, as it loads pandas

        found = Predictions(y_true, columns, "", positive, encoding)
        if is_file:
            page.facts[_("file")] = os.path.basename(y_true)
        _of_table(page, found, threshold)
    elif is_result and _left_out(y_score, classes, encoding, *columns.values()):
        _of_result(page, y_true, positive, threshold)
    elif not (is_file or is_result or y_score is None) and _left_out(encoding, *columns.values()):
        _of_output(page, read_arrays(y_true, y_score, classes, positive, page.notes), threshold)
    else:
        message = _(
            "Pass report(y_true, y_score), report(y_true, y_pred), report(scores), or a file or "
            "DataFrame. truth=, score= and predicted= name the columns of a table, and classes= "
            "those of predict_proba."
        )
        raise ValueError(message)
    return page


def _left_out(*arguments: Any) -> bool:
    return all(argument is None for argument in arguments)


def _of_table(page: Report, found: Any, threshold: Any) -> None:
    for job, heading in ROLES.items():
        if job in found.columns:
            page.facts[_(heading)] = ", ".join(map(str, found.columns[job]))
    page.notes, page.tips = found.notes, found.tips
    output = Output(found.y_true, found.positive, found.y_pred)
    names = found.columns.get("score", [])
    if found.classes:
        if lacking := set(found.labels.classes) - set(found.classes):
            message = _("score= has no column for {classes}. For several models, pass a list.")
            raise ValueError(message.format(classes=listed(lacking)))
        table = np.column_stack(found.scores)
        output = of_columns(output._replace(y_score=table, classes=found.classes))
    elif len(names) > 1 or (names and isinstance(threshold, Mapping)):
        if found.y_pred is not None:
            raise ValueError(_("With several models, leave out predicted= and pass threshold=."))
        pairs = zip(names, found.scores, strict=True)
        models = {name: Scores(found.y_true, scores, found.positive) for name, scores in pairs}
        return sections.of_models(page, models, threshold)
    elif found.scores:
        output = output._replace(y_score=found.scores[0])
    _of_output(page, output, threshold)


def _of_result(page: Report, result: Any, positive: Any, threshold: Any) -> None:
    if isinstance(result, PerClass):
        _of_classes(page, result, {}, positive, threshold)
    elif positive is not None:
        raise ValueError(_("The positive class is already settled here. Leave out positive=."))
    elif isinstance(result, Confusion):
        sections.of_counts(page, result, (0, 1), threshold)
    elif isinstance(result, Scores):
        sections.of_scores(page, result, threshold)
    else:
        sections.of_models(page, result, threshold)


def _of_output(page: Report, output: Output, threshold: Any) -> None:
    y_true, positive, y_pred, y_score, classes = output
    if y_score is not None and classes is None:
        own = None if y_pred is None else Confusion.from_labels(y_true, y_pred, positive)
        sections.of_scores(page, Scores(y_true, y_score, positive), threshold, own)
    else:
        p = PerClass.from_labels(y_true, y_pred, classes)
        each = {} if y_score is None else against_rest(y_true, y_score, classes)
        _of_classes(page, p, each, positive, threshold)


def _of_classes(page: Report, p: PerClass, each: dict, positive: Any, threshold: Any) -> None:
    """All the classes, or the positive one. `each` holds their scores, where there are any."""
    seen = set(p.classes)
    is_yes_or_no = positive is not None or seen <= {0, 1} or seen <= {-1, 1}
    if p.matrix is not None and len(p) <= 2 and is_yes_or_no:
        negative, positive = two_classes(seen, positive)
        c = p[positive] if positive in seen else Confusion(tp=0, fp=0, fn=0, tn=p.matrix.sum())
        sections.of_counts(page, c, (negative, positive), threshold)
    elif positive is None:
        sections.of_classes(page, p, each, threshold)
    elif np.ndim(positive) or positive not in seen:
        message = _(
            "positive={positive!r} is not among the labels: {labels}. Leave out positive= for a "
            "report on every class, or pass one of them."
        )
        raise ValueError(message.format(positive=positive, labels=listed(seen)))
    else:
        c, rest = p[positive], _("the rest")
        if p.matrix is not None:
            message = _("These classes count as negative: {classes}.")
            page.notes.append(message.format(classes=listed(seen - {positive})))
        if each:
            names = np.where(each[positive].y_true, str(positive), rest)
            scores = Scores(names, each[positive].y_score, str(positive))
            sections.of_scores(page, scores, threshold, c)
        else:
            sections.of_counts(page, c, (rest, positive), threshold)
