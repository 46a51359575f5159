"""Whose work each file is. A file in doubt is held until the teacher says, and affects no other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from metricslab.language import _, listed
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import ClassCode, compact, fits, name_words
from metricslab.tools.classroom.grading import Row, marks_for
from metricslab.tools.classroom.records import newest
from metricslab.tools.classroom.roster import Student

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
            message = _(
                "--assign {choice} fits {n} marked files. Give FILE=ID, with the file's name as "
                "the summary gives it when you leave this option out."
            )
            raise ValueError(message.format(choice=choice, n=len(found)))
        if student_id == UNKNOWN or not compact(student_id):
            message = _("End --assign {choice} with the student's ID.")
            raise ValueError(message.format(choice=choice))
        found[0].assigned = student_id.strip()


def settle(rows: list[Row], code: ClassCode, students: Sequence[Student]) -> None:
    """Hold each file that is in doubt. Of the others, one row counts for each student."""
    marked = [row for row in rows if row.marks]
    names = {compact(student.id): student.name for student in students if student.id}
    ids_by_name = defaultdict(list)
    for student in students:
        if student.name:
            ids_by_name[name_words(student.name)].append(student.id)

    if students:
        for row in marked:
            _check_against_list(row, names, name_words(row.name) in ids_by_name)
    # A file that is credited to the ID typed in it still casts doubt on that ID's other names.
    under_typed_id = (row for row in marked if compact(row.owner) == compact(row.student_id))
    for student_id, group in _by_owner(under_typed_id).items():
        _check_names(group, names.get(student_id, ""))
    for group in _by_owner(marked).values():
        _count_once(group, code)

    counted = counted_by_id(rows)
    for row in (row for row in marked if row.doubt):
        ids = ids_by_name.get(name_words(row.name), [])
        likely_id = ids[0] if len(ids) == 1 and ids[0] else UNKNOWN
        row.notes.insert(0, _how_to_credit(row, likely_id, counted.get(compact(likely_id))))


def counted_by_id(rows: list[Row]) -> dict[str, Row]:
    return {compact(row.owner): row for row in rows if row.counts}


def absent(rows: list[Row], students: Sequence[Student]) -> list[Row]:
    """A row for each student on the list who has no mark."""
    counted, note = counted_by_id(rows), _("No hand-in counts for this student.")
    return [Row("", s.id, s.name, [note]) for s in students if compact(s.id) not in counted]


def _by_owner(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """The rows of each ID, without those that are held."""
    groups = defaultdict(list)
    for row in rows:
        if row.owner and not row.doubt:
            groups[compact(row.owner)].append(row)
    return groups


def _check_against_list(row: Row, names: dict[str, str], name_is_listed: bool) -> None:
    """Hold a file whose ID is not on the list, or whose name is exactly another student's."""
    listed_name = names.get(compact(row.owner))
    if row.assigned:
        if listed_name is None:
            message = _("--assign gives the ID {id}, which is not on the class list.")
            raise ValueError(message.format(id=row.assigned))
    elif listed_name is None:
        row.doubt = _("This ID is not on the class list.")
    elif name_is_listed and name_words(row.name) != name_words(listed_name):
        row.doubt = _belongs_to(listed_name)


def _check_names(rows: list[Row], listed_name: str) -> None:
    """Where one ID has several names, keep those that fit the list's, or else the longest."""
    names = {name_words(row.name): row.name for row in rows}
    letters = {name: len("".join(words)) for words, name in names.items()}
    most = max(letters.values())
    full_names = [listed_name] if listed_name else [n for n in letters if letters[n] == most]
    several = _("This ID has several names: {names}.").format(names=listed(names.values()))
    for row in rows:
        if row.assigned or all(fits(row.name, name) for name in full_names):
            continue
        if len(names) > 1:
            row.doubt = several
        else:
            row.notes.append(_belongs_to(listed_name))


def _belongs_to(name: str) -> str:
    return _("On the class list, this ID belongs to {name}.").format(name=name)


def _how_to_credit(row: Row, likely_id: str, their_own: Row | None) -> str:
    why = row.doubt
    if their_own:
        warning = _("{who} already has {total}. If you credit this file too, the later one counts.")
        why += " " + warning.format(who=their_own.who, total=their_own.total)
    note = _("Held, with {total} of {n}. {why} To credit it, add: {option}")
    option = f'--assign "{_quotable(row.file)}={_quotable(likely_id)}"'
    return note.format(total=row.total, n=len(row.marks), why=why, option=option)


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
