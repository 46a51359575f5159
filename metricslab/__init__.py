"""Accuracy, precision, recall, F1, ROC and PR, in code that is meant to be read.

A student needs only two files: metrics/confusion.py, then metrics/scores.py.

    metrics/ datasets/                    the subject
    plot/ explore/ exercises/ display/    what shows it
    questions/                            the lessons' questions
    tools/                                the teacher's tools, and reports on your own model
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from metricslab.language import set_language
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Scores

if TYPE_CHECKING:  # for editors, which cannot follow __getattr__
    from metricslab import datasets, explore, plot
    from metricslab.metrics.delong import compare_auc
    from metricslab.metrics.per_class import PerClass, multiclass_auc
    from metricslab.questions import exercise, progress
    from metricslab.tools.classroom.form import worksheet
    from metricslab.tools.files import read_labels, read_scores, read_table
    from metricslab.tools.reports import report

# Loaded on first use, so that importing metricslab costs little more than importing numpy.
_MODULES = ("datasets", "explore", "plot")
_HOMES = {
    "PerClass": "metrics.per_class",
    "multiclass_auc": "metrics.per_class",
    "compare_auc": "metrics.delong",
    "read_scores": "tools.files",
    "read_labels": "tools.files",
    "read_table": "tools.files",
    "report": "tools.reports",
    "exercise": "questions",
    "progress": "questions",
    "worksheet": "tools.classroom.form",
}

__all__ = ["Confusion", "PerClass", "Scores", "compare_auc", "multiclass_auc", "datasets"]
__all__ += ["explore", "plot", "read_labels", "read_scores", "read_table", "report"]
__all__ += ["exercise", "progress", "set_language", "worksheet"]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"metricslab.{name}")
    if name in _HOMES:
        return getattr(import_module(f"metricslab.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'metricslab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:
    import_module("metricslab.display").register()
