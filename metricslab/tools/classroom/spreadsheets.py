"""The marks as tables: one to read, with a row for each file, and one for a gradebook."""

import csv
import io
import re

from metricslab.language import _, get_language
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import ClassCode, compact, printable
from metricslab.tools.classroom.grading import Row, by_id
from metricslab.tools.classroom.roster import Roster

FORMULA = r"\s*[-=+@＝＋－＠].*"
# Excel would drop the zeros of 007, round a long ID, and read 3-4 as a date or 1e5 as a number.
ALTERED = r"(?!0$|[1-9]\d{0,10}$)\d[-\d .,:/%eE]*"

Table = list[list[object]]


def details(rows: list[Row], code: ClassCode) -> bytes:
    """Each file's marks and mistakes, as CSV to open in Excel."""
    header: list[object] = [_("File"), _("ID"), _("Name"), _("Total"), _("Out of"), _("Notes")]
    for n, q in enumerate(paper.questions(code, ""), 1):
        label = q.name if get_language() == "en" else q.title  # scripts rely on the English names
        header += [f"Q{n} {label}", _("Q{n} mistake").format(n=n)]
    table = [header]
    for row in rows:
        total = [row.total, len(row.marks)] if row.counts else ["", ""]
        marks = [cell for m in row.marks for cell in (int(m.right), m.remark)]
        cells = [row.file, row.student_id, row.name, *total, " ".join(row.notes), *marks]
        table.append(cells + [""] * (len(header) - len(cells)))
    return as_csv(table, risky=f"{FORMULA}|{ALTERED}")


def gradebook(rows: list[Row], code: ClassCode, roster: Roster) -> Table:
    """One row for each ID, written as the class list writes it. A disputed mark is left blank."""
    table: Table = [[*roster.columns, f"metricslab {code}", _("Notes")]]
    groups, no_id = by_id(rows), Row("", notes=[_("The class list gives no ID.")])
    for student in roster.students:
        table.append([*student.cells, *_mark_and_notes(groups.pop(compact(student.id), [no_id]))])
    for theirs in groups.values():
        row = max(theirs, key=lambda row: row.counts)
        typed = dict.fromkeys(roster.name_columns[:1], row.name)
        typed[roster.id_column] = row.student_id
        table.append([*(typed.get(c, "") for c in roster.columns), *_mark_and_notes(theirs)])
    return table


def _mark_and_notes(rows: list[Row]) -> list[object]:
    counted = [row for row in rows if row.counts]
    notes = " ".join(dict.fromkeys(note for row in counted or rows for note in row.notes))
    return [counted[0].total if counted and not counted[0].disputed else "", notes]


def as_csv(table: Table, risky: str = FORMULA) -> bytes:
    """Risky text gets a ' in front. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    for row in table:
        cells = [f"'{c}" if re.fullmatch(risky, c) else c for c in map(printable, row)]
        csv.writer(text).writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(table: Table) -> bytes:
    """Here text can be marked as text, so that Excel neither runs nor alters it."""
    from openpyxl import Workbook  # slow to load

    book, content = Workbook(), io.BytesIO()
    for i, row in enumerate(table, 1):
        for j, value in enumerate(row, 1):
            cell = book.active.cell(i, j, value if isinstance(value, int) else printable(value))
            if isinstance(value, str):
                cell.data_type = "s"
            book.active.column_dimensions[cell.column_letter].width = 20
    book.save(content)
    return content.getvalue()
