"""Which columns could have which job. A name proposes, and the cells must bear it out."""

import os.path
import re
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from metricslab.language import _
from metricslab.tools.files import names
from metricslab.tools.files.cells import YES_OR_NO, Labels, as_numbers, meaning
from metricslab.tools.files.doubt import Doubt
from metricslab.tools.files.names import beside, is_called, mentions


class Columns:
    """What a sample of the rows says about each column."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame, self.sample = frame, frame.iloc[:: len(frame) // 2000 | 1]
        self.cells = {c: cells.dropna().unique()[:50].tolist() for c, cells in self.sample.items()}
        self.meanings = {c: {*map(meaning, cells)} for c, cells in self.cells.items()}
        self.fractions = [c for c in frame if _are_fractions(self.cells[c])]
        self.shares = [c for c in self.fractions if _lie_within(as_numbers(self.sample[c]), 0, 1)]
        loose = [c for c in self.fractions if mentions(c, f"{names.NUMBER}|{names.OUTPUT}|output")]
        # The probabilities of a single tree may all be 0 or 1.
        sure = [c for c in frame if is_called(c, names.SCORE) or mentions(c, "probas?|probs?")]
        self.scores = [c for c in frame if c in sure or c in loose]
        self.said = [c for c in frame if mentions(c, names.OUTPUT) and c not in self.scores]
        self._ranks = cache(self._standard_ranks)

    @cached_property
    def labels(self) -> list[Any]:
        """The columns that could hold classes."""
        rest = self.sample.drop(columns=[*self.fractions, *self.scores])
        return [c for c, n in rest.nunique().items() if 1 < n <= max(3, len(rest) * 0.7)]

    @cached_property
    def even(self) -> list[Any]:
        """The columns whose values all come equally often. Its first value rules most out."""
        rest = self.frame.drop(columns=self.scores)
        sizes = {c: (cells.count(), np.sum(cells == cells.iloc[0])) for c, cells in rest.items()}
        some = (c for c, (total, first) in sizes.items() if 1 < first < total and not total % first)
        return [c for c in some if np.ptp(rest[c].value_counts()) == 0]

    def named(self, name: Any) -> Any:
        """The column that the caller means, whatever its case, spaces and punctuation."""
        found = [c for c in self.frame if c == name]
        found = found or [c for c in self.frame if names.plain(c) == names.plain(name)]
        if len(found) != 1:
            raise Doubt(_("There is no column {name!r}, or it is empty.").format(name=name))
        return found[0]

    def for_truth(self, taken: list[Any]) -> tuple[list[Any], bool]:
        """The likeliest first, and whether the first is beyond doubt."""
        outputs = list(dict.fromkeys([*taken, *self.said, *self.scores]))
        free = [c for c in self.frame if c not in outputs]
        if found := [c for c in free if is_called(c, names.TRUTH)]:
            return found, len(found) == 1
        likely = [c for c in self.labels if c in free]
        found = [c for c in free if is_called(c, names.LABEL) and c not in self.fractions]
        found += [c for c in likely if mentions(c, names.REAL)]
        if not found:  # as with churn beside churn_pred
            jobs = f"{names.OUTPUT}|{names.NUMBER}"
            found = [c for c in likely if any(is_called(o, beside(c, jobs)) for o in outputs)]
        outputs = (outputs or self.shares or free)[-10:]
        # A confidence says little about the truth, so a column that may be predicted counts too.
        outputs += [c for c in found if any(self._follows(c, score) for score in self.scores)]
        fit = {c: self.fits(c, [o for o in outputs if o != c]).max() for c in found + likely}
        if len(found) == 1:
            # "class" may be a feature, as on the Titanic, and "label" what the model said.
            name = found[0]
            rivals = [c for c in likely if c != name and fit[c] > 0.1]
            echoes = name in outputs and not self.said
            found += [c for c in rivals if echoes or fit[c] > 5 * fit[name]]
            return [*sorted(found[1:], key=lambda c: -fit[c]), name], len(found) == 1
        return sorted(found or likely, key=lambda c: -fit[c]), False

    def _follows(self, labels: Any, score: Any) -> bool:
        column = self.frame[score]
        return bool(high_side(column, self.frame[labels])) or never_below_half(column)

    def for_predicted(self, truth: Any, scores: list[Any]) -> list[Any]:
        """By name, or else as the labels that a threshold on one of the scores gives."""
        taken = {truth, *scores, *self.fractions}
        free = [c for c in self.frame if c not in taken]
        own = f"{names.PREDICTED}|{beside(truth, names.OUTPUT)}"
        sure = [c for c in free if is_called(c, own)]
        twins = [c for c in free if self.is_twin(c, truth)]
        if found := [c for c in sure if c in twins] or [c for c in twins if c in self.said] or sure:
            return found
        label = [c for c in free if is_called(c, "label") and c in self.labels]
        cuts = [c for c in twins if any(high_side(self.sample[s], self.sample[c]) for s in scores)]
        cuts = [c for c in cuts if self.sample[c].value_counts().min() > 4]  # fewer fit by chance
        codes = pd.factorize(self.frame[truth])[0]  # the same codes are the truth in other words
        return [c for c in label or cuts if np.any(pd.factorize(self.frame[c])[0] != codes)]

    def for_classes(self, truth: Any, labels: Labels) -> dict[Any, Any]:
        """From each class to its own column, such as prob_spam."""
        around = (
            f"{names.NUMBER}|{names.OUTPUT}|{re.escape(names.plain(truth))}|[xy]|class|label|of"
        )
        numeric = [c for c in self.frame if c in self.scores or c in self.fractions]
        plain, table = {c: names.plain(c) for c in numeric}, {}
        for word in [*labels.classes, "neg", "pos", "no", "yes"]:
            label, part = labels.find(word), names.plain(word)
            found = [c for c in numeric if part in plain[c] and is_called(c, beside(word, around))]
            found = [c for c in found if len(part) > 1 or not is_called(c)]  # y_prob is not about Y
            if len(found) > 1:  # as with C and C#
                found = [c for c in found if str(c).endswith(str(word))]
            if len(found) == 1 and label is not None:
                table[label] = found[0]
        if len(table) > 1 and not self.add_up([*table.values()]):
            # The model may know classes that no case has.
            start = os.path.commonprefix([str(c) for c in table.values()])
            more = [c for c in self.shares if str(c).startswith(start) and c not in table.values()]
            if len(table) == len(labels.classes) and self.add_up([*table.values(), *more]):
                table |= {meaning(str(c).removeprefix(start)): c for c in more}
        return table

    def is_twin(self, name: Any, truth: Any) -> bool:
        """Whether it holds labels of the truth's kind."""
        mine, true = self.meanings[name], self.meanings[truth]
        alike = len(mine & true) >= min(len(mine), len(true)) / 2 or mine | true <= YES_OR_NO
        return alike and len(mine) <= 3 * len(true)

    def add_up(self, found: list[Any]) -> bool:
        """Whether they are the probabilities of all the classes, give or take rounding."""
        total = sum(as_numbers(self.sample[c]) for c in found)
        return any(np.mean(abs(total / whole - 1) < 0.03) > 0.9 for whole in (1, 100))

    def fits(self, truth: Any, outputs: list[Any]) -> pd.Series:
        """For each output, how much of its variation goes with the label, from 0 to 1."""
        labels = pd.factorize(self.sample[truth])[0]
        members = np.equal.outer(np.unique(labels), labels)
        ranks = np.reshape([self._ranks(c) for c in outputs], (len(outputs), len(labels)))
        explained = ((ranks @ members.T) ** 2 / members.sum(axis=1)).sum(axis=1) / len(labels)
        return pd.Series(explained / max(labels.max(), 1), outputs)

    def _standard_ranks(self, name: Any) -> np.ndarray:
        cells = self.sample[name]
        values = as_numbers(cells) if name in self.fractions else pd.factorize(cells)[0]
        ranks = pd.Series(values).rank()
        return np.nan_to_num((ranks - ranks.mean()) / ranks.std())


