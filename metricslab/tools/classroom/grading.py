"""Mark each hand-in from its records. No student's code is ever run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import isclose
from typing import NamedTuple

from metricslab.exercises.answers import Unclear, read_number, tidy
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.question import RIGHT
from metricslab.language import AROUND_A_LETTER, _
from metricslab.tools.classroom import paper, records
from metricslab.tools.classroom.codes import ClassCode
from metricslab.tools.classroom.hand_ins import File
from metricslab.tools.classroom.records import Record


class Mark(NamedTuple):
    answer: str
    right: bool
    remark: str = ""
    named: bool = False  # whether the remark names a known mistake


@dataclass(eq=False)
class Row:
    """A file, or a student on the class list who has none."""

    file: str
    student_id: str = ""  # as it was typed, which decides the questions
    name: str = ""
    notes: list[str] = field(default_factory=list)
    language: str = ""
    time: str = ""
    answers: dict[str, Record] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    assigned: str = ""  # the ID that the teacher gave it
    doubt: str = ""  # why it is held: it is not clear whose work it is
    counts: bool = False  # it carries its student's mark

    @property
    def owner(self) -> str:
        return self.assigned or self.student_id

    @property
    def total(self) -> int:
        return sum(mark.right for mark in self.marks)

    @property
    def who(self) -> str:
        return f"{self.name} {self.owner}".strip()

    @property
    def answered(self) -> bool:
        return any(mark.answer for mark in self.marks)


def marking_rule() -> str:
    return _("A number must be within 0.001, or rightly rounded to two decimals or more.")


def marks_for(questions: list[Compute | Choose], answers: Mapping[str, Record]) -> list[Mark]:
    given = {n: record.answer for n, record in answers.items()}
    return [mark(question, given.get(str(n), "")) for n, question in enumerate(questions, 1)]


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
    remark = _("The answer is {right}, not {answer}.")
    remark = remark.format(answer=answer, right=question.answer_text)
    if isinstance(question, Compute) and not question.is_count:
        remark += f" {marking_rule()}"
    return Mark(answer, False, remark)


def grade(file: File, code: ClassCode) -> Row:
    """One file's marks, or why it has none."""
    if file.problem:
        return Row(file.name, notes=[file.problem])
    try:
        saved = records.read(file.content)
    except ValueError as problem:
        return Row(file.name, notes=[str(problem)])
    row = Row(file.name)
    ours = [record for record in saved.records if record.class_code == str(code)]
    if saved.records:
        last = (ours or saved.records)[-1]
        row.student_id, row.name = last.student_id, last.name
        row.language, row.time = last.language, last.time
    if saved.is_form:
        row.notes.append(_("This is the notebook. Ask for the file from “Download my answers”."))
    elif not ours:
        note = _("This is from another class code: {code}")
        row.notes.append(note.format(code=last.class_code))
    else:
        row.answers = records.newest(record for record in ours if record.sheet == last.sheet)
        questions = paper.questions(code, row.student_id)
        row.marks = marks_for(questions, row.answers)
        row.notes += [*_doubts(row, questions), *_left_out(row, saved)]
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


def _left_out(row: Row, saved: records.Saved) -> Iterator[str]:
    """What a notebook holds besides the answers that were marked."""
    if any(r.question and r.question not in row.answers for r in saved.records):
        yield _("Some answers were given under another ID or class code, and left out.")
    recorded = {str(n): marked.answer for n, marked in enumerate(row.marks, 1)}
    lost = {n for n, quoted, bare in saved.typed if _is_lost(quoted, bare, recorded.get(n, ""))}
    if numbers := [n for n in recorded if n in lost]:
        note = _("An answer was typed but not recorded. See the file for question: {numbers}")
        yield note.format(numbers=", ".join(numbers))


def _is_lost(quoted: str, bare: str, recorded: str) -> bool:
    if tidy(quoted) or not recorded:
        return tidy(quoted or bare) != recorded
    try:  # Python works out what has no quotes, so that 1/8 is recorded as 0.125
        return not isclose(read_number(bare).value, read_number(recorded).value)
    except Unclear:
        return False
