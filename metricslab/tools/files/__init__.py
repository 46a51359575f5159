"""Read a model's predictions from a file, as people really save them, or from a DataFrame."""

import sys
from typing import Any

from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores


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
    from metricslab.tools.files.questions import read  # only now, as it loads pandas

    columns = {"truth": truth, "score": score, "predicted": predicted, "confidence": confidence}
    found = read("read_scores", path, columns | {"positive": positive}, encoding=encoding)
    _say(found.notes)
    return Scores(found.y_true, found.y_score, found.positive)


def read_labels(
    path: Any, truth: Any = None, predicted: Any = None, *, encoding: str | None = None
) -> PerClass:
    """The true and predicted labels in a file or a DataFrame. The arguments are those of `report`.

    >>> import pandas as pd
    >>> ml.read_labels(pd.DataFrame({"y_true": [*"abc"], "y_pred": [*"abb"]}))["b"].precision
    0.5
    """
    from metricslab.tools.files.questions import read

    found = read("read_labels", path, {"truth": truth, "predicted": predicted}, encoding=encoding)
    _say(found.notes)
    return PerClass.from_labels(found.y_true, found.y_pred)


def read_table(path: Any, encoding: str | None = None) -> Any:
    """A file as a DataFrame, to change with pandas. Its index is each row's number in the file.

    >>> _ = open("model.csv", "w").write("My model\\ntruth;score\\n1;0,8")
    >>> ml.read_table("model.csv")["score"].tolist()
    [0.8]
    """
    from metricslab.tools.files import names, table

    frame, notes = table.read_table(path, names.is_called, encoding)
    _say(notes)
    return frame


def _say(notes: list[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)
