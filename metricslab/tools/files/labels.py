"""From columns of cells to labels, with one spelling for each class."""

import re
from collections import defaultdict
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd

from metricslab.language import _, folded, listed
from metricslab.metrics.per_class import MOST_CLASSES
from metricslab.tools.files.cells import point_to
from metricslab.tools.files.question import Doubt

# 007 and 1,000 are codes, not numbers, and so is anything too long for a float.
NUMBER = re.compile(r"[+-]?(0|[1-9]\d{0,14})(\.\d*|,(?!000$)\d+)?(e[+-]\d+)?")
MISSING = re.compile(r"|\?|nan|--+|#n/a|#[a-z/0]+[!?]")  # the last two are Excel's errors
PERHAPS_MISSING = {"na", "n/a", "none", "null", "-"}  # among other words, these can be classes
# Each word for "no" with its word for "yes". Between these, the positive class is certain.
YES_FOR: dict[Any, Any] = {0: 1, -1: 1, "no": "yes", "n": "y", "false": "true", "f": "t"}
YES_FOR |= {"negative": "positive", "neg": "pos", "否": "是", "假": "真", "阴性": "阳性"}
YES_OR_NO = {*YES_FOR, *YES_FOR.values()}
TWO_CLASSES: list[set] = [{0, -1}, {"f", "n"}]  # each means "no", but not beside the other


def meaning(cell: Any) -> Any:
    """What is left of a cell without its case, stray spaces, full stop and number format."""
    text = "" if pd.isna(cell) is True else folded(cell).replace("−", "-")
    if not NUMBER.fullmatch(text):
        return text.rstrip(".。") or text
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


class Labels:
    """The truth, and any other columns that name the same classes."""

    def __init__(self, *columns: pd.Series) -> None:
        distinct = [_distinct(column) for column in columns]
        cells = [cell for found in distinct for cell in found]
        every = set(map(meaning, cells))
        for column, found in zip(columns, distinct, strict=True):
            _check(column, found, every)
        self.is_yes_or_no = every <= YES_OR_NO and not any(pair <= every for pair in TWO_CLASSES)
        # With many pairs such as a and A, as in a whole alphabet, the two are different classes.
        pairs = [letter for letter in ascii_lowercase if {letter, letter.upper()} <= set(cells)]
        self.case_matters = len(every) > 2 and len(pairs) > 1
        spellings = defaultdict(list)  # the truth's commonest spelling comes first
        for cell in cells:
            spellings[self._key(cell)].append(_written(cell))
        self.names = {key: found[0] for key, found in spellings.items()}
        if len(set(map(type, self.names.values()))) > 1:
            self.names = {key: str(name) for key, name in self.names.items()}
        self.classes = sorted(self.names.values())
        merged = [set(found) for found in spellings.values() if len(set(found)) > 1]
        note = _("The labels {labels} were read as one class.")
        self.notes = [note.format(labels=listed(found)) for found in merged]
        note = _("{label!r} was read as a class, not as a missing value.")
        self.notes += [note.format(label=self.find(key)) for key in sorted(every & PERHAPS_MISSING)]

    def _key(self, cell: Any) -> Any:
        key = meaning(cell)
        if self.is_yes_or_no and key in YES_OR_NO:
            return key not in YES_FOR
        return _written(cell) if self.case_matters and len(str(key)) == 1 else key

    def find(self, cell: Any) -> Any:
        """The class that a cell means, or else the cell itself."""
        return self.names.get(self._key(cell), cell)

    def of(self, column: pd.Series) -> np.ndarray:
        """The class of each case."""
        codes, cells = pd.factorize(column)
        return pd.Index(map(self.find, cells)).to_numpy()[codes]

    def check_codes(self, truth: pd.Series, predicted: pd.Series) -> None:
        """Stop if each column has a label that the other lacks, or most predictions are new."""
        true, given = (set(map(self.find, column.unique())) for column in (truth, predicted))
        new = given - true
        if len(true | given) > 2 and new and (true - given or len(new) > len(true)):
            message = _("Column {a!r} holds {these}, but {b!r} holds {those}. Use the same codes.")
            cause = message.format(
                a=truth.name, these=listed(true), b=predicted.name, those=listed(given)
            )
            recoding = dict.fromkeys(predicted.unique().tolist()[:10], "?")
            raise Doubt(cause, change=f"df.replace({ {predicted.name: recoding} })")

    def positive(self, given: Any) -> Any:
        """The positive class as the truth spells it, or None if it is neither given nor certain."""
        if self.is_yes_or_no and (given is None or self._key(given) is True):
            no = self.names.get(False)
            return self.names.get(True, True if no is False else YES_FOR.get(meaning(no)))
        return self.find(given)


def _written(cell: Any) -> Any:
    """A label as it is shown: a whole number as an int, and a word without stray spaces."""
    if isinstance(meaning(cell), int):
        return meaning(cell)
    return cell.strip() if isinstance(cell, str) else cell


def _distinct(column: pd.Series) -> list[Any]:
    """The different cells, the commonest first."""
    codes, cells = pd.factorize(column, use_na_sentinel=False)
    if len(cells) > MOST_CLASSES:
        message = _("Column {column!r} has over {n:,} different values, so they are not classes.")
        raise Doubt(message.format(column=column.name, n=MOST_CLASSES), column.name)
    return cells[np.argsort(-np.bincount(codes), kind="stable")].tolist()


def _check(column: pd.Series, cells: list[Any], every: set[Any]) -> None:
    has_words = any(isinstance(key, str) for key in every - YES_OR_NO - PERHAPS_MISSING - {""})
    gaps = [cell for cell in cells if MISSING.fullmatch(str(meaning(cell)))]
    gaps += [cell for cell in cells if meaning(cell) in PERHAPS_MISSING and not has_words]
    if gaps:
        bad = column.isin(gaps) | column.isna()
        raise ValueError(point_to(column, bad, _("Each case needs a label there.")))
    if scores := [cell for cell in cells if isinstance(meaning(cell), float)]:
        cause = point_to(column, column.isin(scores), _("That is a score, not a label."))
        raise Doubt(cause, column.name)
