"""Accuracy, precision, recall, F1, ROC and PR, in code that is meant to be read.

Start with metrics/confusion.py, then metrics/scores.py.
"""

import sys
from importlib import import_module
from typing import Any

from metricslab.language import set_language
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Scores

# Loaded on first use, so that importing metricslab costs little more than importing numpy.
_MODULES = ("datasets", "explore", "plot")
_HOMES = {
    "PerClass": "metrics.per_class",
    "multiclass_auc": "metrics.per_class",
    "compare_auc": "metrics.delong",
    "read_scores": "files",
    "read_labels": "files",
    "report": "reports",
    "exercise": "exercises",
    "progress": "exercises",
    "worksheet": "classroom.worksheet",
}

__all__ = ["Confusion", "Scores", "set_language", *_MODULES, *_HOMES]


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
