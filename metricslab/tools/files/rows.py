"""Each row must be one case: not a total, a count of cases, or a case that comes again."""

from typing import Any

import pandas as pd

from metricslab.language import _, listed
from metricslab.tools.files.names import job_of, plain
from metricslab.tools.files.question import Doubt

TOTALS = {"total", "totals", "grandtotal", "all", "sum", "mean", "average", "overall"}
TOTALS |= {"合计", "总计", "平均", "平均值"}
EDGE = 5  # totals lie within this many rows of either end


def check(frame: pd.DataFrame, unused: list[Any]) -> None:
    _check_totals(frame)
    for name in unused:
        if job_of(name) == "group" and frame[name].nunique(dropna=False) > 1:
            message = _("Column {column!r} holds {values}, so the rows may mix different tests.")
            cause = message.format(column=name, values=listed(frame[name].unique().tolist()))
            example = "'?'" if frame[name].dtype.kind == "O" else "?"
            raise Doubt(cause, change=f"df[df[{name!r}] == {example}]")
        if job_of(name) == "count" and frame[name].nunique() > 1:
            cause = _("Column {column!r} may say how many cases each row stands for.")
            repeated = f"df.loc[df.index.repeat(df[{name!r}])].reset_index(drop=True)"
            raise Doubt(cause.format(column=name), change=f"{repeated}.drop(columns={name!r})")
    ids = {name: pd.Index(frame[name].dropna()) for name in unused if job_of(name) == "id"}
    for name, values in [*ids.items(), ("df.index", frame.index.get_level_values(-1))]:
        if not values.is_unique:
            cause = _(
                "The ID {value} comes more than once in {column!r}, so a case may be counted "
                "twice. Keep the rows of one model, task or repeat."
            ).format(value=values[values.duplicated()][0], column=name)
            raise Doubt(cause, change="df[df['?'] == '?']")


def _check_totals(frame: pd.DataFrame) -> None:
    for _name, column in frame.select_dtypes(exclude="number").items():
        for row, cell in [*column.head(EDGE).items(), *column.tail(EDGE).items()]:
            # A word that other rows use too is an ordinary value, as in good, average and poor.
            if plain(cell).rstrip(":") in TOTALS and (column == cell).sum() == 1:
                cause = _("Row {row} looks like a row of totals: it holds {cell!r}.")
                raise Doubt(cause.format(row=row, cell=cell), change=f"df.drop(index={row!r})")
