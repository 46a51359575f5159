"""Lay a report out, for a notebook and for a file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from metricslab import output
from metricslab.display.digits import number
from metricslab.display.markup import table, text
from metricslab.explore.explorer import Explorer
from metricslab.language import _
from metricslab.tools.web.page import document
from metricslab.tools.web.slider import slider

STYLE = """
main { --text: 800px } table { width: 100% }
tbody th { min-width: 4.5em } td small { display: inline-block }
@media (max-width: 480px) {
  table { font-size: .75rem !important } th, td { padding-inline: .2em !important }
}"""
TILE = (
    '<div style="flex:1 1 7em;padding:.5em .9em;border:1px solid #8885;border-radius:10px">'
    '<b style="font-size:1.6em">{}</b><br>{}<br><small>{}</small></div>'
)


@dataclass(repr=False)
class Report:
    """Shows itself in a notebook, and saves as one HTML file."""

    title: str
    result: Any = None  # a Scores, Confusion or PerClass, or the dict of models
    counts: Any = None  # the Confusion of two classes if there is one, or a dict with each model's
    basis: str = ""  # where scores were turned into the counts, such as "At threshold 0.5"
    headline: dict[str, float] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    tips: list[str] = field(default_factory=list)  # about Python, so not for the saved page
    findings: list[tuple[int, str]] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)  # from each heading to its HTML
    explorer: Explorer | None = None

    def __repr__(self) -> str:
        lines = [self.title]
        for name, value in self.headline.items():
            basis = self._basis_of(name)
            lines.append(f"{name}: {number(value)}" + (f" ({basis})" if basis else ""))
        remarks = [sentence for _lesson, sentence in self.findings]
        return "\n".join([*lines, *self._fact_lines(), *self.notes, *self.tips, *remarks])

    def _ipython_display_(self) -> None:
        from IPython.display import display

        body = self._body(
            3, self.notes + self.tips, [_with_lesson(*each) for each in self.findings]
        )
        display({"text/html": body, "text/plain": repr(self)}, raw=True)
        if self.explorer:
            display(self.explorer)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one web page that needs nothing else. An earlier report is kept beside it."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            message = _(
                "A report is saved as a web page, so pass a name that ends in .html. For a PDF, "
                "print that page from a browser."
            )
            raise ValueError(message)
        if not path.parent.is_dir():
            message = _("There is no folder {folder}. Make it first.")
            raise ValueError(message.format(folder=path.parent))
        if path.exists() and not output.is_unedited(path):
            message = _(
                "{path} is already there, and is not an unedited report. Pass another name."
            )
            raise ValueError(message.format(path=path))
        body = self._body(1, self.notes, [text(sentence) for _lesson, sentence in self.findings])
        if self.explorer:
            hint = _("The slider does not work in this viewer. Open the file in a web browser.")
            body += f"<noscript><p><b>{hint}</b></p></noscript>{slider(self.explorer)}"
        page = document(self.title, body, STYLE)
        content = output.with_checksum(page.encode(errors="replace"))
        differs = path.exists() and path.read_bytes() != content
        for earlier in output.write({path: content}, overwrite=True, keep_earlier=differs):
            print(_("The earlier report is now {path}.").format(path=earlier))
        message = _("Saved {path}, a web page that needs no other file. It reports on this data:")
        print(message.format(path=path), *self._fact_lines(), sep="\n    ")

    def _fact_lines(self) -> list[str]:
        return [f"{name}: {value}" for name, value in self.facts.items()]

    def _basis_of(self, metric: str) -> str:
        return "" if metric == "ROC AUC" else self.basis

    def _body(self, level: int, notes: list[str], findings: list[str]) -> str:
        """The title is a heading of this level. The explorer comes after the last heading."""
        tiles = "".join(
            TILE.format(number(value), text(name), self._basis_of(name))
            for name, value in self.headline.items()
        )
        facts = table([], [[text(name), text(value)] for name, value in self.facts.items()])
        sections = {_("What was read"): facts + _bullets(map(text, notes))}
        sections |= {_("What stands out"): _bullets(findings)} | self.sections
        body = f"<h{level}>{text(self.title)}</h{level}>"
        body += f'<div style="display:flex;flex-wrap:wrap;gap:.6em;max-width:800px">{tiles}</div>'
        for heading, content in sections.items():
            if content:
                body += f"<h{level + 1}>{heading}</h{level + 1}>"
                body += f'<div class="scroll" style="overflow-x:auto" tabindex="0">{content}</div>'
        if self.explorer:
            last = _("Other thresholds") if self.counts else _("Try a threshold")
            body += f"<h{level + 1}>{last}</h{level + 1}>"
            body += "<p>" + _("The slider changes only what is below it.") + "</p>"
        return body


def _bullets(items: Iterable[str]) -> str:
    points = "".join(f"<li>{item}</li>" for item in items)
    return f"<ul>{points}</ul>" if points else ""


def _with_lesson(lesson: int, sentence: str) -> str:
    """The lesson is a link only if its notebook lies beside this one."""
    name = _("lesson {n}").format(n=lesson)
    if notebook := min(Path().glob(f"{lesson:02}_*.ipynb"), default=None):
        name = f'<a href="{quote(notebook.name)}">{name}</a>'
    return _("{sentence} (See {lesson}.)").format(sentence=text(sentence), lesson=name)
