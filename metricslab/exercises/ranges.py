"""Every verdict that a question can give, worked out ahead, for a page that has no Python.

The page only looks an answer up. Each verdict comes from the question's own judge.
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import Any

from metricslab.exercises.answers import STEP_SIGNS, read_number
from metricslab.exercises.kinds import ANY, Choose, Compute, FindThreshold, Range
from metricslab.exercises.question import Result
from metricslab.exercises.steps import DrawRoc

MOST_DIGITS = 13  # past these, rounding is lost in the error of a float
LARGEST = sys.float_info.max  # JSON has no infinity


def verdicts(q: Compute | Choose | FindThreshold | DrawRoc) -> dict[str, Any]:
    """Plain data, in which each answer leads to a place in the list "verdicts".

    A word is looked up in "words", once its characters have gone through "letters". A number's
    form and the digits after its point (the last entry stands for more too) choose one of the
    "tables". There, the first [low, high, verdict] that holds the number counts.
    """
    places: dict[tuple[str, str], int] = {}

    def place(result: Result) -> int:
        return places.setdefault((result.state, result.card()._repr_html_()), len(places))

    def table(ranges: Iterable[tuple[Range, Result]]) -> list[list[float]]:
        return [
            [max(float(low), -LARGEST), min(float(high), LARGEST), place(result)]
            for (low, high), result in ranges
            if low <= high
        ]

    data: dict[str, Any] = {"blank": place(q.mark("")), "unread": place(q.mark("?"))}
    if isinstance(q, Compute):
        data |= {"whole": q.is_count, "tables": []}
        for form, examples in _ways_to_write().items():
            tables = [table(q.ranges(n.rounding, n.bare)) for n in map(read_number, examples)]
            data["tables"] += [t for t, _same in groupby(tables) if t not in data["tables"]]
            data[form] = [data["tables"].index(t) for t in tables]
    elif isinstance(q, FindThreshold):
        data |= {"whole": False, "tables": [table(_thresholds(q))]}
        data |= {form: [0] for form in _ways_to_write()}
    elif isinstance(q, Choose):
        data |= {"letters": {}, "words": {letter: place(q.mark(letter)) for letter in q.letters}}
    else:
        paths = {"".join(path) for path in product("ur", repeat=len(q.answer))}
        words = {path: place(q.mark(path)) for path in sorted(paths)}
        data["words"] = {path: i for path, i in words.items() if i != data["unread"]}
        data["letters"] = STEP_SIGNS
    return data | {"verdicts": [{"state": state, "html": html} for state, html in places]}


def _ways_to_write() -> dict[str, list[str]]:
    """A number in each form, with each number of digits after its point."""
    decimals = [f"{1:.{digits}f}" for digits in range(MOST_DIGITS + 1)]
    return {"decimal": decimals, "percent": [f"{d}%" for d in decimals], "fraction": ["1/1"]}


def _thresholds(q: FindThreshold) -> Iterator[tuple[Range, Result]]:
    """Only the answer or a hundredth has its counts: there may be thousands of others."""
    for threshold in sorted({q.answer, *(n / 100 for n in range(101))}):
        yield Range(threshold, threshold), q.judge(threshold)
    # A threshold flags the same cases as the next score at or above it.
    for result, scores in groupby(q.scores.thresholds[::-1], key=q.verdict):
        yield Range(ANY.low, max(scores)), result
