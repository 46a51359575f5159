"""How an answer travels: as a record in a cell's output, saved with the notebook."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from metricslab.classroom.paper import FORMAT
from metricslab.display.feedback import Card
from metricslab.language import _

MIME = "application/vnd.metricslab.records+json"
LONGEST = 100  # characters in any field
ANSWER_CELL = re.compile(r"""^sheet\.answer\( *(\d\d?) *, *["']([^"'\n]*)""", re.MULTILINE)


class Record(NamedTuple):
    """Each record stands alone, so no cell depends on another. Saving alters numbers: use text."""

    format: str
    class_code: str
    student_id: str
    name: str
    language: str
    question: str  # empty in the record that opens the worksheet
    answer: str
    time: str  # ISO 8601 in UTC, so that it sorts


class Saved(NamedTuple):
    """What a saved worksheet holds."""

    records: list[Record]  # oldest first
    typed: list[tuple[str, str]]  # the question and answer in each cell's source, run or not


def show(card: Card, records: Iterable[Record]) -> None:
    """Put a card in the running cell's output, with the records beside it, unseen."""
    from IPython.display import display

    bundle: dict[str, Any] = {"text/plain": repr(card), "text/html": card._repr_html_()}
    if fields := [record._asdict() for record in records]:
        bundle[MIME] = {"records": fields}
    display(bundle, raw=True)  # not a return value, which a trailing ; would lose


def read(content: bytes) -> Saved:
    """Read a saved notebook as data. A ValueError says why there is nothing to mark."""
    if not content.strip():
        raise ValueError(_("The file is empty."))
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        bundles = [output["data"][MIME] for output in outputs if MIME in output.get("data", {})]
        found = [fields for bundle in bundles for fields in bundle["records"]]
        formats = {fields["format"] for fields in found}
        source = "\n".join("".join(cell["source"]) for cell in cells)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if b'"cells"' in content[:1000] or content.strip() == b"{":
            raise ValueError(_("The notebook is cut short or damaged.")) from None
        raise ValueError(_("This is not a notebook. Ask for the .ipynb file.")) from None
    if formats - {FORMAT}:
        raise ValueError(_("A newer metricslab made this hand-in. Upgrade, and grade again."))
    typed = ANSWER_CELL.findall(source)
    if found:
        return Saved(sorted(map(_record, found), key=lambda record: record.time), typed)
    if not typed:
        raise ValueError(_("This notebook is not the worksheet."))
    if not outputs:
        raise ValueError(_("The outputs were cleared, and the answers with them."))
    raise ValueError(_("The worksheet was not run, or not saved after it was run."))


def _record(fields: dict[str, Any]) -> Record:
    values: list[Any] = [fields.get(name) for name in Record._fields]
    if not all(isinstance(v, str) and len(v) <= LONGEST for v in values):
        raise ValueError(_("The notebook is cut short or damaged."))
    return Record(*values)
