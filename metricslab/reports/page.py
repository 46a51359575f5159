"""Lay a report out, for a notebook and for a file."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from metricslab import explore, plot
from metricslab.display import tables
from metricslab.display.tables import span, table
from metricslab.display.words import NAMES, explained, number, percent, score_text, text
from metricslab.explore.live import Explorer, Layers
from metricslab.language import _, get_language
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.per_class import PerClass
from metricslab.metrics.scores import Scores
from metricslab.metrics.stops import usual_threshold
from metricslab.plot.expect import MOST_CLASSES
from metricslab.plot.picture import Picture
from metricslab.reports import findings

METRICS = ["accuracy", "precision", "recall", "specificity", "f1", "mcc"]
HEAD = """<!DOCTYPE html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>
body {font: 16px/1.5 system-ui, sans-serif; color: #1f2430; max-width: 900px; margin: 2em auto}
table {border-collapse: collapse} tr {border-bottom: 1px solid #dde1e7}
</style>"""


class Source(NamedTuple):
    """The file that the cases came from, if they came from one."""

    file: str = ""
    truth: str = ""
    column: str = ""
    notes: tuple[str, ...] = ()


class Report:
    """Shows itself in a notebook, and saves as one HTML file."""

    def __init__(
        self,
        result: Scores | Confusion | PerClass,
        source: Source,
        threshold: float | None = None,
        classes: tuple[Any, Any] = (0, 1),
    ) -> None:
        self.result, self.source, self.classes = result, source, classes
        self.explorer: Explorer | None = None
        if isinstance(result, Scores):
            self.classes = result.classes
            self.threshold = usual_threshold(result) if threshold is None else threshold
            self.explorer = explore.threshold(result, "curves", start=self.threshold)
            self.findings = list(findings.about_scores(result, self.threshold))
        elif isinstance(result, Confusion):
            self.findings = list(findings.about_counts(plot.expect.confusion(result)))
        else:
            self.findings = list(findings.about_classes(result))

    def __repr__(self) -> str:
        facts = (f"{name}: {value}" for name, value in self._facts())
        return "\n".join(
            [*facts, *self.source.notes, *(sentence for _lesson, sentence in self.findings)]
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": self._body(), "text/plain": repr(self)}, raw=True)
        if self.explorer:
            display(self.explorer)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one self-contained HTML file. It replaces nothing but an unedited report."""
        path = Path(path).expanduser()
        if not path.parent.is_dir():
            message = _("There is no folder {folder}. Make it first.")
            raise ValueError(message.format(folder=path.parent))
        if path.exists() and not _is_unedited_report(path):
            message = _(
                "{path} is already there, and is not an unedited report. Pass another name."
            )
            raise ValueError(message.format(path=path))
        title = _("Model report")
        body = self._body() + (Layers(self.explorer).whole() if self.explorer else "")
        page = f'{HEAD}<title>{title}</title><body lang="{get_language()}"><h1>{title}</h1>{body}'
        content = page.encode(errors="replace")
        path.write_bytes(content + _seal(content))

    def _body(self) -> str:
        sections = {
            _("What was read"): table([], [[name, text(value)] for name, value in self._facts()])
            + _bullets(map(text, self.source.notes)),
            _("What stands out"): _bullets(_linked(*finding) for finding in self.findings),
            _("Metrics"): self._metrics(),
        }
        shown = "".join(
            f"<h3>{title}</h3>{content}" for title, content in sections.items() if content
        )
        return shown + (f"<h3>{_('Other thresholds')}</h3>" if self.explorer else "")

    def _facts(self) -> list[tuple[str, str]]:
        result, (file, truth, column, _notes) = self.result, self.source
        output = _("column of scores") if isinstance(result, Scores) else _("column of predictions")
        facts = (
            [(_("file"), file), (_("column of true labels"), truth), (output, column)]
            if file
            else []
        )
        if isinstance(result, PerClass):
            return [
                *facts,
                (_("cases"), f"{result.counts.total[0]:,}"),
                (_("classes"), f"{len(result):,}"),
            ]
        c = result.at(self.threshold) if isinstance(result, Scores) else result
        share = _("“{name}”: {n:,} ({share})").format(
            name=self.classes[1], n=c.positives, share=percent(c.base_rate)
        )
        facts += [(_("cases"), f"{c.total:,}"), (_("positive class"), share)]
        return facts + (
            [(_("threshold"), score_text(self.threshold))] if isinstance(result, Scores) else []
        )

    def _metrics(self) -> str:
        if isinstance(self.result, PerClass):
            return _many_classes(self.result)
        if isinstance(self.result, Confusion):
            return _two_classes(self.result, self.classes)
        s = self.result
        auc, c = s.roc_auc_interval(), s.at(self.threshold)
        # Both baselines give every case one score. Flagging all or none does not change that.
        same = Scores(s.y_true, np.zeros(len(s)))
        ranking = [
            ["ROC AUC", number(s.roc_auc), span(auc), *[number(same.roc_auc)] * 2],
            [
                _("average precision"),
                number(s.average_precision),
                "–",
                *[number(same.average_precision)] * 2,
            ],
        ]
        return _two_classes(c, self.classes, ranking) + (
            f"<p>ROC AUC: {text(auc.reason)}</p>" if auc.reason else ""
        )


def _two_classes(c: Confusion, classes: tuple[Any, Any], more: Iterable[list[str]] = ()) -> str:
    no = Confusion(tp=0, fp=0, fn=c.positives, tn=c.negatives)
    yes = Confusion(tp=c.positives, fp=c.negatives, fn=0, tn=0)
    rows = [
        [
            _(NAMES[m]),
            f"<b>{explained(c, m)}</b>",
            span(c.interval(m)),
            number(getattr(no, m)),
            number(getattr(yes, m)),
        ]
        for m in METRICS
    ]
    rows += [[name, f"<b>{value}</b>", *rest] for name, value, *rest in more]
    head = ["", _("model"), _("95% interval"), _("always say no"), _("always say yes")]
    return tables.matrix(c, classes) + table(head, rows)


def _many_classes(p: PerClass) -> str:
    total, sizes = int(p.counts.total[0]), p.counts.positives
    right = round(p.accuracy * total)
    interval = Confusion(tp=right, fp=0, fn=total - right, tn=0).interval("recall")
    head, row = (
        ["", _("model"), _("95% interval")],
        [f"<b>{number(p.accuracy)}</b>", span(interval)],
    )
    if p.matrix is None:
        return table(head, [[_("all labels right"), *row]]) + tables.per_class(p, intervals=True)
    lazy = _("always say “{name}”").format(name=text(p.classes[sizes.argmax()]))
    shown = table([*head, lazy], [[_("accuracy"), *row, number(sizes.max() / total)]])
    shown += tables.per_class(p, intervals=True)
    if len(p) > MOST_CLASSES:
        return shown + _commonest_mistakes(p.matrix, p.classes)
    return shown + cast(Picture, plot.matrix(p)).as_html()


def _commonest_mistakes(matrix: np.ndarray, classes: tuple[Any, ...]) -> str:
    truth, predicted = np.nonzero(matrix)
    truth, predicted = truth[truth != predicted], predicted[truth != predicted]
    worst = np.argsort(-matrix[truth, predicted], kind="stable")[:10]
    rows = [
        [text(classes[i]), text(classes[j]), f"{matrix[i, j]:,}"]
        for i, j in zip(truth[worst], predicted[worst], strict=True)
    ]
    return table([_("true class"), _("most often mistaken for"), _("cases")], rows) if rows else ""


def _bullets(items: Iterable[str]) -> str:
    points = "".join(f"<li>{item}</li>" for item in items)
    return f"<ul>{points}</ul>" if points else ""


def _linked(lesson: str, sentence: str) -> str:
    link = f'<a href="{lesson}.ipynb">{_(findings.LESSONS[lesson])}</a>'
    return _("{sentence} (See {lesson}.)").format(sentence=text(sentence), lesson=link)


def _seal(content: bytes) -> bytes:
    """A last line that vouches for all that comes before it."""
    return f"\n<!-- {hashlib.sha256(content).hexdigest()} -->\n".encode()


def _is_unedited_report(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > 10**7:  # far above any report
        return False
    content, length = path.read_bytes(), len(_seal(b""))
    return content[-length:] == _seal(content[:-length])
