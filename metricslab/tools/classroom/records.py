"""How answers reach the teacher: in a file of their own (format 2), or a notebook (format 1)."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from metricslab.language import _
from metricslab.tools.classroom.codes import compact

MIME = "application/vnd.metricslab.records+json"
IN_NOTEBOOK, IN_FILE = "1", "2"
LONGEST = 100  # characters in any field
# A call of sheet.answer, however badly it is typed: its number, and then its quoted or bare text.
TYPED = re.compile(
    r"""^[ \t>`]*sheet\.answer *[(（] *(\d\d?)\b[ ,，]*(?:["'“”‘’]([^"'“”‘’\n]*)|([^)）\n]*))""",
    re.MULTILINE,
)


class Record(NamedTuple):
    """Each record stands alone, so no cell depends on another. Saving alters numbers: use text."""

    class_code: str
    student_id: str
    name: str
    language: str
    question: str  # empty in the record that only says whose worksheet this is
    answer: str
    time: str  # ISO 8601 in UTC, so that it sorts

    @property
    def sheet(self) -> tuple[str, str]:
        """What decides the questions."""
        return self.class_code, compact(self.student_id)


class Saved(NamedTuple):
    """What a hand-in holds."""

    records: list[Record]  # oldest first
    typed: Sequence[tuple[str, str, str]] = ()  # each match of TYPED in a notebook, run or not
    is_form: bool = False  # the form's notebook, handed in by mistake for its file


def newest(records: Iterable[Record]) -> dict[str, Record]:
    """The last record for each question."""
    return {record.question: record for record in sorted(records, key=lambda r: r.time)}


def bundle(format: str, records: Sequence[Record]) -> dict[str, Any]:
    """Records as JSON data: the whole of an answers file, or part of a cell's output."""
    return {"records": [{"format": format, **record._asdict()} for record in records]}


def read(content: bytes) -> Saved:
    """Read a hand-in as data. A ValueError says why there is nothing to mark."""
    if not content.strip():
        raise ValueError(_("The file is empty."))
    try:
        data = json.loads(content)
        cells = [] if "records" in data else data["cells"]
        outputs = [o for c in cells if c["cell_type"] == "code" for o in c.get("outputs", [])]
        bundles = [o["data"][MIME] for o in outputs if MIME in o.get("data", {})]
        found = [fields for each in [*bundles, data] for fields in each.get("records", [])]
        formats = {fields["format"] for fields in found}
        source = "\n".join("".join(cell["source"]) for cell in cells)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if re.match(rb'\W*("(cells|records)"|\{\s*$)', content[:1000]):
            raise ValueError(_("The file is cut short or damaged.")) from None
        raise ValueError(_("This is not the file that “Download my answers” gives.")) from None
    if formats - {IN_NOTEBOOK, IN_FILE}:
        raise ValueError(_("A newer metricslab made this file. Upgrade, and try again."))
    records, typed = sorted(map(_record, found), key=lambda r: r.time), TYPED.findall(source)
    is_form = bool(cells) and IN_NOTEBOOK not in formats and not typed and ".worksheet(" in source
    if records or is_form:
        return Saved(records, typed, is_form)
    if not typed:
        raise ValueError(_("This is not the file that “Download my answers” gives."))
    if not outputs:
        raise ValueError(_("The outputs were cleared, and the answers with them."))
    raise ValueError(_("The worksheet was not run, or not saved after it was run."))


def _record(fields: dict[str, Any]) -> Record:
    values: list[Any] = [fields.get(name) for name in Record._fields]
    if not all(isinstance(v, str) and len(v) <= LONGEST for v in values):
        raise ValueError(_("The file is cut short or damaged."))
    return Record(*values)
