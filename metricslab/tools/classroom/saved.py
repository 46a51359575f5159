"""The form's answers, kept beside the lessons for every student who has used this folder."""

from metricslab.exercises.store import Store
from metricslab.tools.classroom.records import Record
from metricslab.tools.classroom.worksheet import Worksheet

store = Store("homework", Record._fields)


def answers() -> list[Record]:
    return [Record(**entry) for entry in store.read().values() if entry["question"]]


def sync(sheet: Worksheet) -> None:
    """Give the sheet and the file each other's newer answers."""
    kept = answers()
    sheet.take(kept)
    new = [record for record in sheet.records() if record.question and record not in kept]
    store.update({" ".join((*sheet.key, record.question)): record._asdict() for record in new})


def remove(sheet: Worksheet) -> None:
    keys = [key for key, entry in store.read().items() if Record(**entry).sheet == sheet.key]
    store.update(dict.fromkeys(keys))
