"""Mark hand-ins from their records. No student's code is ever run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import isclose
from typing import NamedTuple

from metricslab.exercises.answers import Unclear, read_number, tidy
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.question import RIGHT
from metricslab.language import AROUND_A_LETTER, _, listed
from metricslab.tools.classroom import paper, records
from metricslab.tools.classroom.codes import ClassCode, compact, name_words
from metricslab.tools.classroom.hand_ins import File


class Mark(NamedTuple):
    answer: str
    right: bool
    remark: str = ""
    named: bool = False  # whether the remark names a known mistake


@dataclass
class Row:
    """A file, or a student on the class list who has none."""

    file: str
    student_id: str = ""
    name: str = ""
    notes: list[str] = field(default_factory=list)
    newest: records.Record | None = None
    marks: list[Mark] = field(default_factory=list)
    counts: bool = False  # it is this student's latest work
    disputed: bool = False  # it is not clear whose work it is

    @property
    def total(self) -> int:
        return sum(mark.right for mark in self.marks)

    @property
    def who(self) -> str:
        return f"{self.name} {self.student_id}".strip()

    @property
    def answered(self) -> bool:
        return any(mark.answer for mark in self.marks)


def grade(files: Iterable[File], code: ClassCode) -> list[Row]:
    """A row for every file."""
    rows = [_row(file, code) for file in files]
    for attempts in by_id(row for row in rows if row.marks).values():
        _choose_among(attempts)
    return rows


def by_id(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in (row for row in rows if row.student_id):
        groups.setdefault(compact(row.student_id), []).append(row)
    return groups


def _choose_among(attempts: list[Row]) -> None:
    """The latest under each name counts. A blank one replaces no work."""
    attempts = sorted(attempts, key=lambda row: (row.answered, row.newest and row.newest.time))
    latest = {name_words(row.name): row for row in attempts}
    for row in attempts:
        last = latest[name_words(row.name)]
        row.counts, row.disputed = row is last, len(latest) > 1
        if row is not last:
            note = _("A second hand-in for this ID, with {total} right. {file} counts instead.")
            row.notes.append(note.format(total=row.total, file=last.file))
        elif row.disputed:
            note = _("One ID has two names or more: {names}. Ask whose work it is.")
            row.notes.append(note.format(names=listed(r.name for r in latest.values())))
        elif len(attempts) > 1:
            row.notes.append(_("This ID has more than one hand-in. This one counts."))
            if (best := max(attempts, key=lambda other: other.total)).total > row.total:
                note = _("An earlier one, {file}, has {total} right.")
                row.notes.append(note.format(file=best.file, total=best.total))


def mark(question: Compute | Choose, answer: str) -> Mark:
    """One mark or none, and why."""
    if not answer:
        return Mark(answer, False, _("No answer."))
    result = question.mark(answer)
    if result.state == RIGHT:
        return Mark(answer, True)
    if result.mistake:
        option = question.choices.get(answer.strip(AROUND_A_LETTER))
        chosen = _("Chose “{option}”: {why}").format(option=option, why=result.mistake)
        return Mark(answer, False, chosen if option else result.mistake, named=True)
    if result.unclear:
        remark = _("{answer} is too rough or unclear to mark. The answer is {right}.")
    else:
        remark = _("The answer is {right}, not {answer}.")
    return Mark(answer, False, remark.format(answer=answer, right=question.answer_text))


def _row(file: File, code: ClassCode) -> Row:
    if file.problem:
        return Row(file.name, notes=[file.problem])
    try:
        saved = records.read(file.content)
    except ValueError as problem:
        return Row(file.name, notes=[str(problem)])
    row = Row(file.name)
    ours = [record for record in saved.records if record.class_code == str(code)]
    if saved.records:
        row.newest = (ours or saved.records)[-1]
        row.student_id, row.name = row.newest.student_id, row.newest.name
    if saved.is_form:
        row.notes.append(_("This is the notebook. Ask for the file from “Download my answers”."))
    elif not ours:
        note = _("This is from another class code: {code}")
        row.notes.append(note.format(code=saved.records[-1].class_code))
    else:
        answers = {r.question: r.answer for r in ours if r.sheet == ours[-1].sheet}
        questions = paper.questions(code, row.student_id)
        row.marks = [mark(q, answers.get(str(n), "")) for n, q in enumerate(questions, 1)]
        row.notes += [*_doubts(row, questions), *_left_out(saved, answers, len(questions))]
    return row


def _doubts(row: Row, questions: list[Compute | Choose]) -> Iterator[str]:
    """Why a low total may not show what the student knows."""
    pairs = zip(row.marks, questions, strict=True)
    fit = [m.right or m.named for m, q in pairs if m.answer and isinstance(q, Compute)]
    if not row.answered:
        yield _("No answer is recorded, so this is left out of the mean.")
    elif len(fit) > 1 and sum(fit) <= len(fit) / 4:
        yield _(
            "Hardly any answer fits this student's numbers, even with a known mistake. "
            "They may have been worked out for another ID or class code."
        )


def _left_out(saved: records.Saved, answers: dict[str, str], asked: int) -> Iterator[str]:
    """What a notebook holds besides the answers that were marked."""
    if any(r.question and r.question not in answers for r in saved.records):
        yield _("Some answers were given under another ID or class code, and left out.")
    lost = {n for n, quoted, bare in saved.typed if _is_lost(quoted, bare, answers.get(n, ""))}
    if numbers := [str(n) for n in range(1, asked + 1) if str(n) in lost]:
        note = _("An answer was typed but not recorded. See the file for question: {numbers}")
        yield note.format(numbers=", ".join(numbers))


def _is_lost(quoted: str, bare: str, recorded: str) -> bool:
    if tidy(quoted) or not recorded:
        return tidy(quoted or bare) != recorded
    try:  # Python works out what has no quotes, so that 1/8 is recorded as 0.125
        return not isclose(read_number(bare).value, read_number(recorded).value)
    except Unclear:
        return False
