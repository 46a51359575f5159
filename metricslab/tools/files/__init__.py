"""Read a model's predictions from a file, as people really save them, or from a DataFrame."""

import sys
from typing import Any

from metricslab.language import _
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.tools.files.predictions import Predictions, load


def read_scores(
    path: Any,
    truth: Any = None,
    score: Any = None,
    positive: Any = None,
    *,
    predicted: Any = None,
    confidence: Any = None,
    encoding: str | None = None,
) -> Scores:
    """The true labels and scores in a file or a DataFrame. The arguments are those of `report`.

    >>> import pandas as pd
    >>> ml.read_scores(pd.DataFrame({"ill": [1, 0], "risk": [0.8, 0.3]}), "ill", "risk").roc_auc
    1.0
    """
    columns = {"truth": truth, "score": score, "predicted": predicted, "confidence": confidence}
    found = Predictions(path, columns, "score", positive, encoding)
    if len(found.scores) > 1:
        raise ValueError(_("read_scores takes one column of scores. For several, use ml.report."))
    _say(found.notes + found.tips)
    return Scores(found.y_true, found.scores[0], found.positive)


def read_labels(
    path: Any, truth: Any = None, predicted: Any = None, *, encoding: str | None = None
) -> PerClass:
    """The true and predicted labels in a file or a DataFrame. The arguments are those of `report`.

    >>> import pandas as pd
    >>> ml.read_labels(pd.DataFrame({"y_true": [*"abc"], "y_pred": [*"abb"]}))["b"].precision
    0.5
    """
    found = Predictions(path, {"truth": truth, "predicted": predicted}, "predicted", None, encoding)
    _say(found.notes + found.tips)
    return PerClass.from_labels(found.y_true, found.y_pred)


def read_table(path: Any, encoding: str | None = None) -> Any:
    """A file as a DataFrame, to change with pandas. Its index is each row's number in the file.

    >>> _ = open("model.csv", "w").write("My model\\ntruth;score\\n1;0,8")
    >>> ml.read_table("model.csv")["score"].tolist()
    [0.8]
    """
    table, tips = load(path, encoding, [])
    _say(table.notes + tips)
    return table.frame


def _say(notes: list[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)
