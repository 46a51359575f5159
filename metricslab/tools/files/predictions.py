"""Take the truth and the model's output from a table. Values may stop this, but never steer it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from metricslab.language import _, listed
from metricslab.metrics.inputs import two_classes
from metricslab.tools.files import rows
from metricslab.tools.files.cells import as_scores, point_to
from metricslab.tools.files.columns import choose, used
from metricslab.tools.files.labels import Labels
from metricslab.tools.files.names import is_standard, job_of, plain
from metricslab.tools.files.question import Doubt, ask
from metricslab.tools.files.table import Table, Unreadable, of_frame, read_table


def load(source: Any, encoding: str | None, names: list[Any]) -> tuple[Table, list[str]]:
    """A file or a DataFrame that has columns of these names, and any tips on reading it."""
    if isinstance(source, pd.DataFrame):
        return of_frame(source), []
    wanted = set(map(plain, names))
    try:
        table = read_table(
            source, lambda cell: is_standard(cell) or plain(cell) in wanted, encoding
        )
    except Unreadable as error:
        advice = _("Save the table as CSV, pass its encoding=, or pass a DataFrame from pandas.")
        raise ValueError(f"{error}\n{advice}") from None
    tip = _("The text was read as {encoding}. If it looks wrong, pass encoding=.")
    return table, [] if table.encoding == "utf_8" else [tip.format(encoding=table.encoding)]


class Predictions:
    """A table's true labels, with predicted labels, scores or both. `need` may insist on one."""

    def __init__(self, source: Any, given: dict, need: str, positive: Any, encoding: Any) -> None:
        self.y_pred: Any = None
        self.scores: list[np.ndarray] = []  # one array for each model or class
        score: Any = given.get("score")
        self.classes = list(score) if isinstance(score, Mapping) else []
        self.named = {job: [name] for job, name in given.items() if name is not None}
        outputs = ["predicted"] if need == "predicted" else ["score", "predicted"]
        if is_list_like(score) and (names := list(score.values() if self.classes else score)):
            self.named["score"] = names
            outputs = ["score"]  # nothing says which of them gave any predicted labels
        offered = [need] if need else outputs
        table, self.tips = load(source, encoding, used(self.named))
        self.frame, self.notes = table.frame, table.notes
        headings = self.frame.columns[self.frame.notna().any()].tolist()
        try:
            self.columns = choose(headings, self.named, outputs)
            rows.check(self.frame, self.columns["truth"][0], self._unused(headings))
            self._take_labels(positive)
            if "confidence" in self.columns:
                self._take_confidence()
            elif "score" in self.columns:
                self._take_scores()
            if need == "score" and not self.scores:
                raise Doubt(_("Which column holds the scores? For labels alone, use ml.report."))
        except Doubt as doubt:
            lines = ask(doubt, self.frame, self.named, offered, source, encoding)
            raise ValueError("\n".join([*self.notes, *self.tips, *lines])) from None
        if unused := [name for name in self._unused(headings) if job_of(name) != "id"]:
            self.notes.append(_("Columns not used: {columns}.").format(columns=listed(unused)))

    def _unused(self, headings: list[Any]) -> list[Any]:
        return [name for name in headings if name not in used(self.columns)]

    def _take_labels(self, positive: Any) -> None:
        truth = self.frame[self.columns["truth"][0]]
        predicted = [self.frame[name] for name in self.columns.get("predicted", [])]
        self.labels = Labels(truth, *predicted, pd.Series(self.classes, name="score"))
        self.y_true, self.positive = self.labels.of(truth), self.labels.positive(positive)
        self.classes = list(map(self.labels.find, self.classes))
        self.notes += self.labels.notes
        if predicted:
            self.y_pred = self.labels.of(predicted[0])
            self.labels.check_codes(truth, predicted[0])

    def _take_confidence(self) -> None:
        if self.y_pred is None:
            raise Doubt(_("A confidence needs the predicted labels. Name them with predicted=."))
        if len(self.labels.classes) > 2:
            del self.columns["confidence"]  # it cannot be shared out among the other classes
            return
        two_classes(set(self.labels.classes), self.positive)  # the positive class must be known
        column = self.frame[self.columns["confidence"][0]]
        numbers = as_scores(column)
        whole = _whole(numbers)
        odd = (numbers < 0) | (numbers > 100)
        if numbers.max() < whole / 2:  # such as marks out of 10, or one slip among probabilities
            odd |= numbers > 1
        if odd.any():
            raise ValueError(point_to(column, odd, _("A confidence runs from 0 to 1, or to 100.")))
        rest = np.round(whole - numbers, 13)  # so that 1 - 0.7 ties with 0.3
        self.scores = [np.where(self.y_pred == self.positive, numbers, rest)]
        message = _("For cases predicted negative, the score is {whole} minus the confidence.")
        self.notes.append(message.format(whole=whole))

    def _take_scores(self) -> None:
        names, classes = self.columns["score"], self.labels.classes
        if not self.classes and len(classes) > 2:
            cause = _(
                "There are {n} labels ({labels}), but one column of scores suits only two. Correct "
                "any odd labels, name predicted= alone, or name a column for each class with "
                "score={{class: column, ...}}."
            )
            raise Doubt(cause.format(n=len(classes), labels=listed(classes)), names[0])
        self.scores = [as_scores(self.frame[name]) for name in names]
        if self.classes:
            return
        two_classes(set(classes), self.positive)  # the positive class must be known
        both_are_named = "score" in self.named and "predicted" in self.named
        if self.y_pred is not None and not both_are_named:
            self._check_threshold(names[0], self.columns["predicted"][0])
        has_both_labels = self.y_pred is not None and np.any(self.y_pred != self.y_pred[0])
        is_high = self.scores[0].min() >= _whole(self.scores[0]) / 2
        if is_high and not has_both_labels and "score" not in self.named:
            cause = _(
                "No value of {score!r} is below a half. If it is the confidence in the predicted "
                "class, name it with confidence=. If it scores the positive class, use score=."
            )
            raise Doubt(cause.format(score=names[0]), names[0])

    def _check_threshold(self, score: Any, predicted: Any) -> None:
        scores, flagged = self.scores[0].astype(float), self.y_pred == self.positive
        # Rounding may have given a flagged case and another the same score.
        if scores[~flagged].max(initial=-np.inf) > scores[flagged].min(initial=np.inf):
            cause = _(
                "No threshold on {score!r} gives the labels in {predicted!r}. Check positive=. A "
                "confidence in the predicted class is named with confidence=. To use both columns "
                "as they are, name both."
            )
            unnamed = predicted if "score" in self.named else score
            raise Doubt(cause.format(score=score, predicted=predicted), unnamed)


def _whole(numbers: np.ndarray) -> int:
    """1 for probabilities, and 100 for percentages."""
    return 1 if numbers.max() <= 1 else 100
