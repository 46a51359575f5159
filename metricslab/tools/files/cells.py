"""From a column of cells to scores or labels."""

import re
from collections import Counter, defaultdict
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from metricslab.language import _, folded, listed
from metricslab.metrics.per_class import MOST_CLASSES
from metricslab.tools.files.doubt import Doubt, both, call, in_cells

GROUPED = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"  # 1,234 may be over a thousand, or a little over one
NUMBER = re.compile(r"[+-]?(\d{1,30}(\.\d{0,60}|,(?!\d{3}$)\d{1,60})?|[.,]\d+)(e[+-]\d{1,3})?")
WRAPPED = r"\s*(\*|\[|[\w.]+[\[(]).*\d.*"  # *0.85, [0.1, 0.9] or tensor(0.9); (9) may be -9
LAST = r"^.*(?<![\w.:-])(-?\d+\.?\d*(e[+-]?\d+)?).*$"  # a cell's last number
MISSING = re.compile(r"|\?|nan|<na>|#n/a|#[a-z/0]+[!?]")
PERHAPS_MISSING = {"na", "n/a", "none", "null", "-"}  # among other words, these can be classes
# Each word for "no" with its word for "yes". Between these, the positive class is certain.
YES_FOR: dict[Any, Any] = {0: 1, -1: 1, "no": "yes", "n": "y", "false": "true", "f": "t"}
YES_FOR |= {"negative": "positive", "neg": "pos", "否": "是", "假": "真", "阴性": "阳性"}
YES_OR_NO = {*YES_FOR, *YES_FOR.values()}


def meaning(label: Any) -> Any:
    """What is left of a cell without its case, stray spaces, full stop and number format."""
    text = "" if pd.isna(label) else folded(label).replace("−", "-")
    if not NUMBER.fullmatch(text):
        return text.rstrip(".。") or text
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else float(number)


def as_numbers(column: pd.Series) -> np.ndarray:
    """The cells as numbers, or NaN. 0.25, 0,25 and 25% are the same."""
    if column.dtype.kind in "biuf":
        return column.to_numpy(float, na_value=np.nan) if column.hasnans else column.to_numpy()
    codes, cells = pd.factorize(column, use_na_sentinel=False)
    text = folded("\0".join(map(str, cells))).replace("−", "-").replace(",", ".")
    text = text.replace(" %", "%").replace("%", "e-2")
    return pd.to_numeric(np.array(text.split("\0"), object), errors="coerce").astype(float)[codes]


def as_scores(column: pd.Series) -> np.ndarray:
    """The cells as numbers, every one of them beyond doubt."""
    numbers, name = as_numbers(column), column.name
    if (bad := ~np.isfinite(numbers)).any():
        if not column[bad].astype(str).str.fullmatch(WRAPPED).all():
            raise in_cells(column, bad, _("Each case needs a number there."))
        step = both(call("astype", {name: "str"}), call("replace", {name: LAST}, r"\1", regex=True))
        problem = _("That is more than a number. The call below takes each cell's last number.")
        raise in_cells(column, bad, problem, step)
    if column.dtype.kind not in "biuf":
        text = column.astype(str).str.strip()
        percent = text.str.endswith(("%", "％"))
        if percent.any() and (odd := ~percent & (numbers != 0)).any():
            raise in_cells(column, odd, _("Other rows have a % sign. Write all alike."))
        for mark in ",.":
            marked = text[text.str.contains(mark, regex=False)]
            unlike = mark == "," or text.str.fullmatch(r".*,.*|-?\d\d+").any()
            if len(marked) and unlike and all(re.fullmatch(GROUPED, cell) for cell in marked):
                problem = _("The mark may be for decimals or thousands. Write 1234 or 1.2340.")
                raise in_cells(column, text.isin(marked), problem)
    return numbers


