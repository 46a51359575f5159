"""The marks as tables: one to read, with a row for each file, and one for a gradebook."""

import csv
import io
import re

from metricslab.language import _, get_language
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import ClassCode, compact, printable
from metricslab.tools.classroom.grading import Row
from metricslab.tools.classroom.roster import Roster

FORMULA = r"\s*[-=+@＝＋－＠].+"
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
        cells = [row.file, row.owner, row.name, *total, " ".join(row.notes), *marks]
        table.append(cells + [""] * (len(header) - len(cells)))
    return as_csv(table, risky=f"{FORMULA}|{ALTERED}")


def gradebook(counted: dict[str, Row], roster: Roster | None, heading: str) -> Table:
    """The students who have a mark, as the class list writes them. A blank would erase a mark."""
    if not roster:
        return [
            [_("ID"), _("Name"), heading],
            *([r.owner, r.name, r.total] for r in counted.values()),
        ]
    columns = roster.columns_with(heading)
    table: Table = [[*columns]]
    for student in roster.students:
        if row := counted.get(compact(student.id)):
            table.append([student.cells.get(column, row.total) for column in columns])
    return table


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
