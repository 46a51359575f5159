"""Refuse at once, and clearly, what a picture cannot show."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from metricslab.language import _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores

MOST_CLASSES = 12  # more do not fit a readable matrix


def scores(value: Any) -> Scores:
    if not isinstance(value, Scores):
        raise _wrong_kind(value, "Scores", "ml.Scores(y_true, y_score)")
    return value


def confusion(value: Any) -> Confusion:
    if not isinstance(value, Confusion) or np.ndim(value.total):
        raise _wrong_kind(value, "Confusion", "scores.at(0.5)")
    return value


def class_matrix(value: Any) -> np.ndarray:
    if not isinstance(value, PerClass):
        raise _wrong_kind(value, "PerClass", "ml.PerClass.from_labels(y_true, y_pred)")
    if value.matrix is None:
        raise ValueError(_("Multilabel results have no single matrix. Look at one label: p[name]."))
    if len(value.classes) > MOST_CLASSES:
        message = _("{n} classes do not fit one picture: {most} do. Look at the table instead.")
        raise ValueError(message.format(n=len(value.classes), most=MOST_CLASSES))
    return value.matrix


def both_classes(c: Confusion) -> None:
    if not (c.positives and c.negatives):
        raise ValueError(_("These cases are all of one class. Pass cases of both classes."))


def choice(name: str, value: Any, choices: Sequence[Any]) -> None:
    if value not in choices:
        message = _("There is no {name}={value!r}. Pass one of {choices}.")
        raise ValueError(message.format(name=name, value=value, choices=list(choices)))


def _wrong_kind(value: Any, wanted: str, example: str) -> ValueError:
    message = _("Expected one {wanted} but got a {got}. Pass, for example, {example}.")
    return ValueError(message.format(wanted=wanted, got=type(value).__name__, example=example))