class Labels:
    """The labels of the truth, and perhaps of the predictions, with one spelling for each class."""

    def __init__(self, *columns: pd.Series) -> None:
        found = [_distinct(column) for column in columns]
        spellings = [cells for _codes, cells in found]
        every = {meaning(cell) for cells in spellings for cell in cells}
        padded = _padded(spellings)
        self.two_sided = _are_yes_or_no(spellings, every) and not padded
        self.apart = padded | _cased(spellings, every)  # each spelling of these is its own class
        groups: dict[Any, Counter] = defaultdict(Counter)
        for column, (codes, cells) in zip(columns, found, strict=True):
            _check_labels(column, codes, list(map(meaning, cells)), every)
            for cell, n in zip(cells, np.bincount(codes), strict=True):
                key = self.key(cell)
                name = key if meaning(cell) in self.apart else written(cell)
                groups[key][name] += n if column is columns[0] else 0
        self.names = {key: group.most_common(1)[0][0] for key, group in groups.items()}
        if len(set(map(type, self.names.values()))) > 1:
            self.names = {key: str(name) for key, name in self.names.items()}
        self.classes = sorted(self.names.values())
        self.values = [pd.Index(map(self.find, cells)).to_numpy()[codes] for codes, cells in found]
        merged = _("The labels {labels} were read as one class.")
        self.notes = [merged.format(labels=listed(g)) for g in groups.values() if len(g) > 1]
        kept = _("{label!r} was read as a class, not as a missing value.")
        self.notes += [kept.format(label=self.find(k)) for k in sorted(every & PERHAPS_MISSING)]

    def key(self, label: Any) -> Any:
        if (key := meaning(label)) in self.apart:
            return str(label).strip()
        return key not in YES_FOR if self.two_sided and key in YES_OR_NO else key

    def find(self, label: Any) -> Any:
        """The class that `label` means, or None."""
        return self.names.get(self.key(label))

    def positive(self, given: Any) -> Any:
        """The positive class as the table spells it, or None if it is neither given nor certain."""
        first = self.classes[0]
        if self.two_sided and (given is None or self.key(given) is True):
            return self.names.get(True, first is False or YES_FOR.get(meaning(first)))
        if given is None or self.find(given) is not None:
            return self.find(given)
        if len(self.classes) == 1 and type(given) is type(first):
            return given  # there are no positives
        message = _("positive={positive!r} is not among the labels. Pass one of: {labels}.")
        raise Doubt(message.format(positive=given, labels=listed(self.classes)))


def written(cell: Any) -> Any:
    """A label as it is shown: a whole number as an int, and a word without stray spaces."""
    if isinstance(meaning(cell), int):
        return meaning(cell)
    return cell.strip() if isinstance(cell, str) else cell


def _are_yes_or_no(columns: list[list[Any]], every: set[Any]) -> bool:
    """Yes beside Y, or yes and no beside 1 and 0, are the same two classes."""
    letters = ({meaning(text) for text in _texts(cells) if len(text) == 1} for cells in columns)
    if any({"f", "n"} <= each for each in letters):  # false, and neutral
        return False
    return every <= YES_OR_NO and not {0, -1} <= every and every & {*"ft"} != {"f"}  # or female


def _padded(columns: list[list[Any]]) -> set[Any]:
    """The numbers that one column writes in several ways, as with 7 and 007."""
    digits = (Counter(map(meaning, filter(str.isdecimal, _texts(cells)))) for cells in columns)
    return {key for each in digits for key, n in each.items() if n > 1}


def _cased(columns: list[list[Any]], every: set[Any]) -> set[Any]:
    """The single letters, if their case matters, as with a and A beside b and B."""
    cells = {cell for cells in columns for cell in cells}
    letters = Counter(meaning(c) for c in cells if isinstance(c, str) and len(c) == 1)
    return {*letters} if len(every) > 2 and sum(n > 1 for n in letters.values()) > 1 else set()


def _texts(cells: list[Any]) -> set[str]:
    return {cell.strip() for cell in cells if isinstance(cell, str)}


def _distinct(column: pd.Series) -> tuple[np.ndarray, list[Any]]:
    codes, cells = pd.factorize(column, use_na_sentinel=False)
    if len(cells) > MOST_CLASSES:
        message = _("Column {column!r} has over {n:,} different values, so they are not classes.")
        raise Doubt(message.format(column=column.name, n=MOST_CLASSES))
    return codes, cells.tolist()


def _check_labels(column: pd.Series, codes: np.ndarray, keys: list[Any], every: set[Any]) -> None:
    words = {key for key in every if isinstance(key, str)} - YES_OR_NO - PERHAPS_MISSING
    gaps = [bool(MISSING.fullmatch(str(k))) or (k in PERHAPS_MISSING and not words) for k in keys]
    if any(gaps):
        raise in_cells(column, np.array(gaps)[codes], _("Each case needs a label there."))
    if any(scores := [isinstance(key, float) for key in keys]):
        raise in_cells(column, np.array(scores)[codes], _("That is a score, not a label."))
