"""A class list, as a gradebook exports it, and how the hand-ins compare with it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from metricslab.language import _, listed
from metricslab.tools.classroom.codes import compact, name_words
from metricslab.tools.classroom.grading import Row, by_id

# Headings, by their letters alone. The kinds of ID that a student knows best come first.
IDS = ["学号|学号工号|学籍号|学生id|student(id|number|no)|sid|sisuserid|idnumber|orgdefinedid"]
IDS += ["用户名|username|sisloginid", "(user)?id", "email(address)?"]
WHOLE_NAME = "(学生)?姓名|(full|student)?name|student"
PART_OF_NAME = "姓氏?|名字?|(first|given|last|family|sur)name"
FOR_IMPORT = "班级|section|identifier|endoflineindicator"
EXCEL_GUARD = r"""^'|^="|"$"""  # '007 and ="007" keep their zeros in Excel


class Student(NamedTuple):
    id: str
    name: str = ""
    cells: Sequence[str] = ()  # by which the gradebook knows them


class Roster(NamedTuple):
    columns: list[str]  # the headings of each student's cells
    id_column: str
    name_columns: list[str]
    students: Sequence[Student] = ()
    notes: Sequence[str] = ()  # how the file was read


def read(path: Path, column: str | None, encoding: str | None, typed: Collection[str]) -> Roster:
    """Of several columns of IDs, take the one that holds most of those that were typed."""
    from metricslab.tools.files.table import read_table  # pandas is slow to load

    kinds = [_letters(column)] if column else IDS
    known = "|".join([*kinds, *IDS, WHOLE_NAME, PART_OF_NAME, FOR_IMPORT])
    try:
        frame, notes = read_table(path, lambda c: _called(known, [c]), encoding, exact=True)
    except ValueError as error:  # after its first line comes advice for Python
        advice = _("A class list is one sheet, saved as CSV or xlsx. See also --encoding.")
        raise ValueError(f"{str(error).splitlines()[0]}\n{advice}") from None
    notes = [note.replace("encoding=", "--encoding") for note in notes]
    found = [c for kind in kinds for c in _called(kind, frame) if any(frame[c])]
    if not found:
        message = _("Head one column of {path} with ID, or pass --id-column with one of: {columns}")
        raise ValueError(message.format(path=path, columns=listed(frame, most=30)))
    ids = max(
        found, key=lambda c: sum(compact(cell.removeprefix("#")) in typed for cell in frame[c])
    )
    frame[ids] = frame[ids].str.strip().str.replace(EXCEL_GUARD, "", regex=True)
    names, columns = _called(PART_OF_NAME, frame), _called(known, frame)
    if len(names) < 2:
        names = _called(WHOLE_NAME, frame)[:1] or names
    students: dict[object, Student] = {}
    for n, row in frame.iterrows():
        student_id = row[ids].removeprefix("#")  # Brightspace adds the sign, and wants it back
        student = Student(student_id, " ".join(row[names]).strip(), list(row[columns]))
        if compact(student.id + student.name) in ("", "pointspossible"):  # Canvas adds that row
            continue
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", student.id):
            message = _("Row {n} of {path}: Excel has rounded the ID to {id}. Export it again.")
            raise ValueError(message.format(n=n, path=path, id=student.id))
        if students.setdefault(compact(student.id) or n, student).name != student.name:
            message = _("Row {n} of {path}: another student has the ID {id} too. Correct one.")
            raise ValueError(message.format(n=n, path=path, id=student.id))
    note = _("Students on the class list: {n}. Their IDs are from its column “{column}”.")
    notes.append(note.format(n=len(students), column=ids))
    return Roster(columns, ids, names, [*students.values()], notes)


def _called(pattern: str, headings: Iterable[str]) -> list[str]:
    return [heading for heading in headings if re.fullmatch(pattern, _letters(heading))]


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", compact(heading))


def compare(rows: list[Row], roster: Roster) -> list[Row]:
    """Note where the rows and the list disagree, and return a row for each student with none."""
    listed_ids = {compact(student.id): student for student in roster.students if student.id}
    named = {name_words(student.name): student for student in roster.students if student.name}
    handed_in = by_id(rows)
    absent = {
        (s.id, s.name): Row("", s.id, s.name, [_("Nothing was handed in with this ID.")])
        for s in roster.students
        if compact(s.id) not in handed_in
    }
    for row in (row for row in rows if row.student_id):
        words, owner = name_words(row.name), listed_ids.get(compact(row.student_id))
        if not owner:
            meant = named.get(words) or listed_ids[_nearest(row.student_id, listed_ids, handed_in)]
            note = _("This ID is not on the class list. The nearest is {id}, {name}.")
        elif (meant := _best_named(words, owner, named)) is not owner:
            note = _("The name typed is “{typed}”. On the class list, {name} has another ID: {id}.")
        elif {*words} - {*name_words(owner.name)} and {*name_words(owner.name)} - {*words}:
            note = _("The name typed is “{typed}”. On the class list, {id} is called {name}.")
        else:
            continue
        row.disputed |= meant is not owner
        row.notes.append(note.format(id=meant.id, name=meant.name, typed=row.name))
        if theirs := absent.get((meant.id, meant.name)):
            theirs.notes.append(_("{file} may be theirs.").format(file=row.file))
    return [*absent.values()]


def _best_named(words: tuple[str, ...], owner: Student, named: Mapping[tuple, Student]) -> Student:
    """The ID's owner, unless the name that was typed fits another student better."""
    theirs = name_words(owner.name)
    if words == theirs or words in named:
        best = words
    else:
        best = max([theirs, *named], key=lambda name: len({*words} & {*name}))
    return owner if best == theirs else named[best]


def _nearest(typed: str, ids: Collection[str], handed_in: Collection[str]) -> str:
    """Of IDs that are as near as each other, one with no hand-in is the likelier."""
    typed = compact(typed)
    return max(ids, key=lambda i: (SequenceMatcher(None, i, typed).ratio(), i not in handed_in))
