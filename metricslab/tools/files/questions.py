"""In doubt, ask once: the cause, the likely columns, and whole calls that were tried and work."""

import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from metricslab.language import _
from metricslab.tools.files import names, table
from metricslab.tools.files.cells import written
from metricslab.tools.files.columns import Columns, never_below_half
from metricslab.tools.files.doubt import Doubt, Missing
from metricslab.tools.files.predictions import Predictions

NEEDS = {"read_scores": "score", "read_labels": "predicted", "report": ""}
MOST_CALLS, MOST_SHOWN = 4, 8


class Answer(NamedTuple):
    """A call that works."""

    steps: str  # pandas to write after the table
    arguments: dict[str, Any]
    read: Predictions
    causes: tuple[str, ...]  # why the steps were needed


def read(function: str, source: Any, given: dict[str, Any], **options: Any) -> Predictions:
    """Read for this public function, or raise a question whose calls keep the other `options`."""
    given, options = ({k: v for k, v in d.items() if v is not None} for d in (given, options))
    if isinstance(source, pd.DataFrame):
        frame, notes = table.of_frame(source)
    else:
        wanted = [re.escape(names.plain(given[role])) for role in given.keys() - {"positive"}]
        is_name = partial(names.is_called, pattern="|".join([names.KNOWN, *wanted]))
        frame, notes = table.read_table(source, is_name, options.get("encoding"))
    columns, need = Columns(frame.dropna(axis=1, how="all")), NEEDS[function]
    try:
        found = Predictions(columns, need, **given)
    except Doubt as doubt:
        answers = list(islice(_answers(columns, need, given), MOST_CALLS))
        calls = dict.fromkeys(f"    ml.{function}({_written(source, a, options)})" for a in answers)
        raise ValueError("\n".join([*notes, *_question(doubt, columns, answers), *calls])) from None
    found.notes[:0] = notes
    return found


def _written(source: Any, answer: Answer, options: dict[str, Any]) -> str:
    """The arguments of a call."""
    rest = answer.arguments | options
    first = "df" if isinstance(source, pd.DataFrame) else repr(os.fspath(source))
    if answer.steps and first != "df":
        encoding = f", {rest.pop('encoding')!r}" if "encoding" in rest else ""
        first = f"ml.read_table({first}{encoding})"
    return ", ".join([first + answer.steps, *(f"{key}={value!r}" for key, value in rest.items())])


def _question(doubt: Doubt, columns: Columns, answers: list[Answer]) -> Iterator[str]:
    yield from dict.fromkeys([str(doubt), *(answers[0].causes if answers else ())])
    yield _("The likely columns, with some of their values:")
    likely = [name for answer in answers for name in answer.read.used.values()]
    likely += [*filter(names.is_called, columns.cells), *columns.for_truth([])[0][:MOST_CALLS]]
    shown = [
        c for c in dict.fromkeys([*likely, *columns.scores, *columns.cells]) if c in columns.cells
    ]
    for name in shown[:MOST_SHOWN]:
        yield f"    {name!r}: " + ", ".join(str(cell)[:24] for cell in columns.cells[name][:4])
    if answers:
        yield _("Copy the call that says what you mean:")
    elif isinstance(doubt, Missing):
        key = next((c for c in columns.cells if names.mentions(c, names.ID)), "id")
        yield _(
            "A table needs true labels, and scores or predicted labels. If they are in two files, "
            "read each with ml.read_table and pass {merged}. If the rows are in the same order, "
            "ml.report(y_true, y_score) takes the two columns."
        ).format(merged=f"one.merge(other, on={key!r}, how='outer')")


def _answers(columns: Columns, need: str, given: dict[str, Any]) -> Iterator[Answer]:
    """The arguments as given; or else, for each likely truth, the given output or a likely one."""
    if found := list(_tried(columns, need, given)):
        yield from found
        return
    there = {names.plain(name): name for name in columns.cells}
    kept = {role: there.get(names.plain(given[role])) for role in given.keys() - {"positive"}}
    kept = {role: name for role, name in kept.items() if name is not None}
    positive = {"positive": given["positive"]} if "positive" in given else {}
    truths = [kept["truth"]] if "truth" in kept else columns.for_truth([*kept.values()])[0]
    for truth in truths[:MOST_CALLS]:
        rarer_first = columns.frame[truth].value_counts().index[1::-1].tolist()
        outputs = [o for o in _outputs(columns, truth) if need != "predicted" or [*o] == [need]]
        for output in [kept, *outputs]:
            arguments = {"truth": truth} | output | positive
            found = _sound(columns, need, arguments)
            for label in [] if found or need == "predicted" else rarer_first:
                either = _sound(columns, need, arguments | {"positive": written(label)})
                found += [a for a in either if not (a.read.doubt and a.read.labels.two_sided)]
            yield from found
            if found and output is kept and len(kept | positive) == len(given):
                break


def _sound(columns: Columns, need: str, arguments: dict[str, Any]) -> list[Answer]:
    """With an AUC below a half the scores are the wrong way round, so that is not offered."""
    return [answer for answer in _tried(columns, need, arguments) if not answer.read.auc() < 0.5]


def _tried(columns: Columns, need: str, arguments: dict, met: tuple = ()) -> Iterator[Answer]:
    """The reading with these arguments, after any steps that its doubts ask for."""
    try:
        yield Answer("", arguments, Predictions(columns, need, **arguments), met)
    except Doubt as doubt:
        for step in () if str(doubt) in met else doubt.steps:
            changed = Columns(step.apply(columns.frame))
            for answer in islice(_tried(changed, need, arguments, (*met, str(doubt))), 1):
                yield answer._replace(steps=step.code + answer.steps)


def _outputs(columns: Columns, truth: Any) -> Iterator[dict[str, Any]]:
    """Each way to name the model's output, the likeliest first."""
    fits = columns.fits(truth, [c for c in columns.cells if c != truth])
    predicted = columns.for_predicted(truth, columns.scores)
    close = {*columns.scores, *predicted, *fits.index[fits >= fits.max() / 3]}
    likely = [c for c in fits.sort_values(ascending=False).index if c in close][: 5 * MOST_CALLS]
    labels = [c for c in likely if c in predicted or columns.is_twin(c, truth)][:MOST_CALLS]
    scores = [c for c in likely if len(columns.cells[c]) > 2 and not names.mentions(c, names.ID)]
    scores = sorted(scores, key=lambda c: c not in columns.shares)[:MOST_CALLS]
    for name in scores:
        if labels and name != labels[0] and never_below_half(columns.frame[name]):
            yield {"confidence": name, "predicted": labels[0]}
    yield from ({"score": name} for name in scores if name in columns.fractions)
    yield from ({"predicted": name} for name in labels)
    yield from ({"score": name} for name in scores if name not in columns.fractions)
