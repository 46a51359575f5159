"""Each row must be one case: not a heading, a total, a count of cases or a copy of another row."""

import re
from typing import Any

import numpy as np
import pandas as pd

from metricslab.language import _, listed
from metricslab.tools.files.cells import as_numbers
from metricslab.tools.files.columns import Columns
from metricslab.tools.files.doubt import Doubt, Step, both, call, repeat_rows
from metricslab.tools.files.names import COPY, COUNT, ID, ROW_NUMBER, TOTAL, is_called, mentions
from metricslab.tools.files.table import MOST_LINES

EDGE = 5  # headings and totals lie within this many rows of either end
RULE = re.compile(r":?[-=]{2,}:?$")  # a line drawn across a table


def check(columns: Columns, truth: Any, outputs: list[Any]) -> None:
    others = [c for c in columns.frame if c != truth and c not in outputs]
    _check_edges(columns, truth, outputs)
    _check_counts(columns, [truth, *outputs], others)
    _check_copies(columns, truth, others)


def _check_edges(columns: Columns, truth: Any, outputs: list[Any]) -> None:
    """Ask about rows at the top or bottom whose cells are unlike those of any case."""
    frame, n = columns.frame, len(columns.frame)
    classes = frame[truth].nunique(dropna=False)

    def is_odd(name: Any, i: int) -> bool:
        cell = frame[name].iloc[[i]]
        if name in columns.scores or name in columns.fractions:
            return bool(np.isnan(as_numbers(cell)[0]))
        return frame[name].isin(cell.dropna()).sum() < 2

    def is_total(i: int) -> bool:
        cells = frame.iloc[i].items()
        return any((is_called(v, TOTAL) or RULE.match(str(v))) and is_odd(c, i) for c, v in cells)

    def is_case(i: int) -> bool:
        is_rare = 2 < classes < 0.7 * n and all(is_odd(c, i) for c in (truth, *outputs))
        return not (is_rare or is_total(i))

    top = next(filter(is_case, range(n)[:EDGE]), 0)
    end = next(filter(is_case, range(n)[::-1][:EDGE]), n - 1) + 1
    stray = frame.iloc[edges := [*range(top), *range(end, n)]]
    # A rare class may occur only once too, but then the model is likely to agree.
    judged = stray[[truth, *outputs]]
    if any(judged.nunique(axis=1) > 1) or judged.isna().any(axis=None) or any(map(is_total, edges)):
        message = _("These rows look like headings or totals: {rows}. They hold {cells}.")
        cells, rows = listed({*stray.stack().dropna().map(str)}), ", ".join(map(str, stray.index))
        step = Step(f".iloc[{top}:{end}]", lambda df: df.iloc[top:end])
        raise _doubt(message.format(rows=rows, cells=cells), step)


def _check_counts(columns: Columns, judged: list[Any], others: list[Any]) -> None:
    """In a table of counts no two rows are alike, though no column tells the rows apart alone."""

    def are_groups(names: list[Any], most_scores: int = 0) -> bool:
        rows = columns.sample[names]
        most = [max(len(rows) / 2, most_scores * (c in judged)) for c in names]
        return all(rows.nunique() <= most) and not rows.duplicated().any()

    each_pair_once = len(judged) > 1 and are_groups(judged)
    for name in sorted(others, key=lambda c: c in columns.fractions):
        if not (each_pair_once or is_called(name, COUNT)):
            continue
        n = as_numbers(columns.frame[name])
        is_whole = np.all(abs(n) // 1 == n) and n.max() > 1
        rest = [c for c in others if c != name and c not in columns.fractions]  # not percentages
        if each_pair_once:
            in_doubt = (is_whole and np.any(np.diff(n) != 1)) or name in columns.shares
        else:  # a score may have 101 values, as in a histogram
            in_doubt = is_whole and are_groups([*judged, *rest], most_scores=101)
        if in_doubt:
            message = _("Column {column!r} may say how many cases each row stands for.")
            steps = [repeat_rows(name)] if is_whole and n.sum() <= MOST_LINES else []
            raise _doubt(message.format(column=name), *steps)


def _check_copies(columns: Columns, truth: Any, others: list[Any]) -> None:
    """Ask about the same cases coming again, once for each repeat or model."""
    frame = columns.frame
    n, truths = len(frame), pd.factorize(frame[truth], use_na_sentinel=False)[0]
    if any(mentions(c, "cv|k?fold|batch") for c in others):  # then row numbers may start again
        others = [c for c in others if not is_called(c, ROW_NUMBER)]
    elif not frame.index.is_unique and _names_cases(pd.factorize(frame.index)[0], truths):
        raise _again(frame.index.nunique(), "index", call("groupby", level=0))
    ids = [c for c in others if mentions(c, ID) or is_called(c, ROW_NUMBER)]
    even = [c for c in columns.even if c in others]
    named = [c for c in others if mentions(c, COPY)]
    if not named + even:
        return
    codes = {c: pd.factorize(frame[c], use_na_sentinel=False)[0] for c in ids + named + even}
    all_new = any(codes[c].max() + 1 == n and mentions(c, r"\w?ids?") for c in ids)
    cases = [c for c in ids + even if _names_cases(codes[c], truths)]
    for name in (c for c in named + even if c not in cases and 0 < codes[c].max() < n // 3):
        groups = codes[name]
        once_each = any(pd.Index(groups * n + codes[c]).is_unique for c in cases)
        by_name = name in named and not all_new
        same_truths = name in even and _repeats(groups, truths, in_any_order=by_name)
        if once_each or same_truths or (by_name and {*cases} & {*ids}):
            values = frame[name].dropna().unique().tolist()[:4]
            steps = [both(call("groupby", name), call("get_group", value)) for value in values]
            for c in cases:
                if c in ids and codes[c].max() >= 1.5 * np.sum(groups == 0):  # these are folds
                    raise _again(codes[c].max() + 1, c, call("groupby", c), *steps[:1])
            message = _("The same {n:,} cases seem to come again for each value of {column!r}.")
            raise _doubt(message.format(n=np.sum(groups == 0), column=name), *steps)
    for name in cases:
        if name in even and (name in ids or frame[name].dtype == float) and not all_new:
            raise _again(codes[name].max() + 1, name, call("groupby", name))


def _again(n: int, name: Any, by_case: Step, *steps: Step) -> Doubt:
    message = _("The same {n:,} cases seem to come again, going by {column!r}.")
    copies = [both(by_case, call("nth", copy)) for copy in (0, 1)]
    return _doubt(message.format(n=n, column=name), *copies, *steps)


def _names_cases(codes: np.ndarray, truths: np.ndarray) -> bool:
    """Whether a column's many values recur, each always with the same truth."""
    truth_of = np.empty(codes.max() + 1, int)
    truth_of[codes] = truths
    many = max(truths.max() + 1, 2) < len(truth_of) < 0.9 * len(codes)
    return bool(many and np.array_equal(truth_of[codes], truths))


def _repeats(groups: np.ndarray, truths: np.ndarray, in_any_order: bool) -> bool:
    """Whether each group has the same truths. A regular order, such as 0101, may be by design."""
    each = truths[groups.argsort(kind="stable")].reshape(groups.max() + 1, -1)
    if in_any_order:
        return not np.ptp(np.sort(each), axis=0).any()
    runs = np.diff(np.flatnonzero(np.diff(each[0])))
    return len(set(runs)) > 2 and not np.ptp(each, axis=0).any()


def _doubt(cause: str, *steps: Step) -> Doubt:
    otherwise = _("If each row really is one case, pass the two columns as arrays.")
    return Doubt(f"{cause} {otherwise}", *steps)
