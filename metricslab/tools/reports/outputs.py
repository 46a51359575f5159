"""Tell what a model gave: predicted labels, one score for each case, or a column for each class."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from metricslab.language import _
from metricslab.metrics.inputs import as_array, as_vector, distinct_labels, two_classes
from metricslab.metrics.per_class import against_rest


class Output(NamedTuple):
    y_true: Any
    positive: Any
    y_pred: Any = None
    y_score: Any = None
    classes: Any = None  # the order of the labels, or the class of each column of scores


def read_arrays(y_true: Any, output: Any, classes: Any, positive: Any, notes: list[str]) -> Output:
    """`notes` is told of any labels that were read as one."""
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
        return Output(truth, positive, values, classes=classes)
    given = Output(truth.ravel(), positive, classes=classes)
    if values.size > len(values):
        given = given._replace(y_score=values)
        if classes is None:
            given = given._replace(classes=_classes_of_columns(output, given.y_true))
        return of_columns(_respelt(given, notes))
    values = values.ravel()
    if _has_words(values):
        return _respelt(given._replace(y_pred=values), notes)
    seen = distinct_labels(_respelt(given, []).y_true, "y_true")
    if len(seen) > 2 and has_fractions:
        message = _(
            "y_true has {n} classes, but there is only one score for each case. Pass predicted "
            "labels or all of predict_proba. To judge one class, pass y_true == that_class."
        )
        raise ValueError(message.format(n=len(seen)))
    if len(seen) > 2 or _are_labels(values, seen):
        return _respelt(given._replace(y_pred=values), notes)
    return _respelt(given._replace(y_score=values, classes=None), notes)


def _has_words(values: Any) -> bool:
    return values.dtype.kind in "OU" and any(isinstance(value, str) for value in values)


def _respelt(given: Output, notes: list[str]) -> Output:
    """Labels that are words mean what they would in a table: yes is Yes, and is positive."""
    found = {"y_true": given.y_true, "y_pred": given.y_pred, "classes": given.classes}
    arrays = {name: as_vector(found[name], name) for name in found if found[name] is not None}
    if not (isinstance(given.positive, str) or any(map(_has_words, arrays.values()))):
        return given
    import pandas as pd  # only now, as it is slow to load

    from metricslab.tools.files.labels import Labels

    for name, array in arrays.items():
        distinct_labels(array, name)  # it names a missing value by its position
    columns = {name: pd.Series(array, name=name) for name, array in arrays.items()}
    labels = Labels(*columns.values())
    respelt = {name: labels.of(column) for name, column in columns.items()}
    if "y_pred" in respelt and set(respelt["y_true"]).isdisjoint(respelt["y_pred"]):
        labels.check_codes(columns["y_true"], columns["y_pred"])
    notes += labels.notes
    return given._replace(positive=labels.positive(given.positive), **respelt)


def _are_labels(values: np.ndarray, seen: set[Any]) -> bool:
    """Whether these numbers are the truth's own, or are codes such as 0 and 1 beside its words."""
    labels = {0, 1} if seen <= {0, 1} else seen
    if any(isinstance(label, str) for label in seen):
        labels = {-1, 0, 1}
    return all(value in labels for value in values.flat)


def _classes_of_columns(output: Any, truth: np.ndarray) -> list[Any]:
    """The columns' headings or numbers, if those are the labels in the truth."""
    seen = distinct_labels(truth, "y_true")
    classes = list(getattr(output, "columns", range(np.shape(output)[1])))
    if seen == set(classes) or seen <= set(classes) == {0, 1}:
        return classes
    raise ValueError(_("Say which class each column scores: classes=model.classes_."))


def of_columns(given: Output) -> Output:
    """Two columns give the positive class's scores. With more, the highest is the prediction."""
    each = against_rest(given.y_true, given.y_score, given.classes)
    classes, table = list(each), np.column_stack([s.y_score for s in each.values()])
    if np.all(table == table[:, :1]):
        raise ValueError(_("The columns of scores are all the same. Pass each class's own scores."))
    if len(classes) > 2:
        highest = np.array(classes, dtype=object)[table.argmax(axis=1)]
        return given._replace(y_pred=highest if given.y_pred is None else given.y_pred)
    shares = np.exp(table) if table.max() <= 0 else table  # as from predict_log_proba
    if not np.allclose(shares.sum(axis=1), shares[0].sum(), rtol=0.03):
        message = _(
            "These two columns are not probabilities, as their sum varies. Pass one score for each "
            "case, such as y_score[:, 1] - y_score[:, 0] for logits."
        )
        raise ValueError(message)
    _negative, positive = two_classes(set(classes), given.positive)
    return given._replace(y_score=each[positive].y_score, classes=None)
