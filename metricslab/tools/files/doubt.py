"""Why a table cannot be read as it is, and the steps in pandas that might settle that."""

import os.path
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from metricslab.language import _


class Step(NamedTuple):
    """A change to a table: the code that the user is shown, and the same as a function."""

    code: str
    apply: Callable[[pd.DataFrame], Any]


class Doubt(ValueError):
    def __init__(self, cause: str, *steps: Step) -> None:
        super().__init__(cause)
        self.steps = steps


class Missing(Doubt):
    """No column is known to hold the truth, or the model's output."""


def in_cells(column: pd.Series, bad: Any, problem: str, *steps: Step) -> Doubt:
    """A doubt that points to the cells at fault."""
    found = column[bad]
    rows = ", ".join([*map(str, found.index[:20]), *["…"] * (len(found) > 20)])
    cell = "" if pd.isna(found.iloc[0]) else str(found.iloc[0])[:60]
    message = _("Column {column!r} holds {cell!r} in row {row}. {problem}")
    message = message.format(column=column.name, cell=cell, row=found.index[0], problem=problem)
    more = _("Rows like it ({n:,} in all): {rows}.").format(n=len(found), rows=rows)
    return Doubt(f"{message} {more}" if len(found) > 1 else message, *steps)


def call(method: str, *arguments: Any, **options: Any) -> Step:
    """The step that calls one method of a DataFrame."""
    written = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in options.items())]
    code = f".{method}({', '.join(written)})"
    return Step(code, lambda df: getattr(df, method)(*arguments, **options))


def both(first: Step, second: Step) -> Step:
    return Step(first.code + second.code, lambda df: second.apply(first.apply(df)))


def repeat_rows(name: Any) -> Step:
    code = f".iloc[lambda df: [i for i, n in enumerate(df[{name!r}]) for _ in range(int(n))]]"
    step = Step(code, lambda df: df.iloc[np.arange(len(df)).repeat(df[name].astype(int))])
    return both(step, call("sort_index", ignore_index=True))


def subtract(first: Any, second: Any) -> Step:
    """One column of scores in place of two."""
    code = f".assign(score=lambda df: df.pop({first!r}) - df.pop({second!r}))"
    return Step(code, lambda df: df.assign(score=lambda df: df.pop(first) - df.pop(second)))


def split_lists(name: Any) -> Step:
    """A column for each number in cells such as [0.1, 0.2, 0.7]."""
    number = r"(-?[\d.]+(?:e-?\d+)?)"

    def split(df: pd.DataFrame) -> pd.DataFrame:
        return df.join(df[name].astype(str).str.extractall(number)[0].unstack().add_prefix("p"))

    columns = f"df[{name!r}].astype(str).str.extractall({number!r})[0].unstack().add_prefix('p')"
    return Step(f".pipe(lambda df: df.join({columns}))", split)


def join_one_hot(hot: list[Any]) -> Step:
    """One column of true labels, from a column of 0s and 1s for each class."""
    prefix = re.sub(r"[^\W_]*$", "", os.path.commonprefix([str(c) for c in hot]))
    labels = {name: str(name).removeprefix(prefix) for name in hot}
    code = f".assign(truth=lambda df: df[{hot}].astype(float).idxmax(axis=1).map({labels}))"
    return Step(code, lambda df: df.assign(truth=df[hot].astype(float).idxmax(axis=1).map(labels)))
