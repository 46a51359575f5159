"""What the teacher reads first: what to go over, who needs help, and what to look into."""

from collections import Counter
from collections.abc import Iterable, Iterator

from metricslab.language import _
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import ClassCode
from metricslab.tools.classroom.grading import Row


def lines(rows: list[Row], code: ClassCode) -> Iterator[str]:
    marked = [row for row in rows if row.counts and row.answered]
    notes = [f"{row.file or row.who}: {' '.join(row.notes)}" for row in rows if row.notes]
    line = _("Files: {files}. Students marked: {marked}. Rows with a note to read: {noted}.")
    yield line.format(files=sum(bool(r.file) for r in rows), marked=len(marked), noted=len(notes))
    if marked:
        mean = sum(row.total for row in marked) / len(marked)
        yield _("Mean mark: {mean:.1f} of {n}.").format(mean=mean, n=len(marked[0].marks))
    yield from _section(_("To go over, worst first:"), _weak_questions(marked, code))
    yield from _section(_("Under half right, so may need help:"), _weak_students(marked, code))
    yield from _section(_("Notes:"), notes)


def _section(title: str, lines: Iterable[str]) -> list[str]:
    return ["", title, *found] if (found := [*lines]) else []


def _weak_questions(rows: list[Row], code: ClassCode) -> Iterator[str]:
    """Each as one student who got it wrong was asked it, and then its commonest mistakes."""
    lessons = [paper.TOPICS[name] for name in paper.topics(code)]
    missed = [[row for row in rows if not row.marks[i].right] for i in range(len(lessons))]
    for i, wrong in sorted(enumerate(missed), key=lambda pair: -len(pair[1])):
        if wrong:
            q = paper.questions(code, wrong[0].student_id)[i]
            line = _("(lesson {lesson:02}): {right} of {n} right")
            line = line.format(lesson=lessons[i], right=len(rows) - len(wrong), n=len(rows))
            yield f"Q{i + 1} {q.title} {line}"
            yield "      " + _("For example: {text}").format(text=q.text)
            marks = [row.marks[i] for row in wrong]
            remarks = Counter(m.remark for m in marks if m.named or not m.answer)
            yield from (f"{n:>4}  {remark}" for remark, n in remarks.most_common(3))


def _weak_students(rows: list[Row], code: ClassCode) -> Iterator[str]:
    topics, line = paper.topics(code), _("{who}: {total} of {n}. Lessons to go over: {lessons}")
    for row in sorted(rows, key=lambda row: row.total):
        if row.total < len(topics) / 2:
            missed = {paper.TOPICS[name] for i, name in enumerate(topics) if not row.marks[i].right}
            lessons = ", ".join(f"{lesson:02}" for lesson in sorted(missed))
            yield line.format(who=row.who, total=row.total, n=len(topics), lessons=lessons)
