"""Each row must be one case: not a total, a count of cases, or a case that comes again."""

import re
from typing import Any

import pandas as pd

from metricslab.language import _, listed
from metricslab.tools.files.names import job_of, plain
from metricslab.tools.files.question import Doubt

TOTAL = re.compile(
    r"((sub|grand)?totals?|sum|summe|gesamt|all|overall|mean|average|avg|合计|总计|小计|平均值?)"
    r"([:(].*)?"  # as in Total: and Total (n=200)
)
EDGE = 5  # totals lie within this many rows of either end


def check(frame: pd.DataFrame, truth: Any, unused: list[Any]) -> None:
    _check_totals(frame, frame[truth])
    for name in unused:
        column, job = frame[name], job_of(name)
        if job == "group" and column.nunique(dropna=False) > 1:
            blank = "'?'" if column.dtype.kind == "O" else "?"
            raise _mixed(name, column, change=f"df[df[{name!r}] == {blank}]")
        if job == "count" and column.nunique() > 1:
            cause = _("Column {column!r} may say how many cases each row stands for.")
            repeated = f"df.loc[df.index.repeat(df[{name!r}])].reset_index(drop=True)"
            raise Doubt(cause.format(column=name), change=f"{repeated}.drop(columns={name!r})")
        if job == "id":
            _check_ids(name, pd.Index(column.dropna()), f"df.drop(columns={name!r})")
    _check_ids("df.index", frame.index.get_level_values(-1), "df.reset_index(drop=True)")
    if frame.index.nlevels > 1 and (keys := frame.index.droplevel(-1)).nunique() > 1:
        raise _mixed("df.index", keys, change="df.loc['?']")  # as from pd.concat of a dict


def _mixed(name: Any, values: Any, change: str) -> Doubt:
    cause = _("Column {column!r} holds {values}, so the rows may mix different tests.")
    return Doubt(cause.format(column=name, values=listed(values.unique().tolist())), change=change)


def _check_ids(name: Any, ids: pd.Index, without_ids: str) -> None:
    if not ids.is_unique:
        cause = _(
            "The ID {value} comes more than once in {column!r}, so a case may be counted twice. "
            "Keep the rows of one model, task or repeat. If all the cases differ, pass {table}."
        ).format(value=ids[ids.duplicated()][0], column=name, table=without_ids)
        raise Doubt(cause, change="df[df['?'] == '?']")


def _check_totals(frame: pd.DataFrame, truth: pd.Series) -> None:
    """A row of totals has a word that says so, or else the sum of the labels above it."""
    totals = []
    texts = [column for _name, column in frame.select_dtypes(exclude="number").items()]
    for column in [frame.index.to_series(), *texts]:
        for row, cell in [*column.head(EDGE).items(), *column.tail(EDGE).items()]:
            # A word that other rows use too is an ordinary value, as in good, average and poor.
            if TOTAL.fullmatch(plain(cell)) and (column == cell).sum() == 1:
                totals.append((row, cell))
    if truth.dtype.kind in "iuf":
        above, last = truth.iloc[:-1], truth.tail(1).fillna(0).item()
        if last == above.sum() and 0 < above.max() < last / 2:
            totals.append((truth.index[-1:].item(), last))
    if totals:
        row, cell = totals[0]
        cause = _("Row {row} looks like a row of totals: it holds {cell!r}.")
        raise Doubt(cause.format(row=row, cell=cell), change=f"df.drop(index={row!r})")
