"""From a column of cells to scores."""

import re
from typing import Any

import numpy as np
import pandas as pd

from metricslab.language import _, folded

GROUPED = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"  # 1,234 may be over a thousand, or a little over one


def as_scores(column: pd.Series) -> np.ndarray:
    """The cells as numbers. 0.25, 0,25 and 25% are the same."""
    is_text = column.dtype.kind not in "biuf"
    numbers = _parse(column) if is_text else column.fillna(column.min()).to_numpy()
    if (bad := column.isna() | ~np.isfinite(numbers)).any():
        raise ValueError(point_to(column, bad, _("Each case needs a number there.")))
    if is_text:
        _check_marks(column.astype(str).str.strip(), numbers)
    return numbers


def point_to(column: pd.Series, bad: Any, problem: str) -> str:
    """A message that names the cells at fault."""
    found = column[bad]
    cell = "" if pd.isna(found.iloc[0]) else str(found.iloc[0])[:60]
    message = _("Column {column!r} holds {cell!r} in row {row}. {problem}")
    message = message.format(column=column.name, cell=cell, row=found.index[0], problem=problem)
    if len(found) == 1:
        return message
    rows = ", ".join(map(str, found.index[:20])) + (", …" if len(found) > 20 else "")
    return message + " " + _("Rows like it ({n:,} in all): {rows}.").format(n=len(found), rows=rows)


def _parse(column: pd.Series) -> np.ndarray:
    text = folded("\0".join(map(str, column.tolist())))  # one long text is quicker than many
    text = text.replace("−", "-").replace(",", ".").replace(" %", "%").replace("%", "e-2")
    return pd.to_numeric(np.array(text.split("\0"), object), errors="coerce")


def _check_marks(text: pd.Series, numbers: np.ndarray) -> None:
    percent = text.str.endswith(("%", "％"))
    if percent.any() and (odd := ~percent & (numbers != 0)).any():
        raise ValueError(point_to(text, odd, _("Other rows have a % sign. Write all alike.")))
    for mark in ",.":
        marked = text.str.contains(mark, regex=False)
        could_be_thousands = marked.any() and all(re.fullmatch(GROUPED, c) for c in text[marked])
        # 1.234 is plainly a fraction unless the column also has a comma or a number such as 987.
        if could_be_thousands and text.str.fullmatch(r".*,.*|-?\d\d+").any():
            problem = _("The mark may be for decimals or thousands. Write 1234 or 1.2340.")
            raise ValueError(point_to(text, marked, problem))