def high_side(scores: pd.Series, labels: Any) -> list[Any]:
    """[The label of the high scores], or [] if no threshold gives these labels, ties aside."""
    numbers, (codes, kinds) = as_numbers(scores) * 1.0, pd.factorize(labels)
    for side in (0, 1) if len(kinds) == 2 else ():
        cut = np.fmin.reduce(numbers[codes == side])
        if np.fmax.reduce(numbers[codes == 1 - side]) <= cut + abs(cut) / 1e6:
            return [kinds.tolist()[side]]
    return []


def never_below_half(scores: pd.Series) -> bool:
    """Whether these could be the larger of two probabilities, or of two percentages."""
    return any(_lie_within(as_numbers(scores), whole / 2, whole) for whole in (1, 100))


def _lie_within(numbers: np.ndarray, low: float, high: float) -> bool:
    return not np.any((numbers < low) | (numbers > high))


def _are_fractions(cells: list[Any]) -> bool:
    """Whether more of them hold a fraction than are words."""
    texts = list(map(str, cells))
    fractions = sum(bool(re.search(r"\.\d*[1-9]|,(?!\d{3}$)\d*[1-9]|\d ?%|\de-", t)) for t in texts)
    return fractions > sum(not re.search(r"\d", text) or len(text) > 99 for text in texts)
