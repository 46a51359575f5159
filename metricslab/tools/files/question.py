"""The one question that is asked about a table that cannot be read as it stands."""

import reprlib
from typing import Any

import numpy as np
import pandas as pd

from metricslab.language import _
from metricslab.tools.files.names import job_of, plain

MOST_LISTED = 40


class Doubt(ValueError):
    """`column` is one that does not suit its name. `change` is pandas that would mend the table."""

    def __init__(self, cause: str, column: Any = None, change: str = "") -> None:
        super().__init__(cause)
        self.column, self.change = column, change


def ask(
    doubt: Doubt, frame: pd.DataFrame, named: dict, outputs: list[str], source: Any, encoding: Any
) -> list[str]:
    """The cause, the columns, and the way out: arguments to add, or else a line of pandas."""
    lines = [str(doubt), *_list_columns(frame)]
    taken = {plain(name) for names in named.values() for name in names}
    free = [name for name in frame if plain(name) not in taken]
    if doubt.change:
        return lines + _ask_for_change(doubt.change, source, encoding)
    if arguments := _arguments([name for name in free if name != doubt.column], named, outputs):
        return lines + _ask_for_arguments(arguments, outputs)
    if doubt.column in free:
        return lines + _ask_for_change(f"df.drop(columns={doubt.column!r})", source, encoding)
    return lines


def _list_columns(frame: pd.DataFrame) -> list[str]:
    """Each column with a few of its values. Of very many, the first and the last."""
    half = MOST_LISTED // 2
    shown = dict.fromkeys([*frame.columns[:half], *frame.columns[-half:]])
    sample = frame.iloc[np.linspace(0, len(frame) - 1, 50, dtype=int)]  # the rows may be sorted
    lines = [_("Each row must be one case. These are the columns, with a few of their values:")]
    for name in shown:
        values = [reprlib.repr(cell) for cell in sample[name].dropna().unique()[:4].tolist()]
        lines.append(f"    {name!r}: {', '.join(values)}")
    if hidden := len(frame.columns) - len(shown):
        lines.insert(1 + half, "    " + _("… and {n:,} more").format(n=hidden))
    return lines


def _arguments(free: list[Any], named: dict, outputs: list[str]) -> dict[str, Any]:
    """Those that are not yet named, filled in where one free column has a standard name."""
    arguments = {}
    for job in ["truth", *outputs]:
        found = [name for name in free if job_of(name) == job]
        if job not in named and (found or job == "truth"):
            arguments[job] = found[0] if len(found) == 1 else "?"
    if {*named, *arguments}.isdisjoint([*outputs, "confidence"]):
        arguments[outputs[0]] = "?"
    return arguments


def _ask_for_arguments(arguments: dict[str, Any], outputs: list[str]) -> list[str]:
    request = _("Add this to your own call. Check each name, and write a column in place of '?':")
    written = ", ".join(f"{job}={name!r}" for job, name in arguments.items())
    meanings = _(
        "truth= names the column of actual classes. Then name the model's output:\n"
        "score= for the scores of the positive class, or predicted= for its own labels.\n"
        "A column that says how sure it is of its own label is named with confidence=."
    )
    return [request, f"    {written}"] + ([meanings] if "score" in outputs else [])


def _ask_for_change(change: str, source: Any, encoding: str | None) -> list[str]:
    lines = [_("To change the table, fill in any '?' below, run it, and pass df to your call:")]
    if not isinstance(source, pd.DataFrame):
        given = f", {encoding!r}" if encoding else ""
        lines.append(f"    df = ml.read_table({str(source)!r}{given})")
    arrays = _("If the table is right as it is, pass two of its columns: {call}")
    return [*lines, f"    df = {change}", arrays.format(call="ml.report(df['?'], df['?'])")]
