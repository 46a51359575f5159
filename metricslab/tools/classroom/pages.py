"""Pages to hand out: each student's feedback, papers to print, and their key."""

import re
from pathlib import Path

from metricslab.display import markup
from metricslab.display.digits import number
from metricslab.display.feedback import Card, Verbatim, html
from metricslab.exercises.kinds import Choose, Compute
from metricslab.language import _, languages, speaking
from metricslab.output import SET_ASIDE
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import ClassCode, for_file_name, whose
from metricslab.tools.classroom.grading import Row, mark, marking_rule
from metricslab.tools.classroom.roster import Student
from metricslab.tools.web.page import document

# A paper is a table, since a browser repeats a table's head on every sheet.
PRINTED = """
@page { margin: 12mm 14mm }
@media print { html { font-size: 10pt } main { padding: 0 } }
main > table { width: 100%; margin: 0 0 3em; break-before: page }
main > table > * > tr > * { padding-inline: 0 }
main > table > thead th { border-bottom: 2px solid; padding-top: 1.2em }
.paper table { margin: 0 !important }
.paper table tr > * { padding-block: .1em !important }
.paper section { min-height: 30mm }  /* room to work, under the words or beside a table */
.paper p { margin: 0; display: flex; gap: 2em; justify-content: space-between }
.key { font-size: .8em; line-height: 1.2 }
.key td { padding-block: .2em }
.key div { margin: 0 !important }
.key td > div { display: flex }
.key td > div > span { flex: 0 0 5em }
"""
BLANK = "_" * 24


def feedback(rows: list[Row], code: ClassCode, folder: Path) -> dict[Path, bytes | None]:
    """Each student's page, in their language, and None for any other that an earlier run wrote."""
    pages: dict[Path, bytes | None] = {}
    for row in (row for row in rows if row.counts):
        path = folder / f"feedback-{for_file_name(row.owner)}.html"
        if path in pages:  # IDs that differ only in what a file's name cannot hold
            path = path.with_suffix(f".{len(pages)}.html")
        with speaking(row.language if row.language in languages() else "en"):
            pages[path] = _feedback(row, code).encode(errors="replace")
    for path in sorted(folder.glob("feedback-*.html")):
        if path.read_bytes() == pages.get(path):
            del pages[path]  # so that no copy of it is kept
        elif not re.search(f"{SET_ASIDE}$", path.stem):
            pages.setdefault(path, None)
    return pages


def _feedback(row: Row, code: ClassCode) -> str:
    score = _("Your mark: {total} of {n}").format(total=row.total, n=len(row.marks))
    cards = [Card(score, [whose(row.name, row.owner, code)], "question")]
    for n, question in enumerate(paper.questions(code, row.student_id), 1):
        answer, right, remark, named = mark(question, row.marks[n - 1].answer)
        title = _("✓ Question {n}: right") if right else _("✗ Question {n}: not right")
        given = _("You answered: {answer}").format(answer=answer) if answer else ""
        blocks = [*question.in_full(), Verbatim(given), remark if named else Verbatim(remark)]
        cards += [Card(title.format(n=n), blocks, "good" if right else "bad"), question.solution()]
    return document(score, "<br>".join(card._repr_html_() for card in cards))


def papers_and_key(students: list[Student], code: ClassCode, folder: Path) -> dict[Path, bytes]:
    """Two pages, on which each student starts a new sheet."""
    papers, keys, key = [], [], _("Key")
    for student in students:
        questions = [*enumerate(paper.questions(code, student.id), 1)]
        owner = markup.text(whose(student.name or _("Name") + f" {BLANK}", student.id, code))
        papers.append(_sheets("paper", owner, [_to_answer(n, q) for n, q in questions]))
        answers = [marking_rule(), *(_to_mark(n, q) for n, q in questions)]
        keys.append(_sheets("key", f"{key} · {owner}", answers))
    return {
        folder / "papers.html": document(_("Worksheet"), "".join(papers), PRINTED).encode(),
        folder / "key.html": document(key, "".join(keys), PRINTED).encode(),
    }


def _sheets(kind: str, head: str, parts: list[str]) -> str:
    rows = "".join(f"<tr><td>{part}</td></tr>" for part in parts)
    return f'<table class="{kind}"><thead><tr><th>{head}</th></tr></thead>{rows}</table>'


def _to_answer(n: int, q: Compute | Choose) -> str:
    title, line = _("Question {n}").format(n=n), _("Answer")
    asked = f"<section><b>{title}</b>{html(q.in_full())}</section>"
    return f"{asked}<p><small>{q.form}</small>{line}&nbsp;{BLANK}</p>"


def _to_mark(n: int, q: Compute | Choose) -> str:
    """The answer, and under it each wrong answer that has a known cause."""
    if isinstance(q, Choose):
        wrong = {letter: mark(q, letter).remark for letter in q.choices if letter != q.answer}
    else:
        wrong = {number(x) if q.is_share else str(x): why for why, x in q.mistakes.items()}
    rows = "".join(f"<div><span>✗ {x}</span>{html([why])}</div>" for x, why in wrong.items())
    return f"<b>{n}. {markup.text(q.title)} ✓ {q.answer_text}</b>{rows}"
