"""Whose work each file is. A file in doubt is held until the teacher says, and affects no other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from metricslab.language import _, listed
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import ClassCode, compact, fits, name_words
from metricslab.tools.classroom.grading import Row, marks_for
from metricslab.tools.classroom.records import newest
from metricslab.tools.classroom.roster import Roster, Student

UNKNOWN = "ID"  # in the option that is offered, for the teacher to replace
# What bash, PowerShell or cmd would obey inside double quotes, or argparse would take for an option
UNSAFE = re.compile(r'^-|["“”„$`\\!%\x00-\x1f\x7f-\x9f\ud800-\udfff]')


def assign(rows: list[Row], choices: Sequence[str]) -> None:
    """Credit files to students, as each FILE=ID says. The end of a file's name is enough."""
    names = {row: f"/{_quotable(row.file)}" for row in rows if row.marks}
    for choice in choices:
        file, _sign, student_id = choice.rpartition("=")
        ending = f"/{_quotable(file)}"
        found = [row for row in names if names[row].endswith(ending)]
        found = [row for row in found if names[row] == ending] or found
        if len(found) != 1:
            message = _("--assign {choice} fits {n} marked files. Give FILE=ID, for one file.")
            raise ValueError(message.format(choice=choice, n=len(found)))
        if student_id == UNKNOWN or not compact(student_id):
            message = _("End --assign {choice} with the student's ID.")
            raise ValueError(message.format(choice=choice))
        found[0].assigned = student_id.strip()


def settle(rows: list[Row], code: ClassCode, roster: Roster | None) -> None:
    """Hold each file that is in doubt. Of the others, one row counts for each student."""
    marked = [row for row in rows if row.marks]
    unassigned = [row for row in marked if not row.assigned]
    students = {compact(s.id): s for s in roster.students if s.id} if roster else {}
    if roster:
        for row in marked:
            if row.assigned and compact(row.assigned) not in students:
                message = _("--assign gives the ID {id}, which is not on the class list.")
                raise ValueError(message.format(id=row.assigned))
        _hold_against_list(unassigned, students)
    for key, group in _by_owner(unassigned).items():
        _hold_other_names(group, students[key].name if roster else "")
    for group in _by_owner(marked).values():
        _count_once(group, code)


def absent(rows: list[Row], roster: Roster) -> list[Row]:
    """A row for each student on the list who has none."""
    present, note = _by_owner(rows), _("No hand-in counts for this student.")
    return [Row("", s.id, s.name, [note]) for s in roster.students if compact(s.id) not in present]


def _by_owner(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """The rows of each ID, without those that are held."""
    groups = defaultdict(list)
    for row in rows:
        if row.owner and not row.held:
            groups[compact(row.owner)].append(row)
    return dict(groups)


def _hold_against_list(rows: list[Row], students: dict[str, Student]) -> None:
    """Hold a file whose ID is not on the list, or whose name is exactly another student's."""
    called = defaultdict(list)
    for student in students.values():
        if words := name_words(student.name):
            called[words].append(student)
    for row in rows:
        owner, namesakes = students.get(compact(row.student_id)), called[name_words(row.name)]
        likely = namesakes[0].id if len(namesakes) == 1 else UNKNOWN
        if not owner:
            _hold(row, _("This ID is not on the class list."), likely)
        elif namesakes and name_words(owner.name) != name_words(row.name):
            why = _("On the class list, this ID belongs to {name}.")
            _hold(row, why.format(name=owner.name), likely)


def _hold_other_names(rows: list[Row], listed_name: str) -> None:
    """Where one ID has several names, keep those that fit the list's, or else the longest."""
    names = {name_words(row.name): row.name for row in rows}
    length = {name: len("".join(words)) for words, name in names.items()}
    most = max(length.values())
    full_names = [listed_name] if listed_name else [n for n in length if length[n] == most]
    several = _("This ID has several names: {names}.").format(names=listed(names.values()))
    for row in rows:
        if all(fits(row.name, name) for name in full_names):
            continue
        if len(names) > 1:
            _hold(row, several)
        else:
            note = _("On the class list, this ID belongs to {name}.")
            row.notes.append(note.format(name=listed_name))


def _hold(row: Row, why: str, likely_id: str = UNKNOWN) -> None:
    note = _("Held, with {total} of {n}. {why} To credit it, add: {option}")
    option = f'--assign "{_quotable(row.file)}={_quotable(likely_id)}"'
    row.held = True
    row.notes.insert(0, note.format(total=row.total, n=len(row.marks), why=why, option=option))


def _quotable(text: str) -> str:
    """Students name their files, and the teacher pastes the name into a shell."""
    return UNSAFE.sub("?", text)


def _count_once(rows: list[Row], code: ClassCode) -> None:
    """The last file with answers counts, together with the other files for the same questions."""
    *others, last = sorted(rows, key=lambda row: (row.answered, row.time))
    last.counts = True
    sheet = compact(last.student_id)
    for row in reversed(others):  # of answers with the same time, the later file's counts
        if compact(row.student_id) == sheet:
            last.answers = newest([*row.answers.values(), *last.answers.values()])
            note = _("This has {total} right, and is merged into {file}: the newest answers count.")
        else:
            note = _("This has {total} right, on other questions. {file} counts instead.")
        row.notes.append(note.format(total=row.total, file=last.file))
    if others:
        last.marks = marks_for(paper.questions(code, last.student_id), last.answers)
