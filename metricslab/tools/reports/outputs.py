"""Tell what a model gave: predicted labels, one score for each case, or a column for each class."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from metricslab.language import _
from metricslab.metrics.inputs import as_array, distinct_labels, two_classes
from metricslab.metrics.per_class import against_rest


class Output(NamedTuple):
    y_pred: Any = None
    y_score: Any = None
    classes: Any = None  # the order of the labels, or the class of each column of scores


def read_output(y_true: Any, output: Any, classes: Any, positive: Any) -> Output:
    if isinstance(output, Mapping):
        raise ValueError(_('For several models, pass {"name": ml.Scores(y_true, y_score), ...}.'))
    truth, values = as_array(y_true, "y_true"), as_array(output, "y_score")
    for name, array in ("y_true", truth), ("y_score", values):
        if len(array) == 1 and array.size == truth.size > 1 and classes is None:
            message = _("{name} has shape {shape}: one row, not a column. Pass {name}.ravel().")
            raise ValueError(message.format(name=name, shape=array.shape))
    has_fractions = values.dtype.kind == "f" and np.any(values % 1 > 0)
    if truth.size > len(truth):
        if has_fractions:
            message = _(
                "y_true is a table, and y_score holds scores. With one class for each case, pass "
                "y_true.argmax(axis=1). With several labels for each, pass y_score >= 0.5."
            )
            raise ValueError(message)
        return Output(y_pred=values, classes=classes)
    seen = distinct_labels(truth.ravel(), "y_true")
    if values.size > len(values):
        classes = _classes_of_columns(output, seen) if classes is None else classes
        return _of_columns(truth, values, classes, positive)
    if len(seen) > 2 and has_fractions:
        message = _(
            "y_true has {n} classes, but there is only one score for each case. Pass predicted "
            "labels or all of predict_proba. To judge one class, pass y_true == that_class."
        )
        raise ValueError(message.format(n=len(seen)))
    if len(seen) > 2 or _are_labels(values, seen):
        return Output(y_pred=values, classes=classes)
    return Output(y_score=values.ravel())


def _are_labels(values: np.ndarray, seen: set[Any]) -> bool:
    """Words are labels, and so are numbers that the truth uses."""
    if values.dtype.kind in "OU" and any(isinstance(value, str) for value in values.flat):
        return True
    labels = {0, 1} if seen <= {0, 1} else seen
    return all(value in labels for value in values.flat)


def _classes_of_columns(output: Any, seen: set[Any]) -> list[Any]:
    """The columns' headings or numbers, if those are the labels in the truth."""
    classes = list(getattr(output, "columns", range(np.shape(output)[1])))
    if seen == set(classes) or seen <= set(classes) == {0, 1}:
        return classes
    raise ValueError(_("Say which class each column scores: classes=model.classes_."))


def _of_columns(truth: np.ndarray, values: np.ndarray, classes: Any, positive: Any) -> Output:
    """Two columns give the positive class's scores. With more, the highest is the prediction."""
    each = against_rest(truth, values, classes)
    classes, table = list(each), np.column_stack([s.y_score for s in each.values()])
    if np.all(table == table[:, :1]):
        raise ValueError(_("The columns of scores are all the same. Pass each class's own scores."))
    if len(classes) > 2:
        return Output(np.array(classes, dtype=object)[table.argmax(axis=1)], table, classes)
    shares = np.exp(table) if table.max() <= 0 else table  # as from predict_log_proba
    if not np.allclose(shares.sum(axis=1), shares[0].sum(), rtol=0.03):
        message = _(
            "These two columns are not probabilities, as their sum varies. Pass one score for each "
            "case, such as y_score[:, 1] - y_score[:, 0] for logits."
        )
        raise ValueError(message)
    _negative, positive = two_classes(set(classes), positive)
    return Output(y_score=each[positive].y_score)
