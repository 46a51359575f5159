"""A class list, as a gradebook exports it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from metricslab.language import _, folded, listed
from metricslab.tools.classroom.codes import compact, printable

# Headings, by their letters alone. The kinds of ID that a student knows best come first.
IDS = [
    "学号|学号工号|学籍号|学生id|student(id|number|no)|sid|sisuserid|idnumber|orgdefinedid",
    "用户名|username|sisloginid",
    "(user)?id",
    "email(address)?",
]
WHOLE_NAME = "(学生)?姓名|(full|student)?name|student"
PART_OF_NAME = "姓氏?|名字?|(first|given|last|family|sur)name"
FOR_IMPORT = "班级|section|identifier|lastmodifiedgrade|endoflineindicator"
BRIGHTSPACE_END = "End-of-Line Indicator"
# '007 and ="007" keep their zeros in Excel, and pandas writes 7.0 in a column with gaps.
AROUND_AN_ID = r"""^'|^="|"$|(?<=\d)[.,]00?$"""
# What Canvas, Moodle, Brightspace and Blackboard add to an assignment's name
AFTER_A_NAME = r"( \(\d+\)| \(real\)| points grade( ?<.*)?| ?<.*| \[total pts.*)?"


class Student(NamedTuple):
    id: str
    name: str = ""
    cells: Mapping[str, str] = {}  # by which the gradebook knows them


class Roster(NamedTuple):
    headings: list[str]
    identifying: list[str]  # the headings of each student's cells
    students: list[Student]
    notes: list[str]  # how the file was read

    def mark_column(self, name: str) -> str:
        """The list's own heading for this assignment, or else a new one."""
        pattern = re.escape(folded(name)) + AFTER_A_NAME
        found = [heading for heading in self.headings if re.fullmatch(pattern, folded(heading))]
        found = [name] if name in found else found
        if len(found) > 1 or set(found) & set(self.identifying):
            message = _("--mark-column must name one column of marks, but it fits: {columns}")
            raise ValueError(message.format(columns=listed(found)))
        if found:
            return found[0]
        if BRIGHTSPACE_END in self.headings and "points grade" not in folded(name):
            return f"{name} Points Grade"
        return name

    def columns_with(self, marks: str) -> list[str]:
        """The identifying columns and that of the marks, in the order that the gradebook wants."""
        order = dict.fromkeys([*self.headings, marks])
        columns = [heading for heading in order if heading in (*self.identifying, marks)]
        return sorted(columns, key=lambda heading: heading == BRIGHTSPACE_END)


def read(
    path: Path,
    id_column: str | None = None,
    name_columns: Sequence[str] | None = None,
    encoding: str | None = None,
    typed: Collection[str] = (),
) -> Roster:
    """Of several columns of IDs, take the one that holds most of those that were typed."""
    id_kinds = [_letters(id_column)] if id_column else IDS
    name_kinds = [_letters(column) for column in name_columns or ()]
    known = "|".join([*id_kinds, *name_kinds, *IDS, WHOLE_NAME, PART_OF_NAME, FOR_IMPORT])
    frame, notes = _table(path, known, encoding)
    columns = listed(frame, most=30)

    found = [column for kind in id_kinds for column in _called(kind, frame) if any(frame[column])]
    if not found:
        message = _("Head one column of {path} with ID, or pass --id-column with one of: {columns}")
        raise ValueError(message.format(path=path, columns=columns))
    for column in found:
        frame[column] = frame[column].str.strip().str.replace(AROUND_AN_ID, "", regex=True)
    wanted = set(map(compact, typed))

    def matches(column: str) -> int:
        return len(wanted & {compact(cell.removeprefix("#")) for cell in frame[column]})

    ids = max(found, key=matches)
    names = _name_columns(name_kinds, frame)
    advice = _("To read the names in {path}, pass --name-column with one of: {columns}")
    if len(names) < len(name_kinds):
        raise ValueError(advice.format(path=path, columns=columns))
    if not names:
        notes.append(advice.format(path=path, columns=columns))
    identifying = _called(known, frame)
    students = _students(frame[identifying], ids, names, path)
    if typed and not matches(ids):
        message = _(
            "No ID in the hand-ins is in {path}. One is {typed}, but its column “{column}” has IDs "
            "such as {id}. Check the list, credit a mistyped ID with --assign FILE=ID, or pass "
            "--id-column with one of: {columns}"
        )
        example = next((student.id for student in students if student.id), "—")
        facts = {"typed": printable(min(typed)), "column": ids, "id": example}
        raise ValueError(message.format(path=path, columns=columns, **facts))
    note = _("Students on the class list: {n}. Their IDs are from its column “{column}”.")
    notes.append(note.format(n=len(students), column=ids))
    return Roster([*frame], identifying, students, notes)


def _table(path: Path, known: str, encoding: str | None) -> tuple[Any, list[str]]:
    from metricslab.tools.files.table import read_table  # pandas is slow to load

    try:
        table = read_table(path, lambda cell: _called(known, [cell]), encoding, exact=True)
    except ValueError as error:
        advice = _("A class list is one sheet, saved as CSV or xlsx. See also --encoding.")
        raise ValueError(f"{error}\n{advice}") from None
    notes = [*table.notes]
    if table.encoding != "utf_8":
        note = _("The text was read as {encoding}. If it looks wrong, pass --encoding.")
        notes.append(note.format(encoding=table.encoding))
    return table.frame, notes


def _name_columns(kinds: list[str], headings: Collection[str]) -> list[str]:
    if kinds:
        return [column for kind in kinds for column in _called(kind, headings)]
    parts = _called(PART_OF_NAME, headings)
    return parts if len(parts) > 1 else _called(WHOLE_NAME, headings)[:1] or parts


def _students(frame: Any, ids: str, names: list[str], path: Path) -> list[Student]:
    students: dict[object, Student] = {}
    for n, cells in frame.to_dict("index").items():
        student_id = cells[ids].removeprefix("#")  # Brightspace adds the sign, and wants it back
        student = Student(student_id, " ".join(cells[name] for name in names).strip(), cells)
        if compact(student.id + student.name) in ("", "pointspossible"):  # Canvas adds that row
            continue
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", student.id):
            message = _("Row {n} of {path}: Excel has rounded the ID to {id}. Export it again.")
            raise ValueError(message.format(n=n, path=path, id=student.id))
        if students.setdefault(compact(student.id) or n, student).name != student.name:
            message = _("Row {n} of {path}: another student has the ID {id} too. Correct one.")
            raise ValueError(message.format(n=n, path=path, id=student.id))
    return [*students.values()]


def _called(pattern: str, headings: Iterable[str]) -> list[str]:
    return [heading for heading in headings if re.fullmatch(pattern, _letters(heading))]


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", compact(heading))
