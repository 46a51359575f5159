"""What the teacher reads first: what to go over, who needs help, and what to look into."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from metricslab.language import _
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import ClassCode, name_words
from metricslab.tools.classroom.grading import Row


def lines(rows: list[Row], code: ClassCode) -> Iterator[str]:
    """The held files come last, where they stay on the screen."""
    marked = [row for row in rows if row.counts and row.answered]
    held = [row for row in rows if row.doubt]
    absent = [row for row in rows if not row.file]
    not_held = [row for row in rows if row.file and not row.doubt]
    line = _("Files: {files}. Students marked: {marked}. Files held: {held}.")
    yield line.format(files=len(rows) - len(absent), marked=len(marked), held=len(held))
    if marked:
        mean = sum(row.total for row in marked) / len(marked)
        yield _("Mean mark: {mean:.1f} of {n}.").format(mean=mean, n=len(marked[0].marks))
    yield from _section(_("To go over, worst first:"), _weak_questions(marked, code))
    yield from _section(_("Under half right, so may need help:"), _weak_students(marked, code))
    yield from _section(_("Notes:"), _notes([*absent, *not_held]))
    yield from _section(
        _("Held, and not counted. Repeat each --assign on every run:"), _notes(held)
    )


def namesakes(rows: list[Row]) -> list[str]:
    """With no class list, a mended ID cannot be told from a second student of the same name."""
    called = defaultdict(list)
    for row in (row for row in rows if row.counts):
        called[name_words(row.name)].append(row)
    title = _("One name, counted under several IDs. For one student, use --roster or --assign:")
    shared = (row for group in called.values() if len(group) > 1 for row in group)
    return _section(title, (f"{row.file}: {row.who}" for row in shared))


def _notes(rows: Iterable[Row]) -> Iterator[str]:
    for row in (row for row in rows if row.notes):
        place = f"{row.file} ({row.who})" if row.file and row.who else row.file or row.who
        yield f"{place}: {' '.join(row.notes)}"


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
