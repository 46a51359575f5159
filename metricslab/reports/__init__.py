"""One page about your own model."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.inputs import as_array, distinct_labels, two_classes
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.reports.page import Report, Source

__all__ = ["Report", "report"]


def report(
    y_true: Any,
    y_score: ArrayLike | None = None,
    *,
    positive: Any = None,
    threshold: float | None = None,
    **columns: str,
) -> Report:
    """Judge a model from a file, from true labels and its scores or labels, or from a noun.

    With a file, `truth=`, `score=` and `predicted=` name its columns. `threshold` is where scores
    are cut: by default 0.5 for scores from 0 to 1, 0 for scores of both signs, or else the middle.
    """
    is_file = isinstance(y_true, str | os.PathLike)
    is_noun = isinstance(y_true, Scores | Confusion | PerClass)
    if (y_score is None) != (is_file or is_noun) or set(columns) - (
        {"truth", "score", "predicted"} if is_file else set()
    ):
        message = _(
            "Pass report(y_true, y_score), report(y_true, y_pred), report(scores), or "
            'report("file.csv"), where truth=, score= and predicted= may name its columns.'
        )
        raise ValueError(message)
    source, result = Source(), y_true
    if is_file:
        from metricslab.files import read_predictions

        read = read_predictions(y_true, positive=positive, **columns)
        source = Source(Path(y_true).name, read.truth, read.column, read.notes)
        result, positive = read.result, read.positive
    elif y_score is not None:
        result = _from_arrays(y_true, y_score, positive)
    elif positive is not None and not isinstance(result, PerClass):
        raise ValueError(_("The positive class is already settled here. Leave out positive=."))
    if threshold is not None and not isinstance(result, Scores):
        raise ValueError(
            _("These are labels, which no threshold can change. Leave out threshold=.")
        )
    if isinstance(result, PerClass) and result.matrix is not None and len(result.classes) <= 2:
        seen = set(result.classes)
        if positive is not None or seen <= {0, 1} or seen <= {-1, 1}:
            classes = two_classes(seen, positive)
            nobody = Confusion(tp=0, fp=0, fn=0, tn=result.matrix.sum())
            return Report(
                result[classes[1]] if classes[1] in seen else nobody, source, classes=classes
            )
    elif isinstance(result, PerClass) and positive is not None:
        return Report(result[positive], source, classes=(_("the rest"), positive))
    return Report(result, source, threshold)


def _from_arrays(y_true: ArrayLike, output: ArrayLike, positive: Any) -> Scores | PerClass:
    """The model's output is labels if it is not numbers, or only numbers that the truth uses."""
    truth, values = as_array(y_true, "y_true"), as_array(output, "y_score")
    if truth.size > len(truth):
        return PerClass.from_labels(truth, values)
    seen = distinct_labels(truth.ravel(), "y_true")
    if len(seen) > 2 and values.size > len(values):
        message = _(
            "With more than two classes, pass each case's predicted label, such as "
            "model.predict(X). For a table of scores, use multiclass_auc."
        )
        raise ValueError(message)
    labels = seen | {0, 1} if len(seen) == 1 and seen <= {0, 1} else seen
    if len(seen) > 2 or isinstance(values.flat[0], str) or np.isin(values, list(labels)).all():
        return PerClass.from_labels(truth, values)
    return Scores(truth, values, positive)
