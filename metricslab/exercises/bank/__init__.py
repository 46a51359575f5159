"""The lessons' exercises, in order. Each is made when asked for, in the language then in use.

A question that takes numbers defaults to the lesson's. The worksheet passes it a student's own.
"""

from collections.abc import Callable, Mapping

from metricslab.exercises.bank import (
    accuracy,
    choosing,
    f1,
    many_classes,
    pr,
    precision,
    recall,
    roc,
    start,
    your_model,
)
from metricslab.exercises.kinds import Question

LESSONS: dict[str, Mapping[str, Callable[[], Question]]] = {
    "start": start.EXERCISES,
    "accuracy": accuracy.EXERCISES,
    "precision": precision.EXERCISES,
    "recall": recall.EXERCISES,
    "f1": f1.EXERCISES,
    "roc": roc.EXERCISES,
    "pr": pr.EXERCISES,
    "choosing": choosing.EXERCISES,
    "many_classes": many_classes.EXERCISES,
    "your_model": your_model.EXERCISES,
}
